"""Replacing people's names with P1, P2 and so on, in the columns that name them and in whatever anyone wrote."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from ai_inkblot.engine import Seat

# These name nobody, and "Can you eat it?" must survive a player called You.
_NOT_NAMES = {"you", "me", "it", "the", "and", "player", "doctor", "patient", "host", "guest"}
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af"  # Scripts in which a name runs into the next word.
_LETTER = rf"[^\W\d_{_UNSPACED}]"


class Aliases:
    """The same name, in any case, has the same alias in every game. AI players keep their names."""

    def __init__(self, seats: Iterable[Seat]) -> None:
        people: dict[str, str] = {}
        for seat in seats:
            if not seat.is_ai:
                people.setdefault(seat.name.casefold(), seat.name)
        self.by_name = {name: f"P{number}" for number, name in enumerate(people.values(), 1)}
        self._by_key = {name.casefold(): alias for name, alias in self.by_name.items()}
        self._everyone = _spellings(self.by_name)
        self._anyone = _pattern(self._everyone)

    def of(self, seat: Seat) -> str:
        return seat.name if seat.is_ai else self._by_key[seat.name.casefold()]

    def scrubber(self, seats: Sequence[Seat]) -> Callable[[str], str]:
        """For one game's text. A name from another game counts only with a capital, so that one Rose spoils no rose."""
        here = _spellings({seat.name: self.of(seat) for seat in seats if not seat.is_ai})
        someone_here = _pattern(here)
        machines = {_folded(seat.name) for seat in seats if seat.is_ai}

        @cache
        def scrub(text: str) -> str:
            folded = _folded(text)
            finds = [(found, here[found[0]]) for found in someone_here.finditer(folded)] + [
                (found, self._everyone[found[0]])
                for found in self._anyone.finditer(folded)
                if found[0] not in machines and not text[found.start()].islower()
            ]
            pieces, done = [], 0
            for found, alias in sorted(finds, key=lambda find: (find[0].start(), -find[0].end())):
                if found.start() >= done:
                    pieces += [text[done : found.start()], alias]
                done = max(done, found.end())
            return "".join(pieces) + text[done:]

        return scrub


def _spellings(aliases: dict[str, str]) -> dict[str, str]:
    """Each whole name, and each word of it: Ann Lee is also called Ann."""
    words = {word: alias for name, alias in aliases.items() for word in re.findall(r"[^\W\d_]{2,}", _folded(name))}
    spellings = words | {_folded(name): alias for name, alias in aliases.items()}
    return {
        spelling: alias
        for spelling, alias in spellings.items()
        if spelling not in _NOT_NAMES and not re.fullmatch(r"[a-z]|[\x21-\x40]+", spelling)
    }


def _pattern(spellings: Iterable[str]) -> re.Pattern[str]:
    options = []
    for name in sorted(spellings, key=len, reverse=True):
        before = f"(?<!{_LETTER})" if re.match(_LETTER, name[0]) else ""
        # A possessive is often typed without its apostrophe.
        after = (
            f"(?={'s?' * (len(name) > 2)}(?!{_LETTER}))"
            if re.match(_LETTER, name[-1])
            else r"(?!\d)" * name[-1].isdigit()
        )
        options.append(before + re.escape(name) + after)
    return re.compile("|".join(options) or "(?!)")


def _folded(text: str) -> str:
    """Without case or accents, and of the same length, so that a place in it is a place in the text."""
    return text.lower() if text.isascii() else "".join(map(_bare, text))


@cache
def _bare(character: str) -> str:
    base, *marks = list(unicodedata.normalize("NFD", character))
    return (base if all(map(unicodedata.combining, marks)) else character).casefold()[0].replace("’", "'")
