"""The one reader of users' tables and lists, however they were saved.

sheet = read_sheet(path, {"image": ["image", "file"], "response": ["response", "answer"]},
                   required=["image"], most_bytes=50_000_000)
for row in sheet.rows:
    print(row.where, row["image"], row.all("response"))
"""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.decoding import decoded
from ai_inkblot.text import one_line

_Record = tuple[int, tuple[str, ...]]
_DELIMITERS = ",;\t|"
_TOP_ROWS = 40  # How far down a header may be.
_MOST_STRAY_QUOTES = 10  # Each costs a pass over the file, so after these no mark counts as a quote.
_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_RULING = re.compile(r"```\w*|[-=:]{3,}")


class MissingColumnError(InkblotError):
    """The first row is a header, but lacks a required column."""


@dataclass(frozen=True, slots=True)
class SheetRow:
    """A row that is not blank. Cells keep their case and line breaks, and lose control codes and spare spaces."""

    line: int
    """Where the row starts, as a text editor counts. In a workbook, the row."""
    cells: tuple[str, ...]
    """From the left, without the blanks at the end. There can be more than the header has."""
    _file: str = field(repr=False)
    _places: Mapping[str, Sequence[int]] = field(repr=False)
    number: int = 0
    """As a spreadsheet counts, which is less than `line` below a cell with line breaks."""
    is_hidden: bool = False
    """In a workbook, by hand or by a filter."""

    @property
    def where(self) -> str:
        """Such as "bank.csv line 7", to start a message with."""
        return f"{self._file} {'line' if self.number == self.line else 'row'} {self.number}"

    def __getitem__(self, column: str) -> str:
        """The cell under the heading that suits this column best; "" if it is blank or there is none."""
        places = self._places.get(column)
        return self.cells[places[0]] if places and places[0] < len(self.cells) else ""

    def all(self, column: str) -> list[str]:
        """The filled cells under every heading of this column, such as "Answer 1" and "Answer 2", from the left."""
        places = sorted(self._places.get(column, ()))
        return [self.cells[place] for place in places if place < len(self.cells) and self.cells[place]]


@dataclass(frozen=True)
class Sheet:
    name: str
    """The file, as messages name it."""
    header: tuple[str, ...]
    """The headings as written. Empty if no header was found."""
    columns: tuple[str, ...]
    """For each heading, the caller's name for it, or ""."""
    rows: list[SheetRow]
    """The rows below the header, or every row if there is none. May be empty."""
    delimiter: str
    """What parts the cells; "" in a workbook."""
    _text: str = field(default="", repr=False)
    unread: tuple[str, ...] = ()
    """The titles of a workbook's other sheets that have something in them."""
    header_line: int = 0
    above: tuple[SheetRow, ...] = ()
    """The titles that were left out."""
    title: str = ""
    hidden: tuple[str, ...] = ()
    """The titles of this sheet of a workbook, and of its hidden ones."""
    hidden_columns: frozenset[int] = frozenset()
    """Their places, from 0."""

    def lines(self) -> list[tuple[int, str]]:
        """The numbered lines that are not blank, uncut: for a list or for prose, whose commas part no cells."""
        if not self.delimiter:
            return [(row.line, "\t".join(row.cells)) for row in self.rows if not row.is_hidden]
        lines = ("\t".join(map(_tidy, line.split("\t"))).strip() for line in self._text.split("\n"))
        return [(number, line) for number, line in enumerate(lines, 1) if line and not _RULING.fullmatch(line)]


def read_sheet(
    source: Path | bytes,
    columns: Mapping[str, Sequence[str]] | None = None,
    *,
    required: Collection[str] = (),
    most_bytes: int,
    name: str = "",
    title: str | None = None,
) -> Sheet:
    """Reads CSV, TSV, text or xlsx, told apart by content, from a path or from uploaded bytes called `name`.

    For text that is not Unicode, see `decoding`.

    `columns` gives each column's spellings, best first; its own name is one. Case, accents, spaces and punctuation do
    not count, nor does a number or a bracket at the end of a heading. The header is the row near the top that has every
    `required` column and the most others; it also picks the separator, or the sheet
    unless its `title` is given. Titles above it, repeats of it and
    blank rows are left out. With no such row, `header` is empty and the caller decides what the file is.

    Raises InkblotError for a file that is missing, of another format, or over `most_bytes` packed or unpacked, and
    for a quotation mark that swallows other rows. Raises MissingColumnError for an incomplete header on the first line.
    """
    name = name or ("The file" if isinstance(source, bytes) else one_line(str(source)))
    data = source if isinstance(source, bytes) else read_bytes(Path(source), name, most_bytes)
    if len(data) > most_bytes:
        raise InkblotError(f"{name} is over {most_bytes / 1e6:g} MB, so cut it down or split it.")
    headings = _Headings(columns or {}, required)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, headings, name, most_bytes, title)
    return _read_text(decoded(data, name), headings, name)


