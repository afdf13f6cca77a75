"""Which words are real. Unlike WordNet, a spelling dictionary has names, inflections and other languages."""

from collections.abc import Mapping
from functools import cache

from ai_inkblot.language.english import wordnet


def word_counts(language: str) -> Mapping[str, int]:
    """How often each word, in lower case, came up in film subtitles. `language` is a code such as "en"."""
    from spellchecker import SpellChecker

    return SpellChecker(language).word_frequency.dictionary


def is_real_word(word: str) -> bool:
    """Whether it is an English word or a well-known name, in lower case."""
    return wordnet.knows(word) or word in _english()


def is_name(word: str) -> bool:
    """Of a word that looks like a plural: whether it is first of all a person or a place, as Adams and Wales are."""
    kinds = {wordnet.sense(kind).word for sense in wordnet.senses(word)[:1] for kind in wordnet.lineage(sense)}
    return not kinds.isdisjoint(("person", "location", "celestial body"))


@cache
def _english() -> Mapping[str, int]:
    return word_counts("en")
