"""Which readings of a card are good enough to be a secret, and so which categories suit the card."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.cards.deck import CATEGORIES, shipped_suits
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.mind import Belief, Mind
from ai_inkblot.vision.evidence import Look

GOOD = -4.8  # The strength from which a viewer usually sees the thing.
_FAMILIARITY = 0.35
_TURN_COSTS = (0.0, 1.5, 0.5, 1.5)  # People find things most easily with the fold upright.
_RIVALS = 2
_RIVALS_WITHIN = 3.0
_KNOWN_TO_A_CHILD = 3
_SHAPELESS = 3.0
_RULED_OUT = 30.0  # Finite, so that a category of nothing but such words can still be played.


def strengths(mind: Mind, looks: Sequence[Look], face: str = "") -> Belief:
    """[turns, concepts]: about the log probability of a reading among all words, not just its category's."""
    by_turn = np.stack([look.evidence.max(axis=0) - cost for look, cost in zip(looks, _TURN_COSTS, strict=False)])
    struck_out = unseen_readings().get(face, ())
    unseen = np.fromiter((name in struck_out for name in mind.names), bool)
    strength: Belief = by_turn + _FAMILIARITY * (mind.familiarity - 4) - _RULED_OUT * unseen
    return strength


def suits_of(mind: Mind, face: str) -> dict[str, float]:
    if mind.has_seen(face) and len(mind.categories()) == len(CATEGORIES) and (listed := shipped_suits(face)):
        return listed
    looks = mind.look_at_card(face) if mind.has_seen(face) else [mind.look_upright(face)]
    return suits_by_strength(mind, strengths(mind, looks, face), strengths(mind, looks))


def suits_by_strength(mind: Mind, offered: Belief, plausible: Belief) -> dict[str, float]:
    suits = {}
    for category in mind.categories():
        odds = offered + category_odds(mind, category)
        turn, best = np.unravel_index(odds.argmax(), odds.shape)
        rival = np.sort(plausible[turn, np.isfinite(category_odds(mind, category))])[-1 - _RIVALS :][0]
        too_plain = max(odds[turn, best] - rival - _RIVALS_WITHIN, 0)
        suits[category] = float(min(odds[turn, best] - GOOD, 0) - 0.2 * too_plain)
    return suits


@lru_cache(maxsize=64)
def category_odds(mind: Mind, category: str) -> Belief:
    """Only what the Patient knows well is a secret. A saved game may hold a category from a word list that has gone."""
    if category not in mind.categories():
        return suitability(mind, mind.members(None))
    known = mind.language.knows_well(category)
    return suitability(mind, np.array([name in known for name in mind.names]))


def suitability(mind: Mind, candidates: NDArray[np.bool_]) -> Belief:
    """Log odds that keep a secret in its category but narrower, known to a child, and with a shape to point at."""
    concepts = mind.language.concepts
    kinds = Counter(kind for number in np.flatnonzero(candidates) for kind in concepts[number].kinds)
    vague = {kind for kind, count in kinds.items() if count > 0.45 * candidates.sum()} | set(mind.categories())
    unfit = np.array([concept.familiar < _KNOWN_TO_A_CHILD or concept.name in vague for concept in concepts])
    shapeless = np.array([concept.name in shapeless_words() for concept in concepts])
    return np.where(candidates, -_RULED_OUT * unfit - _SHAPELESS * shapeless, -np.inf)


@cache
def shapeless_words() -> frozenset[str]:
    return frozenset(row["name"] for row in shipped_table("shapeless.csv"))


@cache
def unseen_readings() -> dict[str, frozenset[str]]:
    """For some cards, the model's readings that a viewer could not see. "*" stands for a card that is unfit."""
    return {row["face"]: frozenset(row["unseen"].split("|")) for row in shipped_table("deck_review.csv")}
