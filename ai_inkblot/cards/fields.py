"""Smooth random fields. They are drawn on fixed grids and then resampled, so they are the same at any size."""

import numpy as np
from PIL import Image

from ai_inkblot.cards.chance import Chance, Field


def resampled(field: Field, rows: int, columns: int) -> Field:
    return np.asarray(Image.fromarray(field).resize((columns, rows), Image.Resampling.BICUBIC))


def ramp(field: Field, low: float, high: float) -> Field:
    """0 below `low`, 1 above `high`, and a straight line between."""
    return np.clip((field - np.float32(low)) * np.float32(1 / (high - low)), 0, 1)


def clouds(chance: Chance, rows: int, columns: int, octaves: int, fade: float = 0.6) -> Field:
    """Noise of deviation about 1. Each octave has twice the cells of the last and `fade` times its strength."""
    total = chance.grid(rows, columns)
    for octave in range(1, octaves):
        rows, columns = 2 * rows + 1, 2 * columns + 1  # Odd, so that the grids never line up.
        total = resampled(total, rows, columns) + np.float32(fade**octave) * chance.grid(rows, columns)
    return total * np.float32(1.25 / sum(fade ** (2 * octave) for octave in range(octaves)) ** 0.5)


def unfolded(half: Field, size: int) -> Field:
    """The square made by mirroring a right half."""
    right = resampled(half, size, size // 2)
    return np.hstack([right[:, ::-1], right])


def sampled(field: Field, x: Field, y: Field) -> Field:
    """Bilinear look-up at points of the unit square."""
    rows, columns = field.shape
    x, y = np.clip(x, 0, 0.9999) * (columns - 1), np.clip(y, 0, 0.9999) * (rows - 1)
    column, row = x.astype(np.intp), y.astype(np.intp)
    right, down = x - column, y - row
    upper = field[row, column] * (1 - right) + field[row, column + 1] * right
    lower = field[row + 1, column] * (1 - right) + field[row + 1, column + 1] * right
    return np.asarray(upper * (1 - down) + lower * down, dtype=np.float32)
