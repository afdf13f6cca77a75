"""A compact WordNet: which words exist, what they mean, and what kind of thing each meaning is."""

import lzma
from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

from ai_inkblot.errors import InkblotError
from ai_inkblot.paths import DATA_DIR

WORDNET_FILE = DATA_DIR / "wordnet.tsv.xz"
HEADER = "ai-inkblot wordnet 1"
CONCRETE, ABSTRACT, VERB, ADJECTIVE = "c", "n", "v", "a"
NOUN = CONCRETE + ABSTRACT


class Sense(NamedTuple):
    part: str
    parents: tuple[int, ...]
    word: str
    gloss: str


@cache
def _lines() -> tuple[list[bytes], list[bytes]]:
    """The senses by number and the words in order, left as bytes because a game reads only a few."""
    try:
        header, *lines = lzma.decompress(WORDNET_FILE.read_bytes()).split(b"\n")
        count = int(header.decode().removeprefix(HEADER))
    except (OSError, lzma.LZMAError, ValueError) as error:
        raise InkblotError(f"{WORDNET_FILE} is missing or damaged, so install ai-inkblot again.") from error
    return lines[:count], lines[count:]


@lru_cache(maxsize=8192)
def _entry(word: str) -> tuple[tuple[int, ...], int] | None:
    words, key = _lines()[1], word.encode(errors="replace") + b"\t"
    place = bisect_left(words, key)
    if place == len(words) or not words[place].startswith(key):
        return None
    _, numbers, count = words[place].split(b"\t")
    return tuple(map(int, numbers.split())), int(count or 0)


def knows(word: str) -> bool:
    return _entry(word) is not None


def uses(word: str) -> int:
    """How often the word came up in WordNet's sample of English."""
    return entry[1] if (entry := _entry(word)) else 0


def senses(word: str, parts: str = NOUN) -> list[int]:
    """The word's meanings as those parts of speech, commonest first."""
    entry = _entry(word)
    return [number for number in entry[0] if chr(_lines()[0][number][0]) in parts] if entry else []


@lru_cache(maxsize=8192)
def sense(number: int) -> Sense:
    part, distances, word, gloss = _lines()[0][number].decode().split("\t")
    return Sense(part, tuple(number + int(distance) for distance in distances.split()), word, gloss)


@lru_cache(maxsize=8192)
def lineage(number: int) -> tuple[int, ...]:
    """The sense and all that it is a kind of, nearest first."""
    line = [number]
    for step in line:
        line += [parent for parent in sense(step).parents if parent not in line]
    return tuple(line)
