"""The AI Patient: sees something, tells the truth about it, and shares out the cubes."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Answer, Award, View, Write
from ai_inkblot.language.tables import read_rows
from ai_inkblot.mind import Belief, Mind, normalised
from ai_inkblot.paths import DATA_DIR
from ai_inkblot.players.award import share_cubes
from ai_inkblot.players.temperament import Temperament
from ai_inkblot.players.wording import sighting_in_words
from ai_inkblot.vision.eye import Look
from ai_inkblot.vision.places import Place

_SHORTLIST = 5
_SIDEWAYS = 0.9
_KNOWN_TO_A_CHILD = 3
_SHAPELESS = 3.0
_RULED_OUT = 30.0  # Log odds, and finite so that a category of nothing but such words can still be played.


class Patient:
    def __init__(self, mind: Mind, temperament: Temperament) -> None:
        self._mind, self._temperament = mind, temperament

    def choose(self, view: View) -> Decision | None:
        if view.can(Write):
            return self._write(view)
        if view.secret is None:
            return None
        if view.pending:
            return self._answer(view, view.secret, view.pending.text)
        return self._award(view, view.secret) if view.can(Award) else None

    def _write(self, view: View) -> Decision:
        concepts = self._mind.language.concepts
        looks = [self._temperament.sees(look) for look in self._mind.look_at_card(view.face)]
        by_turn = odds_by_turn(self._mind, looks)
        odds = by_turn.max(axis=0) + suitability(self._mind, self._temperament.candidates(view.category))
        used = {reveal.secret for reveal in view.history}
        odds -= 5.0 * np.array([concept.name in used for concept in concepts])
        best = np.argsort(-odds)[:_SHORTLIST]
        # Not always the very best, or the same card would always get the same answer.
        chosen = int(self._temperament.chance(view, "write").choice(best, p=normalised(odds[best] * 1.3)))
        turn = int(by_turn[:, chosen].argmax())
        place = looks[turn].place_of(chosen)
        others = [concepts[other].with_article for other in best if other != chosen and np.isfinite(odds[other])][:2]
        reason = f"I saw {sighting_in_words(concepts[chosen].name, place)}."
        reason += f" It could also have been {' or '.join(others)}." if others else ""
        return Decision(Write(concepts[chosen].name, turn, place.code), reason)

    def _answer(self, view: View, secret: str, question: str) -> Decision:
        look = self._mind.look_at_card(view.face)[view.turn]
        answer = self._mind.answer(secret, question, look, place=Place.parse(view.place), category=view.category)
        return Decision(Answer(answer.yes), f"{answer.understood} ({answer.confidence:.0%} sure)")

    def _award(self, view: View, secret: str) -> Decision:
        closeness = [self._mind.closeness(secret, guess, category=view.category) for guess in view.guesses]
        cubes = share_cubes(closeness, self._temperament.chance(view, "award").permutation(len(closeness)).tolist())
        reasons = []
        for guess, near, count in zip(view.guesses, closeness, cubes, strict=True):
            lost_draw = any(
                abs(other - near) < 1e-6 and more > count for other, more in zip(closeness, cubes, strict=True)
            )
            tie = "; equal guesses drew lots" if lost_draw else ""
            relation = self._mind.language.relation(secret, guess, category=view.category)
            reasons.append(f"{relation} ({near:.0%} close{tie})")
        return Decision(Award(cubes), "\n".join(reasons))


def odds_by_turn(mind: Mind, looks: Sequence[Look]) -> Belief:
    """[turns, concepts]. People find things more easily with the fold upright, so a sideways reading must be better."""
    return np.stack([mind.evidence(look) - _SIDEWAYS * (turn % 2) for turn, look in enumerate(looks)])


def suitability(mind: Mind, candidates: np.ndarray) -> Belief:
    """Log odds that keep a secret in its category but narrower, known to a child, and with a shape to point at."""
    concepts = mind.language.concepts
    kinds = Counter(kind for number in np.flatnonzero(candidates) for kind in concepts[number].kinds)
    vague = {kind for kind, count in kinds.items() if count > 0.45 * candidates.sum()} | set(mind.categories())
    unfit = np.array([concept.familiar < _KNOWN_TO_A_CHILD or concept.name in vague for concept in concepts])
    shapeless = np.array([concept.name in shapeless_words() for concept in concepts])
    return np.where(candidates, -_RULED_OUT * unfit - _SHAPELESS * shapeless, -np.inf)


@cache
def shapeless_words() -> frozenset[str]:
    return frozenset(row.name for row in read_rows(DATA_DIR / "shapeless.csv"))
