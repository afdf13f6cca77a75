"""What the 95% intervals of self-play need. Both distributions are finite sums, which bisection inverts."""

import math
from collections.abc import Callable

import numpy as np


def students_t(degrees: int) -> float:
    """How many standard errors a 95% interval reaches to each side, with so many degrees of freedom."""
    is_odd = degrees % 2 == 1
    powers = np.arange(degrees % 2, degrees - 1, 2)
    ratios = (powers + 1) / (powers + 2)
    factors = np.cumprod(ratios) / ratios

    def chance_within(angle: float) -> float:
        """That |t| is below sqrt(degrees) * tan(angle)."""
        series = math.sin(angle) * float(factors @ math.cos(angle) ** powers)
        return (angle + series) * 2 / math.pi if is_odd else series

    return math.sqrt(degrees) * math.tan(_where_it_reaches(chance_within, 0.95, math.pi / 2))


def clopper_pearson(hits: int, trials: int) -> tuple[float, float]:
    """The exact 95% interval of a rate."""
    return _lowest_rate(hits, trials), 1 - _lowest_rate(trials - hits, trials)


def _lowest_rate(hits: int, trials: int) -> float:
    """The rate at which so many hits or more have a chance of 2.5%."""
    if not hits:
        return 0.0
    counts = np.arange(hits, trials + 1)
    log_factorials = np.array([math.lgamma(count + 1) for count in range(trials + 1)])
    log_ways = log_factorials[trials] - log_factorials[counts] - log_factorials[trials - counts]

    def chance_of_as_many(rate: float) -> float:
        return float(np.exp(log_ways + counts * math.log(rate) + (trials - counts) * math.log1p(-rate)).sum())

    return _where_it_reaches(chance_of_as_many, 0.025, 1.0)


def _where_it_reaches(rising: Callable[[float], float], target: float, high: float) -> float:
    """Searches between 0 and `high`."""
    low = 0.0
    for _ in range(50):
        middle = (low + high) / 2
        if rising(middle) < target:
            low = middle
        else:
            high = middle
    return (low + high) / 2
