"""How much the server takes, from whom, and how fast. docs/web.md states each of these."""

import time
from collections.abc import Hashable
from dataclasses import dataclass

from cachetools import LRUCache

from ai_inkblot.errors import InkblotError

_MOST_SENDERS = 10_000


class RequestError(InkblotError):
    """A refusal with its HTTP status."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Rate:
    at_once: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    tables: int = 200
    watchers: int = 20  # People at one table, beyond its seats.
    knocks: int = 20  # People who wait for one host, and screens too.
    screens: int = 10  # At one table.
    windows: int = 4  # Of one person. The oldest gives way.
    sockets: int = 2000
    message_bytes: int = 4096
    upload_bytes: int = 2_000_000
    messages: Rate = Rate(40, 10)  # From one person, or one screen.
    opens: Rate = Rate(60, 1 / 30)  # From one address, as are the next three.
    joins: Rate = Rate(20, 1 / 2)  # To one table.
    misses: Rate = Rate(20, 1 / 3)  # Wrong codes and keys.
    connects: Rate = Rate(300, 10)
    uploads: Rate = Rate(10, 1 / 10)  # To one table.
    solo_games: Rate = Rate(600, 1 / 2)  # Begun from one address.
    solo_waiting: int = 1000  # Moves from one address that wait their turn, and as many pictures.
    solo_games_kept: int = 500_000
    solo_pictures_kept: int = 5000
    solo_pictures_each: int = 50
    stall_seconds: float = 20  # For a client to say who it is, finish a request or take a message.
    away_seconds: float = 5  # A reload is not an absence.
    take_over_seconds: float = 25  # From a host whom the table is waiting for.
    sweep_seconds: float = 60


class Allowance:
    """A token bucket for each sender."""

    def __init__(self, rate: Rate, refusal: str) -> None:
        self._rate, self._refusal = rate, refusal
        self._buckets: LRUCache[Hashable, tuple[float, float]] = LRUCache(_MOST_SENDERS)

    def check(self, sender: Hashable) -> None:
        if self._left(sender) < 1:
            raise RequestError(429, self._refusal)

    def spend(self, sender: Hashable) -> None:
        self.check(sender)
        self._buckets[sender] = self._left(sender) - 1, time.monotonic()

    def _left(self, sender: Hashable) -> float:
        left, then = self._buckets.get(sender, (self._rate.at_once, time.monotonic()))
        return min(self._rate.at_once, left + (time.monotonic() - then) * self._rate.per_second)
