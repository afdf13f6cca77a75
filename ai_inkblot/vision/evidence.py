"""From the vectors of a card's views to the evidence for each word at each place."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ai_inkblot.drawings.fitting import Ink
from ai_inkblot.vision.embedder import Vectors
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.reveal import ink_of_card

Scores = NDArray[np.float32]
_FAVOURITE_PENALTY = 0.25  # The share of a word's average lead over all blots that is taken back.


@dataclass(frozen=True)
class EmbeddedViews:
    """One card, one way up. `weights` say how readily a person looks at each place."""

    places: tuple[Place, ...]
    weights: tuple[float, ...]
    vectors: Vectors


@dataclass(frozen=True, eq=False)
class Look:
    """One card, one way up. `evidence[place, word]` is a log likelihood, for each word of the eye's vocabulary.

    A card of the deck comes with its evidence, so it is drawn and embedded only if a question needs that.
    """

    places: tuple[Place, ...]
    evidence: Scores
    draw: Callable[[], Image.Image]
    embed: Callable[[], Vectors]
    source: tuple[str, int] | None = None  # The face and the turn, if it is a card of a game.

    @cached_property
    def card(self) -> Image.Image:
        return self.draw()

    @cached_property
    def vectors(self) -> Vectors:
        return self.embed()

    @cached_property
    def ink(self) -> Ink:
        """A game's card shares it with the reveal, so that what the Patient says agrees with what is drawn."""
        return ink_of_card(*self.source) if self.source else Ink(self.card)

    @cached_property
    def anywhere(self) -> Scores:
        return log_sum_exp(self.evidence, axis=0)

    def place_of(self, word: int) -> Place:
        return self.places[int(self.evidence[:, word].argmax())]


@dataclass(frozen=True)
class Vocabulary:
    """The words that a score is measured against."""

    vectors: Vectors
    logit_scale: float

    def evidence(self, views: EmbeddedViews, texts: Vectors) -> Scores:
        weights = np.array(views.weights, np.float32)
        offsets = np.log(weights / weights.sum()) - self.log_total(views.vectors)
        evidence: Scores = self.logit_scale * views.vectors @ texts.T + offsets[:, None]
        return evidence

    def log_total(self, views: Vectors) -> Scores:
        """Turns a view's scores into log probabilities among the vocabulary, so that views can be compared."""
        return log_sum_exp(self.logit_scale * views @ self.vectors.T, axis=1)

    def favourite_penalty(self, typical: Vectors) -> Scores:
        """Without it, a few words that suit ink in general would come first on most cards."""
        totals = np.concatenate([self.log_total(some) for some in _in_chunks(typical)])
        averages = [
            log_sum_exp(typical @ (self.logit_scale * some.T) - totals[:, None], axis=0)
            for some in _in_chunks(self.vectors)
        ]
        lead = np.concatenate(averages) + np.float32(np.log(len(self.vectors) / len(typical)))
        penalty: Scores = _FAVOURITE_PENALTY * np.maximum(lead, 0)
        return penalty


def _in_chunks(vectors: Vectors) -> list[Vectors]:
    """Thousands of views by thousands of words at once would be the peak of a game's memory."""
    return [vectors[start : start + 128] for start in range(0, len(vectors), 128)]


def log_sum_exp(scores: Scores, axis: int) -> Scores:
    top = scores.max(axis=axis, keepdims=True)
    total: Scores = np.log(np.exp(scores - top).sum(axis=axis)) + top.squeeze(axis)
    return total
