"""The whole day, secrets included. Players get a `View` instead."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from ai_inkblot.engine import Seat
from ai_inkblot.games.truth.actions import Card
from ai_inkblot.games.truth.questions import Question
from ai_inkblot.games.truth.setup import Setup


class Phase(StrEnum):
    BETWEEN = "between"
    DEAL = "deal"
    APPROACHES = "approaches"
    GUESS = "guess"
    OVER = "over"


class Ending(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    WITHDRAWN = "withdrawn"  # Called off by the asker.
    DECLINED = "declined"  # Called off by the other.
    VOID = "void"  # It lapsed, or the clock ran out.
    ABANDONED = "abandoned"  # One of the two left.


@dataclass(frozen=True)
class Sighting:
    """What anyone in the room could see of an approach (rule 13). `broken_off` is never RIGHT or WRONG."""

    number: int
    asker: int
    target: int
    at: float
    broken_off: Ending | None


@dataclass(frozen=True)
class Meeting:
    """An approach. `cards` are those that the asker and the target held as it ended."""

    number: int  # From 1 in each round.
    asker: int
    target: int
    at: float
    reason: str = ""
    is_confirmed: bool = False
    question: Question | None = None
    answer: str | None = None
    ending: Ending | None = None
    ended_at: float = 0
    cards: tuple[Card, Card] | None = None

    @property
    def is_swap(self) -> bool:
        return self.ending is Ending.RIGHT and self.cards is not None and Card.LAB_FIRE not in self.cards

    @property
    def truth_passed(self) -> tuple[int, int] | None:
        """From whom to whom."""
        if not (self.is_swap and self.cards and Card.TRUTH in self.cards):
            return None
        return (self.asker, self.target) if self.cards[0] is Card.TRUTH else (self.target, self.asker)

    @cached_property
    def sighting(self) -> Sighting:
        broken_off = None if self.ending in (Ending.RIGHT, Ending.WRONG) else self.ending
        return Sighting(self.number, self.asker, self.target, self.at, broken_off)


@dataclass(frozen=True)
class Bar:
    """The house rule keeps `loser` from approaching `taker` before this time."""

    loser: int
    taker: int
    until: float


@dataclass(frozen=True)
class Passing:
    """The Truth changing hands, in an approach or, with no `meeting`, because its holder left."""

    at: float
    giver: int
    taker: int
    meeting: Meeting | None = None


@dataclass(frozen=True)
class Departure:
    """Everyone knows of it. `after` is how many approaches had ended by then."""

    seat: int
    at: float
    after: int


@dataclass(frozen=True)
class Round:
    started_at: float
    ends_at: float
    dealt: tuple[Card | None, ...] = ()  # By seat.
    cards: tuple[Card | None, ...] = ()
    open: tuple[Meeting, ...] = ()
    ended: tuple[Meeting, ...] = ()  # In the order that they ended.
    bars: tuple[Bar, ...] = ()
    stopped_at: float | None = None
    departures: tuple[Departure, ...] = ()
    gone: tuple[int, ...] = ()  # Those who have not come back.
    passings: tuple[Passing, ...] = ()

    def meeting_of(self, seat: int | None) -> Meeting | None:
        for meeting in self.open:
            if seat in (meeting.asker, meeting.target):
                return meeting
        return None


@dataclass(frozen=True)
class Reveal:
    """A finished round, in which nothing is secret any more. `cards` are as they lay after the Lab Fire's guess."""

    number: int
    started_at: float
    dealt: tuple[Card | None, ...]
    cards: tuple[Card | None, ...]
    meetings: tuple[Meeting, ...]
    accused: int | None
    reason: str  # For the guess.
    passings: tuple[Passing, ...] = ()

    @property
    def dealt_truth(self) -> int:
        return self.dealt.index(Card.TRUTH)

    @property
    def lab_fire(self) -> int:
        """Who was dealt it, and made the guess."""
        return self.dealt.index(Card.LAB_FIRE)

    @property
    def holder(self) -> int:
        return self.cards.index(Card.TRUTH)

    @property
    def is_caught(self) -> bool:
        return self.holder == self.lab_fire

    @property
    def path(self) -> tuple[int, ...]:
        """Everyone who held The Truth, in order."""
        holders = (self.dealt_truth, *(passing.taker for passing in self.passings))
        return (*holders, self.lab_fire) if self.is_caught else holders

    @property
    def points(self) -> int:
        return 1 if len(self.path) == 1 else 2  # Rules 5 and 9.


@dataclass(frozen=True)
class State:
    setup: Setup
    seats: tuple[Seat, ...]  # Everyone who has sat down today.
    present: tuple[int, ...]
    scores: tuple[int, ...]
    now: float = 0  # The time of the last move.
    pile: tuple[int, ...] = ()  # The questions yet to be drawn, by their place in the bank.
    shuffles: int = 0
    round: Round | None = None
    history: tuple[Reveal, ...] = ()
    is_ended: bool = False
    misdeals: int = 0  # Rounds called off because too many left.

    @property
    def phase(self) -> Phase:
        if self.round is None:
            return Phase.OVER if self.is_ended or len(self.history) == self.setup.rounds else Phase.BETWEEN
        if not self.round.cards:
            return Phase.DEAL
        return Phase.APPROACHES if self.round.stopped_at is None else Phase.GUESS

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the day is over (rules 6 and 8)."""
        if self.phase is not Phase.OVER:
            return ()
        return tuple(seat for seat, score in enumerate(self.scores) if score == max(self.scores))
