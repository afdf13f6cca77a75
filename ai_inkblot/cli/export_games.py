"""`ai-inkblot export-games`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ai_inkblot.errors import InkblotError


def export_games(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the tables.")],
    logs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[LOGS]...", help="Saved games, or folders of them. [default: all of yours]"),
    ] = None,
    replace_names: Annotated[
        bool, typer.Option("--replace-names", help="Call people P1, P2 and so on, in what they typed too.")
    ] = False,
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write who is who to this CSV file.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace tables exported there before.")] = False,
) -> None:
    """Write recorded games as tidy CSV tables that tell people from AI players."""
    from ai_inkblot.files.csv_writer import write_csv
    from ai_inkblot.files.twins import write_twin
    from ai_inkblot.study import game_tables
    from ai_inkblot.text import one_line

    if key and not replace_names:
        raise InkblotError("--key lists the names that were replaced; add --replace-names or leave it out.")
    if key and (out.resolve() in key.resolve().parents or not key.parent.is_dir()):
        raise InkblotError("The key must not be shared with the tables; put it in another folder that exists.")
    if key and key.exists() and not overwrite:
        raise InkblotError(f"{key} already exists; choose another name or add --overwrite.")
    export = game_tables.export_games(logs, out, replace_names=replace_names, overwrite=overwrite)
    if key:
        write_csv(key, ("name", "alias"), export.aliases.items())
        if overwrite or not key.with_suffix(".xlsx").exists():
            write_twin(key)
    for reason in export.skipped.values():
        print(f"Skipped: {one_line(reason)}", file=sys.stderr)
    games = f"{len(export.games)} {'game' if len(export.games) == 1 else 'games'}"
    skipped = f", and skipped {len(export.skipped)}" if export.skipped else ""
    print(f"Wrote {games} as {len(export.files)} tables to {out}{skipped}")
