"""A question as somebody wrote it down, and what they meant by it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from string import ascii_uppercase

from ai_inkblot.engine import SetupError
from ai_inkblot.engine.game import seeded_order
from ai_inkblot.games.truth.questions import MAX_ANSWER, MAX_CHOICES, Question, chosen
from ai_inkblot.text import one_line

_LABEL = re.compile(r"(?:^|\s)\(?([A-Ja-j])[.):]\s+")
_TICK = re.compile(r"^(?:\*|\[x\]|✓|✔)\s*(?=\S)|(?<=[^\s*])\s*(?:\*|✓|✔|\((?:correct|right)\))$", re.IGNORECASE)
_COMMA = r"(?<!\d),|,(?!\d{3}\b)"  # Not that of 1,000.
_MOST_WORDS_IN_A_VARIANT = 3
_COUNTS_THEM = re.compile(r"(?i)\b(in order|(name|give|list|which|what|the) (two|three|four|five|six|seven|[2-9]))\b")
_WANTS_SEVERAL = re.compile(
    rf"{_COUNTS_THEM.pattern}|\b(order|and|both|respectively|list|all|what are|which are)\b(?!\?)"
)


@dataclass
class Draft:
    """Cells as written. `choices` keep their blanks, so that a letter still points at its column."""

    line: int
    text: str = ""
    answers: list[str] = field(default_factory=list)
    accepted: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    note: str = ""
    fault: str = ""

    def question(self, by_position: bool) -> Question:
        """`by_position` says that this file gives answers as 1 for the first choice, and so on."""
        if self.fault:
            raise SetupError(self.fault)
        if any(len(cell) > MAX_ANSWER * MAX_CHOICES for cell in (*self.answers, *self.choices, *self.wrong)):
            raise SetupError(f"An answer or a choice is too long; keep each to {MAX_ANSWER} characters.")
        if (
            not any(self.choices)
            and (inline := re.search(r"[?:]\s+(?=\(?[Aa][.)]\s)", self.text))
            and _unlettered(self.text[inline.end() :])
        ):
            self.text, self.choices = self.text[: inline.end()], [self.text[inline.end() :]]
        choices, ticked = self.listed_choices()
        if choices:
            named = [each for cell in self.answers + self.accepted for each in _named(cell, choices, by_position)]
            return Question(self.text, _distinct(named or ticked), tuple(filter(None, choices)), self.note)
        answers = [variant for cell in self.answers for variant in _variants(cell, self.text)]
        if len(self.answers) > 1 and _COUNTS_THEM.search(self.text):  # A column for each part.
            answers = [", ".join(self.answers)]
        if self.wrong and answers:
            choices = [answers[0], *(self.wrong if len(self.wrong) > 1 else _listed(self.wrong[0]))]
            mixed = tuple(choices[place] for place in seeded_order(list(range(len(choices))), self.text))
            return Question(self.text, (answers[0],), mixed, self.note)
        accepted = [variant for cell in self.accepted for variant in _listed(cell)] if answers else []
        return Question(self.text, _distinct(answers + accepted), (), self.note)

    def listed_choices(self) -> tuple[list[str], list[str]]:
        """The choices without their letters and ticks, and those that were ticked."""
        if not any(self.choices):
            return [], []
        choices = _unlettered(self.choices[0]) or _listed(self.choices[0]) if len(self.choices) == 1 else self.choices
        bare = [one_line(_TICK.sub("", choice)) for choice in choices]
        ticked = [place for place, choice in enumerate(choices) if _TICK.search(choice)]
        if len(ticked) == len(choices) or any(one_line(choices[place]) in self.answers for place in ticked):
            bare, ticked = list(map(one_line, choices)), []  # The star is part of the choice.
        unlettered = _unlettered("\n".join(bare))
        if len(unlettered) == len(bare):
            bare = unlettered
        return bare, [bare[place] for place in ticked]


def uses_positions(drafts: Iterable[Draft]) -> bool:
    """Whether some answer is a number that can only be a choice's position."""
    for draft in drafts:
        choices = draft.listed_choices()[0] if draft.answers and draft.answers[0].isdecimal() else []
        if choices and not any(re.search(r"\d", choice) for choice in choices):
            return _at_position(draft.answers[0], choices) is not None
    return False


def _named(cell: str, choices: list[str], by_position: bool) -> list[str]:
    """The choices that an answer cell names. One that names none is left for `Question` to refuse."""
    if whole := _one_named(cell, choices, by_position):
        return [whole]
    parts = [_one_named(part, choices, by_position) for part in _split(cell, rf"[\n|;/&]|{_COMMA}| and | or ")]
    return [part for part in parts if part] if parts and all(parts) else [cell]


def _one_named(answer: str, choices: list[str], by_position: bool) -> str | None:
    answer = re.sub(r"(?i)^(option|choice|answer) (?=\w$)", "", one_line(answer)) if answer not in choices else answer
    placed = _at_position(answer, choices)
    if by_position and placed and answer in choices and answer != placed:
        raise SetupError(f"The answer {answer} may be that choice or choice number {answer}; give its letter.")
    if placed and by_position:
        return placed
    if found := chosen(answer, choices):
        return found
    if cited := re.fullmatch(r"([A-J]) \(.*\)", answer):  # "B (see rule 4)"
        return chosen(cited[1], choices)
    lettered = re.fullmatch(r"\(?([A-Ja-j])\s?[-.):]\s*(.+)", answer)  # "B) Three"
    found = lettered and chosen(lettered[2], choices)
    return found if lettered and found == chosen(lettered[1], choices) else None


def _at_position(answer: str, choices: list[str]) -> str | None:
    return {str(number): choice for number, choice in enumerate(choices, 1) if choice}.get(answer)


def _unlettered(text: str) -> list[str]:
    """The choices in "A) one B) two", or none if the text is not lettered from A."""
    before, *pieces = _LABEL.split(text)
    letters = "".join(pieces[::2]).upper()
    if before.strip() or len(letters) < 2 or not ascii_uppercase.startswith(letters):
        return []
    return [piece.strip(" \n,;|") for piece in pieces[1::2]]


def _listed(cell: str) -> list[str]:
    """A cell that holds a list, cut at the strongest kind of separator in it."""
    cuts = (_split(cell, separator) for separator in (r"\n", r"\|", ";", " / ", _COMMA))
    return next((parts for parts in cuts if len(parts) > 1), [cell.strip("|;, ") or cell])


def _variants(cell: str, question: str) -> list[str]:
    """An answer cell. Its lines are one answer. A semicolon parts short variants, unless several things are asked."""
    parts = _split(cell, r"\|")
    if len(parts) > 1:
        return parts
    lines = _split(cell, r"\n")
    if len(lines) > 1:
        return [", ".join(re.sub(r"^([-•*]|\d+[.)])\s+|[,;]$", "", line) for line in lines)]
    parts = _split(cell, r";|(?<!\d) / | / (?!\d)")
    are_short = all(len(part.split()) <= _MOST_WORDS_IN_A_VARIANT for part in parts)
    return parts if parts and are_short and not _WANTS_SEVERAL.search(question) else [cell]


def _split(cell: str, separator: str) -> list[str]:
    return [part.strip() for part in re.split(separator, cell) if part.strip()]


def _distinct(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
