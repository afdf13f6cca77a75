"""PsychoPy, which writes a row for each trial, with columns for each part of each of its screens."""

import re
from collections.abc import Mapping, Sequence

from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.exports.tables import Column, Row, Table
from ai_inkblot.study.people.image_names import ImageNames

_Clock = dict[str, float]  # The seconds in one row, by heading.
_SLACK = 0.1  # Seconds. The parts of one screen start and stop a few frames apart.


def psychopy(table: Table, _: ImageNames, wanted: Mapping[str, str]) -> None:
    for column in table.columns:
        if column.heading.endswith(".text"):
            column.kind = "typed"
        elif column.heading.endswith((".response", ".rating")):
            column.kind = "rating"
        elif column.heading.endswith(".rt") and not table.column(f"{column.heading[:-3]}.response"):
            column.kind, column.unit = "time", "s"
        elif re.search(r"\.[a-zA-Z_]+$", column.heading):
            column.kind = "bookkeeping"
    for row in table.rows:
        row.person = table.stem
    for column in table.named_if_any(wanted.get("time", "")):
        column.kind, column.unit = "time", "s"
    typed = table.named_if_any(wanted.get("response", "")) or [c for c in table.columns if c.kind == "typed"]
    if typed and "time" not in wanted:
        _keep_own_time(table, max(typed, key=lambda column: len(list(table.cells(column)))))


def _keep_own_time(table: Table, answer: Column) -> None:
    """Of the times of all the screens, only that of the one on which the answer was given is kept."""
    rows = [row for row in table.rows if row[answer]]
    every = [column for column in table.columns if column.kind == "time"]
    times = [column for column in every if any(row[column] for row in rows)]
    clocks = [_clock(table, row) for row in rows]
    if all(any(f"{_part(column)}.started" in clock for clock in clocks) for column in (answer, *times)):
        own = next((column for column in times if _is_on_screen(clocks, column, answer)), None)
        own = own or _add_time_on_screen(table, answer, rows, clocks)
    else:
        own = _likeliest(table, times, answer)
    for column in (column for column in every if column is not own):
        table.leave_columns([column], "the time of another screen")
        column.kind = "bookkeeping"


def _clock(table: Table, row: Row) -> _Clock:
    timed = (column for column in table.columns if column.heading.endswith((".started", ".stopped", ".rt")))
    numbers = {column.heading: re.match(r"\[?([0-9]+([.,][0-9]+)?)", row[column]) for column in timed}
    return {heading: float(found[1].replace(",", ".")) for heading, found in numbers.items() if found}


def _is_on_screen(clocks: Sequence[_Clock], time: Column, answer: Column) -> bool:
    """Whether the key was pressed while the answer's box was shown."""
    headings = f"{_part(answer)}.started", f"{_part(time)}.started", time.heading
    for clock in clocks:
        if all(heading in clock for heading in headings):
            shown, started, taken = (clock[heading] for heading in headings)
            ended = _end_of_screen(clock, shown)
            latest_start = shown + _SLACK if ended is None else ended - _SLACK
            return started <= latest_start and started + taken > shown + _SLACK
    return False


def _end_of_screen(clock: _Clock, moment: float) -> float | None:
    """When the screen that was up at this moment ended. Older versions do not record it."""
    stops = {heading.removesuffix(".stopped"): at for heading, at in clock.items() if heading.endswith(".stopped")}
    ends = [end for part, end in stops.items() if clock.get(f"{part}.started", end) <= moment + _SLACK < end]
    return max(ends, default=None)


def _add_time_on_screen(table: Table, answer: Column, rows: Sequence[Row], clocks: Sequence[_Clock]) -> Column | None:
    """For a screen that no key ends, such as one with a button."""
    if not table.column("thisRow.t"):  # The versions without this column do not record when a screen ends.
        return None
    column = table.add_column(f"seconds that {_part(answer)} was shown", "time", "s")
    for row, clock in zip(rows, clocks, strict=True):
        shown = clock.get(f"{_part(answer)}.started")
        if shown is not None and (ended := _end_of_screen(clock, shown)):
            row[column] = f"{ended - shown:.4f}"
    return column


def _likeliest(table: Table, times: Sequence[Column], answer: Column) -> Column | None:
    """With no start times, by a name like the answer's, by the key that ends typing, and then by its place."""

    def fit(time: Column) -> tuple[int, bool, bool, int]:
        keys = table.column(f"{_part(time)}.keys")
        ends_typing = bool(keys and any(re.search("return|enter", cell) for cell in table.cells(keys)))
        distance = time.place - answer.place
        return len(_words(time) & _words(answer)), ends_typing, distance > 0, -abs(distance)

    own = max(times, key=fit, default=None)
    if own and len(times) > 1:
        rivals = [time.heading for time in times if time is not own]
        table.account.remarks.append(
            f"Took {own.heading} as the time of the answer, and not {listed(rivals, 5)}; if that is wrong, name the "
            f'right one, as in --column "time={rivals[0]}".'
        )
    return own


def _part(column: Column) -> str:
    return column.heading.rpartition(".")[0]


def _words(column: Column) -> set[str]:
    return {word.lower() for word in re.findall("[A-Za-z][a-z]+", _part(column))} - {"key", "resp", "response"}
