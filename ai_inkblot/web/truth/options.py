"""What the host chooses for a day of The Truth."""

from typing import Annotated, Literal

from pydantic import Field

from ai_inkblot.games.truth import Setup, State, View
from ai_inkblot.games.truth.setup import MAX_ROUNDS, MAX_SECONDS, MIN_SECONDS
from ai_inkblot.web.game import Match, Settings


class TruthSettings(Settings):
    seconds: Annotated[int, Field(ge=MIN_SECONDS, le=MAX_SECONDS)] | None = None  # By default, to suit the table.
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None  # By default, until the host ends the day.
    house_rule: Annotated[int, Field(ge=1, le=MAX_SECONDS)] | Literal["round"] | None = None


TruthMatch = Match[TruthSettings, Setup, State, View]
