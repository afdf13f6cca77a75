"""Players' own words, made safe to store and to show to other players."""

import unicodedata

from ai_inkblot.errors import InkblotError

_JOINERS = "\u200c\u200d"  # Invisible, but Persian spelling and many emoji need them.
_UNPRINTABLE = ("Cc", "Cf", "Cs")


def one_line(text: str) -> str:
    """The text on one line, without escape codes, direction overrides or doubled spaces."""
    kept = (c for c in text if c.isspace() or c in _JOINERS or unicodedata.category(c) not in _UNPRINTABLE)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def checked_text(text: object, what: str, limit: int, error: type[InkblotError]) -> str:
    """`one_line(text)`, or `error` if that is blank or longer than `limit`."""
    if not isinstance(text, str):
        raise error(f"The {what} must be text.")
    # Far too long is refused before it is tidied, so a huge paste costs nothing.
    if len(text) > 10 * limit or len(line := one_line(text)) > limit:
        raise error(f"That {what} is too long; keep it to {limit} characters.")
    if not line.strip(_JOINERS + " "):
        raise error(f"The {what} is empty; write at least one word.")
    return line
