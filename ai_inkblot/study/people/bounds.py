"""The noise ceiling: the range in which a model that knew people's true habits would score."""

from collections import Counter, defaultdict

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.study.seeing.readings import TOP
from ai_inkblot.study.stats import Doubles, Estimate, Numbers


def hit_bounds(raters: Numbers, said: Numbers, tie_break: Doubles, is_popular: NDArray[np.bool_]) -> Doubles:
    """[lower and upper, top 1 and top 5] for one image, from each answer's giver and the number of its name.

    `tie_break` is under 1, and orders names that were given equally often.
    A popular name is guessed even if nobody gave it.
    """
    if not len(said):
        return np.full((2, 2), np.nan)
    counts, by_rater = np.bincount(said, minlength=len(tie_break)), defaultdict(list)
    for rater, name in zip(raters.tolist(), said.tolist(), strict=True):
        by_rater[rater].append(name)
    earned, places = np.zeros(2), np.array([[1], [TOP]])
    for own, people in Counter(tuple(sorted(names)) for names in by_rater.values()).items():
        names = np.array(own)
        others = counts - np.bincount(names, minlength=len(tie_break))
        merit = np.where((others > 0) | is_popular, others + tie_break, 0)
        above, tied = (merit > merit[names, None]).sum(axis=1), (merit == merit[names, None]).sum(axis=1)
        earned += people * (np.clip((places - above) / tied, 0, 1) * (merit[names] > 0)).sum(axis=1)
    best = np.sort(counts)[::-1]
    return np.asarray(np.array([earned, [best[0], best[:TOP].sum()]]) / len(said))


def correlation_bounds(split_half: Estimate) -> tuple[Estimate, Estimate]:
    """What as many people again would reach, by Spearman and Brown; and what half reach against all, themselves too."""
    r = max(split_half.estimate, 0)
    return split_half._replace(estimate=2 * r / (1 + r)), split_half._replace(estimate=float(np.sqrt((1 + r) / 2)))
