"""Figures built from tapered rods and flat sheets, and their shadow from any side.

x runs forward (to the right in a side view), y up, z toward the viewer.
"""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Mask = NDArray[np.uint8]
Point = NDArray[np.float64]
_SUBPIXEL_BITS = 4


def point(x: float, y: float, z: float = 0.0) -> Point:
    return np.array([x, y, z])


def heading(up: float, out: float = 0.0) -> Point:
    """The unit vector `up` degrees above forward and `out` degrees toward the viewer."""
    up, out = np.radians([up, out])
    return point(np.cos(up) * np.cos(out), np.sin(up) * np.cos(out), np.sin(out))


class Solid:
    def __init__(self) -> None:
        self._rods: list[tuple[Point, float, Point, float]] = []
        self._sheets: list[NDArray[np.float64]] = []

    def limb(self, joints: Sequence[Point], radii: Sequence[float]) -> None:
        for (start, start_radius), (end, end_radius) in pairwise(zip(joints, radii, strict=True)):
            self._rods.append((start, start_radius, end, end_radius))

    def ball(self, centre: Point, radius: float) -> None:
        self._rods.append((centre, radius, centre, radius))

    def sheet(self, corners: ArrayLike) -> None:
        self._sheets.append(np.array(corners, dtype=float))

    def shadow(self, size: int, yaw: float = 0.0, pitch: float = 0.0) -> Mask:
        yaw, pitch = np.radians([yaw, pitch])
        right = point(np.cos(yaw), 0, np.sin(yaw))
        down = point(-np.sin(yaw) * np.sin(pitch), -np.cos(pitch), np.cos(yaw) * np.sin(pitch))
        view = np.stack([right, down], axis=1)
        around = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        ring = np.stack([np.cos(around), np.sin(around)], axis=1)
        outlines = [sheet @ view for sheet in self._sheets]
        for start, start_radius, end, end_radius in self._rods:
            ends = np.concatenate([start @ view + ring * start_radius, end @ view + ring * end_radius])
            outlines.append(cv2.convexHull(ends.astype(np.float32))[:, 0])
        everything = np.concatenate(outlines)
        low, high = everything.min(axis=0), everything.max(axis=0)
        scale = (size - 4) / (high - low).max()
        mask = np.zeros((size, size), np.uint8)
        for outline in outlines:
            pixels = ((outline - (low + high) / 2) * scale + size / 2) * 2**_SUBPIXEL_BITS
            cv2.fillPoly(mask, [pixels.astype(np.int32)], 255, cv2.LINE_AA, _SUBPIXEL_BITS)
        return mask
