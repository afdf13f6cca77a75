"""A solo game's card as it may be shown. Each picture is first a small description, which a cache can go by."""

from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

from ai_inkblot.cards import draw_face
from ai_inkblot.cards.deck import shipped_readings
from ai_inkblot.games.inkblot import Sight
from ai_inkblot.hosts.inkblot.exhibits import Candidates, Role, candidates
from ai_inkblot.hosts.solo.record import Game
from ai_inkblot.vision.reveal import shown_card

SIDE = 900
Draw = Callable[[str, int], Image.Image]  # Gives the bare card of a face, at a size.


@dataclass(frozen=True)
class CardPicture:
    face: str
    size: int = SIDE
    turn: int = 0
    place: str | None = None
    thing: str | None = None

    def image(self, draw: Draw = draw_face) -> Image.Image:
        return shown_card(draw(self.face, self.size), self.face, self.turn, self.place, self.thing)


def candidates_of(game: Game) -> Candidates:
    """What may be drawn on the card of a finished game."""
    state = game.table.state
    puzzle, guesses = state.puzzle, [attempt.text for attempt in state.attempts]
    if state.is_stump:
        yours = state.told.text if state.told else guesses[-1] if state.is_found else "nothing"
        return candidates(Sight(yours, state.turn or 0), (), guesses)
    readings = shipped_readings(puzzle.face, puzzle.category)
    others = [Sight(each.name, each.turn, each.place) for each in readings if each.name != puzzle.secret]
    answer, *rest = candidates(Sight(puzzle.secret, puzzle.turn, puzzle.place), others, guesses)
    first: list[tuple[Role, Sight]] = [("first", _first_sight(game, others))] if state.first_look else []
    return (answer, *first, *rest)


def _first_sight(game: Game, others: list[Sight]) -> Sight:
    """A reading that the deck lists is drawn where the deck has it."""
    typed = Sight(game.table.state.first_look or "", game.puzzle.turn)
    return next((sight for sight in others if sight.text == game.notes.get("first_word")), typed)


def hinted_place(game: Game) -> str | None:
    """Where the thing is, once the player has paid for that."""
    return game.puzzle.place if game.table.state.is_hinted else None


def drawing(game: Game, number: int = 0, size: int = SIDE) -> CardPicture:
    """A finished game's card, with one of its candidates drawn on it. The first is the answer."""
    _, sight = candidates_of(game)[number]
    return CardPicture(game.puzzle.face, size, sight.turn, sight.place, sight.text)
