"""The slow work of Inkblot, which runs in the worker processes."""

import gc
import io
import sys
import threading
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from PIL import Image

import ai_inkblot
from ai_inkblot import cards
from ai_inkblot.engine import Decision, Seat
from ai_inkblot.files.paths import cache_dir
from ai_inkblot.files.store import Store
from ai_inkblot.games.inkblot import Sight, View
from ai_inkblot.players import AIPlayer
from ai_inkblot.vision.reveal import shown_card

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind

Model = tuple[str | None, tuple[str, ...], str]  # The arguments of `load`.

CARD_PIXELS = 1200  # A phone's width in its own pixels, and more than the height of a 1080p television.
_loading = threading.Lock()


@lru_cache(maxsize=2)
def _loaded(model: Model, corrected_at: int | None) -> "Mind":
    mind = ai_inkblot.load(model[0], words=model[1], answers=model[2], corrections=corrected_at is not None)
    mind.language.question_bank()
    mind.language.prepare()
    for notice in mind.notices:
        print(notice, file=sys.stderr)
    gc.freeze()  # Or each full collection would go through the whole lexicon while a question waits.
    return mind


def _mind(model: Model, is_taught: bool = True) -> "Mind":
    """Once loaded it is only read, so the threads share it. It is loaded again when it has been corrected."""
    from ai_inkblot.language.knowledge.corrections import corrections_file

    with _loading:
        return _loaded(
            model, corrections_file().stat().st_mtime_ns if is_taught and corrections_file().is_file() else None
        )


def solo_mind(is_taught: bool) -> "Mind":
    return _mind((None, (), "facts"), is_taught)


def categories(model: Model) -> list[str]:
    return _mind(model).categories()


def choose(model: Model, seat: Seat, seed: int, view: View) -> Decision | None:
    assert seat.personality and seat.level
    return AIPlayer(_mind(model), seat.personality, seat.level, seed).choose(view)


def suits(model: Model, face: str) -> dict[str, float]:
    return _mind(model).suits(face)


def screen(model: Model, question: str, category: str) -> str | None:
    return _mind(model).screen(question, category)


def fits(model: Model, text: str, category: str) -> bool | None:
    return _mind(model).fits(text, category)


@lru_cache(maxsize=256)
def suggest(model: Model, category: str, clues: tuple[tuple[str, bool], ...], variety: str) -> list[str]:
    from ai_inkblot.hosts.inkblot.suggestions import suggestions

    return suggestions(_mind(model), category, clues, variety)


def paint(face: str, sight: Sight | None) -> bytes:
    """The plain cards of the deck that ships are kept on the disk, as every table wants them."""
    if face not in _shipped_faces():
        return _painted(_drawn(face), face, sight)
    if sight:  # Decoding takes a tenth as long as drawing.
        return _painted(Image.open(io.BytesIO(paint(face, None))), face, sight)
    store, key = Store(cache_dir() / "cards-1.sqlite"), f"{face} {CARD_PIXELS}".encode()
    if (picture := store.get([key]).get(key)) is None:
        store.put({key: (picture := _painted(_drawn(face), face, sight))})
    return picture


@cache
def _shipped_faces() -> frozenset[str]:
    return frozenset(card.face for card in cards.full_deck())


def _painted(card: Image.Image, face: str, sight: Sight | None) -> bytes:
    encoded = io.BytesIO()
    picture = shown_card(card, face, sight.turn, sight.place, sight.text) if sight else card
    picture.save(encoded, "JPEG", quality=90)
    return encoded.getvalue()


@lru_cache(maxsize=32)
def _drawn(face: str) -> Image.Image:
    return cards.draw_face(face, CARD_PIXELS)
