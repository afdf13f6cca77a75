"""A typed line that came with a tap on the card, as in "is this its head (at the top left of the card)"."""

import re

from ai_inkblot.language.english.words import words_of
from ai_inkblot.language.language import Language
from ai_inkblot.language.typed_lines import is_bare_noun

_TAPPED = re.compile(r"(.*?)\s*(\((at the (?:top|bottom|middle|left|right)(?: left| right)? of the card)\))")
_ANY_OF_IT = re.compile(
    r"((is|are) )?((any|some|part) of )?((it|they|them) )?((over|in|up|down) )?t?here|"
    r"((is|are) )?(this|that|these|those)( (bit|part)s?)?( (it|(a )?part of it|included))?|"
)
_PART_HERE = re.compile(
    r"(?:(?:is|are) (?:its|the|their|his|her|there an?)|does it have(?: an?)?) (\w+) (?:over |up |down )?t?here"
)
_LONE_WORD = re.compile(r"(?:(?:its|the|their|his|her|an?) )?(\w+)")
_POINTING = re.compile(r"\b(this|that|these|those|here)\b|\bthere$|^(is it|are they) (its|their|his|her)\b")


def with_tap_read(language: Language, line: str, category: str) -> str:
    """What the words and the tap ask together. A line with no tap is unchanged."""
    if not (tapped := _TAPPED.fullmatch(line)):
        return line
    text, tap, place = tapped.groups()
    said = " ".join(words_of(text))
    if _ANY_OF_IT.fullmatch(said):
        return f"Is any of it {place}?"
    if part := _part_named(language, said, category):
        return f"{'Are these' if part.endswith('s') else 'Is this'} its {part}? {tap}"
    # "Can it fly?" points at nothing, so a tap that was left on the card is no part of it.
    return line if _POINTING.search(said) else text


def _part_named(language: Language, said: str, category: str) -> str | None:
    """The part in "is its tail here" or in a lone "ears". A lone "moth" is a guess."""
    if found := _PART_HERE.fullmatch(said):
        return found[1]
    found = _LONE_WORD.fullmatch(said)
    if not (found and is_bare_noun(language, found[1], category)):
        return None
    concept = language.find(found[1], category)
    return None if concept and category in concept.categories else found[1]
