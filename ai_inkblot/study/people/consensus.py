"""Agreement and entropy as a value for each trial, so that a regression can take them like any other outcome.

Both belong to a set of peers: the trials of one image, shown one way, to people who are alike in every factor. Each
trial gets its pseudo-value, which is its pull on the set's figure. The mean of those is the set's figure, and their
spread gives its true uncertainty.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import special
from scipy.stats import hypergeom

from ai_inkblot.study.people.trials import Trial
from ai_inkblot.study.stats import Doubles, Numbers, ratio

_MOST_DRAWN = 50


def agreement_pulls(agreement: Doubles, peers: Numbers) -> Doubles:
    """An answer also counts in its peers' agreement, so it sways their mean twice as much as its own value shows."""
    means = ratio(np.bincount(peers, np.nan_to_num(agreement)), np.bincount(peers, np.isfinite(agreement)))
    pulls: Doubles = 2 * agreement - means[peers]
    return pulls


def entropy_pulls(trials: Sequence[Trial], peers: Numbers) -> tuple[Doubles, int]:
    """The entropy of people's first sightings, rarefied; and how many people it is rarefied to.

    Entropy grows with the number of people, so a larger group would seem to disagree more. Every set is therefore
    measured by the expected entropy of the same number of its people, drawn at random.
    """
    firsts: dict[int, dict[object, int]] = defaultdict(dict)  # Each person's first trial with a sighting.
    for row, trial in enumerate(trials):
        if trial.sightings:
            firsts[int(peers[row])].setdefault(trial.rater, row)
    pulls = np.full(len(trials), np.nan)
    sizes = [len(rows) for rows in firsts.values() if len(rows) > 2]
    if not sizes:
        return pulls, 0
    # The smallest few sets are left out, so that one thin set does not make every other figure coarse.
    drawn = min(int(np.quantile(sizes, 0.05, method="lower")) - 1, _MOST_DRAWN)
    for rows in (list(some.values()) for some in firsts.values() if len(some) > drawn):
        names = [trials[row].sightings[0].name for row in rows]
        counts, size = Counter(names), len(rows)
        whole = sum(_expected_bits(size, count, drawn) for count in counts.values())
        of_fewer = sum(_expected_bits(size - 1, count, drawn) for count in counts.values() if count < size)
        for row, count in zip(rows, map(counts.__getitem__, names), strict=True):
            own = _expected_bits(size - 1, count, drawn) if count < size else 0
            without = of_fewer - own + _expected_bits(size - 1, count - 1, drawn)
            pulls[row] = size * whole - (size - 1) * without
    return pulls, drawn


@cache
def _expected_bits(people: int, count: int, drawn: int) -> float:
    """What a name that `count` of the people gave adds to the entropy of those who are drawn."""
    times = np.arange(min(count, drawn) + 1)
    return float(hypergeom.pmf(times, people, count, drawn) @ special.entr(times / drawn) / np.log(2))
