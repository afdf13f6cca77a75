"""Hosts a day of The Truth: follows its settings, and takes the moves of its players and of whoever presides."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace

from ai_inkblot.engine import Action, IllegalActionError, Move
from ai_inkblot.games.truth import CallOff, Configure, Join, Leave, NoGuess, Phase, Question, StartRound
from ai_inkblot.games.truth.actions import Lapse
from ai_inkblot.hosts.records import Person
from ai_inkblot.hosts.seats import ai_seats, new_seed
from ai_inkblot.hosts.truth import pacing, seating, waits
from ai_inkblot.hosts.truth.options import TruthMatch, next_round_seconds

_MOST_BANK_BYTES = 7_000_000  # With the first bank, that leaves a log room for its moves.


def takes_settings(match: TruthMatch) -> bool:
    return match.table.state.phase is Phase.BETWEEN


def follow_settings(match: TruthMatch) -> None:
    state, settings = match.table.state, match.settings
    wanted = settings.rounds, next_round_seconds(match), settings.house_rule
    if wanted != (state.setup.rounds, state.setup.seconds, state.setup.house_rule):
        match.table.announce(Configure(*wanted))
    for seat in state.present:
        who = state.seats[seat]
        if who.is_ai and who.level != settings.level:
            match.table.announce(Leave(seat))
            match.table.announce(Join(replace(who, level=settings.level)))


def change_bank(match: TruthMatch, bank: Sequence[Question]) -> None:
    setup = match.table.state.setup
    banks = [bank, *(move.action.questions for move in match.table.moves if isinstance(move.action, Configure))]
    if sum(len(json.dumps(asdict(question))) for each in banks for question in each) > _MOST_BANK_BYTES:
        raise IllegalActionError("This day's record cannot hold more questions; end the day, and start another.")
    if bank != setup.questions:
        match.table.announce(Configure(setup.rounds, setup.seconds, setup.house_rule, tuple(bank)))


def new_ai(match: TruthMatch) -> Join:
    taken = [person.name for person in match.record.everyone] + [seat.name for seat in match.table.state.seats]
    return Join(next(ai_seats(match.settings.level, new_seed(), taken)))


def preside(match: TruthMatch, person: Person, action: Action) -> None:
    """A move that is no seat's, such as starting a round."""
    if not match.is_host(person):
        raise IllegalActionError("Only the host may do that; ask them.")
    seating.catch_up(match)
    if isinstance(action, StartRound) and takes_settings(match):
        follow_settings(match)  # The usual length goes by who is there now.
    rested = match.person_in(action.player) if isinstance(action, Leave) else None
    if isinstance(action, NoGuess):  # The table judges absence, not the page.
        action = NoGuess(is_absent=match.is_any_player_away and _has_come(match, waits.guess_by(match)))
    match.table.announce(action)
    if rested:
        seating.set_resting(match, rested, True)


def play(match: TruthMatch, person: Person, action: Action, approach: int | None) -> Move:
    """`approach` is the number of the one that the person was looking at."""
    seat = match.seat_of(person)
    if seat is None:
        raise IllegalActionError("You are watching; you can be dealt in when the next round starts.")
    current = match.table.view(seat).approach
    if current and approach not in (None, current.number):
        raise IllegalActionError("That approach is over and another has begun; look again.")
    if isinstance(action, CallOff) and _has_come(match, waits.mark_by(match, seat)):
        return match.table.announce(Lapse(seat))
    return match.table.act(seat, action)


def _has_come(match: TruthMatch, moment: float | None) -> bool:
    return moment is not None and pacing.timed(match).now >= moment
