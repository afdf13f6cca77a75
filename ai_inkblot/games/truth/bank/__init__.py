"""The bank of questions: the one that ships, or a team's own file. docs/truth-questions.md has the forms."""

from dataclasses import dataclass
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.files.sheets import MissingColumnError, Sheet, read_bytes, read_sheet
from ai_inkblot.games.truth.bank import prose, rows
from ai_inkblot.games.truth.bank.drafts import Draft, uses_positions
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


def load_bank(source: Path | bytes | None = None, name: str = "") -> tuple[Question, ...]:
    """From a path, from uploaded bytes called `name`, or by default the questions on Inkblot's rules."""
    return read_bank(source, name).questions


def read_bank(source: Path | bytes | None = None, name: str = "") -> Bank:
    if not isinstance(source, bytes):
        name = name or one_line(str(source or _SHIPPED))
        source = read_bytes(Path(source or _SHIPPED), name, MAX_BYTES)
    first = _sheet(source, name, None)
    if len(first.unread) >= _MOST_SHEETS:
        raise InkblotError(f"{first.name} has over {_MOST_SHEETS} sheets; cut it down or split it.")
    sheets = [first, *(_sheet(source, name, title) for title in first.unread)]
    skipped = [f"sheet “{title}”: it is hidden" for title in first.hidden]
    placed: list[tuple[str, Draft, bool]] = []
    for sheet in sheets:
        start = f"sheet “{sheet.title}”, " if len(sheets) > 1 else ""
        if sheet is not first and not rows.has_questions(sheet):
            skipped.append(f"sheet “{sheet.title}”: it has no questions")
            continue
        is_table, left = rows.is_table(sheet), dict[int, str]()
        drafts = rows.drafts(sheet, left) if is_table else prose.drafts(sheet.lines(), left)
        unit, by_position = "row" if is_table or sheet.title else "line", uses_positions(drafts)
        placed += [(f"{start}{unit} {draft.line}", draft, by_position) for draft in drafts]
        skipped += [f"{start}{unit} {number}: {reason}" for number, reason in sorted(left.items())]
        skipped += [f"{start}column “{heading}”: it is not needed" for heading in rows.spare_columns(sheet)]
        if len(placed) > MAX_QUESTIONS:
            raise InkblotError(f"{first.name} has over {MAX_QUESTIONS} questions; cut it down or split it.")
    if not placed:
        raise InkblotError(f"{first.name} has no questions; give each a row under the headings question and answer.")
    return _checked(placed, skipped, first.name)


def _sheet(data: bytes, name: str, title: str | None) -> Sheet:
    columns = rows.columns_of(read_sheet(data, most_bytes=MAX_BYTES, name=name, title=title))
    try:
        sheet = read_sheet(data, columns, required=["question"], most_bytes=MAX_BYTES, name=name, title=title)
    except MissingColumnError:
        if title is None:
            raise
        sheet = read_sheet(data, most_bytes=MAX_BYTES, name=name, title=title)  # Such as a sheet of notes.
    if len(sheet.rows) > _MOST_LINES or len(sheet.header) > _MOST_COLUMNS:
        raise InkblotError(f"{sheet.name} has over {_MOST_LINES} lines or {_MOST_COLUMNS} columns; cut it down.")
    return sheet


def _checked(placed: list[tuple[str, Draft, bool]], skipped: list[str], name: str) -> Bank:
    found: dict[tuple[str, frozenset[str]], tuple[str, Question]] = {}
    faults: dict[str, str] = {}
    for place, draft, by_position in placed:
        try:
            question = draft.question(by_position)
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
    return Bank(questions, places, tuple(skipped))
