"""Several figures, made into one shape that is a little like each.

It uses only numpy and Pillow, so that no other import delays the first card.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from ai_inkblot.cards.blends.stock import Figure
from ai_inkblot.cards.chance import Chance, Field
from ai_inkblot.cards.fields import clouds, resampled

DEEPEST = 6  # Cells. Depths are cut off here, on both sides of an outline.
PADDING = 8  # Cells of paper above, below and beyond the figures.
_AREA = 6000  # Cells in the figures' box.
_BENDING_STEPS = 10


@dataclass(frozen=True)
class Blend:
    """A right half, with the fold at its left edge."""

    depth: Field  # How many cells inside the outline each one lies; negative on the paper.
    tone: Field


def blended(figures: Sequence[Figure], chance: Chance) -> Blend:
    aspect = float(np.exp(np.mean([np.log(figure.aspect) for figure in figures])))
    rows, columns = (2 * round((_AREA * share) ** 0.5 / 2) for share in (1 / aspect, aspect))
    masks = np.stack([_stretched(figure, rows, columns) for figure in figures])
    depths = _depths(_bent_together(masks, chance.between(0.5, 1)))

    # Each region follows a different figure, leaning to whichever has ink there so that limbs survive.
    whims = np.stack([_noise(chance, depths[0], 36) for _ in figures])
    weights = np.exp(chance.between(0.5, 1.1) * whims + chance.between(0.05, 0.25) * depths)
    weights /= weights.sum(axis=0)
    depth = (weights * depths).sum(axis=0) + 0.1 + 0.3 * _noise(chance, depths[0], 7)
    # The ink lies thickest where the figures agree.
    agreement = np.clip(0.5 + depths / 3, 0, 1).mean(axis=0)
    tone = 0.3 + 0.55 * agreement + 0.1 * _noise(chance, depths[0], 16)
    return Blend(depth.astype(np.float32), np.clip(tone, 0.3, 1).astype(np.float32))


def _stretched(figure: Figure, rows: int, columns: int) -> Field:
    picture = Image.fromarray(figure.cells.astype(np.float32)).resize((columns, rows), Image.Resampling.BILINEAR)
    return np.pad(np.asarray(picture), ((PADDING, PADDING), (0, PADDING)))


def _noise(chance: Chance, like: Field, grain: int) -> Field:
    rows, columns = like.shape
    return resampled(clouds(chance, rows // grain + 2, columns // grain + 2, 1), rows, columns)


def _bent_together(masks: Field, share: float) -> Field:
    """Thirion's demons, at half size: each mask goes that share of the way towards their mean."""
    soft = _blurred(masks, 2.5)[:, ::2, ::2]
    mean, shift = soft.mean(axis=0), np.zeros((2, *soft.shape), np.float32)
    for _ in range(_BENDING_STEPS):
        bent = _shifted(soft, shift)
        slope, error = np.array(np.gradient((bent + mean) / 2, axis=(1, 2))), mean - bent
        push = error * slope / ((slope**2).sum(axis=0) + error**2 / 4 + 1e-3)
        shift += 1.5 * _blurred(push, 3.5)
    full = np.array([[resampled(2 * share * each, *masks.shape[1:]) for each in axis] for axis in shift])
    return _shifted(masks, full)


def _blurred(fields: Field, reach: float) -> Field:
    """A Gaussian blur over the last two axes."""

    def weights(length: int) -> Field:
        steps = np.arange(length, dtype=np.float32)
        bell = np.exp(-np.minimum(((steps[:, None] - steps) / reach) ** 2 / 2, 30))
        return np.asarray(bell / bell.sum(axis=1, keepdims=True))

    return weights(fields.shape[-2]) @ fields @ weights(fields.shape[-1]).T


def _shifted(fields: Field, shift: Field) -> Field:
    """Each cell takes the value that lies `shift` rows and columns away. Ink on the fold stays on it."""
    count, rows, columns = fields.shape
    y, x = np.indices((rows, columns), dtype=np.float32)
    y = np.clip(y + shift[0], 0, rows - 1.001)
    x = np.clip(x + shift[1] * np.minimum(x * 8 / columns, 1), 0, columns - 1.001)
    row, column = np.floor(y), np.floor(x)
    corner = (row * columns + column).astype(np.intp) + np.arange(count)[:, None, None] * rows * columns
    right, down = x - column, y - row
    upper = fields.take(corner) * (1 - right) + fields.take(corner + 1) * right
    lower = fields.take(corner + columns) * (1 - right) + fields.take(corner + columns + 1) * right
    return np.asarray(upper * (1 - down) + lower * down)


def _depths(masks: Field) -> Field:
    return _distance_to(1 - masks) - _distance_to(masks)


def _distance_to(masks: Field) -> Field:
    """From each cell to the nearest of the mask, up to DEEPEST. A half-covered cell counts as a little way off."""
    squares = (DEEPEST * np.clip(1.5 - 2 * masks, 0, 1) ** 2) ** 2
    for _ in ("rows", "columns"):
        nearest = squares.copy()
        for step in range(1, DEEPEST):
            np.minimum(nearest[:, step:], squares[:, :-step] + step**2, out=nearest[:, step:])
            np.minimum(nearest[:, :-step], squares[:, step:] + step**2, out=nearest[:, :-step])
        squares = np.ascontiguousarray(nearest.swapaxes(1, 2))
    return np.asarray(np.sqrt(squares))
