"""A user's own words: a plain list, a column for each category, or a table of `concept_files`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.cell_formats import is_spreadsheet_error
from ai_inkblot.files.decoding import decoding
from ai_inkblot.files.numbers import plain_numbers, readings_of
from ai_inkblot.files.sheets import Sheet, SheetRow, read_sheet
from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.words import is_plural
from ai_inkblot.language.knowledge.concept_files import COLUMNS, MEASURES, MOST_BYTES, Row, name_in, rows_of
from ai_inkblot.language.knowledge.lexicon import noun_senses
from ai_inkblot.text import one_line

MOST_WORDS = 2000
_BULLET = re.compile(r"^([-*•]|\d+[.)])\s+")
_MOST_NAMED = 5


@dataclass(frozen=True)
class WordList:
    rows: list[Row]  # Each has a category.
    remarks: list[str]  # What was guessed or left out, for the user to see before the words are used.


def read_word_list(path: Path, encoding: str | None = None) -> WordList:
    with decoding(encoding) as guesses:
        sheet = read_sheet(path, COLUMNS, required=["name"], most_bytes=MOST_BYTES)
        if sheet.header and not _is_table(sheet):
            sheet = read_sheet(path, most_bytes=MOST_BYTES)
    remarks = [guess.remark for guess in guesses]
    sheet = _without_spare_rows(sheet, remarks)
    rows = rows_of(_with_plain_numbers(sheet)) if sheet.header else _without_header(sheet, remarks)
    if not rows:
        raise InkblotError(f"{path} holds no words, so write one on each line.")
    if len(rows) > MOST_WORDS:
        raise InkblotError(f"{path} holds {len(rows)} words, so cut it to at most {MOST_WORDS}.")
    if unread := [
        heading for heading, column in zip(sheet.header, sheet.columns, strict=True) if heading and not column
    ]:
        remarks.append(
            f"{sheet.name} has columns that are not read ({_some(unread)}); if each column is a category, end every "
            "heading with a colon."
        )
    if sheet.unread:
        remarks.append(f"Only the sheet {sheet.title} of {sheet.name} is read; give {_some(sheet.unread)} a file each.")
    usual = one_line(re.sub(r"[_-]", " ", path.stem)).lower() or "my words"
    return WordList([_with_short_name(replace(row, categories=row.categories or (usual,))) for row in rows], remarks)


def _is_table(sheet: Sheet) -> bool:
    """ "Things:" starts a category, though "things" can head a table's names."""
    return any(set(sheet.columns) - {"", "name"}) or not all(each.endswith(":") for each in sheet.header if each)


def _without_spare_rows(sheet: Sheet, remarks: list[str]) -> Sheet:
    def reason(row: SheetRow) -> str:
        if row.is_hidden:
            return "hidden"
        if sheet.header and row.cells[0].lower() == "total":
            return "a total"
        named = [row["name"]] if sheet.header else row.cells
        return "a spreadsheet error" if any(map(is_spreadsheet_error, named)) else ""

    if spare := [f"row {row.number}, {reason(row)}" for row in sheet.rows if reason(row)]:
        remarks.append(f"Left out of {sheet.name}: {_some(spare, '; ')}.")
    return replace(sheet, rows=[row for row in sheet.rows if not reason(row) and not row.cells[0].startswith("#")])


def _with_plain_numbers(sheet: Sheet) -> Sheet:
    """ "2,500" is clear beside "1,900.5". A column that stays in doubt is left for `rows_of` to refuse."""
    table = [list(row.cells) for row in sheet.rows]
    for place in (place for place, column in enumerate(sheet.columns) if column in MEASURES):
        filled = [cells for cells in table if place < len(cells)]
        numbers, doubt = plain_numbers([cells[place] for cells in filled], sheet.delimiter)
        if not doubt:
            for cells, number in zip(filled, numbers, strict=True):
                # With a fourth decimal, the plain 1.250 cannot be taken for 1250 again.
                cells[place] = f"{number}0" if re.fullmatch(r"\d+\.\d{3}", number) else number
    return replace(sheet, rows=[replace(row, cells=tuple(cells)) for row, cells in zip(sheet.rows, table, strict=True)])


