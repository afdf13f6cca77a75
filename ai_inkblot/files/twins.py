"""Copies in xlsx of CSV files that Excel would garble."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.atomic import replacing

MOST_BYTES = 20_000_000
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?(e[-+]?[0-9]{1,2})?")


def write_twin(table: Path) -> Path | None:
    """Nothing is written for a table in plain ASCII, which needs no copy, or for one over MOST_BYTES."""
    if table.stat().st_size > MOST_BYTES or table.read_bytes().isascii():
        return None
    write_workbook(twin := table.with_suffix(".xlsx"), {table.stem: rows_of(table)})
    return twin


def rows_of(table: Path) -> Iterator[list[str]]:
    """Of a CSV file that ai-inkblot wrote."""
    with table.open(encoding="utf-8-sig", newline="") as file:
        yield from csv.reader(file)


def write_workbook(path: Path, sheets: Mapping[str, Iterable[list[str]]]) -> None:
    """Numbers become numbers, and all else stays text."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    try:
        with replacing(path) as draft:
            book = Workbook(draft, {"constant_memory": True})
            book.set_properties({"created": datetime(2000, 1, 1)})  # So that a repeat gives the same bytes.
            for title, rows in sheets.items():
                sheet = book.add_worksheet(title[:31])
                sheet.freeze_panes(1, 0)
                for line, cells in enumerate(rows):
                    for place, cell in enumerate(cells):
                        if _NUMBER.fullmatch(cell):
                            sheet.write_number(line, place, float(cell))
                        elif cell:
                            sheet.write_string(line, place, cell)
            book.close()
    except (OSError, FileCreateError) as error:
        raise InkblotError(f"Cannot write {path}, so close it in Excel or choose another place for it.") from error
