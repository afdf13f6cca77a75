"""Ruling 21 and corrections at the keyboard, with the shipped model."""

from ai_inkblot.engine import read_log
from ai_inkblot.games.inkblot import Ask, Inkblot
from ai_inkblot.language.knowledge.corrections import Notebook
from tests.solo.test_piped import piped


def test_an_unknown_question_is_free_an_offer_is_asked_by_number_and_a_wrong_answer_is_corrected(tmp_path):
    lines = ["Does it frumble the wozzle?", "1", "!bat", "wrong 1"]
    out = piped(tmp_path, "play", "--seed", "1", "--save", str(tmp_path / "game.jsonl"), lines=lines)
    moves = read_log(tmp_path / "game.jsonl", Inkblot()).moves
    unknown, offer = (n for n, move in enumerate(moves) if move.seat == 0 and isinstance(move.action, Ask))
    assert "doesn't know, so that cost no turn" in out
    assert (offer, moves[offer].action.text) == (unknown + 2, moves[unknown + 1].action.offers[0])
    first = next(move.action.text for move in moves if isinstance(move.action, Ask))
    assert first in piped(tmp_path, "corrections", lines=[])
    assert "Learned: " in out and "Does it frumble the wozzle?" in out
    piped(tmp_path, "corrections", "undo", lines=[])
    assert "none yet" in piped(tmp_path, "corrections", lines=[])


def test_a_repeat_and_a_stray_number_are_free_and_a_correction_is_undone_at_the_table(tmp_path):
    lines = ["is it alive", "Is it alive?", "7", "pass", "!bat", "wrong 1", "undo"]
    out = piped(tmp_path, "play", "--seed", "1", "--save", str(tmp_path / "game.jsonl"), lines=lines)
    moves = read_log(tmp_path / "game.jsonl", Inkblot()).moves
    assert [move.action.text for move in moves if move.seat == 0 and isinstance(move.action, Ask)] == ["is it alive"]
    assert "That has been answered" in out
    assert "Learned: " in out and "Forgotten: " in out
    assert Notebook(tmp_path / "corrections.json", is_the_machines=True).lessons() == ()


def test_a_person_who_cannot_say_is_asked_something_else(tmp_path):
    save = tmp_path / "game.jsonl"
    piped(tmp_path, "play", "--seed", "1", "--first", "You", "--save", str(save), lines=["thingummy", "s"])
    asked, declined, again = read_log(save, Inkblot()).moves[-3:]
    assert (declined.action.kind, again.seat) == ("cant_say", asked.seat)
    assert again.action.text != asked.action.text
