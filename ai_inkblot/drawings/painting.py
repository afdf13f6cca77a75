"""A fitted drawing over its blot: lines and a light wash, so that the ink can still be seen and judged."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from ai_inkblot.drawings.fitting import Fit
from ai_inkblot.drawings.marks import Points
from ai_inkblot.drawings.pen import coloured
from ai_inkblot.drawings.pointing import Part, pointed_parts

_FADED_INK = (84, 82, 92)
_WASH = 140  # Opacity, out of 255.
_ON_PAPER = 0.5  # The wash is this much thinner where there is no ink under it.
_LABEL = (173, 44, 28)
_SMALLEST_LABELLED = 280  # Pixels. A terminal's character cells are too coarse for words.
_SMOOTH_PIXELS = 1400  # A picture is drawn at about this size and shrunk, since Pillow's lines are jagged.


def painted(card: Image.Image, fit: Fit) -> Image.Image:
    """`card` is the square that the drawing was fitted to, at any size."""
    grey = card.convert("L")
    scale = min(max(round(_SMOOTH_PIXELS / card.width), 1), 3)
    side = scale * card.width
    marks = [replace(mark, outlines=tuple(side * each for each in mark.outlines)) for mark in fit.all_marks]
    line_width = max(round(side * (0.0022 + 0.0018 * fit.share_of_card)), 1)
    drawing = coloured(marks, (side, side), line_width, _WASH).reduce(scale)

    opacity = drawing.getchannel("A")
    if fit.place.kind != "white":
        thinned = opacity.point(lambda level: level if level > _WASH + 20 else round(level * _ON_PAPER))
        opacity = ImageChops.composite(opacity, thinned, grey.point(lambda level: min(255, 6 * (255 - level))))
    picture = ImageOps.colorize(grey, black=_FADED_INK, white="white")
    picture.paste(drawing, mask=opacity)
    if card.width >= _SMALLEST_LABELLED:
        _label(picture, fit)
    return picture


def _label(picture: Image.Image, fit: Fit) -> None:
    """Each name goes on the clearest paper near its part, with a line to it."""
    side, pen = picture.width, ImageDraw.Draw(picture)
    font = ImageFont.load_default(round(side * 0.042))
    taken = np.concatenate([outline[::3] for mark in fit.all_marks for outline in mark.outlines])
    for part in pointed_parts(fit):
        half_width = font.getlength(part.name) / side / 2 + 0.012
        label, spot = _label_place(part, half_width, taken)
        taken = np.concatenate([taken, np.repeat(label + np.linspace(-half_width, half_width, 9), 40)])
        taken = np.concatenate([taken, np.linspace(label, spot, 60)])
        ends = [(point.real * side, point.imag * side) for point in (label, spot)]
        pen.line(ends, _LABEL, max(side // 260, 1))
        pen.circle(ends[1], side * 0.008, _LABEL, "white", max(side // 400, 1))
        (x, y), across, down = ends[0], half_width * side, 0.028 * side
        pen.rounded_rectangle((x - across, y - down, x + across, y + down), down / 2, _LABEL)
        pen.text((x, y), part.name, "white", font, "mm")


def _label_place(part: Part, half_width: float, taken: Points) -> tuple[complex, complex]:
    """The middle of the label, and the spot that it points at."""
    columns = np.linspace(half_width + 0.015, 0.985 - half_width, 13)
    options = (columns[:, None] + 1j * np.linspace(0.045, 0.955, 15)).ravel()
    gaps = options[:, None] - taken
    covered = ((np.abs(gaps.real) < half_width + 0.02) & (np.abs(gaps.imag) < 0.06)).sum(axis=1)
    lengths = np.abs(options[:, None] - np.array(part.spots))
    costs = np.abs(lengths.min(axis=1) - half_width - 0.06) + 0.1 * np.sqrt(covered)
    best = int(costs.argmin())
    return complex(options[best]), part.spots[int(lengths[best].argmin())]
