"""Days among AI players, and how often their Lab Fire guesses right. They say nothing about people."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ai_inkblot.games.truth import Reveal, Setup, State
from ai_inkblot.players.intervals import clopper_pearson
from ai_inkblot.players.truth.pacing import TurnByTurn


@dataclass(frozen=True)
class HitRate:
    """The Lab Fire's right guesses, with an exact (Clopper-Pearson) 95% interval and the rate of a blind guess."""

    hits: int
    guesses: int
    rate: float
    low: float
    high: float
    chance: float


def play_day(setup: Setup, *, poker_faced: bool = False) -> Iterator[State]:
    """The state after each round. Every seat must be an AI's."""
    game = TurnByTurn(setup, poker_faced=poker_faced)
    while not game.table.is_over:
        game.step()
        if game.table.state.round is None:
            game.table.moves.clear()  # Nothing replays them, and a long day has millions.
            yield game.table.state


def hit_rate(rounds: Sequence[Reveal], players: int) -> HitRate:
    """Each round is dealt afresh, so the guesses are independent trials."""
    hits, count = sum(each.is_caught for each in rounds), len(rounds)
    low, high = clopper_pearson(hits, count)
    return HitRate(hits, count, hits / count, low, high, chance=1 / (players - 1))
