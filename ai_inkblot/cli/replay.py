"""`ai-inkblot replay`."""

from pathlib import Path
from typing import Annotated

import typer


def replay(
    log: Annotated[Path | None, typer.Argument(metavar="LOG", help="A saved game. [default: the latest]")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the game as one line of JSON.")] = False,
) -> None:
    """Show a recorded game of Inkblot or The Truth, with what each AI was thinking."""
    import json

    from ai_inkblot.cli.saves import latest_save
    from ai_inkblot.engine import SaveError, Table, read_log
    from ai_inkblot.engine.log import logged_game
    from ai_inkblot.games.registry import GAMES

    log = log or latest_save()
    if (game := GAMES.get(logged_game(log))) is None:
        raise SaveError(f"{log} holds a game that this version of ai-inkblot lacks; upgrade to open it.")
    rules = game.rules()
    record = read_log(log, rules)
    table = Table(rules, record.setup, moves=record.moves)
    if as_json:
        print(json.dumps(game.part("games.{}").summarise(table.state)))
    else:
        game.part("cli.{}.recap").print_game(table.view(), log)
