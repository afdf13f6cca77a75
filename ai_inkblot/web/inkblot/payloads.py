"""What a page is sent about Inkblot. It is listed from a `View`, and a card goes by its round, never by its face."""

from collections.abc import Sequence
from dataclasses import asdict

from ai_inkblot.engine import Move, Seat
from ai_inkblot.games.inkblot import Answer, Ask, Award, HandOver, Question, Reveal, Sight, View, Write
from ai_inkblot.games.inkblot.setup import WINNING_SCORE
from ai_inkblot.hosts.inkblot import pacing, seating, time_outs
from ai_inkblot.hosts.inkblot.awards import awards
from ai_inkblot.hosts.inkblot.exhibits import Exhibit, round_candidates
from ai_inkblot.hosts.inkblot.narration import narration, unanswered, what_and_where
from ai_inkblot.hosts.inkblot.settings import InkblotMatch
from ai_inkblot.hosts.records import Json, Person

Wanted = tuple[str, Sight | None]  # A face, and what is to be drawn on it.

_LATEST_MOVES = 6


def show(match: InkblotMatch, person: Person | None) -> Json:
    view = match.table.view(match.seat_of(person))
    shown: Json = {
        "scores": view.scores,
        "goal": WINNING_SCORE,
        "claims": [
            {"person": each.id, "seat": seat, "is_agreed": seating.answer_to(match, each)}
            for each, seat in seating.claims(match).items()
        ],
        "held": seating.held_by(match, person) if person else None,
        "kept_for": seating.kept_for(match),
    }
    if reveal := seating.reveal_showing(match):
        return shown | {
            "phase": "reveal",
            "round": reveal.number,
            "reveal": _reveal(match, reveal),
            "is_last": bool(view.winners),
            "reading": [each.id for each in seating.still_reading(match)],
            "clock": match.clock(pacing.timer_key(match, None)),
        }
    if view.winners:
        return shown | {
            "phase": "over",
            "winners": view.winners,
            "awards": [{"title": each.title, "text": each.in_words} for each in awards(view.history)],
            "rounds": [_reveal(match, each) for each in view.history],
        }
    return shown | _round(match, view)


def picture_name(match: InkblotMatch, round_number: int, drawing: int | None = None) -> str:
    """`drawing` is the number of a reveal's candidate. Without one, it is the bare card before it is turned."""
    return f"{match.id}-{round_number}{'' if drawing is None else f'-seen-{drawing}'}.jpg"


def pictures(match: InkblotMatch) -> dict[str, Wanted]:
    """Every picture that the table may see, by name."""
    view = match.table.view()
    public: dict[str, Wanted] = {}
    for each in view.history:
        public[picture_name(match, each.number)] = (each.face, None)
        for number, (_, sight) in enumerate(round_candidates(each)):
            public[picture_name(match, each.number, number)] = (each.face, sight)
    if view.face and not seating.reveal_showing(match):
        public[picture_name(match, view.round_number)] = (view.face, None)
    return public


def exhibit_payload(exhibit: Exhibit, picture: str) -> Json:
    sight = exhibit.sight
    return {
        "role": exhibit.role,
        "text": sight.text,
        "turn": sight.turn,
        "caption": exhibit.caption,
        "picture": picture,
    }


def note_exhibits(round_number: int, match: InkblotMatch, shown: list[Exhibit]) -> None:
    """Fitting drawings is too slow to do for each page, so it is done once, and noted."""
    listed = [exhibit_payload(each, picture_name(match, round_number, each.number)) for each in shown]
    match.notes["exhibits"] = {"round": round_number, "shown": listed}


def noted_exhibits(match: InkblotMatch, round_number: int) -> list[Json] | None:
    noted = match.notes.get("exhibits")
    return noted["shown"] if noted and noted["round"] == round_number else None


