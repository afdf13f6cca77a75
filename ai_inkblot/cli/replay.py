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
    from typing import Any

    from ai_inkblot.cli.inkblot import recap as inkblot_recap
    from ai_inkblot.cli.saves import latest_save
    from ai_inkblot.cli.truth import recap as truth_recap
    from ai_inkblot.engine import SaveError, Table, read_log
    from ai_inkblot.engine.log import logged_game
    from ai_inkblot.games import inkblot, truth

    games: dict[str, Any] = {
        inkblot.Inkblot.name: (inkblot.Inkblot(), inkblot.summarise, inkblot_recap.print_game),
        truth.Truth.name: (truth.Truth(), truth.summarise, truth_recap.print_game),
    }
    log = log or latest_save()
    if (name := logged_game(log)) not in games:
        raise SaveError(f"{log} holds a game that this version of ai-inkblot lacks; upgrade to open it.")
    rules, summarise, print_game = games[name]
    record = read_log(log, rules)
    table = Table(rules, record.setup, moves=record.moves)
    if as_json:
        print(json.dumps(summarise(table.state)))
    else:
        print_game(table.view(), log)
