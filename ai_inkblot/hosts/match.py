"""A game among people who come and go, and what its table does by itself."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from ai_inkblot.engine import Seat, Table
from ai_inkblot.hosts.records import Json, Person, RoomRecord

if TYPE_CHECKING:
    from ai_inkblot.language.knowledge.corrections import Notebook


class Settings(BaseModel):
    """What the host chooses in the lobby. A game adds fields, each with a default."""

    model_config = {"extra": "forbid", "strict": True}

    level: Literal["easy", "normal", "hard"] = "normal"


SettingsT = TypeVar("SettingsT", bound=Settings)
SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


@dataclass(frozen=True)
class Match(Generic[SettingsT, SetupT, StateT, ViewT]):
    """A game in progress, and the people around it."""

    table: Table[SetupT, StateT, ViewT]
    settings: SettingsT
    record: RoomRecord
    seats_in: Callable[[StateT], Sequence[Seat | None]]
    away: frozenset[int]  # People, by id.
    is_attended: bool  # Whether any page is open on the table.
    notebooks: "Mapping[int, Notebook]"  # By id: where the browser that each person last came with keeps its lessons.

    @property
    def id(self) -> str:
        """Differs for every game, and tells nothing about it."""
        return Path(self.record.log or "").stem

    @property
    def notes(self) -> Json:
        """The game's own, for whatever is not a move. Only RESTING outlasts a game."""
        return self.record.notes

    @property
    def seats(self) -> Sequence[Seat | None]:
        return self.seats_in(self.table.state)

    @property
    def is_any_player_away(self) -> bool:
        return any(person.id in self.away and self.seat_of(person) is not None for person in self.record.people)

    def seat_of(self, person: Person | None) -> int | None:
        seated = (
            n for n, seat in enumerate(self.seats) if seat and not seat.is_ai and person and seat.name == person.name
        )
        return next(seated, None)

    def person_in(self, seat: int) -> Person | None:
        return next((person for person in self.record.people if self.seat_of(person) == seat), None)

    def is_host(self, person: Person | None) -> bool:
        return person is not None and person.id == self.record.host

    def clock(self, key: str) -> Json | None:
        """The deadline of the cue with that key, as the page's `clock` takes it."""
        deadline = self.record.deadlines.get(key)
        return deadline.model_dump() if deadline else None


@dataclass(frozen=True)
class Cue:
    """Something that the table does by itself, once, if the cue is still listed `seconds` after it first was.

    `think` runs during the wait, and `act(match, thought)` after both. A deadline is saved, so it falls at the same
    moment after a restart; its `think` starts when it falls. A cue that fails is tried again.
    """

    key: str
    seconds: float
    act: Callable[[Any, Any], object]
    think: Callable[[], Awaitable[Any]] | None = None
    is_deadline: bool = False
    not_before: float = 0  # A wall-clock time at which the wait begins, for a game whose rules keep their own clock.
