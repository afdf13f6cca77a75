"""Where a fitted drawing's named parts lie, and the Patient's words as it points at them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ai_inkblot import masks
from ai_inkblot.drawings.fitting import Fit
from ai_inkblot.drawings.pen import part_mask
from ai_inkblot.language.english.words import is_plural
from ai_inkblot.masks import Mask

_CELLS = 200  # Across the card.
_OFF_CENTRE = 0.13  # Of the thing's size.


@dataclass(frozen=True)
class Part:
    name: str
    spots: tuple[complex, ...]  # The middle of each piece of it, in shares of the card.
    regions: frozenset[str]  # Those of top, bottom, left, right, side and middle that it lies in, within the thing.

    @property
    def is_plural(self) -> bool:
        return _is_plural(self.name)

    @property
    def where(self) -> str:
        height = "".join(self.regions & {"top", "bottom"})
        if {"left", "right"} <= self.regions:
            return f"on each side at the {height}" if height else "on each side"
        corner = " ".join(filter(None, [height, "".join(self.regions & {"left", "right"})]))
        return f"at the {corner}" if corner else "in the middle"


def part_of(fit: Fit, name: str) -> Part | None:
    """None if the drawing names no such part. Of a pair, it is the left one's."""
    spots = _spots(fit, name) if any(mark.part == name for mark in fit.marks) else []
    if not spots:
        return None
    points = np.concatenate([outline for mark in fit.marks for outline in mark.outlines])
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    offsets = np.array(spots) - (low + high) / 2
    across, down = offsets.real / (high - low).real, offsets.imag.mean() / (high - low).imag
    is_on_both_sides = (np.abs(across) > _OFF_CENTRE).mean() > 0.6 and abs(across.mean()) < _OFF_CENTRE
    holds = {
        "top": down < -_OFF_CENTRE,
        "bottom": down > _OFF_CENTRE,
        "left": is_on_both_sides or across.mean() < -_OFF_CENTRE,
        "right": is_on_both_sides or across.mean() > _OFF_CENTRE,
    }
    holds["side"] = holds["left"] or holds["right"]
    regions = frozenset(region for region, is_true in holds.items() if is_true)
    return Part(name, tuple(spots), regions or frozenset({"middle"}))


def pointed_parts(fit: Fit) -> list[Part]:
    return [part for name in fit.drawing.pointed_at if (part := part_of(fit, name))]


def pointing_words(fit: Fit) -> str:
    """For an elephant: These are its ears, on each side; and this is its trunk, at the bottom."""
    clauses = [
        f"{'these are' if part.is_plural else 'this is'} its {part.name}, {part.where}" for part in pointed_parts(fit)
    ]
    if not clauses:  # The drawing is too small for any part to show.
        return ""
    sentence = "; ".join([*clauses[:-1], f"and {clauses[-1]}"]) if len(clauses) > 1 else clauses[0]
    if fit.place.kind == "pair":
        sentence = f"on the left one, {sentence}"
    return f"{sentence[0].upper()}{sentence[1:]}."


def _spots(fit: Fit, name: str) -> list[complex]:
    """The heart of each visible piece of the part. Its centre may be hidden, or lie in a hollow."""
    marks = [replace(mark, outlines=tuple(_CELLS * each for each in mark.outlines)) for mark in fit.marks]
    visible = np.asarray(part_mask(marks, name, (_CELLS, _CELLS))) > 0
    pieces = masks.label(visible)
    if pieces.max() == 1 and _is_plural(name):  # Such as wings in one stroke, whose middle belongs to neither.
        columns = np.flatnonzero(visible.any(axis=0))
        visible[:, columns[len(columns) // 4] + 1 : columns[-1 - len(columns) // 4]] = False
        pieces = masks.label(visible)
    sizes = np.bincount(pieces.ravel(), minlength=2)[1:]
    large = np.flatnonzero(sizes >= max(sizes.max() / 4, 1)) + 1
    depth = masks.blurred(visible, 1.5)
    return [_heart(pieces == piece, depth) / _CELLS for piece in large]


def _heart(piece: Mask, depth: NDArray[np.float32]) -> complex:
    """The cell nearest to its centre, among those that are well inside it."""
    rows, columns = np.nonzero(piece)
    cells = columns + 0.5 + 1j * (rows + 0.5)
    inner = cells[depth[piece] >= 0.85 * depth[piece].max()]
    return complex(inner[np.abs(inner - cells.mean()).argmin()])


def _is_plural(name: str) -> bool:
    return is_plural(name.partition(" of ")[0].rpartition(" ")[2])
