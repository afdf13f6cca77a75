"""Seats changing hands, and the pause at each reveal. What is not a move is kept in the match's notes:

seen     how many reveals the table has gone on from
ready    the people who have finished with this one
claims   the seat that each watcher is waiting for, by id
exhibits the drawings of the reveal that is showing
wrong    who first marked each answer wrong, by round and number
"""

from ai_inkblot.engine import IllegalActionError, Seat
from ai_inkblot.games.inkblot import HandOver, Reveal
from ai_inkblot.games.inkblot.turns import seating_objection, seats_left
from ai_inkblot.hosts.inkblot.settings import InkblotMatch
from ai_inkblot.hosts.records import Person


def reveal_showing(match: InkblotMatch) -> Reveal | None:
    """The rules deal the next card at once. Until the table goes on, nobody is shown it or may play it."""
    history = match.table.state.history
    return history[-1] if len(history) > match.notes.get("seen", 0) else None


def still_reading(match: InkblotMatch) -> list[Person]:
    done = {*match.notes.get("ready", ()), *match.away}
    return [each for each in match.record.people if each.id not in done and match.seat_of(each) is not None]


def mark_ready(match: InkblotMatch, person: Person) -> None:
    match.notes["ready"] = sorted({*match.notes.get("ready", ()), person.id})


def go_on(match: InkblotMatch) -> None:
    seat_claimants(match)
    match.notes.update(seen=len(match.table.state.history), ready=[])


def finish_reading(match: InkblotMatch, person: Person, *, for_everyone: bool) -> None:
    if for_everyone and not match.is_host(person):
        raise IllegalActionError("Only the host may go on without the others; wait for them.")
    mark_ready(match, person)
    if for_everyone or (match.seat_of(person) is not None and not still_reading(match)):
        go_on(match)


def seat_to_move(match: InkblotMatch, person: Person, round_number: int | None) -> int:
    """`round_number` is that of the round that the person was looking at."""
    if (seat := match.seat_of(person)) is None:
        raise IllegalActionError("You are watching; take over an AI's seat to play.")
    if reveal_showing(match) or round_number not in (None, match.table.view().round_number):
        raise IllegalActionError("That round is over; wait for the next card.")
    return seat


def give_up(match: InkblotMatch, seat: int, to: Seat) -> None:
    match.table.act(seat, HandOver(to))


def held_by(match: InkblotMatch, person: Person) -> int | None:
    """The seat that they gave up, if an AI still has it."""
    seat = seats_left(match.table.state).get(person.name)
    return seat if seat is not None and match.table.state.setup.seats[seat].is_ai else None


def open_seats(match: InkblotMatch, person: Person) -> list[int]:
    """Leaving must not pay. Whoever comes back has their own seat, and under a new name none with more cubes."""
    state = match.table.state
    if (own := held_by(match, person)) is not None:
        return [own]
    ai_seats = [number for number, seat in enumerate(state.setup.seats) if seat.is_ai]
    most = min(
        (state.scores[seat] for seat in seats_left(state).values() if seat in ai_seats), default=max(state.scores)
    )
    return [seat for seat in ai_seats if state.scores[seat] <= most]


def claims(match: InkblotMatch) -> dict[Person, int]:
    """Those that still stand."""
    wanted = match.notes.get("claims", {})
    watchers = [each for each in match.record.people if str(each.id) in wanted and match.seat_of(each) is None]
    seats = match.table.state.setup.seats
    return {each: wanted[str(each.id)] for each in watchers if seats[wanted[str(each.id)]].is_ai}


def claim(match: InkblotMatch, person: Person, seat: int | None) -> None:
    is_own = seat is not None and seat == held_by(match, person)
    taken = {wanted for other, wanted in claims(match).items() if other != person and not is_own}
    free = [number for number in open_seats(match, person) if number not in taken]
    if match.table.is_over:
        raise IllegalActionError("The game is over; you will have a seat in the next one.")
    if not free or (seat is not None and seat not in free):
        raise IllegalActionError("Someone else has that seat, or it is not yours to take; choose one that is offered.")
    match.notes.setdefault("claims", {})[str(person.id)] = free[0] if seat is None else seat
    seat_claimants(match)


def due_claims(match: InkblotMatch) -> dict[Person, int]:
    standing, state = {} if match.table.is_over else claims(match), match.table.state
    return {who: seat for who, seat in standing.items() if not seating_objection(state, seat, Seat(who.name))}


def seat_claimants(match: InkblotMatch) -> None:
    for person, seat in due_claims(match).items():
        if match.table.state.setup.seats[seat].is_ai:
            match.table.act(seat, HandOver(Seat(person.name)))
        del match.notes["claims"][str(person.id)]
