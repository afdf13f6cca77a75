"""One file of responses as columns and rows, whatever it was saved as."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, Literal

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import plain_heading
from ai_inkblot.study.people.exports.account import Account, LeftOut, listed
from ai_inkblot.text import one_line

Kind = Literal["", "typed", "rating", "time", "bookkeeping"]


class NoAnswersError(InkblotError):
    """A file that is no table of responses. Among several files, it is passed over."""


@dataclass(eq=False)
class Column:
    place: int
    heading: str
    wording: str = ""  # The question, where a second heading row gives it.
    kind: Kind = ""  # What the platform says that it holds.
    unit: str = ""  # Of a time.

    @property
    def title(self) -> str:
        return self.heading or self.wording or f"column {self.place + 1}"


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]
    person: str = ""  # Who gave it, where no cell of its own says.

    def __getitem__(self, column: Column | None) -> str:
        return self.cells[column.place] if column and column.place < len(self.cells) else ""

    def __setitem__(self, column: Column, cell: str) -> None:
        self.cells += [""] * (column.place + 1 - len(self.cells))
        self.cells[column.place] = cell


@dataclass
class Table:
    file: str
    columns: list[Column]
    rows: list[Row]
    delimiter: str = ""
    platform: str = ""
    people: list[Column] = field(default_factory=list)  # Where the platform keeps the participant.
    is_headed: bool = True
    hidden_lines: set[int] = field(default_factory=set)
    account: Account = field(default_factory=Account)
    _explained: set[Column] = field(default_factory=set)
    _replaced: set[Column] = field(default_factory=set)

    @property
    def stem(self) -> str:
        """Stands for the person whose file it is, if no cell names them."""
        return PurePosixPath(self.file).with_suffix("").as_posix()

    def column(self, *headings: str) -> Column | None:
        """Under the first of these headings that the table has."""
        by_heading = {plain_heading(column.heading): column for column in reversed(self.columns)}
        return next((by_heading[key] for key in map(plain_heading, headings) if key in by_heading), None)

    def named(self, heading: str) -> list[Column]:
        """The columns that a user means by a heading, a question, the end of either, or several with + between."""
        if found := self.named_if_any(heading):
            return found
        headings = listed((column.title for column in self.columns if column.kind != "bookkeeping"), 12)
        raise NoAnswersError(f"{self.file} has no column headed {heading[:60]}; give --column one of {headings}.")

    def named_if_any(self, heading: str) -> list[Column]:
        key = plain_heading(heading)
        for matches in (
            lambda column: column.heading == heading,
            lambda column: key in (plain_heading(column.heading), plain_heading(column.wording)),
            lambda column: key in (plain_heading(column.heading.partition(mark)[2]) for mark in "._"),
            lambda column: len(key) > 3 and key in plain_heading(f"{column.heading} {column.wording}"),
        ):
            if key and (found := [c for c in self.columns if c not in self._replaced and matches(c)]):
                return found
        return [column for part in heading.split("+") for column in self.named(part)] if "+" in heading else []

    def cells(self, column: Column) -> Iterator[str]:
        """Those that are filled."""
        return filter(None, (row[column] for row in self.rows))

    def add_column(self, heading: str, kind: Kind = "", unit: str = "") -> Column:
        column = Column(self.columns[-1].place + 1, heading, "", kind, unit)
        self.columns.append(column)
        return column

    def use(self, role: str, column: Column, title: str = "") -> None:
        self._explained.add(column)
        self.account.used.setdefault(role, []).append(title or column.title)

    def leave_columns(self, columns: Iterable[Column], reason: str) -> None:
        for column in columns:
            if column not in self._explained and (column.heading or column.wording or any(self.cells(column))):
                self._explained.add(column)
                self.account.left_out.append(LeftOut(self.file, "column", column.title, reason))

    def replace_column(self, column: Column) -> None:
        """For one whose cells now lie in others."""
        self._explained.add(column)
        self._replaced.add(column)
        column.kind = "bookkeeping"

    def leave_row(self, row: Row, reason: str) -> None:
        self.account.left_out.append(LeftOut(self.file, "row", str(row.line), reason))

    def leave_rows(self, reasons: Iterable[str | None]) -> None:
        """Takes out each row that is given a reason."""
        judged = list(zip(self.rows, reasons, strict=True))
        for row, reason in judged:
            if reason:
                self.leave_row(row, reason)
        self.rows = [row for row, reason in judged if not reason]


def table_of(file: str, records: Iterable[tuple[int, Mapping[str, str]]]) -> Table:
    """From rows that each carry their own headings."""
    columns: dict[str, Column] = {}
    rows = []
    for line, record in records:
        row = Row(line, [])
        rows.append(row)
        for heading, cell in record.items():
            row[columns.setdefault(heading, Column(len(columns), heading))] = cell
    return Table(file, list(columns.values()), rows)


def as_cell(value: Any) -> str:
    if isinstance(value, str):
        return "\n".join(filter(None, map(one_line, value.splitlines())))
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def fields_in(cell: str) -> dict[str, str] | None:
    """The answers in a cell such as {"Q0": "bat"}, as web forms save them; None for any other cell."""
    if not cell.startswith(("{", "[{")):
        return None
    try:
        value = json.loads(cell, strict=False)
    except (ValueError, RecursionError):
        return None
    value = value[0] if isinstance(value, list) and len(value) == 1 else value
    return {one_line(key): _field(each) for key, each in value.items()} if isinstance(value, dict) else None


def _field(value: Any) -> str:
    """Radio buttons and tick boxes come as {"1": false, "2": true}."""
    if isinstance(value, dict) and all(isinstance(each, bool) for each in value.values()):
        return "|".join(as_cell(key) for key, is_chosen in value.items() if is_chosen)
    return as_cell(value)
