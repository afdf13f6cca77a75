"""The bank of questions: the one that ships, or a team's own file. docs/truth-questions.md has the forms."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.decoding import Guess, decoding
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.files.sheets import MissingColumnError, Sheet, read_bytes, read_sheet
from ai_inkblot.games.truth.bank import keys, prose, rows
from ai_inkblot.games.truth.bank.drafts import Draft
from ai_inkblot.games.truth.bank.other_formats import refuse_other_formats
from ai_inkblot.games.truth.questions import Question
from ai_inkblot.games.truth.setup import MAX_QUESTIONS
from ai_inkblot.text import one_line

__all__ = ["MAX_BYTES", "Bank", "load_bank", "read_bank"]

MAX_BYTES = 2_000_000
_SHIPPED = DATA_DIR / "truth_questions.csv"
_MOST_LINES = 20 * MAX_QUESTIONS
_MOST_COLUMNS = 100
_MOST_SHEETS = 30
_FAULTS_NAMED = 6


@dataclass(frozen=True)
class Bank:
    questions: tuple[Question, ...]
    places: tuple[str, ...]  # Where each stands in the file, such as "row 7".
    skipped: tuple[str, ...]  # Each with its place and the reason.
    remarks: tuple[str, ...]  # Where the file could mean two things: which was taken, and how to get the other.
    guess: Guess | None = None  # The encoding, if that was guessed.


class _Placed(NamedTuple):
    place: str
    draft: Draft
    habits: set[keys.Way]  # Of its sheet.


def load_bank(source: Path | bytes | None = None, name: str = "", encoding: str | None = None) -> tuple[Question, ...]:
    """From a path, from uploaded bytes called `name`, or by default the questions on Inkblot's rules.

    `encoding` is for a file that is not Unicode. Without it, the guess is told on standard error.
    """
    bank = read_bank(source, name, encoding)
    if bank.guess:
        print(bank.guess.remark, file=sys.stderr)
    return bank.questions


def read_bank(source: Path | bytes | None = None, name: str = "", encoding: str | None = None) -> Bank:
    """The questions, with all that their author should be told."""
    if not isinstance(source, bytes):
        name = name or one_line(str(source or _SHIPPED))
        source = read_bytes(Path(source or _SHIPPED), name, MAX_BYTES)
    with decoding(encoding) as guesses:
        first = _sheet(source, name, None)
    if len(first.unread) >= _MOST_SHEETS:
        raise InkblotError(f"{first.name} has over {_MOST_SHEETS} sheets; cut it down or split it.")
    sheets = [first, *(_sheet(source, name, title) for title in first.unread)]
    skipped = [f"sheet “{title}”: it is hidden" for title in first.hidden]
    placed: list[_Placed] = []
    for sheet in sheets:
        if sheet is not first and not rows.has_questions(sheet):
            skipped.append(f"sheet “{sheet.title}”: it has no questions")
            continue
        placed += _drafts_in(sheet, f"sheet “{sheet.title}”, " if len(sheets) > 1 else "", skipped)
        if len(placed) > MAX_QUESTIONS:
            raise InkblotError(f"{first.name} has over {MAX_QUESTIONS} questions; cut it down or split it.")
    if not placed:
        why = f" ({skipped[-1]})" if skipped else ""
        raise InkblotError(
            f"{first.name} has no questions{why}; give each a row under the headings question and answer."
        )
    return replace(_checked(placed, skipped, first.name), guess=next(iter(guesses), None))


def _drafts_in(sheet: Sheet, start: str, skipped: list[str]) -> list[_Placed]:
    """`start` begins the name of each place. `skipped` is given what is left out."""
    left = {row.number: "it is hidden" for row in sheet.rows if row.is_hidden}
    sheet = replace(sheet, rows=[row for row in sheet.rows if not row.is_hidden])
    is_table = rows.is_table(sheet)
    if not (sheet.header and is_table):
        refuse_other_formats(sheet)
    drafts = rows.drafts(sheet, left) if is_table else prose.drafts(sheet.lines(), left)
    left |= {draft.line: reason for draft in drafts if (reason := draft.reason_to_skip)}
    drafts = [draft.tidied() for draft in drafts if not draft.reason_to_skip]
    unit = "row" if is_table or sheet.title else "line"
    skipped += [f"{start}{unit} {number}: {reason}" for number, reason in sorted(left.items())]
    skipped += [f"{start}column “{heading}”: it is not needed" for heading in rows.spare_columns(sheet)]
    habits = keys.habits_of(readings for draft in drafts[:MAX_QUESTIONS] for readings in draft.key_readings())
    _remark_on_positions(drafts[:MAX_QUESTIONS], habits)
    return [_Placed(f"{start}{unit} {draft.line}", draft, habits) for draft in drafts]


def _remark_on_positions(drafts: list[Draft], habits: set[keys.Way]) -> None:
    """Programs count from 0. Only an answer that is the last position shows that a sheet counts from 1."""
    numbered = [draft for draft in drafts if any("position" in readings for readings in draft.key_readings())]
    if habits <= {"position"} and numbered and not any(draft.names_last_position for draft in numbered):
        numbered[0].remark = "the answers are taken as positions from 1; if they count from 0, add 1 to each"


def _sheet(data: bytes, name: str, title: str | None) -> Sheet:
    bare = read_sheet(data, most_bytes=MAX_BYTES, name=name, title=title)
    columns = rows.columns_of(bare)
    try:
        sheet = read_sheet(data, columns, required=["question"], most_bytes=MAX_BYTES, name=name, title=title)
    except MissingColumnError:
        if title is None:
            refuse_other_formats(bare)
            raise
        sheet = bare  # Such as a sheet of notes.
    if len(sheet.rows) > _MOST_LINES or len(sheet.header) > _MOST_COLUMNS:
        raise InkblotError(f"{sheet.name} has over {_MOST_LINES} lines or {_MOST_COLUMNS} columns; cut it down.")
    return sheet


def _checked(placed: list[_Placed], skipped: list[str], name: str) -> Bank:
    found: dict[tuple[str, frozenset[str]], tuple[str, Question]] = {}
    faults: dict[str, str] = {}
    for place, draft, habits in placed:
        try:
            question = draft.question(habits)
        except InkblotError as error:
            faults[place] = str(error)[0].lower() + str(error)[1:-1]
            continue
        earlier, first = found.setdefault((question.text.casefold(), frozenset(question.choices)), (place, question))
        if not first.accepts(question.answers[0]):
            faults[place] = f"{earlier} asks the same question with another answer; keep one of the two"
        elif earlier != place:
            skipped.append(f"{place}: it repeats {earlier}")
    if faults:
        (place, fault), *others = faults.items()
        also = ", ".join(other for other, _ in others[: _FAULTS_NAMED - 1])
        if len(faults) > _FAULTS_NAMED:
            also += f" and {len(faults) - _FAULTS_NAMED} more"
        see_also = f" (see also {also})" if also else ""
        raise InkblotError(f"{name} {place}: {fault}{see_also}.")
    places, questions = zip(*found.values(), strict=True)
    remarks = tuple(f"{place}: {draft.remark}" for place, draft, _ in placed if draft.remark)
    return Bank(questions, places, tuple(skipped), remarks)
