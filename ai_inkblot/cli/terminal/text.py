"""Styled lines. Style travels beside the text, never in it, so players' words cannot be read as markup."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

import wcwidth

Span = tuple[str, str]  # A prompt_toolkit style, and text.

# Mid tones, legible on both black and white. Many terminals' own green and magenta vanish on white.
BOLD = "bold"
FAINT = "#808080"
ACCENT = "#af5fd7 bold"
GOOD = "#00875f bold"
BAD = "#d75f00 bold"


@dataclass(frozen=True)
class Line:
    """A paragraph. Rows after its first are indented by `hang`."""

    spans: tuple[Span, ...] = ()
    hang: int = 0

    def __str__(self) -> str:
        return "".join(text for _, text in self.spans)


BLANK = Line()


def line(*parts: str | Span, hang: int = 0) -> Line:
    spans = (("", part) if isinstance(part, str) else part for part in parts)
    return Line(tuple((style, printable(text)) for style, text in spans), hang)


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey or could not encode."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - wcwidth.width(text))


def wrap(lines: Iterable[Line], width: int) -> list[list[Span]]:
    """Rows of at most `width` cells, broken between words."""
    rows: list[list[Span]] = []
    for each in lines:
        text, hang = str(each), " " * min(each.hang, width // 2)
        styles, start = [style for style, part in each.spans for _ in part], 0
        wrapped = wcwidth.wrap(text, width, subsequent_indent=hang, break_on_hyphens=False, line_break="ascii")
        for number, row in enumerate(wrapped or [""]):
            row = row.removeprefix(hang) if number else row
            start = text.index(row, start)
            # A no-break space keeps a name and its score together, but is no use on the screen.
            runs = groupby(zip(styles[start:], row.replace("\xa0", " "), strict=False), key=lambda pair: pair[0])
            rows.append([("", hang if number else ""), *((style, "".join(c for _, c in run)) for style, run in runs)])
            start += len(row)
    return rows
