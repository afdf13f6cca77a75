"""The one list of games. The commands, the server, `replay` and `export-games` all read it.

A game called NAME has these, and each is imported only when it is needed:

games/NAME        the rules, and `summarise(state)`
cli/NAME          `add_commands(app)`, and `recap.print_game(view, log)`
web/NAME/game.py  `create(options)`, which gives its `Game`
"""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ai_inkblot.engine import Rules


@dataclass(frozen=True)
class Listing:
    name: str
    rules_class: str
    saves: str  # The folder for games played in the terminal.
    command: str  # The one that plays it.

    def part(self, pattern: str) -> Any:
        """One of its modules, such as "cli.{}.recap"."""
        return import_module(f"ai_inkblot.{pattern.format(self.name)}")

    def rules(self) -> "Rules[Any, Any, Any]":
        rules: Rules[Any, Any, Any] = getattr(self.part("games.{}"), self.rules_class)()
        return rules


GAMES: dict[str, Listing] = {}


def register_game(name: str, rules_class: str, *, saves: str, command: str) -> None:
    GAMES[name] = Listing(name, rules_class, saves, command)


register_game("inkblot", "Inkblot", saves="games", command="ai-inkblot play")
register_game("truth", "Truth", saves="truth", command="ai-inkblot truth play")
