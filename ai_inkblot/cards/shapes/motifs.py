"""Reading data/motifs.txt, and drawing a motif by an unsteady hand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.shapes.sketch import Patch, heading_of, step
from ai_inkblot.files.paths import DATA_DIR

Outline = list[complex]


@dataclass(frozen=True)
class Motif:
    name: str
    pose: str  # front, side or lone.
    marks: tuple[str, ...]


@cache
def all_motifs() -> tuple[Motif, ...]:
    lines = (DATA_DIR / "motifs.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return tuple(Motif(name, pose, tuple(marks.split("; "))) for name, pose, marks in rows)


def drawn(motif: Motif, chance: Chance, looseness: float) -> list[Patch]:
    """About 2 units tall and centred on the origin. A front motif is drawn only to the right of it."""
    bend = _bending(chance, looseness, is_on_fold=motif.pose == "front")
    centre, tone, patches = complex(0 if motif.pose == "front" else 50, 50), chance.between(0.6, 1), []
    for mark in motif.marks:
        kind, *points = mark.split()
        numbers = [[float(number) for number in point.split(",")] for point in points]
        if chance.happens(0.4):
            tone = chance.between(0.5, 1)
        for outline in _outlines(kind.upper(), numbers, chance, looseness):
            patches.append(Patch([bend((point - centre) / 50) for point in outline], tone * kind.isupper()))
    return patches


def _outlines(kind: str, numbers: list[list[float]], chance: Chance, looseness: float) -> list[Outline]:
    def shaky(x: float, y: float) -> complex:
        return complex(x and x + chance.within(2 * looseness), y + chance.within(2 * looseness))

    swell = 1 + chance.between(-0.12, 0.22) * looseness
    if kind == "O":
        (x, y, *radii), corners = numbers[0], 12
        centre = shaky(x, y)
        rim = (step(swell + chance.within(0.1 * looseness), 360 * n / corners) for n in range(corners))
        return [[centre + complex(point.real * radii[0], point.imag * radii[-1]) for point in rim]]
    points = [shaky(x, y) for x, y, *_ in numbers]
    if kind == "L":
        widths = [complex((width + 0.3) * swell) for *_, width in numbers]
        return _line(_rounded(points, is_closed=False), [width.real for width in _rounded(widths, is_closed=False)])
    if points[0].real == points[-1].real == 0:  # It goes on across the fold, so it has no corner there.
        points += [-point.conjugate() for point in reversed(points) if point.real]
    return [_rounded(points, is_closed=True) if kind == "B" else points]


def _rounded(points: Outline, *, is_closed: bool) -> Outline:
    """Chaikin's corner cutting. A point given twice stays a corner."""
    for _ in range(2):
        sides = pairwise([*points, points[0]] if is_closed else points)
        cut = [start + (end - start) * share for start, end in sides for share in (0.25, 0.75)]
        points = cut if is_closed else [points[0], *cut[1:-1], points[-1]]
    return points


def _line(points: Outline, widths: list[float]) -> list[Outline]:
    """A round-ended piece for each stretch, since one outline would cross itself at a tight bend."""
    pieces = []
    for (start, end), (first, last) in zip(pairwise(points), pairwise(widths), strict=True):
        heading, turns = heading_of(end - start), (-90, -45, 0, 45, 90)
        pieces.append(
            [end + step(last, heading + turn) for turn in turns]
            + [start - step(first, heading + turn) for turn in turns]
        )
    return pieces


def _bending(chance: Chance, looseness: float, *, is_on_fold: bool) -> Callable[[complex], complex]:
    """Slow waves through the whole figure, which change its proportions and keep its parts together."""
    waves = [
        (step(chance.between(1.5, 4), chance.within(180)), chance.within(180), step(0.05, chance.within(180)))
        for _ in range(4)
    ]

    def bend(point: complex) -> complex:
        at = complex(abs(point.real), point.imag) if is_on_fold else point
        shift = looseness * sum(push * step(1, 57.3 * (at * wave).real + phase).real for wave, phase, push in waves)
        return point + complex(shift.real * (max(-1, min(1, 4 * point.real)) if is_on_fold else 1), shift.imag)

    return bend
