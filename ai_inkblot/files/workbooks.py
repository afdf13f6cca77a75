"""The cells of an xlsx workbook, as the text that a person saw in them. `sheets.read_sheet` is the way in."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.worksheet.cell_range import CellRange

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.cell_formats import cell_text

_MARKUP = 10  # A sheet's XML is about this many times the size of the same table as CSV.
_STYLES = 500_000  # Room for the parts that even an empty workbook has.
_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384

# It warns of every feature that it would lose on saving, and nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


@dataclass
class Layout:
    """What openpyxl does not give when it streams a sheet. Rows count from 1, and columns from 0."""

    merges: dict[int, dict[int, int]] = field(default_factory=dict)  # By first row and then by column, the last row.
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncalculated: set[str] = field(default_factory=set)  # Such as "B2": formulas that a program saved with no value.


def is_document(data: bytes) -> bool:
    """Whether a zip archive is what an office program saved, rather than files that someone packed."""
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    return any(name.startswith("xl/") or name in ("[Content_Types].xml", "content.xml") for name in names)


class Workbook:
    """`titles` are the visible sheets, the one that was left open first."""

    def __init__(self, data: bytes, name: str, most_bytes: int) -> None:
        self._name, self._most_bytes = name, most_bytes
        self._layouts: dict[str, Layout] = {}
        with self._reading():
            if not is_document(data):
                raise InkblotError(f"{name} is a zip archive, so unzip it and name the table in it.")
            # The zip module unpacks no more than an entry declares.
            unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
            if unpacked > _MARKUP * most_bytes + _STYLES:
                raise self._too_large()
            self._book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in self._book.worksheets if sheet.sheet_state == "visible"]
            self.hidden = tuple(sheet.title for sheet in self._book.worksheets if sheet not in sheets)
            self.titles = [sheet.title for sheet in sorted(sheets, key=lambda sheet: sheet is not self._book.active)]
        if not self.titles:
            raise InkblotError(f"{name} shows no sheet of cells, so unhide the one with the table.")

    def layout(self, title: str) -> Layout:
        if title not in self._layouts:
            with self._reading():
                self._layouts[title] = _layout_of(self._book[title])
        return self._layouts[title]

    def rows(self, title: str) -> Iterator[tuple[int, list[str]]]:
        """A cell that is merged downwards is repeated in each of its rows that has anything of its own."""
        sheet, layout, size = self._book[title], self.layout(title), 0
        above: dict[int, tuple[int, str]] = {}  # By column: a merged cell's last row and text.
        sheet.reset_dimensions()  # Some programs state the wrong size.
        with self._reading():
            for line, row in enumerate(islice(sheet.iter_rows(), _LAST_ROW), 1):
                cells = [cell_text(cell) for cell in row]
                for place, cell in enumerate(row if layout.uncalculated else ()):
                    if getattr(cell, "coordinate", None) in layout.uncalculated:
                        cells[place] = "#NOT CALCULATED"
                if above and any(cells):
                    above = {place: merged for place, merged in above.items() if merged[0] >= line}
                    cells += [""] * (max(above, default=0) + 1 - len(cells))
                    for place, (_, text) in above.items():
                        cells[place] = text
                for place, last in layout.merges.get(line, {}).items():
                    if place < len(cells):
                        above[place] = last, cells[place]
                # One long text can be shared by every cell, so what comes out is counted too.
                size += sum(map(len, cells)) + len(cells)
                if size > self._most_bytes:
                    raise self._too_large()
                if any(cells):
                    yield line, cells

    def _too_large(self) -> InkblotError:
        limit = f"{self._most_bytes / 1e6:g} MB"
        return InkblotError(f"{self._name} unpacks to a table of over {limit}, so cut it down or split it.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InkblotError:
            raise
        except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
            raise InkblotError(
                f"{self._name} is not an xlsx workbook, or is damaged, so save it as CSV, xlsx or plain text."
            ) from error


def _layout_of(sheet: Any) -> Layout:
    layout, line = Layout(), 0
    with sheet._get_source() as source:
        for _, element in ElementTree.iterparse(source):
            is_hidden = element.get("hidden") in ("1", "true")
            match element.tag.rpartition("}")[2]:
                case "c" if len(element) and element[0].tag.endswith("}f"):
                    if not element.findtext("{*}v") and element.get("t") != "str":
                        layout.uncalculated.add(element.get("r", ""))
                case "row":
                    line = int(element.get("r", line + 1))
                    if is_hidden:
                        layout.hidden_rows.add(line)
                    element.clear()
                case "col" if is_hidden:
                    last = min(int(element.attrib["max"]), _LAST_COLUMN)
                    layout.hidden_columns.update(range(max(int(element.attrib["min"]), 1) - 1, last))
                case "mergeCell":
                    cells = CellRange(element.get("ref"))
                    if cells.max_row > cells.min_row:
                        layout.merges.setdefault(cells.min_row, {})[cells.min_col - 1] = cells.max_row
    return layout
