"""Everything that is settled before the first card is turned."""

from dataclasses import dataclass

from ai_inkblot.engine import Seat, SetupError
from ai_inkblot.engine.seats import check_seats
from ai_inkblot.text import checked_text

MIN_SEATS = 3
MAX_SEATS = 10
DEFAULT_LAPS = 6
MAX_LAPS = 20
MAX_CATEGORY = 60
WINNING_SCORE = 10
DEALS = ("suited", "random")


@dataclass(frozen=True)
class Card:
    """A blot, which the rules never look at, and the category on its back."""

    face: str
    category: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "category", checked_text(self.category, "category", MAX_CATEGORY, SetupError))


@dataclass(frozen=True)
class Setup:
    seats: tuple[Seat, ...]
    deck: tuple[Card, ...]
    seed: int
    first_patient: int = 0
    cutthroat: bool = False
    max_laps: int = DEFAULT_LAPS
    deal: str = "random"  # With "suited", the table arranges the stack before each round (ruling 20).

    def __post_init__(self) -> None:
        object.__setattr__(self, "seats", tuple(self.seats))
        # Any object with a face and a category will do for a card.
        object.__setattr__(self, "deck", tuple(Card(card.face, card.category) for card in self.deck))
        check_seats(self.seats, MIN_SEATS, MAX_SEATS)
        if len(self.deck) < 2:
            raise SetupError("A round needs one card for the blot and one for the category; give at least 2 cards.")
        if self.first_patient not in range(len(self.seats)):
            raise SetupError(f"The first Patient must be one of the {len(self.seats)} seats.")
        if self.deal not in DEALS:
            raise SetupError(f"There is no deal called {self.deal!r}; choose {' or '.join(DEALS)}.")
        if self.max_laps not in range(1, MAX_LAPS + 1):
            raise SetupError(f"A round cannot have {self.max_laps} laps; choose 1 to {MAX_LAPS}.")
