"""A card of the deck as `best` saw it, for an eye that may be another model's and know other words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ai_inkblot.cards import draw_face, turned
from ai_inkblot.vision.deck_sight import deck_sight
from ai_inkblot.vision.embedder import Vectors
from ai_inkblot.vision.evidence import EmbeddedViews, Look
from ai_inkblot.vision.eye import Eye
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.views import picture_of

_PART = 0.3  # How readily a person looks at a part, for a word that was not shipped.


def deck_looks(eye: Eye, face: str) -> list[Look]:
    """The four turns. The eye's own model runs only for the words that were not shipped."""
    sight, columns, looks = deck_sight(), _shipped_columns(eye), []
    drawn = cache(partial(draw_face, face, eye.card_size))

    def card(turn: int) -> Image.Image:
        return turned(drawn(), turn)

    def vectors(turn: int, places: tuple[Place, ...]) -> Vectors:
        pictures = [picture_of(card(turn), place, eye.clip.traits.image_size) for place in places]
        return eye.clip.embed_images(pictures, cached=True)

    for turn, (places, shipped) in enumerate(sight.card(face).evidence(sight.vocabulary)):
        evidence = (shipped - sight.penalty)[:, columns]
        look = Look(places, evidence, partial(card, turn), partial(vectors, turn, places), (face, turn))
        if (is_new := columns < 0).any():
            evidence[:, is_new] = eye.evidence(_views(look))[:, is_new]
        looks.append(look)
    return looks


def with_more_words(eye: Eye, look: Look, words: Sequence[str]) -> Look:
    """The look, with a column of evidence for each of some words that the eye's own list lacks."""
    more = eye.vocabulary.evidence(_views(look), eye.describe(words, cached=True))
    return replace(look, evidence=np.hstack([look.evidence, more]), draw=lambda: look.card, embed=lambda: look.vectors)


def _views(look: Look) -> EmbeddedViews:
    weights = tuple(1 if place.kind == "whole" else _PART for place in look.places)
    return EmbeddedViews(look.places, weights, look.vectors)


@lru_cache(maxsize=4)
def _shipped_columns(eye: Eye) -> NDArray[np.intp]:
    """For each of the eye's names, its column in what was shipped, or -1."""
    shipped = {name: column for column, name in enumerate(deck_sight().names)}
    return np.array([shipped.get(name, -1) for name in eye.names])
