"""Hosts games of Inkblot: sets them up, deals suited cards, and takes people's moves. It never waits for the model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, fields, replace
from functools import partial
from typing import Any

from cachetools import LRUCache

from ai_inkblot.cards.deck import shipped_suits
from ai_inkblot.engine import Action, Move, Seat, Table
from ai_inkblot.games.inkblot import Card, Inkblot, Setup, State, View
from ai_inkblot.hosts.inkblot.new_game import usual_first_patient, with_categories
from ai_inkblot.hosts.inkblot.options import InkblotOptions, Variant
from ai_inkblot.players.inkblot.dealer import Suits, arrange

InkblotTable = Table[Setup, State, View]

_AI_ONLY = ("place", "others", "wording", "hedge", "offers")
_SUITS_KEPT = 5000


class InkblotHost:
    """One serves any number of tables. `size_up` may supply the suits of a card that is about to be dealt."""

    def __init__(self, options: InkblotOptions, size_up: Callable[[str], Suits | None] = lambda _: None) -> None:
        self.options = options
        self.rules = Inkblot(arrange=partial(arrange, self._suits_of))
        self.categories: Sequence[str] = ()  # The mind's. A game with the players' own words needs them.
        self.sized_up: LRUCache[str, Suits] = LRUCache(_SUITS_KEPT)
        self._size_up = size_up

    @property
    def log_options(self) -> dict[str, Any]:
        return asdict(self.options.mind) | {"fresh": self.options.fresh}

    def new_setup(
        self, seats: Sequence[Seat], deck: tuple[Card, ...], seed: int, variant: Variant, games_begun: int = 0
    ) -> Setup:
        first = variant.first_patient
        if first is None:
            first = (usual_first_patient(seats) + games_begun) % len(seats)
        setup = Setup(tuple(seats), deck, seed, first, variant.is_cutthroat, variant.laps, variant.deal)
        return with_categories(setup, self.categories) if self.options.mind.words else setup

    def play(self, table: InkblotTable, seat: int, action: Action) -> Move:
        """A person's move, without the fields that are an AI's to give."""
        unclaimed = {field.name: field.default for field in fields(action) if field.name in _AI_ONLY}
        return table.act(seat, replace(action, **unclaimed))

    def unknown_faces(self, faces: Iterable[str]) -> list[str]:
        """Those that the model has to look at before they can be dealt a category that suits them."""
        is_shipped = shipped_suits if self.options.mind.knows_the_deck else lambda _: None
        return [face for face in faces if not is_shipped(face) and face not in self.sized_up]

    def _suits_of(self, face: str) -> Suits | None:
        suits = self._size_up(face) if self.unknown_faces([face]) else self.sized_up.get(face)
        return suits or shipped_suits(face)


def seed_of_seat(table: InkblotTable, seat: int) -> int:
    """For the AI player in it."""
    return table.state.setup.seed + seat
