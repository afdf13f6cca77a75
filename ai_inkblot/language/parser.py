"""From a typed question to its meaning."""

import re
from functools import lru_cache

from ai_inkblot.language import quantities, wordnet
from ai_inkblot.language.english import GRAMMAR, Speller, base_form, word_set
from ai_inkblot.language.facts import COLOURS
from ai_inkblot.language.meanings import (
    Always,
    Both,
    Either,
    Has,
    Kind,
    Loose,
    Meaning,
    PictureQuestion,
    Resembles,
    combine,
    leaves,
    negate,
)
from ai_inkblot.language.nouns import Nouns
from ai_inkblot.language.picture import read_picture
from ai_inkblot.language.quantities import read_comparison, read_part_count
from ai_inkblot.language.sentences import AUXILIARIES, bare_question
from ai_inkblot.language.spelling import read_spelling
from ai_inkblot.language.wordings import Phrase, Wordings, boil, telling

MOST_CLAUSES = 8
_NEGATIONS = word_set("not no never neither nor rarely seldom hardly")
_JOINS = word_set("and or but nor ,")
_BROAD_HEADS = word_set("animal creature mammal plant vehicle")
_BEING = re.compile(
    r"^(?:(?:is|are|was) (?:it|they)|(?:it|they) (?:is|are)|(?:could|would|might|can) it be|"
    r"is (?:the|your) (?:word|name)|is its name|would you (?:call|consider) it|does it count as|"
    r"does it belong to|(?=an? |the ))\s*"
    r"(?:(?:just|really|actually|maybe|perhaps|also|considered|called|classed as|classified as|technically|in) )*"
)
_KIND_OF = re.compile(
    r"^(?:an? |some |any )?(?:kind|type|sort|species|breed|form|variety|member|piece) of (?:an? |the )?(.+?)(?: family)?$|"
    r"^(?:part of )?the (.+) family$"
)
_LIKE = re.compile(r"\b(?:(?:looks?|is it|something|anything|bit|more) like|resembles?|similar to) (.+)|(\w+) like$")
_ASPECT = re.compile(r"\b(?:(color|shape) (?:of|as)|(color|shape)e?d like) (.+)|\b(\w+) (shape|color)e?d$")
_EXTRA_WORDS = word_set(
    """does have with start begin letter word whole blot inkblot picture facing looking upside angry happy there
    bottom middle rhyme syllable alphabet vowel consonant"""
)


