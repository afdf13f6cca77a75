"""The bank of questions: the one that ships, or a team's own file. docs/truth-questions.md has the forms."""

from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.files.sheets import read_sheet
from ai_inkblot.games.truth.bank import prose, rows
from ai_inkblot.games.truth.bank.drafts import Draft, uses_positions
from ai_inkblot.games.truth.questions import Question
from ai_inkblot.games.truth.setup import MAX_QUESTIONS

__all__ = ["MAX_BYTES", "load_bank"]

MAX_BYTES = 2_000_000
_SHIPPED = DATA_DIR / "truth_questions.csv"
_MOST_LINES = 20 * MAX_QUESTIONS
_MOST_COLUMNS = 100
_OTHER_LINES_NAMED = 5


def load_bank(source: Path | bytes | None = None, name: str = "") -> tuple[Question, ...]:
    """From a path, from uploaded bytes called `name`, or by default the questions on Inkblot's rules."""
    source = _SHIPPED if source is None else source
    sheet = read_sheet(source, rows.COLUMNS, required=["question"], most_bytes=MAX_BYTES, name=name)
    if len(sheet.rows) > _MOST_LINES or len(sheet.header) > _MOST_COLUMNS:
        raise InkblotError(f"{sheet.name} has over {_MOST_LINES} lines or {_MOST_COLUMNS} columns; cut it down.")
    drafts = rows.drafts(sheet) if rows.is_table(sheet) else prose.drafts(sheet.lines())
    if not drafts:
        raise InkblotError(f"{sheet.name} has no questions; give each a row under the headings question and answer.")
    if len(drafts) > MAX_QUESTIONS:
        raise InkblotError(f"{sheet.name} has over {MAX_QUESTIONS} questions; cut it down or split it.")
    return _questions(drafts, sheet.name)


def _questions(drafts: list[Draft], name: str) -> tuple[Question, ...]:
    by_position = uses_positions(drafts)
    found: dict[tuple[str, frozenset[str]], tuple[int, Question]] = {}
    faults: dict[int, str] = {}
    for draft in drafts:
        try:
            question = draft.question(by_position)
        except InkblotError as error:
            faults[draft.line] = str(error)
            continue
        line, first = found.setdefault((question.text.casefold(), frozenset(question.choices)), (draft.line, question))
        if not first.accepts(question.answers[0]):
            faults[draft.line] = f"Line {line} asks the same question with another answer; keep one of the two."
    if faults:
        (line, fault), *others = faults.items()
        raise InkblotError(f"{name} line {line}: {fault[0].lower()}{fault[1:-1]}{_also([n for n, _ in others])}.")
    return tuple(question for _, question in found.values())


def _also(lines: list[int]) -> str:
    if not lines:
        return ""
    more = f" and {len(lines) - _OTHER_LINES_NAMED} more" if len(lines) > _OTHER_LINES_NAMED else ""
    return f" (see also line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:_OTHER_LINES_NAMED]))}{more})"
