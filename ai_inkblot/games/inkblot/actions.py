"""What can be done in Inkblot. Each action checks its own form; the rules decide whether it may be done now."""

from dataclasses import dataclass
from typing import Literal

from ai_inkblot.engine import Action, InvalidActionError, Seat
from ai_inkblot.text import checked_text

MAX_ANSWER = 60
MAX_QUESTION = 200
MAX_PLACE = 100
CUBES = 3


def _tidy(action: object, field: str, what: str, limit: int) -> None:
    object.__setattr__(action, field, checked_text(getattr(action, field), what, limit, InvalidActionError))


@dataclass(frozen=True)
class Sight:
    """A thing seen in a card. The fields are as in `Write`."""

    text: str
    turn: int = 0
    place: str | None = None

    def __post_init__(self) -> None:
        _check_sight(self)


def _check_sight(sight: "Sight | Write") -> None:
    _tidy(sight, "text", "answer", MAX_ANSWER)
    if sight.place is not None:
        _tidy(sight, "place", "place", MAX_PLACE)
    if type(sight.turn) is not int or sight.turn not in range(4):
        raise InvalidActionError("A card has four sides; turn it 0, 1, 2 or 3 quarters.")


@dataclass(frozen=True)
class Write(Action):
    """The Patient's secret. `turn` is in quarter turns counter-clockwise.

    An AI adds the `place` on the card where it saw the thing, and the `others` that it might have chosen.
    """

    kind = "write"
    text: str
    turn: int = 0
    place: str | None = None
    others: tuple[Sight, ...] = ()

    def __post_init__(self) -> None:
        _check_sight(self)
        object.__setattr__(self, "others", tuple(self.others))


@dataclass(frozen=True)
class Ask(Action):
    kind = "ask"
    text: str

    def __post_init__(self) -> None:
        _tidy(self, "text", "question", MAX_QUESTION)


@dataclass(frozen=True)
class Pass(Action):
    kind = "pass"


@dataclass(frozen=True)
class _YesOrNo(Action):
    yes: bool

    def __post_init__(self) -> None:
        if not isinstance(self.yes, bool):
            raise InvalidActionError("The Patient answers only yes or no; give True or False.")


@dataclass(frozen=True)
class Answer(_YesOrNo):
    """`wording` is the question that an AI answered, where that is not quite the one asked."""

    kind = "answer"
    wording: str | None = None
    hedge: Literal["sometimes", "probably"] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.wording is not None:
            _tidy(self, "wording", "question", MAX_QUESTION)


@dataclass(frozen=True)
class CantSay(Action):
    """The Patient can say neither yes nor no, and the Doctor asks again. `offers` are questions that it can answer."""

    kind = "cant_say"
    offers: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        offers = (checked_text(offer, "question", MAX_QUESTION, InvalidActionError) for offer in self.offers)
        object.__setattr__(self, "offers", tuple(offers))


@dataclass(frozen=True)
class TakeBack(Action):
    """The Doctor withdraws a question that was answered in other words, and asks again."""

    kind = "take_back"


@dataclass(frozen=True)
class Correct(_YesOrNo):
    """Change the last answer to `yes`."""

    kind = "correct"


@dataclass(frozen=True)
class TakeToken(Action):
    """Call "I know it!"."""

    kind = "take_token"


@dataclass(frozen=True)
class Guess(Action):
    kind = "guess"
    text: str

    def __post_init__(self) -> None:
        _tidy(self, "text", "guess", MAX_ANSWER)


@dataclass(frozen=True)
class Award(Action):
    """The cubes for each of the shuffled guesses, by position."""

    kind = "award"
    cubes: tuple[int, ...]

    def __post_init__(self) -> None:
        listed = isinstance(self.cubes, list | tuple) and all(type(n) is int and n >= 0 for n in self.cubes)
        if not listed or sum(self.cubes) != CUBES:
            raise InvalidActionError(f"Give out exactly {CUBES} cubes: 3, or 2 and 1, or 1 each to three guesses.")
        object.__setattr__(self, "cubes", tuple(self.cubes))


@dataclass(frozen=True)
class TimeOut(Action):
    """The seat's time ran out, so its next move was made for it."""

    kind = "time_out"
    by_ai: bool = False  # An AI chose that move, so it is not the player's own words.


@dataclass(frozen=True)
class HandOver(Action):
    """Another player takes the seat as it stands, score and all."""

    kind = "hand_over"
    to: Seat


@dataclass(frozen=True)
class ShuffleDeck(Action):
    """The table puts the loose cards, by their place in the deck, under the stack in this order."""

    kind = "shuffle_deck"
    order: tuple[int, ...]


@dataclass(frozen=True)
class Arrange(Action):
    """The table brings two cards to the top of the stack: one for its blot, and under it one for its back."""

    kind = "arrange"
    blot: int
    back: int


@dataclass(frozen=True)
class Deal(Action):
    """The table turns over the top card."""

    kind = "deal"


@dataclass(frozen=True)
class ShuffleGuesses(Action):
    """The table lays out the guesses of these seats in this order."""

    kind = "shuffle_guesses"
    order: tuple[int, ...]


ACTION_TYPES: dict[str, type[Action]] = {
    action.kind: action
    for action in (
        *(Write, Ask, Pass, Answer, CantSay, TakeBack, Correct, TakeToken, Guess, Award),
        *(TimeOut, HandOver, ShuffleDeck, Arrange, Deal, ShuffleGuesses),
    )
}
