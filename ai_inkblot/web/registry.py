"""The games that the server offers. The page loads each one's screen from static/NAME/game.js."""

from ai_inkblot.games.registry import GAMES
from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.web.room import AnyGame


def all_games(inkblot: InkblotOptions) -> list[AnyGame]:
    """A game that is played only in the browser may simply be added to this list."""
    return [listing.part("web.{}.game").create(inkblot) for listing in GAMES.values()]
