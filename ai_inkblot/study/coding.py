"""What a label or a person's answer names, and what kind of content that is."""

import re
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ai_inkblot.language import Concept
from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import DefinitionEncoder
from ai_inkblot.language.english.words import GRAMMAR, base_form, name_key, plural_of, singulars, word_set, words_of
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.nouns import Noun
from ai_inkblot.study.settings import Content

CONTENTS: tuple[Content, ...] = ("human", "animal", "object", "other")
_OF_CATEGORY: dict[str, Content] = {
    "person": "human",
    "body part": "human",
    "animal": "animal",
    "sea creature": "animal",
    **dict.fromkeys(("clothing", "vehicle", "household object", "building", "instrument", "tool", "toy"), "object"),
}
_OF_WORDNET_KIND: dict[str, Content] = {
    "imaginary being": "other",
    "animal": "animal",
    "animal skin": "animal",
    "person": "human",
    "people": "human",
    "cadaver": "human",
    "carcase": "animal",
    "body part": "human",
    "artifact": "object",
}
_COLOURS = word_set("black white grey gray red blue green yellow brown pink purple dark pale")
_MODIFIERS = _COLOURS | word_set(
    """big large huge giant enormous small little tiny tall short long fat thin skinny old young dead bald bearded scary
    creepy evil angry happy sad cute weird strange ugly blank empty two male female"""
)
# In "the top of a tree" and "the shadow of a man", the thing comes last.
_BEFORE_THE_THING = word_set(
    """top bottom side back front middle centre center half part piece edge tip end base inside outside view shape
    outline silhouette shadow reflection picture image drawing painting photo ray scan section kind sort type pair
    couple group row line herd flock pack swarm bunch profile portrait figure form up"""
)
_COVERINGS = word_set("hide pelt rug feather body carcass skeleton")
_WHERE = word_set(
    "below above beneath underneath beside between next atop around across along against through amid among"
)
_SEXES = ("male", "female")  # To the dictionary these are animals, but alone they are said of people.
_VAGUE = word_set("figure shape form space pattern image picture thing object")
_ASIDES = re.compile(r"(?i)(?<=\w)['’]s\b|\bupside[ -]down\b|\b(lol|haha|i (think|guess))\W*$")


class Code(NamedTuple):
    name: str  # "" for no sighting.
    content: Content | None  # None for no sighting, and for one that is left uncoded.
    doubt: str = ""  # Why a researcher should look at it.


