"""Times, ratings and counts as plain numbers, however a spreadsheet wrote them."""

import re
from collections.abc import Sequence

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.numbers import plain_numbers, readings_of
from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.exports.layouts import Slot
from ai_inkblot.study.people.exports.tables import Column, Row, Table

_USUAL_TIME = {"ms": 3000, "s": 3}  # To name a picture.


def make_measures_plain(table: Table, slots: Sequence[Slot]) -> None:
    """The columns that hold one measure for different images are read together."""
    if times := [column for slot in slots for column in slot.times]:
        _take_units(table, times)
        _make_plain(table, times, _USUAL_TIME.get(times[0].unit or headings.time_unit(times[0].heading)))
        cells = (cell for column in times for cell in table.cells(column))
        if odd := [cell for cell in cells if re.search(r"\d", cell) and not readings_of(cell)]:
            table.account.remarks.append(
                f"Times that are no plain numbers count as missing ({listed(odd, 3)}); give them in seconds."
            )
    for columns in zip(*(slot.ratings for slot in slots), strict=True):
        _make_plain(table, list(filter(None, columns)), usual=None)


def people_counted(table: Table, row: Row, column: Column | None) -> int:
    """How many people the row stands for."""
    if not (cell := row[column]):
        return 1
    whole = {mark: int(value) for mark, value in readings_of(cell).items() if 0 <= value < 1e6 and value % 1 == 0}
    if not whole:
        raise InkblotError(f"{table.file} line {row.line} has the count {cell[:20]!r}; give a whole number of people.")
    return whole.get("," if table.delimiter == ";" else ".", max(whole.values()))


def _take_units(table: Table, times: Sequence[Column]) -> None:
    """Of cells such as "850 ms"."""
    units = set()
    for row in table.rows:
        for column in times:
            if found := headings.TIME_UNIT.search(row[column]):
                row[column] = row[column][: found.start()]
                units.add("ms" if found[1][0] in "mM" else "s")
    if len(units) > 1:
        raise InkblotError(
            f"{table.file} has both seconds and milliseconds under {times[0].title}; give all in one unit, or leave "
            "them out with --column time="
        )
    for column in times:
        column.unit = next(iter(units), column.unit)


def _make_plain(table: Table, columns: Sequence[Column], usual: float | None) -> None:
    places = [(row, column) for row in table.rows for column in columns if row[column]]
    cells, remark = plain_numbers([row[column] for row, column in places], table.delimiter, usual)
    for (row, column), cell in zip(places, cells, strict=True):
        row[column] = cell
    if remark:
        table.account.remarks.append(
            f"{remark}, under {columns[0].title}; if that is wrong, save those numbers with no thousands marks, and "
            "with commas between the cells."
        )
