"""The drawings in data/drawings/, whose format is in data/README.md."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from ai_inkblot.drawings.marks import Mark, Points, parse_mark
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.paths import DATA_DIR

DRAWINGS_DIR = DATA_DIR / "drawings"
_HEADING = re.compile(r"^\[(.+), (front|side)\](.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Drawing:
    name: str  # A concept's.
    view: str  # A "front" view is its own mirror image. A "side" view faces right.
    pointed_at: tuple[str, ...]  # The parts that show best what it is.
    source: str
    is_supple: bool = False  # A creature may be bent much further than a house before it looks melted.

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        """From back to front. They are traced on first use, since a game needs few of the drawings."""
        marks = []
        for line in filter(str.strip, self.source.splitlines()):
            try:
                marks.append(parse_mark(line))
            except (ValueError, IndexError, TypeError) as error:
                raise InkblotError(f"The drawing of {self.name} cannot be read ({error}); mend {line!r}.") from None
        return tuple(marks)

    def moved(self, move: Callable[[Points], Points]) -> tuple[Mark, ...]:
        return tuple(replace(mark, outlines=tuple(map(move, mark.outlines))) for mark in self.marks)


def read_drawings(path: Path) -> list[Drawing]:
    preamble, *fields = _HEADING.split(path.read_text(encoding="utf-8"))
    entries = zip(fields[::4], fields[1::4], fields[2::4], fields[3::4], strict=True)
    return [
        Drawing(name, view, tuple(part.strip() for part in parts.split(",")), source, "supple" in preamble)
        for name, view, parts, source in entries
    ]


@cache
def library() -> dict[str, list[Drawing]]:
    """By name. A thing may have several drawings."""
    drawings: dict[str, list[Drawing]] = {}
    for path in sorted(DRAWINGS_DIR.glob("*.txt")):
        for drawing in read_drawings(path):
            drawings.setdefault(drawing.name, []).append(drawing)
    return drawings
