"""A mask as the fitting sees it: points along its outline, and points within it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ai_inkblot import masks
from ai_inkblot.drawings.marks import Points
from ai_inkblot.masks import Mask

_CELLS = 88  # Along the longer side.
_PADDING = 4
_OUTLINE_POINTS = 170
_INNER_POINTS = 250
_SMALLEST_HOLE = 25  # Cells. Smaller ones are pinholes in the ink.


@dataclass(frozen=True, eq=False)
class Shape:
    """Points are in the shape's own frame, where its box is centred on 0 and the longer side is 1."""

    origin: complex  # Where that 0 lies, in pixels of the mask.
    side: float  # The longer side, in pixels of the mask.
    outline: Points
    normals: Points  # Of length 1, pointing out.
    is_cut: Mask  # For each point of the outline: whether the ink goes on there, beyond the mask.
    inner: Points
    cells: Mask

    @property
    def area(self) -> float:
        return float(self.cells.sum()) / _CELLS**2

    @cached_property
    def is_mirrored(self) -> bool:
        """Left to right."""
        return bool((self.cells & self.cells[:, ::-1]).sum() > 0.85 * self.cells.sum())

    def holds(self, points: Points) -> Mask:
        return _cells_at(self.cells, points)


def shape_of(mask: Mask, all_ink: Mask | None = None) -> Shape | None:
    """None if there is next to nothing in the mask. `all_ink` is what the mask was cut from."""
    box = Image.fromarray(mask).getbbox()
    if box is None:
        return None
    left, top, right, bottom = box
    origin, side = complex(left + right, top + bottom) / 2, max(right - left, bottom - top)
    cells = _without_pinholes(_framed(mask, origin, side))
    if cells.sum() < _INNER_POINTS / 2:
        return None
    is_edge = cells & ~masks.eroded(cells)
    soft = masks.blurred(cells, 1.3)
    down, across = (np.asarray(np.gradient(soft, axis=axis)) for axis in (0, 1))
    rows, columns = _some(is_edge, _OUTLINE_POINTS)
    normals = np.exp(1j * np.arctan2(-down[rows, columns], -across[rows, columns]))
    outline = _points(rows, columns) + 0.5 * normals / _CELLS
    other_ink = np.zeros_like(cells) if all_ink is None else _framed(all_ink & ~mask, origin, side)
    is_cut = _cells_at(other_ink, outline + 1.5 * normals / _CELLS)
    return Shape(origin, side, outline, normals, is_cut, _points(*_some(cells, _INNER_POINTS)), cells)


def _framed(mask: Mask, origin: complex, side: float) -> Mask:
    reach = side * (0.5 + _PADDING / _CELLS)
    padded = Image.fromarray(np.pad(mask, int(reach) + 1).astype(np.uint8) * 255)
    middle = origin + (int(reach) + 1) * (1 + 1j)
    box = (middle.real - reach, middle.imag - reach, middle.real + reach, middle.imag + reach)
    return np.asarray(padded.resize((_CELLS + 2 * _PADDING,) * 2, Image.Resampling.BILINEAR, box)) > 110


def _without_pinholes(cells: Mask) -> Mask:
    gaps = masks.label(~cells)
    filled: Mask = cells | (np.bincount(gaps.ravel()) < _SMALLEST_HOLE)[gaps]
    return filled


def _some(cells: Mask, most: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of evenly scattered cells. Every nth cell would favour one side of a limb."""
    rows, columns = np.nonzero(cells)
    scatter = (0.7548777 * rows + 0.5698403 * columns) % 1  # The R2 low-discrepancy sequence.
    chosen = np.argsort(scatter)[:most]
    return rows[chosen], columns[chosen]


def _points(rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Points:
    return np.asarray((columns + 1j * rows + (0.5 - _PADDING) * (1 + 1j)) / _CELLS - (0.5 + 0.5j))


def _cells_at(cells: Mask, points: Points) -> Mask:
    at = (points + 0.5 + 0.5j) * _CELLS + _PADDING * (1 + 1j)
    rows, columns = (np.clip(axis, 0, len(cells) - 1).astype(np.intp) for axis in (at.imag, at.real))
    return cells[rows, columns]
