"""What the ink does by itself under the hand. It keeps a blot from looking drawn, and open to many readings."""

from PIL import Image, ImageDraw

from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.shapes.sketch import Patch, Sketch, heading_of, step

_GRID = 96
_LIMIT = 0.45  # No accident reaches further from the card's centre than this.


def with_accidents(patches: list[Patch], seed: int) -> list[Patch]:
    """Add droplets, frayed edges, pinholes and spills to a sketch that has been fitted to the card."""
    chance, shore = Chance(seed, "accidents"), _Shore(patches)
    under: list[Patch] = []
    over: list[Patch] = []
    for happen, layer, fewest, most in (
        (_droplets, over, 1, 4),
        (_fray, under, 1, 3),
        (_pinhole, over, 0, 2),
        (_spill, under, 0, 2),
    ):
        for _ in range(chance.count(fewest, most)):
            # A stream each, so that a pixel's difference in Pillow's polygons could move one accident at most.
            pen = Sketch(Chance(chance.count(0, 2**52), "accident"))
            if found := shore.spot(pen.chance):
                happen(pen, *found)
                layer += filter(_is_on_card, pen.patches)
    return under + patches + over


def _is_on_card(patch: Patch) -> bool:
    return all(abs(point.real) < _LIMIT and abs(point.imag) < _LIMIT for point in patch.outline)


class _Shore:
    """The outline of the thick masses. Only they have ink to spare, which leaves heads, feet and horns clean."""

    def __init__(self, patches: list[Patch]) -> None:
        sheet = Image.new("L", (_GRID, _GRID))
        draw = ImageDraw.Draw(sheet)
        self._corners: list[tuple[complex, complex]] = []
        for patch in patches:
            draw.polygon([_cell(point) for point in patch.outline], fill=int(patch.tone > 0))
            middle = sum(patch.outline) / len(patch.outline)
            self._corners += [(corner, middle) for corner in patch.outline if corner.real > 0.02]
        self._inked = sheet.tobytes()

    def spot(self, chance: Chance) -> tuple[complex, float] | None:
        """A corner with ink behind it and open paper in front, and the heading of that paper."""
        for _ in range(40):
            corner, middle = self._corners[chance.count(0, len(self._corners) - 1)]
            outward = heading_of(corner - middle)
            ahead = step(0.025, outward)
            if self._is_ink(corner + ahead) or self._is_ink(corner + 2 * ahead):
                continue
            if all(self._is_ink(corner - ahead * behind) for behind in (1, 3.2, 2 + 1.3j, 2 - 1.3j)):
                return corner, outward
        return None

    def _is_ink(self, point: complex) -> bool:
        x, y = _cell(point)
        return 0 <= x < _GRID and 0 <= y < _GRID and bool(self._inked[y * _GRID + x])


def _cell(point: complex) -> tuple[int, int]:
    return int((point.real + 0.5) * _GRID), int((point.imag + 0.5) * _GRID)


def _spill(pen: Sketch, place: complex, outward: float) -> None:
    """A paler lobe, squeezed out from under the main mass."""
    pen.dip(0.2, 0.6)
    reach = pen.chance.between(0.022, 0.055)
    for corner in pen.mass(place, reach * 1.3, reach * 0.8, outward + pen.chance.within(90))[::3]:
        pen.stroke(place, heading_of(corner - place), abs(corner - place) * 1.35, [reach * 0.5, 0.003])


def _fray(pen: Sketch, place: complex, outward: float) -> None:
    pen.dip(0.35, 0.9)
    for _ in range(pen.chance.count(2, 5)):
        root = place + step(pen.chance.within(0.025), outward + 90) - step(0.015, outward)
        widths = [pen.chance.between(0.006, 0.012), 0.003, pen.chance.between(0.001, 0.004)]
        pen.stroke(
            root, outward + pen.chance.within(35), pen.chance.between(0.022, 0.055), widths, pen.chance.within(70)
        )


def _pinhole(pen: Sketch, place: complex, outward: float) -> None:
    length = pen.chance.between(0.008, 0.025)
    pen.hole(place - step(pen.chance.between(0.03, 0.07), outward), length, 0.007, outward + pen.chance.within(60))


def _droplets(pen: Sketch, place: complex, outward: float) -> None:
    pen.dip(0.6)
    for _ in range(pen.chance.count(1, 5)):
        landing = place + step(pen.chance.between(0.015, 0.065), outward + pen.chance.within(60))
        pen.drop(landing, 0.002 + 0.009 * pen.chance.between(0, 1) ** 3)
