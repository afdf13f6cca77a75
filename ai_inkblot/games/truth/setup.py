"""Everything that is settled before the first deal."""

from dataclasses import dataclass
from typing import Final, Literal

from ai_inkblot.engine import Seat, SetupError
from ai_inkblot.engine.seats import check_seats
from ai_inkblot.games.truth.questions import Question

MIN_SEATS = 3
MAX_SEATS = 50
MAX_SEATS_IN_A_DAY = 200  # With those who have left.
MAX_ROUNDS = 10_000
MAX_QUESTIONS = 2000
DEFAULT_SECONDS = 3600
MIN_SECONDS = 5
MAX_SECONDS = 12 * 3600
WHOLE_ROUND: Final = "round"

HouseRule = int | Literal["round"] | None


@dataclass(frozen=True)
class Setup:
    """With no number of `rounds`, the day lasts until it is ended. `house_rule` is a wait in seconds (rule 11)."""

    seats: tuple[Seat, ...]
    questions: tuple[Question, ...]
    seed: int
    rounds: int | None = None
    seconds: int = DEFAULT_SECONDS
    house_rule: HouseRule = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "seats", tuple(self.seats))
        object.__setattr__(self, "questions", tuple(self.questions))
        check_seats(self.seats, MIN_SEATS, MAX_SEATS)
        if not 1 <= len(self.questions) <= MAX_QUESTIONS:
            raise SetupError(f"A bank cannot have {len(self.questions)} questions; give 1 to {MAX_QUESTIONS}.")
        if self.rounds is not None and self.rounds not in range(1, MAX_ROUNDS + 1):
            raise SetupError(f"A day cannot have {self.rounds} rounds; choose 1 to {MAX_ROUNDS}.")
        if self.seconds not in range(MIN_SECONDS, MAX_SECONDS + 1):
            raise SetupError(f"A round cannot last that long; choose {MIN_SECONDS} seconds to 12 hours.")
        if self.house_rule not in (None, WHOLE_ROUND) and self.house_rule not in range(1, MAX_SECONDS + 1):
            raise SetupError(f"The house rule's wait cannot be {self.house_rule}; choose 1 to {MAX_SECONDS} seconds.")
