"""From a user's bytes to text. Unicode is certain. Any other encoding is the user's word, or a guess that is told.

with decoding(encoding) as guesses:
    sheet = read_sheet(path, most_bytes=1_000_000)
for guess in guesses:
    print(guess.remark)
"""

import codecs
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ai_inkblot.errors import InkblotError
from ai_inkblot.text import one_line

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old Excel or Word file, or one with a password",
    rb"%PDF": "a PDF",
    rb"\{\\rtf": "rich text",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)": "a web page or XML",
}
_LINES_SAMPLED, _WORDS_SHOWN, _LONGEST_WORD_SHOWN, _RIVALS_TOLD = 50, 3, 24, 4


class Reading(NamedTuple):
    encoding: str
    words: str  # Some words of the file that depend on the encoding, as this one reads them.


@dataclass(frozen=True)
class Guess:
    """The encoding that was taken for a file whose bytes do not settle it."""

    file: str
    readings: tuple[Reading, ...]  # The one taken, and then those that read the file otherwise, likeliest first.

    @property
    def remark(self) -> str:
        taken, *rivals = self.readings
        offers = ", ".join(f"{rival.encoding} reads “{rival.words}”" for rival in rivals[:_RIVALS_TOLD])
        return (
            f"{self.file} is not Unicode, so its encoding was guessed: {taken.encoding}, which reads “{taken.words}”. "
            f"If that is wrong, save it as UTF-8, or name its encoding with --encoding{offers and f' ({offers})'}."
        )


@dataclass
class _Choice:
    encoding: str | None
    guesses: list[Guess] = field(default_factory=list)


_choice: ContextVar[_Choice | None] = ContextVar("encoding", default=None)


@contextmanager
def decoding(encoding: str | None) -> Iterator[list[Guess]]:
    """Inside, every file that is not Unicode is read as `encoding`. Without one, the list gets a guess for each.

    The caller must show those. Outside, a guess is told on standard error, so that no reader can guess in silence.
    """
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise InkblotError(
            f"There is no encoding {str(encoding)[:40]!r}; give one such as cp1252, cp1250, mac-roman or shift-jis."
        ) from None
    outer = _choice.get()
    token = _choice.set(choice := _Choice(encoding or (outer.encoding if outer else None)))
    try:
        yield choice.guesses
    finally:
        _choice.reset(token)


def decoded(data: bytes, name: str) -> str:
    """The text of the file called `name`, with plain line ends."""
    for signature, what in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise InkblotError(f"{name} is {what}, so save it as CSV, xlsx or plain text.")
    with suppress(UnicodeDecodeError):
        if _is_text(text := _plain(data.decode())):  # UTF-16 can pass for UTF-8 that is full of control codes.
            return text
    choice = _choice.get()
    stated = choice.encoding if choice and not data.startswith(_BYTE_ORDER_MARKS) else None
    encoding, *rivals = [stated] if stated else _candidates(data, name)
    try:
        text = _plain(data.decode(encoding))
    except UnicodeError as error:
        line = len(data[: getattr(error, "start", 0) + 1].splitlines())
        cure = "mend that line" if data.startswith(_BYTE_ORDER_MARKS) else "name another encoding, or save it as UTF-8"
        raise InkblotError(f"{name} line {line} cannot be read as {encoding}, so {cure}.") from None
    if not _is_text(text):
        raise _not_text(name)
    if not stated and not encoding.startswith(("utf-8", "utf-16", "utf-32")):
        guess = Guess(name, _readings(data, [encoding, *rivals]))
        if choice is None:
            print(guess.remark, file=sys.stderr)
        elif guess not in choice.guesses:
            choice.guesses.append(guess)
    return text


def _candidates(data: bytes, name: str) -> list[str]:
    import chardet

    in_use = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC  # What Windows and macOS still save.
    found = chardet.detect_all(
        data, ignore_threshold=True, encoding_era=in_use, prefer_superset=True, max_bytes=len(data) + 1
    )
    if not found[0]["encoding"]:
        raise _not_text(name)
    return [codecs.lookup(each["encoding"]).name for each in found if each["encoding"]]


def _readings(data: bytes, encodings: list[str]) -> tuple[Reading, ...]:
    """Of encodings that read the sampled lines alike, the first stands for all."""
    sample = b"\n".join(islice((line for line in data.splitlines() if not line.isascii()), _LINES_SAMPLED))
    by_text: dict[str, str] = {}
    for encoding in encodings:
        by_text.setdefault((sample or data)[:100_000].decode(encoding, errors="replace"), encoding)
    taken, *rivals = by_text
    rivals.sort(key=_has_odd_signs)  # So that "Dvořák" is offered before "Dvo½Ãk".
    return tuple(Reading(by_text[text], _telling_words(text)) for text in (taken, *rivals))


def _has_odd_signs(text: str) -> bool:
    return not all(letter.isascii() or letter.isalpha() for letter in text)


def _telling_words(text: str) -> str:
    words = [word for word in dict.fromkeys(re.findall(r"[A-Za-z0-9\x80-\U0010ffff]+", text)) if not word.isascii()]
    return ", ".join(one_line(word[:_LONGEST_WORD_SHOWN]) for word in words[:_WORDS_SHOWN])


def _plain(text: str) -> str:
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\0\x1a")


def _is_text(text: str) -> bool:
    start = text[:2000]
    return len(re.findall(r"[\x00-\x08\x0e-\x1a]", start)) <= 2 + len(start) / 30


def _not_text(name: str) -> InkblotError:
    return InkblotError(f"{name} is not text, so save it as CSV, xlsx or plain text.")
