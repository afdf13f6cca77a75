"""The AI Patient: sees something, tells the truth about it, and shares out the cubes."""

import numpy as np

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Answer, Award, CantSay, View, Write
from ai_inkblot.mind import Mind, normalised
from ai_inkblot.players.inkblot.award import share_cubes
from ai_inkblot.players.inkblot.sightings import GOOD, category_odds, strengths
from ai_inkblot.players.inkblot.temperament import Temperament
from ai_inkblot.players.inkblot.wording import sighting_in_words
from ai_inkblot.vision.evidence import Look
from ai_inkblot.vision.places import Place


class Patient:
    def __init__(self, mind: Mind, temperament: Temperament) -> None:
        self._mind, self._temperament = mind, temperament

    def choose(self, view: View) -> Decision | None:
        if view.can(Write):
            return self._write(view)
        if view.secret is None:
            return None
        if view.pending:
            look = self._mind.look_at_card(view.face)[view.turn]
            return reply(self._mind, view.pending.text, view.secret, view.category, look, Place.parse(view.place))
        return self._award(view, view.secret) if view.can(Award) else None

    def _write(self, view: View) -> Decision:
        concepts, looks = self._mind.language.concepts, self._mind.look_at_card(view.face)
        by_turn = strengths(self._mind, looks, view.face)
        strength = by_turn.max(axis=0) + category_odds(self._mind, view.category)
        # Taste only chooses among readings that are good in themselves. With none, the strongest has to do.
        good = np.flatnonzero(strength >= min(GOOD, strength.max()))
        turns = by_turn.argmax(axis=0)
        tastes = [self._temperament.sees(look).anywhere - look.anywhere for look in looks]
        used = {reveal.secret for reveal in view.history}
        odds = [strength[word] + tastes[turns[word]][word] - 5.0 * (concepts[word].name in used) for word in good]
        chosen = int(self._temperament.chance(view, "write").choice(good, p=normalised(np.array(odds, float))))
        turn, place = int(turns[chosen]), looks[turns[chosen]].place_of(chosen)
        others = [concepts[other].with_article for other in good[np.argsort(-strength[good])] if other != chosen][:2]
        reason = f"I saw {sighting_in_words(concepts[chosen].name, place, looks[turn].faces_fold)}."
        reason += f" It could also have been {' or '.join(others)}." if others else ""
        return Decision(Write(concepts[chosen].name, turn, place.code), reason)

    def _award(self, view: View, secret: str) -> Decision:
        closeness = [self._mind.closeness(secret, guess, category=view.category) for guess in view.guesses]
        cubes = share_cubes(closeness, self._temperament.chance(view, "award").permutation(len(closeness)).tolist())
        reasons = []
        for guess, near, count in zip(view.guesses, closeness, cubes, strict=True):
            drew = any(abs(other - near) < 1e-6 and its != count for other, its in zip(closeness, cubes, strict=True))
            tie = "; equal guesses drew lots" if drew else ""
            relation = self._mind.language.relation(secret, guess, category=view.category)
            reasons.append(f"{relation} ({near:.0%} close{tie})")
        return Decision(Award(cubes), "\n".join(reasons))


def reply(mind: Mind, question: str, secret: str, category: str, look: Look, place: Place | None) -> Decision:
    """An answer, or "I don't know" with questions that it could answer (rule 21)."""
    answer = mind.answer(secret, question, look, place=place, category=category)
    if not answer.known:
        return Decision(CantSay(tuple(mind.language.offers(question, category))), f"“{question}”")
    reason = f"{answer.understood.removesuffix(': from the fact table')} ({answer.confidence:.0%} sure)"
    return Decision(Answer(answer.yes, answer.wording, answer.hedge), reason)
