"""From a layout to ragged, nearly mirrored ink."""

import numpy as np
from PIL import Image

from ai_inkblot.cards.blends.blending import DEEPEST, PADDING, blended
from ai_inkblot.cards.blends.layouts import Group, lay_out
from ai_inkblot.cards.chance import Chance, Field
from ai_inkblot.cards.fields import clouds, ramp, resampled
from ai_inkblot.cards.press import GRID, Stain, stain_of

_ROWS, _COLUMNS = GRID // 2, GRID // 4  # The right half is laid out at half the size of the press.
_SPAN = 0.89  # Of the card.
_THROWS = 56


def press_blend(seed: int, size: int) -> Stain:
    chance = Chance(seed, "blend")
    groups = lay_out(seed)
    depth, tone = _laid(groups, chance)
    if any(group.top > 1 for group in groups):
        _trickle(depth)
    return inked(depth, tone, chance, size)


def inked(depth: Field, tone: Field, chance: Chance, size: int) -> Stain:
    """`depth` and `tone` are the right half of a card, at half the size of the press."""
    _splash(depth, chance)
    # As on a real blot, some stretches of the outline are clean and others ragged. Thin limbs are spared.
    ragged = ramp(_noise(chance, 9, 1), -0.9, 1.2) * chance.between(0.7, 1.4) + 0.25
    depth = depth + ragged * _noise(chance, 40, 3, 0.75)
    halves = []
    for _ in ("left", "right"):
        is_ink = resampled(depth + 0.4 * _noise(chance, 14, 3, 0.7), GRID, GRID // 2) > 0
        halves.append(is_ink * (255 * resampled(tone, GRID, GRID // 2).clip(0.1, 1)).astype(np.uint8))
    return stain_of(Image.fromarray(np.hstack([halves[0][:, ::-1], halves[1]])), chance, size)


def _laid(groups: list[Group], chance: Chance) -> tuple[Field, Field]:
    """The depth and the tone of the right half, with the layout centred on the card."""
    height = max(group.top + group.height for group in groups)
    width = 2 * max(group.left + group.width for group in groups)
    stretch = np.clip(width / height, 1, 1.35) ** 0.6  # A wide blot is drawn a little taller, to fill the card.
    across = _SPAN * _ROWS / max(width, height * stretch)
    down = across * stretch
    depth = np.full((_ROWS, _COLUMNS), -DEEPEST, np.float32)
    tone = np.full_like(depth, 0.7)
    for group in groups:
        blend = blended(group.figures, chance)
        rows, columns = blend.depth.shape
        row_step = (rows - 2 * PADDING) / (group.height * down)
        column_step = (columns - PADDING) / (group.width * across)
        top = _ROWS / 2 + (group.top - height / 2) * down
        matrix = (column_step, 0, -group.left * across * column_step, 0, row_step, PADDING - top * row_step)
        its_depth = _moved(blend.depth, matrix, -DEEPEST) * np.float32(1.5)
        if group.left > 0:  # It does not reach the fold, so its inner side needs an edge that can fray.
            its_depth = np.minimum(its_depth, np.arange(_COLUMNS, dtype=np.float32) - group.left * across - 2)
        if group.is_white:  # The ink closes round it, even where the frame would have been too narrow.
            depth = np.minimum(np.maximum(depth, its_depth + 0.8 * DEEPEST), -its_depth)
        else:
            tone = np.where(its_depth > depth, _moved(blend.tone, matrix, 0.7), tone)
            depth = np.maximum(depth, its_depth)
    return depth, tone


def _moved(field: Field, matrix: tuple[float, ...], outside: float) -> Field:
    picture = Image.fromarray(field).transform(
        (_COLUMNS, _ROWS), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor=outside
    )
    return np.asarray(picture)


def _trickle(depth: Field) -> None:
    """Ink runs along the fold, and joins a thing to the one below it."""
    middle = depth[_ROWS // 3 : -_ROWS // 4]
    np.maximum(middle, 1.8 - np.arange(_COLUMNS, dtype=np.float32), out=middle)


def _splash(depth: Field, chance: Chance) -> None:
    """Add droplets. Each is thrown anywhere, and lands only if that is on paper close to the ink."""
    y, x = np.indices((9, 9), dtype=np.float32) - 4
    for _ in range(_THROWS):
        row, column = chance.count(10, _ROWS - 11), chance.count(4, _COLUMNS - 11)
        radius = 0.6 + 2.2 * chance.between(0, 1) ** 3
        if -DEEPEST < depth[row, column] < -2:
            patch = depth[row - 4 : row + 5, column - 4 : column + 5]
            np.maximum(patch, 2 * (radius - np.hypot(y, x)), out=patch)


def _noise(chance: Chance, rows: int, octaves: int, fade: float = 0.6) -> Field:
    return resampled(clouds(chance, rows, rows // 2, octaves, fade), _ROWS, _COLUMNS)
