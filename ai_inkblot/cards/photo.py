"""Finding a printed card in a photograph.

Dark edges alone prove nothing, since a pattern or a close-up has them too. A card is a light region with four
straight sides, a clear margin, and ink inside that margin.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ai_inkblot import masks
from ai_inkblot.cards.chance import Field
from ai_inkblot.cards.paper import border, is_black_and_white, steepness, thumbnail
from ai_inkblot.masks import Mask

Corners = NDArray[np.complex128]

_THUMBNAIL = 200
_SMALLEST_CARD = 0.04  # Of the picture's area.
_TRIM = 0.025  # Of each side, to lose the card's edge and its shadow.


def find_card(image: Image.Image) -> Image.Image | None:
    """The card, seen square on and turned to the nearest upright, or None if the picture shows no card."""
    bands = thumbnail(image, _THUMBNAIL)
    lightness = bands.min(axis=0)
    for sheet in _sheets([lightness > 128] if is_black_and_white(image) else _paper_guesses(bands)):
        corners = _card_corners(sheet, lightness)
        if corners is not None:
            across, down = image.width / sheet.shape[1], image.height / sheet.shape[0]
            return _flattened(image, corners.real * across + 1j * corners.imag * down)
    return None


def _sheets(guesses: list[Mask]) -> Iterator[Mask]:
    """Large regions that might be a card's paper."""
    for mask in guesses:
        parts = masks.label(mask)
        areas = np.bincount(parts.ravel())
        areas[0] = 0
        for part in np.argsort(-areas)[:3]:
            if areas[part] > _SMALLEST_CARD / 2 * mask.size:
                yield parts == part


def _paper_guesses(bands: Field) -> list[Mask]:
    """Whatever is smooth, which finds a card on a pale table, and then whatever is light."""
    lightness = bands.min(axis=0)
    steep, white = steepness(bands), np.percentile(lightness, 98)
    smooth = [(lightness > 0.35 * white) & (steep < limit) for limit in (0.03, 0.08)]
    return smooth + [lightness > cut * white for cut in (0.8, 0.65, 0.5)]


def _card_corners(sheet: Mask, lightness: Field) -> Corners | None:
    rows, columns = np.flatnonzero(sheet.any(axis=1)), np.flatnonzero(sheet.any(axis=0))
    if min(len(rows), len(columns)) < 16 or border(sheet).sum() > 1.04 * (len(rows) + len(columns)):
        return None  # Too small to judge, or over half of its outline is only the picture's own frame.
    card = masks.filled(sheet)
    paper = np.median(lightness[sheet])
    inside = lightness[card]
    if card.mean() < _SMALLEST_CARD or (inside > 1.3 * paper).mean() > 0.15:
        return None
    if (lightness[card & ~sheet] < 0.8 * paper).sum() < 0.015 * card.sum():
        return None

    hull = _convex_hull(card)
    hull_area = _cross(hull, np.roll(hull, -1)).sum() / 2
    if card.sum() < 0.955 * hull_area:
        return None
    corners = _four_corners(hull, card.shape)
    if corners is None or hull_area < 0.955 * _area_in_view(corners, card.shape):
        return None
    margin = card & masks.dilated_by_square(~card, 2)
    return corners if sheet[margin].mean() > 0.85 else None


def _convex_hull(mask: Mask) -> Corners:
    """Clockwise: down the rows' right ends and up their left ends, without the points that lie in a dent."""
    rows = np.flatnonzero(mask.any(axis=1))
    middles = 1j * (rows + 0.5)
    left = mask[rows].argmax(axis=1) + middles
    right = mask.shape[1] - mask[rows, ::-1].argmax(axis=1) + middles
    hull: Corners = np.concatenate([right, left[::-1]])
    while True:
        sides = np.diff(np.concatenate([hull[-1:], hull, hull[:1]]))
        is_corner = _cross(sides[:-1], sides[1:]) > 0
        if is_corner.all():
            return hull
        hull = hull[is_corner]


def _cross(first: Corners, second: Corners) -> NDArray[np.float64]:
    return np.asarray((first.conj() * second).imag)


def _area_in_view(corners: Corners, shape: tuple[int, ...]) -> int:
    rows, columns = np.indices(shape) + 0.5
    points = (columns + 1j * rows)[..., None]
    return int((_cross(np.roll(corners, -1) - corners, points - corners) >= 0).all(axis=-1).sum())


def _four_corners(hull: Corners, shape: tuple[int, ...]) -> Corners | None:
    """Drop the sides that matter least by extending their neighbours, which restores rounded or hidden corners."""
    while len(hull) > 4:
        side = np.roll(hull, -1) - hull
        before, after = np.roll(side, 1), np.roll(side, -1)
        meeting = _cross(before, after)
        reach = _cross(side, after) / np.maximum(meeting, 1e-9)
        added = np.where(meeting > 1e-9, reach * _cross(before, side), np.inf)
        # A side that is only the picture's frame goes before a true side, however short that is.
        middle = hull + side / 2
        on_frame = np.minimum.reduce([middle.real, middle.imag, shape[1] - middle.real, shape[0] - middle.imag]) < 1
        added = np.where(on_frame, added / 10, added)
        least = int(added.argmin())
        if np.isinf(added[least]):
            return None
        hull[least] += reach[least] * before[least]
        hull = np.delete(hull, (least + 1) % len(hull))
    sides = np.roll(hull, -1) - hull
    turns = np.degrees(np.angle(np.roll(sides, -1) / sides))
    if len(hull) < 4 or np.abs(turns - 90).max() > 35 or np.abs(sides).max() > 2.5 * np.abs(sides).min():
        return None
    return np.roll(hull, -int(np.abs(np.angle(sides)).argmin()))  # Clockwise from the top left.


def _flattened(image: Image.Image, corners: Corners) -> Image.Image:
    equations = []
    for corner, (u, v) in zip(corners, ((0, 0), (1, 0), (1, 1), (0, 1)), strict=True):
        equations.append([u, v, 1, 0, 0, 0, -u * corner.real, -v * corner.real])
        equations.append([0, 0, 0, u, v, 1, -u * corner.imag, -v * corner.imag])
    targets = np.column_stack([corners.real, corners.imag]).ravel()
    to_photo = np.append(np.linalg.solve(equations, targets), 1).reshape(3, 3)

    # A tilted card is foreshortened. A phone's usual lens tells by how much, and matters little when it is flat on.
    focus = 0.85 * max(image.size)
    camera = np.array([[focus, 0, image.width / 2], [0, focus, image.height / 2], [0, 0, 1]])
    sides = np.linalg.norm(np.linalg.solve(camera, to_photo)[:, :2], axis=0)
    width, height = (round(side) for side in sides / sides.max() * np.abs(np.roll(corners, 1) - corners).max())

    kept = 1 - 2 * _TRIM
    warp = to_photo @ np.array([[kept / width, 0, _TRIM], [0, kept / height, _TRIM], [0, 0, 1]])
    numbers = (warp / warp[2, 2]).ravel()[:8].tolist()
    # Where a corner lies outside the photograph, paper stands in for it.
    sample = thumbnail(image.transform((width, height), Image.Transform.PERSPECTIVE, numbers), 32)
    paper = tuple(int(np.percentile(border(band), 60)) for band in sample)
    return image.transform(
        (width, height), Image.Transform.PERSPECTIVE, numbers, Image.Resampling.BILINEAR, fillcolor=paper
    )
