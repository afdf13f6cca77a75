"""Between rounds, the game's seats follow the people at the table (rule 17).

The match's note `resting` lists, by id, the people who stay at the table but are not to be dealt in.
"""

import contextlib

from ai_inkblot.engine import Action, IllegalActionError, Move, Seat
from ai_inkblot.games.truth import Join, Leave, Phase, State, Truth, roster
from ai_inkblot.web.records import Person
from ai_inkblot.web.truth.options import TruthMatch


def is_resting(match: TruthMatch, person: Person) -> bool:
    return person.id in match.notes.get("resting", ())


def set_resting(match: TruthMatch, person: Person, is_wanted: bool) -> None:
    others = [each for each in match.notes.get("resting", ()) if each != person.id]
    match.notes["resting"] = others + [person.id] * is_wanted
    catch_up(match)


def catch_up(match: TruthMatch) -> None:
    for change in due_changes(match):
        match.table.announce(change)


def due_changes(match: TruthMatch) -> list[Action]:
    """Departures, and then each arrival that there is room for."""
    state = match.table.state
    if state.phase is not Phase.BETWEEN:
        return []
    playing = [person.name for person in match.record.people if not is_resting(match, person)]
    seated = {state.seats[seat].name: seat for seat in state.present if not state.seats[seat].is_ai}
    leaving = [Leave(seat) for name, seat in seated.items() if name not in playing]
    changes = []
    for change in (*leaving, *(Join(Seat(name)) for name in playing if name not in seated)):
        with contextlib.suppress(IllegalActionError):
            state = Truth().apply(state, Move(None, change))
            changes.append(change)
    return changes


def why_unseated(state: State, person: Person) -> str | None:
    """What keeps this person out of the next round, if anything does."""
    try:
        roster.joined(state, Seat(person.name))
    except IllegalActionError as refusal:
        return str(refusal)
    return None
