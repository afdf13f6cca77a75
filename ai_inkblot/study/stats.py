"""Bootstrap intervals and rank correlation, over many rows at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NUMBERS_AT_ONCE = 1_000_000

Doubles = NDArray[np.float64]
Numbers = NDArray[np.int64]


class Estimate(NamedTuple):
    """With a 95% percentile interval from resampling the images; NaN where there is none."""

    images: int
    estimate: float
    low: float
    high: float


def mean(values: NDArray[np.floating], resamples: int, seed: int) -> Estimate | None:
    """Of the values that are not NaN."""
    known = values[np.isfinite(values)].astype(np.float64)
    if len(known) < 2:
        return Estimate(1, float(known[0]), np.nan, np.nan) if len(known) else None
    means = np.concatenate([known[rows].mean(axis=1) for rows in _draws(len(known), resamples, seed)])
    return Estimate(len(known), float(known.mean()), *_interval(means))


def correlation(first: Doubles, second: Doubles, resamples: int, seed: int) -> Estimate | None:
    if not np.isfinite(rho := float(spearman(first, second))):
        return None
    draws = [spearman(first[rows], second[rows]) for rows in _draws(len(first), resamples, seed)]
    return Estimate(len(first), rho, *_interval(np.concatenate(draws)))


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
    low, high = np.nanpercentile(draws, (2.5, 97.5))
    return float(low), float(high)