class Parser:
    def __init__(self, nouns: Nouns, wordings: Wordings) -> None:
        self._nouns, self._wordings = nouns, wordings
        self._speller = Speller(
            [*sorted(_EXTRA_WORDS), *quantities.VOCABULARY, *wordings.words, *nouns.words, *sorted(GRAMMAR)]
        )
        self.parse = lru_cache(maxsize=4096)(self._parse)

    def words(self, question: str) -> list[str]:
        return bare_question(question, self._speller)

    def _parse(self, question: str) -> Meaning:
        words = self.words(question)
        whole = self._sentence(words)
        # "Does it make a noise when you shake it?" is mostly its first part.
        for place, word in enumerate(words[3:], 3):
            if word in ("if", "when", "while", "because", "whenever") and _looseness(whole) > 1:
                return min(whole, self._sentence(words[:place]), key=lambda meaning: _looseness(meaning) > 1)
        return whole

    def _sentence(self, words: list[str]) -> Meaning:
        joins = [place for place, word in enumerate(words) if word in _JOINS]
        if not joins or len(joins) >= MOST_CLAUSES or self._is_one_clause(words):
            return self._clause(words)
        pieces = [words[start + 1 : end] for start, end in zip([-1, *joins], [*joins, len(words)], strict=True)]
        first, *rest = [piece for piece in pieces if piece] or [[]]
        if not {"and", "or", "but", "nor"}.intersection(words):
            # "Is it big, like a house?" asks its first part.
            return self._clause(first if len(first) > 2 else [word for word in words if word != ","])
        either = "or" in words or "nor" in words
        # In "does it not fly or swim" the "not" covers both.
        denied = either and not _NEGATIONS.isdisjoint(first) and not any(piece[0] in AUXILIARIES for piece in rest)
        if denied:
            first = [word for word in first if word not in _NEGATIONS]
        parts = [self._completed(first, rest[-1] if rest else []), *(self._continued(first, piece) for piece in rest)]
        if either and ("and" in words or "but" in words):
            links = [words[place] for place in joins if place + 1 < len(words) and words[place + 1] not in _JOINS]
            groups = [[parts[0]]]
            for link, part in zip(links, parts[1:], strict=False):
                groups.append([part]) if link in ("and", "but") else groups[-1].append(part)
            return negate(combine(Both, [combine(Either, group) for group in groups]), denied)
        return negate(combine(Either if either else Both, parts), denied)

    def _is_one_clause(self, words: list[str]) -> bool:
        """Whether its "and" or "or" belongs to a set phrase, such as "black and white" or "four or more"."""
        line = " ".join(words)
        if re.search(r"\bor (more|fewer|less|h)\b|\bbetween [a-z] and [a-z]\b", line):
            return True
        phrase = boil([word for word in words if word not in _NEGATIONS])
        joins = {"and", "or"}.intersection(words)
        named = self._nouns.exact(re.sub(r"^an? ", "", _BEING.sub("", line)).split())
        return bool(named) or (bool(joins) and self._wordings.has_phrase(phrase, joins))

    def _continued(self, first: list[str], piece: list[str]) -> Meaning:
        """A later clause, with as much of the first one's opening as makes most sense of it."""
        if piece[0] in AUXILIARIES and len(piece) > 1:
            return self._clause(piece)
        first = [word for word in first if word not in _NEGATIONS]
        openings = [first[:length] for length in range(len(first) - 1, -1, -1)]
        if any(word in ("than", "in", "on", "at", "with", "for") for word in piece[:2]):
            openings = [opening for opening in openings if not opening or opening[-1] not in ("a", "an", "the", "than")]
            openings = [opening for opening in openings if "than" not in opening]
        return min((self._clause(opening + piece) for opening in openings or [[]]), key=_looseness)

    def _completed(self, first: list[str], last: list[str]) -> Meaning:
        """The first clause, which may share the last one's ending: "two or four legs", "bigger or smaller than me"."""
        if "than" in last and "than" not in first:
            return self._clause(first + last[last.index("than") :] if first[-1].endswith("er") else first)
        return min((self._clause(first), self._clause(first + last[-1:])), key=_looseness)

    def _clause(self, words: list[str]) -> Meaning:
        words = [word for word in words if word != ","]
        plain = [word for word in words if word not in _NEGATIONS]
        if len(plain) < len(words):
            if self._wordings.has_phrase(boil(words), _NEGATIONS.intersection(words)):
                return self._positive(words)
            for place, word in enumerate(words[1:], 1):
                # "An animal with no legs" is still an animal.
                if word in ("that", "which", "with") and (split := self._qualified(words, place)):
                    return split
            return negate(self._clause(plain), (len(words) - len(plain)) % 2 == 1)
        if "always" in words and not self._wordings.has_phrase(boil(words), {"always"}):
            return Always(self._positive([word for word in words if word != "always"]))
        return self._positive(words)

    def _positive(self, words: list[str]) -> Meaning:
        phrase = boil(words)
        match = self._wordings.match(phrase)
        exact = match if match and match[1] == 0 and not self._names_another_thing(words) else None
        picture = read_picture(words)
        if exact and isinstance(picture, PictureQuestion) and picture.kind in ("part_region", "count"):
            picture = None
        if special := read_spelling(words) or picture or read_part_count(words):
            return special
        if exact:
            return _narrowed(exact[0], phrase)
        if owned := re.fullmatch(r"(?:is|are) (?:its|their|the) (\w+) (.+)", " ".join(words)):
            # "Are its ears big?"
            turned = self._wordings.match(boil(["have", *owned[2].split(), owned[1]]))
            if turned or owned[1] in ("body", "skin", "fur", "surface", "color", "shape", "outside"):
                return turned[0] if turned else self._positive(["is", "it", *owned[2].split()])
        return (
            read_comparison(words, self._nouns, self._fact_of)
            or self._likeness(words)
            or self._kind(words, bool(match))
            or (match and _narrowed(match[0], phrase))
            or self._by_affix(phrase)
            or self._compound(words)
            or self._loose(phrase)
        )

    def _by_affix(self, phrase: Phrase) -> Meaning | None:
        """Words such as "hornless" and "unfriendly"."""
        found = re.fullmatch(r"(?:un|non)(\w{4,})|(\w{3,})less", " ".join(phrase.words))
        match = found and self._wordings.match(boil([found[1]] if found[1] else ["have", found[2]]))
        return negate(match[0]) if match else None

    def _fact_of(self, adjective: str) -> Meaning | None:
        match = self._wordings.match(boil(adjective.split()))
        return match[0] if match else None

    def _names_another_thing(self, words: list[str]) -> bool:
        """Whether this is "is it glasses?", which only boils down to the same as "is it glass?"."""
        noun = self._nouns.exact(_BEING.sub("", " ".join(words)).split()) if _BEING.match(" ".join(words)) else None
        return bool(noun and noun.row is not None and not self._wordings.has_phrase(boil(words), words[-1:]))

    def _likeness(self, words: list[str]) -> Meaning | None:
        line = " ".join(words)
        if (found := _ASPECT.search(line)) and (noun := self._nouns.read(found[3] or found[4])).known:
            return self._fact_of(found[4] or "") or Resembles(noun, found[1] or found[2] or found[5])
        if (found := _LIKE.search(line)) and (noun := self._nouns.read(found[1] or found[2])).known:
            broad = self._wordings.match(boil(["a", *noun.name.split()]))
            return broad[0] if broad and broad[1] == 0 else Resembles(noun)
        return None

    def _kind(self, words: list[str], matched: bool) -> Meaning | None:
        line = " ".join(words)
        if not (being := _BEING.match(line)) and not AUXILIARIES.isdisjoint(words):
            return None
        said = line[being.end() :] if being else line
        if broadly := _KIND_OF.match(said):
            said = "a " + (broadly[1] or broadly[2])
        elif being and being[0].endswith("in "):
            return None
        name = re.sub(r"^(an?|the|some) ", "", said).split()
        noun = self._nouns.exact(name)
        if not noun:
            return None
        if broadly and (match := self._wordings.match(boil(said.split()))) and match[1] == 0:
            return match[0]
        bare = len(name) == len(said.split())
        describes = wordnet.senses(" ".join(name), wordnet.ADJECTIVE) or name[-1].endswith(("ed", "ing"))
        if (bare and noun.row is None and (matched or describes)) or (matched and (not being or noun.row is None)):
            return None
        abstract = noun.sense is not None and wordnet.sense(noun.sense).part == wordnet.ABSTRACT
        return None if abstract and noun.row is None else Kind(noun, bool(broadly))

    def _qualified(self, words: list[str], place: int) -> Meaning | None:
        """ "Is it an animal | that flies"."""
        place -= words[place - 1] == "not"
        head = self._positive(words[:place]) if _BEING.match(" ".join(words)) and boil(words[:place]).words else None
        if isinstance(head, Has | Kind) and _NEGATIONS.isdisjoint(words[:place]) and boil(words[place:]).words:
            tail = [word for word in words[place:] if word not in ("that", "which", "who")]
            return Both((head, self._clause(["does", "it", *tail])))
        return None

    def _compound(self, words: list[str]) -> Meaning | None:
        """A noun with words that narrow it: "a big animal", "a tool for cutting", "two bears dancing"."""
        line = " ".join(words)
        if not (being := _BEING.match(line)) and not AUXILIARIES.isdisjoint(words):
            return None
        start = len(being[0].split()) if being else 0
        for place in range(start + 1, len(words)):
            linking = words[place] in GRAMMAR - {"a", "an", "of", "the"} or words[place] in ("used", "found", "made")
            if linking and words[start] in ("a", "an") and (split := self._qualified(words, place)):
                return split
        said = words[start:]
        if not said or (said[0] in GRAMMAR and said[0] not in ("a", "an", "the", "some")):
            return None
        noun = self._nouns.read(" ".join(said))
        counted = said[0] in ("a", "an", "the", "some") or noun.count > 1
        if not noun.extras and noun.count == 1:
            return None
        if noun.name in ("thing", "object", "item", "one"):
            return self._clause(["is", "it", *noun.extras]) if noun.extras else None
        if not (noun.row is not None and (counted or GRAMMAR.isdisjoint(said)) and (counted or self._fact_of(said[0]))):
            return None
        head = self._positive(["is", "it", "a", *noun.name.split()])
        narrowing = [word for word in said if base_form(word) in noun.extras]
        return combine(Both, [head, *(self._fact_of(word) or self._loose(boil([word])) for word in narrowing)])

    def _loose(self, phrase: Phrase) -> Meaning:
        """Covers what it can of the phrase with wordings, and leaves the rest to the model."""
        anchors: list[Meaning] = []
        rest = list(phrase.words)
        for length in range(min(len(rest) - 1, 3), 0, -1):
            for start in range(len(phrase.words) - length + 1):
                span = phrase.words[start : start + length]
                if all(word in rest for word in span) and (meaning := self._part_of(phrase, span)):
                    anchors.append(meaning)
                    rest = [word for word in rest if word not in span]
        anchor = combine(Both, anchors) if anchors else None
        if anchor and not telling(rest):
            return anchor
        return Loose(phrase.text, " ".join(rest), anchor)

    def _part_of(self, phrase: Phrase, span: tuple[str, ...]) -> Meaning | None:
        """The fact that some of a phrase's words ask about, if the whole cannot be true without it."""
        first, last = span[0] == phrase.words[0], span[-1] == phrase.words[-1]
        if not telling(span) or "for" in phrase.frames:
            return None
        if len(span) == 1 and span[0] in COLOURS and "in" not in phrase.frames:
            return Has(span[0])
        if "have" in phrase.frames:
            frames = {"have"} if last and "in" not in phrase.frames else None
        elif first:
            frames = set(phrase.frames - {"in", "from"}) if wordnet.senses(span[0], "va") else None
        else:
            frames = {"in"} if last and "in" in phrase.frames else set() if wordnet.senses(span[0], "a") else None
        match = frames is not None and self._wordings.match(Phrase(span, frozenset(frames or ()), phrase.surface))
        return match[0] if match and match[1] < 0.1 else None


def _narrowed(meaning: Meaning, phrase: Phrase) -> Meaning:
    """A tractor is on a farm, but it is no "farm animal"."""
    heads = _BROAD_HEADS.intersection(phrase.words) if "a" in phrase.frames and "or" not in phrase.surface else ()
    if len(heads) == 1 and (head := next(iter(heads))) in (
        phrase.words[-1],
        phrase.words[0] if "in" in phrase.frames else "",
    ):
        return combine(Both, [meaning, Has(head)])
    return meaning


def _looseness(meaning: Meaning) -> float:
    found = leaves(meaning)
    return len(found) + sum(2 + len(leaf.rest.split()) / 10 for leaf in found if isinstance(leaf, Loose))
