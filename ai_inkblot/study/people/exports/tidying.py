"""What any platform's table may need: practice left out, and the fields of a form made into columns."""

import re
from collections import defaultdict

from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.tables import Column, Table, fields_in


def leave_out_practice(table: Table) -> None:
    is_practice = re.compile(
        r"(?i)(prac(ti[cs]e)?|training|example|warm.?up)(.?(trial|block|phase|loop)s?)?.?\d*"
    ).fullmatch
    stages = [c for c in table.columns if re.fullmatch(r"(?i)task|phase|block|display|trial.?type|stage", c.heading)]
    loops = [c for c in table.columns if c.heading.endswith(".thisN") and is_practice(c.heading.removesuffix(".thisN"))]
    flags = [c for c in table.columns if re.fullmatch(r"(?i)(is.?)?practi[cs]e", c.heading)]
    table.leave_rows(
        "practice"
        if any(is_practice(row[c]) for c in stages)
        or any(row[c] for c in loops)
        or any(_is_true(row[c]) for c in flags)
        else None
        for row in table.rows
    )
    for column in table.columns:
        if is_practice(column.heading):
            table.leave_columns([column], "practice")
            column.kind = "bookkeeping"


def _is_true(cell: str) -> bool:
    return cell.casefold() in ("true", "1", "yes")


def join_radio_buttons(table: Table) -> None:
    """Columns such as Answer.clear.1 to Answer.clear.5, each true or false, become one of the choice."""
    groups = defaultdict(list)
    for column in table.columns:
        if column.kind == "typed" and {cell.casefold() for cell in table.cells(column)} <= {"true", "false"}:
            groups[column.heading.rpartition(".")[0]].append(column)
    for heading, buttons in groups.items():
        if len(buttons) > 1 and "." in heading:
            joined = table.add_column(heading, "typed")
            for row in table.rows:
                row[joined] = "|".join(button.heading.rpartition(".")[2] for button in buttons if _is_true(row[button]))
            for button in buttons:
                table.replace_column(button)


def unpack_forms(table: Table) -> None:
    """A column of cells such as {"Q0": "bat"} becomes a column for each field."""
    for column in [column for column in table.columns if column.kind != "bookkeeping"]:
        if column.kind != "typed" and headings.role_of(column.heading)[0] != "response":
            continue
        forms = [(row, fields_in(row[column])) for row in table.rows if row[column]]
        if sum(fields is not None for _, fields in forms) * 2 > len(forms):
            made: dict[str, Column] = {}
            for row, fields in forms:
                for key, cell in ({"text": row[column]} if fields is None else fields).items():
                    made[key] = made.get(key) or table.add_column(f"{column.heading}.{key}", "typed")
                    row[made[key]] = cell
            table.replace_column(column)
