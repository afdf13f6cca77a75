"""A model looking at blots."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from PIL import Image

from ai_inkblot.cards import make_blot, read_blot, read_image, turned
from ai_inkblot.cards.files import Source
from ai_inkblot.vision.cached import CachedEmbedder
from ai_inkblot.vision.embedder import Vectors
from ai_inkblot.vision.evidence import EmbeddedViews, Look, Scores, Vocabulary, log_sum_exp
from ai_inkblot.vision.views import MOST_VIEWS, View, views_of

_GENERAL_PROMPT = "a black silhouette of {}"
_IMAGES_AT_ONCE = 16
_GLANCE = 2  # Views: the whole and its readiest part. The rest serve to say where, at three times the cost.
_FIRST_TYPICAL_SEED = 10**15  # Far from any deck's.


class Eye:
    def __init__(self, clip: CachedEmbedder, vocabulary: Sequence[str]) -> None:
        self.clip, self.names = clip, vocabulary
        self.card_size = max(192, 2 * clip.traits.image_size)

    def similarity(self, images: Iterable[Source], texts: Sequence[str], most_views: int = _GLANCE) -> Scores:
        """[images, texts], on the scale of a cosine. It is the plain cosine unless the model is for ink."""
        text_vectors = self.clip.embed_texts(texts, cached=True)
        rows, stream = [np.empty((0, len(texts)), np.float32)], iter(images)
        while some := list(islice(stream, _IMAGES_AT_ONCE)):
            if not self.clip.traits.is_for_ink:
                rows.append(self.clip.embed_images([read_image(image) for image in some]) @ text_vectors.T)
                continue
            cards = [read_blot(image, self.card_size) for image in some]
            for views in self.embed([views_of(card, self.clip.traits.image_size, most_views) for card in cards]):
                evidence = self.vocabulary.evidence(views, text_vectors)
                rows.append(log_sum_exp(evidence, axis=0)[None] / self.clip.traits.logit_scale)
        return np.concatenate(rows)

    def look(self, cards: Sequence[Image.Image], *, cached: bool = True) -> list[Look]:
        """Cards are greyscale, with white paper."""
        embedded = self.embed([views_of(card, self.clip.traits.image_size) for card in cards], cached=cached)
        return [
            Look(views.places, self.evidence(views), card.copy, views.vectors.copy)
            for card, views in zip(cards, embedded, strict=True)
        ]

    def embed(self, views: Sequence[Sequence[View]], *, cached: bool = False) -> list[EmbeddedViews]:
        """Several cards' views in one pass."""
        vectors = self.clip.embed_images([view.picture for some in views for view in some], cached=cached)
        return [
            EmbeddedViews(tuple(view.place for view in some), tuple(view.weight for view in some), rows)
            for some, rows in zip(views, np.split(vectors, np.cumsum(list(map(len, views)))[:-1]), strict=True)
        ]

    def evidence(self, views: EmbeddedViews) -> Scores:
        """[places, names]. Words that suit every blot are held back, for variety."""
        return self.vocabulary.evidence(views, self.words) - self.favourite_penalty

    def describe(self, things: Sequence[str], *, cached: bool = False) -> Vectors:
        """Vectors for names of things, worded as this model understands them best."""
        prompt = "{}" if self.clip.traits.is_for_ink else _GENERAL_PROMPT
        return self.clip.embed_texts([prompt.format(thing) for thing in things], cached=cached)

    @cached_property
    def words(self) -> Vectors:
        return self.describe(self.names, cached=True)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.words, self.clip.traits.logit_scale)

    @cached_property
    def typical(self) -> Vectors:
        """Views of blots in general, against which one blot's scores are high or low."""
        if self.clip.shipped_typical is not None:
            return self.clip.shipped_typical
        return self.clip.remembered("typical blots 1", lambda: typical_blots(self.clip, count=24, views=2))

    @cached_property
    def favourite_penalty(self) -> Scores:
        return self.vocabulary.favourite_penalty(self.typical)


def typical_blots(clip: CachedEmbedder, count: int, views: int = MOST_VIEWS) -> Vectors:
    pictures, size = [], clip.traits.image_size
    for number in range(count):
        card = turned(make_blot(_FIRST_TYPICAL_SEED + number, max(192, size)), (0, 2, 0, 2, 1, 3)[number % 6])
        pictures += [view.picture for view in views_of(card, size, views)]
    return clip.embed_images(pictures)
