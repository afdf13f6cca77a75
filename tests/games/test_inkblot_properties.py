"""What holds in every game, and what no game accepts."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai_inkblot.engine import IllegalActionError, InvalidActionError, Move, Seat, SetupError, Table
from ai_inkblot.games.inkblot import Answer, Ask, Guess, Inkblot, Pass, Phase, Write
from ai_inkblot.games.inkblot.actions import Deal, ShuffleDeck
from tests.games.inkblot_tables import make_setup, random_players, sample_actions, started
from tests.games.random_play import check_open_actions, check_replay, quick

setups = st.builds(
    make_setup,
    seats=st.integers(3, 10),
    cards=st.integers(2, 8),
    seed=st.integers(0, 10**6),
    cutthroat=st.booleans(),
    max_laps=st.integers(1, 3),
)


@quick
@given(setups)
def test_random_play_keeps_the_invariants(setup):
    table = Table(Inkblot(), setup, random_players(len(setup.seats)))
    rng = random.Random(setup.seed)
    while not table.is_over:
        state, view = table.state, table.view(rng.randrange(len(setup.seats)))
        assert sorted(state.stack + state.loose) == list(range(len(setup.deck)))
        assert max(view.scores) < 10 and view.lap <= setup.max_laps
        assert view.waiting_for
        check_open_actions(table, view.seat, sample_actions(view, rng))
        assert table.step()
    check_replay(table, setup)
    view = table.view()
    assert sum(view.scores) == sum(3 + (reveal.bonus is not None) for reveal in view.history)
    assert {view.scores[seat] for seat in view.winners} == {max(view.scores)}
    for reveal in view.history:
        assert reveal.points(reveal.patient) == 0
        assert len(reveal.reasons(Ask)) == len(reveal.reasons(Answer)) == len(reveal.questions)
        turns = sum(isinstance(move.action, Ask | Pass) for move in reveal.moves)
        assert setup.cutthroat or not reveal.questions or turns % (len(setup.seats) - 1) == 0


@quick
@given(setups)
def test_games_that_differ_only_in_secrets_look_the_same_to_other_seats(setup):
    rules = Inkblot()
    table = Table(rules, setup, random_players(len(setup.seats)))
    while table.view().phase is not Phase.AWARD:
        table.step()
    for keeper in range(len(setup.seats)):
        one, other = rules.start(setup), rules.start(replace(setup, seed=setup.seed + 1))
        for move in table.moves[:-1]:
            action = move.action
            if move.seat == keeper and isinstance(action, Write):
                action = replace(action, text="other", place="elsewhere")
            elif move.seat == keeper and isinstance(action, Guess):
                action = Guess("other")
            elif isinstance(action, ShuffleDeck):
                action = ShuffleDeck(action.order[:2] + action.order[:1:-1])
            one, other = rules.apply(one, move), rules.apply(other, Move(move.seat, action, "another reason"))
            for seat in {None, *range(len(setup.seats))} - {keeper}:
                assert rules.view(one, seat) == rules.view(other, seat)


def test_the_patient_cannot_tell_who_wrote_which_guess():
    views = []
    for texts in (["owl", "cat"], ["cat", "owl"]):
        table = started(seats=3)
        for seat in (1, 2):
            table.act(seat, Pass())
        for seat, text in zip((1, 2), texts, strict=True):
            table.act(seat, Guess(text), f"I wrote {text}")
        views.append(replace(table.view(0), guesses=sorted(table.view(0).guesses)))
    assert views[0] == views[1]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Write(""),
        lambda: Write(" \t\u200b\u200d"),
        lambda: Write("x" * 61),
        lambda: Write(None),
        lambda: Write("bat", 4),
        lambda: Write("bat", True),
        lambda: Write("bat", 0, "x" * 101),
        lambda: Ask("x" * 201),
        lambda: Guess("x" * 10**7),
        lambda: Answer("yes"),
    ],
)
def test_malformed_actions_cannot_be_made(make):
    with pytest.raises(InvalidActionError):
        make()


def test_text_is_one_plain_line():
    assert Guess("  cafe\u0301\n\x1b[2J\u202e  cat\udc80 ").text == "café [2J cat"
    assert Move(0, Pass(), "one\x1b\ntwo\x07").reason == "one\ntwo"


@pytest.mark.parametrize(("seat", "action"), [(1, Deal()), (None, Deal()), (9, Pass()), (-3, Pass())])
def test_strangers_and_dealers_are_refused(seat, action):
    with pytest.raises(IllegalActionError):
        started().act(seat, action)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: make_setup(seats=2), "3 to 10"),
        (lambda: make_setup(seats=11), "3 to 10"),
        (lambda: make_setup(cards=1), "at least 2"),
        (lambda: make_setup(first_patient=4), "first Patient"),
        (lambda: make_setup(max_laps=0), "1 to 20"),
        (lambda: replace(make_setup(), seats=[Seat("Ann"), Seat("Bo"), Seat(" ann")]), "Two players"),
        (lambda: Seat("x" * 21), "too long"),
        (lambda: Seat("Ann", personality="bold"), "a level"),
    ],
)
def test_impossible_setups_say_why(make, message):
    with pytest.raises(SetupError, match=message):
        make()
