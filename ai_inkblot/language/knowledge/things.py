"""What is known of some things, as arrays with a row for each, so that one question is answered for all at once."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
# Columns of Things.measures. All but legs are natural logarithms.
METRES, KILOS, LEGS, SPEED = range(4)


@dataclass(frozen=True)
class Things:
    names: NDArray[np.object_]
    facts: Floats  # The chance of yes for each fact.
    measures: Floats
    kinds: NDArray[np.object_]  # For each thing, a set of table names and WordNet senses, its own among them.
    words: NDArray[np.object_]  # For each thing, the set of words in its names and its definition.
    vectors: Floats
    estimated: NDArray[np.bool_]  # Worked out by the model and not read from a table.
    rows: NDArray[np.intp]  # Its place among the shipped things, or -1.
    profiles: Floats

    def __len__(self) -> int:
        return len(self.names)

    def take(self, rows: Sequence[int]) -> "Things":
        return Things(*(getattr(self, field.name)[list(rows)] for field in fields(self)))

    def of_kind(self, keys: frozenset[str | int]) -> NDArray[np.bool_]:
        return np.fromiter((not keys.isdisjoint(kinds) for kinds in self.kinds), bool, len(self))


def join(parts: Sequence[Things]) -> Things:
    return Things(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Things)))


def objects(values: Sequence[object]) -> NDArray[np.object_]:
    return np.fromiter(values, object, len(values))


def sigmoid(values: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(values / 2)
    return chances


def logit(chances: Floats) -> Floats:
    chances = np.clip(chances, 0.01, 0.99)
    return np.log(chances / (1 - chances))


def bulk(measures: Floats) -> Floats:
    """How big a thing feels, as log metres: a long thin snake is no bigger than a dog."""
    length = measures[:, METRES]
    side_of_cube = (measures[:, KILOS] - np.log(250)) / 3
    size: Floats = (length + np.clip(side_of_cube, length - 2, length)) / 2
    return size
