"""What one page is sent about the day. All of it comes from that seat's view, or is the same for everyone."""

from collections import Counter
from dataclasses import asdict

from ai_inkblot.games.truth import Accuse, Card, Depart, Ending, Meeting, NoGuess, Phase, Question, Reveal, View
from ai_inkblot.games.truth.view import Encounter, OpenApproach
from ai_inkblot.hosts.records import Json, Person
from ai_inkblot.hosts.truth import narration as words
from ai_inkblot.hosts.truth import seating, waits
from ai_inkblot.hosts.truth.options import TruthMatch, next_round_seconds

_LATEST_SIGHTINGS = 30


def show(match: TruthMatch, person: Person | None) -> Json:
    view = match.table.view(match.seat_of(person))
    shown = {
        "phase": view.phase,
        "round": view.round_number,
        "rounds": view.rounds,
        "seconds": next_round_seconds(match) if view.phase is Phase.BETWEEN else view.seconds,
        "house_rule": words.house_rule(view),
        "questions": len(match.table.state.setup.questions),
        "standings": [_standing(view, seat) for seat in words.standings(view)],
        "is_resting": person is not None and seating.is_resting(match, person),
        "why_unseated": seating.why_unseated(match.table.state, person) if person and view.seat is None else None,
    }
    if view.phase in (Phase.APPROACHES, Phase.GUESS):
        clocks = {"guess_by": waits.guess_by(match), "mark_by": waits.mark_by(match, view.seat)}
        return shown | _round(view) | _own(view) | clocks
    return shown | {
        "reveal": _reveal(view, view.history[-1]) if view.history else None,
        "is_misdeal": isinstance(_last_turn_of_play(match), Depart),
        "asked": _asked(view) if view.phase is Phase.OVER else [],
        "result": words.result(view) if view.winners else None,
        "paths": [[view.seats[seat].name for seat in each.path] for each in view.history],
    }


def _last_turn_of_play(match: TruthMatch) -> object:
    """What ended the last round."""
    actions = (move.action for move in reversed(match.table.moves))
    return next((action for action in actions if isinstance(action, Depart | Accuse | NoGuess)), None)


def _asked(view: View) -> list[Json | None]:
    """The bank is shuffled again when it runs out, so its answers are kept back until the day is over."""
    questions = (meeting.question for reveal in view.history for meeting in reveal.meetings)
    return list(map(_key, filter(None, dict.fromkeys(questions))))


def _standing(view: View, seat: int) -> Json:
    who = view.seats[seat]
    return {
        "seat": seat,
        "name": who.name,
        "points": view.scores[seat],
        "is_ai": who.is_ai,
        "is_in": seat in view.present and seat not in view.gone,
    }


def _round(view: View) -> Json:
    seen = (*view.sightings, *view.under_way)
    begun, latest = Counter(each.asker for each in seen), {each.asker: each.at for each in seen}
    busy = {seat for each in view.under_way for seat in (each.asker, each.target)}
    return {
        "ends_at": view.ends_at,
        "players": [
            {"seat": seat, "approaches": begun[seat], "latest": latest.get(seat), "is_busy": seat in busy}
            for seat in view.present
            if seat not in view.gone
        ],
        "departures": [words.departure(view, seat) for seat in dict.fromkeys(each.seat for each in view.departures)],
        "under_way": [{"asker": each.asker, "target": each.target} for each in view.under_way],
        "sightings": [
            {"number": each.number, "when": words.clock(each.at - view.started_at), "text": words.sighting(view, each)}
            for each in sorted(view.sightings[-_LATEST_SIGHTINGS:], key=lambda each: each.number)
        ],
    }


def _own(view: View) -> Json:
    card = view.card
    return {
        "can": view.open_actions,
        "card": card and {"kind": card, "name": words.CARD_NAMES[card], "aim": words.AIMS[card]},
        "inherited": [f"The Truth came to you by lot when {view.seats[seat].name} left." for seat in view.inherited],
        "lab_fire": view.known_lab_fire,
        "bars": [{"seat": seat, "until": until} for seat, until in view.bars],
        "approach": view.approach and _approach(view.approach),
        "encounters": [_encounter(view, each) for each in view.encounters],
    }


def _approach(approach: OpenApproach) -> Json:
    return asdict(approach) | {"key": _key(approach.key), "is_a_match": approach.is_a_match}


def _key(question: Question | None) -> Json | None:
    return {"text": question.text, "answers": question.answers, "note": question.note} if question else None


def _encounter(view: View, mine: Encounter) -> Json:
    is_answered = mine.ending in (Ending.RIGHT, Ending.WRONG)
    return {
        "number": mine.number,
        "is_asker": mine.is_asker,
        "text": words.own_approach(view, mine),
        "outcome": words.own_outcome(view, mine) if is_answered else "",
        "news": "gain" if mine.received is Card.TRUTH else "loss" if mine.received and mine.held is Card.TRUTH else "",
        "key": _key(mine.question) if mine.is_asker else None,
    }


def _reveal(view: View, done: Reveal) -> Json:
    def step(each: words.Step) -> Json:
        when = "guess" if each.when is None else words.clock(each.when)
        return {"name": view.seats[each.holder].name, "when": when, "how": each.how, "is_guess": each.when is None}

    def approach(meeting: Meeting) -> Json:
        return {
            "when": words.clock(meeting.at - done.started_at),
            "text": words.revealed_approach(view, meeting),
            "question": meeting.question and meeting.question.text,
            "answer": meeting.answer
            if view.phase is Phase.OVER or view.seat in (meeting.asker, meeting.target)
            else None,
            "why": meeting.reason,
        }

    return {
        "path": [step(each) for each in words.path(view, done)],
        "miss": None if done.is_caught else words.guess(view, done),
        "why": done.reason,
        "score": words.score(view, done),
        "holder": done.holder,
        "points": done.points,
        "approaches": [approach(each) for each in done.meetings],
    }
