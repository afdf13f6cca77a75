"""A card as characters, and in the system's own picture viewer."""

import contextlib
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from PIL import Image

from ai_inkblot import cards
from ai_inkblot.cli.terminal.text import Span
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.paths import cache_dir
from ai_inkblot.vision.reveal import shown_card

Pixel = TypeVar("Pixel")

_DRAFT_SIZE = 192
_FULL_SIZE = 1024
_RAMP = "@#*+:. "


@dataclass(frozen=True)
class Picture:
    """A card's face as it lies. A thing is drawn over the ink; failing that, a place is outlined."""

    face: str
    turn: int = 0
    place: str | None = None
    thing: str | None = None

    @property
    def without_drawing(self) -> "Picture":
        """Without colour a drawing is only a smudge, but the ink at its place can still be picked out."""
        return Picture(self.face, self.turn, self.place)

    def image(self, size: int) -> Image.Image:
        return shown_card(_drawn(self.face, size), self.face, self.turn, self.place, self.thing)

    def close_up(self, width: int, height: int) -> Image.Image:
        """Without the card's margin, since characters are too coarse to spend any on blank paper."""
        size = max(_DRAFT_SIZE, 2 * height)
        ink = Picture(self.face, self.turn).image(size).point(lambda level: 255 if level < 200 else 0)
        left, top, right, bottom = ink.getbbox() or (0, 0, size, size)
        side = min(size, max(right - left, bottom - top) * 1.05)
        x, y = (min(max((low + high - side) / 2, 0), size - side) for low, high in ((left, right), (top, bottom)))
        return self.image(size).resize((width, height), Image.Resampling.LANCZOS, box=(x, y, x + side, y + side))


@lru_cache(maxsize=8)
def _drawn(face: str, size: int) -> Image.Image:
    return cards.draw_face(face, size)


@lru_cache(maxsize=8)
def half_blocks(picture: Picture, columns: int, rows: int, has_colour: bool = True) -> list[list[Span]]:
    """Two pixels to a cell. Paper and ink are both painted, so the card looks the same on any theme."""
    image = (picture if has_colour else picture.without_drawing).close_up(columns, 2 * rows)
    if not has_colour:
        ink = [level < 140 for level in image.convert("L").tobytes()]
        cells = [("", " ▄▀█"[2 * upper + lower]) for upper, lower in _stacked(ink, columns)]
    else:
        image = image.convert("RGB")
        # Fewer shades mean fewer styles to parse; the eye cannot tell.
        colours = image.point(lambda level: round(level / 15) * 15).tobytes().hex(" ", 3).split()
        cells = [
            (f"#{lower} bg:#{upper}", " " if upper == lower else "▄") for upper, lower in _stacked(colours, columns)
        ]
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]


def _stacked(pixels: list[Pixel], columns: int) -> list[tuple[Pixel, Pixel]]:
    return [(pixels[at], pixels[at + columns]) for at in range(len(pixels)) if at // columns % 2 == 0]


def ascii_art(picture: Picture, rows: int) -> list[str]:
    columns = 2 * rows
    levels = picture.without_drawing.close_up(columns, rows).convert("L").tobytes()
    text = "".join(_RAMP[level * len(_RAMP) // 256] for level in levels)
    return [text[start : start + columns].rstrip() for start in range(0, len(text), columns)]


def open_picture(picture: Picture) -> Path:
    """Save the card at full size, and open it if there is a desktop to open it on."""
    path = cache_dir() / "card.png"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.image(_FULL_SIZE).save(path, compress_level=1)
    except OSError as error:
        raise InkblotError(f"Cannot write {path} ({error.strerror}); set AI_INKBLOT_CACHE to another folder.") from None
    with contextlib.suppress(OSError):  # With no viewer, the path is still of use.
        if sys.platform == "win32":
            os.startfile(path)
        elif sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            viewer, nowhere = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
            subprocess.Popen([viewer, path], stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
    return path
