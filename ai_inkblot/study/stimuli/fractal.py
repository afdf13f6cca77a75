"""The fractal dimension of a picture's outline, by box counting."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from ai_inkblot.cards import read_image
from ai_inkblot.cards.files import Source

_LONGEST_SIDE = 1024  # A larger picture is shrunk to this.
_BOXES = (2, 4, 8, 16, 32, 64, 128)  # Widths in pixels.
_FEWEST_ACROSS = 8  # Larger boxes count the picture's extent, and not its outline.


def fractal_dimension(image: Source) -> float:
    """From 1 for a smooth outline to 2 for one that fills the picture; NaN for a blank or tiny picture.

    The outline runs between the picture's darker and lighter parts, so a negative measures the same.
    """
    picture = read_image(image).convert("L")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    is_dark = np.asarray(picture) <= _otsu_threshold(picture)
    sizes = [size for size in _BOXES if size <= min(picture.size) / _FEWEST_ACROSS]
    if len(sizes) < 3 or is_dark.all() or not is_dark.any():
        return np.nan
    counts = [_boxes_on_outline(is_dark, size) for size in sizes]
    return round(float(-np.polyfit(np.log(sizes), np.log(counts), 1)[0]), 4)


def _boxes_on_outline(is_dark: NDArray[np.bool_], size: int) -> float:
    """The boxes that hold both dark and light, as the mean over every way of laying the grid.

    A box `size` wide has a pixel's centre at each corner, so it touches one more pixel each way.
    """
    has_dark = ndimage.maximum_filter(is_dark, size + 1, mode="nearest")
    has_light = ndimage.maximum_filter(~is_dark, size + 1, mode="nearest")
    return float(np.count_nonzero(has_dark & has_light) / size**2)


def _otsu_threshold(picture: Image.Image) -> int:
    """The grey that parts the pixels into the two most distinct groups."""
    counts = np.array(picture.histogram(), float)
    darker, darker_sum = counts.cumsum(), (counts * np.arange(256)).cumsum()
    lighter = darker[-1] - darker
    apart = (darker_sum * darker[-1] - darker_sum[-1] * darker) ** 2 / np.maximum(darker * lighter, 1)
    return int(apart.argmax())
