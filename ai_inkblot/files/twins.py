"""An xlsx copy beside a CSV file that Excel would garble."""

import csv
import re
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
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    twin = table.with_suffix(".xlsx")
    try:
        with replacing(twin) as draft, table.open(encoding="utf-8-sig", newline="") as file:
            book = Workbook(draft, {"constant_memory": True})
            book.set_properties({"created": datetime(2000, 1, 1)})  # So that a repeat gives the same bytes.
            sheet = book.add_worksheet(table.stem[:31])
            for line, cells in enumerate(csv.reader(file)):
                for place, cell in enumerate(cells):
                    if _NUMBER.fullmatch(cell):
                        sheet.write_number(line, place, float(cell))
                    elif cell:
                        sheet.write_string(line, place, cell)
            book.close()
    except (OSError, FileCreateError) as error:
        raise InkblotError(f"Cannot write {twin}, so close it in Excel or choose another place for it.") from error
    return twin
