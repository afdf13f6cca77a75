"""The few known questions that a typed one may mean, for the matcher to judge."""

import math
from collections import defaultdict
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.language.english.encoder import Encoder, Vectors
from ai_inkblot.language.knowledge.cache import ArrayCache
from ai_inkblot.language.questions.meanings import Listed, Meaning
from ai_inkblot.language.questions.phrases import Phrase
from ai_inkblot.language.questions.wordings import shipped_wordings

_FOUND_EACH_WAY = 5


class Shortlist:
    """For one category. A question's opposite, where it has wordings of its own, is a meaning of its own."""

    def __init__(self, category: str, encoder: Encoder, cache: ArrayCache) -> None:
        self._category, self._encoder, self._cache = category, encoder, cache
        wordings = defaultdict(list)
        for phrase, meaning in shipped_wordings(category).all:
            wordings[meaning].append(phrase)
        self.meanings: list[Meaning] = sorted(wordings, key=lambda meaning: isinstance(meaning, Listed))
        self.phrases = [list({each.gist: each for each in wordings[meaning]}.values()) for meaning in self.meanings]

    @cached_property
    def vectors(self) -> NDArray[np.float16]:
        """Of each meaning's first wording, at half size. The facts' are worked out once for every category."""
        texts = [phrases[0].sentence for phrases in self.phrases]
        facts = sum(not isinstance(meaning, Listed) for meaning in self.meanings)
        parts = {"questions": texts[:facts], f"traits {self._category}": texts[facts:]}
        vectors = [self._cache.vectors(name, self._encoder, some) for name, some in parts.items() if some]
        return np.vstack(vectors).astype(np.float16)

    @cached_property
    def _wordings_with(self) -> dict[str, NDArray[np.intp]]:
        numbers = defaultdict(list)
        for number, phrase in enumerate(phrase for phrases in self.phrases for phrase in phrases):
            for word in set(phrase.gist):
                numbers[word].append(number)
        return {word: np.array(some) for word, some in numbers.items()}

    @cached_property
    def _starts(self) -> NDArray[np.intp]:
        """Where each meaning's wordings begin, and then where the last ones end."""
        return np.cumsum([0, *map(len, self.phrases)])

    def has_word(self, word: str) -> bool:
        return word in self._wordings_with

    def rarity(self, word: str) -> float:
        """A word that no wording has is as rare as one that just a few have."""
        return math.log(self._starts[-1] / max(3, len(self._wordings_with.get(word, ()))))

    @cached_property
    def _weights(self) -> NDArray[np.float64]:
        weights = np.zeros(self._starts[-1])
        for word, numbers in self._wordings_with.items():
            weights[numbers] += self.rarity(word)
        return weights

    def near(self, asked: Phrase, vector: Vectors, *, hiding: bool = False) -> list[int]:
        """Places in `meanings`: by turns, the nearest in sense and those with a wording that shares the rarest words.

        Training sets `hiding`, so that a wording does not find itself.
        """
        shared = np.zeros(self._starts[-1])
        for word in set(asked.gist) & self._wordings_with.keys():
            shared[self._wordings_with[word]] += self.rarity(word)
        overlap = shared / (self._weights + sum(map(self.rarity, set(asked.gist))))
        if hiding:
            overlap[np.isclose(overlap, 0.5)] = 0
        likeness = self.vectors @ vector
        by_sense = np.argsort(-likeness)[:_FOUND_EACH_WAY]
        by_words = np.maximum.reduceat(overlap, self._starts[:-1]) + 0.2 * likeness
        by_words[by_sense] = -np.inf
        both = np.stack([by_sense, np.argsort(-by_words)[:_FOUND_EACH_WAY]], axis=1)
        return [int(place) for place in both.flat]
