"""When players get their chances to approach. The rules let anyone approach at any time; this is the AI's manners."""

from collections.abc import Iterable
from dataclasses import dataclass

from ai_inkblot.engine import GameLog, Move, TimedTable
from ai_inkblot.engine.game import seeded_order
from ai_inkblot.games.truth import Phase, Setup, StartRound, State, Truth, View
from ai_inkblot.players.truth.player import player_for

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


class TurnByTurn:
    """A table whose clock jumps from turn to turn, so that nobody waits an hour and nobody is hurried."""

    def __init__(
        self, setup: Setup, log: GameLog | None = None, moves: Iterable[Move] = (), *, poker_faced: bool = False
    ) -> None:
        self._time = 0.0
        self._turns: dict[int, list[Turn]] = {}
        self.table: TruthTable = TimedTable(Truth(), setup, clock=lambda: self._time, log=log, moves=moves)
        state = self.table.state
        self._players = {
            seat: player_for(state, seat, poker_faced=poker_faced) for seat in state.present if state.seats[seat].is_ai
        }

    def step(self) -> Move | int:
        """Make the next move, or return the seat of the person whose move it is."""
        table = self.table
        if table.state.phase is Phase.BETWEEN:
            return table.announce(StartRound())
        for seat in table.waiting_for:
            if seat not in self._players:
                return seat
            decision = self._players[seat].choose(table.view(seat))
            assert decision is not None
            return table.act(seat, decision.action, decision.reason)
        for turn in self._turns_left():
            self._time = turn.at
            if turn.seat not in self._players:
                return turn.seat
            if decision := self._players[turn.seat].take_turn(table.view(turn.seat), turn.at, turn.at):
                return table.act(turn.seat, decision.action, decision.reason)
        self._time = table.next_alarm or self._time
        return table.ring()[0]

    def _turns_left(self) -> list[Turn]:
        state = self.table.state
        if len(state.history) not in self._turns:
            self._turns = {len(state.history): turns(state)}
        return [turn for turn in self._turns[len(state.history)] if turn.at > state.now]
