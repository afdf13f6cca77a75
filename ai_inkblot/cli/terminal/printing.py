"""Printing lines and cards to standard output, which may or may not be a terminal."""

import os
import shutil
import sys
from collections.abc import Iterable

from ai_inkblot.cli.terminal.pictures import Picture, ascii_art, half_blocks
from ai_inkblot.cli.terminal.text import Line, Span, wrap

PICTURE_ROWS = 22
_ASCII = str.maketrans({"◆": "#", "·": "-", "…": "...", "“": '"', "”": '"', "←": "<", "→": ">", "↑": "^", "↓": "v"})


def as_ascii(text: str) -> str:
    """Our own ornaments as ASCII. Players' letters stay as they are."""
    return text.translate(_ASCII)


def is_capable_terminal() -> bool:
    is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return sys.stdout.isatty() and not is_dumb and sys.stdout.encoding.lower().startswith("utf")


def print_lines(lines: Iterable[Line], *, is_styled: bool = False) -> None:
    """Wrapped for a terminal; one paragraph to a line for a pipe."""
    width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else sys.maxsize
    _print_rows(wrap(lines, width), is_styled and is_capable_terminal())


def print_picture(picture: Picture, *, is_styled: bool = False) -> None:
    rows = min(PICTURE_ROWS, max(shutil.get_terminal_size().columns // 2 - 1, 4))
    if is_styled and is_capable_terminal() and not os.environ.get("NO_COLOR"):
        _print_rows(half_blocks(picture, 2 * rows, rows), in_colour=True)
    else:
        print("\n".join(ascii_art(picture, rows)), flush=True)


def _print_rows(rows: list[list[Span]], in_colour: bool) -> None:
    if not in_colour:
        print("\n".join(as_ascii("".join(text for _, text in row)).rstrip() for row in rows), flush=True)
        return
    from prompt_toolkit import print_formatted_text
    from prompt_toolkit.formatted_text import FormattedText

    from ai_inkblot.cli.terminal.canvas import colour_depth

    spans = [span for row in rows for span in (*row, ("", "\n"))]
    print_formatted_text(FormattedText(spans), end="", color_depth=colour_depth())
