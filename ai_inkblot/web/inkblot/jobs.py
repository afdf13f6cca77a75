"""The slow work of Inkblot, which runs in the worker processes."""

import gc
import io
import sys
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TypeVar

from cachetools import cached
from PIL import Image

from ai_inkblot import cards
from ai_inkblot.files.paths import cache_dir
from ai_inkblot.files.store import Store
from ai_inkblot.games.inkblot import Sight
from ai_inkblot.hosts.inkblot.thinker import Thinker
from ai_inkblot.hosts.minds import MindOptions, Minds
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.vision.reveal import shown_card

Result = TypeVar("Result")

CARD_PIXELS = 1200  # A phone's width in its own pixels, and more than the height of a 1080p television.
_HURRIED_PIXELS = 400  # A phone's width in the page's pixels. It takes about an eighth as long.


@cached({}, condition=threading.Condition())
def shared_minds(options: MindOptions) -> Minds:
    """Once loaded a mind is only read, so the threads share it."""
    minds = Minds(options)
    mind = minds.taught()
    mind.language.question_bank()
    mind.language.prepare()
    for notice in mind.language.notices:
        print(notice, file=sys.stderr)
    gc.freeze()  # Or each full collection would go through the whole lexicon while a question waits.
    return minds


def think(options: MindOptions, notebook: Notebook | None, method: Callable[..., Result], *arguments: object) -> Result:
    return method(Thinker(shared_minds(options), notebook), *arguments)


def paint(face: str, sight: Sight | None, *, is_hurried: bool = False) -> bytes:
    """The plain cards of the deck that ships are kept on the disk, as every table wants them."""
    pixels = _HURRIED_PIXELS if is_hurried else CARD_PIXELS
    store, key = _where_kept(face)
    if (kept := store.get([key]).get(key)) is None:
        if sight or is_hurried or face not in _shipped_faces():
            return _painted(_drawn(face, pixels), face, sight)
        picture = _painted(cards.draw_face(face, pixels), face, sight)
        store.put({key: picture})
        return picture
    if sight is None:
        return kept
    card = Image.open(io.BytesIO(kept))  # Decoding takes a tenth as long as drawing.
    return _painted(card.reduce(CARD_PIXELS // pixels), face, sight)


def bare_card(face: str, pixels: int) -> Image.Image:
    """From the disk if `paint` has kept it, which takes less time and memory than drawing it."""
    store, key = _where_kept(face)
    if (kept := store.get([key]).get(key)) is None:
        return cards.draw_face(face, pixels)
    return Image.open(io.BytesIO(kept)).resize((pixels, pixels), Image.Resampling.LANCZOS)


def _where_kept(face: str) -> tuple[Store, bytes]:
    return Store(cache_dir() / "cards-1.sqlite"), f"{face} {CARD_PIXELS}".encode()


@cache
def _shipped_faces() -> frozenset[str]:
    return frozenset(card.face for card in cards.full_deck())


def _painted(card: Image.Image, face: str, sight: Sight | None) -> bytes:
    encoded = io.BytesIO()
    picture = shown_card(card, face, sight.turn, sight.place, sight.text) if sight else card
    picture.save(encoded, "JPEG", quality=90)
    return encoded.getvalue()


@lru_cache(maxsize=32)
def _drawn(face: str, pixels: int) -> Image.Image:
    return cards.draw_face(face, pixels)
