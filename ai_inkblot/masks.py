"""Operations on masks, which are two-dimensional arrays of booleans.

Each gives what its counterpart in scipy.ndimage gives, but scipy is too large for a plain install. The deck's stored
readings depend on these results, down to the order of the labels.
"""

import cc3d
import edt
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]


def label(mask: Mask) -> Labels:
    """Numbers the pieces from 1, in reading order. Cells that touch only at a corner are not joined."""
    pieces = cc3d.connected_components(_as_bytes(mask), connectivity=4, out_dtype=np.uint32)
    return np.asarray(pieces).view(np.int32)


def _as_bytes(mask: Mask) -> NDArray[np.uint8]:
    """A copy, row by row: cc3d and edt refuse read-only arrays, and cc3d numbers pieces in the order of memory."""
    return mask.astype(np.uint8, order="C")


def boxes(labels: Labels) -> list[tuple[slice, ...]]:
    """The rows and columns that each piece spans."""
    return list(cc3d.statistics(labels.view(np.uint32))["bounding_boxes"][1:])


def filled(mask: Mask) -> Mask:
    """The mask and the holes that it closes in."""
    gaps = label(np.pad(~mask, 1, constant_values=True))
    is_inside: Mask = gaps != gaps[0, 0]
    return is_inside[1:-1, 1:-1]


def dilated(mask: Mask) -> Mask:
    """Grown by one cell up, down, left and right."""
    grown = mask.copy()
    grown[1:] |= mask[:-1]
    grown[:-1] |= mask[1:]
    grown[:, 1:] |= mask[:, :-1]
    grown[:, :-1] |= mask[:, 1:]
    return grown


def eroded(mask: Mask) -> Mask:
    """Shrunk by one cell, also where it meets the edge of the array."""
    shrunk = ~dilated(~mask)
    shrunk[0] = shrunk[-1] = False
    shrunk[:, 0] = shrunk[:, -1] = False
    return shrunk


def closed(mask: Mask, steps: int = 1) -> Mask:
    """Grown and then shrunk, which shuts gaps of up to twice `steps` cells."""
    for _ in range(steps):
        mask = dilated(mask)
    for _ in range(steps):
        mask = eroded(mask)
    return mask


def dilated_by_square(mask: Mask, reach: int) -> Mask:
    """Grown by `reach` cells in every direction, diagonals included."""
    grown = mask.copy()
    for _ in range(reach):
        grown[1:] |= grown[:-1]
        grown[:-1] |= grown[1:]
        grown[:, 1:] |= grown[:, :-1]
        grown[:, :-1] |= grown[:, 1:]
    return grown


def depth(mask: Mask) -> NDArray[np.float64]:
    """Each cell's distance from the nearest one outside the mask, which is infinite if there is none."""
    # The squares are whole numbers, so they lose nothing in edt's single precision.
    squares: NDArray[np.float32] = edt.edtsq(_as_bytes(mask))
    return np.sqrt(squares, dtype=np.float64)


def spread_labels(labels: Labels, within: Mask) -> Labels:
    """Gives each cell of `within` the label of the nearest piece, and other cells 0. There must be a piece."""
    height, width = labels.shape
    # First, each cell finds the nearest labelled row in its own column.
    used = np.flatnonzero(labels.any(axis=0)).astype(np.int32)
    is_labelled = labels[:, used] > 0
    row = np.arange(height, dtype=np.int32)[:, None]
    above = np.maximum.accumulate(np.where(is_labelled, row, -height))
    below = np.minimum.accumulate(np.where(is_labelled, row, 2 * height)[::-1])[::-1]
    nearest_row = np.where(row - above <= below - row, above, below)

    # Then each cell without a label takes the best of those along its own row.
    squares_down = (nearest_row - row) ** 2
    squares_across = (np.arange(width, dtype=np.int32)[:, None] - used) ** 2
    is_wanted = within & (labels == 0)
    spread = np.where(within, labels, 0)
    for y in np.flatnonzero(is_wanted.any(axis=1)):
        columns = is_wanted[y].nonzero()[0]
        best = (squares_across[columns] + squares_down[y]).argmin(axis=1)
        spread[y, columns] = labels[nearest_row[y, best], used[best]]
    return spread


def blurred(mask: Mask, sigma: float) -> NDArray[np.float32]:
    """A Gaussian blur, with the mask mirrored at its edges. Pillow's is an approximation, and only in 8 bits."""
    reach = int(4 * sigma + 0.5)
    weights = np.exp(-0.5 / sigma**2 * np.arange(-reach, reach + 1) ** 2)
    weights /= weights.sum()
    levels = np.pad(mask, reach, mode="symmetric").astype(np.float32)
    for _ in range(2):  # Down the columns, and then, transposed, along the rows.
        windows = np.lib.stride_tricks.sliding_window_view(levels.astype(np.float64, order="C"), len(weights), axis=0)
        levels = (windows @ weights).astype(np.float32).T
    return levels
