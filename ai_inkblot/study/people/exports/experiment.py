"""What our own experiment saved: each trial counted once, and its attention checks applied."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from ai_inkblot.cards.files import shown
from ai_inkblot.errors import InkblotError
from ai_inkblot.study.experiment_design import DATA, DESIGN, VERSION, read_experiment
from ai_inkblot.study.people.exports.account import Account, LeftOut, listed
from ai_inkblot.study.people.exports.tables import Column, Row, Table
from ai_inkblot.study.people.procedure import Procedure

PLATFORM = "ai-inkblot experiment"
BOOKKEEPING = "inkblotformat|experiment|trialtype|trialindex|timeelapsed|internalnodeid|saved|check|procedure"
_DETAILS = ("trial", "list", "timed_out", "shown_px", "pixel_ratio", "exposure_ms", "reloaded", "run")
_FLAGS = ("timed_out", "reloaded")
_WHOLE_NUMBERS = ("inkblot_format", "trial", "list", "rt")
_IDENTITY = ("experiment", "participant", "trial", "run", "image", "rt")


class Attendance(NamedTuple):
    procedure: Procedure | None  # None if it is unknown, or was not the same for everyone.
    excluded: dict[str, str]  # With the reason.
    unfinished: dict[str, int]  # With the number of images that they answered.


@dataclass
class _Record:
    table: Table
    row: Row
    cells: dict[str, str]

    def __getitem__(self, heading: str) -> str:
        return self.cells.get(heading, "")


def tidy_own(table: Table, *_: object) -> None:
    """On Pavlovia the other screens of version 1 are rows too."""
    _undo_resaving(table)
    version = table.column("inkblot_format")
    if any(row[version] not in ("", *map(str, range(1, VERSION + 1))) for row in table.rows):
        raise InkblotError(f"{table.file} was written by a newer ai-inkblot; upgrade to use it.")
    table.leave_rows(None if row[version] else "a screen that asks nothing" for row in table.rows)
    if rating := table.column("rating"):
        rating.kind = "rating"
    table.people = list(filter(None, [table.column("participant")]))
    if time := table.column("rt"):
        time.kind, time.unit = "time", "ms"
    for column in filter(None, map(table.column, _FLAGS)):
        for row in table.rows:
            row[column] = row[column].capitalize()  # As the study's tables write true and false.


def _undo_resaving(table: Table) -> None:
    """Another program may have changed a heading's capitals, or written 2 as 2.0. A trial must still match its twin."""
    for name in (*_DETAILS, *_IDENTITY, "check", "response", "procedure"):
        if column := table.column(name):
            column.heading = name
    for column in filter(None, map(table.column, _WHOLE_NUMBERS)):
        for row in table.rows:
            row[column] = row[column].removesuffix(".0")


def detail_columns(table: Table) -> list[Column]:
    return list(filter(None, map(table.column, _DETAILS))) if table.platform == PLATFORM else []


def settle(tables: list[Table], source: Path, account: Account) -> Attendance:
    """Takes out repeats, attention checks and excluded people, and then any table that has no rows left.

    It looks at all the tables together, because one person's trials may lie both in a host's file and in a download.
    """
    ours = [table for table in tables if table.platform == PLATFORM]
    if not ours:
        return Attendance(None, {}, {})
    people = defaultdict(list)
    for record in _once_each(ours):
        people[record["participant"]].append(record)
    designed = Procedure.of_design(read_experiment(source)) if (source / DESIGN).is_file() else None
    procedures = {person: _procedure(records[0]) or designed for person, records in people.items()}
    distinct = set(procedures.values())
    found = Attendance(distinct.pop() if len(distinct) == 1 else None, {}, {})
    for table in ours:
        table.rows = []
    for person, records in people.items():
        _attend(person, records, procedures[person], found)
    account.remarks += _remarks(found, people)
    if designed:
        strays = (shown(path.name) for path in sorted(source.glob("*.jsonl")))
        account.left_out += [LeftOut(name, "file", name, f"not in the {DATA} folder") for name in strays]
    for table in (table for table in ours if not table.rows):
        account.left_out += table.account.left_out
    tables[:] = [table for table in tables if table.rows or table.platform != PLATFORM]
    if people and len(found.excluded) == len(people):
        raise InkblotError(
            f"Everyone in {shown(source)} failed the attention checks ({listed(people, 5)}); collect more answers."
        )
    return found


def _once_each(tables: Sequence[Table]) -> Iterator[_Record]:
    seen = set()
    for table in tables:
        for row in table.rows:
            record = _Record(table, row, {column.heading: row[column] for column in table.columns})
            identity = tuple(record[heading] for heading in _IDENTITY)
            if identity in seen:
                table.leave_row(row, "sent twice")
            else:
                seen.add(identity)
                yield record


def _procedure(record: _Record) -> Procedure | None:
    try:
        return Procedure.model_validate_json(record["procedure"]) if record["procedure"] else None
    except ValidationError:
        raise InkblotError(
            f"{record.table.file} line {record.row.line} has a damaged procedure; use the file as it was first saved."
        ) from None


def _attend(person: str, records: list[_Record], procedure: Procedure | None, found: Attendance) -> None:
    """Gives one person's rows back to their tables, in the order of the trials, or says why not."""
    checks = [record for record in records if record["check"]]
    failed = [check for check in checks if not _words(check["check"]) <= _words(check["response"])]
    if len(failed) > (procedure.allowed_failures if procedure else 0):
        typed = listed((f"{check['response'][:30]!r} for {check['check']!r}" for check in failed), 3)
        found.excluded[person] = f"failed {len(failed)} of {len(checks)} attention checks, typing {typed}"
        for record in records:
            record.table.leave_row(record.row, f"{person} {found.excluded[person]}")
        return
    for check in checks:
        check.table.leave_row(check.row, "an attention check")
    answered = [record for record in records if not record["check"]]
    # A trial that had to be sent again arrives late.
    for record in sorted(answered, key=lambda record: record["trial"].zfill(9)):
        record.table.rows.append(record.row)
    count = len({record["trial"] for record in answered})
    if procedure and count < procedure.trials:
        found.unfinished[person] = count


def _words(text: str) -> set[str]:
    """Capitals, punctuation and the wide letters of an East Asian keyboard fail nobody."""
    return set(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold()))


def _remarks(found: Attendance, people: dict[str, list[_Record]]) -> Iterator[str]:
    if found.excluded:
        count = f"{len(found.excluded):,} of {len(people):,}"
        yield f"Excluded {count} participants for failing attention checks: {listed(found.excluded)}."
    if found.unfinished:
        counts = (f"{person} ({count} answered)" for person, count in found.unfinished.items())
        yield f"Kept the answers of people who did not finish: {listed(counts)}."
    if shared := [person for person, records in people.items() if len({r["trial"] for r in records}) < len(records)]:
        yield f"These ids did some trials twice, so each may be two people (see run in trials.csv): {listed(shared)}."
