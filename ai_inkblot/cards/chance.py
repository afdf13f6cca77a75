"""Random numbers that no release of Python or numpy changes, because saved games name their blots by seed."""

import hashlib
import random
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Field = NDArray[np.floating[Any]]


class Chance:
    """Built only on `random.Random.random` and PCG64's raw bits, the two streams that are promised to stay."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._key = int.from_bytes(hashlib.sha256(f"{purpose}:{seed}".encode()).digest()[:16])
        self._next = random.Random(self._key).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def within(self, spread: float) -> float:
        return self.between(-spread, spread)

    def count(self, low: int, high: int) -> int:
        """A whole number, with both ends included."""
        return low + int((high - low + 1) * self._next())

    def happens(self, probability: float) -> bool:
        return self._next() < probability

    def sign(self) -> int:
        return 1 if self.happens(0.5) else -1

    def weighted(self, weights: Mapping[T, int]) -> T:
        tickets = [option for option, weight in weights.items() for _ in range(weight)]
        return tickets[self.count(0, len(tickets) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())

    def grid(self, rows: int, columns: int) -> Field:
        """Independent values with mean 0 and deviation 1."""
        bits = np.random.PCG64(self.count(0, 2**52)).random_raw((rows * columns + 7) // 8)
        levels = np.asarray(bits, dtype="<u8").view(np.uint8)[: rows * columns].reshape(rows, columns)
        return (levels.astype(np.float32) - np.float32(127.5)) / np.float32(73.9)
