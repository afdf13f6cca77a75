"""The text that a spreadsheet shows in a cell. openpyxl gives the value and its format, but does not apply it."""

import datetime
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from typing import Any

_DATE_CODE = re.compile(r'\[.*?]|"[^"]*"|\\.|[;h].*|y+|m+|d+', re.IGNORECASE)
_NUMBER_FORMAT = re.compile(
    r"(?P<before>[$€£¥]?)(?=\.?[#0])#*(?P<digits>0*)(?:\.(?P<decimals>0*)(?P<optional>#*))?(?P<after>[%$€£¥]?)"
)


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
            return _number(value, cell.number_format or "General")
        case datetime.datetime() if "mmm" in cell.number_format:
            return _date_with_month_named(value, cell.number_format)
        case datetime.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case datetime.time() if cell.number_format == "mm:ss":
            return f"{value:%M:%S}"
        case datetime.time():
            return value.isoformat("seconds" if value.second else "minutes")
    return str(value)


def _date_with_month_named(day: datetime.datetime, number_format: str) -> str:
    """In English, and without the time of day."""
    spellings = {
        "d": [str(day.day), f"{day:%d}", f"{day:%a}", f"{day:%A}"],
        "m": [str(day.month), f"{day:%m}", f"{day:%b}", f"{day:%B}", f"{day:%B}"[0]],
        "y": [f"{day:%y}", f"{day:%y}", str(day.year)],
    }

    def spelled(found: re.Match[str]) -> str:
        code = found[0]
        if by_length := spellings.get(code[0].lower()):
            return by_length[min(len(code), len(by_length)) - 1]
        is_literal = code[0] in '"\\'
        return code[1:].removesuffix('"') if is_literal else ""

    return _DATE_CODE.sub(spelled, number_format).strip()


def _number(value: float, number_format: str) -> str:
    """With the format's decimals, zeros, percent and currency, but no thousands marks, which differ by country."""
    exact = Decimal(f"{value:.15g}")
    first_section = number_format.split(";")[0]
    # Colours and padding go. Of "[$€-407]", the symbol stays.
    plain = re.sub(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].", lambda part: part[1] or "", first_section)
    if fraction := re.fullmatch(r"#?\\? ?\?+/(\?+)", plain):
        return _fraction(value, digits=len(fraction[1]))
    if unit := re.fullmatch(r'([#0.,]+|General)\\? ?"( ?[^\W\d][^"]*)"', plain):
        return f"{_number(value, unit[1])} {unit[2].strip()}"
    if parts := _NUMBER_FORMAT.fullmatch(re.sub(r'["\\ ,]', "", plain)):
        return _rounded(exact, parts.groupdict(""))
    return f"{exact:f}" if 1e-9 < abs(value) < 1e21 else f"{value:g}"


def _fraction(value: float, digits: int) -> str:
    """Such as "1 1/2"."""
    whole, rest = divmod(Fraction(abs(value)).limit_denominator(10**digits - 1), 1)
    sign = "-" if value < 0 else ""
    return sign + (" ".join(str(part) for part in (whole, rest) if part) or "0")


def _rounded(exact: Decimal, parts: dict[str, str]) -> str:
    """`parts` are those of _NUMBER_FORMAT. A spreadsheet rounds halves up."""
    least = len(parts["decimals"])
    most = least + len(parts["optional"])
    with localcontext(rounding=ROUND_HALF_UP):
        size = abs(exact) * 100 if parts["after"] == "%" else abs(exact)
        whole, _, decimals = f"{size:.{most}f}".partition(".")
    number = whole.zfill(len(parts["digits"]))
    if decimals := decimals.rstrip("0").ljust(least, "0"):
        number += f".{decimals}"
    sign = "-" if exact.is_signed() else ""
    return f"{sign}{parts['before']}{number}{parts['after']}"
