"""A solo game's card, and the keepsake to send to a friend."""

import textwrap

from PIL import Image, ImageDraw, ImageFont

from ai_inkblot.cards import draw_face
from ai_inkblot.cards.deck import shipped_readings
from ai_inkblot.games.inkblot import Sight
from ai_inkblot.hosts.inkblot.exhibits import Candidates, candidates
from ai_inkblot.hosts.solo.record import Game
from ai_inkblot.hosts.solo.summary import summary
from ai_inkblot.vision.reveal import shown_card

_SIDE = 900


def candidates_of(game: Game) -> Candidates:
    """What may be drawn on the card of a finished game."""
    state = game.table.state
    puzzle, guesses = state.puzzle, [attempt.text for attempt in state.attempts]
    if puzzle.kind == "stump":
        return candidates(Sight(state.told.text if state.told else guesses[-1], state.turn or 0), (), guesses)
    readings = shipped_readings(puzzle.face, puzzle.category)
    others = [Sight(each.name, each.turn, each.place) for each in readings if each.name != puzzle.secret]
    return candidates(Sight(puzzle.secret, puzzle.turn, puzzle.place), others, guesses)


def hinted_place(game: Game) -> str | None:
    """Where the AI saw its thing, once the player has paid for that."""
    state = game.table.state
    return state.puzzle.place if state.is_hinted else None


def card_picture(game: Game, size: int = _SIDE, number: int = 0) -> Image.Image:
    """Once the game is over it has that one of the candidates drawn on it. The first is the answer."""
    face, turn = game.table.state.puzzle.face, game.table.state.turn or 0
    if not game.table.is_over:
        return shown_card(draw_face(face, size), face, turn, hinted_place(game))
    _, sight = candidates_of(game)[number]
    return shown_card(draw_face(face, size), face, sight.turn, sight.place, sight.text)


def keepsake(game: Game) -> Image.Image:
    """Of a finished game."""
    ending, picture = summary(game), Image.new("RGB", (_SIDE, _SIDE + 230), "white")
    picture.paste(card_picture(game))
    lines = [(f"I saw {ending['yours']}.", 40, "#1d1a22"), (f"The AI saw {ending['theirs']}.", 40, "#ad2c1c")]
    for number, (text, size, colour) in enumerate([*lines, ("Inkblot. What do you see?", 28, "#655d56")]):
        font, line = (
            ImageFont.load_default(size if len(text) < 42 else 26),
            textwrap.shorten(text, 66, placeholder="..."),
        )
        ImageDraw.Draw(picture).text((_SIDE / 2, _SIDE + 40 + 62 * number), line, colour, font, "mm")
    return picture
