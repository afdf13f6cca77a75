"""Questions kept one to a row."""

import re

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import Sheet, SheetRow
from ai_inkblot.games.truth.bank import prose
from ai_inkblot.games.truth.bank.drafts import Draft

_LETTERED = [f"{word} {letter}" for word in ("", "option", "choice", "answer") for letter in "abcdefghij"]
COLUMNS = {
    "question": ["question text", "question", "questions", "prompt", "q", "front", "frage", "pregunta", "domanda"],
    "correct": [
        *(f"{how} {what}" for how in ("correct", "right") for what in ("answer", "answers", "option", "choice", "")),
        *("answer key", "key", "solution"),
    ],
    "answer": ["answer", "answers", "ans", "answer text", "back", "antwort", "respuesta", "réponse", "risposta"],
    "accepted": [
        *(f"{how} {what}" for how in ("accepted", "acceptable", "other") for what in ("answers", "answer")),
        *(f"{how} {what}" for how in ("alternative", "alternate", "alt") for what in ("answers", "answer", "")),
        *("accepted alternatives", "alternatives", "alternates", "accept", "also", "also accept", "also accepted"),
        *("other accepted answers", "also right", "also correct", "synonyms", "aliases", "variants"),
    ],
    "choices": ["choices", "options", "choice", "option", "multiple choice", "answer options", *_LETTERED],
    "wrong": [
        *(f"{how} {what}" for how in ("wrong", "incorrect") for what in ("answer", "answers", "")),
        *("distractor", "distractors"),
    ],
    "note": ["note", "notes", "explanation", "why", "rule", "reference", "source", "comment"],
}
_ENDS_A_QUESTION = ("?", "？", ":", ".", "…")


def is_table(sheet: Sheet) -> bool:
    """With no header, it is a table if its separators part cells, and are not the commas of sentences."""
    if sheet.header:
        return sum(map(bool, sheet.header)) > 1
    rows = [row.cells for row in sheet.rows if not row.cells[0].startswith("#")]
    if any(prose.is_answer_line(cells[0]) for cells in rows):
        return False
    parted = [cells for cells in rows if len(cells) > 1]
    if sheet.delimiter in (",", ";"):
        parted = [c for c in parted if c[0].endswith(_ENDS_A_QUESTION) or "?" not in "".join(c) or c[0].isdecimal()]
    return 2 * len(parted) >= len(rows) and bool(parted)


def drafts(sheet: Sheet) -> list[Draft]:
    rows = [row for row in sheet.rows if not (row.cells[0].startswith("#") and not _is_numbered(row))]
    if sheet.header:
        roles = _roles(sheet)
        order = sorted(range(len(roles)), key=lambda place: _label(sheet.header[place]))
        return [_under_headings(row, {place: roles[place] for place in order}) for row in rows]
    while rows and "?" not in rows[0].cells[0] and _is_title(rows[0], rows[-1]):
        del rows[0]
    is_numbered = all(map(_is_numbered, rows)) and any(len(row.cells) > 2 for row in rows)
    return [_bare(row.line, row.cells[is_numbered:] or ("",), sheet.delimiter) for row in rows]


def _is_numbered(row: SheetRow) -> bool:
    return bool(re.fullmatch(r"[#Q]?\d+\.?", row.cells[0]))


def _is_title(row: SheetRow, last: SheetRow) -> bool:
    """A title, or headings in words that we do not know."""
    return len(row.cells) == 1 or (all(cell.isalpha() for cell in row.cells) and " " in last.cells[0])


def _roles(sheet: Sheet) -> list[str]:
    """What each column is for. "A" and "Answer 1" mean what the other headings leave them to mean."""
    roles = list(sheet.columns)
    has_answer = "correct" in roles or "answer" in roles
    if not has_answer and roles.count("choices") == 1 and sheet.header[roles.index("choices")].upper() == "A":
        return ["answer" if role == "choices" else role for role in roles]
    if not has_answer and "accepted" in roles:
        roles[roles.index("accepted")] = "answer"
    elif not has_answer and "choices" not in roles:
        raise InkblotError(f"{sheet.name} has a header with no column headed answer; add or rename one.")
    are_choices = "correct" in roles and "choices" not in roles and roles.count("answer") > 1
    return [{"answer": "choices" if are_choices else "answer", "correct": "answer"}.get(role, role) for role in roles]


def _label(heading: str) -> str:
    """The B of "Option B", which says which choice that is wherever its column stands."""
    found = re.search(r"\d+|(?<![^\W_])[A-J](?![^\W_])", heading.upper())
    return found[0].rjust(3) if found else ""


def _under_headings(row: SheetRow, roles: dict[int, str]) -> Draft:
    cells = row.cells + ("",) * (len(roles) - len(row.cells))

    def under(role: str) -> list[str]:
        return [cells[place] for place, its_role in roles.items() if its_role == role]

    answers, accepted, wrong, notes = (list(filter(None, under(r))) for r in ("answer", "accepted", "wrong", "note"))
    draft = Draft(row.line, row["question"], answers, accepted, under("choices"), wrong, " ".join(notes))
    if len(cells) > len(roles):
        draft.fault = "The row has more cells than the header; put quotation marks round a cell with a comma in it."
    return draft


def _bare(line: int, cells: tuple[str, ...], delimiter: str) -> Draft:
    """A row with no header over it: the question, the answer, and other answers or choices."""
    text, *rest = cells
    if len(rest) > 2 and (rest[-1] in rest[:-1] or re.fullmatch("[A-J]", rest[-1], re.IGNORECASE)):
        return Draft(line, text, rest[-1:], choices=rest[:-1])
    if len(rest) > 2 and rest[0] in rest[1:]:
        return Draft(line, text, rest[:1], choices=rest[1:])
    draft = Draft(line, text, list(filter(None, rest[:1])), list(filter(None, rest[1:])))
    if len(rest) > 2 and delimiter != "|":
        draft.fault = (
            "The cells after the answer may be right or wrong ones; add a header such as question, answer, wrong."
        )
    return draft
