"""From a cell that a person typed to the things that they named."""

import html
import re

from ai_inkblot.language.english.words import name_key
from ai_inkblot.study.coding import words

_NO_SIGHTING = re.compile(
    r"(i )?((can|could|do|did) ?no?t (see|know|tell|find|identify|make out)( anything| it| much)?|see nothing)|"
    r"(nothing|none)( (really|much|at all|here|again|specific|in particular))?|nothingness|no|nope|nil|null|nan?|n a|"
    r"idk|dk|dunno|not sure|unsure|no (idea|clue|answer|response)|skip(ped)?|pass|missing|"
    r"(it ?i?s |definitely )?not an? \w+( \w+)?"
)
_MISSING_CODE = re.compile(r"-\d+|9{2,4}")
_LIST = re.compile(r"""\[\s*["'].*["']\s*\]""", re.DOTALL)
_MARKUP = re.compile(r"</?(b|i|p|br|em|strong|span|div|li|ul|font)\b[^<>]*>", re.IGNORECASE)
_NUMBERING = re.compile(r"(?:^|,?\s)\(?[1-9][.)](?!\d)")
_MOST_WORDS_IN_A_LIST = 4


def is_sighting(text: str) -> bool:
    """False for "nothing", "don't know", "not a bat", "N/A", "?" and a statistics package's -99."""
    key = name_key(text)
    is_emoji = any(ord(letter) >= 0x2600 and not letter.isalnum() for letter in text)
    return bool(key or is_emoji) and not _NO_SIGHTING.fullmatch(key) and not _MISSING_CODE.fullmatch(text)


def answers_in(cell: str) -> list[str]:
    """ "bat|moth" and "a bat, or a moth" are two answers each; "tall, skinny man" is one."""
    # Web forms leave their markup behind.
    cell = html.unescape(_MARKUP.sub(lambda tag: "\n" * (tag[1].lower() in ("br", "li")), cell))
    if _LIST.fullmatch(cell):
        cell = re.sub(r"""["']\s*,\s*["']""", "|", cell[1:-1].strip()[1:-1])
    if _NUMBERING.match(cell):
        cell = _NUMBERING.sub("|", cell)
    answers: list[str] = []
    for part in filter(None, map(str.strip, re.split(r"[|;；\n]", cell))):
        pieces = [piece.strip() for piece in re.split(r"(?i)[,/，、]\s*(?:and\s)?|\bor\s", part) if piece.strip()]
        is_list = (
            len(pieces) > 1
            and is_sighting(part)
            and all(len(piece.split()) <= _MOST_WORDS_IN_A_LIST for piece in pieces)
            and sum(map(words().is_thing, pieces)) > 1
        )
        answers += pieces if is_list else [part]
    return answers


def name_of(text: str, *, verbatim: bool) -> str:
    """Two answers agree, or an answer and a label, when this is the same for both."""
    return " ".join(text.casefold().split()) if verbatim else words().name_of(text)
