"""A question from the bank, and whether a typed answer matches it. The asker has the last word (rule 10)."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from ai_inkblot.engine import SetupError
from ai_inkblot.text import checked_text

MAX_QUESTION = 600
MAX_ANSWER = 300
MAX_NOTE = 600
MAX_CHOICES = 10
MAX_ACCEPTED = 20

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SAME_AS = {word: str(number) for number, word in enumerate(_NUMBERS.split())} | {"twenty": "20", "thirty": "30"}
_YES_OR_NO = dict.fromkeys(("y", "yes", "yeah", "yep", "true"), "yes") | dict.fromkeys(
    ("n", "no", "nope", "false"), "no"
)
_ARTICLES = ("a", "an", "the")
# A number keeps its sign and its point, and "<" is no mere punctuation.
_WORD = re.compile(r"(?:(?<!\w)-)?\d+(?:[.,]\d+)*|[^\W\d_]+|[<>=≤≥]")
_SHORTEST_WITH_A_TYPO = 5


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
        return any(_matches(_words(reply), _words(answer), self.text) for answer in self.answers)


def chosen(reply: str, choices: Sequence[str]) -> str | None:
    """The choice that a reply names: by its words, its letter or, if no choice is a number, its position."""
    if not (reply := reply.strip()):
        return None
    for same in (str, str.casefold):
        if found := [choice for choice in choices if same(choice) == same(reply)]:
            return found[0]
    if len(found := [choice for choice in choices if _words(choice) == _words(reply)]) == 1:
        return found[0]
    labels = dict(zip(ascii_uppercase, choices, strict=False))
    if not any(_is_number(_words(choice)[0]) for choice in choices):
        labels |= {str(number): choice for number, choice in enumerate(choices, 1)}
    return labels.get(reply.strip("().: ").upper())


def _checked(texts: Sequence[str], what: str, most: int) -> tuple[str, ...]:
    if isinstance(texts, str) or len(texts) > most:
        raise SetupError(f"A question has a list of at most {most} {what}s; shorten it.")
    return tuple(checked_text(text, what, MAX_ANSWER, SetupError) for text in texts)


def _words(text: str) -> list[str]:
    """Never empty. Case, accents, punctuation, articles and the spelling of small numbers are dropped."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("−", "-"))
    plain = re.sub(r"[\u0300-\u036f'’]", "", plain)
    words = [_SAME_AS.get(word, word) for word in _WORD.findall(plain)]
    if any(unicodedata.category(letter).startswith("M") for letter in plain):
        words = plain.split()  # In scripts such as Devanagari the marks are vowels.
    if len(words) == 1:
        return [_YES_OR_NO.get(words[0], words[0])]
    # A last "a" is a name, as in "appendix A".
    return [word for word in words[:-1] if word not in _ARTICLES] + words[-1:] or [plain.strip()]


def _is_number(word: str) -> bool:
    return word[-1:].isdigit()


def _matches(reply: list[str], answer: list[str], question: str) -> bool:
    if len(answer) == 1 and _is_number(answer[0]):  # "3 cubes" answers "How many cubes?"
        units = [word for word in _words(question) if not _is_number(word)]
        return reply[0] == answer[0] and all(any(_is_like(word, unit) for unit in units) for word in reply[1:])
    if not any(map(_is_number, answer)) and "".join(reply) == "".join(answer):
        return True
    return len(reply) == len(answer) and all(map(_is_like, reply, answer))


def _is_like(typed: str, word: str) -> bool:
    """The same but for a plural or one slip. A slip in the first letter may be another word: "atypical"."""
    from rapidfuzz.distance import OSA

    if _is_number(word) or min(len(typed), len(word)) < 3:
        return typed == word
    if typed.removesuffix("s") == word.removesuffix("s"):
        return True
    return len(word) >= _SHORTEST_WITH_A_TYPO and typed[0] == word[0] and OSA.distance(typed, word) <= 1