class Words:
    """The shipped lexicon. It needs no sentence encoder, so a study does not depend on a download."""

    def __init__(self) -> None:
        self._knowledge = Knowledge(DefinitionEncoder(), lambda _: None)
        self._by_name = {entry.name: entry for entry in self._knowledge.entries}
        self.concepts = tuple(entry for entry in self._knowledge.entries if entry.categories)
        self.code = lru_cache(maxsize=4096)(self._code)

    @cached_property
    def categories(self) -> list[str]:
        return sorted({category for concept in self.concepts for category in concept.categories})

    def name_of(self, text: str) -> str:
        """One name for "Rabbits", "a rabit", "two big rabbits kissing" and "a rabbit's head"."""
        return self.code(text).name

    def content_of(self, text: str) -> Content:
        return self.code(text).content or "other"

    def is_listed(self, text: str) -> bool:
        """Whether the lexicon has these very words, as it has "no entry sign"."""
        return len(set(words_of(text)) - {"a", "an", "the"}) > 1 and self.is_in_lexicon(text)

    def is_in_lexicon(self, text: str) -> bool:
        said = [word for word in words_of(text) if word not in ("a", "an", "the")]
        return (noun := self._knowledge.nouns.exact(said)) is not None and noun.sense is None

    def is_thing(self, text: str) -> bool:
        """Whether the text names something by itself, as "moth" does and "tall" and "riding" do not."""
        concept, noun = self._read(text)
        describes = noun.name.endswith(("ing", "ed")) or wordnet.senses(noun.name, wordnet.ADJECTIVE)
        return concept is not None or (not describes and (noun.known or not wordnet.knows(noun.name)))

    def _code(self, text: str) -> Code:
        concept, noun = self._read(text)
        said = words_of(text)
        if not self._is_whole(concept, noun.name.split()) and words_of(bare := _ASIDES.sub("", text)) not in ([], said):
            return self._code(bare)
        if set(said) & _COLOURS and set(said) <= _COLOURS | GRAMMAR:
            return Code(" ".join(word for word in said if word not in ("a", "the")), "other")
        if noun.name in _VAGUE:
            return Code(noun.name, "human" if noun.name == "figure" else "other", "vague" * (len(said) > 2))
        if plainer := self._owner(said, concept, noun) or self._plainer(said, concept, noun):
            return self._code(" ".join(plainer))
        if concept is None and not noun.known:
            # Reading strips marks, which in other scripts tell words apart.
            name = noun.name if noun.name and noun.name.isascii() else " ".join(text.casefold().split())
            return Code(name, "other", "unknown word")
        name = noun.name
        if concept:
            kind = concept.kinds[0] if concept.kinds else ""
            name = kind if kind and plural_of(kind) in (concept.name, *concept.synonyms) else concept.name
        return Code(name, self._content(concept, noun), self._doubt(said, concept, noun))

    def _doubt(self, said: list[str], concept: Concept | None, noun: Noun) -> str:
        """Only where something was guessed. To follow a rule, or to keep a word as it was typed, is no guess."""
        start = _place_of(words_of(noun.name), said)
        if start is None:
            return "spelling mended"
        # "A man with a hat" is a man, but "lion king" and "cat and mouse" could be either.
        rivals = set(said if {"and", "or"} & set(said) else said[:start]) - _MODIFIERS - _VAGUE - {"human"}
        if any(self._concept([w]) for w in rivals if base_form(w) in noun.extras and not w.endswith("ing")):
            return "names more than one thing"
        if concept and name_key(concept.name) in (noun.name, *singulars(noun.name)):
            return ""
        if not concept and noun.sense is not None and wordnet.sense(noun.sense).part != wordnet.CONCRETE:
            return "may name no thing" if noun.extras else ""
        if noun.name in _SEXES or " " in noun.name:
            return ""
        meanings = {_content_of_sense(sense) for sense in wordnet.senses(noun.name, wordnet.CONCRETE)[:2]}
        return "has several meanings" if meanings - {self._content(concept, noun)} else ""

    def _owner(self, said: list[str], concept: Concept | None, noun: Noun) -> list[str] | None:
        """The words for the dog in "dog head" and "the head of a dog"."""
        name = noun.name.split()
        if (parts := self._round_of(said, name)) and self._is_part(parts[0][-1]) and self._is_owner(" ".join(parts[1])):
            return parts[1]
        start = _place_of(name, said)
        if name and start is not None and self._is_part(name[-1]) and not self._is_whole(concept, name):
            end = start + len(name) - 1
            owners = (self._knowledge.nouns.exact(said[max(0, end - length) : end]) for length in (2, 1))
            if any(owner and self._is_owner(owner.name) for owner in owners):
                return said[:end]
        return None

    def _plainer(self, said: list[str], concept: Concept | None, noun: Noun) -> list[str] | None:
        """The same answer without one thing that only places or describes what is seen."""
        name = noun.name.split()
        for place, word in enumerate(said[1:], 1):
            if word in _WHERE and word not in name and self.is_thing(" ".join(said[:place])):
                return said[:place]
        if (parts := self._round_of(said, name)) and base_form(parts[0][-1]) in _BEFORE_THE_THING:
            return parts[1]
        start = _place_of(name, said)
        if len(name) > 1 and start is not None and self._is_modified(name, concept, noun):
            return said[:start] + said[start + 1 :]
        return None

    def _round_of(self, said: list[str], name: list[str]) -> tuple[list[str], list[str]] | None:
        """The words before and after "of"."""
        if "of" not in said[1:-1] or "of" in name:
            return None
        place = said.index("of", 1)
        return None if self._is_thing_before(said[:place]) else (said[:place], said[place + 1 :])

    def _is_thing_before(self, front: list[str]) -> bool:
        """In "a bat on top of a tree", the thing has come already."""
        joints = [place for place, word in enumerate(front) if word in ("on", "in", "at", "with", "by")]
        return bool(joints) and any(self._concept([word]) for word in front[: joints[0]])

    def _is_whole(self, concept: Concept | None, name: list[str]) -> bool:
        """ "Smiley face" is a thing in its own right, unlike "bat wing"."""
        return len(name) > 1 and concept is not None and ("body part" not in concept.categories or name[0] == "animal")

    def _is_part(self, word: str) -> bool:
        concept = self._concept([word])
        return base_form(word) in _COVERINGS or (concept is not None and "body part" in concept.categories)

    def _is_owner(self, text: str) -> bool:
        """Whether the text names a being that has parts. A human face stays a face."""
        concept, noun = self._read(text)
        if noun.name in _MODIFIERS or noun.name == "human" or (concept and "body part" in concept.categories):
            return False
        if concept and "fantasy creature" in concept.categories:
            return True
        content = self._content(concept, noun)
        return content == "animal" or (content == "human" and concept is not None)

    def _is_modified(self, name: list[str], concept: Concept | None, noun: Noun) -> bool:
        """Dictionaries list "big tree" and "flying bird" as species, which is not what people mean."""
        first, rest = name[0], " ".join(name[1:])
        if first in _COLOURS:
            return rest in (concept.kinds if concept else _kinds_of(noun.sense))
        if concept:
            is_alike = self._is_owner(rest) and self.content_of(rest) == self._content(concept, noun)
            return first in _MODIFIERS and (rest in concept.kinds or is_alike)
        return first in (*_MODIFIERS, "human") or (first.endswith("ing") and self._is_owner(rest))

    def _concept(self, said: list[str]) -> Concept | None:
        noun = self._knowledge.nouns.exact(said)
        return self._checked(noun)[0] if noun else None

    def _content(self, concept: Concept | None, noun: Noun) -> Content:
        if concept and (
            concept.name.startswith("animal ") or {"animal part", "animal"} & {concept.name, *concept.kinds}
        ):
            return "animal"
        if concept and concept.categories:
            return _OF_CATEGORY.get(concept.categories[0], "other")
        if noun.name in _SEXES:
            return "human"
        return _content_of_sense(self._knowledge.senses[noun.row] if noun.row is not None else noun.sense)

    def _read(self, text: str) -> tuple[Concept | None, Noun]:
        if (concept := self._by_name.get(text)) and concept.categories:
            return self._as_one(concept, Noun(name_key(text)))
        noun = self._knowledge.nouns.read(text)
        return self._as_one(*self._checked(noun)) if _is_near(noun.name, text) else (None, Noun(name_key(text)))

    def _as_one(self, concept: Concept | None, noun: Noun) -> tuple[Concept | None, Noun]:
        """The lexicon has "children" beside "child", but they are one name. Glasses are no glass."""
        start, space, last = noun.name.rpartition(" ")
        for name in (f"{start}{space}{one}" for one in singulars(last)):
            one = self._by_name.get(name)
            if concept and one and plural_of(name) == noun.name and one.categories[:1] == concept.categories[:1]:
                return one, replace(noun, name=name)
        return concept, noun

    def _checked(self, noun: Noun) -> tuple[Concept | None, Noun]:
        """The game reads "story" as a floor, to have a thing to play with. Data keeps to a word's usual sense."""
        usual = wordnet.senses(noun.name)[:1] if noun.sense is not None and wordnet.uses(noun.name) else []
        if usual and usual[0] != noun.sense and wordnet.sense(usual[0]).part != wordnet.CONCRETE:
            return None, Noun(noun.name, None, usual[0], noun.extras)
        if noun.row is None:
            return None, noun
        concept = self._knowledge.entries[noun.row]
        # A corpse is clay only in a rare sense of "clay".
        if noun.sense is not None and wordnet.senses(concept.name, wordnet.CONCRETE)[:1] != [noun.sense]:
            return None, replace(noun, row=None)
        return concept, noun


def _content_of_sense(sense: int | None) -> Content:
    return next((_OF_WORDNET_KIND[kind] for kind in _kinds_of(sense) if kind in _OF_WORDNET_KIND), "other")


def _kinds_of(sense: int | None) -> list[str]:
    return [wordnet.sense(kind).word for kind in wordnet.lineage(sense)] if sense is not None and sense >= 0 else []


def _place_of(name: list[str], said: list[str]) -> int | None:
    """Where the name starts among the words, any of which may be a plural or a possessive."""
    forms = [{word, *singulars(word)} for word in said]
    starts = range(len(said) - len(name) + 1)
    return next((n for n in starts if all(word in forms[n + k] for k, word in enumerate(name))), None)


def _is_near(name: str, text: str) -> bool:
    """The game mends spelling boldly, but data must not: only one slip in a long word is put right."""
    typed = [form for word in words_of(text) for form in (word, *singulars(word))]
    return all(
        any(word == form or (len(form) > 4 and OSA.distance(word, form) == 1) for form in typed)
        for word in words_of(name)
    )


@cache
def words() -> Words:
    return Words()
