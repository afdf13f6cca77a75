"""The Truth's side of the contract with the server."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from ai_inkblot.engine import Action, GameLog, IllegalActionError, Move, Seat, TimedTable
from ai_inkblot.games.truth import (
    Accuse,
    Answer,
    Approach,
    CallOff,
    Configure,
    Confirm,
    Depart,
    Draw,
    EndDay,
    Join,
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
from ai_inkblot.hosts.seats import new_seed
from ai_inkblot.hosts.truth.narration import USUAL_SEATS
from ai_inkblot.players.truth.pacing import TruthTable
from ai_inkblot.web.game import Cue, Game, action_from
from ai_inkblot.hosts.records import Json, Person
from ai_inkblot.web.truth import pacing, payloads, seating
from ai_inkblot.hosts.truth.options import TruthMatch, TruthSettings, next_round_seconds, round_seconds

_PLAYERS_MOVES = (Approach, Confirm, CallOff, Draw, Answer, Mark, Accuse)
_HOSTS_MOVES = (StartRound, TimeUp, NoGuess, EndDay, Leave)
_ADD_AI, _SIT_OUT, _SIT_IN = "add_ai", "sit_out", "sit_in"
_MOST_BANK_BYTES = 7_000_000  # With the first bank, that leaves a log room for its moves.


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
        return {"questions": list(map(asdict, bank.questions)), "rows": bank.places, "skipped": bank.skipped}

    def describe_upload(self, upload: Json) -> Json:
        return {"rows": [], "skipped": [], **upload}

    def setup(self, seats: Sequence[Seat], settings: TruthSettings, upload: Json | None, games_begun: int) -> Setup:
        seconds = round_seconds(settings, seats)
        return Setup(tuple(seats), _bank(upload), new_seed(), settings.rounds, seconds, settings.house_rule)

    def takes_settings(self, match: TruthMatch) -> bool:
        return match.table.state.phase is Phase.BETWEEN

    def follow_settings(self, match: TruthMatch) -> None:
        state, settings = match.table.state, match.settings
        wanted = settings.rounds, next_round_seconds(match), settings.house_rule
        if wanted != (state.setup.rounds, state.setup.seconds, state.setup.house_rule):
            match.table.announce(Configure(*wanted))
        for seat in state.present:
            if (who := state.seats[seat]).is_ai and who.level != settings.level:
                match.table.announce(Leave(seat))
                match.table.announce(Join(replace(who, level=settings.level)))

    def follow_upload(self, match: TruthMatch, upload: Json | None) -> None:
        setup, bank = match.table.state.setup, _bank(upload)
        banks = [bank, *(move.action.questions for move in match.table.moves if isinstance(move.action, Configure))]
        if sum(len(json.dumps(asdict(question))) for each in banks for question in each) > _MOST_BANK_BYTES:
            raise IllegalActionError("This day's record cannot hold more questions; end the day, and start another.")
        if bank != setup.questions:
            match.table.announce(Configure(setup.rounds, setup.seconds, setup.house_rule, bank))

    def seats(self, state: State) -> Sequence[Seat | None]:
        present = set(state.present)
        return [seat if number in present else None for number, seat in enumerate(state.seats)]

    def show(self, match: TruthMatch, person: Person | None) -> Json:
        return payloads.show(match, person)

    def cues(self, match: TruthMatch) -> Iterator[Cue]:
        return pacing.cues(match)

    def awaits_host(self, match: TruthMatch) -> bool:
        return match.table.state.phase is not Phase.APPROACHES

    def act(self, match: TruthMatch, person: Person, message: Json) -> None:
        pacing.timed(match).ring()
        kind, seat = message.get("action"), match.seat_of(person)
        view = match.table.view(seat)
        if message.get("round") not in (None, view.round_number):
            raise IllegalActionError("That was for an earlier round; look at the table again.")
        if kind in (_SIT_OUT, _SIT_IN):
            seating.set_resting(match, person, kind == _SIT_OUT)
        elif kind in (_ADD_AI, *(each.kind for each in _HOSTS_MOVES)):
            if not match.is_host(person):
                raise IllegalActionError("Only the host may do that; ask them.")
            self._preside(match, self._new_ai(match) if kind == _ADD_AI else action_from(message, _HOSTS_MOVES))
        else:
            action = action_from(message, _PLAYERS_MOVES)
            if seat is None:
                raise IllegalActionError("You are watching; you can be dealt in when the next round starts.")
            if view.approach and message.get("approach") not in (None, view.approach.number):
                raise IllegalActionError("That approach is over and another has begun; look again.")
            match.table.act(seat, action)

    def arrive(self, match: TruthMatch, person: Person) -> None:
        seating.catch_up(match)

    def sit(self, match: TruthMatch, person: Person, seat: int | None) -> None:
        seating.set_resting(match, person, False)

    def depart(self, match: TruthMatch, seat: int) -> None:
        if (now := match.table.state.round) and seat not in now.gone:
            match.table.announce(Depart(seat))

    def hand_over(self, match: TruthMatch, seat: int) -> None:
        raise IllegalActionError("No AI stands in at The Truth; sit out, or ask the host to add an AI between rounds.")

    def _new_ai(self, match: TruthMatch) -> Join:
        taken = [person.name for person in match.record.people] + [seat.name for seat in match.table.state.seats]
        return Join(self.ai_seat(match.settings, taken))

    def _preside(self, match: TruthMatch, action: Action) -> None:
        table = pacing.timed(match)
        seating.catch_up(match)
        if isinstance(action, StartRound) and self.takes_settings(match):
            self.follow_settings(match)  # The usual length goes by who is there now.
        rested = match.person_in(action.player) if isinstance(action, Leave) else None
        table.announce(NoGuess() if isinstance(action, NoGuess) else action)  # Absence is not the host's to claim.
        if rested:
            seating.set_resting(match, rested, True)


def _bank(upload: Json | None) -> tuple[Question, ...]:
    return tuple(Question(**each) for each in upload["questions"]) if upload else load_bank()


def create(_: object) -> TruthGame:
    return TruthGame()
