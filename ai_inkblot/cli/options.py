"""Options and names that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ai_inkblot.errors import InkblotError

if TYPE_CHECKING:
    from ai_inkblot.hosts.minds import MindOptions

MAX_PAUSE = 600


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


class Deal(StrEnum):
    SUITED = "suited"
    RANDOM = "random"


class Answers(StrEnum):
    FACTS = "facts"
    CLIP = "clip"


ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="MODEL", help="best (an 813 MB download), a hub id, ARCH:TAG or a folder. [default: InkCLIP]"
    ),
]
WordsOption = Annotated[
    list[Path] | None,
    typer.Option("--words", metavar="FILE", help="Your own concepts and categories, as CSV or a list. Repeatable."),
]
EncodingOption = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="Of your files that are not Unicode, such as cp1252."),
]
AnswersOption = Annotated[
    Answers | None,
    typer.Option("--answers", help="Answer from facts, or by image-text similarity alone. [default: facts]"),
]
DealOption = Annotated[
    Deal | None,
    typer.Option("--deal", help="Give each blot a category that suits it, or shuffle plainly. [default: suited]"),
]
FreshOption = Annotated[bool, typer.Option("--fresh", help="Play with newly generated blots.")]
ImagesOption = Annotated[
    Path | None,
    typer.Option("--images", metavar="DIR", help="Play with your own pictures, or say where a saved game's are now."),
]
SavedArgument = Annotated[Path | None, typer.Argument(metavar="LOG", help="With --resume, the game to go on with.")]
NamesOption = Annotated[
    list[str] | None,
    typer.Option("--name", "-n", metavar="NAME", help="A person at this keyboard. Repeat it for each."),
]
SeedOption = Annotated[int | None, typer.Option("--seed", help="The same seed and moves give the same game.")]
ResumeOption = Annotated[bool, typer.Option("--resume", help="Go on with LOG, or the latest unfinished game.")]
SaveOption = Annotated[Path | None, typer.Option("--save", metavar="FILE", help="Save a new game here.")]


def check_session(pause: float, saved: Path | None, *, resume: bool, is_set_up: bool) -> None:
    """`is_set_up` says that options for a new game were given."""
    if not 0 <= pause <= MAX_PAUSE:
        raise InkblotError(f"--pause cannot be {pause:g}; give 0 to {MAX_PAUSE} seconds.")
    if resume and is_set_up:
        raise InkblotError("A saved game keeps its own players, cards and rules; drop --resume or those options.")
    if saved and not resume:
        raise InkblotError(f"Add --resume to go on with {saved}, or use --save to start a new game there.")


def mind_options(
    model: str | None, words: list[Path] | None, answers: Answers | None = None, encoding: str | None = None
) -> "MindOptions":
    from ai_inkblot.hosts.minds import MindOptions

    if model and Path(model).expanduser().is_dir():
        model = str(Path(model).expanduser().absolute())
    return MindOptions(model, tuple(str(path.absolute()) for path in words or ()), answers and answers.value, encoding)
