"""Cards and decks."""

import csv
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image

from ai_inkblot.cards.blot import GENERATORS, USUAL_GENERATOR, make_blot
from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.files import image_files, shown
from ai_inkblot.cards.preprocess import read_blot
from ai_inkblot.cards.press import footprint
from ai_inkblot.cards.shapes.medleys import compose_medley
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.paths import DATA_DIR

# How many of 100 backs each category has. People see creatures in blots most readily.
_BACKS = {
    "animal": 14,
    "sea creature": 9,
    "fantasy creature": 10,
    "person": 9,
    "body part": 5,
    "plant": 6,
    "food": 5,
    "clothing": 5,
    "vehicle": 5,
    "household object": 5,
    "building": 4,
    "instrument": 4,
    "tool": 4,
    "toy": 5,
    "nature": 5,
    "symbol": 5,
}
CATEGORIES = tuple(_BACKS)
PRINTED_CARDS = 100
_FEWEST_IMAGE_CARDS = 32
_QUARTER_TURNS = (None, Image.Transpose.ROTATE_90, Image.Transpose.ROTATE_180, Image.Transpose.ROTATE_270)


@dataclass(frozen=True)
class Card:
    """`face` is a generated blot, such as "ink1:SEED", or an image file's absolute path. `category` is on the back."""

    face: str
    category: str


@dataclass(frozen=True)
class CardReading:
    """Something that a card can be seen as: how the card is turned for it, and the code of its place."""

    name: str
    turn: int
    place: str


def blot_face(seed: int, generator: str = USUAL_GENERATOR) -> str:
    return f"{generator}:{seed}"


def load_deck() -> tuple[Card, ...]:
    """The 100 cards that are printed, as the published game has."""
    return full_deck()[:PRINTED_CARDS]


@cache
def full_deck() -> tuple[Card, ...]:
    """The cards that are played with on a screen."""
    return tuple(Card(row["face"], row["category"]) for row in _rows("deck.csv"))


def shipped_suits(face: str) -> dict[str, float] | None:
    """The categories in which a card of the deck has good readings; None for any other blot."""
    rows = _reading_rows().get(face)
    return dict.fromkeys((row["category"] for row in rows), 0.0) if rows else None


def shipped_readings(face: str, category: str) -> list[CardReading]:
    """The good readings of a card of the deck, the best first."""
    rows = (row for row in _reading_rows().get(face, ()) if row["category"] == category)
    return [CardReading(row["name"], int(row["turn"]), row["place"]) for row in rows]


def _rows(file_name: str) -> list[dict[str, str]]:
    with (DATA_DIR / file_name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def _reading_rows() -> dict[str, list[dict[str, str]]]:
    by_face: dict[str, list[dict[str, str]]] = {}
    for row in _rows("readings.csv"):
        by_face.setdefault(row["face"], []).append(row)
    return by_face


def fresh_deck(seed: int, count: int = 100, generator: str = USUAL_GENERATOR) -> tuple[Card, ...]:
    """New blots, with categories in the usual proportions."""
    if count < 1:
        raise InkblotError(f"A deck cannot have {count} cards; ask for at least 1.")
    chance = Chance(seed, "deck")
    first = chance.count(0, 10**12)
    faces = [blot_face(first + number, generator) for number in range(count)]
    return with_backs(faces, chance)


def deck_from_images(folder: str | os.PathLike[str], seed: int) -> tuple[Card, ...]:
    """A deck of a folder's images. A few images are each used on several cards, so that every category comes up."""
    files = [path.absolute() for path in image_files(folder)]
    for path in files:
        read_blot(path, 64)  # A bad file should stop the game before it starts, not in the middle.
    copies = -(-_FEWEST_IMAGE_CARDS // len(files))
    return with_backs([str(path) for path in files] * copies, Chance(seed, "deck"))


def backs_in_100() -> list[int]:
    """For each of `CATEGORIES`."""
    return list(_BACKS.values())


def with_backs(faces: list[str], chance: Chance) -> tuple[Card, ...]:
    # Every category once and then the rest of the 100, so that a short deck is varied too.
    rest = [category for category, cards in _BACKS.items() for _ in range(cards - 1)]
    backs = chance.shuffled(CATEGORIES) + chance.shuffled(rest)
    dealt = chance.shuffled(backs[number % len(backs)] for number in range(len(faces)))
    return tuple(map(Card, faces, dealt))


def draw_face(face: str, size: int) -> Image.Image:
    """A card's face as a greyscale square."""
    if not re.match(r"ink\d+:", face):
        return read_blot(face, size)
    if not (known := re.fullmatch(rf"({'|'.join(GENERATORS)}):(-?\d{{1,100}})", face)):
        raise InkblotError(f"This version cannot draw the card {shown(face)}; upgrade ai-inkblot or start a new game.")
    return make_blot(int(known[2]), size, generator=known[1])


def generated_seed(face: str, generator: str) -> int | None:
    """None unless that generator made the face."""
    known = re.fullmatch(rf"{generator}:(-?\d{{1,100}})", face)
    return int(known[1]) if known else None


def draw_figure(face: str) -> Image.Image | None:
    """A mask of the main figure of an ink2 blot."""
    if (seed := generated_seed(face, "ink2")) is None:
        return None
    medley = compose_medley(seed)
    return footprint(medley.patches, medley.figure, seed)


def turned(image: Image.Image, turn: int) -> Image.Image:
    """A copy after `turn` quarter turns counter-clockwise."""
    rotation = _QUARTER_TURNS[turn % 4]
    return image.copy() if rotation is None else image.transpose(rotation)


def export_deck(cards: Iterable[Card], folder: str | os.PathLike[str], size: int = 768) -> list[Path]:
    """Write each face as a PNG named by its number and its back, such as 007-sea-creature.png."""
    paths = []
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for number, card in enumerate(cards, start=1):
            back = re.sub(r"\W+", "-", card.category)
            paths.append(Path(folder) / f"{number:03}-{back}.png")
            draw_face(card.face, size).save(paths[-1], compress_level=3)
    except OSError as error:
        raise InkblotError(
            f"Cannot write the cards to {shown(folder)} ({error.strerror}); choose a folder that you can write to."
        ) from error
    return paths
