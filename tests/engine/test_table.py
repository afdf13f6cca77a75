from collections import Counter

import pytest

from ai_inkblot.engine import Decision, Table
from ai_inkblot.games.inkblot import Inkblot, TakeToken, Write
from tests.games.inkblot_tables import make_setup, random_players


class Grabber:
    def choose(self, view):
        return Decision(TakeToken()) if view.can(TakeToken) else None


def test_the_same_seed_gives_the_same_game():
    one, again, other = (Table(Inkblot(), make_setup(seed=seed), random_players()).run() for seed in (1, 1, 2))
    assert one.winners and one == again
    assert one.history != other.history


def test_no_seat_always_wins_the_race_for_the_token():
    leads = Counter()
    for seed in range(150):
        table = Table(Inkblot(), make_setup(seed=seed), dict.fromkeys((1, 2, 3), Grabber()))
        table.act(0, Write("bat"))
        leads[table.step().seat] += 1
    assert all(35 <= leads[seat] <= 65 for seat in (1, 2, 3))


def test_the_table_stops_for_a_person():
    players = random_players()
    del players[0]
    table = Table(Inkblot(), make_setup(), players)
    table.run()
    assert table.waiting_for == (0,)


def test_a_player_that_will_not_move_is_an_error_and_not_a_hang():
    with pytest.raises(RuntimeError, match="seat 0"):
        Table(Inkblot(), make_setup(), {0: Grabber()}).run()
