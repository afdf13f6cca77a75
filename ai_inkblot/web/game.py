"""The contract between the server and a game.

Plain methods run one at a time for each table, on a thread, and may write to the disk. What they change in
`match.notes` is saved when they return and dropped if they raise. `async` methods run on the event loop while the
table goes on, so they change nothing and send slow work elsewhere. An `InkblotError` is shown to whoever asked.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Generic

from ai_inkblot.engine import GameLog, IllegalActionError, InvalidActionError, Move, Rules, Seat, Table
from ai_inkblot.engine.codec import NOT_UNDERSTOOD
from ai_inkblot.hosts.match import Cue, Match, SettingsT, SetupT, StateT, ViewT
from ai_inkblot.hosts.records import Json, Person
from ai_inkblot.hosts.seats import ai_seats, new_seed
from ai_inkblot.web.limits import RequestError


class Game(ABC, Generic[SettingsT, SetupT, StateT, ViewT]):
    """One object serves every table of its game, so it keeps nothing about any of them."""

    title: str
    blurb: str
    rules: Rules[SetupT, StateT, ViewT]
    settings_type: type[SettingsT]
    fewest: int
    most: int
    seats_when_alone: int
    idle_seconds: float  # A table closes when no person has done anything for this long.
    host_patience: float = 30  # Seconds, before an absent host's job passes on.

    @abstractmethod
    def setup(self, seats: Sequence[Seat], settings: SettingsT, upload: Json | None, games_begun: int) -> SetupT: ...

    @abstractmethod
    def seats(self, state: StateT) -> Sequence[Seat | None]:
        """Who holds each seat now, with None for one given up. A person's seat has their name."""

    @abstractmethod
    def show(self, match: Match[SettingsT, SetupT, StateT, ViewT], person: Person | None) -> Json:
        """All that this person is sent about the game. None is a shared screen."""

    @abstractmethod
    def act(self, match: Match[SettingsT, SetupT, StateT, ViewT], person: Person, message: Json) -> None:
        """The message is as it came from the page, and the person may have no seat."""

    @abstractmethod
    def cues(self, match: Match[SettingsT, SetupT, StateT, ViewT]) -> Iterable[Cue]:
        """The AI moves and deadlines now pending. Asked after every change."""

    @abstractmethod
    def hand_over(self, match: Match[SettingsT, SetupT, StateT, ViewT], seat: int) -> None:
        """Give a person's seat to an AI."""

    @abstractmethod
    def sit(self, match: Match[SettingsT, SetupT, StateT, ViewT], person: Person, seat: int | None) -> None:
        """Someone who is watching asks for that seat, or for any."""

    def owners(self, state: StateT) -> Mapping[int, str]:
        """By seat, the person whom it is kept for, even if they have left. No other key can take their name."""
        return {number: seat.name for number, seat in enumerate(self.seats(state)) if seat and not seat.is_ai}

    def is_between_rounds(self, match: Match[SettingsT, SetupT, StateT, ViewT]) -> bool:
        """Whether no seat holds a secret, so that a place may go to another browser."""
        return False

    def arrive(self, match: Match[SettingsT, SetupT, StateT, ViewT], person: Person) -> None:
        """Someone has joined, or come back, in the middle of the game. Unless this seats them, they watch."""

    def depart(self, match: Match[SettingsT, SetupT, StateT, ViewT], seat: int) -> None:
        """The person in the seat is leaving the table, or being removed."""
        self.hand_over(match, seat)

    def restored(self, setup: SetupT) -> SetupT:
        """A saved game's setup as it is to go on, if that has to follow something that has moved."""
        return setup

    def table(self, setup: SetupT, log: GameLog, moves: Sequence[Move]) -> Table[SetupT, StateT, ViewT]:
        return Table(self.rules, setup, log=log, moves=moves)

    def is_finished(self, match: Match[SettingsT, SetupT, StateT, ViewT]) -> bool:
        return match.table.is_over

    def awaits_host(self, match: Match[SettingsT, SetupT, StateT, ViewT]) -> bool:
        """Whether play has stopped for the host. Their absence then counts even while every other phone sleeps."""
        return False

    def ai_seat(self, settings: SettingsT, taken: Iterable[str]) -> Seat:
        return next(ai_seats(settings.level, new_seed(), taken))

    def usual_settings(self) -> Json:
        """Those that a new table starts with, where this server's differ from the defaults."""
        return {}

    def log_options(self) -> Json:
        return {}

    def read_upload(self, path: Path) -> Json:
        """What `setup` needs from the host's file, which has the name that the host gave it."""
        raise IllegalActionError(f"{self.title} takes no file; start the game as it is.")

    def describe_upload(self, upload: Json) -> Json:
        """What the host is shown of their file."""
        return {}

    def takes_settings(self, match: Match[SettingsT, SetupT, StateT, ViewT]) -> bool:
        """Whether the host may change the settings and the file just now. If so, the next two are called."""
        return False

    def follow_settings(self, match: Match[SettingsT, SetupT, StateT, ViewT]) -> None:
        """The match has the new ones."""

    def follow_upload(self, match: Match[SettingsT, SetupT, StateT, ViewT], upload: Json | None) -> None:
        """None if the host has taken their file away."""

    async def vet(self, match: Match[SettingsT, SetupT, StateT, ViewT], person: Person, message: Json) -> None:
        """Refuse a message before `act` gets it, on grounds that are slow to check. It may tidy the message."""

    async def consult(self, match: Match[SettingsT, SetupT, StateT, ViewT], person: Person, message: Json) -> Json:
        """Answer a question from one page."""
        raise InvalidActionError(NOT_UNDERSTOOD)

    async def picture(self, match: Match[SettingsT, SetupT, StateT, ViewT], name: str) -> bytes:
        """A JPEG that anyone at the table may see, and that never changes under that name."""
        raise RequestError(404, "There is no such picture at this table; reload the page.")

    async def open(self) -> None:
        """The server is starting."""

    async def close(self) -> None:
        """The server is stopping."""
