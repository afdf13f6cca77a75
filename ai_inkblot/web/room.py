"""One table as it is on the disk: its people and settings, and the game being played. No sockets or timers here."""

import contextlib
import json
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ai_inkblot.engine import GameLog, IllegalActionError, SaveError, Seat, SetupError, Table
from ai_inkblot.hosts.match import Cue, Match, Settings
from ai_inkblot.hosts.records import (
    RESTING,
    Deadline,
    Json,
    Person,
    RoomRecord,
    hashed,
    read_json,
    write_whole,
)
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.web.game import Game
from ai_inkblot.web.limits import Limits

Result = TypeVar("Result")
AnyGame = Game[Any, Any, Any, Any]
AnyMatch = Match[Any, Any, Any, Any]


class Room:
    """Every change goes through `transact`, one at a time."""

    def __init__(self, game: AnyGame, record: RoomRecord, folder: Path, limits: Limits) -> None:
        self.game, self.record, self.limits = game, record, limits
        self.path = folder / f"{record.code}.json"
        self.online: frozenset[int] = frozenset()
        self.away: frozenset[int] = frozenset()
        self.lit_screens: frozenset[str] = frozenset()  # The browsers in which a shared screen is open.
        self.is_attended = False
        self.notebooks: dict[int, Notebook] = {}
        self.active_at = time.time()
        self.cues: dict[str, Cue] = {}
        self._missed: tuple[int, float] | None = None  # The host, and when someone found them absent.
        self._upload_path = self.path.with_suffix(".upload")
        self._saved = record.model_dump_json()
        self._table: Table[Any, Any, Any] | None = None
        self._log: GameLog | None = None

    def resume(self) -> None:
        """Go on from the last accepted move."""
        self.active_at = self.path.stat().st_mtime
        if self.log_path:
            self._log, saved = GameLog.reopen(self.log_path, self.game.rules)
            self.active_at = max(self.active_at, self.log_path.stat().st_mtime)
            if (setup := self.game.restored(saved.setup)) != saved.setup:
                self._log.amend(setup)
            self._table = self.game.table(setup, self._log, saved.moves)

    @property
    def log_path(self) -> Path | None:
        return self.path.parent / "games" / self.record.log if self.record.log else None

    @property
    def settings(self) -> Settings:
        settings: Settings = self.game.settings_type.model_validate_json(json.dumps(self.record.settings))
        return settings

    @property
    def match(self) -> AnyMatch | None:
        if self._table is None:
            return None
        return Match(
            self._table, self.settings, self.record, self.game.seats, self.away, self.is_attended, self.notebooks
        )

    @property
    def match_in_play(self) -> AnyMatch | None:
        return match if (match := self.match) and not self.game.is_finished(match) else None

    def require_match(self) -> AnyMatch:
        if match := self.match:
            return match
        raise IllegalActionError("No game is being played; wait for the host to start one.")

    def person(self, person_id: int) -> Person:
        for person in self.record.people:
            if person.id == person_id:
                return person
        raise IllegalActionError("That person is no longer at the table.")

    def holder_of(self, key: str) -> Person | None:
        wanted = hashed(key)
        return next((person for person in self.record.people if secrets.compare_digest(person.key_hash, wanted)), None)

    def owners(self) -> Mapping[int, str]:
        return self.game.owners(self._table.state) if self._table else {}

    def place_names(self) -> list[str]:
        """Every name that is somebody's, whether or not they are here."""
        return list(dict.fromkeys([*(person.name for person in self.record.everyone), *self.owners().values()]))

    def names(self) -> list[str]:
        seats = match.seats if (match := self.match_in_play) else [*self.lineup(), *self.record.ai_seats]
        return self.place_names() + [seat.name for seat in seats if seat]

    def unheld_places(self) -> list[str]:
        """The names of those with no page open."""
        held = {person.name for person in self.record.people if person.id in self.online}
        return [name for name in self.place_names() if name not in held]

    def browsers_here(self) -> set[str]:
        return self._browsers_of(self.record.people)

    def is_barred(self, browser: str) -> bool:
        """Two tabs can be two people, so a browser is not barred while one of them is still at the table."""
        return browser in self._browsers_of(self.record.removed) - self.browsers_here()

    def _browsers_of(self, people: list[Person]) -> set[str]:
        return {self.record.browsers[person.id] for person in people if person.id in self.record.browsers}

    def lineup(self) -> list[Seat]:
        """Who would play if a game began now. People come before AI players, and the longest here first."""
        people = [each for each in self.record.people if each.id not in self.record.notes.get(RESTING, ())]
        ai_seats = self.record.ai_seats
        if match := self.match:
            people = [each for each in people if each.id not in self.away or match.seat_of(each) is not None]
            ai_seats = self.ai_seats_to_keep(match, people)
        level = self.settings.level
        seats = [Seat(person.name) for person in people] + [replace(seat, level=level) for seat in ai_seats]
        return seats[: self.game.most]

    def ai_seats_to_keep(self, match: AnyMatch, players: list[Person]) -> list[Seat]:
        """An AI that stood in for one of the next game's players is no longer needed."""
        names, owners = {person.name for person in players}, self.owners()
        seats = enumerate(match.seats)
        return [seat for number, seat in seats if seat and seat.is_ai and owners.get(number) not in names]

    def begin(self) -> None:
        seats, record = self.lineup(), self.record
        if len(seats) < self.game.fewest:
            cure = "add an AI player or invite someone"
            if record.notes.get(RESTING):
                cure = "have those who sit out ask to be dealt in, or add an AI player in the lobby"
            raise SetupError(f"{self.game.title} needs {self.game.fewest} players; {cure}.")
        setup = self.game.setup(seats, self.settings, self.upload(), record.games_begun)
        self.end()
        record.games_begun += 1
        record.log = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{record.code}-{secrets.token_hex(3)}.jsonl"
        assert self.log_path is not None
        self._log = GameLog.create(self.log_path, self.game.rules, setup, self.game.log_options())
        self._table = self.game.table(setup, self._log, ())

    def end(self) -> None:
        """Back to the lobby. The log stays, for `replay`."""
        if match := self.match:
            self.record.ai_seats = self.ai_seats_to_keep(match, self.record.people)
        self._table = self._log = self.record.log = None
        self.record.notes = {name: note for name, note in self.record.notes.items() if name == RESTING}
        self.record.deadlines, self.record.left = {}, []

    def upload(self) -> Json | None:
        return read_json(self._upload_path) if self.record.upload else None

    def keep_upload(self, name: str, content: Json) -> None:
        if match := self.match:
            self.game.follow_upload(match, content)
        write_whole(self._upload_path, json.dumps(content))
        self.record.upload = name

    def transact(self, work: Callable[[], Result]) -> Result:
        """Do the work and save what it changed. If it fails, only moves already in the log remain of it."""
        table, log = self._table, self._log
        try:
            result = work()
            self._list_cues()
            if (text := self.record.model_dump_json()) != self._saved:
                write_whole(self.path, text)
                self._saved = text
        except BaseException:
            if self._log and self._log is not log:
                self._log.close()
            self.record, self._table, self._log = RoomRecord.model_validate_json(self._saved), table, log
            self._list_cues()
            raise
        if table and log and log is not self._log:
            _put_away(table, log)
        return result

    def release(self) -> None:
        if self._log:
            self._log.close()

    def forget(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
            self._upload_path.unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"Cannot delete {self.path} ({error.strerror}); check its permissions.") from None
        if self._table and self._log:
            _put_away(self._table, self._log)

    def _list_cues(self) -> None:
        match, known = self.match, self.record.deadlines
        cues = list(self.game.cues(match)) if match else []
        self.record.deadlines = {
            cue.key: known.get(cue.key) or Deadline(ends_at=time.time() + cue.seconds, seconds=cue.seconds)
            for cue in cues
            if cue.is_deadline
        }
        self.cues = {f"{self.record.log} {cue.key}": cue for cue in cues} | {cue.key: cue for cue in self._absences()}

    def _absences(self) -> list[Cue]:
        def mark_away(_: object, __: object, person_id: int) -> None:
            self.away |= {person_id}

        missing = {person.id for person in self.record.people} - self.online - self.away
        away_at = time.time() + self.limits.away_seconds
        cues = [Cue(f"away {each}", 0, partial(mark_away, person_id=each), not_before=away_at) for each in missing]
        if (missed_at := self._host_missed_at()) and self.online:
            host_at = missed_at + self.game.host_patience
            cues.append(Cue(f"host {self.record.host}", 0, lambda *_: self.choose_host(), not_before=host_at))
        return cues

    def _host_missed_at(self) -> float | None:
        host = self.record.host
        if host in self.online or not (self.online or self._is_host_awaited()):
            self._missed = None
        elif self._missed is None or self._missed[0] != host:
            self._missed = (host, time.time()) if self.online else None
        return self._missed[1] if self._missed else None

    def _is_host_awaited(self) -> bool:
        is_asked = self.record.comebacks or not all(screen.is_let_in for screen in self.record.screens)
        return bool(is_asked) or (match := self.match_in_play) is None or self.game.awaits_host(match)

    def take_over_at(self) -> float | None:
        """When someone else may make themselves the host, if the table is waiting for one who is away."""
        if self._missed and self.record.host in self.away and self._is_host_awaited():
            return self._missed[1] + self.limits.take_over_seconds
        return None

    def fitness_to_host(self, person: Person) -> tuple[bool, bool]:
        """Best is someone who is here, and who is playing if anyone is."""
        match = self.match
        return person.id in self.online, match is not None and match.seat_of(person) is not None

    def choose_host(self) -> None:
        self.record.host = max(self.record.people, key=self.fitness_to_host).id


def _put_away(table: Table[Any, Any, Any], log: GameLog) -> None:
    """A game in which nobody moved is not worth keeping."""
    log.close()
    if all(move.seat is None for move in table.moves):
        with contextlib.suppress(OSError):
            log.path.unlink()
