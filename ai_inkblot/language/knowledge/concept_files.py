"""Reading tables of concepts, ours and the user's."""

import math
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.numbers import readings_of
from ai_inkblot.files.sheets import Sheet, read_sheet
from ai_inkblot.language.english.words import name_key

YES, SOMETIMES, NO = 1.0, 0.6, 0.0
MOST_BYTES = 1_000_000
LONGEST_NAME = 60
MEASURES = ("metres", "kilos", "legs", "speed")
_STATES = {"yes": YES, "sometimes": SOMETIMES, "no": NO}
_HEADINGS = {
    "name": "name|names|word|words|concept|concepts|thing|things|answer|answers|item|items|noun|nouns",
    "kind_of": "kind of|kind|parent",
    "categories": "categories|category",
    "synonyms": "synonyms|synonym",
    "familiar": "familiar|familiarity",
    "metres": "metres|meters",
    "kilos": "kilos|kg|kilograms",
    "yes_to": "yes to",
    "no_to": "no to",
} | {column: column for column in ("legs", "speed", *_STATES)}
COLUMNS = {column: spellings.split("|") for column, spellings in _HEADINGS.items()}
_ARTICLE = re.compile(r"^(?:(an?|the) (?=\S)|(An?|The) (?=[a-z]))")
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
    answers: dict[str, bool] = field(default_factory=dict)  # By question, in the user's own words.


def read_rows(path: Path) -> list[Row]:
    """Of a table that ships. A user's file goes through `word_lists`."""
    return rows_of(read_sheet(path, COLUMNS, required=["name"], most_bytes=MOST_BYTES))


def rows_of(sheet: Sheet) -> list[Row]:
    """Of a sheet with a header."""
    rows, columns = [], set(sheet.columns) - {""}
    for row in sheet.rows:
        if row.cells[0].startswith("#"):
            continue
        if len(row.cells) > len(sheet.header):
            raise InkblotError(f"{row.where} has more cells than the header, so put quotes round a cell with a list.")
        rows.append(_row({column: cell for column in columns if (cell := row[column])}, row.where, sheet.delimiter))
    return rows


def name_in(cell: str, where: str) -> str:
    """As typed, in lower case. "A trifle" loses its article, but a title such as "The Matrix" keeps it."""
    name = _lowered(_ARTICLE.sub("", cell.strip()))
    if not (name.isascii() and name.isalpha()) and not name_key(name):
        raise InkblotError(f"{where} has no name, so give it one with a letter or digit in it.")
    if len(name) > LONGEST_NAME:
        raise InkblotError(f"{where} has a name of over {LONGEST_NAME} characters, so shorten it or close its quote.")
    return name


def _lowered(cell: str) -> str:
    return cell.lower().replace("\n", " ")


def _number(cell: str, column: str, where: str, delimiter: str) -> float:
    readings = readings_of(cell)
    # Only where cells are parted by semicolons may a lone point mark thousands.
    if "." in cell and "." in readings and delimiter != ";":
        readings = {".": readings["."]}
    if len(set(readings.values())) > 1:
        raise InkblotError(
            f"{where} has {column} '{cell}', which reads two ways, so write it as 1200 or 1.2 is written."
        )
    value = float(next(iter(readings.values()), math.nan))
    least, most = (1, 5) if column == "familiar" else (0, 1e60)
    if not least <= value <= most:
        wanted = "from 1 to 5" if column == "familiar" else "of 0 or more"
        raise InkblotError(f"{where} has {column} '{cell[:20]}', so change it to a plain number {wanted}.")
    return value


def _row(cells: dict[str, str], where: str, delimiter: str) -> Row:
    name = name_in(cells.get("name", ""), where)
    cells = {column: lower for column, cell in cells.items() if (lower := _lowered(cell)) not in _BLANKS}

    def listed(column: str) -> tuple[str, ...]:
        parts = re.split(r"[;,|]", cells[column]) if column in cells else []
        return tuple(dict.fromkeys(name_in(part, where) for part in parts if part.strip()))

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
            if state in cells
            for fact in map(sys.intern, cells[state].replace(";", " ").replace(",", " ").replace("|", " ").split())
        },
        {
            question.strip(): column == "yes_to"
            for column in ("yes_to", "no_to")
            for question in cells.get(column, "").split(";")
            if question.strip()
        },
    )
