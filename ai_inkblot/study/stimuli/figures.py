"""A game blot's figure, joined up or parted into an exact number of pieces.

The work is done on a small right half, and distances come back in pixels of the measuring grid.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from ai_inkblot.cards.chance import Chance, Field
from ai_inkblot.cards.fields import clouds, resampled
from ai_inkblot.cards.press import Stain, press
from ai_inkblot.cards.shapes import compose
from ai_inkblot.study.stimuli.measures import GRID, Mask

SIDE = 256
_HALF = SIDE // 2
_ROOM_TO_SPREAD = 0.9  # The figure starts with less ink than is asked for, as wearing it down would break it.


class Figure(NamedTuple):
    """Square fields that are their own mirror images."""

    depth: Field  # How far inside the outline; negative outside it.
    spine: Field  # How far from the lines that hold each piece together.
    clearance: Field  # How far from the lines that keep pieces apart.
    tone: Field


def make_figure(seed: int, coverage: float, pieces: int, chance: Chance) -> Figure:
    stain = _stain(seed)
    native = float(stain.cover.mean())
    zoom = min(1, (_ROOM_TO_SPREAD * coverage / native) ** 0.5)
    ink = ndimage.gaussian_filter(_zoomed(stain.cover, zoom), 1) > 0.5
    depth = _depth(ink)
    cells, spine, on_fold = _part(depth, pieces, chance)
    # A piece on the fold is one with its reflection. Any other is not.
    cells = np.hstack([np.where(cells < on_fold, cells, cells + pieces)[:, ::-1], cells])
    borders = ndimage.maximum_filter(cells, 3) != ndimage.minimum_filter(cells, 3)
    borders[[0, -1]] = borders[:, [0, -1]] = True
    # Ink that has to spread does so unevenly, or a full card would be one round puddle.
    ease = np.exp(0.55 * resampled(clouds(chance, 12, 6, 2), SIDE, _HALF))
    depth = np.maximum(np.where(depth > 0, depth, depth * ease), (5 * ease - _distance_to(spine)) * ease)
    tone = _zoomed(stain.tone, zoom)
    return Figure(_whole(depth), _whole(_distance_to(spine)), _distance_to(borders) + 2, _whole(tone))


@lru_cache(maxsize=4)
def _stain(seed: int) -> Stain:
    return press(compose(seed), seed, SIDE)


def _zoomed(field: Field, zoom: float) -> Field:
    reach = _HALF / zoom
    extent = (_HALF, _HALF - reach, _HALF + reach, _HALF + reach)
    picture = Image.fromarray(field.astype(np.float32))
    return np.asarray(picture.transform((_HALF, SIDE), Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR))


def _whole(half: Field) -> Field:
    return np.hstack([half[:, ::-1], half]).astype(np.float32)


def _distance_to(marked: Mask) -> Field:
    return np.asarray(ndimage.distance_transform_edt(~marked) * (GRID / SIDE), np.float32)


def _depth(ink: Mask) -> Field:
    return np.where(ink, _distance_to(~ink) - 1, 1 - _distance_to(ink))


def _part(depth: Field, pieces: int, chance: Chance) -> tuple[NDArray[np.intp], Mask, int]:
    """The piece that each point belongs to, the pieces' spines, and how many of the first pieces lie on the fold."""
    on_fold = pieces % 2 or (2 if np.count_nonzero(depth[:, 0] > 4) > SIDE / 5 else 0)
    hearts = _hearts(depth, on_fold, (pieces - on_fold) // 2, chance)
    # Going is easy through thick ink and hard over paper, so pieces part at necks and join across the least gap.
    effort = np.exp(0.7 * resampled(clouds(chance, 16, 8, 2), SIDE, _HALF)) / (np.maximum(depth, 0) + 1.5)
    _, previous, nearest = dijkstra(_steps(effort), False, hearts, return_predecessors=True, min_only=True)
    piece_at = np.zeros(depth.size, np.intp)
    piece_at[hearts] = range(len(hearts))
    cells = piece_at[nearest]

    spine = np.zeros(depth.size, bool)
    spine[hearts] = True
    peaks = np.flatnonzero((depth == ndimage.maximum_filter(depth, 9)) & (depth > 4))
    # Peaks on the fold are left out, so that a piece beside it does not reach for its reflection.
    for point in peaks[(peaks % _HALF > 3) | (cells[peaks] < on_fold)]:
        while not spine[point]:
            spine[point], point = True, previous[point]
    return cells.reshape(depth.shape), spine.reshape(depth.shape), on_fold


def _hearts(depth: Field, on_fold: int, pairs: int, chance: Chance) -> list[int]:
    """A point for each piece to grow from, in thick ink and far from the others."""
    y, x = np.indices(depth.shape)
    thickness = np.where(depth > 0, 1 + np.sqrt(abs(depth)), 1 / (1 + abs(depth)))
    appeal = thickness * np.exp(0.15 * resampled(clouds(chance, 12, 6, 1), SIDE, _HALF))
    apart = np.full(depth.shape, float(_HALF))
    hearts = []
    for number in range(on_fold + pairs):
        room = apart * (x == 0) if number < on_fold else np.minimum(apart, 2 * x)
        hearts.append(int((appeal * room).argmax()))
        apart = np.minimum(apart, np.hypot(y - y.flat[hearts[-1]], x - x.flat[hearts[-1]]))
    return hearts


def _steps(effort: Field) -> sparse.csr_array:
    """The graph of moves from each point to its neighbours."""
    at = np.arange(effort.size, dtype=np.int32).reshape(effort.shape)
    moves = [
        (at[:, 1:], at[:, :-1], 1),
        (at[1:], at[:-1], 1),
        (at[1:, 1:], at[:-1, :-1], 2**0.5),
        (at[1:, :-1], at[:-1, 1:], 2**0.5),
    ]
    starts = np.concatenate([start.ravel() for start, _, _ in moves])
    ends = np.concatenate([end.ravel() for _, end, _ in moves])
    lengths = np.concatenate([np.full(start.size, length) for start, _, length in moves])
    costs = lengths * (effort.flat[starts] + effort.flat[ends])
    return sparse.csr_array((costs, (starts, ends)), shape=(effort.size, effort.size))
