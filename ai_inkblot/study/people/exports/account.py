"""What was understood of a file of responses: the columns used, and every row and column left out, with why."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

_MOST_LISTED = 30


class LeftOut(NamedTuple):
    file: str
    kind: str  # row, cell, column, sheet or file.
    which: str  # A line, a heading or a title.
    reason: str


@dataclass
class Account:
    platforms: list[str] = field(default_factory=list)  # For each file that was read.
    used: dict[str, list[str]] = field(default_factory=dict)  # Headings, by what they hold.
    left_out: list[LeftOut] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def add(self, other: "Account") -> None:
        self.platforms += other.platforms
        self.left_out += other.left_out
        self.remarks += other.remarks
        for role, headings in other.used.items():
            self.used.setdefault(role, []).extend(headings)

    def lines(self) -> Iterator[str]:
        yield f"Columns used. {' '.join(f'For the {role}: {listed(some)}.' for role, some in self.used.items())}"
        yield from dict.fromkeys(self.remarks)
        groups, has_several = defaultdict(list), len(self.platforms) > 1
        for file, kind, which, reason in self.left_out:
            is_line = kind in ("row", "cell")
            groups[kind, reason].append(f"{file} {which}" if is_line and has_several else which)
        for (kind, reason), some in groups.items():
            count = len(some) if kind in ("row", "cell") else len(set(some))
            where = f"line {listed(some, 10)}" if kind in ("row", "cell") and not has_several else listed(some, 30)
            noun = kind if count == 1 else f"{kind}s"
            yield f"Left out {count:,} {noun} ({reason}): {where}."


def listed(texts: Iterable[str], most: int = _MOST_LISTED) -> str:
    distinct = [text if len(text) <= 70 else f"{text[:45]}…{text[-24:]}" for text in dict.fromkeys(texts)]
    more = f" and {len(distinct) - most:,} more" if len(distinct) > most else ""
    return ", ".join(distinct[:most]) + more
