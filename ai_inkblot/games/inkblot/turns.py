"""Who may do what, and why not."""

import re

from ai_inkblot.engine import Action, Seat
from ai_inkblot.games.inkblot.actions import (
    Answer,
    Ask,
    Award,
    CantSay,
    Correct,
    Guess,
    HandOver,
    Pass,
    TakeBack,
    TakeToken,
    TimeOut,
    Write,
)
from ai_inkblot.games.inkblot.state import Phase, Question, Reveal, Round, State

_TAKE_BACKS = 2
_PATIENT_ACTIONS = (Write, Answer, CantSay, Correct, Award)
_DOCTOR_ACTIONS = (Ask, Pass, TakeBack, TakeToken, Guess)


def objection(state: State, seat: int, action_type: type[Action]) -> str | None:
    """Why the seat may not take that type of action now, or None if it may."""
    if state.round is None:
        return "The game is over; start a new one." if state.winners else "Wait for the next card."
    if seat not in range(len(state.scores)):
        return "That seat is not at this table; move from one that is."
    if action_type is HandOver:
        return None
    if action_type is TimeOut:
        return None if seat in waiting_for(state) else "Nobody is waiting for that seat, so its time cannot run out."
    if action_type in _PATIENT_ACTIONS:
        if seat != state.round.patient:
            return "Only the Patient may do that; wait for your round."
        return _patient_objection(state, state.round, action_type)
    if action_type in _DOCTOR_ACTIONS:
        if seat == state.round.patient:
            return "Only a Doctor may do that; you are the Patient this round."
        return _doctor_objection(state, state.round, seat, action_type)
    return "Players cannot do that in Inkblot; choose one of the open actions."


def guess_objection(text: str) -> str | None:
    if re.fullmatch(r"/?(i )?pass[.!]*", text, re.IGNORECASE):
        return "Every Doctor writes a guess; anything close may score."
    if re.match(r"(is|are|does|do|can|could|would|has) (it|they|there|you|i)\b", text, re.IGNORECASE):
        return "This is your guess, not a question; write just the thing."
    return None


def has_take_backs_left(dropped: tuple[Question, ...], seat: int) -> bool:
    """With no limit, a Doctor could hear any number of answers in one turn."""
    return sum(each.doctor == seat and each.yes is not None for each in dropped) < _TAKE_BACKS


def seating_objection(state: State, seat: int, who: Seat) -> str | None:
    """Once there is a secret, a person may take only the seat that is kept for them."""
    if who.is_ai or state.round is None or state.round.written is None or owners(state).get(seat) == who.name:
        return None
    return "Seats change hands between rounds; sit down when the round ends."


def owners(state: State) -> dict[int, str]:
    """The name of the last person to have sat in each seat, for whom an AI only keeps it."""
    rounds: list[Reveal | Round] = [*state.history, *filter(None, [state.round])]
    given_up = {
        move.seat: mover.name
        for each in rounds
        for move, mover in zip(each.moves, each.movers, strict=True)
        if isinstance(move.action, HandOver) and move.seat is not None and not mover.is_ai
    }
    return given_up | {number: seat.name for number, seat in enumerate(state.setup.seats) if not seat.is_ai}


def open_actions(state: State, seat: int) -> tuple[str, ...]:
    return tuple(each.kind for each in _PATIENT_ACTIONS + _DOCTOR_ACTIONS if objection(state, seat, each) is None)


def waiting_for(state: State) -> tuple[int, ...]:
    now = state.round
    if now is None:
        return ()
    if state.phase in (Phase.WRITE, Phase.AWARD) or now.pending:
        return (now.patient,)
    if now.lead is not None and now.is_lead_writing:
        return (now.lead,)
    return now.yet_to_guess if now.questions_over else (now.to_ask,)


def _patient_objection(state: State, now: Round, action_type: type[Action]) -> str | None:
    if action_type is Write:
        return None if now.written is None else "Your answer is written and stays for the round."
    if action_type in (Answer, CantSay):
        return None if now.pending else "No question is waiting; answer when one is asked."
    if action_type is Award:
        return None if now.shown else "Wait for all the guesses before giving out cubes."
    if not now.answered:
        return "There is no answer to correct yet."
    if not now.yet_to_guess:
        return "The guesses are written, so the answers stand."
    if now.is_lead_writing:  # Rule 6: the Lead Doctor hears nothing more.
        return "The Lead Doctor is writing; correct the answer once that guess is down."
    return "That answer has been corrected once, and now stands." if now.answered[-1].corrected else None


def _doctor_objection(state: State, now: Round, seat: int, action_type: type[Action]) -> str | None:
    seats = state.setup.seats
    if now.written is None:
        return "Wait for the Patient to write an answer."
    if action_type is TakeBack:
        is_fresh = isinstance(now.moves[-1].action, Answer) and now.questions[-1].doctor == seat
        if not (is_fresh and now.questions[-1].wording):
            return "Only a question of yours that has just been answered in other words can be taken back."
        is_used = not has_take_backs_left(now.dropped, seat)
        return f"You have taken back {_TAKE_BACKS} questions this round, so this one stands." if is_used else None
    if action_type is TakeToken:
        if now.lead is not None:
            return f"{seats[now.lead].name} took the token first."
        return "The questions are over, so the token stays; write your guess." if now.questions_over else None
    if action_type is Guess and now.guess_of(seat) is not None:
        return "Your guess is written and locked."
    if now.pending:
        return "Wait for the Patient to answer the question."
    if action_type is Guess:
        return None if now.questions_over or seat == now.lead else "To guess now, take the token first."
    if now.questions_over:
        return "The questions are over for this round."
    if now.lead is not None and now.is_lead_writing:
        return f"Wait for {seats[now.lead].name}'s guess as Lead Doctor."
    return None if seat == now.to_ask else f"It is {seats[now.to_ask].name}'s turn to ask; wait for yours."
