"""The whole truth about a game, secrets included. Players get a `View` instead."""

from dataclasses import dataclass
from enum import StrEnum

from ai_inkblot.engine import Action, Move, Seat
from ai_inkblot.games.inkblot.actions import Answer, CantSay, Guess, Pass, Sight, Write
from ai_inkblot.games.inkblot.setup import WINNING_SCORE, Setup


class Phase(StrEnum):
    DEAL = "deal"
    WRITE = "write"
    QUESTIONS = "questions"
    GUESS = "guess"
    AWARD = "award"
    OVER = "over"


class StandIn(Seat):
    """The AI that made one move for a person whose time had run out. Its name may be longer than a player's."""

    def __post_init__(self) -> None:
        pass


@dataclass(frozen=True)
class Question:
    """`yes` is None until the Patient has answered."""

    doctor: int
    text: str
    yes: bool | None = None
    corrected: bool = False
    wording: str | None = None  # What was answered, where that is not quite what was asked.
    hedge: str | None = None
    dropped_after: int | None = None  # If it was dropped, how many of the round's questions came before it.

    @property
    def answered(self) -> str:
        return self.wording or self.text


@dataclass(frozen=True)
class Verdict:
    """A guess with its author, the cubes it was given (without the bonus) and its author's reason."""

    doctor: int
    text: str
    cubes: int
    reason: str


@dataclass(frozen=True)
class Reveal:
    """A finished round, in which nothing is secret any more. `guesses` are in the order the Patient saw them."""

    number: int
    patient: int
    face: str
    category: str
    turn: int
    secret: str
    place: str | None
    questions: tuple[Question, ...]
    lead: int | None
    guesses: tuple[Verdict, ...]
    bonus: int | None
    moves: tuple[Move, ...]
    movers: tuple[Seat, ...]  # Who made each move, since a seat may change hands at any moment.
    dropped: tuple[Question, ...] = ()

    @property
    def others(self) -> tuple[Sight, ...]:
        """What else an AI Patient saw."""
        return next((move.action.others for move in self.moves if isinstance(move.action, Write)), ())

    def points(self, seat: int) -> int:
        return sum(guess.cubes for guess in self.guesses if guess.doctor == seat) + (seat == self.bonus)

    def reasons(self, action_type: type[Action]) -> tuple[str, ...]:
        """The reason for each move of that type. Those for `Ask` and `Answer` line up with `questions`."""
        return tuple(move.reason for move in self.moves if isinstance(move.action, action_type))

    def authors(self, action_type: type[Action], seat: int | None = None) -> tuple[Seat, ...]:
        """Who made each move of that type, from that seat or from any."""
        made = zip(self.moves, self.movers, strict=True)
        return tuple(who for move, who in made if isinstance(move.action, action_type) and seat in (None, move.seat))

    def guesser(self, guess: Verdict) -> Seat:
        return self.authors(Guess, guess.doctor)[-1]  # A corrected answer hands an earlier guess back.


@dataclass(frozen=True)
class Round:
    patient: int
    doctors: tuple[int, ...]  # In asking order.
    face: str
    category: str
    written: Write | None = None
    questions: tuple[Question, ...] = ()
    turns: int = 0  # Questions and passes so far.
    passes_in_a_row: int = 0
    lead: int | None = None
    questions_over: bool = False
    guesses: tuple[tuple[int, str], ...] = ()
    shown: tuple[int, ...] = ()  # The authors of the shuffled guesses.
    moves: tuple[Move, ...] = ()
    movers: tuple[Seat, ...] = ()
    dropped: tuple[Question, ...] = ()  # Those that the Patient could not answer, or that were taken back.
    offers: tuple[str, ...] = ()  # Since the last of them, until the next question.

    @property
    def pending(self) -> Question | None:
        return self.questions[-1] if self.questions and self.questions[-1].yes is None else None

    @property
    def answered(self) -> tuple[Question, ...]:
        return self.questions[:-1] if self.pending else self.questions

    @property
    def unanswered_in_a_row(self) -> int:
        """The questions of this turn to which the Patient could say neither yes nor no."""
        count = 0
        for move in self.moves:
            if isinstance(move.action, Answer | Pass):
                count = 0
            elif isinstance(move.action, CantSay):
                count += 1
        return count

    @property
    def is_lead_writing(self) -> bool:
        return self.lead is not None and self.guess_of(self.lead) is None

    @property
    def to_ask(self) -> int:
        return self.doctors[self.turns % len(self.doctors)]

    @property
    def yet_to_guess(self) -> tuple[int, ...]:
        return tuple(doctor for doctor in self.doctors if self.guess_of(doctor) is None)

    def guess_of(self, seat: int | None) -> str | None:
        return next((text for doctor, text in self.guesses if doctor == seat), None)


@dataclass(frozen=True)
class State:
    setup: Setup
    scores: tuple[int, ...]
    loose: tuple[int, ...]  # Cards that are not in the stack, by their place in the deck.
    stack: tuple[int, ...] = ()
    round: Round | None = None
    history: tuple[Reveal, ...] = ()
    is_arranged: bool = False  # For the round about to be dealt.

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over (rules 12 and 16)."""
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best >= WINNING_SCORE)

    @property
    def phase(self) -> Phase:
        if self.round is None:
            return Phase.OVER if self.winners else Phase.DEAL
        if self.round.written is None:
            return Phase.WRITE
        if self.round.shown:
            return Phase.AWARD
        return Phase.GUESS if self.round.questions_over else Phase.QUESTIONS
