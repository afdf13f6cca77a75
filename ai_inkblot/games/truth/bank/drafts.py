"""A question as somebody wrote it down, and what they meant by it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from ai_inkblot.engine import SetupError
from ai_inkblot.engine.game import seeded_order
from ai_inkblot.files.cell_formats import is_spreadsheet_error
from ai_inkblot.games.truth.bank import keys
from ai_inkblot.games.truth.bank.cells import listed, programs_list, split, unlettered, without_markup
from ai_inkblot.games.truth.questions import MAX_ANSWER, MAX_CHOICES, Question
from ai_inkblot.text import one_line

_TICK = re.compile(r"^(?:\*|\[x\]|✓|✔)\s*(?=\S)|(?<=[^\s*])\s*(?:\*|✓|✔|\((?:correct|right)\))$", re.IGNORECASE)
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
    remark: str = ""  # Which of two meanings was taken, and how to get the other.

    @property
    def reason_to_skip(self) -> str | None:
        cells = (self.text, *self.answers, *self.accepted, *self.choices, *self.wrong)
        if error := next(filter(is_spreadsheet_error, cells), None):
            return f"it has the spreadsheet error {error}, so mend that cell"
        return None if any(cells) else "it has no question and no answer"

    def tidied(self) -> "Draft":
        """Without markup, and with choices that were typed after the question in their own place."""
        answers, accepted, choices, wrong = (
            list(map(without_markup, cells)) for cells in (self.answers, self.accepted, self.choices, self.wrong)
        )
        text, note = without_markup(self.text), "" if is_spreadsheet_error(self.note) else without_markup(self.note)
        inline = re.search(r"[?:]\s+(?=\(?[Aa][.)]\s)", text)
        if inline and not any(choices) and unlettered(text[inline.end() :]):
            text, choices = text[: inline.end()], [text[inline.end() :]]
        draft = replace(self, text=text, answers=answers, accepted=accepted, choices=choices, wrong=wrong, note=note)
        if any(len(cell) > MAX_ANSWER * MAX_CHOICES for cell in (*answers, *accepted, *choices, *wrong)):
            return Draft(self.line, fault=f"An answer or a choice is too long; keep each to {MAX_ANSWER} characters.")
        return draft

    def key_readings(self) -> Iterator[keys.Readings]:
        choices, _ = self._listed_choices
        return (keys.readings_of(cell, choices) for cell in self.answers if choices)

    @property
    def names_last_position(self) -> bool:
        choices, _ = self._listed_choices
        last = next(filter(None, reversed(choices)), None)
        return any(last in readings.get("position", ()) for readings in self.key_readings())

    def question(self, habits: Collection[keys.Way]) -> Question:
        """`habits` are the ways in which this sheet names a choice."""
        if self.fault:
            raise SetupError(self.fault)
        choices, ticked = self._listed_choices
        if choices:
            named = [each for cell in self.answers + self.accepted for each in keys.named(cell, choices, habits)]
            return Question(self.text, _distinct(named or ticked), tuple(filter(None, choices)), self.note)
        answers = [variant for cell in self.answers for variant in self._variants(cell)]
        if len(self.answers) > 1 and _COUNTS_THEM.search(self.text):  # A column for each part.
            answers = [", ".join(self.answers)]
        wrong = self.wrong if len(self.wrong) != 1 else listed(self.wrong[0])
        if wrong and answers:
            choices = [answers[0], *wrong]
            mixed = tuple(choices[place] for place in seeded_order(list(range(len(choices))), self.text))
            return Question(self.text, (answers[0],), mixed, self.note)
        accepted = [variant for cell in self.accepted for variant in listed(cell)] if answers else []
        return Question(self.text, _distinct(answers + accepted), (), self.note)

    @cached_property
    def _listed_choices(self) -> tuple[list[str], list[str]]:
        """The choices without their letters and ticks, and those that were ticked."""
        if not any(self.choices):
            return [], []
        choices = self.choices
        if len(choices) == 1:
            choices = programs_list(choices[0]) or unlettered(choices[0]) or listed(choices[0])
        bare = [one_line(_TICK.sub("", choice)) for choice in choices]
        ticked = [place for place, choice in enumerate(choices) if _TICK.search(choice)]
        if len(ticked) == len(choices) or any(one_line(choices[place]) in self.answers for place in ticked):
            bare, ticked = list(map(one_line, choices)), []  # The star is part of the choice.
        if len(without_letters := unlettered("\n".join(bare))) == len(bare):
            bare = without_letters
        return bare, [bare[place] for place in ticked]

    def _variants(self, cell: str) -> list[str]:
        """The right answers in an answer cell. Its lines are one answer, and | always parts several."""
        if len(parts := split(cell, r"\|")) > 1:
            return parts
        if len(lines := split(cell, r"\n")) > 1:
            return [", ".join(re.sub(r"^([-•*]|\d+[.)])\s+|[,;]$", "", line) for line in lines)]
        parts = programs_list(cell) or split(cell, r";|(?<!\d) / | / (?!\d)")
        if len(parts) < 2 or any(len(part.split()) > _MOST_WORDS_IN_A_VARIANT for part in parts):
            return programs_list(cell) or [cell]
        if _WANTS_SEVERAL.search(self.text):
            self.remark = f"“{cell}” is taken as one answer; if each part is right by itself, put | between them"
            return [", ".join(parts) if programs_list(cell) else cell]
        self.remark = f"each part of “{cell}” is taken as right by itself; if all are needed, put commas between them"
        return parts


def _distinct(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
