"""Choosing a varied deck from blots that a model has looked at."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from ai_inkblot.cards import CATEGORIES
from ai_inkblot.cards.deck import backs_in_100
from ai_inkblot.readings import GOOD, Clarities
from ai_inkblot.vision.embedder import Vectors
from ai_inkblot.vision.outline import INK

TWINS = 0.97  # Of the cosine between two outlines, from which cards look like copies.
_OUTLINE_CELLS = 24
# Above GOOD. A clearer reading earns no more, and one that leaves no doubt counts against the card.
_CLEAR_ENOUGH, _CLIP_ART = 3.0, 6.5
_READING_WEIGHTS = (0.6, 1.0, 1.0, 0.6, 0.3)  # The second and the third are what make a card ambiguous.
_NOT_WHOLE = 1.15  # A reading in a pair, a part or the white space is rarer, and gives "where is it?" its point.
_CROWDING = 14.0  # The cost of a reading that every card so far has had.
_NEED = 6.0


@dataclass(frozen=True)
class Candidate:
    face: str
    readings: dict[str, Clarities]  # By category.
    outline: Vectors

    @property
    def category(self) -> str:
        """The one in which it is best."""
        return max(self.readings, key=lambda category: merit(self.readings[category]))


def outline_of(card: Image.Image) -> Vectors:
    """A unit vector of where the ink is."""
    ink = card.point(lambda level: 255 * (level < INK)).resize((_OUTLINE_CELLS,) * 2, Image.Resampling.BOX)
    half = np.asarray(ink, np.float32)[:, : _OUTLINE_CELLS // 2].ravel()
    centred: Vectors = half - half.mean()
    return centred / (np.linalg.norm(centred) + np.float32(1e-6))


def merit(readings: Clarities) -> float:
    total = 0.0
    for weight, (reading, clarity) in zip(_READING_WEIGHTS, readings.items(), strict=False):
        worth = 1 + np.clip(clarity - GOOD, -2, _CLEAR_ENOUGH) / _CLEAR_ENOUGH
        total += weight * worth * (1 if reading.place == "whole" else _NOT_WHOLE)
        total -= max(clarity - GOOD - _CLIP_ART, 0)
    return float(total)


def pick(candidates: Sequence[Candidate], count: int) -> list[Candidate]:
    """One by one, the best card that is no twin of those chosen, has other readings, and suits a short category."""
    categories = np.array([CATEGORIES.index(each.category) for each in candidates])
    merits = np.array([merit(each.readings[each.category]) for each in candidates])
    outlines = np.stack([each.outline for each in candidates])
    names = [[reading.name for reading in each.readings[each.category]] for each in candidates]
    cards_with: dict[str, list[int]] = {}
    for number, its_names in enumerate(names):
        for name in its_names:
            cards_with.setdefault(name, []).append(number)

    wanted, dealt = np.array(backs_in_100()) / 100, Counter[int]()
    repeats, shares, chosen = np.zeros(len(candidates)), 1 / np.maximum(list(map(len, names)), 1), list[Candidate]()
    while len(chosen) < count and np.isfinite(merits).any():
        have = np.array([dealt[number] for number in range(len(CATEGORIES))])
        need = np.clip(1 - have / (wanted * (len(chosen) + 10)), -1, 1)
        crowding = _CROWDING * repeats * shares / (have[categories] + 10)
        best = int((merits + _NEED * need[categories] - crowding).argmax())
        chosen.append(candidates[best])
        dealt[categories[best]] += 1
        merits[best] = -np.inf
        merits[outlines @ outlines[best] >= TWINS] = -np.inf
        for name in names[best]:
            repeats[cards_with[name]] += 1
    return chosen
