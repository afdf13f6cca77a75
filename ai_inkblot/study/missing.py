"""The ways in which tables say that a value is missing."""

import re
from collections.abc import Callable, Iterable

from ai_inkblot.files.cell_formats import is_spreadsheet_error

_WORDS = frozenset(("", ".", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null"))
_CODES = frozenset((-9, -77, -88, -98, -99, -777, -888, -998, -999, -9999, 99, 999, 9999))
_FAR = 5  # A positive code is at least this many times the largest true value.


def number_of(cell: str) -> float | None:
    """A cell that is a number and nothing else, such as "3", "0,5" or "1e-04"."""
    cell = cell.replace("−", "-").removesuffix("%").strip()
    is_number = re.fullmatch(r"[-+]?([0-9]{1,15}([.,][0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?", cell)
    return float(cell.replace(",", ".")) if is_number else None


def missing_cells(column: Iterable[str], read: Callable[[str], float | None] = number_of) -> set[str]:
    """The cells that stand for no value. A number such as -99 does so only if the rest of its column is unlike it."""
    cells = set(column)
    words = {cell for cell in cells if cell in _WORDS or is_spreadsheet_error(cell)}
    numbers = {cell: read(cell) for cell in cells - words}
    others = [number for number in numbers.values() if number is not None and number not in _CODES]
    codes = {cell for cell, number in numbers.items() if number and number in _CODES and _is_apart(number, others)}
    return words | codes


def _is_apart(code: float, others: list[float]) -> bool:
    if code == -9:  # Which is as likely a true value, unless the rest are a scale from 1.
        return len(others) > 1 and min(others) >= 1
    if code < 0:
        return all(number > code / 2 for number in others)
    return len(others) > 1 and code >= _FAR * max(map(abs, others))
