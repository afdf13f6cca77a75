"""The labels that models choose among: the lexicon, categories of it, or the researcher's own list."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.cell_formats import is_spreadsheet_error
from ai_inkblot.files.sheets import read_sheet
from ai_inkblot.study.coding import CONTENTS, words
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.responses import Responses
from ai_inkblot.study.settings import LEXICON, RESPONSES, Content, Settings
from ai_inkblot.text import one_line

MOST_LABELS = 50_000
LONGEST_LABEL = 300
_USUAL_TOP = 20
_MOST_KEPT_WHOLE = 500
_COLUMNS = {"label": ("label", "labels", "name", "word", "words", "concept", "text"), "content": ("content",)}


def with_labels_listed(settings: Settings, responses: Responses | None, notes: list[str]) -> Settings:
    """The same settings with the labels spelled out, so that run.json needs no other file."""
    wanted, contents = settings.labels, settings.contents
    categories = settings.categories or ([wanted] if isinstance(wanted, str) and _category(wanted) else [])
    is_ours = bool(categories) or wanted in (LEXICON, RESPONSES)
    if wanted == RESPONSES:
        if responses is None:
            raise InkblotError("There are no responses to take the labels from; name their file with --responses.")
        labels = sorted({answer.name[:LONGEST_LABEL] for answer in responses.answers})
    elif is_ours:
        labels = _in_categories(categories)
    elif isinstance(wanted, list):
        labels = wanted
    elif "," in wanted and not Path(wanted).is_absolute():
        labels = wanted.split(",")
    elif Path(wanted).is_absolute() or re.search(r"[/\\]|\.\w{1,4}$", wanted):
        labels, stated = _read_list(Path(wanted), notes)
        contents = stated | contents
    else:
        raise InkblotError(
            f"{wanted[:60]!r} is neither a file nor a category; give a file, words with commas between them, "
            f"{LEXICON}, {RESPONSES}, or one of {', '.join(words().categories)}."
        )
    labels = _checked(labels, notes)
    top = settings.top or 0
    if settings.top is None and is_ours and len(labels) > _MOST_KEPT_WHOLE:
        top = _USUAL_TOP
        notes.append(
            f"scores.{settings.format} holds the top {top} of {len(labels):,} labels; "
            "--top 0 keeps all. Every other figure uses them all."
        )
    return settings.model_copy(update={"labels": labels, "categories": [], "contents": contents, "top": top})


def _category(name: str) -> str | None:
    plain = " ".join(re.split(r"[\s_-]+", name.strip().lower()))
    return next((known for known in (plain, plain.removesuffix("s")) if known in words().categories), None)


def _in_categories(names: Iterable[str]) -> list[str]:
    wanted = set()
    for name in (name for some in names for name in some.split(",")):
        if (category := _category(name)) is None:
            raise InkblotError(f"There is no category {name[:60]!r}; choose from {', '.join(words().categories)}.")
        wanted.add(category)
    return [concept.name for concept in words().concepts if not wanted or wanted.intersection(concept.categories)]


def _read_list(path: Path, notes: list[str]) -> tuple[list[str], dict[str, Content]]:
    sheet = read_sheet(path, _COLUMNS, required=["label"], most_bytes=10_000_000)
    if spare := {
        row.number for row in sheet.rows if row.is_hidden or is_spreadsheet_error(row["label"] or row.cells[0])
    }:
        numbers = listed(map(str, sorted(spare)), 10)
        notes.append(f"Left out rows of {path.name} that are hidden or hold a spreadsheet error: {numbers}.")
        sheet = replace(sheet, rows=[row for row in sheet.rows if row.number not in spare])
    if not sheet.header:
        lines = [line for _, line in sheet.lines() if not line.startswith("#")]
        if len(lines) == 1:
            return list(sheet.rows[-1].cells), {}
        if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
            return lines, {}
        if wide := [row for row in sheet.rows if len(row.cells) > 1 and not row.cells[0].startswith("#")]:
            raise InkblotError(f"{wide[0].where} has several cells and no heading says which to use; head one 'label'.")
        return [row.cells[0] for row in sheet.rows if not row.cells[0].startswith("#")], {}
    rows = [row for row in sheet.rows if not row.cells[0].startswith("#")]
    contents: dict[str, Content] = {}
    for row in rows:
        if stated := row["content"].lower():
            if stated not in CONTENTS:
                raise InkblotError(f"{row.where} has the content {stated[:40]!r}; use one of {', '.join(CONTENTS)}.")
            contents[one_line(row["label"])] = stated
    return [row["label"] for row in rows], contents


def _checked(labels: list[str], notes: list[str]) -> list[str]:
    if len(labels) > MOST_LABELS:
        raise InkblotError(f"There are {len(labels):,} labels; keep the list to {MOST_LABELS:,}.")
    if long := [label for label in labels if len(label) > LONGEST_LABEL]:
        raise InkblotError(f"The label {long[0][:40]!r} goes on too long; keep it to {LONGEST_LABEL} characters.")
    tidied = list(filter(None, map(one_line, labels)))
    # Tokenizers ignore case, so "Bat" beside "bat" would only halve its probability.
    distinct: dict[str, str] = {}
    for label in tidied:
        distinct.setdefault(label.casefold(), label)
    if len(distinct) < 2:
        raise InkblotError("A model needs at least two labels to choose between; add some.")
    if repeats := len(tidied) - len(distinct):
        notes.append(f"Left out labels that repeat an earlier one ({repeats}).")
    return list(distinct.values())
