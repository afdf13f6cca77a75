"""Stump the AI, with the shipped model."""

from datetime import date

import pytest
from PIL import Image, ImageDraw

from ai_inkblot.games.inkblot import Answer, CantSay, Write
from ai_inkblot.games.solo.rules import Begin, Judge
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.solo.host import SoloHost
from ai_inkblot.hosts.solo.pictures import keepsake


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    return SoloHost(tmp_path, "", date(2026, 12, 2), Minds())


def play(host, picture, secret, answer):
    """Returns the game when the guessing is over, and every question that was asked."""
    game, asked = host.play(host.stump(picture, "animal").id, Begin(0)), []
    while {"answer", "judge"} & set((shown := host.shown(game))["can"]):
        last = shown["steps"][-1]
        asked += [last["text"]] * (not last["is_guess"])
        verdict = Judge("right" if last["text"] == secret else "wrong")
        game = host.play(game.id, verdict if last["is_guess"] else answer(last["text"]))
    return game, asked


@pytest.fixture
def picture(tmp_path):
    blot = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(blot).ellipse((60, 110, 240, 200), fill="black")
    blot.save(path := tmp_path / "mine.png")
    return path


def test_it_finds_a_common_thing_despite_a_wrong_answer_and_one_not_given(host, picture, mind):
    replies = iter([lambda _: CantSay(), lambda yes: Answer(not yes)])

    def answer(question):
        return next(replies, Answer)(mind.answer("elephant", question, category="animal").yes)

    game, asked = play(host, picture, "elephant", answer)
    assert game.table.state.is_found
    assert len(set(asked)) == len(asked)


def test_it_learns_what_stumped_it_and_guesses_that_next_time(host, picture):
    said = {}

    def answer(question):
        return Answer(said.setdefault(question, len(question) % 2 == 0))

    game, _ = play(host, picture, "snorfle", answer)
    shown = host.shown(game := host.play(game.id, Write("a Snorfle", place="in the middle")))
    assert shown["is_won"]
    assert "in the middle" in shown["yours"]
    assert play(host, picture, "snorfle", answer)[0].table.state.is_found
    picture.unlink()  # The gallery has its own copy.
    assert keepsake(game).width > 500
