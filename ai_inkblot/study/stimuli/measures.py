"""Four numbers that describe the shape of a blot. They are taken from pixels, so any picture has them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

Mask = NDArray[np.bool_]

GRID = 512  # Every picture is measured at this size.
_TOUCHING = np.ones((3, 3), bool)
_SMOOTHING = GRID / 100


@dataclass(frozen=True)
class Form:
    """A blot's shape, asked for or measured. Ink is whatever is darker than middle grey."""

    symmetry: float = 0.95
    """The correlation of the ink with its mirror image: 1 if they are the same, 0 if unrelated."""
    coverage: float = 0.25
    """The share of the card that is ink."""
    roughness: float = 0.3
    """How much longer the outline is than a smoothed copy of it: 0.3 is 30% longer."""
    fragmentation: int = 1
    """The number of separate pieces of ink."""


def measure_picture(picture: Image.Image) -> Form:
    return measure_ink(np.asarray(picture.convert("L").resize((GRID, GRID), Image.Resampling.LANCZOS)) < 128)


def measure_ink(ink: Mask) -> Form:
    coverage = np.count_nonzero(ink) / ink.size
    if coverage in (0, 1):
        return Form(1.0, float(coverage), 0.0, int(coverage))
    shared = np.count_nonzero(ink & ink[:, ::-1]) / ink.size
    smooth = _outline_length(ndimage.gaussian_filter(ink.astype(np.float32), _SMOOTHING, truncate=3) > 0.5)
    return Form(
        symmetry=round(float((shared - coverage**2) / (coverage - coverage**2)), 4),
        coverage=round(float(coverage), 4),
        roughness=round(_outline_length(ink) / max(smooth, 1) - 1, 4),
        fragmentation=int(ndimage.label(ink, _TOUCHING)[1]),
    )


def _outline_length(ink: Mask) -> float:
    """By Crofton's formula in four directions, since counting pixel edges would make slopes too long."""
    straight = np.count_nonzero(ink[1:] != ink[:-1]) + np.count_nonzero(ink[:, 1:] != ink[:, :-1])
    slanted = np.count_nonzero(ink[1:, 1:] != ink[:-1, :-1]) + np.count_nonzero(ink[1:, :-1] != ink[:-1, 1:])
    return float(np.pi / 8 * (straight + slanted / np.sqrt(2)))
