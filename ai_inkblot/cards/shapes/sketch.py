"""The pen that lays ink on one half of the paper.

Points are complex numbers: the real part is the distance from the fold and the imaginary part is the height.
Headings are in degrees: 0 points away from the fold and 90 points up.
"""

import cmath
import math
from dataclasses import dataclass
from itertools import pairwise

from ai_inkblot.cards.chance import Chance


def step(length: float, heading: float) -> complex:
    return cmath.rect(length, math.radians(heading))


def heading_of(direction: complex) -> float:
    return math.degrees(cmath.phase(direction))


@dataclass(frozen=True)
class Patch:
    """A polygon of ink. Tone 1 is the darkest, and tone 0 wipes the paper clean."""

    outline: list[complex]
    tone: float


class Sketch:
    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.patches: list[Patch] = []
        self.tone = 0.8

    def dip(self, low: float = 0.5, high: float = 1.0) -> None:
        """Take ink of another strength."""
        self.tone = self.chance.between(low, high)

    def fill(self, outline: list[complex]) -> None:
        self.patches.append(Patch(outline, self.tone))

    def mass(self, centre: complex, along: float, across: float, heading: float = 0) -> list[complex]:
        """A lump with corners and flats. Returns the corners, for other parts to grow from."""
        corners = self._lump(centre, along, across, heading, self.chance.count(7, 11))
        self.fill(corners)
        return corners

    def hole(self, centre: complex, along: float, across: float, heading: float = 0) -> None:
        """A white space: a triangle, a lozenge or a rounder gap."""
        self.patches.append(Patch(self._lump(centre, along, across, heading, self.chance.count(3, 6)), 0))

    def drop(self, centre: complex, radius: float) -> None:
        self.fill([centre + step(radius, 45 * corner) for corner in range(8)])

    def stroke(self, start: complex, heading: float, length: float, widths: list[float], curl: float = 0) -> complex:
        """An arc that turns by `curl` degrees while its half-width passes through `widths`. Returns its end."""
        pieces = max(2 * len(widths) - 2, int(abs(curl) / 20))
        left, right = [], []
        point = start
        for piece in range(pieces + 1):
            place = piece / pieces * (len(widths) - 1)
            index = min(int(place), len(widths) - 2)
            width = widths[index] + (widths[index + 1] - widths[index]) * (place - index)
            side = step(width, heading + curl * piece / pieces + 90)
            left.append(point + side)
            right.append(point - side)
            if piece < pieces:
                point += step(length / pieces, heading + curl * (piece + 0.5) / pieces)
        tip = [point + step(widths[-1], heading + curl + turn) for turn in (40, -40)]
        butt = [start - step(widths[0], heading + turn) for turn in (40, -40)]
        self.fill(left + tip + right[::-1] + butt)
        return point

    def line(self, points: list[complex], widths: list[float]) -> None:
        """Straight bones from point to point, each a little swollen in the middle."""
        for (start, end), (first, last) in zip(pairwise(points), pairwise(widths), strict=True):
            swell = (first + last) / 2 * self.chance.between(0.9, 1.35)
            self.stroke(start, heading_of(end - start), abs(end - start), [first, swell, last])

    def _lump(self, centre: complex, along: float, across: float, heading: float, corners: int) -> list[complex]:
        outline = []
        for corner in range(corners):
            point = step(self.chance.between(0.78, 1.2), (corner + self.chance.within(0.3)) * 360 / corners)
            outline.append(centre + complex(point.real * along, point.imag * across) * step(1, heading))
        return outline