def _without_header(sheet: Sheet, remarks: list[str]) -> list[Row]:
    """A line is one name, unless most lines have several cells."""
    lines = [row for row in sheet.rows if not _is_heading(row)]
    parted = [row for row in lines if sum(map(bool, row.cells)) > 1]
    has_headings = len(lines) < len(sheet.rows) or all(":" in row.cells[0] for row in lines)
    if parted and all(cell.endswith(":") for cell in parted[0].cells if cell):
        return list(_by_columns(sheet, parted[0], remarks))
    if len(parted) == len(lines) and (has_headings or len(lines) == 1):
        return list(_listed(sheet.rows))
    if 2 * len(parted) > len(lines) or (parted and sheet.delimiter in ("", "\t")):
        return list(_by_columns(sheet, parted[0], remarks))
    as_typed = dict(sheet.lines())
    if parted:
        example = as_typed[parted[0].line][:60]
        remarks.append(f"{parted[0].where} is taken as one name, “{example}”; if it is several, give each a line.")
    elif coloned := next((row for row in lines if ": " in row.cells[0]), None):
        remarks.append(
            f"{coloned.where} is taken as one name, “{coloned.cells[0][:60]}”; if it starts a category, end the line "
            "at the colon."
        )
    whole = [
        replace(row, cells=(as_typed[row.line],)) if len(row.cells) > 1 and all(row.cells) else row
        for row in sheet.rows
    ]
    return list(_listed(whole))


def _is_heading(row: SheetRow) -> bool:
    return sum(map(bool, row.cells)) == 1 and row.cells[-1].endswith(":")


def _listed(rows: Sequence[SheetRow]) -> Iterator[Row]:
    """A colon starts a category at the end of a line, or before a list: "Pets: cat, dog". Any other is a name's."""
    category: tuple[str, ...] = ()
    for row in rows:
        cells = [cell for cell in row.cells if cell]
        if ":" in cells[0] and (len(cells) > 1 or _is_heading(row)):
            heading, _, cells[0] = cells[0].rpartition(":") if len(cells) == 1 else cells[0].partition(":")
            category = (name_in(heading, row.where),)
        for cell in filter(None, map(str.strip, cells)):
            yield Row(name_in(_BULLET.sub("", cell), row.where), row.where, categories=category)


def _by_columns(sheet: Sheet, header: SheetRow, remarks: list[str]) -> Iterator[Row]:
    below = [row for row in sheet.rows if row.line > header.line]
    width = max(len(row.cells) for row in (header, *below))
    headings, *cells = ((*row.cells, *[""] * (width - len(row.cells))) for row in (header, *below))
    columns = [(heading, [row[place] for row in cells]) for place, heading in enumerate(headings)]
    columns = [(heading, words) for heading, words in columns if heading or any(words)]
    if not all(heading.endswith(":") for heading, _ in columns):
        if not _are_categories(columns):
            raise InkblotError(
                f"{sheet.name} has several columns and no header that says what they are; if each is a category, give "
                "it a heading that ends in a colon, and else add a first line such as name,category."
            )
        names = _some([heading for heading, _ in columns])
        remarks.append(
            f"Took the columns of {sheet.name} as categories ({names}); if not, head the words' column name."
        )
    for heading, words in columns:
        category = name_in(heading.removesuffix(":"), header.where)
        for row, word in zip(below, words, strict=True):
            if word:
                yield Row(name_in(word, row.where), row.where, categories=(category,))


def _are_categories(columns: Sequence[tuple[str, list[str]]]) -> bool:
    """Whether the first row names the columns, and those hold words, not facts about the words beside them."""
    for heading, cells in columns:
        words = list(filter(None, cells))
        if not heading or not words or len(set(words)) < len(words) or all(map(readings_of, words)):
            return False
    # A column that ends before the one on its right is no list of words that was wrapped.
    lengths = [sum(map(bool, cells)) for _, cells in columns]
    is_ragged = any(left < right or left > right + 1 for left, right in pairwise(lengths))
    return is_ragged or 2 * sum(_stands_out(heading, list(filter(None, cells))) for heading, cells in columns) > len(
        columns
    )


def _stands_out(heading: str, words: list[str]) -> bool:
    """By its capital or its plural, or as what the words are kinds of."""
    for mark in (lambda text: text[0].isupper(), str.isupper, lambda text: is_plural(text.lower())):
        if mark(heading) and 2 * sum(map(mark, words)) < len(words):
            return True
    kinds = {kind for word in words[:20] for sense in noun_senses(word) for kind in wordnet.lineage(sense)[1:]}
    return not kinds.isdisjoint(noun_senses(heading))


def _with_short_name(row: Row) -> Row:
    """So that "matrix" is a right guess at "the matrix"."""
    short = re.sub(r"^(an?|the) ", "", row.name)
    return replace(row, synonyms=(*row.synonyms, short)) if short != row.name else row


def _some(texts: Sequence[str], joint: str = ", ") -> str:
    more = f" and {len(texts) - _MOST_NAMED} more" if len(texts) > _MOST_NAMED else ""
    return joint.join(text[:40] for text in texts[:_MOST_NAMED]) + more
