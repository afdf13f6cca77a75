"""The Doctor that a person tries to stump, and that sets a par. It thinks as the party game's hardest Doctor does."""

import random

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Ask, Guess
from ai_inkblot.games.solo.rules import DOCTOR, GUESSES, View
from ai_inkblot.mind import Mind
from ai_inkblot.players import AIPlayer
from ai_inkblot.players.inkblot.case import Case


class Doctor:
    """It guesses once it is as `sure` as that, after `fewest_questions`. It asks one of its `shortlist` best."""

    def __init__(
        self,
        mind: Mind,
        personality: str = "Ochre",
        *,
        sure: float = 0.7,
        fewest_questions: int = 3,
        shortlist: int = 1,
    ) -> None:
        self._mind, self._personality = mind, personality
        self._sure, self._fewest_questions, self._shortlist = sure, fewest_questions, shortlist
        self._thinker = AIPlayer(mind, personality, "hard").doctor

    def choose(self, view: View) -> Decision:
        mind, wrong = self._mind, [each.text for each in view.attempts]
        case = Case(DOCTOR, 1, view.face, view.turn or 0, view.category, False, view.questions, view.unanswered)
        thinking = self._thinker.think(case, ruled_out=wrong)
        names = [mind.names[concept] for concept in thinking.concepts[:3]]
        may_guess = len(wrong) < GUESSES - 1 and len(view.questions) >= self._fewest_questions
        is_done_asking = view.questions_left <= 0 or (may_guess and thinking.belief[0] > self._sure)
        question = None if is_done_asking else self._question(thinking.questions, view)
        return Decision(Ask(question) if question else Guess(names[0]), f"{names[0]}, {names[1]} or {names[2]}")

    def _question(self, best_first: list[str], view: View) -> str | None:
        shortlist = best_first[: self._shortlist]
        random.Random(f"{self._personality} {view.face} {len(view.steps)}").shuffle(shortlist)
        ordered = [*shortlist, *best_first[self._shortlist :]]
        return next((each for each in ordered if self._mind.screen(each, view.category) is None), None)
