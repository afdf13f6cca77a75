"""The first Patient and the deck of a game."""

import itertools
import os
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ai_inkblot import cards
from ai_inkblot.cards.blot import NEWEST_GENERATOR
from ai_inkblot.engine import Seat, SetupError
from ai_inkblot.games.inkblot import Card, Setup
from ai_inkblot.hosts.seats import new_seed

USUAL_SEATS = 4


def usual_first_patient(seats: Sequence[Seat]) -> int:
    """An AI is the Patient and another asks first, so that a newcomer sees each part before playing it."""
    return next((seat for seat in (len(seats) - 2, len(seats) - 1) if seats[seat].is_ai), 0)


def choose_deck(seed: int, fresh: bool, images: Path | None) -> tuple[Card, ...]:
    if images and fresh:
        raise SetupError("--images and --fresh each replace the deck; give only one.")
    if images:
        deck = cards.deck_from_images(images, seed)
    else:
        deck = cards.fresh_deck(seed, generator=NEWEST_GENERATOR) if fresh else cards.full_deck()
    return tuple(Card(card.face, card.category) for card in deck)


def with_categories(setup: Setup, categories: Sequence[str]) -> Setup:
    """Put the user's own categories on a third of the backs, so that they come up in most games."""
    own = [category for category in categories if category not in cards.CATEGORIES]
    deck = list(setup.deck)
    rng = random.Random(setup.seed)
    backs = itertools.cycle(rng.sample(own, len(own)))
    for number, category in zip(rng.sample(range(len(deck)), len(deck) // 3), backs, strict=False):
        deck[number] = Card(deck[number].face, category)
    return replace(setup, deck=tuple(deck))


def is_missing(face: str) -> bool:
    return os.path.isabs(face) and not os.path.isfile(face)  # noqa: PTH113, PTH117 - Path's raise on odd names.


def with_pictures_found(setup: Setup, folder: Path | None) -> Setup:
    """Each picture that has gone is replaced by the file of its name in the folder, if that has one."""

    def found(card: Card) -> Card:
        moved = str(folder.expanduser().absolute() / Path(card.face).name) if folder else card.face
        return replace(card, face=moved) if is_missing(card.face) and not is_missing(moved) else card

    return replace(setup, deck=tuple(map(found, setup.deck)))


def rematch(setup: Setup, is_fresh: bool) -> Setup:
    seed = new_seed()
    fronts = cards.fresh_deck(seed, len(setup.deck), NEWEST_GENERATOR) if is_fresh else setup.deck
    faces = [card.face for card in fronts]
    deck = tuple(Card(face, card.category) for face, card in zip(faces, setup.deck, strict=True))
    return replace(setup, deck=deck, seed=seed, first_patient=(setup.first_patient + 1) % len(setup.seats))
