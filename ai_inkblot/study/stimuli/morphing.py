"""Shapes that lie between several silhouettes, at stated weights."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ai_inkblot.cards.chance import Chance, Field
from ai_inkblot.cards.fields import clouds, resampled

Mask = NDArray[np.bool_]

MARGIN = 12  # Cells of paper round the silhouettes.
_MATCHING = ((8.0, 25), (4.0, 25), (2.5, 20))  # From coarse to fine: the reach of a pull in cells, and how many pulls.
_NEAR = 8  # Cells. Only this near an outline does it matter how far away that is.
_WHIM = 0.6  # How far the weights of one region may stray from those of the whole, in log odds.
_REGIONS = 4  # Along a side.


class Morph:
    """Matches each point of a middle shape with a point of every silhouette. The weights play no part in that."""

    def __init__(self, silhouettes: Sequence[Mask]) -> None:
        depths = np.array([signed_depth(np.pad(silhouette, MARGIN)) for silhouette in silhouettes])
        self._grid = np.indices(depths.shape[1:], dtype=float)
        self._shifts = self._matched(np.tanh(depths / _NEAR) * _NEAR)
        self._depths = self._bent(depths, self._shifts)
        self._outline = np.abs(self._depths.mean(axis=0)) < 2

    def depth(self, weights: Sequence[float], chance: Chance, is_mirrored: bool) -> Field:
        """How far inside the blend each cell lies. Matching points are averaged, both in place and in depth."""
        local = self.local_weights(weights, chance, is_mirrored)
        depth = (local * self._depths).sum(axis=0)
        shift = (local[:, None] * self._shifts).sum(axis=0)
        # `shift` says where each point of the middle shape goes, but drawing needs where each cell comes from.
        source = self._grid.copy()
        for _ in range(40):
            arrival = source + [_sampled(axis, source) for axis in shift]
            source += 0.3 * (self._grid - arrival)
        return _sampled(depth, source)

    def local_weights(self, weights: Sequence[float], chance: Chance, is_mirrored: bool) -> Field:
        """As in ink3, each region leans to a different thing. Along the outline they average to the stated weights."""
        whims = np.array([resampled(clouds(chance, _REGIONS, _REGIONS, 1), *self._outline.shape) for _ in weights])
        if is_mirrored:
            whims = (whims + whims[:, :, ::-1]) / np.sqrt(2)
        local = np.exp(_WHIM * whims.astype(float))
        for _ in range(20):
            means = local[:, self._outline].mean(axis=1)
            local *= (np.array(weights) / np.maximum(means, 1e-12))[:, None, None]
            local /= local.sum(axis=0)
        return np.asarray(local)

    def _matched(self, depths: Field) -> Field:
        """Thirion's demons: each silhouette is pulled, a little at a time, towards the mean of them all."""
        shifts = np.zeros((len(depths), *self._grid.shape))
        for reach, pulls in _MATCHING:
            for _ in range(pulls):
                bent = self._bent(depths, shifts)
                error = (bent.mean(axis=0) - bent)[:, None]
                slope = np.stack([np.gradient(bent, axis=axis) for axis in (1, 2)], axis=1)
                pull = error * slope / ((slope**2).sum(axis=1, keepdims=True) + error**2 / 9 + 0.01)
                shifts += ndimage.gaussian_filter(pull, (0, 0, reach, reach))
                shifts = ndimage.gaussian_filter(shifts, (0, 0, 1, 1))  # So that the paper never folds over itself.
                shifts -= shifts.mean(axis=0)
        return shifts

    def _bent(self, depths: Field, shifts: Field) -> Field:
        return np.array([_sampled(depth, self._grid + shift) for depth, shift in zip(depths, shifts, strict=True)])


def signed_depth(ink: Mask) -> Field:
    """How many cells inside the outline each one lies; negative on the paper."""
    inside, outside = ndimage.distance_transform_edt(ink), ndimage.distance_transform_edt(~ink)
    return np.asarray(np.where(ink, inside - 0.5, 0.5 - outside))


def _sampled(field: Field, places: Field) -> Field:
    return np.asarray(ndimage.map_coordinates(field, places, order=1, mode="nearest"))
