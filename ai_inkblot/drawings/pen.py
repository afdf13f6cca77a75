"""Marks, already placed in pixels, as pictures."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from ai_inkblot.drawings.marks import COLOURS, HOLE, Mark, Points

LINE = (45, 25, 30, 255)
_CLEAR = (0, 0, 0, 0)


def silhouette(marks: Sequence[Mark], size: tuple[int, int]) -> Image.Image:
    """White on black. Thin lines, such as whiskers, are no part of it."""
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    for mark in marks:
        for outline in () if mark.is_line else mark.outlines:
            pen.polygon(_flat(outline), fill=0 if mark.colour == HOLE else 255)
    return mask


def part_mask(marks: Sequence[Mark], part: str, size: tuple[int, int]) -> Image.Image:
    """White where that part is not hidden by another. A mark with no name belongs to whatever is under it."""
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    for mark in (mark for mark in marks if mark.part):
        for outline in mark.outlines:
            if mark.part == part:
                (pen.line if mark.is_line else pen.polygon)(_flat(outline), fill=255)
            elif not mark.is_line:
                pen.polygon(_flat(outline), fill=0)
    return mask


def coloured(marks: Sequence[Mark], size: tuple[int, int], line_width: int, wash: int = 255) -> Image.Image:
    """Lines and colours on a clear ground. `wash` is the opacity of the colours, but for small black marks."""
    picture = Image.new("RGBA", size, _CLEAR)
    pen = ImageDraw.Draw(picture)
    for shape in _shapes(marks):
        # Filling covers the inner half of each outline, and so the lines between the pieces of one shape.
        for mark in shape:
            colour = LINE if not mark.is_line or mark.colour in ("black", HOLE) else (*COLOURS[mark.colour], 255)
            for outline in mark.outlines:
                stroke = outline if mark.is_line else np.append(outline, outline[:2])
                pen.line(_flat(stroke), colour, line_width if mark.is_line else 2 * line_width, joint="curve")
        for mark in shape:
            opacity = 255 if mark.colour == "black" and _is_small(mark, line_width) else wash
            for outline in () if mark.is_line else mark.outlines:
                pen.polygon(_flat(outline), _CLEAR if mark.colour == HOLE else (*COLOURS[mark.colour], opacity))
    return picture


def _is_small(mark: Mark, line_width: int) -> bool:
    return bool(max(np.ptp(mark.outlines[0].real), np.ptp(mark.outlines[0].imag)) < 16 * line_width)


def _shapes(marks: Sequence[Mark]) -> list[list[Mark]]:
    shapes: list[list[Mark]] = []
    for mark in marks:
        if not (mark.is_joined and shapes):
            shapes.append([])
        shapes[-1].append(mark)
    return shapes


def _flat(points: Points) -> list[float]:
    flat: list[float] = np.column_stack([points.real, points.imag]).ravel().tolist()
    return flat