def _round(match: InkblotMatch, view: View) -> Json:
    timed = [view.seat] if view.seat in view.waiting_for else view.waiting_for
    clocks = (match.clock(pacing.timer_key(match, seat)) for seat in timed)
    now = match.table.state.round
    made = list(zip(now.moves, now.movers, strict=True)) if now else []
    askers = [who for move, who in made if isinstance(move.action, Ask)]
    return {
        "phase": view.phase,
        "round": view.round_number,
        "picture": picture_name(match, view.round_number),
        "turn": view.turn,
        "category": view.category,
        "patient": view.patient,
        "lead": view.lead,
        "lap": view.lap,
        "laps": view.max_laps,
        "can": view.open_actions,
        "waiting_for": view.waiting_for,
        "questions": [{**asdict(each), "name": who.name} for each, who in zip(view.questions, askers, strict=True)],
        "unanswered": _unanswered(view.dropped, view.seats),
        "offers": view.offers,
        "guessed": view.guessed,
        # A phone's capital letter would tell a person's guess from an AI's.
        "guesses": [guess.lower() for guess in view.guesses],
        "secret": view.secret,
        "own_guess": view.own_guess,
        "news": _news(made),
        "time_out": time_outs.own_notice(now, view.seat) if now else None,
        "clock": next(filter(None, clocks), None),
    }


def _unanswered(dropped: Sequence[Question], seats: Sequence[Seat]) -> list[Json]:
    return [{**asdict(each), "name": seats[each.doctor].name} for each in unanswered(dropped)]


def _news(made: list[tuple[Move, Seat]]) -> list[Json]:
    """The round's latest moves, as anyone at a real table would perceive them."""
    numbered = list(enumerate(made))[-_LATEST_MOVES:]
    return [{"number": n, "kind": move.action.kind, "text": narration(who, move)} for n, (move, who) in numbered]


def _events(reveal: Reveal) -> list[str]:
    made = zip(reveal.moves, reveal.movers, strict=True)
    changes = [narration(who, move) for move, who in made if isinstance(move.action, HandOver)]
    return [*dict.fromkeys(changes), *time_outs.notices(reveal)]


def _reveal(match: InkblotMatch, reveal: Reveal) -> Json:
    what, where = what_and_where(reveal)
    awarded = reveal.reasons(Award)[0].splitlines()
    asked = zip(reveal.questions, reveal.authors(Ask), reveal.reasons(Ask), strict=True)
    answered = zip(reveal.authors(Answer), reveal.reasons(Answer), strict=True)
    return {
        "round": reveal.number,
        "picture": picture_name(match, reveal.number),
        "drawn": picture_name(match, reveal.number, drawing=0),
        "exhibits": noted_exhibits(match, reveal.number) or [],
        "is_ai": reveal.authors(Write)[0].is_ai,
        "turn": reveal.turn,
        "category": reveal.category,
        "patient": reveal.authors(Write)[0].name,
        "awarded_by": reveal.authors(Award)[0].name,
        "secret": reveal.secret,
        "unanswered": _unanswered(reveal.dropped, match.table.state.setup.seats),
        "what": what,
        "where": where,
        "why": reveal.reasons(Write)[0],
        "events": _events(reveal),
        "points": [reveal.points(seat) for seat in range(len(match.seats))],
        "guesses": [
            {
                "name": reveal.guesser(guess).name,
                "text": guess.text,
                "cubes": guess.cubes,
                "is_lead": guess.doctor == reveal.lead,
                "has_bonus": guess.doctor == reveal.bonus,
                "why": guess.reason,
                "verdict": awarded[position] if len(awarded) == len(reveal.guesses) else "",
            }
            for position, guess in enumerate(reveal.guesses)
        ],
        "questions": [
            {**asdict(question), "name": asker.name, "why": why, "answered_by": patient.name, "understood": understood}
            | {"is_marked": f"{reveal.number} {number}" in match.notes.get("wrong", {})}
            for number, ((question, asker, why), (patient, understood)) in enumerate(zip(asked, answered, strict=True))
        ],
    }
