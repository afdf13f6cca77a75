"""What is chosen for Inkblot: once for the server, and by the host for each table."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from ai_inkblot.engine.seats import MAX_NAME
from ai_inkblot.games.inkblot import Setup, State, View
from ai_inkblot.games.inkblot.setup import DEFAULT_LAPS, MAX_LAPS
from ai_inkblot.hosts.match import Match, Settings


@dataclass(frozen=True)
class InkblotOptions:
    model: str | None = None
    words: tuple[str, ...] = ()
    answers: str | None = None
    fresh: bool = False
    images: Path | None = None
    deal: str = "suited"  # For a new table, whose host may change it.


class InkblotSettings(Settings):
    variant: Literal["classic", "cutthroat"] = "classic"
    deal: Literal["suited", "random"] = "suited"
    first: Annotated[str, Field(max_length=MAX_NAME)] = ""  # The first Patient's name; by default it moves round.
    laps: Annotated[int, Field(ge=1, le=MAX_LAPS)] = DEFAULT_LAPS
    turn_seconds: Annotated[int, Field(ge=0, le=600)] = 0  # 0 for no timer.


InkblotMatch = Match[InkblotSettings, Setup, State, View]
