"""What one seat may know, built by listing it and never by hiding parts of the state."""

from dataclasses import dataclass

from ai_inkblot.engine import Action, Seat
from ai_inkblot.games.inkblot.state import Phase, Question, Reveal, Round, State
from ai_inkblot.games.inkblot.turns import open_actions, waiting_for


@dataclass(frozen=True)
class View:
    """Between rounds and after the game, the round's fields are blank: see `history`."""

    seat: int | None  # None for an onlooker.
    seats: tuple[Seat, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    cutthroat: bool
    max_laps: int
    history: tuple[Reveal, ...]
    phase: Phase
    open_actions: tuple[str, ...]
    waiting_for: tuple[int, ...]

    round_number: int  # From 1.
    patient: int | None
    doctors: tuple[int, ...]  # In asking order.
    face: str
    category: str
    turn: int  # 0 until the Patient has written.
    lap: int  # From 1. It moves on once the last question of a lap is answered.
    turns: int  # Questions and passes so far.
    questions: tuple[Question, ...]  # The last may still be unanswered.
    lead: int | None
    guessed: tuple[int, ...]  # Who has written a guess.
    guesses: tuple[str, ...]  # Shuffled and nameless, once all are written.

    secret: str | None  # The Patient's alone until the guesses are shown.
    place: str | None  # The Patient's alone.
    own_guess: str | None

    dropped: tuple[Question, ...] = ()  # Those that the Patient could not answer, or that were taken back.
    offers: tuple[str, ...] = ()  # What an AI Patient could answer in place of the last of them.

    def can(self, action_type: type[Action]) -> bool:
        return action_type.kind in self.open_actions

    @property
    def is_patient(self) -> bool:
        return self.seat is not None and self.seat == self.patient

    @property
    def pending(self) -> Question | None:
        """The question that awaits the Patient's answer."""
        return next((question for question in self.questions if question.yes is None), None)

    @property
    def clues(self) -> tuple[tuple[str, bool], ...]:
        return tuple((question.answered, question.yes) for question in self.questions if question.yes is not None)


_NO_ROUND = Round(patient=-1, doctors=(), face="", category="")


def view_for(state: State, seat: int | None) -> View:
    now = state.round or _NO_ROUND
    written, is_patient = now.written, seat == now.patient
    last_turn = max(now.turns - 1, 0) if now.questions_over or now.pending or now.lead is not None else now.turns
    return View(
        seat=seat,
        seats=state.setup.seats,
        scores=state.scores,
        winners=state.winners,
        cutthroat=state.setup.cutthroat,
        max_laps=state.setup.max_laps,
        history=state.history,
        phase=state.phase,
        open_actions=() if seat is None else open_actions(state, seat),
        waiting_for=waiting_for(state),
        round_number=len(state.history) + (state.round is not None),
        patient=now.patient if state.round else None,
        doctors=now.doctors,
        face=now.face,
        category=now.category,
        turn=written.turn if written else 0,
        lap=last_turn // (len(state.scores) - 1) + 1,
        turns=now.turns,
        questions=now.questions,
        lead=now.lead,
        guessed=tuple(doctor for doctor in now.doctors if doctor not in now.yet_to_guess),
        guesses=tuple(dict(now.guesses)[doctor] for doctor in now.shown),
        secret=written.text if written and (is_patient or now.shown) else None,
        place=written.place if written and is_patient else None,
        own_guess=now.guess_of(seat),
        dropped=now.dropped,
        offers=now.offers,
    )
