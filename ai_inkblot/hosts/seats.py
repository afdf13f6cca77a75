"""The seed and the AI seats of a new game."""

import itertools
import random
import secrets
from collections.abc import Iterable, Iterator

from ai_inkblot.engine import Seat
from ai_inkblot.engine.names import look_alike
from ai_inkblot.players import PERSONALITIES


def new_seed() -> int:
    """Too large to work out from the cards seen so far, and small enough for any JSON reader."""
    return secrets.randbits(53)


def ai_seats(level: str, seed: int, taken: Iterable[str] = ()) -> Iterator[Seat]:
    """Without end, and with none of the names that are `taken`."""
    used = list(taken)
    names = random.Random(seed).sample([each.name for each in PERSONALITIES], len(PERSONALITIES))
    for copy in itertools.count(1):
        seats = (Seat(name if copy == 1 else f"{name} {copy}", name, level) for name in names)
        yield from (seat for seat in seats if not look_alike(seat.name, used))
