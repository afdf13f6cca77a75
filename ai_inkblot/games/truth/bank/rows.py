"""Questions kept one to a row."""

import re

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.cell_formats import is_spreadsheet_error
from ai_inkblot.files.sheets import Sheet, SheetRow, plain_heading
from ai_inkblot.games.truth.bank import prose
from ai_inkblot.games.truth.bank.drafts import Draft

_LETTERED = [f"{word} {letter}" for word in ("", "option", "choice", "answer") for letter in "abcdefghij"]
COLUMNS = {
    "question": [
        "question text",
        "question",
        "questions",
        "prompt",
        "q",
        "front",
        "frage",
        "pregunta",
        "domanda",
        "statement",
        "clue",
    ],
    "scenario": ["scenario", "situation"],
    "correct": [
        *(f"{how} {what}" for how in ("correct", "right") for what in ("answer", "answers", "option", "choice", "")),
        *("answer key", "key", "solution"),
    ],
    "answer": [
        "answer",
        "answers",
        "ans",
        "answer text",
        "back",
        "antwort",
        "respuesta",
        "réponse",
        "risposta",
        "true/false",
        "true or false",
        "t/f",
        "ruling",
    ],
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
_WORDS = {
    "note": "note|explanation|comment|reference",
    "wrong": "wrong|incorrect",
    "accepted": "alternative|alternate|also|other",
    "question": "question|query|ask",
    "answer": "answer|solution|say",
}
_TOP_ROWS, _MOST_WORDS_IN_A_HEADING = 40, 5
_ENDS_A_QUESTION = ("?", "？", ":", ".", "…")


def columns_of(bare: Sheet) -> dict[str, list[str]]:
    """COLUMNS, and this file's own wordings of them, such as "Quiz question" and "Expected answer"."""
    columns = {column: list(spellings) for column, spellings in COLUMNS.items()}
    known = {plain_heading(spelling): column for column, spellings in COLUMNS.items() for spelling in spellings}
    for row in bare.rows[:_TOP_ROWS]:
        short = {cell: re.split(r" [-–] |\(", cell)[0] for cell in row.cells}  # Templates add advice to a heading.
        if any("?" in cell or len(cell.split()) > _MOST_WORDS_IN_A_HEADING for cell in short.values()):
            continue
        usual = {cell: known.get(plain_heading(short[cell]).rstrip("0123456789")) for cell in row.cells}
        roles = {cell: usual[cell] or _worded_role(short[cell]) for cell in row.cells}
        if len(row.cells) > 1 and ("question" in roles.values() or "q" in map(str.casefold, row.cells)):
            for cell, role in roles.items():
                if role and (usual[cell] or role not in usual.values()):
                    columns[role].append(cell)
            break
    return columns


def _worded_role(heading: str) -> str:
    if re.search(
        r"(?i)#|\b(no|nr|number|index|idx|id|type|category|topic|count|by|date|author|level|given|your|old|previous|former)\b",
        heading,
    ):
        return ""
    return next((role for role, words in _WORDS.items() if re.search(rf"(?i)\b({words})s?\b", heading)), "")


def has_questions(sheet: Sheet) -> bool:
    """Of a further sheet, which may as well be a cover or the scores."""
    if sheet.header:
        return is_table(sheet) and bool(sheet.rows)
    return 2 * sum("?" in row.cells[0] for row in sheet.rows) >= max(len(sheet.rows), 1)


def spare_columns(sheet: Sheet) -> list[str]:
    spare = [(place, heading) for place, heading in enumerate(sheet.header) if heading and not sheet.columns[place]]
    return [heading for place, heading in spare if any("".join(row.cells[place : place + 1]) for row in sheet.rows)]


def _is_comment(row: SheetRow) -> bool:
    """ "#rules" beside a question is its topic, and "# of cards?" is a question."""
    return row.cells[0].startswith("#") and len(row.cells) == 1 and not is_spreadsheet_error(row.cells[0])


def is_table(sheet: Sheet) -> bool:
    """With no header, it is a table if its separators part cells, and are not the commas of sentences."""
    if sheet.header:
        return sum(map(bool, sheet.header)) > 1
    rows = [row.cells for row in sheet.rows if not _is_comment(row) and not _is_spare(row)]
    if any(prose.is_answer_line(cells[0]) for cells in rows):
        return False
    parted = [cells for cells in rows if len(cells) > 1]
    if sheet.delimiter in (",", ";"):
        parted = [
            c
            for c in parted
            if c[0].endswith(_ENDS_A_QUESTION) or "?" not in "".join(c) or c[0].isdecimal() or _has_topic(c)
        ]
    return 2 * len(parted) >= len(rows) and bool(parted)


def drafts(sheet: Sheet, skipped: dict[int, str]) -> list[Draft]:
    """`skipped` is given each row that is left out, with why."""
    skipped |= {row.number: f"“{row.cells[0][:40]}” is a comment" for row in sheet.rows if _is_comment(row)}
    rows = [row for row in sheet.rows if not _is_comment(row)]
    if sheet.header:
        _refuse_other_tables(sheet)
        skipped |= {row.number: f"“{row.cells[0][:40]}” is above the header" for row in sheet.above}
        roles = _roles(sheet)
        order = sorted(range(len(roles)), key=lambda place: _label(sheet.header[place]))
        return [_under_headings(row, {place: roles[place] for place in order}) for row in rows]
    skipped |= {row.number: "it has only a number" for row in rows if _is_spare(row)}
    rows = [row for row in rows if not _is_spare(row)]
    while rows and "?" not in rows[0].cells[0] and (_is_title(rows[0], rows[-1]) or _starts_with_headings(rows)):
        skipped[rows[0].number] = f"“{rows[0].cells[0][:40]}” is a heading"
        del rows[0]
    is_numbered = all(map(_is_numbered, rows)) and any(len(row.cells) > 2 for row in rows)
    has_topics = 2 * sum(_has_topic(row.cells) for row in rows) > len(rows)
    start = 1 if is_numbered or has_topics else 0
    found = [_bare(row.number, row.cells[start:] or ("",), sheet.delimiter) for row in rows]
    _question_third_cells(found)
    return found


def _question_third_cells(drafts: list[Draft]) -> None:
    """With no heading over it, a third cell is another accepted answer. Said of unlike answers, it cannot be."""
    answers: dict[str, list[str]] = {}
    for draft in (draft for draft in drafts if draft.accepted and not draft.fault):
        cell = draft.accepted[0]
        if not answers:
            draft.remark = (
                f"with no header, “{cell}” and the cells below it are taken as other right answers; if they are not, "
                "head the columns question, answer and wrong, note or topic"
            )
        if answers.setdefault(cell, draft.answers) != draft.answers:
            draft.fault = (
                f"“{cell[:40]}” may be another right answer or a topic; head the columns question, answer and "
                "accepted or topic."
            )


def _refuse_other_tables(sheet: Sheet) -> None:
    cure = "give each table a sheet or a file of its own"
    questions = [heading for heading, column in zip(sheet.header, sheet.columns, strict=True) if column == "question"]
    if len({plain_heading(heading).rstrip("0123456789") for heading in questions}) < len(questions):
        raise InkblotError(f"{sheet.name} has two columns headed {questions[0]}; {cure}.")
    if asked := [row for row in sheet.above if any("?" in cell for cell in row.cells) and len(row.cells) > 1]:
        raise InkblotError(f"{sheet.name} row {asked[0].number} has a question above another header; {cure}.")


def _has_topic(cells: tuple[str, ...]) -> bool:
    """Whether a word or two stand before a question and its answer."""
    is_asked = len(cells) > 2 and cells[1].endswith(("?", "？")) and not cells[1][0].islower()
    return is_asked and "?" not in cells[0] and len(cells[0].split()) <= 2


def _is_numbered(row: SheetRow) -> bool:
    return bool(re.fullmatch(r"[#Q]?\d+\.?", row.cells[0]))


def _is_spare(row: SheetRow) -> bool:
    """A row that a template numbered, and nobody filled."""
    return len(row.cells) == 1 and _is_numbered(row)


def _is_title(row: SheetRow, last: SheetRow) -> bool:
    """A title, or headings in words that we do not know."""
    return len(row.cells) == 1 or (all(cell.isalpha() for cell in row.cells) and " " in last.cells[0])


def _starts_with_headings(rows: list[SheetRow]) -> bool:
    """Whether the first row is short words, with no figure or stop, over rows that all ask something."""
    is_plain = all(re.fullmatch(r"[^\W\d]+( [^\W\d]+){0,2}", cell) for cell in rows[0].cells)
    return is_plain and len(rows) > 2 and all("?" in "".join(row.cells) for row in rows[1:])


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
    draft = Draft(
        row.number,
        row["question"] and f"{row['scenario']} {row['question']}".strip(),
        answers,
        accepted,
        under("choices"),
        wrong,
        " ".join(notes),
    )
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
            "The cells after the answer may be right or wrong ones; head the columns question, answer and wrong."
        )
    return draft
