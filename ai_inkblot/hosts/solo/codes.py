"""A challenge as a code. It holds the whole puzzle, so it needs no server, and is scrambled so that it shows nothing.

Whoever runs this file can read a code: it keeps a friend from seeing the word by accident, and no more.
"""

import base64
import hashlib
import re
import struct
import zlib
from dataclasses import dataclass, replace

from ai_inkblot.engine import InvalidActionError
from ai_inkblot.games.inkblot import Ask, Sight
from ai_inkblot.games.solo.rules import Puzzle
from ai_inkblot.vision.places import Place

LONGEST_CODE = 1500
_VERSION = 1
# A code holds positions in these, so they may only grow at the end.
_CATEGORIES = (
    *("animal", "sea creature", "fantasy creature", "person", "body part", "plant", "food", "clothing", "vehicle"),
    *("household object", "building", "instrument", "tool", "toy", "nature", "symbol"),
)
_PLACES = ("whole", "part", "pair", "reflected", "white")
_STEPS = 192  # To a card's side.
_FIELDS = struct.Struct("!2sBI4B4B")  # Salt; generator and seed; turn, category, par and kind of place; the box.
_CHECK_BYTES = 4
_PADDED_TO = 20  # Bytes, so that a code's length does not tell the word's.
_MOST_TEXT = 4000


@dataclass(frozen=True)
class Challenge:
    puzzle: Puzzle
    answers: tuple[tuple[str, bool], ...] | None = None  # Its maker's, if the AI did not know the word.


def code_of(challenge: Challenge, maker: str = "") -> str:
    """Two makers who see the same thing get different codes, and so their own friends' results."""
    puzzle, place = challenge.puzzle, Place.parse(challenge.puzzle.place)
    generator, seed = map(int, puzzle.face.removeprefix("ink").split(":"))
    fields = _FIELDS.pack(
        *(hashlib.sha256(maker.encode()).digest(), generator, seed),
        *(puzzle.turn, _CATEGORIES.index(puzzle.category), puzzle.par or 0, _PLACES.index(place.kind)),
        *(round(edge * _STEPS) for edge in place.box),
    )
    word = puzzle.secret.encode() + b"\0"
    content = fields + word + bytes(-len(word) % _PADDED_TO)
    if challenge.answers is not None:
        content += zlib.compress("\n".join(f"{yes:d}{question}" for question, yes in challenge.answers).encode(), 9)
    check = _check(content)
    return base64.b32encode(bytes([_VERSION]) + check + _scrambled(content, check)).decode().rstrip("=").lower()


def challenge_of(text: str) -> Challenge:
    """From a code, or a link or a command that ends in one. Its puzzle's `code` is the tidy form."""
    code = re.sub(r"(?s).*(/c/|challenge )|[/?#].*", "", text[: 2 * LONGEST_CODE])
    code = re.sub(r"[\s\"'<>.]", "", code).lower()
    try:
        stored = base64.b32decode(code + "=" * (-len(code) % 8), casefold=True)
        check = stored[1 : 1 + _CHECK_BYTES]
        content = _scrambled(stored[1 + _CHECK_BYTES :], check)
        if len(code) > LONGEST_CODE or check != _check(content):
            raise ValueError
        if stored[0] != _VERSION:
            raise InvalidActionError("That challenge was made by a later version of ai-inkblot; upgrade to play it.")
        challenge = _unpacked(content)
    except (ValueError, IndexError, struct.error, zlib.error):
        raise InvalidActionError("That challenge's code is cut off or mistyped; copy the whole of it again.") from None
    return replace(challenge, puzzle=replace(challenge.puzzle, code=code))


def _unpacked(content: bytes) -> Challenge:
    """Anyone can forge a code, so its text is checked as typed text is."""
    _, generator, seed, turn, category, par, kind, *edges = _FIELDS.unpack_from(content)
    word, _, rest = content[_FIELDS.size :].partition(b"\0")
    place = Place.parse(f"{_PLACES[kind]}:{','.join(f'{edge / _STEPS:.3f}' for edge in edges)}")
    sight, answers = Sight(word.decode(), turn, place.code), None
    if packed := rest.lstrip(b"\0"):
        lines = zlib.decompressobj().decompress(packed, _MOST_TEXT).decode().splitlines()
        answers = tuple((Ask(line[1:]).text, line[0] == "1") for line in lines[:40])
    face = f"ink{generator}:{seed}"
    puzzle = Puzzle("challenge", face, _CATEGORIES[category], sight.text, turn, sight.place, par=par or None)
    return Challenge(puzzle, answers)


def _check(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()[:_CHECK_BYTES]


def _scrambled(content: bytes, key: bytes) -> bytes:
    """Doing it twice gives the content back."""
    return bytes(a ^ b for a, b in zip(content, hashlib.shake_256(key).digest(len(content)), strict=True))
