"""What is chosen for Inkblot, in the terminal or for a server."""

from dataclasses import dataclass, field
from pathlib import Path

from ai_inkblot.games.inkblot.setup import DEFAULT_LAPS
from ai_inkblot.hosts.minds import MindOptions


@dataclass(frozen=True)
class InkblotOptions:
    """For every game that one host runs."""

    mind: MindOptions = field(default_factory=MindOptions)
    fresh: bool = False
    images: Path | None = None
    deal: str = "suited"  # For a new table, whose host may change it.


@dataclass(frozen=True)
class Variant:
    """For one game."""

    first_patient: int | None = None  # By default it moves round from game to game.
    is_cutthroat: bool = False
    laps: int = DEFAULT_LAPS
    deal: str = "suited"
