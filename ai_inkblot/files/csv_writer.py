"""The one writer of CSV. Users' text stays text in a spreadsheet."""

import codecs
import csv
import re
from collections.abc import Iterable
from functools import lru_cache
from numbers import Real
from pathlib import Path
from typing import TextIO

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.atomic import replacing

_PLAIN_NUMBER = re.compile(r"-?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
# A spreadsheet that expects semicolons or tabs starts a new cell at them, quoted or not.
_FORMULA_START = re.compile(r"""(^|[;\t\n])(?=^[\t\n]|(?:[^\S\t\n]|")*[-+=@－＋＝＠])""")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def write_rows(file: TextIO, rows: Iterable[Iterable[object]]) -> None:
    """Streams rows of CSV to a file that was opened with `newline=""`.

    Numbers stay numbers, and None and NaN are blank. Text that a spreadsheet would run gets an apostrophe before it.
    """
    csv.writer(file, lineterminator="\n").writerows(map(_harmless, row) for row in rows)


def write_csv(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]], *, for_excel: bool = False) -> None:
    """Streams a table to `path` in UTF-8, as `write_rows` does. The file appears whole or not at all.

    Excel reads accents rightly only after a byte order mark, which other programs take for part of the first heading.
    So a table has one only if it is `for_excel` and needs it. For the others there is `twins.write_twin`.
    """
    try:
        with replacing(path) as draft:
            with draft.open("w", encoding="utf-8", newline="") as file:
                write_rows(file, [header])
                write_rows(file, rows)
            if for_excel:
                data = draft.read_bytes()
                if not data.isascii():
                    draft.write_bytes(codecs.BOM_UTF8 + data)
    except OSError as error:
        raise InkblotError(f"Cannot write {path} ({error.strerror}), so choose another place for it.") from error


def _harmless(cell: object) -> object:
    if isinstance(cell, str):
        return _harmless_text(cell)
    if isinstance(cell, int | float | Real):
        return str(cell) if cell == cell else ""
    return "" if cell is None else _harmless_text(str(cell))


@lru_cache(maxsize=4096)
def _harmless_text(text: str) -> str:
    if _PLAIN_NUMBER.fullmatch(text):
        return text
    return _FORMULA_START.sub(r"\1'", _UNWRITABLE.sub("", re.sub(r"\r\n?", "\n", text)))
