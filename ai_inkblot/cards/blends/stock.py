"""The silhouettes that ink3 blends. They are a pinned copy, so that the drawings are free to change and grow."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.files.paths import DATA_DIR

STOCK_FILE = DATA_DIR / "ink3.npz"
SIDE = 96  # Each silhouette is stretched to fill a square of this many cells.


class Pose(IntEnum):
    """How a thing lies on the right half of the paper, whose left edge is the fold."""

    FRONT = 0  # Across the fold.
    UPTURNED = 1
    FACING_AWAY = 2  # One of a pair.
    FACING_FOLD = 3
    STANDING_ON_FOLD = 4  # With the card on its side, it stands above its reflection.
    LYING_ALONG_FOLD = 5  # With the card on its side, it is the whole blot, as a fish may be.


@dataclass(frozen=True)
class Figure:
    name: str
    pose: Pose
    cells: NDArray[np.bool_]
    aspect: float  # Width over height.


def posed(name: str, cells: NDArray[np.bool_], aspect: float, pose: Pose) -> Figure:
    """The part of an upright silhouette that lies on the right half."""
    on_its_side = np.rot90(cells, -1)
    half, half_aspect = {
        Pose.FRONT: (cells[:, SIDE // 2 :], aspect / 2),
        Pose.UPTURNED: (cells[::-1, SIDE // 2 :], aspect / 2),
        Pose.FACING_AWAY: (cells, aspect),
        Pose.FACING_FOLD: (cells[:, ::-1], aspect),
        Pose.STANDING_ON_FOLD: (on_its_side[::-1], 1 / aspect),
        Pose.LYING_ALONG_FOLD: (on_its_side[::-1, SIDE // 2 :], 0.5 / aspect),
    }[pose]
    return Figure(name, pose, half, half_aspect)


class Stock:
    """A family is a leading figure and others of its category that are alike in outline and unlike in kind."""

    def __init__(self) -> None:
        with np.load(STOCK_FILE) as file:
            self._arrays = dict(file)

    def families(self, category: str, role: str) -> dict[int, int]:
        """How often each comes up. `role` is its part in a layout: whole, pair, column, cap, frame or window."""
        arrays = self._arrays
        in_category = arrays["family_category"] == arrays["categories"].tolist().index(category)
        suited = np.flatnonzero(in_category & arrays[f"is_{role}"]).tolist()
        return {family: int(arrays["tickets"][family]) for family in suited}

    def members(self, family: int) -> list[Figure]:
        """The leader first."""
        return [self._figure(thing, Pose(pose)) for thing, pose in self._arrays["families"][family]]

    @property
    def names(self) -> list[str]:
        """Of each silhouette, so a thing that has several comes several times."""
        return [str(name) for name in self._arrays["names"]]

    def silhouette(self, thing: int) -> tuple[NDArray[np.bool_], float]:
        """Its upright cells, and its width over its height."""
        cells = np.unpackbits(self._arrays["silhouettes"][thing], axis=1).astype(bool)
        return cells, float(self._arrays["aspects"][thing])

    def _figure(self, thing: int, pose: Pose) -> Figure:
        return posed(str(self._arrays["names"][thing]), *self.silhouette(thing), pose)


@cache
def stock() -> Stock:
    return Stock()
