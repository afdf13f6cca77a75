"""Which ink makes a thing, and the picture that shows it."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from ai_inkblot import masks
from ai_inkblot.masks import Mask

INK = 200  # Anything darker is ink.
GRID = 256  # Masks are worked out at this size, so that an outline is the same at any other.
_NECK = 3  # Masses that are joined by less than twice this are separate things.
_SPECK = 0.02  # Of the largest piece.
_FADED = (205, 205, 205)
_WHITE_SPACE = (255, 196, 60)
# Ink and outline. Each of a pair has its own, or two that touch would look like one.
_COLOURS = (((70, 8, 8), (235, 45, 45)), ((10, 25, 80), (40, 110, 235)))


def white_space_in(cut: Image.Image) -> Image.Image:
    """A mask of the largest patch of paper."""
    return Image.fromarray(largest_piece(np.asarray(cut) >= INK)).convert("L")


def largest_piece(mask: Mask) -> Mask:
    pieces = masks.label(mask)
    sizes = np.bincount(pieces.ravel(), minlength=2)
    largest: Mask = pieces == sizes[1:].argmax() + 1
    return largest


def ink_of(card: Image.Image) -> Mask:
    ink = np.asarray(card.resize((GRID, GRID), Image.Resampling.BOX)) < INK
    return ink | masks.closed(ink)  # Dry ink is full of pinholes.


def box_mask(box: tuple[int, int, int, int]) -> Mask:
    left, top, right, bottom = box
    inside = np.zeros((GRID, GRID), bool)
    inside[top:bottom, left:right] = True
    return inside


def ink_inside(ink: Mask, box: tuple[int, int, int, int]) -> Mask:
    """The box's ink, without the ends of masses that only reach into it."""
    inside = box_mask(box)
    cores = masks.label(masks.depth(ink) > _NECK)
    count = int(cores.max())
    if not count:
        return ink & inside
    masses = masks.spread_labels(cores, ink)
    within, whole = (np.bincount(labels.ravel(), minlength=count + 1)[1:] for labels in (masses * inside, masses))
    # A mass across the fold is as much the other side's, so it stays only if it is the main thing here.
    is_kept = (within > 0.6 * whole) | (within >= 0.5 * within.max())
    return without_specks(np.append(False, is_kept)[masses] & inside)


def without_specks(mask: Mask) -> Mask:
    pieces = masks.label(mask)
    sizes = np.bincount(pieces.ravel(), minlength=2)[1:]
    kept: Mask = np.append(False, sizes >= _SPECK * sizes.max())[pieces]
    return kept


def outlined(card: Image.Image, things: Sequence[Mask]) -> Image.Image:
    marked = ImageOps.colorize(card, black=_FADED, white="white")
    for thing, (_, line) in zip(things, _COLOURS, strict=False):
        marked.paste(line, mask=_spread(thing, card.size, 1.2 + 420 / max(card.width, 150)))
    for thing, (dark, _) in zip(things, _COLOURS, strict=False):
        marked.paste(ImageOps.colorize(card, black=dark, white="white"), mask=_spread(thing, card.size, 0))
    return marked


def with_white_space_filled(card: Image.Image, box: tuple[int, int, int, int]) -> Image.Image:
    tint = Image.new("RGB", card.size, "white")
    tint.paste(_WHITE_SPACE, box, white_space_in(card.crop(box)))
    return ImageChops.multiply(ImageOps.colorize(card, black=(120, 120, 120), white="white"), tint)


def _spread(mask: Mask, size: tuple[int, int], reach: float) -> Image.Image:
    """The mask at another size, with a smooth edge that lies `reach` cells further out."""
    if not mask.any():
        return Image.new("L", size)
    distance = masks.depth(~mask) - masks.depth(mask)
    soft = Image.fromarray(np.clip(128 + 40 * (reach - distance), 0, 255).astype(np.uint8))
    smooth = soft.filter(ImageFilter.GaussianBlur(0.6)).resize(size, Image.Resampling.BICUBIC)
    return smooth.point(lambda level: 128 + (level - 128) * max(size[0] / 64, 4))
