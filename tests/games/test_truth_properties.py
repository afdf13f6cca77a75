"""What holds in every day of The Truth, however it is played."""

import contextlib
import random
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from ai_inkblot.engine import IllegalActionError, Move, Seat
from ai_inkblot.games.truth import (
    Accuse,
    Answer,
    Approach,
    CallOff,
    Confirm,
    Draw,
    Join,
    Leave,
    Mark,
    NoGuess,
    Phase,
    StartRound,
    Truth,
    Wait,
    summarise,
)
from ai_inkblot.games.truth.actions import Deal, ShuffleQuestions
from ai_inkblot.players.truth.belief import truth_chances
from tests.games.inkblot_tables import NAMES
from tests.games.random_play import check_open_actions, check_replay, quick
from tests.games.truth_tables import FIRE, TRUTH, check_summary, make_setup, make_table

setups = st.builds(
    make_setup,
    seats=st.integers(3, 8),
    seed=st.integers(0, 10**6),
    ai=st.sets(st.integers(0, 2)),
    rounds=st.just(3),
    house_rule=st.sampled_from([None, 200, "round"]),
)


def sample_actions(view, now, rng):
    """One of each kind, about a player who may be named."""
    approaches = [Approach(rng.choice(free))] if (free := view.approachable(now)) else []
    named = rng.choice(view.others or [0])
    return [*approaches, Confirm(), CallOff(), Draw(), Answer("3"), Mark(rng.random() < 0.7), Wait(), Accuse(named)]


def random_day(setup):
    """Yields the table after each step. Many approaches are open at once, and people come and go."""
    table, rng = make_table(setup), random.Random(setup.seed)
    while not table.is_over:
        table.clock.now += rng.expovariate(1 / 25)
        if table.ring():
            yield table
        if table.state.phase is Phase.BETWEEN:
            with contextlib.suppress(IllegalActionError):
                table.announce(rng.choice([StartRound(), Leave(rng.randrange(8)), Join(Seat(rng.choice(NAMES)))]))
        elif table.state.phase is Phase.GUESS and rng.random() < 0.05:
            table.announce(NoGuess(is_absent=True))
        else:
            view = table.view(rng.choice(table.state.present))
            actions = [each for each in sample_actions(view, table.now, rng) if view.can(type(each))]
            if actions := [each for each in actions if not isinstance(each, CallOff) or rng.random() < 0.1]:
                table.act(view.seat, rng.choice(actions), f"thought of seat {view.seat}")
        yield table


@quick
@given(setups)
def test_random_play_keeps_the_invariants(setup):
    rng = random.Random(0)
    for table in random_day(setup):
        seat = rng.randrange(len(table.state.seats))
        check_open_actions(table, seat, sample_actions(table.view(seat), table.now, rng))
        if now := table.state.round:
            assert now.cards.count(TRUTH) == now.cards.count(FIRE) == 1
            assert tuple(seat for seat, card in enumerate(now.cards) if card) == table.state.present
            assert now.cards.index(FIRE) == now.dealt.index(FIRE)
            busy = [seat for meeting in now.open for seat in (meeting.asker, meeting.target)]
            assert len(busy) == len(set(busy))
            if seat in table.state.present:  # An AI in that seat would never rule out the real holder.
                assert truth_chances(table.view(seat))[now.cards.index(TRUTH)] > 0
    check_replay(table, setup)
    check_summary(summarise(table.state))


def otherwise(move, state, seat, rng):
    """The move as it might have been, for all that the seat can tell."""
    action, mine = move.action, state.round and state.round.meeting_of(seat)
    is_mine = mine and move.seat in (mine.asker, mine.target)
    if isinstance(action, Deal):
        others = [n for n in state.present if n != seat]
        moved = dict(zip(others, rng.sample(others, len(others)), strict=True))
        action = Deal(tuple(action.cards[moved.get(n, n)] for n in range(len(action.cards))))
    elif isinstance(action, Mark) and not is_mine:
        action = Mark(rng.random() < 0.5)
    elif isinstance(action, Answer) and not is_mine:
        action = Answer("something else")
    elif isinstance(action, ShuffleQuestions) and seat is None:
        action = ShuffleQuestions(action.order[::-1])
    return replace(move, action=action, reason="another reason")


def own_cards(state, seat):
    """What the seat's hand has been through."""
    mine = [meeting for meeting in state.round.ended if seat in (meeting.asker, meeting.target)]
    return state.round.cards[seat : seat + 1], [meeting.is_swap for meeting in mine]


def refusals(state, seat):
    tries = [kind(other) for kind in (Approach, Accuse) for other in state.present]
    for action in [*tries, Confirm(), Mark(True)]:
        try:
            Truth().apply(state, Move(seat, action))
        except IllegalActionError as refusal:
            yield action, str(refusal)


@quick
@given(setups)
def test_rounds_that_differ_only_in_others_secrets_look_the_same(setup):
    rules, rng, compared = Truth(), random.Random(setup.seed), 0
    table = next(table for table in random_day(setup) if table.state.phase is Phase.GUESS)
    for seat in (None, *table.state.present):
        one, other = rules.start(setup), rules.start(replace(setup, seed=setup.seed + 1))
        for move in table.moves:
            try:
                one, other = rules.apply(one, move), rules.apply(other, otherwise(move, other, seat, rng))
            except IllegalActionError:  # In the other round, the house rule would have stopped that approach.
                assert setup.house_rule and move.seat != seat
                break
            if seat is not None and one.round and own_cards(one, seat) != own_cards(other, seat):
                break
            assert rules.view(one, seat) == rules.view(other, seat)
            if seat is not None and rng.random() < 0.1:
                assert list(refusals(one, seat)) == list(refusals(other, seat))
            compared += 1
    assert compared > 20
