"""What the host of a table chooses for Inkblot in the lobby."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from ai_inkblot.engine import Seat
from ai_inkblot.engine.seats import MAX_NAME
from ai_inkblot.games.inkblot import Setup, State, View
from ai_inkblot.games.inkblot.setup import DEFAULT_LAPS, MAX_LAPS
from ai_inkblot.hosts.inkblot.options import Variant
from ai_inkblot.hosts.match import Match, Settings


class InkblotSettings(Settings):
    variant: Literal["classic", "cutthroat"] = "classic"
    deal: Literal["suited", "random"] = "suited"
    first: Annotated[str, Field(max_length=MAX_NAME)] = ""  # The first Patient's name; by default it moves round.
    laps: Annotated[int, Field(ge=1, le=MAX_LAPS)] = DEFAULT_LAPS
    turn_seconds: Annotated[int, Field(ge=0, le=600)] = 0  # 0 for no timer.

    def variant_for(self, seats: Sequence[Seat]) -> Variant:
        first = next((number for number, seat in enumerate(seats) if seat.name == self.first), None)
        return Variant(first, self.variant == "cutthroat", self.laps, self.deal)


InkblotMatch = Match[InkblotSettings, Setup, State, View]
