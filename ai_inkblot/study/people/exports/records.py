"""Responses saved as JSON: one value, or many in a row, as JATOS and JSON Lines have them."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import read_sheet
from ai_inkblot.study.people.exports.account import LeftOut
from ai_inkblot.study.people.exports.tables import Table, as_cell, table_of

_STARTS_AS_JSON = re.compile(r'\s*(\[\s*)*(\{\s*["}]|\]\s*$)')
_RUN_OF_JSPSYCH = re.compile(r'(?m)^\[\{".*"trial_type"')
_NEXT_JSON = re.compile(r'(?m)^[ \[]*\{\s*"')
_BETWEEN_VALUES = re.compile(r"[\s,]*")


def holds_json(text: str) -> bool:
    return bool(_STARTS_AS_JSON.match(text) or _RUN_OF_JSPSYCH.search(text))


def table_of_json(file: str, text: str) -> Table:
    """Its rows are numbered by record, since one line may hold them all."""
    left_out: list[LeftOut] = []
    table = table_of(file, enumerate(_records(file, text, left_out), 1))
    table.account.left_out += left_out
    return table


def _records(file: str, text: str, left_out: list[LeftOut]) -> Iterator[dict[str, str]]:
    """JATOS joins whatever each run sent, so CSV can lie between the JSON values."""
    decoder, place = json.JSONDecoder(strict=False), 0
    try:
        while (place := _BETWEEN_VALUES.match(text, place).end()) < len(text):  # type: ignore[union-attr]
            if text[place] in "[{":
                value, place = decoder.raw_decode(text, place)
                yield from _flattened(value, {})
            else:
                end = found.start() if (found := _NEXT_JSON.search(text, place + 1)) else len(text)
                yield from _csv_records(file, text[place:end], text.count("\n", 0, place), left_out)
                place = end
    except (json.JSONDecodeError, RecursionError) as error:
        line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InkblotError(f"{file} is JSON that breaks off{line}; mend or remove that line.") from None


def _csv_records(file: str, text: str, lines_above: int, left_out: list[LeftOut]) -> Iterator[dict[str, str]]:
    """Each run has a header of its own, which has jsPsych's trial_type."""
    data, header = text.encode(errors="replace"), tuple[str, ...]()
    for row in read_sheet(data, most_bytes=len(data), name=file).rows:
        if "trial_type" in row.cells:
            header = row.cells
        elif header and len(row.cells) > 1:
            yield dict(zip(header, row.cells, strict=False))
        else:
            left_out.append(LeftOut(file, "row", str(lines_above + row.line), "neither JSON nor jsPsych's CSV"))


def _flattened(value: Any, shared: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """An object that wraps a list of trials gives each of them its other fields, such as the participant."""
    if isinstance(value, list):
        for each in value:
            yield from _flattened(each, shared)
    elif isinstance(value, dict):
        inner = [] if "trial_type" in value else [key for key, each in value.items() if _holds_records(each)]
        own = {**shared, **{as_cell(key): as_cell(each) for key, each in value.items() if key not in inner}}
        yield from (record for key in inner for record in _flattened(value[key], own)) if inner else [own]


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict | list) for each in value)
