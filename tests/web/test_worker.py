"""The process that does the slow work."""

import asyncio
import io
import os
import time

import pytest
from PIL import Image

from ai_inkblot import cards
from ai_inkblot.engine import InvalidActionError
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Sight
from ai_inkblot.hosts.inkblot.thinker import Thinker
from ai_inkblot.players.personalities import level_named
from ai_inkblot.web.inkblot import jobs
from ai_inkblot.web.inkblot.workers import Turns
from ai_inkblot.web.worker import Worker


def test_a_slow_call_holds_up_no_other_and_a_dead_worker_is_replaced():
    async def use(worker):
        slow = asyncio.create_task(worker.call(time.sleep, 3600))
        await asyncio.sleep(0)
        first = await worker.call(os.getpid)
        await worker.call(print, "not part of any answer")
        with pytest.raises(InkblotError, match="no level"):
            await worker.call(level_named, "god")
        with pytest.raises(InvalidActionError):  # A refusal keeps its type.
            await worker.call(Sight, "")
        assert not slow.done()
        for call in (worker.call(os._exit, 1), slow):
            with pytest.raises(InkblotError, match="starting again"):
                await call
        assert await worker.call(os.getpid) not in (first, os.getpid())
        await worker.close()

    asyncio.run(use(Worker()))


def test_one_table_cannot_take_every_turn():
    async def use(turns):
        never = asyncio.Event()
        stuck = [asyncio.create_task(turns.take("slow", never.wait)) for _ in range(9)]
        await asyncio.sleep(0)
        assert await asyncio.wait_for(turns.take("other", lambda: asyncio.sleep(0, "done")), 60) == "done"
        never.set()
        await asyncio.gather(*stuck)

    asyncio.run(use(Turns()))


def test_only_the_shipped_decks_plain_cards_are_kept_on_the_disk(monkeypatch, tmp_path):
    monkeypatch.setenv("AI_INKBLOT_CACHE", str(tmp_path))
    face = cards.load_deck()[0].face
    wanted = [(face, None), (face, Sight("bat", 1)), (cards.blot_face(-1), None)]
    first = [jobs.paint(*each) for each in wanted]
    monkeypatch.setattr(jobs, "_painted", lambda *_: b"painted again")
    assert [jobs.paint(*each) for each in wanted] == [first[0], b"painted again", b"painted again"]


def test_a_card_painted_in_a_hurry_is_smaller_and_is_not_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("AI_INKBLOT_CACHE", str(tmp_path))
    face = cards.load_deck()[0].face
    pictures = [jobs.paint(face, None, is_hurried=is_hurried) for is_hurried in (True, False, True)]
    assert [Image.open(io.BytesIO(each)).width for each in pictures] == [400, 1200, 1200]


def test_suggested_questions_may_all_be_asked_and_are_new(mind, minds):
    for category in mind.categories():
        first = Thinker(minds).suggest(category, (), "test")
        later = Thinker(minds).suggest(category, tuple((question, True) for question in first[:2]), "test")
        assert len(set(first)) == 4
        assert later
        assert not set(first[:2]) & set(later)
        assert not any(mind.screen(question, category) for question in first + later)
