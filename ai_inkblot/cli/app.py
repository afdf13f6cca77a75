"""The commands, gathered."""

from typing import Annotated

import typer

from ai_inkblot.cli import corrections, experiment, export_games, replay, serve, solo, stimuli, study
from ai_inkblot.games.registry import GAMES

# Plain help, because importing rich to draw boxes would take longer than everything else together.
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(solo.daily)
app.command()(solo.stump)
app.command()(solo.challenge)
app.command()(solo.gallery)
for listing in GAMES.values():
    listing.part("cli.{}").add_commands(app)
app.command()(serve.serve)
app.command()(replay.replay)
app.command()(study.study)
app.command()(stimuli.stimuli)
app.command()(experiment.experiment)
app.command()(experiment.collect)
app.command()(export_games.export_games)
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
    """The party game Inkblot, with AI players who really look at the card. Start with: ai-inkblot daily"""
