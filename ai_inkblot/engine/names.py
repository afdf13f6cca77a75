"""Whether a new player's name can be seen, and told from the others'. Names in saved games are not held to this."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from ai_inkblot.engine.errors import SetupError
from ai_inkblot.engine.seats import Seat

_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"  # Letters and signs that fonts draw as a gap, or not at all.


def visible_name(typed: str) -> str:
    name = Seat(typed).name
    if not any(unicodedata.category(letter)[0] not in "MZ" for letter in _seen(name, "")):
        raise SetupError("That name shows as nothing; type one with a letter, a digit or an emoji.")
    return name


def look_alike(name: str, others: Iterable[str]) -> str | None:
    """The first of the others that a reader would take it for."""
    looks = _looks(name)
    return next((other for other in others if looks & _looks(other)), None)


def _looks(name: str) -> set[str]:
    seen = {_seen(name, gap) for gap in ("", " ")}
    return {" ".join(text.casefold().split()) for each in seen for text in (each, "".join(map(_latin, each)))}


def _seen(name: str, gap: str) -> str:
    if name.isascii():
        return name
    import regex

    spaced = "".join(gap if letter in _BLANKS else letter for letter in name)
    return unicodedata.normalize("NFKD", regex.sub(r"\p{Default_Ignorable_Code_Point}", "", spaced))


@cache
def _latin(letter: str) -> str:
    """What Unicode lists it as confusable with, as the Cyrillic capital A is with the Latin."""
    if letter.isascii():
        return letter
    from confusable_homoglyphs.confusables import confusables_data

    twin: str = next((each["c"] for each in confusables_data.get(letter, ()) if each["c"].isascii()), letter)
    return "I" if twin == "l" and letter.isupper() else twin
