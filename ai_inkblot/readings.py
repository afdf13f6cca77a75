"""Which readings of a card are good enough to be a secret, and so which categories suit the card.

A reading is good if the model ranks it high and its drawing fits the ink. Nothing here knows how a card was made.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached
from numpy.typing import NDArray

from ai_inkblot.cards.deck import CATEGORIES, CardReading, shipped_readings, shipped_suits
from ai_inkblot.drawings.library import library
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.vision.evidence import Look

if TYPE_CHECKING:
    from ai_inkblot.mind import Belief, Mind

Clarities = dict[CardReading, float]  # The clearest first.

ENOUGH_READINGS = 3
GOOD_FIT = 0.5
GOOD = -8.0  # The clarity from which a viewer usually sees the thing.
KIN = 0.73  # Things this close in meaning are one reading, since no question would tell them apart.
_FIT_WEIGHT = 8.0
_TURN_COSTS = (0.0, 1.0, 0.4, 1.0)  # People find things most easily with the fold upright.
_TRIES = 12
_TRIES_FOR_ALL_CATEGORIES = 24
_PLAIN_TO_SEE = -4.8  # The strength from which a thing with no drawing is usually seen.
_KNOWN_TO_A_CHILD = 3
_SHAPELESS = 3.0
_RULED_OUT = 30.0  # Finite, so that a category of nothing but such words can still be played.


def readings_of(mind: Mind, face: str, category: str) -> list[CardReading]:
    """What an AI Patient may choose among. A card with no good reading gets the model's first word, with no drawing."""
    if mind.has_seen(face) and (shipped := shipped_readings(face, category)):
        return shipped
    looks, odds = mind.look_at_card(face), category_odds(mind, category)
    if found := good_only(drawn_readings(mind, looks, odds == 0)):
        return list(found)
    strength = strengths(looks) + odds
    turn, word = map(int, np.unravel_index(strength.argmax(), strength.shape))
    return [CardReading(mind.names[word], turn, looks[turn].place_of(word).code)]


def strengths(looks: Sequence[Look]) -> Belief:
    """[turns, concepts]: about the log probability of a reading among all words, not just its category's."""
    return np.stack([look.evidence.max(axis=0) - cost for look, cost in zip(looks, _TURN_COSTS, strict=False)])


def drawn_readings(mind: Mind, looks: Sequence[Look], allowed: NDArray[np.bool_], tries: int = _TRIES) -> Clarities:
    """Of the model's strongest sightings, those that a drawing fits. A clarity is the strength, adjusted by the fit."""
    words = np.flatnonzero(allowed & has_drawing(mind))
    views = [(turn, place) for turn, look in enumerate(looks[:3]) for place in look.places]  # The fourth is a mirror.
    strength = np.vstack([look.evidence[:, words] - cost for look, cost in zip(looks[:3], _TURN_COSTS, strict=False)])
    found: Clarities = {}
    for view, word in zip(*np.unravel_index(np.argsort(-strength, axis=None)[:tries], strength.shape), strict=True):
        (turn, place), name = views[view], mind.names[words[word]]
        fit = looks[turn].ink.best_fit(library()[name], place)
        if fit and fit.quality >= GOOD_FIT:
            clarity = strength[view, word] + _FIT_WEIGHT * (fit.quality - GOOD_FIT)
            found[CardReading(name, turn, place.code)] = float(clarity)
    return unlike_in_kind(mind, found)


def unlike_in_kind(mind: Mind, found: Clarities) -> Clarities:
    """Without any reading that is kin to a clearer one."""
    kept: Clarities = {}
    for reading in sorted(found, key=lambda each: -found[each]):
        if all(mind.closeness(reading.name, other.name) < KIN for other in kept):
            kept[reading] = found[reading]
    return kept


def good_only(found: Clarities, least: float = GOOD) -> Clarities:
    return {reading: clarity for reading, clarity in found.items() if clarity >= least}


def suits_of(mind: Mind, face: str) -> dict[str, float]:
    if mind.has_seen(face) and len(mind.categories()) == len(CATEGORIES) and (listed := shipped_suits(face)):
        return listed
    look = mind.look_at_card(face)[0] if mind.has_seen(face) else mind.look_upright(face)
    found = good_only(drawn_readings(mind, [look], mind.members(None), _TRIES_FOR_ALL_CATEGORIES))
    strength, suits = strengths([look]), {}
    for category in mind.categories():
        members = set(mind.concepts(category))
        missing = max(ENOUGH_READINGS - sum(reading.name in members for reading in found), 0)
        faintness = max(_PLAIN_TO_SEE - float((strength + category_odds(mind, category)).max()), 0)
        suits[category] = -missing * (0.5 + 0.1 * faintness)
    return suits


# Each lesson makes a new mind, so what is kept about a mind must not keep the mind.
@cached(WeakKeyDictionary(), key=lambda mind: mind)
def has_drawing(mind: Mind) -> NDArray[np.bool_]:
    return np.array([name in library() for name in mind.names])


@cached(WeakKeyDictionary(), key=lambda mind: mind)
def _odds_by_category(mind: Mind) -> dict[str, Belief]:
    return {}


def category_odds(mind: Mind, category: str) -> Belief:
    kept = _odds_by_category(mind)
    if category not in kept:
        kept[category] = _category_odds(mind, category)
    return kept[category]


def _category_odds(mind: Mind, category: str) -> Belief:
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
