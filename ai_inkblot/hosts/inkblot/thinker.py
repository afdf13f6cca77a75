"""All of hosting Inkblot that needs the model. It is slow, so a front end calls it from a thread or a process."""

from typing import TYPE_CHECKING

from ai_inkblot import players
from ai_inkblot.engine import Decision, IllegalActionError, Seat
from ai_inkblot.games.inkblot import Question, View
from ai_inkblot.hosts import questions
from ai_inkblot.hosts.minds import Minds

if TYPE_CHECKING:
    from ai_inkblot.language.knowledge.corrections import Lesson, Notebook
    from ai_inkblot.mind import Mind


class Thinker:
    """`notebook` holds the lessons of whoever it thinks for. Without one, that is the machine's owner."""

    def __init__(self, minds: Minds, notebook: "Notebook | None" = None) -> None:
        self.minds, self._notebook = minds, notebook

    @property
    def mind(self) -> "Mind":
        return self.minds.taught(self._notebook)

    def categories(self) -> list[str]:
        return self.mind.categories()

    def player(self, seat: Seat, seed: int) -> players.AIPlayer:
        assert seat.personality and seat.level
        return players.AIPlayer(self.mind, seat.personality, seat.level, seed)

    def choose(self, seat: Seat, seed: int, view: View) -> Decision | None:
        return self.player(seat, seed).choose(view)

    def suits(self, face: str) -> dict[str, float]:
        return self.mind.suits(face)

    def read_typed(self, text: str, view: View) -> questions.Typed:
        """Call it before a person's question is played. An AI Doctor checks its own."""
        is_patient_ai = view.patient is not None and view.seats[view.patient].is_ai
        return questions.read_typed(self.mind, text, view.category, view.questions, is_patient_ai=is_patient_ai)

    def mark_wrong(self, secret: str, category: str, question: Question) -> "list[Lesson]":
        """Keep the opposite answer, and return what was kept. That is nothing if it already answers so."""
        from ai_inkblot.language.knowledge.corrections import Notebook
        from ai_inkblot.language.teaching import is_about_the_card

        if is_about_the_card(self.mind.language, question.answered, category):
            raise IllegalActionError("That answer was about this card alone, so there is no fact to learn from it.")
        notebook = self._notebook or Notebook.of_machine()
        return self.minds.teach(notebook, secret, category, {question.answered: not question.yes})

    def fits(self, text: str, category: str) -> bool | None:
        return self.mind.fits(text, category)

    def suggest(self, category: str, clues: tuple[tuple[str, bool], ...], variety: str) -> list[str]:
        from ai_inkblot.hosts.inkblot.suggestions import suggestions

        return suggestions(self.mind, category, clues, variety)
