"""Seats changing hands, and the pause at each reveal.

An AI keeps a person's seat for them, and they may have it back at any moment. Any other change of hands needs the
host's consent, and waits for a reveal. What is not a move is kept in the match's notes:

seen     how many reveals the table has gone on from
ready    the people who have finished with this one
claims   the seat that each watcher has asked for, by id
answers  whether the host agreed to that, by id
exhibits the drawings of the reveal that is showing
wrong    who first marked each answer wrong, by round and number
"""

from ai_inkblot.engine import IllegalActionError, Seat
from ai_inkblot.games.inkblot import HandOver, Reveal
from ai_inkblot.games.inkblot.turns import owners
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
        raise IllegalActionError("You are watching; ask for an AI's seat to play.")
    if reveal_showing(match) or round_number not in (None, match.table.view().round_number):
        raise IllegalActionError("That round is over; wait for the next card.")
    return seat


def give_up(match: InkblotMatch, seat: int, to: Seat) -> None:
    match.table.act(seat, HandOver(to))


def held_by(match: InkblotMatch, person: Person) -> int | None:
    """The seat that an AI is keeping for them."""
    kept = (seat for seat, name in owners(match.table.state).items() if name == person.name)
    return next((seat for seat in kept if seat in ai_seats(match)), None)


def ai_seats(match: InkblotMatch) -> list[int]:
    return [number for number, seat in enumerate(match.table.state.setup.seats) if seat.is_ai]


def kept_for(match: InkblotMatch) -> dict[int, str]:
    """The AI seats whose owners could still come back."""
    expected = {person.name for person in (*match.record.people, *match.record.left)}
    kept = owners(match.table.state).items()
    return {seat: name for seat, name in kept if seat in ai_seats(match) and name in expected}


def take_back(match: InkblotMatch, person: Person) -> None:
    seat = held_by(match, person)
    if seat is not None and match.seat_of(person) is None and not match.table.is_over:
        _seat(match, person, seat)


def claims(match: InkblotMatch) -> dict[Person, int]:
    wanted = match.notes.get("claims", {})
    return {each: wanted[str(each.id)] for each in match.record.people if str(each.id) in wanted}


def answer_to(match: InkblotMatch, person: Person) -> bool | None:
    """None until the host has answered that person's claim."""
    answer: bool | None = match.notes.get("answers", {}).get(str(person.id))
    return answer


def claim(match: InkblotMatch, person: Person, seat: int | None) -> None:
    """Someone who is watching takes back their own seat, or asks the host for another."""
    if match.table.is_over:
        raise IllegalActionError("The game is over; you will have a seat in the next one.")
    if (own := held_by(match, person)) is not None:
        if seat not in (None, own):
            raise IllegalActionError("Your own seat is kept for you; take that one back.")
        take_back(match, person)
        return
    if seat is None:
        seat = next((each for each in ai_seats(match) if each not in kept_for(match)), None)
    if seat not in ai_seats(match):
        raise IllegalActionError("Someone else has that seat; choose one that is offered.")
    _forget_claim(match, str(person.id))
    match.notes.setdefault("claims", {})[str(person.id)] = seat
    if match.is_host(person):
        answer_claim(match, person, person.id, seat, agree=True)


def answer_claim(match: InkblotMatch, host: Person, person_id: object, seat: object, *, agree: bool) -> None:
    """The seat is named too, so that consent is for the one that the host was shown."""
    if not match.is_host(host):
        raise IllegalActionError("Only the host may give out a seat; ask them.")
    claimants = [each for each, wanted in claims(match).items() if wanted == seat]
    if person_id not in [each.id for each in claimants]:
        raise IllegalActionError("That request no longer stands; look at the table again.")
    for each in claimants:
        if agree or each.id == person_id:  # A yes to one is a no to the others.
            match.notes.setdefault("answers", {})[str(each.id)] = agree and each.id == person_id
    seat_claimants(match)


def due_claims(match: InkblotMatch) -> dict[Person, int]:
    if match.table.is_over or not reveal_showing(match):
        return {}
    agreed = {person: seat for person, seat in claims(match).items() if answer_to(match, person)}
    return {person: seat for person, seat in agreed.items() if match.seat_of(person) is None}


def seat_claimants(match: InkblotMatch) -> None:
    for person, seat in due_claims(match).items():
        _seat(match, person, seat)


def _seat(match: InkblotMatch, person: Person, seat: int) -> None:
    """Every claim on the seat ends with that, and so does any consent to one."""
    if seat in ai_seats(match):
        match.table.act(seat, HandOver(Seat(person.name)))
    for claimant, wanted in list(match.notes.get("claims", {}).items()):
        if wanted == seat or claimant == str(person.id):
            _forget_claim(match, claimant)


def _forget_claim(match: InkblotMatch, claimant: str) -> None:
    for note in ("claims", "answers"):
        match.notes.get(note, {}).pop(claimant, None)
