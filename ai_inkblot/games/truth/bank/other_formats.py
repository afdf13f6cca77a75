"""Other quiz programs' formats. Their markup would pass for answers, so they are refused by name."""

import re

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.sheets import Sheet

# A line that only such a file has.
_MARKS = {
    "an Anki export": r"#(separator|html|tags|columns|notetype|deck|guid)( column)?:.*|.*\{\{c\d+::.*",
    "in Moodle's GIFT format": (
        r"\$CATEGORY:.*|::.+::.*|.*\{\s*([=~]|#\s*-?[\d=]).*|.*\{(T|F|TRUE|FALSE)(#.*)?}|.*[?.:] ?\{"
    ),
    "in Blackboard's format": r"(MC|MA|TF|FIB|ESS|NUM)\t.*\t(?i:(in)?correct)(\t.*)?",
    "JSON": r"""[\[{\s]*"\w+" ?: ?["\[{].*""",
    "YAML": r"- (question|q|prompt):( .*)?",
}


def refuse_other_formats(sheet: Sheet) -> None:
    """Of a file that has no header."""
    for number, line in sheet.lines():
        for name, mark in _MARKS.items():
            if re.fullmatch(mark, line[:2000]):
                raise InkblotError(
                    f"{sheet.name} is {name} (see line {number}), which cannot be read; copy the questions into a "
                    "table with the headings question, answer and, for multiple choice, choices."
                )
