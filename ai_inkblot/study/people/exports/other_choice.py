"""A question with the choice "Other", whose typed text survey tools keep in a column of its own."""

import re
from collections.abc import Mapping

from ai_inkblot.files.sheets import plain_heading
from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.exports.tables import Column, Table
from ai_inkblot.study.people.image_names import ImageNames

_WORD = r"(?:others?|something else|sonstiges?|andere[sr]?|autres?|otr[oa]s?|altro|outr[oa]s?|anders)"
# Alone, or as one of several ticked choices.
_CHOICE = re.compile(
    rf"(?i)(?:^|(?<=[,;|])) ?(?:-oth-|{_WORD}(?: ?\([^()]*\)|,? (?:please )?(?:specify|describe))?[:.… ]*)(?=$|[,;|])"
)
# As LimeSurvey, REDCap, SurveyMonkey, Qualtrics and SurveyJS end the heading of the text.
_ENDING = re.compile(rf"(?i)(?:[ _.\[(-]+{_WORD}(?:[ _-]*(?:text|specify|\(.*\)))?[\])]?|_\d+_TEXT|-Comment)$")
_CODE = re.compile(r"(AO?)?\d+([,;|]\d+)*|-oth-")


def join_other_texts(table: Table, images: ImageNames, wanted: Mapping[str, str]) -> None:
    """The text takes the place of the word "Other"."""
    joined = []
    free = [column for column in table.columns if column.kind in ("", "typed")]
    named = {c for heading in wanted.values() if (found := table.named_if_any(heading)) for c in found[:1]}
    for place, text in enumerate(free):
        choice = None if text in named else _choice_of(table, text, free[:place])
        if choice is None:
            continue
        if (cells := list(table.cells(choice))) and all(map(_CODE.fullmatch, cells)):
            if images.within(choice.wording) or images.within(choice.heading):
                table.account.remarks.append(
                    "Some pictures' choices are given by number, so only what was typed under Other is read; export "
                    "the file again with the choices' text."
                )
            continue
        for row in (row for row in table.rows if row[text]):
            ticked = _CHOICE.sub("", row[choice]).strip(",;| ")
            row[choice] = "|".join(filter(None, (ticked, row[text])))
        table.replace_column(text)
        joined.append(text.title)
    if joined:
        table.account.remarks.append(f"Put the text of {listed(joined, 5)} in place of the choice Other.")


def _choice_of(table: Table, text: Column, before: list[Column]) -> Column | None:
    """The column with the same heading, or else the one beside it, if that says Other wherever there is text."""
    if not before:
        return None
    if (bare := _ENDING.sub("", text.heading)) != text.heading:
        key = plain_heading(bare)
        if found := next((column for column in reversed(before) if plain_heading(column.heading) == key), None):
            return found
    beside = before[-1]
    if headings.role_of(text.heading)[0] not in ("", "response", "wording"):
        return None
    if not all(_CHOICE.search(row[beside]) for row in table.rows if row[text]):
        return None
    texts, choices = (len(list(table.cells(column))) for column in (text, beside))
    return beside if texts and (texts < choices or re.search(f"(?i){_WORD}", text.heading)) else None
