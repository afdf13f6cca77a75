"""jsPsych and Gorilla, which write a row for every screen: which of those ask what."""

import re
from collections.abc import Mapping, Sequence

from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.screens import Screen, into_trials
from ai_inkblot.study.people.exports.tables import Column, Kind, Row, Table, fields_in, table_of
from ai_inkblot.study.people.image_names import ImageNames

Wanted = Mapping[str, str]


def jspsych(table: Table, images: ImageNames, wanted: Wanted) -> None:
    if any("trial_type" in row.cells for row in table.rows):
        _join_runs(table)
    plugin, index, time = table.column("trial_type"), table.column("trial_index"), table.column("rt")
    said = [table.column(name) for name in ("response", "responses")]
    if (own := table.column(wanted.get("response", ""))) and own not in said and wanted.get("response"):
        said = [own]
    task = table.column("task", "phase", "trial_part")
    _add_id_columns(table, said, wanted.get("participant", ""))
    people = table.named(wanted["participant"]) if wanted.get("participant") else []
    people = people or headings.with_role(table.columns, "participant")
    runs: list[list[Row]] = [[]]
    for before, row in zip([None, *table.rows], table.rows, strict=False):
        if before and row[index].isdigit() and before[index].isdigit() and int(row[index]) < int(before[index]):
            runs.append([])
        runs[-1].append(row)
    for number, run in enumerate(runs, 1):
        person = next((row[column] for column in people for row in run if row[column]), "")
        unnamed = f"{table.stem} run {number}" if len(runs) > 1 else table.stem
        for row in run:
            row.person = person or unnamed

    def screen(row: Row) -> Screen:
        cell = next((row[column] for column in said if row[column] not in ("", "null")), "")
        fields = fields_in(cell)
        kind: Kind = ""
        if re.search("likert|slider|rating", row[plugin]) or (cell.isdigit() and headings.is_rating(row[task])):
            kind = "rating"
        elif re.search("text|form|cloze|multi|^survey$", row[plugin]) or (cell and said == [own]):
            kind = "typed"
        name = "rating" if kind == "rating" else said[0].heading if said[0] else "response"
        answers = {name: cell} if fields is None else {f"{name}.{key}": value for key, value in fields.items()}
        return Screen(row, next(filter(None, (row[c] for c in people)), row.person), kind, answers, row[time])

    into_trials(table, list(map(screen, table.rows)), images, wanted, [*said, time])


def _add_id_columns(table: Table, said: Sequence[Column | None], wanted: str) -> None:
    """An id that a screen asks for gets a column of its own."""
    made: dict[str, Column] = {}
    for row in table.rows:
        for key, cell in (fields_in("".join(row[column] for column in said)) or {}).items():
            if headings.role_of(key)[0] == "participant" or (wanted and key == wanted.rpartition(".")[2]):
                made[key] = made.get(key) or table.add_column(wanted if wanted.endswith(key) else key)
                row[made[key]] = cell


def _join_runs(table: Table) -> None:
    """JATOS puts each person's file after the last, header and all, and their columns need not be the same."""
    header, records = [column.heading for column in table.columns], []
    for row in table.rows:
        if "trial_type" in row.cells:
            header = row.cells
            table.leave_row(row, "a repeat of the header")
        else:
            records.append((row.line, dict(zip(header, row.cells, strict=False))))
    joined = table_of(table.file, records)
    table.columns, table.rows = joined.columns, joined.rows


def gorilla(table: Table, images: ImageNames, wanted: Wanted) -> None:
    status, said, time = (table.column(name) for name in ("Participant Status", "Response", "Reaction Time"))
    zone, event = table.column("Zone Type", "Component Name"), table.column("Response Type")
    parts = [table.column("Screen Name", "Screen"), table.column("Zone Name", "Object Name")]
    table.people = list(filter(None, (table.column(f"Participant {kind} ID") for kind in ("Private", "Public"))))

    def reason(row: Row) -> str | None:
        if "reject" in row[status].casefold():
            return "rejected work"
        return "the end of the file" if row.cells[0] == "END OF FILE" else None

    table.leave_rows(map(reason, table.rows))
    if not zone:
        return
    typing = "text.?(entry|area)|dropdown"
    if not any(re.search(f"(?i){typing}", row[zone]) for row in table.rows):
        typing = "response.button|button.response"

    def screen(row: Row) -> Screen:
        kind: Kind = "typed" if re.search(f"(?i){typing}", row[zone]) else ""
        if re.search("(?i)slider|rating|likert", row[zone]):
            kind = "rating"
        if row[event].casefold() in ("action", "info", "continue") or row[zone] == "response_slider_value":
            kind = ""
        name = " ".join(filter(None, ("Response", *(row[part] for part in parts))))
        return Screen(row, "".join(row[column] for column in table.people), kind, {name: row[said]}, row[time])

    into_trials(table, list(map(screen, table.rows)), images, wanted, [said, time])
