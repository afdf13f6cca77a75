"""Finding the thing that a typed answer names."""

import copy
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.words import (
    GRAMMAR,
    Speller,
    base_form,
    name_key,
    number_of,
    singulars,
    tidy,
    word_set,
    words_of,
)
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.language.knowledge.lexicon import Concept, noun_senses

LONGEST_TEXT = 300
_OPENING = re.compile(
    r"^((um+|uh+|hm+|well|ok|okay|maybe|perhaps|probably|definitely|just|like|i (think|see|guess|say|reckon)|"
    r"my (guess|answer) is|(it|this|that) (is|could be|might be|must be|looks like)|its|thats|is it|looks like|"
    r"(an?|some|the) (kind|sort|type|pair|couple|group|bunch|lot) of|(pair|couple|group|lots|piece|slice|picture) of|"
    r"a|an|the|some|several|many|my) )+"
)
_TRAILING = word_set(
    "with without in on at from under over by near that who which for to behind inside like as into is"
)
_VAGUE_HEADS = word_set("shape thing silhouette outline figure maybe perhaps probably please lol")


@dataclass(frozen=True)
class Noun:
    """A typed answer, read. `row` is its place in the tables, if it has one; else `sense` is WordNet's, if it has."""

    name: str
    row: int | None = None
    sense: int | None = None
    extras: tuple[str, ...] = ()  # The other content words: "dancing" in "two bears dancing".
    count: int = 1

    @property
    def known(self) -> bool:
        return self.row is not None or self.sense is not None


