"""Which known question a typed one asks, if any, by a small network that `training/matcher.py` trains."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ai_inkblot.files.paths import MODELS_DIR
from ai_inkblot.language.english.encoder import Encoder, Vectors
from ai_inkblot.language.english.words import is_english
from ai_inkblot.language.knowledge.cache import ArrayCache
from ai_inkblot.language.knowledge.things import sigmoid
from ai_inkblot.language.questions.meanings import Meaning
from ai_inkblot.language.questions.network import score
from ai_inkblot.language.questions.pairs import WORDINGS_COMPARED, Comparer, pairs_of
from ai_inkblot.language.questions.phrases import Phrase
from ai_inkblot.language.questions.shortlist import Shortlist

MATCHER_DIR = MODELS_DIR / "matcher"
_MOST_WITH_A_STRANGE_WORD = 0.3


@dataclass(frozen=True)
class Match:
    meaning: Meaning
    chance: float  # That it asks the same.


class Matcher:
    def __init__(self, encoder: Encoder, array_cache: ArrayCache) -> None:
        self._encoder_name, self._comparer = encoder.name, Comparer(encoder)
        self.shortlist = cache(lambda category: Shortlist(category, encoder, array_cache))

    @cached_property
    def _weights(self) -> dict[str, Vectors]:
        with np.load(MATCHER_DIR / f"{self._encoder_name}.npz") as file:
            return {name: array.astype(np.float32) for name, array in file.items()}

    def matches(self, asked: Phrase, category: str) -> list[Match]:
        """The likeliest first."""
        if not asked.gist:
            return []
        shortlist = self.shortlist(category)
        rows = shortlist.near(asked, self._comparer.sentences.of([asked.sentence])[0])
        comparison = self._comparer.compare(asked, shortlist, {row: shortlist.phrases[row] for row in rows})
        scores = score(self._weights, pairs_of([comparison], self._comparer.words))
        chances = sigmoid(scores.reshape(len(rows), WORDINGS_COMPARED).max(axis=1))
        if any(word.isalpha() and not shortlist.has_word(word) and not is_english(word) for word in asked.gist):
            chances = np.minimum(chances, _MOST_WITH_A_STRANGE_WORD)  # The encoder takes "snorfle" for "snorkel".
        found = [Match(shortlist.meanings[row], float(chance)) for row, chance in zip(rows, chances, strict=True)]
        return sorted(found, key=lambda match: -match.chance)
