"""The Truth in words, for the terminal and the web table. Each is made from a view or a reveal, so none can leak."""

from dataclasses import dataclass

from ai_inkblot.games.truth import Card, Ending, Meeting, Reveal, View
from ai_inkblot.games.truth.setup import WHOLE_ROUND
from ai_inkblot.games.truth.state import Sighting
from ai_inkblot.games.truth.view import Encounter

USUAL_SEATS = 5
CARD_NAMES = {Card.TRUTH: "The Truth", Card.LAB_FIRE: "Lab Fire", Card.SCIENTIST: "Scientist"}
AIMS = {
    Card.TRUTH: "Hold it until the clock runs out, and do not let the Lab Fire suspect you.",
    Card.LAB_FIRE: "You never swap. When the clock runs out you guess who holds The Truth, so watch who goes quiet.",
    Card.SCIENTIST: "Find who holds The Truth. A right answer between you swaps your cards.",
}
RULES = (
    "Each round, everyone gets a secret card: one The Truth, one Lab Fire, and the rest Scientists.",
    "Approach anyone and ask a question. If they answer rightly, you two swap cards. The Lab Fire never swaps.",
    "Everyone sees who approaches whom. Only those two learn the answer, and what became of their cards.",
    "When the clock runs out, the Lab Fire has one guess at who holds The Truth, and takes it if right.",
    "The holder scores 1 point if it never left their hand, or else 2. The most points at the end of the day win.",
)
_BROKEN_OFF = {
    Ending.WITHDRAWN: "then withdrew",
    Ending.DECLINED: "who declined",
    Ending.VOID: "but time ran out",
    Ending.ABANDONED: "but one of them left",
}


@dataclass(frozen=True)
class Step:
    """One hand that The Truth passed through. `when` is in seconds into the round, or None at the guess."""

    holder: int
    when: float | None
    how: str


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 0), 60)
    return f"{minutes}:{rest:02}"


def house_rule(view: View) -> str:
    if view.house_rule is None:
        return ""
    if view.house_rule == WHOLE_ROUND:
        wait = "until the round ends"
    else:
        wait = f"for {view.house_rule} s" if view.house_rule % 60 else f"for {view.house_rule // 60} min"
    return f"House rule: {wait}, you may not approach whoever took The Truth from you."


def sighting(view: View, seen: Sighting) -> str:
    ending = f", {_BROKEN_OFF[seen.broken_off]}" if seen.broken_off else ""
    return f"{view.seats[seen.asker].name} approached {_whom(view, seen.target)}{ending}."


def departure(view: View, seat: int) -> str:
    name = view.seats[seat].name
    if seat not in view.gone:
        return f"{name} left, and is back."
    return f"{name} has left. If they held The Truth, a Scientist has it now, so look at your card."


def own_approach(view: View, mine: Encounter) -> str:
    other = view.seats[mine.other].name
    if mine.ending in _BROKEN_OFF:
        reasons = {Ending.VOID: "ran out of time", Ending.ABANDONED: "ended when one of you left"}
        why = reasons.get(mine.ending, "was called off")
        return f"The approach with {other} {why}."
    verdict = "rightly" if mine.ending is Ending.RIGHT else "wrongly"
    return f"{other} answered you {verdict}." if mine.is_asker else f"You answered {other} {verdict}."


def own_outcome(view: View, mine: Encounter) -> str:
    other = view.seats[mine.other].name
    if mine.received is Card.TRUTH:
        return "You took The Truth!"
    if mine.received:
        return f"{other} took The Truth from you." if mine.held is Card.TRUTH else "You swapped Scientists."
    if mine.found_lab_fire:
        return f"No swap, so {other} is the Lab Fire!"
    return f"You never swap, so {other} now knows your card." if mine.ending is Ending.RIGHT else "No swap."


def path(view: View, reveal: Reveal) -> list[Step]:
    steps = [Step(reveal.dealt_truth, 0, f"The Truth was dealt to {_whom(view, reveal.dealt_truth)}.")]
    for passing in reveal.passings:
        taker, giver = view.seats[passing.taker].name, _whom(view, passing.giver)
        how = f"{taker} got it by lot when {giver} left."
        if meeting := passing.meeting:
            by = "asking a question" if passing.taker == meeting.asker else "answering rightly"
            how = f"{taker} took it from {giver} by {by}."
        steps.append(Step(passing.taker, passing.at - reveal.started_at, how))
    if reveal.is_caught:
        steps.append(Step(reveal.holder, None, guess(view, reveal)))
    return steps


def guess(view: View, reveal: Reveal) -> str:
    lab_fire = f"{view.seats[reveal.lab_fire].name}, the Lab Fire,"
    if reveal.accused is None:
        return f"{lab_fire} made no guess."
    return f"{lab_fire} named {_whom(view, reveal.accused)} and {'took it' if reveal.is_caught else 'missed'}."


def score(view: View, reveal: Reveal) -> str:
    why = "1 point for keeping The Truth from the deal" if reveal.points == 1 else "2 points for receiving The Truth"
    return f"{view.seats[reveal.holder].name} scored {why}."


def revealed_approach(view: View, meeting: Meeting) -> str:
    said = sighting(view, meeting.sighting)
    if meeting.ending is not Ending.RIGHT:
        return said + (" Wrong answer." if meeting.ending is Ending.WRONG else "")
    if passed := meeting.truth_passed:
        return f"{said} Right: {view.seats[passed[1]].name} took The Truth."
    return f"{said} Right{': two Scientists swapped' if meeting.is_swap else ', but the Lab Fire never swaps'}."


def result(view: View) -> str:
    names = [view.seats[seat].name for seat in view.winners]
    return f"{names[0]} won the day!" if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]} share the win!"


def standings(view: View) -> list[int]:
    """Seats, best first. Those who left with no points are not listed."""
    listed = [seat for seat, points in enumerate(view.scores) if points or seat in view.present]
    return sorted(listed, key=lambda seat: -view.scores[seat])


def _whom(view: View, seat: int) -> str:
    name = view.seats[seat].name
    return "you" if name == "You" else name
