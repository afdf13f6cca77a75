"""A place on a card, and the picture that points it out."""

import re
from dataclasses import dataclass, replace
from typing import Literal, cast

import numpy as np
from PIL import Image, ImageOps

from ai_inkblot.masks import Mask
from ai_inkblot.vision import outline

Box = tuple[float, float, float, float]  # Left, top, right and bottom, as shares of the card.
Kind = Literal["whole", "part", "pair", "reflected", "white"]

_NUMBER = r"([01](?:\.\d{1,6})?)"
_CODE = re.compile(rf"(part|pair|reflected|white):{_NUMBER},{_NUMBER},{_NUMBER},{_NUMBER}")
_FIGURE = "+figure"


@dataclass(frozen=True)
class Place:
    """A pair's box holds the left one of the two; a reflected thing's box holds the thing, not its reflection."""

    kind: Kind = "whole"
    box: Box = (0.0, 0.0, 1.0, 1.0)
    is_figure: bool = False  # The thing is the main figure of an ink2 blot, without the ink that clings to it.

    @classmethod
    def parse(cls, code: str | None) -> "Place":
        """The place with that `code`. Any other text means the whole card."""
        if code and code.endswith(_FIGURE):
            return replace(cls.parse(code.removesuffix(_FIGURE)), is_figure=True)
        if not (match := _CODE.fullmatch(code or "")):
            return cls()
        left, top, right, bottom = (min(float(number), 1.0) for number in match.groups()[1:])
        return cls(cast(Kind, match[1]), (left, top, right, bottom)) if left < right and top < bottom else cls()

    @property
    def code(self) -> str:
        where = "" if self.kind == "whole" else f":{','.join(f'{edge:.3f}' for edge in self.box)}"
        return self.kind + where + (_FIGURE if self.is_figure else "")

    @property
    def count(self) -> int:
        return 2 if self.kind == "pair" else 1

    @property
    def boxes(self) -> tuple[Box, ...]:
        left, top, right, bottom = self.box
        return (self.box, (1 - right, top, 1 - left, bottom)) if self.kind == "pair" else (self.box,)

    def mirrored(self) -> "Place":
        left, top, right, bottom = self.box
        return (
            self if self.kind == "pair" else replace(self, box=(round(1 - right, 3), top, round(1 - left, 3), bottom))
        )

    @property
    def regions(self) -> frozenset[str]:
        """Those of top, bottom, left, right, side and middle that it lies in."""
        left, top, right, bottom = self.box
        across, down = (left + right) / 2, (top + bottom) / 2
        holds = {
            "top": down < 0.42,
            "bottom": down > 0.58,
            "left": self.kind == "pair" or across < 0.42,
            "right": self.kind == "pair" or across > 0.58,
        }
        holds["side"] = holds["left"] or holds["right"]
        return frozenset(region for region, true in holds.items() if true) or frozenset({"middle"})

    @property
    def phrase(self) -> str:
        height = "".join(self.regions & {"top", "bottom"})
        if self.kind == "whole":
            return "the whole blot"
        if self.kind == "pair":
            return "one on each side" + (f" at the {height}" if height else "")
        corner = " ".join(filter(None, [height, "".join(self.regions & {"left", "right"})]))
        where = f"at the {corner}" if corner else "in the middle"
        return {"white": f"the white space {where}", "reflected": "above its own reflection"}.get(self.kind, where)


def pixels(box: Box, size: tuple[int, int]) -> tuple[int, int, int, int]:
    left, top, right, bottom = (round(edge * length) for edge, length in zip(box, size * 2, strict=True))
    return left, top, max(right, left + 1), max(bottom, top + 1)


def cell_box(cell: str) -> Box:
    """One ninth of the card, such as "top left", "top" or "middle"."""
    column, row = (1 - (low in cell) + (high in cell) for low, high in (("left", "right"), ("top", "bottom")))
    return column / 3, row / 3, (column + 1) / 3, (row + 1) / 3


def covers(card: Image.Image, place: Place, figure: Image.Image | None, cell: str) -> bool:
    """Whether more than a speck of what the reveal will outline lies in that ninth of the card."""
    inside = outline.box_mask(pixels(cell_box(cell), (outline.GRID,) * 2))
    return bool((np.any(ink_at(card.convert("L"), place, figure), axis=0) & inside).sum() > 0.01 * inside.sum())


def ink_at(grey: Image.Image, place: Place, figure: Image.Image | None) -> list[Mask]:
    """The ink of the thing, or of each of a pair. `figure` is a mask that it lies within."""
    ink, grid = outline.ink_of(grey), (outline.GRID, outline.GRID)
    if place.kind == "white":
        return [~ink & outline.box_mask(pixels(place.box, grid))]
    if figure is None:
        return [outline.ink_inside(ink, pixels(box, grid)) for box in place.boxes]
    ink &= outline.ink_of(ImageOps.invert(figure))
    halves = Place("pair", (0, 0, 0.5, 1)) if place.kind == "pair" else place
    return [ink & outline.box_mask(pixels(box, grid)) for box in halves.boxes]


def highlight(card: Image.Image, place: Place, figure: Image.Image | None = None) -> Image.Image:
    """The card with the thing's ink outlined and the rest faded. `figure` is a mask that the thing lies within."""
    grey = card.convert("L")
    if place.kind == "white":
        return outline.with_white_space_filled(grey, pixels(place.box, grey.size))
    return outline.outlined(grey, ink_at(grey, place, figure))
