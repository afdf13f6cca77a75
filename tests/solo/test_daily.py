"""The daily blot and its record, with the shipped model."""

import hashlib
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from ai_inkblot.cards.deck import CardReading, shipped_readings
from ai_inkblot.engine import RefusedError, SaveError
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Ask, Guess
from ai_inkblot.games.solo.rules import PATIENT, Attempt, GiveUp, Hint, Puzzle, Solo, State
from ai_inkblot.hosts.solo.host import SoloHost
from ai_inkblot.hosts.solo.schedule import daily_puzzle
from ai_inkblot.players.solo.patient import Patient
from ai_inkblot.training.daily_schedule import NEAR_TWINS
from ai_inkblot.training.picking import outline_of
from ai_inkblot.vision.reveal import ink_of_card

DAY = date(2026, 12, 7)


@pytest.fixture
def host(tmp_path, minds):
    return SoloHost(tmp_path, "", DAY, minds)


def solve(host, after=0, day=None):
    host = replace(host, today=DAY + timedelta(after))
    game = host.daily(day)
    return host.shown(host.play(game.id, Guess(game.table.state.puzzle.secret)))


def test_a_day_keeps_its_puzzle():
    assert (daily_puzzle(DAY).category, daily_puzzle(DAY).secret) == ("building", "palace")


def test_every_secret_is_known_and_none_returns_within_ninety_days(mind):
    puzzles = [daily_puzzle(DAY + timedelta(days)) for days in range(900)]  # Past the point where it goes round.
    assert all(mind.language.find(each.secret, each.category) for each in puzzles)
    for start, puzzle in enumerate(puzzles):
        assert puzzle.secret not in [later.secret for later in puzzles[start + 1 : start + 91]]


def test_days_that_have_been_played_keep_their_cards():
    days = [daily_puzzle(date(2026, 12, day)) for day in range(1, 32)]
    assert hashlib.sha256(repr(days).encode()).hexdigest()[:16] == "902b7ec0f9b28d9a"


def test_later_days_are_readings_of_the_deck_with_no_near_twin_within_sixty_days():
    puzzles = [daily_puzzle(date(2027, 1, 1) + timedelta(days)) for days in range(800)]
    for each in puzzles:
        assert CardReading(each.secret, each.turn, each.place) in shipped_readings(each.face, each.category)
    outlines = np.stack([outline_of(ink_of_card(each.face, 0).card) for each in puzzles[:100]])
    assert np.tril(np.triu(outlines @ outlines.T, 1), 60).max() < NEAR_TWINS


def test_the_hint_says_in_words_where_to_look(host):
    game = host.play(host.daily(date(2026, 12, 2)).id, Hint())
    assert host.shown(game)["hint"] == "There is one on each side."


def test_nothing_shown_names_the_secret_until_the_end_and_the_result_never_does(host):
    game = host.daily()
    for action in (Ask("Is it big?"), Hint(), Guess("dog"), Guess("castle")):
        shown = host.shown(host.play(game.id, action))
        assert "palace" not in json.dumps(shown)
    assert (shown["questions_left"], shown["guesses_left"]) == (7, 1)
    assert shown["hint"] == "It is the whole blot, and begins with P."
    assert [step["reply"] for step in shown["steps"]] == ["yes", "cold", "hot"]
    shown = host.shown(host.play(game.id, Guess("Palaces")))
    assert shown["is_won"]
    assert "palace" in shown["theirs"]
    assert shown["share"] == "Inkblot 2026-12-07: guess 3 of 3, 1 question and the hint\n⬜⬛🟧🟩"


def test_a_named_thing_a_repeated_guess_and_an_unknown_question_cost_nothing(host):
    game = host.play(host.daily().id, Guess("dog"))
    for action in (Ask("Is it a palace?"), Guess("Dog")):
        with pytest.raises(RefusedError):
            host.play(game.id, action)
    shown = host.shown(host.play(game.id, Ask("Does it frumble the wozzle?")))
    assert (shown["questions_left"], shown["guesses_left"]) == (10, 2)


def test_a_day_cannot_be_begun_again(host):
    host.play(host.daily().id, GiveUp())
    assert host.daily().table.is_over
    assert not replace(host, player="another browser").daily().table.is_over
    with pytest.raises(InkblotError, match="no such game"):
        replace(host, player="another browser").game(host.daily().id)


def test_a_window_that_is_behind_moves_nothing(host):
    game = host.play(host.daily().id, Guess("dog"), seen=0)
    with pytest.raises(RefusedError, match="another window"):
        host.play(game.id, Guess("cat"), seen=0)
    assert host.shown(host.daily())["guesses_left"] == 2


def test_only_days_played_on_the_day_make_a_streak(host):
    assert [solve(host, after)["statistics"]["streak"] for after in (0, 1, 2, 6)] == [1, 2, 3, 1]
    assert solve(host, 6, day=DAY + timedelta(5))["statistics"]["streak"] == 1
    solve(host, 3)  # The clock is set back, to fill the gap.
    figures = replace(host, today=DAY + timedelta(7)).statistics()
    assert (figures["streak"], figures["best_streak"], figures["solved"]) == (1, 3, 4)
    assert replace(host, today=DAY + timedelta(8)).statistics()["streak"] == 0


def test_a_game_that_runs_past_midnight_counts_for_its_own_day(host):
    game, tomorrow = host.daily(), replace(host, today=DAY + timedelta(1))
    assert tomorrow.shown(tomorrow.play(game.id, Guess("palace")))["statistics"]["streak"] == 1


def test_practice_goes_on_with_its_card_and_then_deals_a_new_one(host):
    first = host.practice()
    assert host.practice().id == first.id
    host.play(first.id, GiveUp())
    assert host.practice().table.state.puzzle.face != first.table.state.puzzle.face
    assert host.statistics()["played"] == 0


def test_a_later_or_damaged_record_is_refused_and_left_alone(host, tmp_path):
    host.daily()
    with closing(sqlite3.connect(path := tmp_path / "solo.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(SaveError, match="later version"):
        host.daily()
    path.write_text("not a database, " * 20)
    with pytest.raises(SaveError, match="damaged"):
        host.daily()
    assert path.read_text() == "not a database, " * 20


@pytest.mark.parametrize(
    ("secret", "category", "guess", "warmth"),
    [
        ("letter t", "symbol", "T", "right"),
        ("number eight", "symbol", "a figure 8", "right"),
        ("number eight", "symbol", "number 3", "hot"),
        ("crescent", "symbol", "crescent moon", "right"),
        ("tarantula", "animal", "spider", "right"),
        ("owl", "animal", "bird", "hot"),
        ("lion", "animal", "sea lion", "warm"),
    ],
)
def test_what_counts_as_the_secret(mind, secret, category, guess, warmth):
    state = State(Puzzle("daily", "", category, secret), 0, (Attempt(guess),))
    assert Patient(mind).choose(Solo().view(state, PATIENT)).action.warmth == warmth
