"""What the table does by itself: the clock, the AI's moves, and seating people between rounds.

No wait here depends on a card, so neither does the timing of any message.
The match's note `turn` is the time of the last AI turn taken.
"""

from collections.abc import Iterator
from functools import partial

from ai_inkblot.engine import Action, TimedTable
from ai_inkblot.games.truth import CallOff, Draw, NoGuess, Phase
from ai_inkblot.hosts.match import Cue
from ai_inkblot.hosts.truth import seating, waits
from ai_inkblot.hosts.truth.options import TruthMatch
from ai_inkblot.players.truth.pacing import TruthTable, Turn, turns
from ai_inkblot.players.truth.player import player_for

AI_PATIENCE = 90  # Seconds for a person to confirm an AI's approach.
_MOVE_SECONDS = 1.2
_AI_GUESS_SECONDS = 4
_STALE_SECONDS = 30  # Turns that fell while the server was down are not made up.


def timed(match: TruthMatch) -> TruthTable:
    assert isinstance(match.table, TimedTable)
    return match.table


def cues(match: TruthMatch) -> Iterator[Cue]:
    table = timed(match)
    state = table.state
    if seating.due_changes(match):
        yield Cue(f"seating {len(table.moves)} {match.record.arrivals}", 0, lambda match, _: seating.catch_up(match))
    if alarm := table.next_alarm:
        # Just after, since the table rounds its time to the millisecond.
        yield Cue(f"alarm {alarm}", 0, lambda match, _: timed(match).ring(), not_before=alarm + 0.01)
    if state.phase is Phase.APPROACHES:
        yield from _in_approaches(match)
        yield from waits.mark_clocks(match)
        waiting = (
            each for each in turns(state) if state.seats[each.seat].is_ai and each.at > match.notes.get("turn", 0)
        )
        if turn := next(waiting, None):
            yield Cue(f"turn {turn}", 0, partial(_take_turn, turn), not_before=turn.at)
    elif state.phase is Phase.GUESS:
        (lab_fire,) = table.waiting_for
        if state.seats[lab_fire].is_ai:
            yield Cue(f"guess {len(state.history)}", _AI_GUESS_SECONDS, partial(_respond, lab_fire))
        elif match.person_in(lab_fire) is None:
            yield Cue(
                f"no guess {len(state.history)}", 0, lambda match, _: match.table.announce(NoGuess(is_absent=True))
            )


def _in_approaches(match: TruthMatch) -> Iterator[Cue]:
    state = match.table.state
    assert state.round is not None
    for meeting, awaited in zip(state.round.open, match.table.waiting_for, strict=True):
        view = match.table.view(awaited)
        key = f"approach {view.round_number} {meeting.number} {awaited} {view.open_actions}"
        if state.seats[awaited].is_ai:
            yield Cue(key, _MOVE_SECONDS, partial(_respond, awaited))
        elif view.approach and view.can(Draw) and not view.approach.is_spoken:  # There is no other way to ask an AI.
            yield Cue(key, 0, partial(_make, awaited, Draw()))
        elif state.seats[meeting.asker].is_ai and not meeting.is_confirmed:
            yield Cue(key, 0, partial(_make, meeting.asker, CallOff()), not_before=meeting.at + AI_PATIENCE)


def _make(seat: int, action: Action, match: TruthMatch, _: object) -> None:
    timed(match).ring()
    if match.table.view(seat).can(type(action)):
        match.table.act(seat, action)


def _respond(seat: int, match: TruthMatch, _: object) -> None:
    table = timed(match)
    table.ring()
    if decision := player_for(table.state, seat).choose(table.view(seat)):
        table.act(seat, decision.action, decision.reason)


def _take_turn(turn: Turn, match: TruthMatch, _: object) -> None:
    table = timed(match)
    table.ring()
    match.notes["turn"] = turn.at
    decision = player_for(table.state, turn.seat).take_turn(table.view(turn.seat), turn.at, table.now)
    if decision and table.now < turn.at + _STALE_SECONDS:
        table.act(turn.seat, decision.action, decision.reason)
