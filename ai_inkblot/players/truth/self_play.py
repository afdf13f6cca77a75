"""Days among AI players, and how often their Lab Fire guesses right. They say nothing about people."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ai_inkblot.engine import TimedTable
from ai_inkblot.games.truth import Reveal, Setup, StartRound, State, Truth
from ai_inkblot.players.intervals import clopper_pearson
from ai_inkblot.players.truth.pacing import TruthTable, turns
from ai_inkblot.players.truth.player import TruthPlayer, player_for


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
    now = 0.0  # The clock jumps from turn to turn.
    table: TruthTable = TimedTable(Truth(), setup, clock=lambda: now)
    players = {seat: player_for(table.state, seat, poker_faced=poker_faced) for seat in table.state.present}
    while not table.is_over:
        table.announce(StartRound())
        for turn in turns(table.state):
            now = turn.at
            if decision := players[turn.seat].take_turn(table.view(turn.seat), now, now):
                table.act(turn.seat, decision.action, decision.reason)
                _play_out(table, players)
        now = table.next_alarm or now
        table.ring()
        _play_out(table, players)
        table.moves.clear()  # Nothing replays them, and a long day has millions.
        yield table.state


def _play_out(table: TruthTable, players: dict[int, TruthPlayer]) -> None:
    """The rest of an approach, or the guess."""
    while awaited := table.waiting_for:
        decision = players[awaited[0]].choose(table.view(awaited[0]))
        assert decision is not None
        table.act(awaited[0], decision.action, decision.reason)


def hit_rate(rounds: Sequence[Reveal], players: int) -> HitRate:
    """Each round is dealt afresh, so the guesses are independent trials."""
    hits, count = sum(each.is_caught for each in rounds), len(rounds)
    low, high = clopper_pearson(hits, count)
    return HitRate(hits, count, hits / count, low, high, chance=1 / (players - 1))
