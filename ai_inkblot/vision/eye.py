"""What a model sees in a blot: the evidence for each word at each place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ai_inkblot.cards import make_blot, read_blot, read_image, turned
from ai_inkblot.cards.files import Source
from ai_inkblot.vision.clip import Clip, Vectors
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.views import MOST_VIEWS, View, views_of

TYPICAL_BLOTS = "typical_blots.npy"
_FAVOURITE_PENALTY = 0.25  # The share of a word's average lead over all blots that is taken back.
_GENERAL_PROMPT = "a black silhouette of {}"
_IMAGES_AT_ONCE = 16
_GLANCE = 2  # Views: the whole and its readiest part. The rest serve to say where, at three times the cost.
_FIRST_TYPICAL_SEED = 10**15  # Far from any deck's.

Scores = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Look:
    """One card, one way up. `evidence[place, word]` is a log likelihood, for each word of the eye's vocabulary."""

    card: Image.Image
    places: tuple[Place, ...]
    vectors: Vectors
    evidence: Scores

    @cached_property
    def anywhere(self) -> Scores:
        return log_sum_exp(self.evidence, axis=0)

    def place_of(self, word: int) -> Place:
        return self.places[int(self.evidence[:, word].argmax())]


class Eye:
    def __init__(self, clip: Clip, vocabulary: Sequence[str]) -> None:
        self.clip = clip
        self.card_size = max(192, 2 * clip.image_size)
        self._vocabulary = vocabulary

    def similarity(self, images: Iterable[Source], texts: Sequence[str], most_views: int = _GLANCE) -> Scores:
        """[images, texts], on the scale of a cosine. It is the plain cosine unless the model was trained on ink."""
        text_vectors = self.clip.embed_texts(texts, cached=True)
        rows, stream = [np.empty((0, len(texts)), np.float32)], iter(images)
        while some := list(islice(stream, _IMAGES_AT_ONCE)):
            if not self.clip.is_for_ink:
                rows.append(self.clip.embed_images([read_image(image) for image in some]) @ text_vectors.T)
                continue
            cards = [read_blot(image, self.card_size) for image in some]
            for views, vectors in self._embed(cards, most_views, cached=False):
                evidence = self._evidence(views, vectors, text_vectors)
                rows.append(log_sum_exp(evidence, axis=0)[None] / self.clip.logit_scale)
        return np.concatenate(rows)

    def look(self, cards: Sequence[Image.Image], *, cached: bool = True) -> list[Look]:
        """Cards are greyscale, with white paper. Words that suit every blot are held back, for variety."""
        return [
            Look(
                card,
                tuple(view.place for view in views),
                vectors,
                self._evidence(views, vectors, self.words) - self._word_penalty,
            )
            for card, (views, vectors) in zip(cards, self._embed(cards, MOST_VIEWS, cached=cached), strict=True)
        ]

    def describe(self, things: Sequence[str], *, cached: bool = False) -> Vectors:
        """Vectors for names of things, worded as this model understands them best."""
        prompt = "{}" if self.clip.is_for_ink else _GENERAL_PROMPT
        return self.clip.embed_texts([prompt.format(thing) for thing in things], cached=cached)

    @cached_property
    def words(self) -> Vectors:
        return self.describe(self._vocabulary, cached=True)

    @cached_property
    def typical(self) -> Vectors:
        """Views of blots in general, against which one blot's scores are high or low."""
        shipped = self.clip.folder / TYPICAL_BLOTS
        if self.clip.is_for_ink and shipped.is_file():
            vectors: Vectors = np.load(shipped).astype(np.float32)
            return vectors
        return self.clip.remembered("typical blots 1", lambda: typical_blots(self.clip, count=24, views=2))

    def _embed(
        self, cards: Sequence[Image.Image], most_views: int, *, cached: bool
    ) -> list[tuple[list[View], Vectors]]:
        views = [views_of(card, self.clip.image_size, most_views) for card in cards]
        vectors = self.clip.embed_images([view.picture for some in views for view in some], cached=cached)
        return list(zip(views, np.split(vectors, np.cumsum([len(some) for some in views])[:-1]), strict=True))

    def _evidence(self, views: list[View], vectors: Vectors, texts: Vectors) -> Scores:
        weights = np.array([view.weight for view in views], np.float32)
        offsets = np.log(weights / weights.sum()) - self._log_total(vectors)
        evidence: Scores = self.clip.logit_scale * vectors @ texts.T + offsets[:, None]
        return evidence

    def _log_total(self, vectors: Vectors) -> Scores:
        """Turns a view's scores into log probabilities among the vocabulary, so that views can be compared."""
        return log_sum_exp(self.clip.logit_scale * vectors @ self.words.T, axis=1)

    @cached_property
    def _word_penalty(self) -> Scores:
        """Without it, a few words that suit ink in general would come first on most cards."""
        totals = np.concatenate([self._log_total(some) for some in _in_chunks(self.typical)])
        averages = [
            log_sum_exp(self.typical @ (self.clip.logit_scale * some.T) - totals[:, None], axis=0)
            for some in _in_chunks(self.words)
        ]
        lead = np.concatenate(averages) + np.float32(np.log(len(self.words) / len(self.typical)))
        penalty: Scores = _FAVOURITE_PENALTY * np.maximum(lead, 0)
        return penalty


def typical_blots(clip: Clip, count: int, views: int) -> Vectors:
    pictures = []
    for number in range(count):
        card = turned(
            make_blot(_FIRST_TYPICAL_SEED + number, max(192, clip.image_size)), (0, 2, 0, 2, 1, 3)[number % 6]
        )
        pictures += [view.picture for view in views_of(card, clip.image_size, views)]
    return clip.embed_images(pictures)


def _in_chunks(vectors: Vectors) -> list[Vectors]:
    """Thousands of views by thousands of words at once would be the peak of a game's memory."""
    return [vectors[start : start + 128] for start in range(0, len(vectors), 128)]


def log_sum_exp(scores: Scores, axis: int) -> Scores:
    top = scores.max(axis=axis, keepdims=True)
    total: Scores = np.log(np.exp(scores - top).sum(axis=axis)) + top.squeeze(axis)
    return total
