"""Choosing a varied deck from blots that a model has looked at."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.cards import CATEGORIES
from ai_inkblot.cards.deck import backs_in_100
from ai_inkblot.mind import Mind
from ai_inkblot.players.inkblot.sightings import GOOD, category_odds, strengths, suits_by_strength
from ai_inkblot.vision.embedder import Vectors
from ai_inkblot.vision.evidence import Look

MOST_FIRST_CHOICES = 12  # Cards on which one answer may come first in one category.
# Above GOOD. A clearer reading earns no more, and one that leaves no doubt counts against the card.
_CLEAR_ENOUGH, _CLIP_ART = 1.3, 2.6
_READINGS = 4
_TWINS = 0.96  # A cosine.


@dataclass(frozen=True)
class Candidate:
    face: str
    merit: float
    first_choices: NDArray[np.intp]  # A concept for each category, or -1 where the category does not suit.
    shape: Vectors

    @property
    def suits(self) -> list[str]:
        return [category for category, first in zip(CATEGORIES, self.first_choices, strict=True) if first >= 0]


def appraise(mind: Mind, face: str, looks: Sequence[Look], shape: Vectors, *, is_reviewed: bool) -> Candidate:
    """A card's merit is in its best few readings, each from another category and of another thing."""
    offered = strengths(mind, looks, face if is_reviewed else "")
    suits = suits_by_strength(mind, offered, strengths(mind, looks))
    odds = offered.max(axis=0) + np.stack([category_odds(mind, category) for category in CATEGORIES])
    is_suited = np.array([suits[category] == 0 for category in CATEGORIES])
    leads = dict(zip(odds.argmax(axis=1)[is_suited], odds.max(axis=1)[is_suited] - GOOD, strict=True))
    words = sorted(leads, key=lambda word: -leads[word])[:_READINGS]
    sameness = np.tril(mind.language.closeness_matrix(words), -1) if words else np.empty((0, 0))
    merit = sum(
        (0.6 + min(leads[word], _CLEAR_ENOUGH)) * 0.6**rank * (1 - sameness[rank].max() ** 2)
        for rank, word in enumerate(words)
    )
    merit -= 0.7 * max(offered.max() - GOOD - _CLIP_ART, 0)
    return Candidate(face, float(merit), np.where(is_suited, odds.argmax(axis=1), -1), shape)


def pick(candidates: Sequence[Candidate], count: int) -> list[Candidate]:
    """One by one, the best card that is unlike those chosen and suits the categories that are short of cards."""
    candidates = [candidate for candidate in candidates if candidate.suits]
    merit = np.array([candidate.merit for candidate in candidates], float)
    choices = np.stack([candidate.first_choices for candidate in candidates])
    shapes, is_suited = np.stack([candidate.shape for candidate in candidates]), choices >= 0
    share = is_suited / is_suited.sum(axis=1, keepdims=True)
    wanted, dealt = np.array(backs_in_100()) / 100, np.zeros(len(CATEGORIES))
    shared, likeness, chosen = np.zeros(choices.shape), np.zeros(len(candidates)), []
    for number in range(min(count, len(candidates))):
        need = np.clip(1 - dealt / (wanted * (number + 10)), -1, 1)
        crowding = (share * 0.35 * shared).sum(axis=1) + 100 * (shared >= MOST_FIRST_CHOICES).any(axis=1)
        best = int((merit + 1.5 * share @ need - crowding - 40 * np.maximum(likeness - _TWINS + 0.03, 0)).argmax())
        chosen.append(candidates[best])
        merit[best] = -np.inf
        dealt += share[best]
        shared += (choices == choices[best]) & is_suited
        likeness = np.maximum(likeness, shapes @ shapes[best])
    return chosen
