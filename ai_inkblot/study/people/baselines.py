"""The uncertainty that a baseline has beyond its values for each image, because it is made from the other figures."""

import numpy as np
from scipy import sparse

from ai_inkblot.study.seeing.readings import TOP
from ai_inkblot.study.stats import Doubles, Numbers, mean_variance, ratio

_RESAMPLES = 200
_CANDIDATES = 30  # Only the most popular labels can be among the blind guess's five.
_MOST_IMAGES = 2000


def added_by_shuffling(of_answers: Doubles, of_readings: Doubles, figures: Numbers) -> float:
    """Each image sways the shuffled mean twice: by how easy its answers are, and by how usual its readings are."""
    if not np.isfinite(of_readings).any():
        return 0
    both = mean_variance(of_answers + np.nan_to_num(of_readings - np.nanmean(of_readings)), figures)
    return max(both - mean_variance(of_answers, figures), 0)


def added_by_guessing(counts: sparse.csr_array, figures: Numbers, seed: int) -> dict[str, float]:
    """For each measure, how much the blind guess's score varies because other figures would make other labels popular.

    `counts` are [images, names], of the sightings that are among the labels.
    """
    random, totals = np.random.default_rng(seed), counts.sum(axis=1)
    said = counts[:, np.argsort(-counts.sum(axis=0), kind="stable")[:_CANDIDATES]].toarray()
    by_figure = np.zeros((figures.max() + 1, said.shape[1]))
    np.add.at(by_figure, figures, said)
    images = random.permutation(np.flatnonzero(totals))[:_MOST_IMAGES]
    if not len(images):
        return {}
    most, own = counts.max(axis=1).toarray().ravel()[images], figures[images]
    scores = []
    for _ in range(_RESAMPLES):
        times = np.bincount(random.integers(len(by_figure), size=len(by_figure)), minlength=len(by_figure))
        merit = times @ by_figure - times[own, None] * by_figure[own] + random.random(said.shape[1]) / 2
        earned = np.take_along_axis(said[images], np.argsort(-merit, axis=1)[:, :TOP], axis=1)
        hits = (
            ratio(earned[:, 0], totals[images]),
            ratio(earned.sum(axis=1), totals[images]),
            earned.max(axis=1) == most,
        )
        scores.append(np.mean(hits, axis=1))
    return dict(zip(("top_1", "top_5", "commonest_in_top_5"), np.var(scores, axis=0).tolist(), strict=True))
