"""The contract between a game's rules, its players and the table."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar, runtime_checkable

from ai_inkblot.text import one_line

SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
ViewT_co = TypeVar("ViewT_co", covariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)


@dataclass(frozen=True)
class Action:
    """Something done in a game. A malformed one raises `InvalidActionError` as it is made."""

    kind: ClassVar[str]


@dataclass(frozen=True)
class Decision:
    """A player's action, and the thinking behind it for the others to read once it is no longer secret."""

    action: Action
    reason: str = ""


@dataclass(frozen=True)
class Move:
    """An action and who took it. Shuffles, deals and time-outs are the table's own, with no seat.

    `at` is the time in seconds, at a table that keeps a clock.
    """

    seat: int | None
    action: Action
    reason: str = ""
    at: float | None = None

    def __post_init__(self) -> None:
        # Reasons quote what players typed, and may come from somebody else's saved game.
        object.__setattr__(self, "reason", "\n".join(map(one_line, self.reason.splitlines())))


class Player(Protocol[ViewT_contra]):
    def choose(self, view: ViewT_contra, /) -> Decision | None:
        """What to do, or None for nothing now. A player is asked whenever any action is open to it."""


@runtime_checkable
class Listener(Protocol):
    """A player that wants to know why an action came back. It is then asked to choose again."""

    def handed_back(self, action: Action, reason: str, /) -> None: ...


class Rules(Protocol[SetupT, StateT, ViewT_co]):
    """A game as pure functions of an immutable state. Setups and actions are dataclasses, so they can be logged."""

    @property
    def name(self) -> str: ...

    @property
    def version(self) -> int:
        """Raised whenever an old log would replay differently."""

    @property
    def setup_type(self) -> type[SetupT]: ...

    @property
    def action_types(self) -> Mapping[str, type[Action]]: ...

    def start(self, setup: SetupT) -> StateT: ...

    def seed(self, state: StateT) -> int: ...

    def chance(self, state: StateT) -> Action | None:
        """The shuffle or deal that is due, if any."""

    def apply(self, state: StateT, move: Move) -> StateT:
        """The state after the move, or `IllegalActionError`."""

    def vet(self, state: StateT, move: Move) -> None:
        """Refuse a legal move on grounds that need a model. Replays skip this."""

    def open_actions(self, state: StateT, seat: int) -> tuple[str, ...]:
        """The kinds of action that the seat may take now."""

    def waiting_for(self, state: StateT) -> tuple[int, ...]:
        """The seats without whom the game cannot go on."""

    def is_over(self, state: StateT) -> bool: ...

    def view(self, state: StateT, seat: int | None) -> ViewT_co:
        """What the seat may know; with None, what an onlooker may."""


@runtime_checkable
class FreeTries(Protocol):
    """Rules under which some tries cost nothing, and which therefore limit how many a program may have."""

    def forfeit(self, state: Any, move: Move, handed_back: int) -> Move | None:
        """What is played in place of the move, if the seat has had too many tries.

        `handed_back` counts those of this turn that left no trace in the state.
        """


def seeded_order(items: list[int], *seed: object) -> tuple[int, ...]:
    """The items shuffled, the same way for the same seed in any process."""
    return tuple(random.Random(repr(seed)).sample(items, len(items)))
