"""The game's seats follow the people at the table (rule 17)."""

import contextlib

from ai_inkblot.engine import Action, IllegalActionError, Move, Seat
from ai_inkblot.games.truth import Depart, Join, Leave, Phase, Return, State, Truth, roster
from ai_inkblot.hosts.records import RESTING, Person
from ai_inkblot.hosts.truth.options import TruthMatch


def seats(state: State) -> list[Seat | None]:
    """With None for each that has been given up."""
    present = set(state.present)
    return [seat if number in present else None for number, seat in enumerate(state.seats)]


def is_resting(match: TruthMatch, person: Person) -> bool:
    return person.id in match.notes.get(RESTING, ())


def set_resting(match: TruthMatch, person: Person, is_wanted: bool) -> None:
    others = [each for each in match.notes.get(RESTING, ()) if each != person.id]
    match.notes[RESTING] = [*others, person.id] if is_wanted else others
    catch_up(match)


def catch_up(match: TruthMatch) -> None:
    while changes := due_changes(match):
        for change in changes:
            match.table.announce(change)


def due_changes(match: TruthMatch) -> list[Action]:
    """Departures, and then each arrival that there is room for."""
    state = match.table.state
    if now := state.round:
        here = {person.name for person in match.record.people}
        is_here = {seat: state.seats[seat].is_ai or state.seats[seat].name in here for seat in state.present}
        gone = (Depart(seat) for seat in state.present if not is_here[seat] and seat not in now.gone)
        due: list[Action] = [*(Return(seat) for seat in now.gone if is_here[seat]), *gone]
        return due[:1]  # One can end the round.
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
