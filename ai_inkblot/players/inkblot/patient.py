"""The AI Patient: sees something, tells the truth about it, and shares out the cubes."""

import numpy as np

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Answer, Award, CantSay, Question, Sight, View, Write
from ai_inkblot.games.inkblot.turns import has_take_backs_left
from ai_inkblot.language.answers.verdict import RIGHT
from ai_inkblot.mind import Mind, normalised
from ai_inkblot.players.inkblot.award import share_cubes
from ai_inkblot.players.inkblot.talk import Voice
from ai_inkblot.players.inkblot.temperament import Temperament
from ai_inkblot.players.inkblot.wording import alternatives_in_words, sighting_in_words
from ai_inkblot.readings import readings_of
from ai_inkblot.vision.evidence import Look
from ai_inkblot.vision.places import Place

_CLEAREST = 0.4  # Log odds against the reading that a person would guess first.
_USED = 5.0  # Log odds against a secret that this game has had.


class Patient:
    def __init__(self, mind: Mind, temperament: Temperament) -> None:
        self._mind, self._temperament = mind, temperament

    def choose(self, view: View) -> Decision | None:
        if view.can(Write):
            return self._write(view)
        if view.secret is None:
            return None
        if view.pending:
            return self._answer(view, view.pending, view.secret)
        return self._award(view, view.secret) if view.can(Award) else None

    def _write(self, view: View) -> Decision:
        """Every good reading is about as likely as another, so that none is a safe guess."""
        readings = readings_of(self._mind, view.face, view.category)
        used = {reveal.secret for reveal in view.history}
        odds = [self._temperament.taste(each) - (_USED if each.name in used else 0) for each in readings]
        odds[0] -= _CLEAREST
        chosen = readings[self._temperament.chance(view, "write").choice(len(odds), p=normalised(np.array(odds)))]
        others = tuple(Sight(each.name, each.turn, each.place) for each in readings if each != chosen)
        reason = f"I saw {sighting_in_words(chosen.name, Place.parse(chosen.place))}."
        if others:
            reason += f" {alternatives_in_words([other.text for other in others])}"
        return Decision(Write(chosen.name, chosen.turn, chosen.place, others), reason)

    def _answer(self, view: View, question: Question, secret: str) -> Decision:
        look, place = self._mind.look_at_card(view.face)[view.turn], Place.parse(view.place)
        decision = reply(self._mind, question.text, secret, view.category, look, place, self._temperament.voice(view))
        wording = decision.action.wording if isinstance(decision.action, Answer) else None
        if wording and not has_take_backs_left(view.dropped, question.doctor):
            # Nobody is held to a question that they did not ask, so it is offered and not answered.
            return Decision(CantSay((wording,)), f"“{question.text}”")
        return decision

    def _award(self, view: View, secret: str) -> Decision:
        closeness = [self._mind.closeness(secret, guess, category=view.category) for guess in view.guesses]
        cubes = share_cubes(closeness, self._temperament.chance(view, "award").permutation(len(closeness)).tolist())
        reasons, voice = [], self._temperament.voice(view)
        for guess, near, count in zip(view.guesses, closeness, cubes, strict=True):
            drew = any(abs(other - near) < 1e-6 and its != count for other, its in zip(closeness, cubes, strict=True))
            relation = self._mind.language.relation(secret, guess, category=view.category)
            reasons.append(voice.judging(near, relation, is_right=near >= RIGHT, drew_lots=drew))
        return Decision(Award(cubes), "\n".join(reasons))


def reply(
    mind: Mind, question: str, secret: str, category: str, look: Look, place: Place | None, voice: Voice | None = None
) -> Decision:
    """An answer, or "I don't know" with questions that it could answer (rule 21)."""
    answer = mind.answer(secret, question, look, place=place, category=category)
    if not answer.known:
        return Decision(CantSay(tuple(mind.language.offers(question, category))), f"“{question}”")
    reason = (voice or Voice()).answering(question, answer)
    return Decision(Answer(answer.yes, answer.wording, answer.hedge), reason)
