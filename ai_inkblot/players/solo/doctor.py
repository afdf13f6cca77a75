"""The Doctor that a person tries to stump. It thinks as the party game's hardest Doctor does."""

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Ask, Guess
from ai_inkblot.games.solo.rules import DOCTOR, GUESSES, View
from ai_inkblot.mind import Mind
from ai_inkblot.players import AIPlayer
from ai_inkblot.players.inkblot.case import Case

_SURE = 0.7


class Doctor:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind

    def choose(self, view: View) -> Decision:
        mind, wrong = self._mind, [each.text for each in view.attempts]
        case = Case(DOCTOR, 1, view.face, view.turn or 0, view.category, False, view.questions, view.unanswered)
        thinking = AIPlayer(mind, "Ochre", "hard").doctor.think(case, ruled_out=wrong)
        names = [mind.names[concept] for concept in thinking.concepts[:3]]
        fair = (question for question in thinking.questions if mind.screen(question, view.category) is None)
        is_sure = thinking.belief[0] > _SURE and len(wrong) < GUESSES - 1 and len(view.questions) > 2
        question = None if is_sure or view.questions_left <= 0 else next(fair, None)
        return Decision(Ask(question) if question else Guess(names[0]), f"{names[0]}, {names[1]} or {names[2]}")
