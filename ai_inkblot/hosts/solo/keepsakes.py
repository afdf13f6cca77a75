"""Pictures to send to a friend: a result, and the preview of a challenge's link."""

from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from ai_inkblot.cards import draw_face
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.games.solo.rules import Puzzle
from ai_inkblot.hosts.solo.pictures import SIDE, CardPicture, Draw, drawing
from ai_inkblot.hosts.solo.record import Game
from ai_inkblot.hosts.solo.summary import marks, score_in_words, summary
from ai_inkblot.hosts.solo.wording import named
from ai_inkblot.text import one_line

_INK, _RED, _FAINT = "#1d1a22", "#ad2c1c", "#655d56"
_MARK_COLOURS = {"question": "#e4ded2", "hint": "#ffffff", "right": "#3d9a62", "hot": "#e8742c", "warm": "#f2c230"}
_MARK_COLOURS |= {"cool": "#4f8fdb", "cold": _INK}
_ROW, _MARK = 64, 44
_NO_SUCH_LETTER = "\U0010ffff"


@dataclass(frozen=True)
class Keepsake:
    card: CardPicture
    lines: tuple[tuple[str, str], ...]  # Each with its colour.
    marks: tuple[str, ...] = ()

    def image(self, draw: Draw = draw_face) -> Image.Image:
        rows = len(self.lines) + bool(self.marks) + 1
        picture = Image.new("RGB", (SIDE, SIDE + _ROW * rows + 30), "white")
        picture.paste(self.card.image(draw))
        pen, y = ImageDraw.Draw(picture), SIDE + _ROW // 2
        for text, colour in self.lines:
            _write(pen, text, (SIDE // 2, y), SIDE - 60, 40, colour)
            y += _ROW
        if self.marks:
            _draw_marks(pen, self.marks, y)
            y += _ROW
        _write(pen, "Inkblot. What do you see?", (SIDE // 2, y), SIDE, 28, _FAINT)
        return picture


@dataclass(frozen=True)
class Preview:
    """In the shape that chat programs show beside a link."""

    card: CardPicture
    category: str

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Preview":
        return cls(CardPicture(puzzle.face, 630, puzzle.turn), puzzle.category)

    def image(self, draw: Draw = draw_face) -> Image.Image:
        picture = Image.new("RGB", (1200, 630), "white")
        picture.paste(self.card.image(draw), (30, 0))
        pen = ImageDraw.Draw(picture)
        _write(pen, "Can you see it?", (920, 250), 480, 62, _INK)
        _write(pen, f"Category: {self.category}", (920, 340), 480, 38, _RED)
        _write(pen, "Inkblot", (920, 420), 480, 32, _FAINT)
        return picture


def keepsake(game: Game, *, with_answer: bool = False) -> Keepsake:
    """Of a finished game. A puzzle's shows only the bare card and the score, unless the answer is asked for."""
    state, puzzle, ending = game.table.state, game.puzzle, summary(game)
    if state.is_stump:
        seen = _i_saw(game.notes.get("thing") or (state.told.text if state.told else ending["yours"]))
        return Keepsake(drawing(game), ((seen, _INK), (f"The AI guessed {named(ending['theirs'])}.", _RED)))
    if not with_answer:
        lines = ((f"{puzzle.day or puzzle.kind.capitalize()} · {puzzle.category}", _INK), (score_in_words(state), _RED))
        return Keepsake(CardPicture(puzzle.face, SIDE, puzzle.turn), lines, tuple(marks(state)))
    seen = _i_saw(game.notes.get("first_word") or state.first_look or ending["yours"])
    return Keepsake(drawing(game), ((seen, _INK), (f"It was {ending['theirs']}.", _RED)))


def _i_saw(thing: str) -> str:
    return f"I saw {named(thing)}."


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(DATA_DIR / "fonts/DejaVuSans.ttf", size)


def drawable(text: str) -> str:
    """With "…" for each run of letters that the font lacks, which would be drawn as boxes."""
    box = bytes(_font(20).getmask(_NO_SUCH_LETTER))
    letters = ["…" if bytes(_font(20).getmask(letter)) == box else letter for letter in one_line(text)]
    return "".join(letter for before, letter in zip(["", *letters], letters, strict=False) if before + letter != "……")


def _write(pen: ImageDraw.ImageDraw, text: str, middle: tuple[int, int], room: int, size: int, colour: str) -> None:
    text = drawable(text)
    size = min(size, int(size * room / _font(size).getlength(text)))
    pen.text(middle, text, colour, _font(size), "mm")


def _draw_marks(pen: ImageDraw.ImageDraw, course: tuple[str, ...], y: int) -> None:
    step = _MARK + 10
    for number, mark in enumerate(course):
        x = (SIDE - step * (len(course) - 1)) // 2 + step * number
        box = (x - _MARK // 2, y - _MARK // 2, x + _MARK // 2, y + _MARK // 2)
        pen.rounded_rectangle(box, 7, _MARK_COLOURS[mark], _FAINT if mark == "hint" else None, 2)
        if mark == "hint":
            pen.text((x, y), "hint", _INK, _font(17), "mm")
