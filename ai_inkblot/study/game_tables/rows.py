"""A recorded game, replayed into rows. Each move is put down to whoever held the seat as it was made."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ai_inkblot.engine import Action, Move, Record, Seat
from ai_inkblot.games import inkblot, truth
from ai_inkblot.games.registry import GAMES

# A column that ends in * becomes two: a player's name, and their type.
COLUMNS = {
    "games": "version kind file finished rounds seats people ai seed model answers cutthroat laps seconds house_rule",
    "players": "seat player* personality level first_move last_move seat_score seat_won",
    "moves": "move round seconds seat player* action text yes other* cubes reason",
    "inkblot-rounds": "round face category turn patient* secret place reason questions lead* judge*",
    "inkblot-questions": "round number doctor* question reason patient* yes corrected answer_reason",
    "inkblot-guesses": "round face category secret doctor* guess is_lead cubes bonus reason",
    "truth-rounds": "round players dealt_truth* lab_fire* accused* holder* caught points reason",
    "truth-approaches": (
        "round number seconds asker* target* question answer ending asker_card target_card swapped reason"
    ),
}

Row = tuple[str, dict[str, object]]


class Actor(NamedTuple):
    seat: Seat
    is_stand_in: bool = False

    @property
    def type(self) -> str:
        return "stand-in" if self.is_stand_in else "ai" if self.seat.is_ai else "person"


class _Step(NamedTuple):
    move: Move
    actor: Actor | None


@dataclass(frozen=True)
class _Stint:
    number: int
    seat: Seat
    first_move: int
    last_move: int | None = None


def everyone_in(record: Record[Any]) -> list[Seat]:
    newcomers = (_newcomer(move.action) for move in record.moves)
    return [*record.setup.seats, *filter(None, newcomers)]


def rows_of(kind: str, record: Record[Any]) -> Iterator[Row]:
    """Players come as `Actor`s and text as it was written. The row of "games" is the last."""
    rules = GAMES[kind].rules()
    state = rules.start(record.setup)
    stints = [_Stint(number, seat, 1) for number, seat in enumerate(record.setup.seats)]
    began = next((move.at for move in record.moves if move.at is not None), 0)
    steps: list[_Step] = []
    timed_out: set[int | None] = set()
    for number, move in enumerate(record.moves, 1):
        seats, rounds = _seats(state), len(state.history)
        is_stand_in = move.seat in timed_out and not isinstance(move.action, inkblot.HandOver | inkblot.TimeOut)
        actor = None if move.seat is None else Actor(seats[move.seat], is_stand_in)
        timed_out = timed_out | {move.seat} if isinstance(move.action, inkblot.TimeOut) else timed_out - {move.seat}
        was_in_round = state.round is not None
        state = rules.apply(state, move)
        if isinstance(move.action, inkblot.CantSay | inkblot.TakeBack):
            asked = max(n for n, step in enumerate(steps) if isinstance(step.move.action, inkblot.Ask))
            steps[asked:] = [s for s in steps[asked:] if not isinstance(s.move.action, inkblot.Ask | inkblot.Answer)]
        steps.append(_Step(move, actor))
        yield (
            "moves",
            {
                "move": number,
                "round": rounds + 1 if was_in_round or state.round else None,
                "seconds": None if move.at is None else round(move.at - began, 3),
                "seat": None if move.seat is None else move.seat + 1,
                "player": actor,
                "action": move.action.kind,
                "reason": move.reason,
                **_details(move.action, seats),
            },
        )
        if _newcomer(move.action) or isinstance(move.action, truth.Leave):
            stints = _reseated(stints, state, number)
        if len(state.history) > rounds:
            reveal = state.history[-1]
            if isinstance(reveal, inkblot.Reveal):
                yield from _inkblot_round(reveal, steps)
            elif isinstance(reveal, truth.Reveal):
                yield from _truth_round(reveal, state.seats)
            steps = []
    for stint in stints:
        yield "players", _player(stint, state, len(record.moves))
    yield "games", {"kind": kind, "finished": rules.is_over(state), **_settings(record, state)}


def _seats(state: Any) -> tuple[Seat, ...]:
    return state.seats if isinstance(state, truth.State) else tuple(state.setup.seats)


def _newcomer(action: Action) -> Seat | None:
    return action.to if isinstance(action, inkblot.HandOver) else action.who if isinstance(action, truth.Join) else None


def _reseated(stints: list[_Stint], state: Any, move: int) -> list[_Stint]:
    seats = _seats(state)
    sitting = [(number, seats[number]) for number in getattr(state, "present", range(len(seats)))]
    before = [(stint.number, stint.seat) for stint in stints if stint.last_move is None]
    kept = [
        stint if stint.last_move or (stint.number, stint.seat) in sitting else replace(stint, last_move=move)
        for stint in stints
    ]
    return kept + [_Stint(*place, first_move=move + 1) for place in sitting if place not in before]


def _player(stint: _Stint, state: Any, moves: int) -> dict[str, object]:
    last = stint.last_move or moves
    return {
        "seat": stint.number + 1,
        "player": Actor(stint.seat),
        "personality": stint.seat.personality,
        "level": stint.seat.level,
        **({"first_move": stint.first_move, "last_move": last} if stint.first_move <= last else {}),
        "seat_score": state.scores[stint.number],
        "seat_won": stint.number in state.winners if state.winners else None,
    }


def _settings(record: Record[Any], state: Any) -> dict[str, object]:
    setup, everyone = record.setup, {(seat.name.casefold(), seat.is_ai) for seat in everyone_in(record)}
    machines = sum(is_ai for _, is_ai in everyone)
    settings = {"rounds": len(state.history), "seats": len(state.scores), "seed": setup.seed}
    settings |= {"people": len(everyone) - machines, "ai": machines}
    if isinstance(setup, truth.Setup):
        return settings | {"seconds": setup.seconds, "house_rule": setup.house_rule}
    options = {name: str(record.options.get(name) or "") for name in ("model", "answers")}
    return settings | options | {"cutthroat": setup.cutthroat, "laps": setup.max_laps}


def _details(action: Action, seats: tuple[Seat, ...]) -> Mapping[str, object]:
    named = getattr(action, "player", -1)
    other = seats[named] if named in range(len(seats)) else _newcomer(action)
    return {
        "text": getattr(action, "text", None),
        "yes": getattr(action, "yes", getattr(action, "right", None)),
        "other": other and Actor(other),
        "cubes": " ".join(map(str, getattr(action, "cubes", ()))),
    }


def _inkblot_round(reveal: inkblot.Reveal, steps: list[_Step]) -> Iterator[Row]:
    def taken(*kinds: type[Action]) -> list[_Step]:
        return [step for step in steps if isinstance(step.move.action, kinds)]

    (written,), (award,) = taken(inkblot.Write), taken(inkblot.Award)
    card = {"round": reveal.number, "face": reveal.face, "category": reveal.category, "secret": reveal.secret}
    yield (
        "inkblot-rounds",
        card
        | {"turn": reveal.turn, "patient": written.actor, "place": reveal.place, "reason": written.move.reason}
        | {"questions": len(reveal.questions), "judge": award.actor}
        | {"lead": next((step.actor for step in taken(inkblot.TakeToken)), None)},
    )
    answers: list[_Step] = []
    for step in taken(inkblot.Answer, inkblot.Correct):
        answers = [*(answers[:-1] if isinstance(step.move.action, inkblot.Correct) else answers), step]
    for number, (question, ask, answer) in enumerate(
        zip(reveal.questions, taken(inkblot.Ask), answers, strict=True), 1
    ):
        asked = {"number": number, "doctor": ask.actor, "question": question.text, "reason": ask.move.reason}
        answered = {"patient": answer.actor, "yes": question.yes, "corrected": question.corrected}
        yield "inkblot-questions", card | asked | answered | {"answer_reason": answer.move.reason}
    authors = {step.move.seat: step.actor for step in taken(inkblot.Guess)}  # The last, if a guess was handed back.
    for guess in reveal.guesses:
        scored = {
            "is_lead": guess.doctor == reveal.lead,
            "cubes": guess.cubes,
            "bonus": int(guess.doctor == reveal.bonus),
        }
        yield (
            "inkblot-guesses",
            card | scored | {"doctor": authors[guess.doctor], "guess": guess.text, "reason": guess.reason},
        )


def _truth_round(reveal: truth.Reveal, seats: tuple[Seat, ...]) -> Iterator[Row]:
    roles = {role: getattr(reveal, role) for role in ("dealt_truth", "lab_fire", "accused", "holder")}
    yield (
        "truth-rounds",
        {
            "round": reveal.number,
            "players": sum(card is not None for card in reveal.dealt),
            **{role: Actor(seats[seat]) for role, seat in roles.items() if seat is not None},
            "caught": reveal.is_caught,
            "points": reveal.points,
            "reason": reveal.reason,
        },
    )
    for meeting in sorted(reveal.meetings, key=lambda meeting: meeting.number):
        asker_card, target_card = meeting.cards or (None, None)
        yield (
            "truth-approaches",
            {
                "round": reveal.number,
                "number": meeting.number,
                "seconds": round(meeting.at - reveal.started_at, 3),
                "asker": Actor(seats[meeting.asker]),
                "target": Actor(seats[meeting.target]),
                "question": meeting.question and meeting.question.text,
                "answer": meeting.answer,
                "ending": meeting.ending,
                "asker_card": asker_card,
                "target_card": target_card,
                "swapped": meeting.is_swap,
                "reason": meeting.reason,
            },
        )
