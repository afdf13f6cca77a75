"""Intervals and rank correlation, over many rows at once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NUMBERS_AT_ONCE = 1_000_000

Doubles = NDArray[np.float64]
Numbers = NDArray[np.int64]


class Estimate(NamedTuple):
    """With a 95% percentile interval from resampling the images, or their figures; NaN where there is none."""

    images: int
    estimate: float
    low: float
    high: float


def mean(values: NDArray[np.floating], resamples: int, seed: int, figures: Numbers | None = None) -> Estimate | None:
    """Of the values that are not NaN. Those of one figure are resampled together."""
    known = values[np.isfinite(values)].astype(np.float64)
    if len(known) < 2:
        return Estimate(1, float(known[0]), np.nan, np.nan) if len(known) else None
    groups = np.arange(len(known)) if figures is None else numbered(figures[np.isfinite(values)].tolist())
    sums, sizes = np.bincount(groups, known), np.bincount(groups)
    if len(sums) < 2:
        return Estimate(len(known), float(known.mean()), np.nan, np.nan)
    means = np.concatenate(
        [sums[rows].sum(axis=1) / sizes[rows].sum(axis=1) for rows in _draws(len(sums), resamples, seed)]
    )
    return Estimate(len(known), float(known.mean()), *_interval(means))


def correlation(
    first: Doubles, second: Doubles, resamples: int, seed: int, figures: Numbers | None = None
) -> Estimate | None:
    if not np.isfinite(rho := float(spearman(first, second))):
        return None
    groups = np.arange(len(first)) if figures is None else numbered(figures.tolist())
    if (count := groups.max() + 1) == len(first):
        draws = [spearman(first[rows], second[rows]) for rows in _draws(count, resamples, seed)]
    else:
        drawn = (np.bincount(row, minlength=count) for rows in _draws(count, resamples, seed) for row in rows)
        draws = [spearman(first.repeat(times[groups]), second.repeat(times[groups]))[None] for times in drawn]
    return Estimate(len(first), rho, *(_interval(np.concatenate(draws)) if count > 1 else (np.nan, np.nan)))


def slope(x: Doubles, y: Doubles, figures: Numbers, people: Numbers | None) -> tuple[float, float, float, float]:
    """The least-squares slope, which for an x of 0 and 1 is a difference of means, its 95% interval, and p.

    The variance is the two-way cluster jackknife's, and never less than that by figures or by people alone. It is read
    against Student's t for the fewer of the two. There is no interval if one figure or person is all of a level.
    """
    from scipy.stats import t

    x, y = x - x.mean(), y - y.mean()
    terms = np.stack([np.ones_like(x), x, y, x * x, x * y])
    total = terms.sum(axis=1, keepdims=True)

    def fitted(sums: Doubles) -> Doubles:
        n, sx, sy, sxx, sxy = sums
        spread = n * sxx - sx * sx
        return ratio(n * sxy - sx * sy, np.where(spread > 1e-9 * total[0] * total[3], spread, 0))

    def variance(clusters: Numbers) -> tuple[float, int]:
        groups = np.unique(clusters, return_inverse=True)[1]
        without = fitted(total - np.stack([np.bincount(groups, term) for term in terms]))
        return float(((without - estimate) ** 2).sum() * (1 - 1 / len(without))), len(without)

    estimate = float(fitted(total)[0])
    spread, count = variance(figures)
    if people is not None:
        (by_people, their_count), (by_both, _) = variance(people), variance(figures * (people.max() + 1) + people)
        spread, count = float(np.max([spread + by_people - by_both, spread, by_people])), min(count, their_count)
    if count < 2 or not spread > 1e-24:  # With no variation there is nothing to judge chance by.
        return estimate, np.nan, np.nan, np.nan
    reach = float(t.ppf(0.975, count - 1) * np.sqrt(spread))
    return estimate, estimate - reach, estimate + reach, float(2 * t.sf(abs(estimate) / np.sqrt(spread), count - 1))


def holm(p: Doubles) -> Doubles:
    """Corrected for how many there are, not counting NaN."""
    order, count = np.argsort(p), np.isfinite(p).sum()
    corrected = np.empty(len(p))
    corrected[order] = np.minimum(np.maximum.accumulate(p[order] * (count - np.arange(len(p)))), 1)
    return corrected


def numbered(keys: Iterable[object]) -> Numbers:
    """The same number for the same key, from 0 in the order that they come."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def spearman(first: NDArray[np.floating], second: NDArray[np.floating]) -> Doubles:
    """Along the last axis; NaN where either is constant, or there are under three values."""
    from scipy.stats import rankdata  # Slow to import, and a plain run does without.

    if first.shape[-1] < 3:
        return np.full(first.shape[:-1], np.nan)
    x, y = (rankdata(values, axis=-1).astype(np.float64) - (values.shape[-1] + 1) / 2 for values in (first, second))
    return ratio((x * y).sum(axis=-1), np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1)))


def ratio(above: NDArray[np.number], below: NDArray[np.number]) -> Doubles:
    """NaN where there is nothing to divide by."""
    shares: Doubles = np.divide(above, below, out=np.full(np.shape(above), np.nan), where=below > 0)
    return shares


def _draws(count: int, resamples: int, seed: int) -> Iterator[Numbers]:
    random, step = np.random.default_rng(seed), max(NUMBERS_AT_ONCE // count, 1)
    for start in range(0, resamples, step):
        yield random.integers(count, size=(min(step, resamples - start), count))


def _interval(draws: Doubles) -> tuple[float, float]:
    low, high = np.nanpercentile(draws, (2.5, 97.5)) if np.isfinite(draws).any() else (np.nan, np.nan)
    return float(low), float(high)
