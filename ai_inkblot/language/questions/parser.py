"""From a typed question to its meaning."""

import re
from functools import lru_cache

from ai_inkblot.language.english.words import GRAMMAR, Speller, number_of, word_set
from ai_inkblot.language.knowledge.nouns import Nouns
from ai_inkblot.language.questions import quantities
from ai_inkblot.language.questions.clauses import BEING, NEGATIONS, Clauses
from ai_inkblot.language.questions.meanings import (
    Both,
    Either,
    Kind,
    Meaning,
    combine,
    looseness,
    negate,
)
from ai_inkblot.language.questions.phrases import phrase_of
from ai_inkblot.language.questions.sentences import AUXILIARIES, bare_question
from ai_inkblot.language.questions.wordings import Wordings

MOST_CLAUSES = 8
_JOINS = word_set("and or but nor ,")
_PREPOSITIONS = word_set("in on at under near with for from by")
_PLACE_WORDS = _PREPOSITIONS | word_set("underground underwater indoors outdoors inside outside")
_EXTRA_WORDS = word_set(
    """does have with start begin letter word whole blot inkblot picture facing looking upside angry happy there
    bottom middle rhyme syllable alphabet vowel consonant"""
)


class Parser:
    def __init__(self, nouns: Nouns, wordings: Wordings) -> None:
        self._nouns, self._wordings = nouns, wordings
        self._clause = Clauses(nouns, wordings).read
        self._speller = Speller(
            [*sorted(_EXTRA_WORDS), *quantities.VOCABULARY, *wordings.words, *nouns.words, *sorted(GRAMMAR)]
        )
        self.parse = lru_cache(maxsize=4096)(self._parse)

    def words(self, question: str) -> list[str]:
        return bare_question(question, self._speller)

    def _parse(self, question: str) -> Meaning:
        return self.read(self.words(question))

    def read(self, words: list[str]) -> Meaning:
        joins = [place for place, word in enumerate(words) if word in _JOINS]
        if not joins or len(joins) >= MOST_CLAUSES or self._is_one_clause(words):
            return self._clause(words)
        pieces = [words[start + 1 : end] for start, end in zip([-1, *joins], [*joins, len(words)], strict=True)]
        first, *rest = [piece for piece in pieces if piece] or [[]]
        if not {"and", "or", "but", "nor"}.intersection(words):
            return self._clause([word for word in words if word != ","])
        either = "or" in words or "nor" in words
        # In "does it not fly or swim" the "not" covers both.
        denied = either and not NEGATIONS.isdisjoint(first) and not any(piece[0] in AUXILIARIES for piece in rest)
        if denied:
            first = [word for word in first if word not in NEGATIONS]
        parts, opening = [self._completed(first, rest[-1] if rest else [])], first
        for piece in rest:
            parts.append(self._continued(opening, piece))
            opening = piece if piece[0] in AUXILIARIES else opening
        if either and ("and" in words or "but" in words):
            links = [words[place] for place in joins if place + 1 < len(words) and words[place + 1] not in _JOINS]
            groups = [[parts[0]]]
            for link, part in zip(links, parts[1:], strict=False):
                if link in ("and", "but"):
                    groups.append([part])
                else:
                    groups[-1].append(part)
            return negate(combine(Both, [combine(Either, group) for group in groups]), denied)
        return negate(combine(Either if either else Both, parts), denied)

    def _is_one_clause(self, words: list[str]) -> bool:
        """Whether its "and" or "or" belongs to a set phrase, such as "black and white" or "four or more"."""
        line = " ".join(words)
        if re.search(r"\bor (more|fewer|less|h)\b|\bbetween [a-z] and [a-z]\b", line):
            return True
        phrase = phrase_of([word for word in words if word not in NEGATIONS])
        joins = {"and", "or"}.intersection(words)
        named = self._nouns.exact(re.sub(r"^an? ", "", BEING.sub("", line)).split())
        return bool(named) or (bool(joins) and self._wordings.has_phrase(phrase, joins))

    def _continued(self, first: list[str], piece: list[str]) -> Meaning:
        """A later clause, with as much of the first one's opening as makes most sense of it."""
        if piece[0] in AUXILIARIES and len(piece) > 1:
            return self._clause(piece)
        first = [word for word in first if word not in NEGATIONS]
        if piece[0] in _PREPOSITIONS and (places := [n for n, word in enumerate(first) if word in _PLACE_WORDS]):
            # "Does it grow underground or on a vine?" asks twice about growing.
            return self._clause(first[: places[-1]] + piece)
        openings = [first[:length] for length in range(len(first) - 1, -1, -1)]
        if piece[0] in ("a", "an"):
            openings = [opening for opening in openings if {"a", "an"}.isdisjoint(opening[-2:])]
        if any(word in ("than", "in", "on", "at", "with", "for") for word in piece[:2]):
            openings = [opening for opening in openings if not opening or opening[-1] not in ("a", "an", "the", "than")]
            openings = [opening for opening in openings if "than" not in opening]
        if len(piece) == 1 and len(first) > 3 and first[-3] in ("in", "on", "at") and first[-2] in ("a", "an", "the"):
            # "In a pond or lake" asks about a second place, and not whether it is a lake.
            openings = [first[:-1]] if self._nouns.exact(piece) else openings
        readings = [self._clause(opening + piece) for opening in openings or [[]]]
        if {"a", "an"}.isdisjoint([*first[:4], *piece]) and not isinstance(self._clause(first), Kind):
            # "Does it need sun and rain?" does not ask whether it is rain.
            readings = [reading for reading in readings if not isinstance(reading, Kind)] or readings
        return min(readings, key=looseness)

    def _completed(self, first: list[str], last: list[str]) -> Meaning:
        """The first clause, which may share the last one's ending: "two or four legs", "bigger or smaller than me"."""
        if "than" in last and "than" not in first:
            return self._clause(first + last[last.index("than") :] if first[-1].endswith("er") else first)
        options = [first, first + last[-1:]]
        counting = bool(first) and number_of(first[-1]) is not None
        return min(map(self._clause, reversed(options) if counting else options), key=looseness)