class _Headings:
    """Knows a header when it sees one."""

    def __init__(self, columns: Mapping[str, Sequence[str]], required: Collection[str]) -> None:
        self._required, self._columns = required, len(columns)
        self._spelled: dict[str, tuple[int, str]] = {}
        for column, spellings in columns.items():
            for spelling in (*spellings, column):
                self._spelled.setdefault(plain_heading(spelling), (len(self._spelled), column))
        self._spelled.pop("", None)

    def match(self, heading: str) -> tuple[int, str]:
        """How poorly the heading fits, and the column that it stands for."""
        if not heading or len(heading) > 200:
            return 0, ""
        if exact := self._spelled.get(plain_heading(heading)):
            return exact
        rank, column = self._spelled.get(plain_heading(re.sub(r"[(\[].*", "", heading)).rstrip("0123456789"), (0, ""))
        return rank + len(self._spelled), column

    def known(self, cells: Iterable[str]) -> set[str]:
        return {self.match(cell)[1] for cell in cells} - {""}

    def find(self, top: Sequence[_Record]) -> tuple[int, _Record | None]:
        """The header among the first rows, and how many columns it names."""
        most, header, widest = 0, None, 0
        for line, cells in top:
            if most >= min(len(cells), self._columns) and header:
                continue
            known, width = self.known(cells), sum(map(bool, cells))
            # A lone "thing" further down a list is one of its words.
            if len(known) > most and known.issuperset(self._required) and (len(known) > 1 or width > widest):
                most, header = len(known), (line, cells)
            if not cells[0].startswith("#"):
                widest = max(widest, width)
        return most, header

    def refuse_incomplete(self, first: Sequence[_Record], name: str) -> None:
        for _, cells in first:
            known = self.known(cells)
            if len(known) > 1:
                missing = " or ".join(column for column in self._required if column not in known)
                raise MissingColumnError(f"{name} has a header with no column headed {missing}, so add or rename one.")


