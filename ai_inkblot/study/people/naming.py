"""How far people agree with each other."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ai_inkblot.study.people.trials import Response, Trial
from ai_inkblot.study.stats import Doubles, Numbers


class Naming(NamedTuple):
    """People's answers to one image."""

    answers: int
    names: int
    commonest: list[tuple[str, int]]
    name_agreement: float
    pair_agreement: float
    entropy: float


def naming(answers: Sequence[Response]) -> Naming:
    tally = sorted(Counter(answer.name for answer in answers).items(), key=lambda pair: (-pair[1], pair[0]))
    counts, total = np.array([count for _, count in tally]), len(answers)
    own_same, own = own_pairs(answers).sum(axis=1)
    same_pairs = float(((counts**2).sum() - own_same) / (total**2 - own)) if total**2 > own else np.nan
    entropy = float((counts / total * np.log2(total / counts)).sum())
    return Naming(total, len(tally), tally, float(counts[0] / total), same_pairs, entropy)


def own_pairs(answers: Sequence[Response]) -> Numbers:
    """[2, answers]: how many of its giver's answers to the image have the same name as each, and how many there are.

    Such pairs are left out of agreement, since a person who lists two things does not disagree with anyone.
    """
    same = Counter((answer.image, answer.rater, answer.name) for answer in answers)
    given = Counter((answer.image, answer.rater) for answer in answers)
    return np.array([[same[a.image, a.rater, a.name] for a in answers], [given[a.image, a.rater] for a in answers]])


def agreement_in(trials: Sequence[Trial], peers: Numbers) -> Doubles:
    """For each trial, the chance that another person's answer among its `peers` is the same."""
    keys = peers.tolist()
    names = [[answer.name for answer in trial.sightings] for trial in trials]
    counts = Counter[object]()
    for key, trial, some in zip(keys, trials, names, strict=True):
        for name in some:
            counts.update([(key, None, None), (key, None, name), (key, trial.rater, None), (key, trial.rater, name)])
    shares = np.full(len(trials), np.nan)
    for number, (key, trial, some) in enumerate(zip(keys, trials, names, strict=True)):
        if some and (others := counts[key, None, None] - counts[key, trial.rater, None]):
            shares[number] = sum(counts[key, None, n] - counts[key, trial.rater, n] for n in some) / others / len(some)
    return shares
