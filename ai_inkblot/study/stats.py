"""Intervals and rank correlation, over many rows at once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NUMBERS_AT_ONCE = 1_000_000
FEWEST_CLUSTERS = 4  # Figures, or people. Fewer get no interval.

Doubles = NDArray[np.float64]
Numbers = NDArray[np.int64]


class Estimate(NamedTuple):
    """With a 95% interval over the choice of figures, which is NaN where there are too few."""

    images: int
    estimate: float
    low: float
    high: float


def mean(values: NDArray[np.floating], figures: Numbers, lowest: float = 0, added: float = 0) -> Estimate | None:
    """Of the values that are not NaN, which lie between `lowest` and 1. The forms of a figure are not independent.

    Such values bunch at their limits, where Student's interval is too narrow. So this is Korn and Graubard's: the exact
    binomial interval, for as many coin tosses as would give a share with the same variance. `added` is variance that
    the values do not show.
    """
    from scipy.special import betaincinv, ndtri

    is_known = np.isfinite(values)
    if not is_known.any():
        return None
    known, groups = values[is_known].astype(np.float64), numbered(figures[is_known].tolist())
    estimate, sizes = float(known.mean()), np.bincount(groups)
    if len(sizes) < FEWEST_CLUSTERS:
        return Estimate(len(known), estimate, np.nan, np.nan)
    shares = np.clip((known - lowest) / (1 - lowest), 0, 1)
    share, variance = shares.mean(), mean_variance(shares, groups)
    if variance > 1e-12 and 0 < share < 1:
        # A sample often lacks the rare figure that is unlike the rest, so the variance of one more toss is added.
        tosses = 1 / ((variance + added) / (share * (1 - share)) + 1 / len(sizes) ** 2)
    else:  # Figures that happen to be all alike say nothing about the spread, so each counts as one toss.
        tosses = len(sizes)
    tosses *= (ndtri(0.975) / student(len(sizes) - 1)) ** 2
    hits, misses = tosses * share, tosses * (1 - share)
    low = betaincinv(hits, misses + 1, 0.025) if hits > 0 else 0
    high = betaincinv(hits + 1, misses, 0.975) if misses > 0 else 1
    return Estimate(len(known), estimate, float(lowest + low * (1 - lowest)), float(lowest + high * (1 - lowest)))


def difference(first: Doubles, second: Doubles, figures: Numbers, added: float = 0) -> Estimate | None:
    """Of two shares that are paired by image. Zou and Donner's interval, which is built from that of each share.

    An interval from the differences alone is too narrow when a share is rare, since a sample then often has none of it.
    `added` is the second's, as in `mean`.
    """
    is_known = np.isfinite(first + second)
    first, second, figures = first[is_known], second[is_known], figures[is_known]
    one, other = mean(first, figures), mean(second, figures, added=added)
    if one is None or other is None:
        return None
    x, y, of_sum = (mean_variance(values, figures) for values in (first, second, first + second))
    together = (of_sum - x - y) / 2 / np.sqrt(x * (y + added)) if min(x, y) > 1e-12 else 0
    together *= max(1 - 2 / len(np.unique(figures)), 0)  # Few figures overstate a correlation.

    def reach(a: float, b: float) -> float:
        return float(np.sqrt(a * a + b * b - 2 * together * a * b))

    estimate = one.estimate - other.estimate
    below = reach(one.estimate - one.low, other.high - other.estimate)
    above = reach(one.high - one.estimate, other.estimate - other.low)
    return Estimate(one.images, estimate, estimate - below, estimate + above)


def correlation(first: Doubles, second: Doubles, figures: Numbers, resamples: int, seed: int) -> Estimate | None:
    """Spearman's, with Student's interval on Fisher's z.

    The variance of z is that of a bootstrap over figures, and never less than independent images would give.
    """
    if not np.isfinite(rho := float(spearman(first, second))):
        return None
    groups = numbered(figures.tolist())
    if (count := groups.max() + 1) < FEWEST_CLUSTERS:
        return Estimate(len(first), rho, np.nan, np.nan)
    if count == len(first):
        draws = [spearman(first[rows], second[rows]) for rows in _draws(count, resamples, seed)]
    else:
        drawn = (np.bincount(row, minlength=count) for rows in _draws(count, resamples, seed) for row in rows)
        draws = [spearman(first.repeat(times[groups]), second.repeat(times[groups]))[None] for times in drawn]
    edge = 1 - 1 / len(first)  # A perfect correlation has no z.
    z, drawn_z = (np.arctanh(np.clip(each, -edge, edge)) for each in (rho, np.concatenate(draws)))
    reach = student(count - 1) * np.sqrt(max(np.nanvar(drawn_z), 1.06 / (len(first) - 3)))
    return Estimate(len(first), rho, min(float(np.tanh(z - reach)), rho), max(float(np.tanh(z + reach)), rho))


def mean_variance(values: Doubles, figures: Numbers) -> float:
    """Of the mean of the values that are not NaN, from working it out again without each figure in turn."""
    is_known = np.isfinite(values)
    groups = np.unique(figures[is_known], return_inverse=True)[1]
    if len(sizes := np.bincount(groups)) < 2:
        return 0
    without_each = (values[is_known].sum() - np.bincount(groups, values[is_known])) / (sizes.sum() - sizes)
    return float(without_each.var() * (len(sizes) - 1))


def student(freedom: float) -> float:
    """How many standard errors a 95% interval reaches."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))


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
