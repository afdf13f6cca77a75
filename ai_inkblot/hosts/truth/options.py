"""What the host chooses for a day of The Truth."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from ai_inkblot.engine import Seat
from ai_inkblot.games.truth import Setup, State, View
from ai_inkblot.games.truth.setup import DEFAULT_SECONDS, MAX_ROUNDS, MAX_SECONDS, MIN_SECONDS
from ai_inkblot.hosts.match import Match, Settings

_SECONDS_ALONE = 240


class TruthSettings(Settings):
    seconds: Annotated[int, Field(ge=MIN_SECONDS, le=MAX_SECONDS)] | None = None  # By default, to suit the table.
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None  # By default, until the host ends the day.
    house_rule: Annotated[int, Field(ge=1, le=MAX_SECONDS)] | Literal["round"] | None = None


TruthMatch = Match[TruthSettings, Setup, State, View]


def round_seconds(settings: TruthSettings, seats: Iterable[Seat]) -> int:
    is_alone = sum(not seat.is_ai for seat in seats) == 1
    return settings.seconds or (_SECONDS_ALONE if is_alone else DEFAULT_SECONDS)


def next_round_seconds(match: TruthMatch) -> int:
    state = match.table.state
    return round_seconds(match.settings, (state.seats[seat] for seat in state.present))
