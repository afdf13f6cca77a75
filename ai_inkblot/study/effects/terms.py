"""The terms of the joint model: a block of columns for each factor, and for each pair of crossed factors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from scipy.linalg import helmert

from ai_inkblot.study.effects.factors import Factor, Sample
from ai_inkblot.study.stats import Doubles, Numbers

PER_UNIT = "per unit"
BY = " x "
MOST_COLUMNS = 100
_MOST_NUMBERS = 50_000_000  # Rows times columns.
_FEWEST_FOR_A_BEND = 7  # Distinct values, for each factor that is a number.
_SHOWN_AT = (0.1, 0.3, 0.5, 0.7, 0.9)  # The quantiles at which a number's fitted means are given.


class Contrast(NamedTuple):
    """A difference between two levels, or a slope, as weights on one term's columns."""

    level: str
    reference: str
    weights: Doubles
    is_repeated: bool  # Whether each of its levels has two or more figures and people.


class Point(NamedTuple):
    """A level, or a pair of levels, as the values that the columns of each term take there."""

    levels: tuple[str, ...]
    columns: dict[str, Doubles]
    is_repeated: bool


@dataclass(frozen=True)
class Term:
    """Its columns have a mean of 0, so that other terms' effects are averaged over the rows as they are."""

    factors: tuple[Factor, ...]
    columns: Doubles
    contrasts: list[Contrast]
    points: list[Point]

    @property
    def name(self) -> str:
        return BY.join(factor.name for factor in self.factors)

    @property
    def width(self) -> int:
        return int(self.columns.shape[1])


def terms_of(factors: Sequence[Factor], sample: Sample) -> tuple[list[Term], list[str]]:
    """Also returns the names of the interactions that there was no room for."""
    terms = [_of_levels(factor, sample) if factor.levels else _of_number(factor, bends=False) for factor in factors]
    room = _Room(terms, sample)
    fewest = _FEWEST_FOR_A_BEND * sum(not factor.levels for factor in factors)
    for place, factor in enumerate(factors):
        if not factor.levels and len(np.unique(factor.values)) >= fewest:
            bent = _of_number(factor, bends=True)
            if room.take(bent.columns[:, 1:]):
                terms[place] = bent
    left_out = []
    for first, second in combinations(list(terms), 2):
        if not _are_crossed(first.factors[0], second.factors[0], sample):
            continue
        if room.has_width(first.width * second.width) and room.take((both := _interaction(first, second)).columns):
            terms.append(both)
        else:
            left_out.append(f"{first.name}{BY}{second.name}")
    return terms, left_out


def has_room_for(columns: int, rows: int) -> bool:
    return columns <= MOST_COLUMNS and columns * rows <= _MOST_NUMBERS


def _of_levels(factor: Factor, sample: Sample) -> Term:
    places, count = factor.values.astype(int), len(factor.levels)
    codes = helmert(count).T  # Orthonormal, so that the overall test weighs all levels alike.
    codes = codes - codes[places].mean(axis=0)
    is_repeated = sample.is_repeated(places, count).tolist()
    contrasts = []
    if factor.is_scale and count > 2:
        steps = np.array(factor.levels, float)
        steps -= steps.mean()
        contrasts.append(Contrast(PER_UNIT, "", steps @ codes / (steps @ steps), all(is_repeated)))
    for place in range(1, count):
        is_sound = is_repeated[0] and is_repeated[place]
        contrasts.append(Contrast(factor.levels[place], factor.levels[0], codes[place] - codes[0], is_sound))
    points = [Point((level,), {factor.name: codes[n]}, is_repeated[n]) for n, level in enumerate(factor.levels)]
    return Term((factor,), codes[places], contrasts, points)


def _of_number(factor: Factor, *, bends: bool) -> Term:
    """A straight line and, if it `bends`, a parabola that is unrelated to the line and so leaves the slope alone."""
    middle, spread = factor.values.mean(), factor.values.std()
    shown = np.unique(np.quantile(factor.values, _SHOWN_AT, method="nearest"))
    line = (factor.values - middle) / spread
    skew = np.mean(line**3)
    bend_size = np.std(line**2 - skew * line)

    def codes(values: Doubles) -> Doubles:
        z = (values - middle) / spread
        return np.column_stack([z, (z**2 - skew * z - 1) / bend_size] if bends else [z])

    slope = Contrast(PER_UNIT, "", np.array([1 / spread, 0] if bends else [1 / spread]), True)
    points = [Point((f"{at:.15g}",), {factor.name: code}, True) for at, code in zip(shown, codes(shown), strict=True)]
    return Term((factor,), codes(factor.values), [slope], points)


def _are_crossed(first: Factor, second: Factor, sample: Sample) -> bool:
    """Whether every combination comes from two or more figures and people. Two numbers are never crossed."""
    if not first.levels and not second.levels:
        return False
    (rows, height), (columns, width) = first.cells, second.cells
    return bool(sample.is_repeated(rows * width + columns, height * width).all())


def _interaction(first: Term, second: Term) -> Term:
    """Of a number, only the slope takes part."""
    left, right = (slice(None) if term.factors[0].levels else slice(1) for term in (first, second))
    columns = (first.columns[:, left, None] * second.columns[:, None, right]).reshape(len(first.columns), -1)
    centre, name = columns.mean(axis=0), f"{first.name}{BY}{second.name}"
    contrasts = []
    for one, other in product(_differences(first), _differences(second)):
        level, reference = one.level + BY + other.level, f"{one.reference or PER_UNIT}{BY}{other.reference or PER_UNIT}"
        weights = np.outer(one.weights[left], other.weights[right]).ravel()
        contrasts.append(Contrast(level, reference, weights, True))
    points = []
    for here, there in product(first.points, second.points):
        code = np.kron(here.columns[first.name][left], there.columns[second.name][right]) - centre
        points.append(Point(here.levels + there.levels, here.columns | there.columns | {name: code}, True))
    return Term(first.factors + second.factors, columns - centre, contrasts, points)


def _differences(term: Term) -> Iterator[Contrast]:
    return (each for each in term.contrasts if each.reference or not term.factors[0].levels)


class _Room:
    """Keeps bends and interactions from using up the figures or people that intervals are worked out from."""

    def __init__(self, terms: Sequence[Term], sample: Sample) -> None:
        self._sample = sample
        self._columns = np.hstack([term.columns for term in terms])
        self._rank = _rank(self._columns)
        # Half of the figures, and half of the people, may go on the mean and on columns that differ only between them.
        self._spare = np.array(sample.sizes) / 2 - 1 - self._cost(self._columns)

    def has_width(self, width: int) -> bool:
        return has_room_for(width + self._columns.shape[1], len(self._sample))

    def take(self, columns: Doubles) -> bool:
        """Refuses columns that cost too much, or that the model already has under another name."""
        cost, joined = self._cost(columns), np.hstack([self._columns, columns])
        if (cost > np.maximum(self._spare, 0)).any() or _rank(joined) < self._rank + columns.shape[1]:
            return False
        self._columns, self._rank, self._spare = joined, self._rank + columns.shape[1], self._spare - cost
        return True

    def _cost(self, columns: Doubles) -> Numbers:
        """For figures and for people, how many of the columns are the same in all rows of each."""
        costs = []
        for unit in self._sample.units:
            first_row = np.unique(unit, return_index=True)[1]
            costs.append((np.abs(columns - columns[first_row[unit]]).max(axis=0) < 1e-9).sum())
        return np.array(costs, np.int64)


def _rank(columns: Doubles) -> int:
    return int(np.linalg.matrix_rank(columns.T @ columns / len(columns), tol=1e-10, hermitian=True))
