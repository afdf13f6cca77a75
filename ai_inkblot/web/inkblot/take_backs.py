"""A question can be taken back only until the next move, so the next person's move waits a moment for that."""

import asyncio
from collections.abc import Iterator

from ai_inkblot.games.inkblot import TakeBack
from ai_inkblot.hosts.inkblot.pacing import TAKE_BACK_SECONDS
from ai_inkblot.hosts.inkblot.settings import InkblotMatch
from ai_inkblot.hosts.match import Cue
from ai_inkblot.hosts.records import Person

_LOOKS_A_SECOND = 10
_READ = "rewording read"  # The note that holds how many moves there were when the time for reading last ran out.


def cues(match: InkblotMatch) -> Iterator[Cue]:
    if _reader(match) is not None:
        moves = len(match.table.moves)
        yield Cue(f"{_READ} {moves}", TAKE_BACK_SECONDS, lambda now, _: now.notes.update({_READ: moves}))


async def wait_for_others(match: InkblotMatch, person: Person) -> None:
    for _ in range(TAKE_BACK_SECONDS * _LOOKS_A_SECOND):
        if _reader(match) in (None, match.seat_of(person)):
            return
        await asyncio.sleep(1 / _LOOKS_A_SECOND)


def _reader(match: InkblotMatch) -> int | None:
    """The seat of the person who is still reading how their question was reworded."""
    state = match.table.state
    if not (state.round and state.round.questions) or match.notes.get(_READ) == len(match.table.moves):
        return None
    asker = state.round.questions[-1].doctor
    return asker if not state.setup.seats[asker].is_ai and match.table.view(asker).can(TakeBack) else None
