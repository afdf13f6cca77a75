"""One blot that is several named things at stated weights. A manifest names it, so what it draws must never change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations, product

import numpy as np
from PIL import Image
from rapidfuzz import process
from scipy import ndimage

from ai_inkblot.cards.blends.blending import DEEPEST
from ai_inkblot.cards.blends.inking import inked
from ai_inkblot.cards.blends.stock import SIDE, stock
from ai_inkblot.cards.chance import Chance, Field
from ai_inkblot.cards.fields import clouds, ramp, resampled
from ai_inkblot.cards.press import GRID, Stain
from ai_inkblot.cards.textures import darkness
from ai_inkblot.errors import InkblotError
from ai_inkblot.study.stimuli.morphing import MARGIN, Mask, Morph, signed_depth

VERSION = "blend1"
_SPAN, _PAIR_SPAN = 0.86, 0.93  # Of the card.
_CRUMPLING = 18  # Pixels, at most.
_FRONTAL = 0.9  # A silhouette that overlaps its mirror image this much can lie across the fold.
_GAP = 4  # Pixels from the fold to one of a pair.


@dataclass(frozen=True)
class _Parents:
    morph: Morph
    aspects: list[float]
    is_pair: bool


@cache
def things() -> tuple[str, ...]:
    """All that can be blended."""
    return tuple(sorted(set(stock().names)))


def thing_named(text: str) -> str:
    name = " ".join(text.casefold().replace("_", " ").split())
    if name not in things():
        nearest = ", ".join(match for match, *_ in process.extract(name, things(), limit=3))
        raise InkblotError(f"There is no silhouette of {text[:40]!r}; try {nearest}, or see stimuli --things.")
    return name


def blended_blot(weights: Mapping[str, float], seed: int, size: int, texture: str) -> Image.Image:
    """The weights sum to 1. The seed fixes every accident of the ink, whatever they are."""
    names = tuple(sorted(weights))
    shares, parents = [weights[name] for name in names], _parents(names)
    chance = Chance(seed, "weighted blend")
    depth = parents.morph.depth(shares, chance, is_mirrored=not parents.is_pair)
    aspect = float(np.prod(np.power(parents.aspects, shares)))
    # One of a pair is half the size, so the same accidents would wreck it.
    roughening = 0.4 if parents.is_pair else 1
    ink = _on_the_card(depth, aspect, parents.is_pair, _crumpled(chance, roughening * _CRUMPLING))
    inside = signed_depth(ink)[::2, GRID // 2 :: 2] / 2 / roughening
    half = 1.5 * np.clip(inside + 0.3, -DEEPEST, DEEPEST).astype(np.float32)  # On the scale that ink3 frays.
    # The tone is the seed's alone, so that it is no cue to the weights.
    tone = 0.75 + 0.1 * resampled(clouds(chance, 10, 5, 1), *half.shape)
    return _dried(inked(half, tone, chance, max(size + size % 2, GRID)), seed, size, texture)


def _dried(stain: Stain, seed: int, size: int, texture: str) -> Image.Image:
    """The game's textures, kept darker than middle grey so that the whole shape is measured as ink."""
    shade = darkness(replace(stain, cover=np.ones_like(stain.cover)), seed, texture)
    ink = stain.cover * (0.55 + 0.42 * ramp(shade, 0.25, 1))
    picture = Image.fromarray((255.5 - 255 * ink).astype(np.uint8))
    return picture.resize((size, size), Image.Resampling.HAMMING)


@lru_cache(maxsize=8)
def _parents(names: tuple[str, ...]) -> _Parents:
    """Things that all have a front view lie across the fold, and others make a mirrored pair."""
    views = [[stock().silhouette(n) for n, each in enumerate(stock().names) if each == name] for name in names]
    fronts = [[view for view in some if _overlap(view[0], view[0][:, ::-1]) >= _FRONTAL] for some in views]
    is_pair = not all(fronts)

    def likeness(chosen: tuple[tuple[Mask, float], ...]) -> float:
        return sum(_overlap(one[0], other[0]) for one, other in combinations(chosen, 2))

    chosen = max(product(*(views if is_pair else fronts)), key=likeness)
    return _Parents(Morph([cells for cells, _ in chosen]), [aspect for _, aspect in chosen], is_pair)


def _overlap(one: Mask, other: Mask) -> float:
    return np.count_nonzero(one & other) / np.count_nonzero(one | other)


def _crumpled(chance: Chance, reach: float) -> Field:
    """Each pixel's row and column, moved smoothly, so that two seeds differ in shape at any weights."""
    places = np.indices((GRID, GRID)) + 0.5
    shifts = reach * np.tanh([resampled(clouds(chance, 5, 5, 1), GRID, GRID) for _ in places])
    shifts[1] *= np.minimum(np.abs(places[1] - GRID / 2) / (5 * reach), 1)  # Ink on the fold stays on it.
    return np.asarray(places + shifts)


def _on_the_card(depth: Field, aspect: float, is_pair: bool, pixels: Field) -> Mask:
    """The shape as large as it fits. Only the right half of the result is used."""
    room = _PAIR_SPAN * GRID / 2 - _GAP if is_pair else _SPAN * GRID
    width = min(room, _SPAN * GRID * aspect)
    height = width / aspect
    left = GRID / 2 + _GAP if is_pair else (GRID - width) / 2
    rows, columns = pixels
    down, across = (rows - (GRID - height) / 2) / height, (columns - left) / width
    if is_pair:
        across = 1 - across  # The silhouettes face right, and the two should face each other.
    places = np.array([down, across]) * SIDE + MARGIN - 0.5
    return np.asarray(ndimage.map_coordinates(depth, places, order=1, cval=-1) > 0)
