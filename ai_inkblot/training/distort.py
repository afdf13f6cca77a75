"""Turns a clean silhouette into what the model will meet: inky, halved, angular, cut off, or lost in blotches."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ai_inkblot.training.corpus import centred
from ai_inkblot.training.solids import Mask

STYLES = {"plain": 0.33, "inky": 0.21, "halved": 0.08, "angular": 0.2, "blotchy": 0.18}
_WORK = 96
_MARGIN = 0.04  # The same as a blot that is read from a file.


def distort(mask: Mask, style: str, size: int, chance: Generator, *, is_flat: bool = False) -> Mask:
    """`mask` and the result have 255 for ink. A flat mask is a plan or a side view of something that has depth."""
    if style == "plain" and is_flat and chance.random() < 0.4:
        mask = _from_a_corner(mask, chance)
    shape = _fit(_warp(mask, chance, gently=style == "angular"))
    if style == "plain":
        shape = _cut_off(shape, chance) if chance.random() < 0.65 else shape
    elif style == "angular":
        shape = _of_triangles(shape, chance) if chance.random() < 0.6 else _of_few_corners(shape, chance)
    elif style == "blotchy":
        return centred(_among_blotches(shape, chance), size, margin=0)
    elif style == "halved":
        shape = _inked(_half_of_a_pair(shape, chance), chance, folded=False)
    else:
        folded = _is_nearly_symmetric(shape)
        shape = _inked(np.maximum(shape, shape[:, ::-1]) if folded else shape, chance, folded=folded)
    return _fit(shape, size, _MARGIN + abs(chance.normal(0, 0.015)))


def _fit(mask: Mask, size: int = _WORK, margin: float = 0.07) -> Mask:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return centred(mask[y : y + height, x : x + width] if width else mask, size, margin)


@cache
def _noise_sheet(roughness: float) -> NDArray[np.float32]:
    frequencies = np.hypot(*np.meshgrid(np.fft.rfftfreq(768), np.fft.fftfreq(768)))
    spectrum = np.fft.rfft2(np.random.default_rng(0).normal(size=(768, 768)))
    sheet = np.fft.irfft2(spectrum / np.hypot(frequencies, 1 / 60) ** (3.2 - roughness))
    return np.asarray(sheet / sheet.std(), np.float32)


def _noise(chance: Generator, roughness: float, size: int = _WORK) -> NDArray[np.float32]:
    top, left = chance.integers(0, 768 - size, 2)
    return _noise_sheet(roughness)[top : top + size, left : left + size]


def _warp(mask: Mask, chance: Generator, *, gently: bool) -> Mask:
    size = len(mask)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
    angle = chance.normal(0, 0.07 if gently else 0.13) if chance.random() < 0.88 else chance.normal(0, 0.6)
    turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
    stretch = np.exp(chance.normal(0, 0.09) * np.array([1, -1])) * (chance.choice([-1, 1]), 1)
    moved = ((corners + chance.normal(0, 0.04 if gently else 0.1, (4, 2))) * stretch) @ turn
    moved *= 0.9 / np.abs(moved).max()
    view = cv2.getPerspectiveTransform((corners + 1) * size / 2, ((moved + 1) * size / 2).astype(np.float32))
    mask = cv2.warpPerspective(mask, view, (size, size))
    if not gently and chance.random() < 0.6:
        wobble = cv2.resize(
            chance.normal(0, 2.0, (4, 4, 2)).astype(np.float32), (size, size), interpolation=cv2.INTER_CUBIC
        )
        mask = cv2.remap(mask, _grid(size) + wobble, None, cv2.INTER_LINEAR)
    if chance.random() < 0.3:  # Icons are stouter than the things they show.
        thinner = cv2.erode(mask, np.ones((3, 3), np.uint8))
        mask = thinner if thinner.mean() > 0.72 * mask.mean() else mask
    return mask


def _from_a_corner(mask: Mask, chance: Generator) -> Mask:
    """Seen from above or at an angle: thick parts gain depth, and thin ones, such as legs, a far twin."""
    size, yaw = len(mask), chance.uniform(0.15, 0.95)
    depth = chance.uniform(0.05, 0.45) * np.sqrt(mask.mean() / 255) * size
    squash = chance.uniform(0.35, 0.8) if chance.random() < 0.25 else 1
    tilt = np.sin(yaw) * chance.uniform(0, 0.35)
    thick = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((size // 6, size // 6), np.uint8))
    solid = np.zeros_like(mask)
    for far in np.linspace(0, 1, 8):
        scale = 0.7 - 0.08 * far
        across = (np.cos(yaw) * scale, 0, 2 + far * depth * np.sin(yaw))
        down = (tilt * scale * 0.6, scale * squash, size * (0.15 + 0.04 * far) - far * depth * tilt)
        layer = mask if far in (0, 1) else thick
        solid = np.maximum(solid, cv2.warpAffine(layer, np.array([across, down]), (size, size)))
    return _fit(solid, size, 0.02)


@cache
def _grid(size: int) -> NDArray[np.float32]:
    return np.stack(np.meshgrid(np.arange(size), np.arange(size)), axis=2).astype(np.float32)


def _cut_off(mask: Mask, chance: Generator) -> Mask:
    """As a frame or the edge of a view does: a long thing loses its ends, or any thing some of its sides."""
    x, y, width, height = cv2.boundingRect(mask)
    if chance.random() < 0.5:
        side = max(min(width, height) * chance.uniform(0.85, 1.2), max(width, height) * chance.uniform(0.55, 0.9))
        left, top = (int(max(length - side, 0) * chance.beta(2, 2)) for length in (width, height))
        return mask[y + top : y + top + int(side) + 1, x + left : x + left + int(side) + 1]
    left, right, top, bottom = chance.uniform(0, [0.25, 0.25, 0.12, 0.4]) * (chance.random(4) < 0.55)
    return mask[
        y + int(top * height) : y + height - int(bottom * height),
        x + int(left * width) : x + width - int(right * width),
    ]


def _is_nearly_symmetric(mask: Mask) -> bool:
    return bool(np.minimum(mask, mask[:, ::-1]).mean() > 0.8 * mask.mean())


def _half_of_a_pair(mask: Mask, chance: Generator) -> Mask:
    """One of two mirrored figures, with the fold on its right and stray ink hanging on."""
    x, y, width, height = cv2.boundingRect(mask)
    fold = x + int(width * chance.uniform(0.85, 1.2))
    mask = np.pad(mask, ((0, 0), (0, _WORK // 4)))
    for _ in range(chance.integers(1, 4)):
        axes = (int(chance.uniform(0.08, 0.4) * width), int(chance.uniform(0.04, 0.16) * height))
        cv2.ellipse(mask, (fold, y + int(chance.uniform(0, 1) * height)), axes, chance.normal(0, 25), 0, 360, 255, -1)
    return _fit(mask[:, : max(fold, 1)])


def _signed_distance(mask: Mask) -> NDArray[np.float32]:
    inside = (mask > 127).astype(np.uint8)
    distance = cv2.distanceTransform(inside, cv2.DIST_L2, 3) - cv2.distanceTransform(1 - inside, cv2.DIST_L2, 3)
    return np.asarray(np.clip(distance, -_WORK, _WORK), np.float32)


def _inked(mask: Mask, chance: Generator, *, folded: bool) -> Mask:
    edge = _noise(chance, float(chance.choice([1.0, 1.5, 2.0]))) * chance.uniform(0.7, 2.6)
    spread = chance.uniform(-0.3, 1.6)
    if chance.random() < 0.35:  # Much too much ink: a real blot's likeness is often only in its masses.
        edge, spread = edge + _noise(chance, 1.0) * chance.uniform(1.5, 3.5), chance.uniform(1, 4.5)
    ink = np.clip((np.clip(_signed_distance(mask), -12, 7) + edge + spread) / 1.5 + 0.5, 0, 1)
    for _ in range(chance.integers(4)):  # Droplets, and white spaces.
        centre = tuple(int(v) for v in chance.integers(12, _WORK - 12, 2))
        axes = tuple(int(v) for v in chance.integers(1, 6, 2))
        cv2.ellipse(ink, centre, axes, chance.uniform(0, 180), 0, 360, float(chance.random() < 0.5), -1)
    if chance.random() < 0.35:
        ink *= np.clip(chance.uniform(0.65, 1) + _noise(chance, 1.0) * chance.uniform(0.03, 0.2), 0.3, 1)
    if folded:
        ink[:, _WORK // 2 :] = ink[:, : _WORK // 2][:, ::-1]
    return (ink * 255).astype(np.uint8)


def _among_blotches(mask: Mask, chance: Generator) -> Mask:
    shift = np.array([(1, 0, 0), (0, 1, 0)]) * chance.uniform(0.7, 1.15)
    shift[:, 2] = (1 - shift[0, 0]) * _WORK / 2 + chance.normal(0, 7, 2)
    distance = _signed_distance(cv2.warpAffine(mask, shift, (_WORK, _WORK)))
    field = np.clip(distance, -9, 9) + np.clip(-distance - 9, 0, 22) * chance.uniform(0.1, 0.7)
    weight = chance.uniform(1.5, 3.5) + np.clip(-distance - 4, 0, 20) * 0.4
    blotches = ((field + weight * _noise(chance, float(chance.choice([0.5, 1.0, 1.5]))) > 0) * 255).astype(np.uint8)
    blotches = 255 - blotches if chance.random() < 0.4 else blotches
    inset = int(_WORK * _MARGIN) if chance.random() < 0.7 else 0
    return centred(blotches, _WORK, inset / _WORK)


@cache
def _triangles(cells: int) -> NDArray[np.intp]:
    """Which triangle each pixel is in, when every cell of a grid is cut along both diagonals."""
    (column, x), (row, y) = (
        np.divmod((_grid(_WORK)[..., axis] + 0.4 + axis / 5) * cells / _WORK, 1) for axis in (0, 1)
    )
    return np.asarray((row * cells + column) * 4 + (x > y) * 2 + (x + y > 1), np.intp)


# What a cell of the grid may hold, as quarters: nothing, everything, or half of it cut along a diagonal.
_CELL_SHAPES = np.array([(0, 0, 0, 0), (1, 1, 1, 1), (1, 1, 0, 0), (0, 0, 1, 1), (1, 0, 1, 0), (0, 1, 0, 1)])


def _of_triangles(mask: Mask, chance: Generator) -> Mask:
    cells = int(chance.integers(4, 9))
    quarters = _triangles(cells)
    mask = np.roll(_fit(mask, margin=0.03), chance.integers(-2, 3, 2), (0, 1))
    cover = np.bincount(quarters.ravel(), mask.ravel()) / np.bincount(quarters.ravel())
    fit = (cover.reshape(-1, 4) - chance.uniform(70, 125)) @ _CELL_SHAPES.T
    angular = (_CELL_SHAPES[fit.argmax(axis=1)].ravel()[quarters] * 255).astype(np.uint8)
    return angular if angular.mean() > 0.6 * mask.mean() else _of_few_corners(mask, chance)


def _of_few_corners(mask: Mask, chance: Generator) -> Mask:
    stout = cv2.dilate((mask > 127).astype(np.uint8), np.ones((3, 3), np.uint8))
    outlines, _ = cv2.findContours(stout, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    slack = chance.uniform(3, 7)
    corners = [cv2.approxPolyDP(outline, slack, True) for outline in outlines if cv2.contourArea(outline) > 60]
    return cv2.fillPoly(np.zeros_like(mask), corners, 255, cv2.LINE_AA) if corners else mask
