"""Numbers as people and programs write them: 1250.5, "1,250.5", "1.250,5", "1 250,5" and 1.2505e+03."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from statistics import median
from typing import Literal

DecimalMark = Literal[".", ","]
_MARKS: tuple[DecimalMark, ...] = (".", ",")
_LONGEST = 40
_PLAIN_SIGNS = str.maketrans("−－．，０１２３４５６７８９", "--.,0123456789")  # As East Asian keyboards type them.
_MISSING_CODES = (99, 999, 9999)


def _pattern(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[0-9]+|[1-9][0-9]{{0,2}}([{thousands} '’])(?:[0-9]{{2,3}}\2)*[0-9]{{3}}"
    return re.compile(rf"[-+]?(?=[{mark}]?[0-9])({whole})?([{mark}][0-9]*)?([eE][-+]?[0-9]{{1,3}})?")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def readings_of(cell: str) -> dict[DecimalMark, Decimal]:
    """The cell's value under each decimal mark that it can have. "1,250" has two values, and text has none."""
    cell = cell.translate(_PLAIN_SIGNS)
    return {
        mark: Decimal(re.sub(rf"[^-+0-9eE{mark}]", "", cell).replace(",", "."))
        for mark in _MARKS
        if len(cell) <= _LONGEST and _PATTERNS[mark].fullmatch(cell)
    }


def plain_numbers(cells: Sequence[str], delimiter: str, usual: float | None = None) -> tuple[list[str], str]:
    """A column with its numbers written as 1250.5 is, and its text as it was; and a remark, if it reads two ways.

    `delimiter` is that of the file, and `usual` a size that the caller expects of the numbers.
    """
    readings = {cell: readings_of(cell) for cell in dict.fromkeys(cells)}
    two_ways = {cell: found for cell, found in readings.items() if len(set(found.values())) > 1}
    proven = {next(iter(found)) for found in readings.values() if len(found) == 1}
    values = {cell: next(iter(found.values())) for cell, found in readings.items() if found and cell not in two_ways}
    sizes = [float(value) for value in values.values() if 0 < value < 1e300 and value not in _MISSING_CODES]
    remark = ""
    for sign in _MARKS:
        if not (some := [cell for cell in two_ways if sign in cell]):
            continue
        if len(proven) == 1:
            (mark,) = proven
        elif sign == "." and delimiter in (",", ""):  # As every program writes numbers.
            mark = "."
        else:
            mark = _likelier([two_ways[cell] for cell in some], median(sizes) if sizes else usual, sign, delimiter)
            taken, other = (f"{two_ways[some[0]][each].normalize():f}" for each in sorted(_MARKS, key=mark.__ne__))
            remark = f"Took {some[0]} to be {taken}, and not {other}"
        values |= {cell: two_ways[cell][mark] for cell in some}
    return [f"{values[cell]:f}" if cell in values else cell for cell in cells], remark


def _likelier(
    readings: list[dict[DecimalMark, Decimal]], size: float | None, sign: DecimalMark, delimiter: str
) -> DecimalMark:
    """The mark that makes the numbers most like the others. The two readings differ a thousandfold."""
    if size is None:
        return "." if delimiter in (",", "") else sign
    return min(_MARKS, key=lambda mark: abs(math.log(median(abs(float(each[mark])) for each in readings) / size)))
