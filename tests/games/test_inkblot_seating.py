"""Rules that only a new move is held to."""

import pytest

from ai_inkblot.cards import fresh_deck
from ai_inkblot.engine import Move, RefusedError, Seat, Table
from ai_inkblot.games.inkblot import Guess, HandOver, Inkblot, Setup, TakeToken, Write

AI = Seat("Sepia", "Sepia", "easy")


@pytest.fixture
def table():
    table = Table(Inkblot(), Setup((Seat("Ann"), Seat("Ben"), Seat("Teal", "Teal", "easy")), fresh_deck(1, 4), 1))
    table.act(0, Write("bat"))
    return table


@pytest.mark.parametrize("text", ["pass", "I pass.", "Is it a bat?"])
def test_a_pass_or_a_question_is_no_guess_but_an_old_log_with_one_replays(table, text):
    table.act(1, TakeToken())
    with pytest.raises(RefusedError, match="guess"):
        table.act(1, Guess(text))
    assert Table(Inkblot(), table.state.setup, moves=[*table.moves, Move(1, Guess(text))]).view(1).own_guess == text


def test_a_secret_stays_with_its_seat(table):
    table.act(0, HandOver(AI))
    for seat, name in ((0, "Zoe"), (2, "Ann"), (2, "Ann in disguise")):
        with pytest.raises(RefusedError, match="when the round ends"):
            table.act(seat, HandOver(Seat(name)))
    table.act(0, HandOver(Seat("Ann")))
    assert [seat.name for seat in table.view().seats] == ["Ann", "Ben", "Teal"]
