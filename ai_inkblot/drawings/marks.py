"""One line of a drawing, such as "ears | grey | both oval 20 30 8 12", as polygons.

Points are complex numbers on a page 100 wide and 100 high: the real part runs right and the imaginary part down.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from svg.path import Close, Line, Move, parse_path

Points = NDArray[np.complex128]

HOLE = "hole"  # In place of a colour: the paper shows through.
COLOURS = {
    "black": (35, 30, 40),
    "grey": (150, 155, 170),
    "white": (255, 255, 255),
    "cream": (250, 230, 185),
    "tan": (228, 175, 115),
    "brown": (165, 105, 55),
    "red": (232, 55, 50),
    "orange": (250, 140, 35),
    "yellow": (252, 212, 50),
    "green": (80, 180, 75),
    "teal": (45, 180, 175),
    "blue": (70, 135, 235),
    "sky": (160, 210, 250),
    "purple": (155, 100, 210),
    "pink": (250, 150, 180),
}
_MIDDLE = 50
_STEP = 2.0  # Points lie this close, so that a straight side can be bent too.
_HALF_CIRCLE = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 7))
_LIMB_PIECE = 4  # Points to a piece. One outline for a whole limb would cross itself at a tight bend.


@dataclass(frozen=True)
class Mark:
    part: str  # Empty if it has no name.
    colour: str
    outlines: tuple[Points, ...]  # Polygons that share one outer line, or the strokes of a line.
    is_line: bool = False
    is_joined: bool = False  # It runs into the mark before it, with no line between them.


def parse_mark(text: str) -> Mark:
    """Raises ValueError for a line that is not in the format of data/README.md."""
    part, colour, shape = (column.strip() for column in text.split("|"))
    if colour not in COLOURS and colour != HOLE:
        raise ValueError(f"there is no colour {colour!r}")
    words = shape.split()
    flags = set()
    while words[0] in ("join", "both"):
        flags.add(words.pop(0))
    kind = words[0]
    outlines = _outlines(kind, words[1:])
    if "both" in flags:
        outlines += [mirrored(outline) for outline in outlines]
    return Mark(part.strip("-"), colour, tuple(outlines), kind == "line", "join" in flags)


def _outlines(kind: str, words: list[str]) -> list[Points]:
    match kind:
        case "fill" | "line":
            return _traced(" ".join(words))
        case "half":
            return [np.concatenate([side, mirrored(side)[::-1]]) for side in _traced(" ".join(words))]
        case "oval":
            return [_oval(*map(float, words))]
        case "limb":
            first, last = float(words[0]), float(words[1])
            return [piece for spine in _traced(" ".join(words[2:])) for piece in _limb(spine, first, last)]
    raise ValueError(f"there is no shape {kind!r}")


def _traced(path: str) -> list[Points]:
    """Closely spaced points along each stroke of an SVG path."""
    strokes: list[list[complex]] = []
    for segment in parse_path(path):
        if isinstance(segment, Move):
            strokes.append([segment.end])
            continue
        corners = [segment.point(share) for share in (0, 0.25, 0.5, 0.75, 1)]
        steps = int(np.abs(np.diff(corners)).sum() / _STEP) + (1 if isinstance(segment, Line | Close) else 3)
        strokes[-1] += [segment.point(step / steps) for step in range(1, steps + 1)]
    if not strokes or min(map(len, strokes)) < 2:
        raise ValueError("a path needs a start and an end")
    return [np.array(stroke) for stroke in strokes]


def mirrored(points: Points) -> Points:
    return 2 * _MIDDLE - points.conjugate()


def _oval(x: float, y: float, across: float, down: float | None = None, degrees: float = 0) -> Points:
    down = across if down is None else down
    angles = np.linspace(0, 2 * np.pi, 12 + int(2 * max(across, down)), endpoint=False)
    rim = across * np.cos(angles) + 1j * down * np.sin(angles)
    return np.asarray(complex(x, y) + rim * np.exp(1j * np.radians(degrees)))


def _limb(spine: Points, first_width: float, last_width: float) -> list[Points]:
    """Round-ended pieces along a path, tapering from one width to the other."""
    along = np.concatenate([[0], np.cumsum(np.abs(np.diff(spine)))])
    radii = np.interp(along, along[[0, -1]], [first_width / 2, last_width / 2])
    headings = np.exp(1j * np.angle(np.gradient(spine)))
    sides = 1j * headings * radii
    pieces = []
    for start in range(0, len(spine) - 1, _LIMB_PIECE):
        end = min(start + _LIMB_PIECE, len(spine) - 1)
        stretch = slice(start, end + 1)
        tip = spine[end] + headings[end] * radii[end] * _HALF_CIRCLE
        butt = spine[start] - headings[start] * radii[start] * _HALF_CIRCLE
        pieces.append(np.concatenate([(spine - sides)[stretch], tip, (spine + sides)[stretch][::-1], butt]))
    return pieces
