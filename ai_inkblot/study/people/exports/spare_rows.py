"""Rows that are no one's answers, though they lie among them: hidden ones, totals, and other forms' rows."""

import re
from collections.abc import Callable, Collection

from ai_inkblot.files.numbers import readings_of
from ai_inkblot.study.people.exports.tables import Column, Row, Table

_TOTAL = re.compile(r"(?i)((.* |sub-?)?totals?|total .*|summe|gesamt)( ?[:=].*)?")
_STATISTIC = re.compile(r"(?i)(sum|mean|average|median|count)( ?[:=].*)?")
_SHORT_STATISTIC = re.compile(r"(?i)(n|m|sd|se|std|stdev|min|max):?")  # Or someone's initials.


def leave_spare_rows(table: Table, answers: Collection[Column]) -> None:
    """`answers` are the columns in which people said what they saw."""
    places = {column.place for column in answers}

    def reason(row: Row) -> str | None:
        if row.line in table.hidden_lines:
            return "hidden in the workbook; unhide a row to have it counted"
        return "a total or a mean" if _is_summary(row, places) else None

    table.leave_rows(map(reason, table.rows))


def leave_rows_of_other_forms(table: Table, answers: Collection[Column], person_of: Callable[[Row], str]) -> None:
    """In a table with a row for each person and visit, the pictures were not shown at every visit."""
    has_answers = [any(row[column] for column in answers) for row in table.rows]
    answered = {person_of(row) for row, has in zip(table.rows, has_answers, strict=True) if has}
    table.leave_rows(
        "no answers, from a person who has them in another row" if not has and person_of(row) in answered else None
        for row, has in zip(table.rows, has_answers, strict=True)
    )


def _is_summary(row: Row, answer_places: Collection[int]) -> bool:
    """The more else that its first cell could be, such as a condition or an answer, the more must speak for it."""
    filled = [(place, cell) for place, cell in enumerate(row.cells) if cell]
    if not filled:
        return False
    (label_place, label), *rest = filled
    if not (_TOTAL.fullmatch(label) or _STATISTIC.fullmatch(label) or _SHORT_STATISTIC.fullmatch(label)):
        return False
    worded = {place for place, cell in rest if not readings_of(cell.removesuffix("%"))}
    if label_place in answer_places or _SHORT_STATISTIC.fullmatch(label):
        return bool(rest) and not worded
    return bool(_TOTAL.fullmatch(label)) or worded.isdisjoint(answer_places)
