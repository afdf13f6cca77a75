"""A date or a time as a spreadsheet's format shows it."""

import datetime
import locale
import re
from collections.abc import Sequence

Moment = datetime.date | datetime.time | datetime.timedelta

# These two stand for "as this computer writes dates", so the day and the month may be shown either way round.
_LEFT_TO_THE_COMPUTER = ("mm-dd-yy", "m/d/yy h:mm")
_MONTHS = {
    "en": "January February March April May June July August September October November December",
    "de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "nl": "januari februari maart april mei juni juli augustus september oktober november december",
    "pt": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
}
_DAYS = {
    "en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "de": "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    "es": "lunes martes miércoles jueves viernes sábado domingo",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "it": "lunedì martedì mercoledì giovedì venerdì sabato domenica",
    "nl": "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    "pt": "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo",
}
_DAY_ZERO = datetime.datetime(1899, 12, 30)
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}


def date_text(value: Moment, pieces: Sequence[str]) -> str:
    """`pieces` are the format's codes and texts. Where the sheet's own wording cannot be known, it is 2027-03-04."""
    moment, language = _as_datetime(value), _language(pieces)
    codes = [piece.lower() for piece in pieces]
    lacks_names = language not in _MONTHS and any(code.startswith(("mmm", "ddd")) for code in codes)
    if "".join(pieces) in _LEFT_TO_THE_COMPUTER or lacks_names or any(code[0] in "egb" for code in codes):
        return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if not any(code[0] == "0" for code in codes):
        moment = (moment + datetime.timedelta(milliseconds=500)).replace(microsecond=0)
    has_noon = "am/pm" in codes or "a/p" in codes
    shown = []
    for place, (piece, code) in enumerate(zip(pieces, codes, strict=True)):
        if re.fullmatch(r"\[(h+|m+|s+)]", code):  # Time that has passed, which does not start again at 24 or 60.
            shown.append(f"{(moment - _DAY_ZERO).total_seconds() // _SECONDS_IN[code[1]]:0{len(code) - 2}.0f}")
        elif code in ("am/pm", "a/p"):
            shown.append(piece.split("/")[moment.hour >= 12])
        elif code.startswith(("mmm", "ddd")):
            shown.append(_name(moment, code, language))
        elif code[0] in "ydmhs":
            shown.append(_digits(moment, code, is_minute=_is_minute(codes, place), has_noon=has_noon))
        elif code[0] == "0":
            shown.append(f"{moment:%f}"[: len(code)])
        elif code[0] != "[":
            shown.append(piece[1:].removesuffix('"') if code[0] in '"\\' else piece)
    return "".join(shown).strip()


def _as_datetime(value: Moment) -> datetime.datetime:
    match value:
        case datetime.datetime():
            return value
        case datetime.date():
            return datetime.datetime.combine(value, datetime.time())
        case datetime.time():
            return datetime.datetime.combine(_DAY_ZERO, value)
    return _DAY_ZERO + value


def _language(pieces: Sequence[str]) -> str:
    """As "[$-C0A]" or "[$-es-ES]" gives it, and else English."""
    if found := re.search(r"\[\$-(?:([0-9A-Fa-f]+)]|([a-z]{2,3})-)", "".join(pieces)):
        return found[2] or locale.windows_locale.get(int(found[1], 16) & 0xFFFF, "en").partition("_")[0]
    return "en"


def _is_minute(codes: Sequence[str], place: int) -> bool:
    """An m is the month, unless it comes after hours or before seconds."""
    before, after = (
        "".join(code.strip("[")[0] for code in some if re.fullmatch(r"\[?[ydmhs]+]?", code))
        for some in (codes[:place], codes[place + 1 :])
    )
    return before.endswith("h") or after.startswith("s")


def _name(moment: datetime.datetime, code: str, language: str) -> str:
    name = _MONTHS[language].split()[moment.month - 1] if code[0] == "m" else _DAYS[language].split()[moment.weekday()]
    if code == "mmmmm":
        return name[0]
    # Other languages do not shorten by one rule.
    return name[:3] if len(code) == 3 and language == "en" else name


def _digits(moment: datetime.datetime, code: str, *, is_minute: bool, has_noon: bool) -> str:
    if code[0] == "y":
        return f"{moment:%y}" if len(code) < 3 else str(moment.year)
    number = {
        "d": moment.day,
        "m": moment.minute if is_minute else moment.month,
        "h": (moment.hour % 12 or 12) if has_noon else moment.hour,
        "s": moment.second,
    }[code[0]]
    return f"{number:0{min(len(code), 2)}}"
