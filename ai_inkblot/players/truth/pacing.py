"""When players get their chances to approach. The rules let anyone approach at any time; this is the AI's manners."""

from dataclasses import dataclass

from ai_inkblot.engine import TimedTable
from ai_inkblot.engine.game import seeded_order
from ai_inkblot.games.truth import Setup, State, View

TURNS_EACH = 4

TruthTable = TimedTable[Setup, State, View]


@dataclass(frozen=True)
class Turn:
    at: float
    seat: int


def turns(state: State) -> list[Turn]:
    """The round's turns, spread evenly over its clock. The order is drawn afresh for each lap of the table."""
    assert state.round is not None
    seed = (state.setup.seed, len(state.history))
    seats = [seat for lap in range(TURNS_EACH) for seat in seeded_order(list(state.present), "turns", *seed, lap)]
    gap = state.setup.seconds / (len(seats) + 1)
    return [Turn(round(state.round.started_at + gap * number, 3), seat) for number, seat in enumerate(seats, 1)]
