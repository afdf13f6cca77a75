"""Answering for someone whose word the AI does not know: what it asks them first, and what it then tells a friend."""

from collections.abc import Mapping

import numpy as np

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Answer, CantSay, Question
from ai_inkblot.games.solo.rules import View
from ai_inkblot.language.questions.meanings import Not
from ai_inkblot.language.teaching import is_about_the_card
from ai_inkblot.mind import Belief, Mind, normalised
from ai_inkblot.players.solo.patient import Patient

INTERVIEW = 16  # Questions with an answer.
MOST_ASKED = 30
_DOUBT = 0.15  # The thing is none of those that it knows, so no answer rules one of them out.
_AGREED = 0.95
_SAME_QUESTION = 0.03  # The mean difference between two questions' answers.
_OFFERS = 2


def next_question(mind: Mind, category: str, answers: Mapping[str, bool | None]) -> str | None:
    """The one on which the thing's look-alikes differ most, until there are enough. None is "can't say"."""
    given = {question: yes for question, yes in answers.items() if yes is not None}
    if len(given) >= INTERVIEW or len(answers) >= MOST_ASKED:
        return None
    questions, table = mind.language.question_bank()
    members = mind.members(category)
    chances, belief = table[:, members], _look_alikes(mind, category, given)[members]
    spread = chances**2 @ belief - (chances @ belief) ** 2
    for asked in answers:
        said = mind.chances(asked, category=category)[members]
        difference = np.minimum(np.abs(chances - said).mean(axis=1), np.abs(chances + said - 1).mean(axis=1))
        spread[difference < _SAME_QUESTION] = 0
    best_first = (questions[number] for number in np.argsort(-spread) if spread[number] > 0)
    return next((each for each in best_first if mind.screen(each, category) is None), None)


def _look_alikes(mind: Mind, category: str, answers: Mapping[str, bool]) -> Belief:
    """For each concept, how well it would stand for the thing."""
    odds = mind.evidence(None, answers.items(), doubt=_DOUBT, category=category)
    return normalised(np.where(mind.members(category), odds, -np.inf))


class StandIn:
    """It repeats what it was told. Beyond that it says "probably" where the look-alikes agree, or does not know."""

    def __init__(self, untaught: Mind, taught: Mind, answers: Mapping[str, bool]) -> None:
        self._mind, self._patient, self._answers = untaught, Patient(taught), answers

    def choose(self, view: View) -> Decision:
        decision, asked = self._patient.choose(view), view.steps[-1]
        if not isinstance(asked, Question) or self._needs_no_guessing(asked.text, view.category):
            return decision
        if isinstance(answer := decision.action, Answer):
            chances = self._mind.chances(asked.text, category=view.category)
            share = float((chances > 0.5) @ _look_alikes(self._mind, view.category, self._answers))
            if max(share, 1 - share) >= _AGREED:
                return Decision(Answer(share > 0.5, answer.wording, "probably"))
        answered = {question.answered for question in view.questions}
        return Decision(CantSay(tuple(each for each in self._answers if each not in answered)[:_OFFERS]))

    def _needs_no_guessing(self, question: str, category: str) -> bool:
        language = self._mind.language
        meaning = language.understand(question, category).meaning
        told = [language.understand(each, category).meaning for each in self._answers]
        was_told = meaning in told or (isinstance(meaning, Not) and meaning.part in told)
        return was_told or is_about_the_card(language, question, category)
