"""What a label or a person's answer names, and what kind of content that is."""

from functools import cache, cached_property

from rapidfuzz.distance import OSA

from ai_inkblot.language import Concept
from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import DefinitionEncoder
from ai_inkblot.language.english.words import name_key, plural_of, singulars, words_of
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
    "body part": "human",
    "artifact": "object",
}


class Words:
    """The shipped lexicon. It needs no sentence encoder, so a study does not depend on a download."""

    def __init__(self) -> None:
        self._knowledge = Knowledge(DefinitionEncoder(), lambda _: None)
        self._by_name = {entry.name: entry for entry in self._knowledge.entries}
        self.concepts = tuple(entry for entry in self._knowledge.entries if entry.categories)

    @cached_property
    def categories(self) -> list[str]:
        return sorted({category for concept in self.concepts for category in concept.categories})

    def name_of(self, text: str) -> str:
        """One name for "Rabbits", "a rabit" and "two rabbits kissing"."""
        concept, noun = self._read(text)
        if concept is None:
            # Reading strips marks, which in other scripts tell words apart.
            return noun.name if noun.name and noun.name.isascii() else " ".join(text.casefold().split())
        kind = concept.kinds[0] if concept.kinds else ""
        return kind if kind and plural_of(kind) in (concept.name, *concept.synonyms) else concept.name

    def is_thing(self, text: str) -> bool:
        """Whether the text names something by itself, as "moth" does and "tall" and "riding" do not."""
        concept, noun = self._read(text)
        describes = noun.name.endswith(("ing", "ed")) or wordnet.senses(noun.name, wordnet.ADJECTIVE)
        return concept is not None or (not describes and (noun.known or not wordnet.knows(noun.name)))

    def content_of(self, text: str) -> Content:
        concept, noun = self._read(text)
        if concept and "animal part" in (concept.name, *concept.kinds):
            return "animal"
        if concept and concept.categories:
            return _OF_CATEGORY.get(concept.categories[0], "other")
        sense = self._knowledge.senses[noun.row] if noun.row is not None else noun.sense
        kinds = (
            [wordnet.sense(kind).word for kind in wordnet.lineage(sense)] if sense is not None and sense >= 0 else []
        )
        return next((_OF_WORDNET_KIND[kind] for kind in kinds if kind in _OF_WORDNET_KIND), "other")

    def _read(self, text: str) -> tuple[Concept | None, Noun]:
        if (concept := self._by_name.get(text)) and concept.categories:
            return concept, Noun(text)
        noun = self._knowledge.nouns.read(text)
        if not _is_near(noun.name, text):
            return None, Noun(name_key(text))
        return (None if noun.row is None else self._knowledge.entries[noun.row]), noun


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
