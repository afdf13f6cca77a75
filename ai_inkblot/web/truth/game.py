"""The Truth's side of the contract with the server."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from ai_inkblot.engine import GameLog, IllegalActionError, Move, Seat, TimedTable
from ai_inkblot.engine.codec import action_from
from ai_inkblot.games.truth import (
    Accuse,
    Answer,
    Approach,
    CallOff,
    Confirm,
    Depart,
    Draw,
    EndDay,
    Leave,
    Mark,
    NoGuess,
    Phase,
    Question,
    Setup,
    StartRound,
    State,
    TimeUp,
    Truth,
    View,
)
from ai_inkblot.games.truth.bank import load_bank, read_bank
from ai_inkblot.games.truth.setup import MAX_SEATS, MIN_SEATS
from ai_inkblot.hosts.match import Cue
from ai_inkblot.hosts.records import Json, Person
from ai_inkblot.hosts.seats import new_seed
from ai_inkblot.hosts.truth import host, pacing, seating
from ai_inkblot.hosts.truth.narration import USUAL_SEATS
from ai_inkblot.hosts.truth.options import TruthMatch, TruthSettings, round_seconds
from ai_inkblot.players.truth.pacing import TruthTable
from ai_inkblot.web.game import Game
from ai_inkblot.web.truth import payloads

_PLAYERS_MOVES = (Approach, Confirm, CallOff, Draw, Answer, Mark, Accuse)
_HOSTS_MOVES = (StartRound, TimeUp, NoGuess, EndDay, Leave)
_ADD_AI, _SIT_OUT, _SIT_IN = "add_ai", "sit_out", "sit_in"


class TruthGame(Game[TruthSettings, Setup, State, View]):
    title = "The Truth"
    blurb = "A quiz that lasts all day. One of you holds The Truth, and a right answer takes it."
    rules = Truth()
    settings_type = TruthSettings
    fewest, most, seats_when_alone = MIN_SEATS, MAX_SEATS, USUAL_SEATS
    idle_seconds = 3 * 24 * 3600  # A tournament may last a weekend.
    host_patience = 300  # Phones sleep for most of a round.

    def table(self, setup: Setup, log: GameLog, moves: Iterable[Move]) -> TruthTable:
        return TimedTable(Truth(), setup, log=log, moves=moves)

    def log_options(self) -> Json:
        return {"web": True}

    def read_upload(self, path: Path) -> Json:
        bank = read_bank(path)
        return {
            "questions": list(map(asdict, bank.questions)),
            "rows": bank.places,
            "skipped": bank.skipped,
            "remarks": bank.remarks,
            "readings": bank.guess.readings if bank.guess else [],
        }

    def describe_upload(self, upload: Json) -> Json:
        return {"rows": [], "skipped": [], "remarks": [], "readings": [], **upload}

    def setup(self, seats: Sequence[Seat], settings: TruthSettings, upload: Json | None, games_begun: int) -> Setup:
        seconds = round_seconds(settings, seats)
        return Setup(tuple(seats), _bank(upload), new_seed(), settings.rounds, seconds, settings.house_rule)

    def takes_settings(self, match: TruthMatch) -> bool:
        return host.takes_settings(match)

    def follow_settings(self, match: TruthMatch) -> None:
        host.follow_settings(match)

    def follow_upload(self, match: TruthMatch, upload: Json | None) -> None:
        host.change_bank(match, _bank(upload))

    def seats(self, state: State) -> Sequence[Seat | None]:
        return seating.seats(state)

    def owners(self, state: State) -> dict[int, str]:
        return {number: seat.name for number, seat in enumerate(state.seats) if not seat.is_ai}

    def is_between_rounds(self, match: TruthMatch) -> bool:
        return match.table.state.round is None

    def show(self, match: TruthMatch, person: Person | None) -> Json:
        return payloads.show(match, person)

    def cues(self, match: TruthMatch) -> Iterator[Cue]:
        return pacing.cues(match)

    def awaits_host(self, match: TruthMatch) -> bool:
        return match.table.state.phase is not Phase.APPROACHES

    def act(self, match: TruthMatch, person: Person, message: Json) -> None:
        pacing.timed(match).ring()
        kind = message.get("action")
        if message.get("round") not in (None, match.table.view().round_number):
            raise IllegalActionError("That was for an earlier round; look at the table again.")
        if kind in (_SIT_OUT, _SIT_IN):
            seating.set_resting(match, person, kind == _SIT_OUT)
        elif kind == _ADD_AI:
            host.preside(match, person, host.new_ai(match))
        elif kind in [each.kind for each in _HOSTS_MOVES]:
            host.preside(match, person, action_from(message, _HOSTS_MOVES))
        else:
            host.play(match, person, action_from(message, _PLAYERS_MOVES), message.get("approach"))

    def arrive(self, match: TruthMatch, person: Person) -> None:
        seating.catch_up(match)

    def sit(self, match: TruthMatch, person: Person, seat: int | None) -> None:
        seating.set_resting(match, person, False)

    def depart(self, match: TruthMatch, seat: int) -> None:
        if (now := match.table.state.round) and seat not in now.gone:
            match.table.announce(Depart(seat))

    def hand_over(self, match: TruthMatch, seat: int) -> None:
        raise IllegalActionError("No AI stands in at The Truth; sit out, or ask the host to add an AI between rounds.")


def _bank(upload: Json | None) -> tuple[Question, ...]:
    return tuple(Question(**each) for each in upload["questions"]) if upload else load_bank()


def create(_: object) -> TruthGame:
    return TruthGame()
