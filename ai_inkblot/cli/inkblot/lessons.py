"""Correcting an AI Patient's answer at the keyboard, and undoing that."""

from ai_inkblot.cli.inkblot import notes
from ai_inkblot.cli.inkblot.opponents import Opponents
from ai_inkblot.cli.terminal.screen import Screen
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Reveal
from ai_inkblot.hosts.inkblot.marking import markable


class Lessons:
    """Whoever is at the keyboard owns the machine, so the lessons are the machine's."""

    def __init__(self, opponents: Opponents, screen: Screen) -> None:
        self._opponents, self._screen = opponents, screen
        self._taught: list[list[int]] = []  # The numbers of the lessons from each mark, the latest last.

    def mark_wrong(self, reveal: Reveal | None, number: str) -> None:
        questions = markable(reveal) if reveal else ()
        if not (reveal and questions):
            self._screen.notify("Only an AI Patient's answers can be marked wrong, once its round has ended.")
            return
        if number not in map(str, range(1, len(questions) + 1)):
            self._screen.page(notes.answers_to_mark(reveal))
            return
        try:
            lessons = self._opponents.mark_wrong(reveal, questions[int(number) - 1]).result()
        except InkblotError as error:
            self._screen.notify(str(error), is_problem=True)
            return
        if lessons:
            self._taught.append([each.number for each in lessons])
            self._screen.notify(f"Learned: {lessons[-1].in_words}. Type undo to forget it.")
        else:
            self._screen.notify("It has learned that already.")

    def undo(self) -> None:
        from ai_inkblot.language.knowledge.corrections import Notebook  # Slow to import.

        try:
            gone = Notebook.of_machine().undo(*self._taught.pop()) if self._taught else []
        except InkblotError as error:
            self._screen.notify(str(error), is_problem=True)
            return
        if gone:
            self._screen.notify(f"Forgotten: {gone[-1].in_words}.")
        else:
            self._screen.notify("This game has taught it nothing to undo; `ai-inkblot corrections` lists the rest.")
