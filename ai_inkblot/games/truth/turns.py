"""Who may do what, and why not. No reason given here depends on another player's card."""

import math

from ai_inkblot.engine import Action
from ai_inkblot.games.truth.actions import (
    PLAYER_ACTIONS,
    Accuse,
    Answer,
    Approach,
    CallOff,
    Card,
    Confirm,
    Draw,
    Wait,
)
from ai_inkblot.games.truth.state import Meeting, Phase, Round, State

DAY_IS_OVER = "The day is over; start a new game."


def objection(state: State, seat: int, action_type: type[Action]) -> str | None:
    """Why the seat may not take that type of action now, or None if it may."""
    now = state.round
    if action_type not in PLAYER_ACTIONS:
        return "Players cannot do that in The Truth; choose one of the open actions."
    if now is None or not now.cards:
        return DAY_IS_OVER if state.phase is Phase.OVER else "No round is being played; wait for the next deal."
    if seat not in state.present:
        return "That seat was dealt no card; join for the next round."
    if seat in now.gone:
        return "That player has left the round; join the table again."
    if now.stopped_at is not None:
        if action_type is not Accuse:
            return "The clock has run out, and any open approach is void; wait for the Lab Fire's guess."
        return None if now.cards[seat] is Card.LAB_FIRE else "Only the Lab Fire guesses; wait for the reveal."
    if action_type is Accuse:
        return "The Lab Fire guesses when the clock has run out; wait until then."
    meeting = now.meeting_of(seat)
    if action_type in (Approach, Wait):
        if meeting is None:
            return None
        other = meeting.target if seat == meeting.asker else meeting.asker
        return f"You are in an approach with {state.seats[other].name}; finish that one first."
    if meeting is None:
        return "You are in no approach now; start a new one."
    return _meeting_objection(state, meeting, seat, action_type)


def approach_objection(state: State, now: Round, seat: int, target: int) -> str | None:
    if reason := naming_objection(state, seat, target):
        return reason
    name = state.seats[target].name
    for bar in now.bars:
        if (bar.loser, bar.taker) == (seat, target) and state.now < bar.until:
            wait = "for the rest of the round"
            if bar.until < now.ends_at:
                wait = f"for another {math.ceil(bar.until - state.now)} s"
            return f"{name} took The Truth from you, so the house rule keeps you away {wait}; approach someone else."
    return f"{name} is in another approach; try again in a moment." if now.meeting_of(target) else None


def naming_objection(state: State, seat: int, named: int) -> str | None:
    if named == seat:
        return "You cannot name yourself; choose another player."
    return None if named in playing(state) else "That player is not in this round; choose one who is."


def playing(state: State) -> tuple[int, ...]:
    gone = state.round.gone if state.round else ()
    return tuple(seat for seat in state.present if seat not in gone)


def open_actions(state: State, seat: int) -> tuple[str, ...]:
    return tuple(each.kind for each in PLAYER_ACTIONS if objection(state, seat, each) is None)


def waiting_for(state: State) -> tuple[int, ...]:
    """This names the Lab Fire, so it is in no view."""
    if state.round is None:
        return ()
    if state.phase is Phase.GUESS:
        return (state.round.cards.index(Card.LAB_FIRE),)
    return tuple(_next_to_act(state, meeting) for meeting in state.round.open)


def is_spoken(state: State, meeting: Meeting) -> bool:
    """Whether the question and the answer may be said aloud, which an AI cannot do (rule 15)."""
    return not (state.seats[meeting.asker].is_ai or state.seats[meeting.target].is_ai)


def _next_to_act(state: State, meeting: Meeting) -> int:
    must_answer = meeting.question is not None and meeting.answer is None and not is_spoken(state, meeting)
    return meeting.target if must_answer or not meeting.is_confirmed else meeting.asker


def _meeting_objection(state: State, meeting: Meeting, seat: int, action_type: type[Action]) -> str | None:
    asker, target = state.seats[meeting.asker].name, state.seats[meeting.target].name
    if action_type is CallOff:
        return None if meeting.answer is None else f"The answer is given, so the approach stands; {asker} marks it."
    if action_type in (Confirm, Answer):
        if seat != meeting.target:
            return f"That is for {target} to do; you are the asker."
    elif seat != meeting.asker:
        return f"That is for {asker} to do; you were approached."
    if action_type is Confirm:
        return "The approach is confirmed; wait for the question." if meeting.is_confirmed else None
    if not meeting.is_confirmed:
        return f"{target} has yet to confirm the approach; that comes first."
    if action_type is Draw:
        return None if meeting.question is None else "An approach has one question; ask the one you drew."
    if action_type is Answer:
        if meeting.question is None:
            return "No question has been drawn; answer aloud, or wait for one."
        return None if meeting.answer is None else f"Your answer is given; wait for {asker} to mark it."
    if meeting.answer is None and not is_spoken(state, meeting):
        return "An AI player neither hears nor speaks; draw a question and wait for the answer."
    return None
