"""From the options of `play` to a setup: who sits where, and with which cards."""

import itertools
import random
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ai_inkblot import cards
from ai_inkblot.cli.options import Level
from ai_inkblot.engine import Seat, SetupError
from ai_inkblot.games.inkblot import Card, Setup
from ai_inkblot.games.inkblot.setup import DEFAULT_LAPS, MAX_SEATS, MIN_SEATS
from ai_inkblot.players import PERSONALITIES

USUAL_SEATS = 4


@dataclass(frozen=True)
class NewGame:
    names: tuple[str, ...] = ()
    ai: int | None = None
    level: Level | None = None
    first: str | None = None
    cutthroat: bool = False
    laps: int | None = None
    seed: int | None = None
    fresh: bool = False
    images: Path | None = None
    save: Path | None = None

    def setup(self) -> Setup:
        seed = new_seed() if self.seed is None else self.seed
        seats = self._seats(seed)
        laps = DEFAULT_LAPS if self.laps is None else self.laps
        return Setup(seats, self._deck(seed), seed, self._first_patient(seats), self.cutthroat, laps)

    def _seats(self, seed: int) -> tuple[Seat, ...]:
        people = [Seat(name) for name in self.names or ["You"]]
        count = max(USUAL_SEATS - len(people), 0) if self.ai is None else self.ai
        if count < 0:
            raise SetupError(f"--ai cannot be {count}; give 0 or more.")
        if not MIN_SEATS <= len(people) + count <= MAX_SEATS:
            raise SetupError(
                f"Inkblot is for {MIN_SEATS} to {MAX_SEATS} players, not {len(people) + count}; change --ai or --name."
            )
        taken = {person.name.casefold() for person in people}
        free = (seat for seat in _ai_seats(self.level or Level.NORMAL, seed) if seat.name.casefold() not in taken)
        return (*people, *itertools.islice(free, count))

    def _first_patient(self, seats: Sequence[Seat]) -> int:
        if self.first is None:
            # An AI is the Patient and another asks first, so that a newcomer sees each part before playing it.
            return next((seat for seat in (len(seats) - 2, len(seats) - 1) if seats[seat].is_ai), 0)
        for number, seat in enumerate(seats):
            if seat.name.casefold() == self.first.strip().casefold():
                return number
        raise SetupError(f"Nobody is called {self.first}; give --first one of {', '.join(s.name for s in seats)}.")

    def _deck(self, seed: int) -> tuple[Card, ...]:
        if self.images and self.fresh:
            raise SetupError("--images and --fresh each replace the deck; give only one.")
        if self.images:
            deck = cards.deck_from_images(self.images, seed)
        else:
            deck = cards.fresh_deck(seed) if self.fresh else cards.load_deck()
        return tuple(Card(card.face, card.category) for card in deck)


def new_seed() -> int:
    return secrets.randbelow(10**9)


def with_categories(setup: Setup, categories: Sequence[str]) -> Setup:
    """Put the user's own categories on a third of the backs, so that they come up in most games."""
    own = [category for category in categories if category not in cards.CATEGORIES]
    deck = list(setup.deck)
    rng = random.Random(setup.seed)
    backs = itertools.cycle(rng.sample(own, len(own)))
    for number, category in zip(rng.sample(range(len(deck)), len(deck) // 3), backs, strict=False):
        deck[number] = Card(deck[number].face, category)
    return replace(setup, deck=tuple(deck))


def rematch(setup: Setup, is_fresh: bool) -> Setup:
    seed = new_seed()
    faces = [card.face for card in (cards.fresh_deck(seed, len(setup.deck)) if is_fresh else setup.deck)]
    deck = tuple(Card(face, card.category) for face, card in zip(faces, setup.deck, strict=True))
    return replace(setup, deck=deck, seed=seed, first_patient=(setup.first_patient + 1) % len(setup.seats))


def _ai_seats(level: Level, seed: int) -> Iterator[Seat]:
    names = random.Random(seed).sample([each.name for each in PERSONALITIES], len(PERSONALITIES))
    for copy in itertools.count(1):
        for name in names:
            yield Seat(name if copy == 1 else f"{name} {copy}", name, level.value)
