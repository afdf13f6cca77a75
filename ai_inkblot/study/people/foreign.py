"""Telling an answer that is not English, which the English lexicon would only miscode."""

import math
from functools import cache
from heapq import nlargest

import regex

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.dictionaries import word_counts
from ai_inkblot.language.english.words import name_key
from ai_inkblot.study.coding import words

_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt")
_WORDS_KEPT = 60_000  # Of each language. All of them would take 200 MB.
_GRAMMAR, _COMMON, _UNSEEN = 2e-4, 2e-6, 1e-8  # A word's share of all the words that are said.
_CLEAR_ODDS = 30
_MOST_WORDS_IN_A_REFUSAL = 5
_REFUSAL = regex.compile(
    r"(?i)\b(rien|nada|nichts|nix|niente|nulla|niets|niks|ничего|sais pas|aucune idée|no (lo )?s[eé]|ni idea|"
    r"wei(ß|ss) (ich |es )?nicht|keine ahnung|non (lo )?so|n[aã]o sei|geen idee|weet (ik |het )?niet|не знаю)\b"
)


def is_foreign(text: str) -> bool:
    """Whether it is in another script, or its words are far likelier in another language than in English."""
    said = regex.findall(r"[\p{L}\p{M}]+", text[:300].casefold())
    if 2 * sum(not regex.search(r"\p{Latin}", word) for word in said) > len(said):
        return True
    if words().is_in_lexicon(text) or (len(said) > 1 and wordnet.knows(name_key(text))):
        return False
    others = [word for word in said if not words().is_in_lexicon(word)]
    if all(_shares("en").get(word, 0) >= _COMMON for word in others):
        return False
    best = max(_LANGUAGES, key=lambda language: _log_chance(said, language))
    # Beside an English thing it takes a word of grammar: "un pie" is a foot, but "bat lol" is a bat.
    if len(others) < len(said) and all(_shares(best).get(word, 0) < _GRAMMAR for word in others):
        return False
    return _log_chance(said, best) - _log_chance(said, "en") > math.log(_CLEAR_ODDS)


def is_foreign_refusal(text: str) -> bool:
    """Such as "rien" and "no veo nada". "Nada, un perro" goes on to name something."""
    is_one_clause = len(text.split()) <= _MOST_WORDS_IN_A_REFUSAL and "," not in text
    return is_one_clause and bool(_REFUSAL.search(text))


def _log_chance(said: list[str], language: str) -> float:
    return sum(math.log(_shares(language).get(word, _UNSEEN)) for word in said)


@cache
def _shares(language: str) -> dict[str, float]:
    counts = word_counts(language)
    total = sum(counts.values())
    kept = counts if language == "en" else nlargest(_WORDS_KEPT, counts, key=counts.__getitem__)
    return {word: counts[word] / total for word in kept}
