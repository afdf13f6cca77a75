"""Looking as people do: at the whole blot, at one half, at a part, and at the white space."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from ai_inkblot import masks
from ai_inkblot.vision.outline import INK, white_space_in
from ai_inkblot.vision.places import Box, Kind, Place, pixels

MOST_VIEWS = 7
_MARGIN = 0.04
_MIRRORED = 0.62
_SMALLEST_PART = 0.05  # Of all the ink.
_SMALLEST_WHITE_SPACE = 0.012  # Of the card.
_WORK = 96
# Grey ink counts as solid, so that a reading follows the shape and not the texture.
_SOLID = [round(255 * min(max((level - 130) / 105, 0), 1)) for level in range(256)]

Ink = NDArray[np.bool_]


@dataclass(frozen=True)
class View:
    place: Place
    picture: Image.Image
    weight: float  # How readily a person looks there, where the whole is 1.


def views_of(card: Image.Image, size: int, most: int = MOST_VIEWS) -> list[View]:
    """The whole first. `card` is greyscale with white paper."""
    return [View(place, picture_of(card, place, size), weight) for place, weight in places_of(card, most)]


def places_of(card: Image.Image, most: int = MOST_VIEWS) -> list[tuple[Place, float]]:
    """Where a person would look, the whole first, and how readily."""
    ink = np.asarray(card.resize((_WORK, _WORK), Image.Resampling.BOX)) < INK
    chosen, places = [(Place(), 1.0)], _places(ink)
    while len(chosen) < most and (found := next(places, None)):
        if not any(_is_much_the_same(found[0], place) for place, _ in chosen[1:]):
            chosen.append(found)
    return chosen


def picture_of(card: Image.Image, place: Place, size: int) -> Image.Image:
    """What lies at the place, as dark on white and filling a square."""
    cut = card.crop(pixels(place.box, card.size))
    return _framed(ImageOps.invert(white_space_in(cut)) if place.kind == "white" else cut, size)


def _framed(picture: Image.Image, size: int) -> Image.Image:
    picture = picture.crop(picture.point([255] * INK + [0] * (256 - INK)).getbbox()).point(_SOLID)
    scale = size * (1 - 2 * _MARGIN) / max(picture.size)
    width, height = (max(round(length * scale), 1) for length in picture.size)
    square = Image.new("L", (size, size), 255)
    resampling = Image.Resampling.HAMMING if scale < 1 else Image.Resampling.BICUBIC
    square.paste(picture.resize((width, height), resampling), ((size - width) // 2, (size - height) // 2))
    return square


def _places(ink: Ink) -> Iterator[tuple[Place, float]]:
    if not ink.any():
        return
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    left, top, right, bottom = columns[0] / _WORK, rows[0] / _WORK, (columns[-1] + 1) / _WORK, (rows[-1] + 1) / _WORK
    upright, on_its_side = (_mirroring(ink, axis) for axis in (1, 0))
    height, width = bottom - top, right - left
    candidates: Iterable[tuple[Kind, Box, float]]  # Lazy, since a glance needs only the first.
    if upright >= max(_MIRRORED, on_its_side):
        bands: list[tuple[Kind, Box, float]] = [
            ("pair", (0, 0, 0.5, top + 0.55 * height), 0.25),
            ("pair", (0, 0, left + 0.33 * width, 1), 0.2),
            ("part", (0, 0, 1, top + 0.45 * height), 0.2),
            ("part", (0, bottom - 0.45 * height, 1, 1), 0.15),
            ("part", (0.5 - 0.17 * width, 0, 0.5 + 0.17 * width, 1), 0.15),
        ]
        candidates = chain([("pair", (0, 0, 0.5, 1), 0.6)], _islands(ink, "pair"), _white_spaces(ink), bands)
    elif on_its_side >= _MIRRORED:
        candidates = chain([("reflected", (0, 0, 1, 0.5), 0.5)], _islands(ink, "part"), _white_spaces(ink))
    else:
        # A picture that was never folded is most often of one thing.
        candidates = [(kind, box, weight / 3) for kind, box, weight in (*_islands(ink, "part"), *_white_spaces(ink))]
    for kind, box, weight in candidates:
        if kind == "white":
            yield Place(kind, _rounded(box)), weight
        elif (tight := _around_ink(ink, box)) is not None:
            yield Place(kind, _rounded(tight)), weight


def is_mirrored(picture: Image.Image) -> bool:
    """Left to right."""
    ink = np.asarray(picture) < INK
    return bool(ink.any()) and _mirroring(ink, axis=1) > 0.8


def _mirroring(ink: Ink, axis: int) -> float:
    """How much ink lies on ink when the picture is flipped: 1 for all of it, 0 for what chance gives."""
    coverage = min(ink.mean(), 0.99)
    return float(((ink & np.flip(ink, axis)).sum() / ink.sum() - coverage) / (1 - coverage))


def _islands(ink: Ink, kind: Kind) -> Iterator[tuple[Kind, Box, float]]:
    """The two largest masses that stand apart, or hang on by a thread."""
    masses = _patches(masks.dilated(masks.eroded(ink)))
    for area, box in [(area, box) for area, box in masses if kind != "pair" or box[0] < 0.5][:2]:
        if _SMALLEST_PART < area / ink.mean() < 0.7:
            yield ("pair" if kind == "pair" and box[2] < 0.52 else "part"), box, 0.35


def _white_spaces(ink: Ink) -> Iterator[tuple[Kind, Box, float]]:
    """The largest patch of paper that ink closes in, or nearly."""
    walled = masks.closed(np.pad(ink, 4), steps=3)[4:-4, 4:-4]
    for area, box in _patches(masks.filled(walled) & ~walled)[:1]:
        if area > _SMALLEST_WHITE_SPACE:
            yield "white", box, min(0.12 + 2 * area, 0.4)


def _patches(mask: Ink) -> list[tuple[float, Box]]:
    """Each patch's share of the card and its box, the largest first."""
    labels = masks.label(mask)
    areas = np.bincount(labels.ravel())[1:] / mask.size
    patches = [
        (float(area), _box(columns.start - 1, rows.start - 1, columns.stop + 1, rows.stop + 1))
        for area, (rows, columns) in zip(areas, masks.boxes(labels), strict=True)
    ]
    return sorted(patches, reverse=True)


def _around_ink(ink: Ink, box: Box) -> Box | None:
    left, top, right, bottom = pixels(box, (_WORK, _WORK))
    rows, columns = np.nonzero(ink[top:bottom, left:right])
    if not _SMALLEST_PART < len(rows) / ink.sum() < 0.85:
        return None
    return _box(left + columns.min(), top + rows.min(), left + columns.max() + 1, top + rows.max() + 1)


def _box(left: int, top: int, right: int, bottom: int) -> Box:
    return max(left / _WORK, 0), max(top / _WORK, 0), min(right / _WORK, 1), min(bottom / _WORK, 1)


def _rounded(box: Box) -> Box:
    """So that a place is the same after it has been saved as its code."""
    left, top, right, bottom = (round(float(edge), 3) for edge in box)
    return left, top, right, bottom


def _is_much_the_same(first: Place, second: Place) -> bool:
    is_near = all(abs(a - b) <= 0.07 + 1e-5 * b for a, b in zip(first.box, second.box, strict=True))
    return is_near and (first.kind == "white") == (second.kind == "white")
