"""The commands, gathered."""

from typing import Annotated

import typer

from ai_inkblot.cli import corrections, export_games, replay, serve, stimuli, study
from ai_inkblot.games.registry import GAMES

# Plain help, because importing rich to draw boxes would take longer than everything else together.
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for listing in GAMES.values():
    listing.part("cli.{}").add_commands(app)
for command in (serve.serve, replay.replay, study.study, stimuli.stimuli, export_games.export_games):
    app.command()(command)
app.add_typer(corrections.app, name="corrections")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"ai-inkblot {version('ai-inkblot')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """The party game Inkblot, with AI players who really look at the card. Start with: ai-inkblot play"""
