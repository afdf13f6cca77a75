"""When people may go on without someone who has gone (rules 14 and 18). None of it depends on a card."""

from collections.abc import Iterator

from ai_inkblot.games.truth import rules
from ai_inkblot.games.truth.state import Meeting
from ai_inkblot.hosts.match import Cue
from ai_inkblot.hosts.truth.options import TruthMatch

PATIENCE_SECONDS = 25


def mark_clocks(match: TruthMatch) -> Iterator[Cue]:
    """Nothing happens when one runs out, as the two may be talking it over. It is a cue so that its time is saved."""
    now = match.table.state.round
    for meeting in now.open if now else ():
        if meeting.answer is not None:
            yield Cue(_mark_key(meeting), PATIENCE_SECONDS, lambda *_: None, is_deadline=True)


def mark_by(match: TruthMatch, seat: int | None) -> float | None:
    """When that seat, having answered, may stop waiting for the asker to mark it."""
    now = match.table.state.round
    meeting = next((each for each in (now.open if now else ()) if each.target == seat), None)
    deadline = match.record.deadlines.get(_mark_key(meeting)) if meeting else None
    return deadline.ends_at if deadline else None


def guess_by(match: TruthMatch) -> float | None:
    """When the host may go on with no guess. Anyone who is away might be the Lab Fire."""
    now = match.table.state.round
    if now is None or now.stopped_at is None:
        return None
    return now.stopped_at + (PATIENCE_SECONDS if match.is_any_player_away else rules.GUESS_SECONDS)


def _mark_key(meeting: Meeting) -> str:
    return f"mark {meeting.at} {meeting.number}"
