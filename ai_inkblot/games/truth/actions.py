"""What can be done in The Truth. Each action checks its own form; the rules decide whether it may be done now."""

from dataclasses import dataclass
from enum import StrEnum

from ai_inkblot.engine import Action, InvalidActionError, Seat
from ai_inkblot.games.truth.questions import MAX_ANSWER, Question
from ai_inkblot.games.truth.setup import HouseRule
from ai_inkblot.text import checked_text


class Card(StrEnum):
    TRUTH = "truth"
    LAB_FIRE = "lab_fire"
    SCIENTIST = "scientist"


@dataclass(frozen=True)
class _AboutPlayer(Action):
    player: int

    def __post_init__(self) -> None:
        if type(self.player) is not int:
            raise InvalidActionError("A player is named by a seat number; choose one from the table.")


@dataclass(frozen=True)
class Approach(_AboutPlayer):
    kind = "approach"


@dataclass(frozen=True)
class Confirm(Action):
    """The player who was approached agrees that the two have met."""

    kind = "confirm"


@dataclass(frozen=True)
class CallOff(Action):
    kind = "call_off"


@dataclass(frozen=True)
class Draw(Action):
    """The asker takes the next question from the bank, in place of asking one aloud."""

    kind = "draw"


@dataclass(frozen=True)
class Answer(Action):
    kind = "answer"
    text: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", checked_text(self.text, "answer", MAX_ANSWER, InvalidActionError))


@dataclass(frozen=True)
class Mark(Action):
    kind = "mark"
    right: bool

    def __post_init__(self) -> None:
        if not isinstance(self.right, bool):
            raise InvalidActionError("An answer is right or wrong; give True or False.")


@dataclass(frozen=True)
class Wait(Action):
    """Let a chance to approach go by. It changes nothing, but tells a resumed game how far the round had got."""

    kind = "wait"


@dataclass(frozen=True)
class Accuse(_AboutPlayer):
    """The Lab Fire's guess."""

    kind = "accuse"


# The rest are the table's own.


@dataclass(frozen=True)
class StartRound(Action):
    kind = "start_round"


@dataclass(frozen=True)
class Deal(Action):
    """A card for each seat, or None for one whose player is away."""

    kind = "deal"
    cards: tuple[Card | None, ...]


@dataclass(frozen=True)
class ShuffleQuestions(Action):
    """The order in which the bank is drawn."""

    kind = "shuffle_questions"
    order: tuple[int, ...]


@dataclass(frozen=True)
class Lapse(_AboutPlayer):
    """That player's approach has been open too long."""

    kind = "lapse"


@dataclass(frozen=True)
class TimeUp(Action):
    kind = "time_up"


@dataclass(frozen=True)
class NoGuess(Action):
    """The round is scored without the Lab Fire, who cannot be found."""

    kind = "no_guess"
    is_absent: bool = False  # They have left, or may be away, so nobody need wait the minute (rule 18).


@dataclass(frozen=True)
class Join(Action):
    """A newcomer takes a new seat. Someone who has left gets their old one back, with its points."""

    kind = "join"
    who: Seat


@dataclass(frozen=True)
class Leave(_AboutPlayer):
    kind = "leave"


@dataclass(frozen=True)
class Depart(_AboutPlayer):
    """That player has gone in the middle of a round (rule 17)."""

    kind = "depart"


@dataclass(frozen=True)
class Return(_AboutPlayer):
    kind = "return"


@dataclass(frozen=True)
class PassOn(_AboutPlayer):
    """The Truth goes from a player who has gone to this Scientist, drawn by lot."""

    kind = "pass_on"


@dataclass(frozen=True)
class Configure(Action):
    """The settings for the rounds to come. With no `questions`, the bank stays."""

    kind = "configure"
    rounds: int | None
    seconds: int
    house_rule: HouseRule
    questions: tuple[Question, ...] = ()


@dataclass(frozen=True)
class EndDay(Action):
    kind = "end_day"


PLAYER_ACTIONS = (Approach, Confirm, CallOff, Draw, Answer, Mark, Wait, Accuse)
_TABLE_ACTIONS = (
    StartRound,
    Deal,
    ShuffleQuestions,
    Lapse,
    TimeUp,
    NoGuess,
    Join,
    Leave,
    Depart,
    Return,
    PassOn,
    Configure,
    EndDay,
)
ACTION_TYPES: dict[str, type[Action]] = {action.kind: action for action in (*PLAYER_ACTIONS, *_TABLE_ACTIONS)}
