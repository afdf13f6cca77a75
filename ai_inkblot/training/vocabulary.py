"""The words that training knows: the game's lexicon, and WordNet's concrete nouns."""

from collections.abc import Sequence
from dataclasses import dataclass

from ai_inkblot.language import Concept
from ai_inkblot.language.english import wordnet

_LIVELY = {"animal", "sea creature", "fantasy creature"}


@dataclass(frozen=True)
class Word:
    name: str
    familiar: int
    kinds: tuple[str, ...]  # Only those that are answers themselves.
    lively: bool  # People see creatures in blots far more often than objects.


def words_by_spelling(concepts: Sequence[Concept]) -> dict[str, Word]:
    """Each concept under its name and under its synonyms."""
    names, words = {concept.name for concept in concepts}, {}
    for concept in concepts:
        kinds = tuple(kind for kind in concept.kinds if kind in names)
        words[concept.name] = Word(concept.name, concept.familiar, kinds, not _LIVELY.isdisjoint(concept.categories))
    return {synonym: words[concept.name] for concept in concepts for synonym in concept.synonyms} | words


@dataclass(frozen=True)
class ConcreteNouns:
    lexicon: frozenset[str]

    def __contains__(self, word: object) -> bool:
        commonest = wordnet.senses(str(word))[:1]
        return word in self.lexicon or any(wordnet.sense(number).part == wordnet.CONCRETE for number in commonest)
