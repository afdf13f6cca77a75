"""From the options of `play` to a setup: who sits where, and with which cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ai_inkblot.cli.options import Deal, Level
from ai_inkblot.cli.seats import seats_for
from ai_inkblot.engine import Seat, SetupError
from ai_inkblot.games.inkblot import Card
from ai_inkblot.games.inkblot.setup import DEFAULT_LAPS, MAX_SEATS, MIN_SEATS
from ai_inkblot.hosts.inkblot.new_game import USUAL_SEATS, choose_deck
from ai_inkblot.hosts.inkblot.options import Variant
from ai_inkblot.hosts.seats import new_seed

_SIZES = (MIN_SEATS, USUAL_SEATS, MAX_SEATS)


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
    deal: Deal | None = None

    def table(self) -> tuple[tuple[Seat, ...], tuple[Card, ...], int, Variant]:
        """The seats, the deck, the seed and the variant."""
        seed = new_seed() if self.seed is None else self.seed
        seats = seats_for(self.names, self.ai, self.level, seed, game="Inkblot", sizes=_SIZES)
        laps = DEFAULT_LAPS if self.laps is None else self.laps
        variant = Variant(self._first_patient(seats), self.cutthroat, laps, (self.deal or Deal.SUITED).value)
        return seats, choose_deck(seed, self.fresh, self.images), seed, variant

    def _first_patient(self, seats: Sequence[Seat]) -> int | None:
        if self.first is None:
            return None
        for number, seat in enumerate(seats):
            if seat.name.casefold() == self.first.strip().casefold():
                return number
        raise SetupError(f"Nobody is called {self.first}; give --first one of {', '.join(s.name for s in seats)}.")
