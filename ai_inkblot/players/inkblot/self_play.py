"""Games among AI players, and what they show about each kind of player. They say nothing about people."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from ai_inkblot.cards import full_deck
from ai_inkblot.engine import Seat, Table
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Card, Inkblot, Setup, State, Write
from ai_inkblot.players.inkblot.dealer import arrange
from ai_inkblot.players.inkblot.player import AIPlayer
from ai_inkblot.players.intervals import students_t
from ai_inkblot.players.personalities import LEVELS, PERSONALITIES

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind

HANDICAPS = ("blind", "deaf")


@dataclass(frozen=True)
class Entrant:
    """A level, and perhaps a handicap: blind to the picture, or deaf to the answers."""

    level: str = "normal"
    handicap: str = ""

    @classmethod
    def parse(cls, text: str) -> "Entrant":
        level, _, handicap = text.strip().lower().partition(":")
        if level not in LEVELS or handicap not in ("", *HANDICAPS):
            raise InkblotError(
                f"There is no level {text!r}; give easy, normal or hard, with :blind or :deaf if you wish."
            )
        return cls(level, handicap)

    def __str__(self) -> str:
        return f"{self.level}:{self.handicap}" if self.handicap else self.level


@dataclass(frozen=True)
class Game:
    entrants: tuple[Entrant, ...]  # By seat.
    state: State
    first_looks: tuple[tuple[int, bool], ...]  # A Doctor's seat, and whether it would have named the secret unaided.


@dataclass(frozen=True)
class Estimate:
    """A mean, and half the width of its 95% confidence interval if there were games enough to tell."""

    mean: float
    margin: float | None


def play_game(
    mind: "Mind", entrants: Sequence[Entrant], seed: object, *, cutthroat: bool = False, deal: str = "suited"
) -> Game:
    """Seats and personalities are drawn afresh, so that over many games they favour no entrant."""
    chance = random.Random(repr(seed))
    seated = tuple(chance.sample(entrants, len(entrants)))
    names = [personality.name for personality in chance.sample(PERSONALITIES, len(seated))]
    seats = tuple(Seat(name, name, entrant.level) for name, entrant in zip(names, seated, strict=True))
    deck = tuple(Card(card.face, card.category) for card in full_deck())
    setup = Setup(seats, deck, chance.randrange(10**9), cutthroat=cutthroat, deal=deal)
    players = {}
    for seat, (name, entrant) in enumerate(zip(names, seated, strict=True)):
        players[seat] = player = AIPlayer(mind, name, entrant.level, setup.seed + seat)
        player.doctor.blind, player.doctor.deaf = (entrant.handicap == handicap for handicap in HANDICAPS)
    table = Table(Inkblot(mind.screen, partial(arrange, mind.suits)), setup, players)
    first_looks = []
    while move := table.step():
        if isinstance(move.action, Write):
            for doctor in table.view().doctors:
                unaided = players[doctor].choose(replace(table.view(doctor), open_actions=("guess",)))
                first_looks.append((doctor, getattr(unaided and unaided.action, "text", "") == move.action.text))
    return Game(seated, table.state, tuple(first_looks))


def measure(games: Iterable[Game]) -> dict[Entrant, dict[str, Estimate]]:
    """For each kind of entrant: its points a round as a Doctor, its wins, and how often it names the secret."""
    samples: dict[Entrant, dict[str, list[list[float]]]] = defaultdict(lambda: defaultdict(list))
    for game in games:
        for entrant in dict.fromkeys(game.entrants):
            seats = {seat for seat, sitter in enumerate(game.entrants) if sitter == entrant}
            guesses = [(done, guess) for done in game.state.history for guess in done.guesses if guess.doctor in seats]
            samples[entrant]["points"].append([done.points(guess.doctor) for done, guess in guesses])
            samples[entrant]["wins"].append([seat in game.state.winners for seat in seats])
            samples[entrant]["named"].append([guess.text == done.secret for done, guess in guesses])
            samples[entrant]["unaided"].append([right for seat, right in game.first_looks if seat in seats])
    return {entrant: {name: estimate(values) for name, values in by.items()} for entrant, by in samples.items()}


def estimate(by_game: Sequence[Sequence[float]]) -> Estimate:
    """Rounds of one game are not independent, so the interval is that of a ratio of sums over games."""
    games, total = len(by_game), sum(map(len, by_game))
    mean = sum(map(sum, by_game)) / max(total, 1)
    if games < 2 or not total:
        return Estimate(mean, None)
    spread = sum((sum(values) - mean * len(values)) ** 2 for values in by_game) * games / (games - 1)
    return Estimate(mean, students_t(games - 1) * spread**0.5 / total)
