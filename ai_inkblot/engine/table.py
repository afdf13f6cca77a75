"""The one authority over a game: it takes moves, saves them, deals, and asks the AI players to act."""

from collections.abc import Iterable, Mapping
from typing import Generic

from ai_inkblot.engine.errors import HandedBackError, IllegalActionError
from ai_inkblot.engine.game import (
    Action,
    FreeTries,
    Listener,
    Move,
    Player,
    Rules,
    SetupT,
    StateT,
    ViewT_co,
    seeded_order,
)
from ai_inkblot.engine.log import GameLog


class Table(Generic[SetupT, StateT, ViewT_co]):
    """A game in progress.

    `players` are the seats that the table itself asks to move; the others move through `act`.
    `moves` are those of a saved game to go on from. One thread at a time may call `act`.
    """

    def __init__(
        self,
        rules: Rules[SetupT, StateT, ViewT_co],
        setup: SetupT,
        players: Mapping[int, Player[ViewT_co]] | None = None,
        *,
        log: GameLog | None = None,
        moves: Iterable[Move] = (),
    ) -> None:
        self.rules = rules
        self.players = dict(players or {})
        self.moves = list(moves)
        self.state = rules.start(setup)
        self._log = log
        self._handed_back = 0  # Since the last move.
        for move in self.moves:
            self.state = rules.apply(self.state, move)
        self._deal()

    @property
    def is_over(self) -> bool:
        return self.rules.is_over(self.state)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return self.rules.waiting_for(self.state)

    def view(self, seat: int | None = None) -> ViewT_co:
        return self.rules.view(self.state, seat)

    def act(self, seat: int, action: Action, reason: str = "") -> Move:
        """Take and save a move, or raise `RefusedError` and change nothing."""
        if not isinstance(seat, int):
            raise IllegalActionError("Only the table shuffles and deals; move from one of the seats.")
        return self._play(Move(seat, action, reason))

    def attempt(self, move: Move) -> Move:
        """Like `act`, for a program. One that has used up its free tries makes the move that the rules say instead."""
        if isinstance(self.rules, FreeTries):
            move = self.rules.forfeit(self.state, move, self._handed_back) or move
        try:
            return self._play(move)
        except HandedBackError:
            self._handed_back += 1
            raise

    def announce(self, action: Action) -> Move:
        """Like `act`, for a move that is no seat's, such as starting a round or seating a newcomer."""
        return self._play(Move(None, action))

    def poll(self) -> Move | None:
        """The move of the first player who wants one, not yet taken.

        The order of asking is drawn afresh after every move, so that no seat always wins a race.
        """
        state = self.state
        for seat in seeded_order(sorted(self.players), "poll", self.rules.seed(state), len(self.moves)):
            if self.rules.open_actions(state, seat):
                decision = self.players[seat].choose(self.rules.view(state, seat))
                if decision is not None:
                    return Move(seat, decision.action, decision.reason)
        return None

    def step(self) -> Move | None:
        """Take one player's move, if any wants one. A player whose action is handed back chooses again."""
        while move := self.poll():
            try:
                return self.attempt(move)
            except HandedBackError as refusal:
                if not isinstance(self.rules, FreeTries):
                    raise  # Nothing would stop the player from trying for ever.
                assert move.seat is not None
                if isinstance(player := self.players[move.seat], Listener):
                    player.handed_back(move.action, str(refusal))
        return None

    def run(self) -> StateT:
        """Play until the game is over or waits for a seat that has no player."""
        while self.step():
            pass
        if idle := [seat for seat in self.waiting_for if seat in self.players]:
            raise RuntimeError(f"The player in seat {idle[0]} must move but chose nothing.")
        return self.state

    def _play(self, move: Move) -> Move:
        self._take(move)
        self._deal()
        return move

    def _deal(self) -> None:
        while (action := self.rules.chance(self.state)) is not None:
            self._take(Move(None, action))

    def _take(self, move: Move) -> None:
        after = self.rules.apply(self.state, move)
        self.rules.vet(self.state, move)
        if self._log is not None:
            self._log.append(move)  # First, so that nobody sees a move that a crash could lose.
        self.state = after
        self.moves.append(move)
        self._handed_back = 0
