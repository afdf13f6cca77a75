"""The process that does the slow work."""

import asyncio
import os
import time

import pytest

from ai_inkblot import cards
from ai_inkblot.errors import InkblotError
from ai_inkblot.players.personalities import level_named
from ai_inkblot.web.inkblot import jobs
from ai_inkblot.web.inkblot.minds import Turns
from ai_inkblot.web.worker import Worker


def test_a_slow_call_holds_up_no_other_and_a_dead_worker_is_replaced():
    async def use(worker):
        slow = asyncio.create_task(worker.call(time.sleep, 3600))
        await asyncio.sleep(0)
        first = await worker.call(os.getpid)
        await worker.call(print, "not part of any answer")
        with pytest.raises(InkblotError, match="no level"):
            await worker.call(level_named, "god")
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
    first = [jobs.paint(face, 0, None), jobs.paint(face, 1, None), jobs.paint(cards.blot_face(-1), 0, None)]
    monkeypatch.setattr(jobs, "_painted", lambda *_: b"painted again")
    again = [jobs.paint(face, 0, None), jobs.paint(face, 1, None), jobs.paint(cards.blot_face(-1), 0, None)]
    assert again == [first[0], b"painted again", b"painted again"]


def test_suggested_questions_may_all_be_asked_and_are_new(mind, monkeypatch):
    monkeypatch.setattr(jobs, "_mind", lambda model: mind)
    for category in mind.categories():
        first = jobs.suggest(None, category, (), "test")
        later = jobs.suggest(None, category, tuple((question, True) for question in first[:2]), "test")
        assert len(set(first)) == 4
        assert later
        assert not set(first[:2]) & set(later)
        assert not any(mind.screen(question, category) for question in first + later)
