"""Which choices an answer cell names. It may give their words, their letters or their positions."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from string import ascii_uppercase
from typing import Literal

from ai_inkblot.engine import SetupError
from ai_inkblot.games.truth.bank.cells import COMMA, programs_list, split
from ai_inkblot.games.truth.questions import by_words
from ai_inkblot.text import one_line

Way = Literal["words", "letter", "position"]
Readings = dict[Way, tuple[str, ...]]
_FEWEST_TO_SHOW_POSITIONS = 2  # One "2" for the second choice may be a slip in a file that gives words.


def readings_of(key: str, choices: Sequence[str]) -> Readings:
    """The choices that the cell names, in each way that it can be read. `choices` keep their blanks."""
    if whole := _of_one(one_line(key), choices):
        return whole
    parts = programs_list(key) or split(key.strip("[]"), rf"[\n|;/&]|{COMMA}| and | or ")
    each = [_of_one(part, choices) for part in parts]
    ways = [way for way in (each[0] if each else ()) if all(way in found for found in each)]
    return {way: tuple(found[way][0] for found in each) for way in ways}


def habits_of(sheet: Iterable[Readings]) -> set[Way]:
    """The ways that a sheet is shown to use, by its cells that can be read in only one."""
    shown = Counter(next(iter(readings)) for readings in sheet if len(readings) == 1)
    if 0 < shown["position"] < _FEWEST_TO_SHOW_POSITIONS:
        return set()
    return set(shown)


def named(key: str, choices: Sequence[str], habits: Collection[Way]) -> tuple[str, ...]:
    """A cell that names no choice is given back, for `Question` to refuse."""
    readings = readings_of(key, choices)
    usual = {found for way, found in readings.items() if way in habits} or set(readings.values())
    if len(usual) < 2:
        return usual.pop() if usual else (key,)
    (first, *_), (second, *_) = readings["words"], readings.get("letter") or readings["position"]
    one, other = (f"{ascii_uppercase[choices.index(choice)]}) {choice}" for choice in (first, second))
    raise SetupError(
        f"The answer {key} may be the choice “{first}” or the {'letter' if 'letter' in readings else 'position'} of "
        f"“{second}”; write “{one}” or “{other}”."
    )


def _of_one(key: str, choices: Sequence[str]) -> Readings:
    letters = {letter: choice for letter, choice in zip(ascii_uppercase, choices, strict=False) if choice}
    positions = {str(number): choice for number, choice in enumerate(choices, 1) if choice}
    label = re.sub(r"(?i)^(option|choice|answer)[ _]?(?=\w$)|(?<=^[A-J]) \(.*\)$", "", key)  # "B (see rule 4)"
    label = re.sub(r"(?<=\d)\.0$", "", label).strip("().: ").upper()
    found: dict[Way, str | None] = {
        "words": by_words(key, choices),
        "letter": letters.get(label),
        "position": positions.get(label),
    }
    both = re.fullmatch(r"\(?([A-Ja-j])\s?[-.):]\s*(.+)", key)  # "B) Three"
    if both and not found["words"] and by_words(both[2], choices) == letters.get(both[1].upper()):
        found["letter"] = letters.get(both[1].upper())
    return {way: (choice,) for way, choice in found.items() if choice}
