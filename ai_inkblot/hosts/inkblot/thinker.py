"""All of hosting Inkblot that needs the model. It is slow, so a front end calls it from a thread or a process."""

from typing import TYPE_CHECKING

from ai_inkblot import players
from ai_inkblot.engine import Decision, Seat
from ai_inkblot.games.inkblot import View
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.questions import check_question

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind


class Thinker:
    def __init__(self, minds: Minds) -> None:
        self.minds = minds

    @property
    def mind(self) -> "Mind":
        return self.minds.taught()

    def categories(self) -> list[str]:
        return self.mind.categories()

    def player(self, seat: Seat, seed: int) -> players.AIPlayer:
        assert seat.personality and seat.level
        return players.AIPlayer(self.mind, seat.personality, seat.level, seed)

    def choose(self, seat: Seat, seed: int, view: View) -> Decision | None:
        return self.player(seat, seed).choose(view)

    def suits(self, face: str) -> dict[str, float]:
        return self.mind.suits(face)

    def check_question(self, question: str, category: str) -> None:
        """Call it before a person's question is played. An AI Doctor checks its own."""
        check_question(self.mind, question, category)

    def fits(self, text: str, category: str) -> bool | None:
        return self.mind.fits(text, category)

    def suggest(self, category: str, clues: tuple[tuple[str, bool], ...], variety: str) -> list[str]:
        from ai_inkblot.hosts.inkblot.suggestions import suggestions

        return suggestions(self.mind, category, clues, variety)
