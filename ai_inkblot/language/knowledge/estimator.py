"""Guessing the facts of a thing that no table holds, by kernel ridge regression from the things that they do."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import content_words
from ai_inkblot.language.knowledge.things import Floats

RIDGE = 0.25
NAME_WEIGHT, GLOSS_WEIGHT, KIND_WEIGHT, WORD_WEIGHT = 1.0, 2.0, 0.6, 0.3
SHARPNESS = 2.0


def descriptions(names: Sequence[str], senses: Sequence[int]) -> list[str]:
    """Two texts for each thing: its name, and its name with a definition."""
    defined = [f"{n}: {wordnet.sense(s).gloss}" if s >= 0 else f"a {n}" for n, s in zip(names, senses, strict=True)]
    return [text for pair in zip(names, defined, strict=True) for text in pair]


class Overlap:
    """Cosines between sets, in which a rare member counts for more."""

    def __init__(self, sets: Sequence[frozenset[object]]) -> None:
        self._size = len(sets)
        self._counts = Counter(member for members in sets for member in members)
        holders = defaultdict(list)
        for index, members in enumerate(sets):
            for member in members:
                holders[member].append(index)
        self._holders = {member: np.array(indices) for member, indices in holders.items()}
        self._weights = {member: float(np.log(len(sets) / count)) for member, count in self._counts.items()}
        self._norms = np.array([self._norm(members) for members in sets])

    def _norm(self, members: frozenset[object]) -> float:
        return math.sqrt(max(sum(self._weights.get(member, 1.0) for member in members), 1e-6))

    def cosines(self, members: frozenset[object]) -> Floats:
        shared = np.zeros(self._size)
        for member in members & self._holders.keys():
            shared[self._holders[member]] += self._weights[member]
        cosines: Floats = shared / self._norms / self._norm(members)
        return cosines


def _kinds(sense: int) -> frozenset[object]:
    return frozenset(wordnet.lineage(sense) if sense >= 0 else ())


def gloss_words(sense: int) -> frozenset[str]:
    return frozenset(content_words(wordnet.sense(sense).gloss) if sense >= 0 else ())


class Likeness:
    """The regression's kernel: how like each of the tables' rows a thing is."""

    def __init__(self, described: Floats, senses: Sequence[int], glosses: Sequence[frozenset[str]]) -> None:
        self._names, self._glosses = described[:, 0], described[:, 1]
        self._kinds = Overlap([_kinds(sense) for sense in senses])
        self._words = Overlap(glosses)

    def to_rows(self, described: Floats, senses: Sequence[int]) -> Floats:
        kernel: Floats = NAME_WEIGHT * np.exp(SHARPNESS * (described[:, 0] @ self._names.T - 1))
        kernel += GLOSS_WEIGHT * np.exp(SHARPNESS * (described[:, 1] @ self._glosses.T - 1))
        for row, sense in zip(kernel, senses, strict=True):
            row += KIND_WEIGHT * self._kinds.cosines(_kinds(sense))
            row += WORD_WEIGHT * self._words.cosines(gloss_words(sense))
        return kernel


def fit(kernel: Floats, targets: Floats) -> Floats:
    """The weights that give a thing's difference from the targets' mean."""
    return np.linalg.solve(_ridged(kernel), targets - targets.mean(0))


def held_out(kernel: Floats, targets: Floats) -> Floats:
    """What the regression would say of each row had it been left out."""
    inverse = np.linalg.inv(_ridged(kernel))
    said: Floats = targets - inverse @ (targets - targets.mean(0)) / inverse.diagonal()[:, None]
    return said


def _ridged(kernel: Floats) -> Floats:
    kernel[np.diag_indices(len(kernel))] += RIDGE
    return kernel
