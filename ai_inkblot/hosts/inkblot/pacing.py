"""When the AI players move, when time runs out, and when the table goes on from a reveal."""

import random
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from ai_inkblot.engine import Action, Decision, InvalidActionError, Seat
from ai_inkblot.games.inkblot import Answer, Ask, Award, Guess, Pass, TakeBack, TakeToken, TimeOut, View, Write
from ai_inkblot.games.inkblot.actions import CUBES
from ai_inkblot.games.inkblot.turns import guess_objection
from ai_inkblot.hosts.inkblot import seating
from ai_inkblot.hosts.inkblot.host import seed_of_seat
from ai_inkblot.hosts.inkblot.settings import InkblotMatch
from ai_inkblot.hosts.match import Cue
from ai_inkblot.hosts.records import Json

# The least and most seconds over each move. People get time to read an answer before an AI takes the token on it.
_SECONDS = {Write: (3, 5), Answer: (1.5, 2.5), Award: (4, 6), Guess: (3, 6), Ask: (3, 4.5), TakeToken: (2.5, 4)}
TAKE_BACK_SECONDS = 5  # To read how a question was reworded.
_UNATTENDED_REVEAL_SECONDS = 12
Drafts = Mapping[tuple[str, int, int], Json]  # By game, round and seat.
Choose = Callable[[str, Seat, int, View], Awaitable[Decision | None]]  # Given the game, an AI, its seed and its view.
# By whether it was yes, and whether it was corrected.
_ANSWER_CODES = {(False, False): "0", (True, False): "1", (False, True): "2", (True, True): "3"}
_STAND_IN = Seat("Indigo", "Indigo", "easy")


def cues(match: InkblotMatch, choose: Choose, drafts: Drafts) -> Iterator[Cue]:
    if not match.is_attended:  # A game played alone waits while the phone is locked.
        return
    if seating.due_claims(match):
        yield Cue(f"claims {len(match.table.moves)}", 0, lambda now, _: seating.seat_claimants(now))
    if seating.reveal_showing(match):
        yield from _reveal_cues(match)
        return
    for number, seat in enumerate(match.table.state.setup.seats):
        view = match.table.view(number)
        if seat.is_ai:
            yield from _ai_cues(match, choose, seat, number, view)
        elif match.settings.turn_seconds and number in view.waiting_for:
            think = (
                None if view.can(Ask) else partial(choose, match.id, _STAND_IN, seed_of_seat(match.table, number), view)
            )
            yield Cue(
                timer_key(match, number), match.settings.turn_seconds, partial(_time_out, number, drafts), think, True
            )


def timer_key(match: InkblotMatch, seat: int | None) -> str:
    if reveal := seating.reveal_showing(match):
        return f"timer for reveal {reveal.number}"
    view = match.table.view(seat)
    return f"timer {_moment(view)} {view.can(Guess)}"


def _moment(view: View) -> str:
    """Changes when a seat has something new to think about, and not when another Doctor writes a guess."""
    answers = "".join(_ANSWER_CODES[bool(question.yes), question.corrected] for question in view.questions)
    sitter, dropped = view.seats[view.seat or 0].name, "?" * len(view.dropped)
    return f"{view.seat} {sitter} {view.round_number} {view.phase} {view.turns} {len(view.clues)} {answers}{dropped}"


def _reveal_cues(match: InkblotMatch) -> Iterator[Cue]:
    def go_on(now: InkblotMatch, _: None) -> None:
        seating.go_on(now)

    key = timer_key(match, None)
    if not seating.still_reading(match):
        if match.notes.get("ready"):
            yield Cue(f"ready {key}", 0, go_on)
        elif all(match.seat_of(person) is None for person in match.record.people):
            yield Cue(f"watched {key}", _UNATTENDED_REVEAL_SECONDS, go_on)
    if match.settings.turn_seconds:
        yield Cue(key, match.settings.turn_seconds, go_on, is_deadline=True)


def _ai_cues(match: InkblotMatch, choose: Choose, seat: Seat, number: int, view: View) -> Iterator[Cue]:
    action = next((action for action in _SECONDS if view.can(action)), None)
    if action is None or (action is TakeToken and (view.pending or not view.turns)):
        return
    think = partial(choose, match.id, seat, seed_of_seat(match.table, number), view)
    key = f"ai {_moment(view)} {view.open_actions}"
    may_take_back = any(
        match.table.view(doctor).can(TakeBack) for doctor in view.doctors if not view.seats[doctor].is_ai
    )
    seconds = random.uniform(*_SECONDS[action]) + (TAKE_BACK_SECONDS if may_take_back else 0)
    yield Cue(key, seconds, partial(_move, number), think)


def _move(seat: int, match: InkblotMatch, decision: Decision | None) -> None:
    if decision:
        match.table.act(seat, decision.action, decision.reason)


def _time_out(seat: int, drafts: Drafts, match: InkblotMatch, stand_in: Decision | None) -> None:
    """A question is passed. Any other move is what the player had so far or, failing that, an AI's."""
    view = match.table.view(seat)
    own = stand_in and _drafted(view, drafts.get((match.id, view.round_number, seat), {}), stand_in.action)
    if own:
        said, decision = "What they had so far was played.", Decision(own)
    elif stand_in:
        said, decision = "An AI made the move.", stand_in
    else:
        said, decision = "The turn was passed.", Decision(Pass())
    match.table.act(seat, TimeOut(by_ai=decision is stand_in), said)
    _move(seat, match, decision)


def _drafted(view: View, draft: Json, stand_in: Action) -> Action | None:
    """The draft as a move, if it makes a legal one. Cubes that are placed stay, and the rest go where most are."""
    with suppress(InvalidActionError, KeyError, TypeError, ValueError):
        if isinstance(stand_in, Write):
            return Write(draft["secret"], draft["turn"])
        if isinstance(stand_in, Guess):
            guess = Guess(draft["guess"])
            return None if guess_objection(guess.text) else guess
        cubes = list(draft["cubes"])
        if isinstance(stand_in, Award) and len(cubes) == len(view.guesses) and any(cubes):
            cubes[cubes.index(max(cubes))] += max(CUBES - sum(cubes), 0)
            return Award(tuple(cubes))
    return None
