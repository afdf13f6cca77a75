"""Telling paper from ink, and taking the paper's tint and the room's light out of a picture."""

from functools import lru_cache, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from ai_inkblot import masks
from ai_inkblot.cards.chance import Field
from ai_inkblot.masks import Mask

_WHITE = 0.96  # Whatever is this bright beside its paper is paper.
_THUMBNAIL = 128
_DARK_GROUND = 100


def border(pixels: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def thumbnail(image: Image.Image, side: int, resample: Image.Resampling = Image.Resampling.BOX) -> Field:
    """Levels as [band, row, column], at most `side` pixels each way."""
    scale = min(1, side / max(image.size))
    small = image.resize((max(2, round(image.width * scale)), max(2, round(image.height * scale))), resample)
    return np.stack([np.asarray(band, dtype=np.float32) for band in small.split()])


def is_black_and_white(image: Image.Image) -> bool:
    """Whether there is plenty of both and hardly any grey, so that neither tint nor light needs a look."""
    bands = thumbnail(image, 48, Image.Resampling.NEAREST)
    white, black = (bands > 250).mean(), (bands < 12).mean()
    return bool(min(white, black) > 0.05 and white + black > 0.8)


def steepness(bands: Field) -> Field:
    """The largest change, as a share of the brightness, from each pixel to a neighbour in any band."""
    logs = np.log(bands + 8)
    down, across = np.abs(np.diff(logs, axis=1)).max(axis=0), np.abs(np.diff(logs, axis=2)).max(axis=0)
    steep = np.zeros(bands.shape[1:], dtype=np.float32)
    for part, change in ((steep[1:], down), (steep[:-1], down), (steep[:, 1:], across), (steep[:, :-1], across)):
        np.maximum(part, change, out=part)
    return steep


def flat_paper(image: Image.Image) -> list[float] | None:
    """The paper's level in each band, if one even colour runs round the picture and nothing is brighter."""
    paper = []
    for band in thumbnail(image, 64, Image.Resampling.NEAREST):
        rim = np.sort(border(band))
        level = float(rim[len(rim) // 2])
        if rim[len(rim) // 12] < level - 3 or band.max() > level + 6:
            return None
        paper.append(level)
    return paper


def is_light_on_dark(image: Image.Image) -> bool:
    """Whether a light figure lies on a dark ground that runs all round it, as chalk does on a board."""
    levels = thumbnail(image, _THUMBNAIL).max(axis=0)
    margin = max(min(levels.shape) // 50, 1)
    ground = float(np.median(border(levels)))
    is_light = levels > ground + 50
    if ground > _DARK_GROUND or not is_light.any() or is_light[margin:-margin, margin:-margin].sum() < is_light.sum():
        return False
    # A light shape that fills its box and has plenty of dark within it is a sheet of paper with a blot on it.
    dark = masks.label(~is_light)
    sheet = dark != dark[0, 0]
    box = sheet.any(axis=0).sum() * sheet.any(axis=1).sum()
    return bool(sheet.sum() < 0.7 * box or is_light.sum() > 0.9 * sheet.sum())


def on_white(image: Image.Image, paper: list[float]) -> Image.Image:
    """Divide by the paper's colour and keep each pixel's darkest band, so that even yellow ink is dark."""
    if max(paper) - min(paper) <= 2:
        return _whitened(reduce(ImageChops.darker, image.split()), min(paper) * _WHITE)
    bands = image.split()
    return reduce(ImageChops.darker, (_whitened(bands[band], paper[band] * _WHITE) for band in _lit_bands(paper)))


def _lit_bands(paper: list[float]) -> list[int]:
    """Yellow paper gives back almost no blue, so that band holds only noise."""
    return [band for band, level in enumerate(paper) if level >= 0.3 * max(paper)]


def _whitened(band: Image.Image, white: float) -> Image.Image:
    return band.point(np.minimum((np.arange(256) + 0.5) * 255 / max(white, 0.5), 255).astype(int).tolist())


def evenly_lit(image: Image.Image) -> Image.Image:
    """Like `on_white` for paper whose light varies. A picture with no paper round it keeps its tones."""
    if is_black_and_white(image):
        return on_white(image, [255])
    bands = thumbnail(image, _THUMBNAIL)
    bare = _bare_paper(bands)
    light = None if bare is None else _spread(bands, bare)
    if bare is None or light is None or (bands.sum(axis=0) > 1.2 * light.sum(axis=0)).mean() > 0.01:
        return on_white(image, _brightest(image))
    ratios = [
        np.asarray(image.getchannel(band)) / np.asarray(_enlarged(np.maximum(light[band], 1), image.size))
        for band in _lit_bands(light.mean(axis=(1, 2)).tolist())
    ]
    ratio = reduce(np.minimum, ratios)
    # The grainier the paper, the darker a pixel must be to count as ink.
    grain = ratio[::3, ::3][np.asarray(Image.fromarray(bare).resize(image.size, Image.Resampling.NEAREST))[::3, ::3]]
    low, middle = np.percentile(grain, (16, 50)) if grain.size else (1, 1)
    white = float(np.clip(middle - 0.03 - 3.5 * (middle - low), 0.7, _WHITE))
    return Image.fromarray(np.minimum(ratio * np.float32(255 / white), 255).astype(np.uint8))


def _enlarged(field: Field, size: tuple[int, int]) -> Image.Image:
    return Image.fromarray(field).resize(size, Image.Resampling.BILINEAR)


def _brightest(image: Image.Image) -> list[float]:
    """The colour of the lightest part, which is the best guess at paper in a picture that is ink to its edges."""
    pixels = thumbnail(image, _THUMBNAIL, Image.Resampling.NEAREST).reshape(len(image.getbands()), -1)
    brightness = pixels.sum(axis=0)
    lightest = pixels[:, brightness >= 0.96 * np.percentile(brightness, 99.8)]
    # A floor, so that a dark picture's noise is not blown up into a pattern.
    return [max(float(level), 64) for level in np.median(lightest, axis=1)]


def _bare_paper(bands: Field) -> Mask | None:
    """The smooth, light ground that runs round most of the border, if there is one."""
    brightness = bands.mean(axis=0)
    # A blot has brighter paper on all four sides of it. A shadow comes in from an edge, so it has not.
    around = reduce(np.minimum, (_brightest_so_far(brightness, turn) for turn in range(4)))
    unstained = brightness >= 0.95 * around
    steep = steepness(bands[_lit_bands(bands.mean(axis=(1, 2)).tolist())])
    parts = masks.label(unstained & (steep < 0.09))
    rim = np.bincount(border(parts), minlength=2)
    if rim[1:].max() < 0.6 * rim.sum():
        return None
    bare: Mask = parts == rim[1:].argmax() + 1
    dim, bright = np.percentile(brightness[bare], (3, 97))
    if dim < max(30, 0.33 * bright):
        return None
    # A cloudy pattern is smooth too. But light changes far more simply, or else far less, than the ink on it.
    rows, columns = np.array(np.nonzero(bare))[:, ::5] / max(bare.shape)
    terms = np.column_stack([rows**down * columns**across for down in range(3) for across in range(3 - down)])
    logs = np.log(brightness[bare][::5] + 8)
    unexplained = np.std(logs - terms @ np.linalg.lstsq(terms, logs)[0])
    return bare if unexplained < max(0.02, 0.3 * np.percentile(steep, 99)) else None


def _brightest_so_far(levels: Field, turn: int) -> Field:
    return np.rot90(np.maximum.accumulate(np.rot90(levels, turn)), -turn)


def _spread(bands: Field, known: Mask) -> Field:
    """Carry the paper's level in under the ink, from as near by as it is known."""
    weight = (~masks.dilated(~known)).astype(np.float32)
    layers = np.concatenate([bands * weight, weight[None]])
    light = np.broadcast_to(bands[:, known].mean(axis=1)[:, None, None], bands.shape)
    for width in (81, 31, 11, 3):
        near = _box_blurred(layers, width)
        light = (near[:-1] + 0.02 * light) / (near[-1] + 0.02)
    return np.asarray(light, dtype=np.float32)


def _box_blurred(layers: Field, width: int) -> Field:
    """Each layer's mean over a square of an odd width, with its edges carried on outward."""
    down, across = (_box_weights(length, width) for length in layers.shape[1:])
    blurred = np.empty_like(layers)
    for layer, mean in zip(layers, blurred, strict=True):  # Twice as fast as all at once.
        np.divide(down @ layer, width, out=mean)
        np.divide(mean @ across.T, width, out=mean)
    return blurred


@lru_cache(maxsize=16)
def _box_weights(length: int, width: int) -> NDArray[np.float64]:
    """How often each pixel of a line (a column here) counts in each pixel's box (a row here)."""
    pixels = np.arange(length)[:, None]
    in_box = np.clip(pixels + np.arange(width) - width // 2, 0, length - 1)
    weights = np.zeros((length, length))
    np.add.at(weights, (pixels, in_box), 1)
    return weights