class Nouns:
    """The indexes are made when someone first types something that is not simply a name."""

    def __init__(
        self, entries: Sequence[Concept], senses: Sequence[int], twins: Mapping[int, int] | None = None
    ) -> None:
        """`twins` gives, for a listed word that is another name of a thing, that thing's row."""
        self._entries, self._twins = entries, twins or {}
        self._by_familiarity = sorted(enumerate(entries), key=lambda pair: -pair[1].familiar)
        self._named = {entry.name: row for row, entry in reversed(self._by_familiarity)}
        self._by_sense = {senses[row]: row for row, _ in reversed(self._by_familiarity)}
        self._spared: frozenset[str] = frozenset()
        self.read = lru_cache(maxsize=4096)(self._read)

    def sparing(self, words: Iterable[str]) -> "Nouns":
        """A copy that never takes these words, or their plurals, for slips. It shares the indexes."""
        _ = self._speller, self._full_names
        other = copy.copy(self)
        other._spared = self._spared.union(words)
        other.read = lru_cache(maxsize=256)(other._read)
        return other

    def _mended(self, word: str) -> str:
        spared = (form for form in (word, *singulars(word)) if form in self._spared)
        return next(spared, None) or self._speller.mend(word)

    @cached_property
    def _rows(self) -> dict[str, int]:
        rows: dict[str, int] = {}
        for names in (lambda c: [c.name], lambda c: c.synonyms, lambda c: [c.plural]):
            for row, concept in self._by_familiarity:
                for name in names(concept):
                    rows.setdefault(name_key(name), row)
        return rows

    @cached_property
    def words(self) -> list[str]:
        return [word for key in self._rows for word in key.split()]

    @cached_property
    def _joined(self) -> dict[str, int]:
        return {key.replace(" ", ""): row for key, row in reversed(self._rows.items())}

    @cached_property
    def _speller(self) -> Speller:
        return Speller([*self.words, *self._joined])

    @cached_property
    def _full_names(self) -> dict[str, list[int]]:
        fuller = defaultdict(list)
        for short in shipped_table("short_names.csv"):
            for word in short["synonyms"].split(";") if short["name"] in self._named else ():
                fuller[word.strip()].append(self._named[short["name"]])
        return fuller

    def named(self, name: str) -> Noun | None:
        """The thing that the tables call exactly that."""
        return Noun(name_key(name), self._named[name]) if name in self._named else None

    def within(self, noun: Noun, categories: Collection[str]) -> Noun:
        """What the word means in these categories: among body parts, "heart" is the human heart."""
        if not categories or (noun.row is not None and set(categories) & set(self._entries[noun.row].categories)):
            return noun
        thing = None if noun.row is None else self._twins.get(noun.row, noun.row)
        rows = [row for twin, its in self._twins.items() if its == thing for row in (its, twin)]
        rows += [row for name in (noun.name, *singulars(noun.name)) for row in self._full_names.get(name, ())]
        fitting = (row for row in rows if set(categories) & set(self._entries[row].categories))
        return next((replace(noun, row=row) for row in fitting), noun)

    def row_of_sense(self, sense: int) -> int | None:
        return self._by_sense.get(sense)

    def exact(self, words: Sequence[str]) -> Noun | None:
        """The thing that all of these words name together."""
        key = " ".join(words)
        if not key:
            return None
        forms = [key, *(" ".join([*words[:-1], one]) for one in singulars(words[-1]))]
        for form in forms:
            row = self._rows.get(form, None if GRAMMAR.intersection(words) else self._joined.get(form.replace(" ", "")))
            if row is not None:
                return Noun(form, row)
        if key in GRAMMAR or words[0] in GRAMMAR or number_of(key) is not None:
            return None
        named = [form for form in forms if wordnet.senses(form)]
        if not named:
            return None
        form = max(named, key=lambda form: (bool(wordnet.senses(form, wordnet.CONCRETE)), wordnet.uses(form)))
        sense = _likeliest(noun_senses(form))
        return Noun(form, self._by_sense.get(sense), sense)

    def listed(self, text: str) -> list[Noun]:
        """The separate things in a guess such as "bat, moth or butterfly"."""
        text = re.sub(r" ?[&+] ?| '?n'? ", " and ", tidy(text[:LONGEST_TEXT]))
        if whole := self.named(text) or self.exact(_OPENING.sub("", name_key(text)).split()):
            return [whole]
        text = re.sub(r"\b(black) and (white)\b", r"\1 \2", text)
        nouns = []
        for piece in re.split(r"[,;/|?]|\.(?:\s|$)|\b(?:or|and|maybe|either|else)\b", text):
            if words_of(piece):
                noun = self.read(piece)
                others = [found for word in noun.extras if (found := self.exact([word])) and found.row is not None]
                # "bat moth butterfly" is a list, where "bat with a hat" and "sea dragon" are one thing each.
                bare = GRAMMAR.isdisjoint(set(words_of(piece)) - {"a", "an", "the"}) and len(others) > 1
                nouns += [noun, *others] if bare else [noun]
        things = [noun for noun in nouns if noun.row is not None or (noun.known and not _describes(noun.name))]
        return list(dict.fromkeys(things)) or [self.read(text)]

    def _read(self, text: str) -> Noun:
        if named := self.named(text):
            return named
        words = words_of(text[:LONGEST_TEXT])
        if not (found := self.exact(words)) or found.row is None:
            typed = _OPENING.sub("", " ".join(words)).split()
            words = [self._mended(word) for word in typed]
            # Where every word of several would need mending, it is a name that the tables lack.
            if len(typed) > 1 and not set(typed) & set(words) and not self.exact(words):
                return Noun(" ".join(typed))
            found = self.exact(words)
        if found or not words:
            return found or Noun(tidy(text[:LONGEST_TEXT]))
        count = number_of(words[0]) or (2 if re.search(r"\b(pair|couple)\b", text.lower()) else 1)
        start, end, head = self._head(words)
        rest = [word for word in words[:start] + words[end:] if word not in GRAMMAR and number_of(word) is None]
        return Noun(head.name, head.row, head.sense, tuple(map(base_form, rest)), int(count))

    def _head(self, words: list[str]) -> tuple[int, int, Noun]:
        """The last noun before the phrase goes on to say what the thing does or has."""
        spans = [
            (start, end, noun)
            for end in range(1, len(words) + 1)
            for start in range(max(0, end - 4), end)
            if (noun := self.exact(words[start:end]))
        ]
        limit = len(words)
        for place, word in enumerate(words):
            before = [
                noun for _, end, noun in spans if end <= place and (noun.row is not None or not _describes(noun.name))
            ]
            within = any(start < place < end or start == place < end - 1 for start, end, _ in spans)
            action = word.endswith(("ing", "ed")) and base_form(word) != word
            named = any(span[:2] == (place, place + 1) and span[2].row is not None for span in spans)
            ends = word in _TRAILING or word in ("of", "and", "or") or word in _VAGUE_HEADS or (action and not named)
            if before and ends and not within:
                limit = place
                break

        def fitness(span: tuple[int, int, Noun]) -> tuple[bool, int, bool, int]:
            start, end, noun = span
            solid = noun.row is not None or (noun.sense is not None and not _describes(noun.name))
            return solid, end, noun.row is not None or end - start > 1, -start

        inside = [span for span in spans if span[1] <= limit]
        return max(inside, key=fitness) if inside else (0, len(words), Noun(" ".join(words)))


def _describes(word: str) -> bool:
    """Whether a word that can be a noun is likelier to be describing one: "big", "flying", "love"."""
    if wordnet.senses(word, wordnet.ADJECTIVE) or not wordnet.senses(word, wordnet.CONCRETE):
        return True
    return word.endswith("ing") and base_form(word) != word


def _likeliest(senses: list[int]) -> int:
    """What one sees in a blot is a thing, and seldom the person that a word is slang for."""

    def cost(rank: int) -> float:
        words = {wordnet.sense(kind).word for kind in wordnet.lineage(senses[rank])}
        seen = words & {"artifact", "animal", "food", "plant", "body part", "natural object", "imaginary being"}
        if "body part" in seen:
            return rank + 1.1
        if seen:
            return rank
        is_concrete = wordnet.sense(senses[rank]).part == wordnet.CONCRETE
        return rank + (1.5 if is_concrete else 3.2)

    return senses[min(range(len(senses)), key=cost)]
