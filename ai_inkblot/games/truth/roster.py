"""People coming and going (rule 17). A seat is never given to anyone else, so points stay put."""

from dataclasses import replace

from ai_inkblot.engine import IllegalActionError, Seat
from ai_inkblot.games.truth.actions import Card
from ai_inkblot.games.truth.setup import MAX_SEATS, MAX_SEATS_IN_A_DAY
from ai_inkblot.games.truth.state import Round, State


def _seat_named(state: State, name: str) -> int | None:
    return next((number for number, seat in enumerate(state.seats) if seat.name.casefold() == name.casefold()), None)


def joined(state: State, who: Seat) -> State:
    seat = _seat_named(state, who.name)
    if seat is not None and (seat in state.present or state.seats[seat].is_ai != who.is_ai):
        raise IllegalActionError(f"There is already a player called {who.name}; choose another name.")
    if len(state.present) == MAX_SEATS:
        raise IllegalActionError(f"The table is full at {MAX_SEATS} players; wait for someone to leave.")
    if seat is not None:
        seats = (*state.seats[:seat], who, *state.seats[seat + 1 :])
        return replace(state, seats=seats, present=tuple(sorted((*state.present, seat))))
    if len(state.seats) == MAX_SEATS_IN_A_DAY:
        raise IllegalActionError(f"{MAX_SEATS_IN_A_DAY} people have played today, which is the most; start a new game.")
    present = (*state.present, len(state.seats))
    return replace(state, seats=(*state.seats, who), present=present, scores=(*state.scores, 0))


def left(state: State, seat: int) -> State:
    if seat not in state.present:
        raise IllegalActionError("That player is not at the table; choose one who is.")
    return replace(state, present=tuple(each for each in state.present if each != seat))


def heirs(now: Round) -> list[int]:
    """The Scientists who could be given The Truth, if its holder has gone."""
    if not now.gone or now.cards.index(Card.TRUTH) not in now.gone:
        return []
    return [seat for seat, card in enumerate(now.cards) if card is Card.SCIENTIST and seat not in now.gone]
