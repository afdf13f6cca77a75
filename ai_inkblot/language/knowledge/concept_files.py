"""Reading concept tables and word lists, ours and the user's."""

import math
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import Sheet, read_sheet
from ai_inkblot.language.english.words import name_key
from ai_inkblot.text import one_line

YES, SOMETIMES, NO = 1.0, 0.6, 0.0
MOST_BYTES = 1_000_000
MOST_ROWS = 2000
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
_COLUMNS = {column: spellings.split("|") for column, spellings in _HEADINGS.items()}
_ARTICLE = re.compile(r"^(an?|the) (?=\S)")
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
    """The rows of a table with a header, or of a plain list."""
    sheet = read_sheet(path, _COLUMNS, required=["name"], most_bytes=MOST_BYTES)
    rows = _table(sheet) if sheet.header else list(_plain_list(sheet))
    if not rows:
        raise InkblotError(f"{path} holds no words, so write one on each line.")
    if len(rows) > MOST_ROWS:
        raise InkblotError(f"{path} holds {len(rows)} words, so cut it to at most {MOST_ROWS}.")
    return rows


def category_of(path: Path) -> str:
    """The category of words whose file gives them none."""
    return one_line(re.sub(r"[_-]", " ", path.stem)).lower() or "my words"


def _lowered(cell: str) -> str:
    return cell.lower().replace("\n", " ")


def _table(sheet: Sheet) -> list[Row]:
    rows, columns = [], set(sheet.columns) - {""}
    for row in sheet.rows:
        if row.cells[0].startswith("#") or row.cells[0].lower() == "total":
            continue
        if len(row.cells) > len(sheet.header):
            raise InkblotError(f"{row.where} has more cells than the header, so put quotes round a cell with a list.")
        cells = {column: _lowered(cell) for column in columns if (cell := row[column])}
        rows.append(_row(cells, row.where, sheet.delimiter))
    if not rows:
        raise InkblotError(f"{sheet.name} has a header and no words, so write one on each line below it.")
    return rows


def _plain_list(sheet: Sheet) -> Iterator[Row]:
    category: tuple[str, ...] = ()
    records = [(row.where, [_lowered(cell) for cell in row.cells if cell]) for row in sheet.rows]
    if len(records) > 1 and all(len(cells) == 2 for _, cells in records):
        raise InkblotError(f"{sheet.name} has two columns and no header, so add a first line such as name,category.")
    for where, cells in records:
        if cells[0].startswith("#"):
            continue
        heading, colon, rest = cells[0].partition(":")
        if colon:
            category, cells = (_name(heading, where),), [rest.strip(), *cells[1:]]
        for cell in filter(None, cells):
            yield Row(_name(re.sub(r"^([-*•]|\d+[.)])\s+", "", cell), where), where, categories=category)


def _name(cell: str, where: str) -> str:
    name = _ARTICLE.sub("", cell.strip())
    if not (name.isascii() and name.isalpha()) and not name_key(name):
        raise InkblotError(f"{where} has no name, so give it one with a letter or digit in it.")
    if len(name) > LONGEST_NAME:
        raise InkblotError(f"{where} has a name of over {LONGEST_NAME} characters, so shorten it or close its quote.")
    return name


def _number(cell: str, column: str, where: str, delimiter: str) -> float:
    # Where cells are parted by semicolons, a point may well mark thousands.
    marks = ",." if delimiter == ";" else ","
    if re.fullmatch(rf"[1-9]\d{{0,2}}[{marks}]\d{{3}}", cell):
        raise InkblotError(
            f"{where} has {column} '{cell}', which reads two ways, so write it as 1200 or 1.2 is written."
        )
    # With both marks, or one of them twice, those between groups of three can only mark thousands.
    if grouped := re.fullmatch(r"\d{1,3}([,.'’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+|\1\d{3})|\d{1,3}(['’])\d{3}", cell):
        plain = cell.replace(grouped[1] or grouped[2], "")
    else:
        plain = cell.replace(" ", "")
    try:
        value = float(plain.replace(",", "."))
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
