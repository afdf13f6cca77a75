"""Reading concept tables and word lists, ours and the user's, however a spreadsheet or editor saved them."""

import codecs
import csv
import io
import math
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.language.english import name_key

YES, SOMETIMES, NO = 1.0, 0.6, 0.0
MOST_BYTES = 1_000_000
MOST_ROWS = 2000
LONGEST_NAME = 60
MEASURES = ("metres", "kilos", "legs", "speed")
_STATES = {"yes": YES, "sometimes": SOMETIMES, "no": NO}
_HEADINGS = {
    "name": "name|names|word|words|concept|concepts|thing|things|answer|answers|item|items|noun|nouns",
    "kind_of": "kind of|kindof|kind|parent",
    "categories": "categories|category",
    "synonyms": "synonyms|synonym",
    "familiar": "familiar|familiarity",
    "metres": "metres|meters",
    "kilos": "kilos|kg|kilograms",
} | {column: column for column in ("legs", "speed", *_STATES)}
_BLANKS = {"", "-", "n/a", "na", "#n/a", "null", "none", "nan"}


@dataclass
class Row:
    """One line of a table: only what it states, with nothing inherited."""

    name: str
    where: str
    kind_of: str = ""
    categories: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    familiar: int | None = None
    measures: dict[str, float] = field(default_factory=dict)
    facts: dict[str, float] = field(default_factory=dict)


def read_rows(path: Path) -> list[Row]:
    """The rows of a table with a header, or of a plain list."""
    text = _read_text(path)
    rows = list(_table(text, path) or _plain_list(text, path))
    if not rows:
        raise InkblotError(f"{path} holds no words, so write one on each line.")
    if len(rows) > MOST_ROWS:
        raise InkblotError(f"{path} holds {len(rows)} words, so cut it to at most {MOST_ROWS}.")
    return rows


def category_of(path: Path) -> str:
    """The category of words whose file gives them none."""
    return _clean(re.sub(r"[_-]", " ", path.stem)) or "my words"


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InkblotError(f"Cannot read {path} ({error.strerror}), so check the name of the word list.") from error
    if len(data) > MOST_BYTES:
        raise InkblotError(f"{path} is over {MOST_BYTES // 1_000_000} MB, so cut it to a shorter word list.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif data.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf")) or b"\0" in data.rstrip(b"\0"):
        raise InkblotError(f"{path} is not plain text, so save it as CSV or as a text file.")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text.replace("\ufeff", "")).rstrip("\0\x1a")


def _clean(cell: str) -> str:
    if not cell.isprintable():
        cell = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|[\u200b-\u200f\u00ad]", "", cell)
        cell = "".join(c if c.isprintable() else " " for c in cell)
    return " ".join(unicodedata.normalize("NFC", cell).lower().split())


def _records(text: str, delimiter: str, path: Path) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield f"{path} line {reader.line_num}", [_clean(cell) for cell in cells]
    except csv.Error as error:
        raise InkblotError(f"{path} line {reader.line_num} is not valid CSV, so check its quotation marks.") from error


def _column(heading: str) -> str:
    key = name_key(heading)
    return next((column for column, names in _HEADINGS.items() if key in names.split("|")), "")


def _table(text: str, path: Path) -> list[Row] | None:
    """The rows under a header, which may have a title above it. None if there is no header."""
    options = []
    for delimiter in ",;\t|":
        top = "\n".join(text.lstrip().split("\n", 12)[:12])
        for place, (_, cells) in enumerate(_records(top, delimiter, path)):
            columns = [_column(cell) for cell in cells]
            # A lone "thing" further down a list is one of its words.
            if "name" in columns and (place == 0 or len(set(columns) - {""}) > 1):
                options.append((len(set(columns) - {""}), len(columns), delimiter, cells))
                break
    if not options:
        return None
    *_, delimiter, header = max(options, key=lambda option: option[:2])
    columns = [_column(cell) for cell in header]
    rows, below = [], False
    for where, cells in _records(text, delimiter, path):
        if cells == header:
            below = True
        elif below and any(cells) and not cells[0].startswith(("#", "```")) and cells[0] != "total":
            if any(cells[len(header) :]):
                raise InkblotError(f"{where} has more cells than the header, so put quotes round a cell with a list.")
            rows.append(_row(dict(reversed(list(zip(columns, cells, strict=False)))), where, delimiter))
    if not rows:
        raise InkblotError(f"{path} has a header and no words, so write one on each line below it.")
    return rows


def _plain_list(text: str, path: Path) -> Iterator[Row]:
    category: tuple[str, ...] = ()
    delimiter = max(",;\t", key=text.count)
    records = [
        (where, found) for where, cells in _records(text, delimiter, path) if (found := list(filter(None, cells)))
    ]
    if records and len({_column(cell) for cell in records[0][1]} - {""}) > 1:
        raise InkblotError(f"{path} has a header with no column of words, so add one headed name.")
    if len(records) > 1 and all(len(cells) == 2 for _, cells in records):
        raise InkblotError(f"{path} has two columns and no header, so add a first line such as name,category.")
    for where, cells in records:
        if cells[0].startswith(("#", "```")):
            continue
        heading, colon, rest = cells[0].partition(":")
        if colon:
            category, cells = (_name(heading, where),), [rest.strip(), *cells[1:]]
        for cell in filter(None, cells):
            yield Row(_name(re.sub(r"^([-*•]|\d+[.)])\s+", "", cell), where), where, categories=category)


def _name(cell: str, where: str) -> str:
    name = re.sub(r"^(an?|the) (?=\S)", "", cell.strip())
    if not name_key(name):
        raise InkblotError(f"{where} has no name, so give it one with a letter or digit in it.")
    if len(name) > LONGEST_NAME:
        raise InkblotError(f"{where} has a name of over {LONGEST_NAME} characters, so shorten it or close its quote.")
    return name


def _number(cell: str, column: str, where: str, delimiter: str) -> float:
    # Where cells are parted by semicolons, a point may well mark thousands.
    if re.fullmatch(rf"[1-9]\d{{0,2}}[,{'.' * (delimiter == ';')}]\d{{3}}", cell):
        raise InkblotError(
            f"{where} has {column} '{cell}', which reads two ways, so write it as 1200 or 1.2 is written."
        )
    try:
        value = float(cell.replace(" ", "").replace(",", "."))
    except ValueError:
        value = math.nan
    least, most = (1, 5) if column == "familiar" else (0, 1e60)
    if not least <= value <= most:
        wanted = "from 1 to 5" if column == "familiar" else "of 0 or more"
        raise InkblotError(f"{where} has {column} '{cell[:20]}', so change it to a plain number {wanted}.")
    return value


def _row(cells: dict[str, str], where: str, delimiter: str) -> Row:
    name = _name(cells.get("name", ""), where)
    cells = {column: cell for column, cell in cells.items() if cell not in _BLANKS}

    def listed(column: str) -> tuple[str, ...]:
        parts = re.split(r"[;,|]", cells[column]) if column in cells else []
        return tuple(dict.fromkeys(_name(part, where) for part in parts if part.strip()))

    return Row(
        name,
        where,
        cells.get("kind_of", ""),
        listed("categories"),
        listed("synonyms"),
        round(_number(cells["familiar"], "familiar", where, delimiter)) if "familiar" in cells else None,
        {column: _number(cells[column], column, where, delimiter) for column in MEASURES if column in cells},
        {
            fact: value
            for state, value in _STATES.items()
            for fact in map(sys.intern, re.findall(r"[^\s;,|]+", cells.get(state, "")))
        },
    )
