"""A factor: one column of the design, read as levels or as a number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.study.missing import number_of
from ai_inkblot.study.stats import Doubles, Numbers

MOST_LEVELS = 12
_MOST_ROTATIONS = 36
_ALWAYS_LEVELS = 3  # A factor with no more values than this has levels, however thinly those are filled.


@dataclass(frozen=True)
class Sample:
    """For each row, the number of its figure and then, if it is a person's, of its participant."""

    units: tuple[Numbers, ...]

    def __len__(self) -> int:
        return len(self.units[0])

    @property
    def sizes(self) -> list[int]:
        return [len(np.unique(unit)) for unit in self.units]

    def only(self, rows: NDArray[np.bool_]) -> "Sample":
        """Numbered from 0 again."""
        return Sample(tuple(np.unique(unit[rows], return_inverse=True)[1] for unit in self.units))

    def is_repeated(self, cells: Numbers, count: int) -> NDArray[np.bool_]:
        """For each of `count` cells, whether its rows come from two or more figures, and two or more people."""
        is_repeated = np.ones(count, bool)
        for unit, size in zip(self.units, self.sizes, strict=True):
            cell_of_pair = np.unique(unit * count + cells) % count
            is_repeated &= np.bincount(cell_of_pair, minlength=count) >= min(2, size)
        return is_repeated


@dataclass(frozen=True)
class Factor:
    name: str
    values: Doubles  # For each row, the place of its level, or its number if there are no levels. NaN if unknown.
    levels: tuple[str, ...] = ()
    is_scale: bool = False  # Whether the levels are numbers along which a slope means something.

    @property
    def is_known(self) -> NDArray[np.bool_]:
        return np.isfinite(self.values)

    @property
    def varies(self) -> bool:
        return len(np.unique(self.values[self.is_known])) > 1

    @property
    def cells(self) -> tuple[Numbers, int]:
        """Each row's level or -1, and how many levels there are. A number has two: its lower and its upper half."""
        if self.levels:
            return np.nan_to_num(self.values, nan=-1).astype(np.int64), len(self.levels)
        return np.where(self.is_known, self.values > np.nanmedian(self.values), -1), 2

    def only(self, rows: NDArray[np.bool_]) -> "Factor":
        """Without the levels that those rows lack. All of their values must be known."""
        if not self.levels:
            return replace(self, values=self.values[rows])
        kept, places = np.unique(self.values[rows].astype(int), return_inverse=True)
        return replace(self, values=places.astype(float), levels=tuple(self.levels[place] for place in kept))


def factor_of(name: str, cells: Sequence[str], sample: Sample) -> Factor | None:
    """None if it is not a number on a scale, and has too many levels or merely names each figure or person."""
    numbers = {cell: number for cell in set(cells) - {""} if (number := number_of(cell)) is not None}
    if numbers.keys() != set(cells) - {""}:
        levels = sorted(set(cells) - {""}, key=lambda level: (level.casefold(), level))
        places = {level: place for place, level in enumerate(levels)}
        values = np.array([places.get(cell, np.nan) for cell in cells], float)
        is_known = np.isfinite(values)
        is_repeated = sample.only(is_known).is_repeated(values[is_known].astype(int), len(levels))
        is_usable = len(levels) <= _ALWAYS_LEVELS or (len(levels) <= MOST_LEVELS and is_repeated.any())
        return Factor(name, values, tuple(levels)) if is_usable else None

    values = np.array([numbers.get(cell, np.nan) for cell in cells], float)
    is_known = np.isfinite(values)
    steps = np.unique(values[is_known])
    step_of_row = np.searchsorted(steps, values)
    levelled = Factor(name, np.where(is_known, step_of_row, np.nan), tuple(f"{step:.15g}" for step in steps))
    if name == "rotation":  # Degrees go round, so they have no slope.
        return levelled if len(steps) <= _MOST_ROTATIONS else None
    if len(steps) > _ALWAYS_LEVELS:
        is_filled = sample.only(is_known).is_repeated(step_of_row[is_known], len(steps)).all()
        if len(steps) > MOST_LEVELS or not is_filled:
            return Factor(name, values, is_scale=True)
    return replace(levelled, is_scale=True)
