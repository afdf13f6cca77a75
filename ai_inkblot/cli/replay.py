"""`ai-inkblot replay`."""

from pathlib import Path
from typing import Annotated

import typer


def replay(
    log: Annotated[Path | None, typer.Argument(metavar="LOG", help="A saved game. [default: the latest]")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the game as one line of JSON.")] = False,
) -> None:
    """Show a recorded game, with what each AI was thinking."""
    import json

    from ai_inkblot.cli.inkblot.saves import latest_save
    from ai_inkblot.engine import Table, read_log
    from ai_inkblot.games.inkblot import Inkblot, summarise

    log = log or latest_save()
    record = read_log(log, Inkblot())
    table = Table(Inkblot(), record.setup, moves=record.moves)
    if as_json:
        print(json.dumps(summarise(table.state)))
    else:
        from ai_inkblot.cli.inkblot.recap import print_game

        print_game(table.view(), log)
