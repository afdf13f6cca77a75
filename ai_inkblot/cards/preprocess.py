"""From any picture to the square that the model looks at."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageOps

from ai_inkblot.cards.blot import check_size
from ai_inkblot.cards.files import ImageError, Source, decoded, is_light_drawing, on_ground, shown
from ai_inkblot.cards.paper import border, evenly_lit, flat_paper, is_light_on_dark, on_white
from ai_inkblot.cards.photo import find_card

MARGIN = 0.04
_WORKING_SIZE = 700  # Large pictures shrink toward this, which leaves detail enough for a blot in wide margins.
_FAINTEST_INK = 235


def read_blot(source: Source, size: int) -> Image.Image:
    """Dark ink on pure white, cropped to the ink and centred in a greyscale square, never stretched."""
    check_size(size)
    enough = max(_WORKING_SIZE, size * 3 // 2)
    image = _opaque(decoded(source, enough))
    if (factor := min(image.size) // enough) > 1:
        image = image.reduce(factor)
    grey = _without_scan_edge(_ink_on_white(image))
    box = _ink_box(grey)
    if box is None:
        raise ImageError(f"{shown(source)} is blank; choose a picture with a blot on it.")
    return _centred(grey.crop(box), size)


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image
    if is_light_drawing(image):
        return ImageChops.invert(image.getchannel("A"))
    return on_ground(image, "white")


def _ink_on_white(image: Image.Image) -> Image.Image:
    paper = flat_paper(image)
    if paper is None:
        card = find_card(image)
        if card is None and is_light_on_dark(image):
            return evenly_lit(ImageChops.invert(image.convert("L")))
        return evenly_lit(card or image)
    grey = on_white(image, paper)
    if _has_pale_sheet(grey) and (card := find_card(image)):
        return evenly_lit(card)
    return grey


def _has_pale_sheet(grey: Image.Image) -> bool:
    """Whether what looks like ink is largely pale, as a card is when it lies on something whiter."""
    counts = grey.resize((64, 64), Image.Resampling.NEAREST).histogram()
    return sum(counts[170:255]) > max(150, sum(counts[:170]))


def _without_scan_edge(grey: Image.Image) -> Image.Image:
    """Cut off a hairline along the frame, as scanners and screenshots leave, if clear paper parts it from the ink."""
    inset = min(grey.size) // 50
    if not inset:
        return grey
    inner = grey.crop((inset, inset, grey.width - inset, grey.height - inset))
    return inner if border(np.asarray(inner)).min() > _FAINTEST_INK else grey


def _ink_box(grey: Image.Image) -> tuple[int, int, int, int] | None:
    levels = np.asarray(grey)
    darkest = int(levels.min())
    if darkest > _FAINTEST_INK or levels.max() - darkest < 255 - _FAINTEST_INK:
        return None
    threshold = 255 - max(12, (255 - darkest) // 6)
    ink = levels < threshold
    rows, columns = ink.sum(axis=1, dtype=np.int32), ink.sum(axis=0, dtype=np.int32)
    if rows.sum() < levels.size / 20_000:
        return None
    if border(ink).mean() > 0.15:  # A pattern or a close-up, whose white parts belong to the picture.
        return 0, 0, grey.width, grey.height
    (left, right), (top, bottom) = _span(columns), _span(rows)
    return left, top, right, bottom


def _span(ink: NDArray[np.int32]) -> tuple[int, int]:
    """From the first ink to the last along one axis, leaving out dust that lies far from the rest."""
    inked = np.flatnonzero(ink)
    share = np.cumsum(ink[inked]) / ink.sum()
    first, last = np.searchsorted(share, (0.004, 0.996))
    gaps = np.flatnonzero(np.diff(inked) > 2 + 0.12 * (inked[last] - inked[first]))
    start = max(gaps[gaps < first] + 1, default=0)
    end = min(gaps[gaps >= last], default=len(inked) - 1)
    return int(inked[start]), int(inked[end]) + 1


def _centred(ink: Image.Image, size: int) -> Image.Image:
    inner = size - 2 * round(size * MARGIN)
    scale = inner / max(ink.size)
    # Whole pixels that centre exactly. The shorter side is padded to fill them, rather than stretched.
    width, height = (max(1, inner - 2 * int((inner - side * scale) / 2)) for side in ink.size)
    spare_x, spare_y = (max(0, width / scale - ink.width) / 2, max(0, height / scale - ink.height) / 2)
    pad = (math.ceil(spare_x), math.ceil(spare_y))
    padded = ImageOps.expand(ink, pad, 255)
    left, top = pad[0] - spare_x, pad[1] - spare_y
    resample = Image.Resampling.HAMMING if scale < 1 else Image.Resampling.BICUBIC
    ink = padded.resize((width, height), resample, (left, top, padded.width - left, padded.height - top))
    return ImageOps.expand(_blackened(ink), ((size - width) // 2, (size - height) // 2), 255)


def _blackened(grey: Image.Image) -> Image.Image:
    """Stretch the tones until the darkest twentieth of the ink is black and half of it is dark, whatever its colour."""
    counts = np.cumsum(grey.histogram()[:245])
    black, middle = np.searchsorted(counts, (counts[-1] / 20, counts[-1] / 2))
    levels = np.clip((np.arange(256) - black) / (255 - black), 0, 1)
    gamma = min(2, np.log(0.35) / np.log(max(0.35, levels[middle])))
    return grey.point(np.rint(255 * levels**gamma).astype(int).tolist())
