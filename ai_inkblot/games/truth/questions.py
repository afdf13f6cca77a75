"""A question from the bank, and whether a typed answer matches it. The asker has the last word (rule 10)."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from ai_inkblot.engine import SetupError
from ai_inkblot.games.truth.matching import has_number_first, matches, tokens
from ai_inkblot.text import checked_text

MAX_QUESTION = 600
MAX_ANSWER = 300
MAX_NOTE = 600
MAX_CHOICES = 10
MAX_ACCEPTED = 20


@dataclass(frozen=True)
class Question:
    """`answers` are all accepted, and the first is the one shown. With `choices`, each answer is one of them."""

    text: str
    answers: tuple[str, ...]
    choices: tuple[str, ...] = ()
    note: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", checked_text(self.text, "question", MAX_QUESTION, SetupError))
        object.__setattr__(self, "answers", _checked(self.answers, "answer", MAX_ACCEPTED))
        object.__setattr__(self, "choices", _checked(self.choices, "choice", MAX_CHOICES))
        object.__setattr__(self, "note", self.note and checked_text(self.note, "note", MAX_NOTE, SetupError))
        if not self.answers:
            raise SetupError("The question has no answer; add one.")
        if len(self.choices) == 1:
            raise SetupError("The question has only one choice; give two or more, or none.")
        if len(set(self.choices)) < len(self.choices):
            raise SetupError("Two of the choices are the same; change or remove one.")
        if self.choices and (strays := [answer for answer in self.answers if answer not in self.choices]):
            raise SetupError(f"The answer “{strays[0]}” is not among the choices; give a choice's letter or its words.")

    def accepts(self, reply: str) -> bool:
        if self.choices:
            return chosen(reply, self.choices) in self.answers
        return any(matches(reply, answer, self.text) for answer in self.answers)


def chosen(reply: str, choices: Sequence[str]) -> str | None:
    """The choice that a reply names: by its words, its letter or, if no choice is a number, its position."""
    labels = dict(zip(ascii_uppercase, choices, strict=False))
    if not any(map(has_number_first, choices)):
        labels |= {str(number): choice for number, choice in enumerate(choices, 1)}
    return by_words(reply, choices) or labels.get(reply.strip().strip("().: ").upper())


def by_words(reply: str, choices: Sequence[str]) -> str | None:
    """The one choice that has the reply's words."""
    for same in (str, str.casefold, tokens):
        if len(found := [choice for choice in choices if choice and same(choice) == same(reply.strip())]) == 1:
            return found[0]
    return None


def _checked(texts: Sequence[str], what: str, most: int) -> tuple[str, ...]:
    if isinstance(texts, str) or len(texts) > most:
        raise SetupError(f"A question has a list of at most {most} {what}s; shorten it.")
    return tuple(checked_text(text, what, MAX_ANSWER, SetupError) for text in texts)
