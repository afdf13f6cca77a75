"""A table that keeps time. The rules read no clock: moves carry their time, and time-outs are moves."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Protocol

from ai_inkblot.engine.game import Action, Move, Rules, SetupT, StateT, ViewT_co
from ai_inkblot.engine.log import GameLog
from ai_inkblot.engine.table import Table


@dataclass(frozen=True)
class Alarm:
    """The move that the table makes at a given time, unless the game has moved on."""

    at: float
    action: Action


class TimedRules(Rules[SetupT, StateT, ViewT_co], Protocol):
    def alarm(self, state: StateT) -> Alarm | None:
        """The earliest time-out to come."""


class TimedTable(Table[SetupT, StateT, ViewT_co]):
    """Alarms that are due ring before any move, so a late move is late even if nobody was watching the clock."""

    def __init__(
        self,
        rules: TimedRules[SetupT, StateT, ViewT_co],
        setup: SetupT,
        *,
        clock: Callable[[], float] = time.time,
        log: GameLog | None = None,
        moves: Iterable[Move] = (),
    ) -> None:
        super().__init__(rules, setup, log=log, moves=moves)
        self._alarm = rules.alarm
        self._clock = clock
        self._latest = max((move.at or 0 for move in self.moves), default=0)

    @property
    def now(self) -> float:
        """Never before the last move, even if the system's clock is put back."""
        return max(round(self._clock(), 3), self._latest)

    @property
    def next_alarm(self) -> float | None:
        alarm = self._alarm(self.state)
        return None if alarm is None else alarm.at

    def ring(self) -> list[Move]:
        """Take the time-outs that are due."""
        return self._ring(self.now)

    def _ring(self, now: float) -> list[Move]:
        rung = []
        while (alarm := self._alarm(self.state)) and alarm.at <= now:
            rung.append(self._play_at(Move(None, alarm.action), now))
        return rung

    def _play(self, move: Move) -> Move:
        now = self.now
        self._ring(now)
        return self._play_at(move, now)

    def _play_at(self, move: Move, now: float) -> Move:
        played = super()._play(replace(move, at=now))
        self._latest = now
        return played
