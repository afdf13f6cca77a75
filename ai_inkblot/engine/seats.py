"""Who sits at the table. Everywhere else a seat is its index, counted clockwise."""

from collections.abc import Sequence
from dataclasses import dataclass

from ai_inkblot.engine.errors import SetupError
from ai_inkblot.text import checked_text

MAX_NAME = 20


@dataclass(frozen=True)
class Seat:
    """A person, or an AI if it has a personality and a level."""

    name: str
    personality: str | None = None
    level: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", checked_text(self.name, "name", MAX_NAME, SetupError))
        if (self.personality is None) != (self.level is None):
            raise SetupError(
                f"{self.name} needs both a personality and a level to be an AI, or neither to be a person."
            )

    @property
    def is_ai(self) -> bool:
        return self.personality is not None


def check_seats(seats: Sequence[Seat], fewest: int, most: int) -> None:
    """Refuse a table of the wrong size, or one where a name would be ambiguous."""
    if not fewest <= len(seats) <= most:
        raise SetupError(f"This game is for {fewest} to {most} players, not {len(seats)}; change the number of seats.")
    seen = set()
    for seat in seats:
        if seat.name.casefold() in seen:
            raise SetupError(f"Two players are called {seat.name}; give each a different name.")
        seen.add(seat.name.casefold())
