"""`ai-inkblot truth`. Like every command, these import what they need as they run."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ai_inkblot.cli.options import (
    EncodingOption,
    Graphics,
    Level,
    NamesOption,
    ResumeOption,
    SavedArgument,
    SaveOption,
    SeedOption,
    check_session,
)

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="The Truth, a quiz game with secret cards. A team plays it on phones, with `ai-inkblot serve`.",
)

_Level = Annotated[
    Level | None, typer.Option(help="The AI answers 50%, 70% or 90% of questions rightly. [default: normal]")
]
_Minutes = Annotated[float | None, typer.Option(help="A round's length on the game's own clock. [default: 60]")]
_HouseRule = Annotated[
    str | None,
    typer.Option(
        metavar="SECONDS|round", help="How long you may not approach whoever took The Truth from you. [default: off]"
    ),
]
_Questions = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your own, as CSV, xlsx or text. [default: on Inkblot's rules]")
]


@app.command()
def play(
    saved: SavedArgument = None,
    names: NamesOption = None,
    ai: Annotated[int | None, typer.Option(help="How many AI players. [default: enough to make five seats]")] = None,
    level: _Level = None,
    rounds: Annotated[int | None, typer.Option(help="Rounds in the day. [default: 3]")] = None,
    minutes: _Minutes = None,
    house_rule: _HouseRule = None,
    questions: _Questions = None,
    encoding: EncodingOption = None,
    seed: SeedOption = None,
    resume: ResumeOption = False,
    save: SaveOption = None,
    plain: Annotated[bool, typer.Option("--plain", help="A scrolling transcript, as for a screen reader.")] = False,
    pause: Annotated[float, typer.Option(metavar="SECONDS", help="Your time to read each AI's move.")] = 1.0,
) -> None:
    """Play a day of The Truth in the terminal.

    With no options you sit down with four AI players, and learn as you go.
    """
    from ai_inkblot.cli.truth.new_day import NewDay
    from ai_inkblot.cli.truth.session import TruthSession

    wanted = NewDay(tuple(names or ()), ai, level, rounds, minutes, house_rule, questions, seed, encoding)
    check_session(pause, saved, resume=resume, is_set_up=wanted != NewDay() or save is not None)
    session = TruthSession()
    if resume:
        session.resume(saved)
    else:
        session.begin(wanted.setup(), save)
        session.remarks = wanted.remarks()
    session.play(Graphics.PLAIN if plain else Graphics.AUTO, pause)


@app.command()
def simulate(
    rounds: Annotated[int, typer.Option(help="Rounds in the day.")] = 200,
    players: Annotated[int, typer.Option(help="Seats, 3 to 50.")] = 5,
    seed: Annotated[int, typer.Option(help="The same seed gives the same day.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the day as one line of JSON.")] = False,
    level: _Level = None,
    minutes: _Minutes = None,
    house_rule: _HouseRule = None,
    questions: _Questions = None,
    encoding: EncodingOption = None,
    poker_faced: Annotated[
        bool, typer.Option("--poker-faced", help="A control: players approach at random, whatever they hold.")
    ] = False,
) -> None:
    """Play a day among AI players, and report how well the Lab Fire guessed."""
    from ai_inkblot.cli.truth import simulation
    from ai_inkblot.cli.truth.new_day import NewDay

    wanted = NewDay((), None, level, rounds, minutes, house_rule, questions, seed, encoding)
    setup = wanted.among_ai(players)
    for remark in wanted.remarks():
        print(remark, file=sys.stderr)
    simulation.run(setup, poker_faced=poker_faced, as_json=as_json)


@app.command("questions")
def list_questions(
    file: Annotated[Path | None, typer.Argument(help="CSV, xlsx or text. [default: the bank that ships]")] = None,
    encoding: EncodingOption = None,
) -> None:
    """Check a file of questions, and show how it was read."""
    from ai_inkblot.cli.truth.recap import print_bank
    from ai_inkblot.games.truth.bank import read_bank

    bank = read_bank(file, encoding=encoding)
    if bank.guess:
        print(bank.guess.remark, file=sys.stderr)
    print_bank(bank)


def add_commands(root: typer.Typer) -> None:
    root.add_typer(app, name="truth")
