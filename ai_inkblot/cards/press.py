"""Folding the paper: a sketch of one half becomes a ragged, nearly mirrored stain."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from ai_inkblot.cards.accidents import with_accidents
from ai_inkblot.cards.chance import Chance, Field
from ai_inkblot.cards.fields import clouds, ramp, resampled, sampled, unfolded
from ai_inkblot.cards.shapes.sketch import Patch

Points = NDArray[np.complex128]

GRID = 512  # Outlines are always filled at this size, whatever size is asked for.
_REACH = 0.43  # From the centre of the card to the furthest ink, before the edges are roughened.


@dataclass(frozen=True)
class Stain:
    """Square fields, from 0 to 1, that a texture turns into a picture."""

    size: int
    cover: Field  # 1 on ink and 0 on paper, with a crisp edge.
    edge: Field  # Crosses one half at the outline, within a hair's breadth.
    depth: Field  # Rises slowly from outside the outline to the middle of a mass.
    tone: Field  # How much ink was laid here.
    shape: Image.Image  # Small, and the same at every size.


def press(patches: list[Patch], seed: int, size: int) -> Stain:
    chance = Chance(seed, "press")
    return stain_of(_folded(with_accidents(_fitted(patches, chance), seed), chance), chance, size)


def stain_of(tones: Image.Image, chance: Chance, size: int) -> Stain:
    """`tones` is GRID pixels square, with the tone of the ink on both halves and 0 on bare paper."""
    shape = tones.point([0] + [255] * 255)
    small = shape.reduce(4)
    depth = _field(small.filter(ImageFilter.GaussianBlur(2.8)), size)
    # Dividing by the blurred shape keeps the paper's white from thinning the tone near an edge.
    blur = ImageFilter.GaussianBlur(1.1)
    weight = np.asarray(small.filter(blur), dtype=np.float32)
    tone = (np.asarray(tones.reduce(4).filter(blur), dtype=np.float32) + 3) / (weight + 5)

    edge = _field(shape.filter(ImageFilter.BoxBlur(1.4)), size)
    fibres = unfolded(clouds(chance, 110, 55, 2, 0.9), size)
    edge = edge + fibres * np.float32(0.55) * edge * (1 - edge) + (depth - np.float32(0.5)) * np.float32(0.2)
    softness = min(0.32, 75 / size)
    cover = ramp(edge, 0.44 - softness, 0.44 + softness)
    return Stain(size, cover, edge, depth, resampled(tone, size, size), small)


def footprint(patches: list[Patch], some: list[Patch], seed: int) -> Image.Image:
    """A mask of where `press` lays the ink of some of the patches."""
    chance, faintest = Chance(seed, "press"), 1 / 255  # No other ink has that tone.
    marked = [Patch(patch.outline, patch.tone and (faintest if patch in some else 1)) for patch in patches]
    return _folded(with_accidents(_fitted(marked, chance), seed), chance).point([0, 255] + [0] * 254)


def _folded(patches: list[Patch], chance: Chance) -> Image.Image:
    """The tone of the ink on both halves, and 0 on bare paper."""
    points, ends = _traced(patches)
    points = _shaken(points, clouds(chance, 7, 7, 2), clouds(chance, 7, 7, 2), chance.between(0.006, 0.012))
    # As on a real blot, some stretches of the outline are clean and others ragged.
    ragged = ramp(clouds(chance, 9, 9, 1), -0.9, 1.2) * chance.between(0.55, 1.3) + np.float32(0.2)
    rough = sampled(ragged, points.real + 0.5, points.imag + 0.5) * 0.0045
    points = _shaken(points, clouds(chance, 34, 34, 3, 0.7), clouds(chance, 34, 34, 3, 0.7), rough)
    twin = _shaken(points, clouds(chance, 9, 9, 4), clouds(chance, 9, 9, 4), 0.0034)
    tones = Image.new("L", (GRID, GRID))
    tones.paste(_filled(points, ends, patches), (GRID // 2, 0))
    tones.paste(_filled(twin, ends, patches).transpose(Image.Transpose.FLIP_LEFT_RIGHT), (0, 0))
    return tones


def _field(image: Image.Image, size: int) -> Field:
    return np.asarray(image.resize((size, size), Image.Resampling.BILINEAR), dtype=np.float32) / np.float32(255)


def _fitted(patches: list[Patch], chance: Chance) -> list[Patch]:
    """Centre and scale the sketch to the card, where y runs down from -0.5 to 0.5."""
    ink = np.array([point for patch in patches if patch.tone for point in patch.outline])
    stretch = chance.between(0.88, 1.14)
    middle = (ink.imag.max() + ink.imag.min()) / 2
    scale = _REACH / max(np.abs(ink.real).max() * stretch, ink.imag.max() - middle)
    across, down = float(scale * stretch), float(-scale)
    return [
        Patch([complex(point.real * across, (point.imag - middle) * down) for point in patch.outline], patch.tone)
        for patch in patches
    ]


def _traced(patches: list[Patch]) -> tuple[Points, list[int]]:
    """All outlines as one array of closely spaced points, and the index at which each outline ends."""
    starts = np.array([point for patch in patches for point in patch.outline])
    sides = np.array([point for patch in patches for point in patch.outline[1:] + patch.outline[:1]]) - starts
    counts = (np.abs(sides) / 0.005).astype(np.intp) + 1
    totals = np.cumsum(counts)
    along = (np.arange(totals[-1]) - np.repeat(totals - counts, counts)) / np.repeat(counts, counts)
    ends = totals[np.cumsum([len(patch.outline) for patch in patches]) - 1]
    return np.repeat(starts, counts) + np.repeat(sides, counts) * along, ends.tolist()


def _shaken(points: Points, across: Field, down: Field, strength: float | Field) -> Points:
    x, y = (np.abs(points.real) + 0.5).astype(np.float32), (points.imag + 0.5).astype(np.float32)
    off_fold = np.clip(points.real * 25, -1, 1)  # Ink on the fold stays on it.
    return np.asarray(points + (sampled(across, x, y) * off_fold + 1j * sampled(down, x, y)) * strength)


def _filled(points: Points, ends: list[int], patches: list[Patch]) -> Image.Image:
    """The right half of the card."""
    sheet = Image.new("L", (GRID, GRID))
    draw = ImageDraw.Draw(sheet)
    flat = np.floor(((points + 0.5 + 0.5j) * GRID).view(np.float64)).tolist()
    for start, end, patch in zip([0, *ends], ends, patches, strict=False):
        draw.polygon(flat[2 * start : 2 * end], fill=round(255 * patch.tone))
    return sheet.crop((GRID // 2, 0, GRID, GRID))
