"""The text that a spreadsheet shows in a cell. openpyxl gives the value and its format, but does not apply it."""

import datetime
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ai_inkblot.files.date_formats import Moment, date_text

# A format is quoted text, escaped characters, [brackets], padding, and codes.
_PIECE = re.compile(r'"[^"]*"|\\.|\[[^\]]*]|[_*].|General|AM/PM|A/P|E[-+]|(.)\1*', re.IGNORECASE | re.DOTALL)
_DIGITS = re.compile(r"[0#?]+|[.,]+|E[-+]|General", re.IGNORECASE)
_ERROR = re.compile(
    r"#(N/A|NV|NOT CALCULATED|(NAME|NOM|NOME|¿NOMBRE)\?|¡?(VALUE|REF|DIV/0|NUM|NULL|SPILL|CALC|ERROR|WERT|BEZUG|ZAHL|"
    r"VALEUR|VALOR|VALORE|RIF)!|#{4,})|Err:5[0-9]{2}"
)


def is_spreadsheet_error(cell: str) -> bool:
    """Such as #REF!, which a formula that fails leaves in a workbook and in its CSV."""
    return bool(_ERROR.fullmatch(cell))


def cell_text(cell: Any) -> str:
    value = cell.value
    match value:
        case None:
            return ""
        case str():
            # Excel's own escape for a control code, such as the carriage return in a line break.
            return re.sub(r"_x00[01][0-9A-F]_", "", value) if "_x" in value else value
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float():
            return _number(value, _pieces(cell.number_format or "General"))
        case datetime.date() | datetime.time() | datetime.timedelta():
            moment: Moment = value
            return date_text(moment, _pieces(cell.number_format))
    return str(value)


@lru_cache(maxsize=256)
def _pieces(number_format: str) -> tuple[str, ...]:
    """Those of the first section, without padding. The others are for negatives, which keep a plain minus here."""
    pieces = [found[0] for found in _PIECE.finditer(number_format) if found[0][0] not in "_*"]
    end = next((place for place, piece in enumerate(pieces) if piece[0] == ";"), len(pieces))
    return tuple(pieces[:end])


def _literal(piece: str) -> str:
    if piece[0] == "[":  # Colours go. Of "[$€-407]", the symbol stays.
        return re.sub(r"\[\$([^\]-]*).*|.*", r"\1", piece, count=1)
    return piece[1:].removesuffix('"') if piece[0] in '"\\' and len(piece) > 1 else piece


def _number(value: float, pieces: tuple[str, ...]) -> str:
    """As the format shows it, but with no thousands marks, which differ by country."""
    places = [place for place, piece in enumerate(pieces) if _DIGITS.fullmatch(piece)]
    has_condition = any(re.match(r"\[[<>=]", piece) for piece in pieces)
    if not places or has_condition or not abs(value) < 1e100:
        return _general(value)
    before, after = ("".join(map(_literal, some)) for some in (pieces[: places[0]], pieces[places[-1] + 1 :]))
    digits = "".join(map(_literal, pieces[places[0] : places[-1] + 1]))
    size = abs(Decimal(f"{value:.15g}")) * 100 ** pieces.count("%")
    if fraction := re.fullmatch(r"(.* )?[0#?]+/([0-9#?]+)(.*)", digits + after):
        shown, after = _fraction(size, fraction[2], has_whole=bool(fraction[1])), fraction[3]
    elif digits.casefold() == "general":
        shown = _general(float(size))
    elif exponent := re.fullmatch(r"(.*)E[-+]([0#]+)", digits, re.IGNORECASE):
        power = size.adjusted() if size else 0
        shown = f"{_rounded(size.scaleb(-power), exponent[1])}E{power:+0{len(exponent[2]) + 1}}"
    else:  # Each comma at the end stands for a thousand.
        shown = _rounded(size / 1000 ** (len(digits) - len(digits.rstrip(","))), digits)
    sign = "-" if value < 0 else ""
    return f"{sign}{before.lstrip()}{shown}{after}".strip()


def _general(value: float) -> str:
    return f"{Decimal(f'{value:.15g}'):f}" if 1e-9 < abs(value) < 1e21 else f"{value:g}"


def _fraction(size: Decimal, below: str, *, has_whole: bool) -> str:
    """Such as "1 1/2". `below` is the denominator, or a placeholder for each digit that it may have."""
    is_fixed = below.isdigit() and int(below) > 0
    denominator = int(below) if is_fixed else Fraction(size).limit_denominator(10 ** len(below) - 1).denominator
    parts = round(size * denominator)
    if not has_whole:
        return f"{parts}/{denominator}"
    whole, rest = divmod(parts, denominator)
    if not rest:
        return str(whole)
    return f"{whole} {rest}/{denominator}" if whole else f"{rest}/{denominator}"


def _rounded(size: Decimal, digits: str) -> str:
    """`digits` are such as "#,##0.0#" or "000-0000". A spreadsheet rounds halves up."""
    whole_format, _, decimal_format = digits.replace(",", "").partition(".")
    with localcontext(rounding=ROUND_HALF_UP):
        whole, _, decimals = f"{size:.{len(re.findall('[0#?]', decimal_format))}f}".partition(".")
    whole, shown = whole.zfill(whole_format.count("0")), ""
    for code in reversed(whole_format):
        if code in "0#?":
            whole, shown = whole[:-1], whole[-1:] + shown
        elif whole:
            shown = code + shown
    decimals = decimals.rstrip("0").ljust(decimal_format.count("0"), "0")
    return f"{whole}{shown}.{decimals}" if decimals else f"{whole}{shown}"
