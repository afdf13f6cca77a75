"""Making blots, the deck, and reading people's own images."""

from ai_inkblot.cards.blot import make_blot
from ai_inkblot.cards.deck import (
    CATEGORIES,
    Card,
    blot_face,
    deck_from_images,
    draw_face,
    export_deck,
    fresh_deck,
    full_deck,
    load_deck,
    turned,
)
from ai_inkblot.cards.files import MAX_PIXELS, ImageError, image_files, read_image
from ai_inkblot.cards.preprocess import read_blot
from ai_inkblot.cards.textures import TEXTURES

__all__ = [
    "CATEGORIES",
    "MAX_PIXELS",
    "TEXTURES",
    "Card",
    "ImageError",
    "blot_face",
    "deck_from_images",
    "draw_face",
    "export_deck",
    "fresh_deck",
    "full_deck",
    "image_files",
    "load_deck",
    "make_blot",
    "read_blot",
    "read_image",
    "turned",
]
