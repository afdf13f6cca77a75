"""From `--name`, `--ai` and `--level` to the seats of a game in the terminal."""

import itertools
from collections.abc import Sequence

from ai_inkblot.cli.options import Level
from ai_inkblot.engine import Seat, SetupError
from ai_inkblot.engine.names import look_alike, visible_name
from ai_inkblot.hosts.seats import ai_seats


def seats_for(
    names: Sequence[str], ai: int | None, level: Level | None, seed: int, *, game: str, sizes: tuple[int, int, int]
) -> tuple[Seat, ...]:
    """`sizes` are the game's fewest seats, its usual number and its most."""
    fewest, usual, most = sizes
    people: list[Seat] = []
    for name in map(visible_name, names or ["You"]):
        if twin := look_alike(name, (person.name for person in people)):
            raise SetupError(f"Two players are called {twin}; give each a different name.")
        people.append(Seat(name))
    count = max(usual - len(people), 0) if ai is None else ai
    if count < 0:
        raise SetupError(f"--ai cannot be {count}; give 0 or more.")
    if not fewest <= len(people) + count <= most:
        raise SetupError(f"{game} is for {fewest} to {most} players, not {len(people) + count}; change --ai or --name.")
    free = ai_seats((level or Level.NORMAL).value, seed, taken=(person.name for person in people))
    return (*people, *itertools.islice(free, count))
