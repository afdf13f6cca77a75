"""A solo game's card, and the keepsake to send to a friend."""

import textwrap

from PIL import Image, ImageDraw, ImageFont

from ai_inkblot.cards import draw_face
from ai_inkblot.solo.record import Game
from ai_inkblot.solo.summary import summary
from ai_inkblot.vision.reveal import shown_card

_SIDE = 900


def marked_place(game: Game) -> str | None:
    """Where the AI saw its thing, once the player has paid for that or the game is over."""
    state = game.table.state
    return state.puzzle.place if state.is_hinted or state.is_decided else None


def card_picture(game: Game, size: int = _SIDE) -> Image.Image:
    state = game.table.state
    return shown_card(draw_face(state.puzzle.face, size), state.puzzle.face, state.turn or 0, marked_place(game))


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
