"""The games that the server offers. The page loads each one's screen from static/NAME/game.js."""

from ai_inkblot.web.inkblot.game import InkblotGame
from ai_inkblot.web.inkblot.options import InkblotOptions
from ai_inkblot.web.room import AnyGame
from ai_inkblot.web.truth.game import TruthGame


def all_games(inkblot: InkblotOptions) -> list[AnyGame]:
    return [InkblotGame(inkblot), TruthGame()]
