"""Inkblot in the terminal. No rule lives here."""

import typer


def add_commands(root: typer.Typer) -> None:
    from ai_inkblot.cli import deck, look, play, simulate

    for command in (play.play, look.look, simulate.simulate):
        root.command()(command)
    root.add_typer(deck.app, name="deck")
