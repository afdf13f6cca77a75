"""What one seat may know, built by listing it and never by hiding parts of the state."""

from dataclasses import dataclass

from ai_inkblot.engine import Action, Seat
from ai_inkblot.games.truth.actions import Card
from ai_inkblot.games.truth.questions import Question
from ai_inkblot.games.truth.setup import HouseRule
from ai_inkblot.games.truth.state import Departure, Ending, Meeting, Phase, Reveal, Round, Sighting, State
from ai_inkblot.games.truth.turns import is_spoken, open_actions


@dataclass(frozen=True)
class OpenApproach:
    """The approach that this seat is in. Only the asker has the `key`, the question with its answers."""

    number: int
    other: int
    is_asker: bool
    is_confirmed: bool
    is_spoken: bool
    question: str | None
    choices: tuple[str, ...]
    key: Question | None
    answer: str | None

    @property
    def is_a_match(self) -> bool | None:
        """For the asker, whether the bank accepts the answer given."""
        return self.key.accepts(self.answer) if self.key and self.answer else None


@dataclass(frozen=True)
class Encounter:
    """An approach that this seat was in, and what it did to this seat's card (rule 10)."""

    number: int
    other: int
    is_asker: bool
    ending: Ending
    question: Question | None
    answer: str | None
    held: Card
    received: Card | None  # None if there was no swap.

    @property
    def found_lab_fire(self) -> bool:
        """A right answer and no swap gives the Lab Fire away. The Lab Fire itself learns nothing."""
        return self.ending is Ending.RIGHT and self.received is None and self.held is not Card.LAB_FIRE


@dataclass(frozen=True)
class View:
    """Between rounds and after the day, the round's fields are blank: see `history`."""

    seat: int | None  # None for an onlooker.
    seats: tuple[Seat, ...]
    present: tuple[int, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    rounds: int | None
    seconds: int
    house_rule: HouseRule
    history: tuple[Reveal, ...]
    phase: Phase
    open_actions: tuple[str, ...]

    round_number: int  # From 1.
    started_at: float
    ends_at: float
    stopped_at: float | None
    under_way: tuple[Sighting, ...]
    sightings: tuple[Sighting, ...]  # In the order that they ended.

    # The rest is this seat's alone.
    dealt: Card | None
    card: Card | None
    approach: OpenApproach | None
    encounters: tuple[Encounter, ...]
    bars: tuple[tuple[int, float], ...]  # Whom the house rule keeps it from approaching, and until when.

    # Everyone knows who has left the round, but only the heir that The Truth has come to them.
    gone: tuple[int, ...] = ()
    departures: tuple[Departure, ...] = ()
    inherited: tuple[int, ...] = ()  # From whom.

    def can(self, action_type: type[Action]) -> bool:
        return action_type.kind in self.open_actions

    @property
    def others(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.present if seat != self.seat and seat not in self.gone)

    @property
    def known_lab_fire(self) -> int | None:
        if self.card is Card.LAB_FIRE:
            return self.seat
        return next((each.other for each in self.encounters if each.found_lab_fire), None)

    def approachable(self, now: float) -> tuple[int, ...]:
        closed = {seat for each in self.under_way for seat in (each.asker, each.target)}
        closed.update(seat for seat, until in self.bars if now < until)
        return tuple(seat for seat in self.others if seat not in closed)


_NO_ROUND = Round(started_at=0, ends_at=0)


def view_for(state: State, seat: int | None) -> View:
    now = state.round or _NO_ROUND
    dealt = card = approach = None
    if seat is not None and seat in range(len(now.cards)):
        dealt, card = now.dealt[seat], now.cards[seat]
        if meeting := now.meeting_of(seat):
            approach = _open_approach(state, meeting, seat == meeting.asker)
    return View(
        seat=seat,
        seats=state.seats,
        present=state.present,
        scores=state.scores,
        winners=state.winners,
        rounds=state.setup.rounds,
        seconds=state.setup.seconds,
        house_rule=state.setup.house_rule,
        history=state.history,
        phase=state.phase,
        open_actions=() if seat is None else open_actions(state, seat),
        round_number=len(state.history) + (state.round is not None),
        started_at=now.started_at,
        ends_at=now.ends_at,
        stopped_at=now.stopped_at,
        under_way=tuple(each.sighting for each in now.open),
        sightings=tuple(each.sighting for each in now.ended),
        dealt=dealt,
        card=card,
        approach=approach,
        encounters=tuple(encounter(each, seat) for each in now.ended if seat in (each.asker, each.target)),
        bars=tuple((bar.taker, bar.until) for bar in now.bars if bar.loser == seat),
        gone=now.gone,
        departures=now.departures,
        inherited=tuple(each.giver for each in now.passings if each.taker == seat and not each.meeting),
    )


def encounter(meeting: Meeting, seat: int | None) -> Encounter:
    """An ended approach as one of the two in it knows it."""
    assert meeting.ending and meeting.cards
    is_asker = seat == meeting.asker
    held, theirs = meeting.cards if is_asker else meeting.cards[::-1]
    return Encounter(
        number=meeting.number,
        other=meeting.target if is_asker else meeting.asker,
        is_asker=is_asker,
        ending=meeting.ending,
        question=meeting.question if meeting.ending in (Ending.RIGHT, Ending.WRONG) else None,
        answer=meeting.answer,
        held=held,
        received=theirs if meeting.is_swap else None,
    )


def _open_approach(state: State, meeting: Meeting, is_asker: bool) -> OpenApproach:
    question = meeting.question
    return OpenApproach(
        number=meeting.number,
        other=meeting.target if is_asker else meeting.asker,
        is_asker=is_asker,
        is_confirmed=meeting.is_confirmed,
        is_spoken=is_spoken(state, meeting),
        question=question.text if question else None,
        choices=question.choices if question else (),
        key=question if is_asker else None,
        answer=meeting.answer,
    )
