"""A compact WordNet: which words exist, what they mean, and what kind of thing each meaning is."""

import lzma
from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.paths import DATA_DIR

WORDNET_FILE = DATA_DIR / "wordnet.tsv.xz"
HEADER = "ai-inkblot wordnet 1"
CONCRETE, ABSTRACT, VERB, ADJECTIVE = "c", "n", "v", "a"
NOUN = CONCRETE + ABSTRACT


class Sense(NamedTuple):
    part: str
    parents: tuple[int, ...]
    word: str
    gloss: str


class _Lines:
    """The file's lines, left in one block because a game reads only a few: senses by number, then words in order."""

    def __init__(self, text: bytes) -> None:
        self._text = text
        self._starts = np.append(np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")) + 1, len(text) + 1).data
        self.senses = int(text[: self._starts[0]].decode().removeprefix(HEADER))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, place: int) -> bytes:
        return self._text[self._starts[place] : self._starts[place + 1] - 1]


@cache
def _lines() -> _Lines:
    try:
        return _Lines(lzma.decompress(WORDNET_FILE.read_bytes()))
    except (OSError, lzma.LZMAError, ValueError) as error:
        raise InkblotError(f"{WORDNET_FILE} is missing or damaged, so install ai-inkblot again.") from error


@lru_cache(maxsize=8192)
def _entry(word: str) -> tuple[tuple[int, ...], int] | None:
    lines, key = _lines(), word.encode(errors="replace") + b"\t"
    place = bisect_left(lines, key, lines.senses)
    if place == len(lines) or not lines[place].startswith(key):
        return None
    _, numbers, count = lines[place].split(b"\t")
    return tuple(map(int, numbers.split())), int(count or 0)


def knows(word: str) -> bool:
    return _entry(word) is not None


def uses(word: str) -> int:
    """How often the word came up in WordNet's sample of English."""
    entry = _entry(word)
    return entry[1] if entry else 0


def senses(word: str, parts: str = NOUN) -> list[int]:
    """The word's meanings as those parts of speech, commonest first."""
    entry = _entry(word)
    return [number for number in entry[0] if chr(_lines()[number][0]) in parts] if entry else []


@lru_cache(maxsize=8192)
def sense(number: int) -> Sense:
    part, distances, word, gloss = _lines()[number].decode().split("\t")
    return Sense(part, tuple(number + int(distance) for distance in distances.split()), word, gloss)


@lru_cache(maxsize=8192)
def lineage(number: int) -> tuple[int, ...]:
    """The sense and all that it is a kind of, nearest first."""
    line = [number]
    for step in line:
        line += [parent for parent in sense(step).parents if parent not in line]
    return tuple(line)
