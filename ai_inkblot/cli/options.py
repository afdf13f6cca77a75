"""Options and names that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

BACKGROUND_THREAD = "ai-inkblot background"


class Graphics(StrEnum):
    AUTO = "auto"
    KITTY = "kitty"
    ITERM = "iterm"
    SIXEL = "sixel"
    BLOCKS = "blocks"
    PLAIN = "plain"


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Answers(StrEnum):
    FACTS = "facts"
    CLIP = "clip"


ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="MODEL", help="An open_clip model: ARCH:TAG, hf-hub:ORG/REPO or a folder. [default: InkCLIP]"
    ),
]
WordsOption = Annotated[
    list[Path] | None,
    typer.Option("--words", metavar="FILE", help="Your own concepts and categories, as CSV or a list. Repeatable."),
]
