"""What a line typed by a Doctor means, in the party game and the solo games. The secret plays no part in that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ai_inkblot.games.inkblot import Question

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind


@dataclass(frozen=True)
class Asked:
    """A question for the Patient. It is the only kind of line that costs a turn."""

    text: str


@dataclass(frozen=True)
class Named:
    """The name of a thing, to be offered as a guess. `question` is what to ask if a question was meant after all."""

    name: str
    question: str | None = None


@dataclass(frozen=True)
class Repeated:
    """A question that has had its answer. Show `earlier` whole, since the new line may have asked its opposite."""

    earlier: Question


@dataclass(frozen=True)
class Unusable:
    """A stray number, or what has no yes-or-no answer (rule 13). `reason` is for showing."""

    reason: str


Typed = Asked | Named | Repeated | Unusable


def read_typed(
    mind: "Mind", text: str, category: str, earlier: Sequence[Question] = (), *, is_patient_ai: bool = True
) -> Typed:
    """`earlier` are the round's questions. Only an AI Patient answers what it takes a question to mean."""
    from ai_inkblot.language import typed_lines  # Slow to import, and the first card comes first.
    from ai_inkblot.language.questions.screening import NamedGuess
    from ai_inkblot.language.tapped_lines import with_tap_read

    language = mind.language
    text = with_tap_read(language, text.strip(), category)
    if category == "symbol" and text.rstrip("?").isdecimal():
        return Named(text.rstrip("?"))
    if not any(character.isalpha() for character in text) or typed_lines.is_chatter(text):
        return Unusable("Type a question, such as “Can it fly?”")
    if typed_lines.is_bare_noun(language, noun := typed_lines.without_musing(text), category):
        return Named(typed_lines.name_in(noun) or noun, typed_lines.as_question(language, noun, category))
    if is_patient_ai and (name := typed_lines.unknown_name(language, text, category)):
        return Named(name)
    text = typed_lines.as_having(language, text, category)
    if mind.screen(text, category) is not None:
        text = typed_lines.with_subject(text)
    if (reason := mind.screen(text, category)) is not None:
        name = typed_lines.guessed_name(language, text, category) if isinstance(reason, NamedGuess) else None
        return Named(name) if name else Unusable(str(reason))
    for question in earlier:
        is_same = typed_lines.asks_the_same(language, text, question.answered, category, is_loosely=is_patient_ai)
        if is_same and question.yes is not None:
            return Repeated(question)
    return Asked(text)