def plain_heading(heading: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", heading).casefold())


def _sheet(
    records: list[_Record],
    header: _Record | None,
    headings: _Headings,
    name: str,
    delimiter: str = "",
    text: str = "",
    numbers: Mapping[int, int] | None = None,
) -> Sheet:
    def row_at(line: int, cells: tuple[str, ...], places: Mapping[str, Sequence[int]]) -> SheetRow:
        return SheetRow(line, cells, name, places, numbers[line] if numbers else line)

    if header is None:
        headings.refuse_incomplete(records[:1], name)
        return Sheet(name, (), (), [row_at(line, cells, {}) for line, cells in records], delimiter, text)
    start, titles = header
    matches = [headings.match(title) for title in titles]
    places: dict[str, list[int]] = {}
    for place in sorted(range(len(titles)), key=matches.__getitem__):
        places.setdefault(matches[place][1], []).append(place)
    rows = [row_at(line, cells, places) for line, cells in records if line > start and cells != titles]
    above = tuple(row_at(line, cells, {}) for line, cells in records if line < start)
    # Qualtrics writes each question's wording, and then its id, under the header.
    ids = [place for place, row in enumerate(rows[:2]) if row.cells[0].startswith('{"ImportId"')]
    rows = rows[ids[0] + 1 :] if ids else rows
    return Sheet(
        name, titles, tuple(column for _, column in matches), rows, delimiter, text, header_line=start, above=above
    )


def _tidy(cell: str) -> str:
    if cell.isascii() and cell.isprintable():
        return " ".join(cell.split()) if "  " in cell else cell.strip()
    lines = (one_line(line).strip("\u200c\u200d ") for line in _ESCAPE_CODE.sub("", cell).splitlines())
    return "\n".join(filter(None, lines))


def _filled(records: Iterable[tuple[int, Iterable[str]]]) -> Iterator[_Record]:
    for line, raw in records:
        cells = [cell and _tidy(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not (cells[-1][0] in "`-=:" and _RULING.fullmatch("".join(cells))):
            yield line, tuple(cells)


def read_bytes(path: Path, name: str, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise InkblotError(f"Cannot read {name} ({error.strerror}), so check the file's name.") from error


def _read_workbook(data: bytes, headings: _Headings, name: str, most_bytes: int, wanted: str | None) -> Sheet:
    from ai_inkblot.files.workbooks import Workbook  # openpyxl is slow to import.

    book = Workbook(data, name, most_bytes)
    tops = {
        title: list(islice(_filled(book.rows(title)), _TOP_ROWS)) for title in ([wanted] if wanted else book.titles)
    }

    def sheet_rank(title: str) -> tuple[int, int, bool]:
        known, header = headings.find(tops[title])
        # A cover sheet headed "Questions" must not beat the questions, nor an empty template the one filled in.
        has_rows_below = header not in tops[title][-1:]
        return known if has_rows_below else 0, known, bool(tops[title])

    best = max(tops, key=sheet_rank)
    sheet = _sheet(list(_filled(book.rows(best))), headings.find(tops[best])[1], headings, name)
    unread = tuple(title for title, top in tops.items() if top and title != best)
    layout = book.layout(best)
    rows = [replace(row, is_hidden=True) if row.line in layout.hidden_rows else row for row in sheet.rows]
    return replace(
        sheet, rows=rows, unread=unread, title=best, hidden=book.hidden, hidden_columns=frozenset(layout.hidden_columns)
    )


def _read_text(text: str, headings: _Headings, name: str) -> Sheet:
    delimiters = _DELIMITERS
    if stated := re.match(r'(?i)"?sep=([^\w\n"])"?[,;\t ]*(?=\n|$)', text):
        delimiters, text = stated[1], text[stated.end() :]
    lines = text.split("\n")
    # A separator that the file lacks gives one column, and one such try is enough.
    delimiters = "".join(filter(text.__contains__, delimiters)) or delimiters[0]
    tops = {mark: list(islice(_filled(_records(lines, mark)), _TOP_ROWS)) for mark in delimiters}
    found = {mark: headings.find(top) for mark, top in tops.items()}

    def delimiter_rank(mark: str) -> tuple[int, int, int]:
        """The header decides, since csv.Sniffer fails on a table under a title."""
        known, header = found[mark]
        widths = [len(cells) for _, cells in tops[mark]]
        return known, len(header[1]) if header else 0, sum(width > 1 for width in widths)

    delimiter = max(delimiters, key=delimiter_rank)
    header = found[delimiter][1]
    if header:  # A title's quotation mark must not swallow the header.
        lines[: header[0] - 1] = [line.replace('"', "") for line in lines[: header[0] - 1]]
    numbers: dict[int, int] = {}

    def counted() -> Iterator[tuple[int, list[str]]]:
        for line, cells in _records(lines, delimiter, name if header else ""):
            numbers[line] = len(numbers) + 1
            yield line, cells

    return _sheet(list(_filled(counted())), header, headings, name, delimiter, text, numbers)


def _records(lines: list[str], delimiter: str, name: str = "") -> Iterator[tuple[int, list[str]]]:
    """Each row with the line that it starts on.

    A stray quotation mark would swallow the rows below it. Given the file's `name` that is refused; without, the mark
    is only a character, as it is in a title, in a plain list, or under the wrong separator.
    """
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    done = 0
    for _ in range(_MOST_STRAY_QUOTES):
        skipped, reader = done, read(f"{lines[place]}\n" for place in range(done, len(lines)))
        try:
            for cells in reader:
                end = skipped + reader.line_num
                if end > done + 1 and any(lines[done + 1 : end]):
                    list(read((f"{line.rstrip(' ')}\n" for line in lines[done:end]), strict=True))
                yield done + 1, cells
                done = end
            return
        except csv.Error as error:
            if name:
                raise InkblotError(
                    f"{name} line {done + 1} has a quotation mark that is not closed, or an endless cell, so mend it."
                ) from error
            yield done + 1, lines[done].split(delimiter)
            done += 1
    yield from enumerate((line.split(delimiter) for line in lines[done:]), done + 1)
