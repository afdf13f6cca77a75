"""A day at one keyboard. It follows the web table's cues, on a clock that jumps to whatever is due next.

So nobody waits an hour, and nobody is hurried. People get turns to approach, as the AI players do.
"""

from collections.abc import Iterable

from ai_inkblot.engine import Action, GameLog, Move, TimedTable
from ai_inkblot.games.truth import Phase, Setup, StartRound, Truth
from ai_inkblot.hosts.match import Cue, Match
from ai_inkblot.hosts.records import Person, RoomRecord
from ai_inkblot.hosts.truth import host, pacing, seating
from ai_inkblot.hosts.truth.options import TruthMatch, TruthSettings
from ai_inkblot.players.truth.pacing import TruthTable, turns


class KeyboardDay:
    def __init__(self, setup: Setup, log: GameLog | None = None, moves: Iterable[Move] = ()) -> None:
        self._time = 0.0
        self.table: TruthTable = TimedTable(Truth(), setup, clock=lambda: self._time, log=log, moves=moves)
        seats = enumerate(self.table.state.seats)
        self._people = {n: Person(id=n, name=seat.name, key_hash="") for n, seat in seats if not seat.is_ai}
        record = RoomRecord(code="", game=Truth.name, settings={}, people=list(self._people.values()))
        record.notes["turn"] = self.table.state.now  # A saved day goes on from its last move.
        self._match: TruthMatch = Match(self.table, TruthSettings(), record, seating.seats, frozenset(), True, {})

    def step(self) -> Move | int:
        """Make the table's next move, or return the seat of the person whose move it is."""
        table, made = self.table, len(self.table.moves)
        if table.state.phase is Phase.BETWEEN:
            return table.announce(StartRound())
        while len(table.moves) == made:  # An AI may let its turn go by.
            cues = [cue for cue in pacing.cues(self._match) if not cue.is_deadline]
            cue = min(cues, key=lambda each: each.not_before, default=None)
            if cue is None or cue.not_before:
                if table.waiting_for:
                    return table.waiting_for[0]
                assert cue is not None  # At the least, the round's end.
                if (seat := self._jump_towards(cue)) is not None:
                    return seat
            cue.act(self._match, None)
        return table.moves[made]

    def play(self, seat: int, action: Action) -> Move:
        return host.play(self._match, self._people[seat], action, approach=None)

    def _jump_towards(self, cue: Cue) -> int | None:
        """The clock stops short if a person's turn comes first, and their seat is returned."""
        state = self.table.state
        due_at = min(cue.not_before, self.table.next_alarm or cue.not_before)
        turn = next((each for each in turns(state) if each.seat in self._people and state.now < each.at < due_at), None)
        self._time = turn.at if turn else due_at
        return turn.seat if turn else None
