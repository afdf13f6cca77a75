"""Rule 13, for the party game and the solo games: a guess, or what has no yes-or-no answer, is handed back."""

from typing import TYPE_CHECKING

from ai_inkblot.games.inkblot import HandedBackError

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind


class NamedGuessError(HandedBackError):
    """The question names a thing, so it is a guess."""


def check_question(mind: "Mind", question: str, category: str) -> None:
    from ai_inkblot.language.questions.screening import NamedGuess  # Slow to import, and the first card comes first.

    if (reason := mind.screen(question, category)) is not None:
        raise (NamedGuessError if isinstance(reason, NamedGuess) else HandedBackError)(str(reason))
