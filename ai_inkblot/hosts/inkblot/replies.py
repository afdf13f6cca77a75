"""Reading what people type at the table."""

import re

from ai_inkblot.games.inkblot.actions import CUBES

# "I know it is big, but can it fly?" is a question, so a guess must follow a colon or an exclamation mark.
_CLAIM = re.compile(r"(?:!+|/?i know(?: it)?\s*(?:[!:]+|\.?$))\s*(.*)", re.IGNORECASE)


def claim(reply: str) -> str | None:
    """If the reply calls "I know it!", the guess that came with it, which may be empty."""
    match = _CLAIM.fullmatch(reply.strip())
    return match[1] if match else None


def cubes(reply: str, guesses: int) -> tuple[int, ...] | None:
    """Cubes by position, from guess numbers best first: one gets 3, two get 2 and 1, three get 1 each."""
    if not re.fullmatch(r"([1-9 ,;+&]|and|then)+", reply):
        return None
    chosen = [int(digit) for digit in re.findall(r"\d", reply)]
    if not 1 <= len(chosen) <= CUBES or max(chosen) > guesses:
        return None
    chosen += chosen[:1] * (CUBES - len(chosen))
    return tuple(chosen.count(number) for number in range(1, guesses + 1))
