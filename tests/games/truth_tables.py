"""Small tables of The Truth whose deal and clock a test controls."""

from ai_inkblot.engine import Move, Seat, TimedTable
from ai_inkblot.games.truth import Approach, Card, Confirm, Mark, Question, Setup, StartRound, Truth
from ai_inkblot.games.truth.actions import Deal
from tests.games.inkblot_tables import NAMES

TRUTH, FIRE, SCIENTIST = Card.TRUTH, Card.LAB_FIRE, Card.SCIENTIST
BANK = (
    Question("How many cubes?", ("3",), note="Rule 9."),
    Question("Who scores nothing?", ("The Patient",), ("A Doctor", "The Patient", "The Lead")),
    Question("Who designed it?", ("Chris Backe", "Backe")),
)


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


def make_setup(seats=5, seed=1, ai=(), **settings):
    sitters = [Seat(name, *["Sepia", "normal"] * (n in ai)) for n, name in enumerate(NAMES[:seats])]
    return Setup(sitters, BANK, seed, **settings)


def make_table(setup, moves=(), log=None):
    clock = Clock()
    table = TimedTable(Truth(), setup, clock=clock, moves=moves, log=log)
    table.clock = clock
    return table


def dealt(seats=5, **settings):
    """Ann has The Truth, Bo the Lab Fire, and the rest are Scientists."""
    deal = Deal((TRUTH, FIRE, *[SCIENTIST] * (seats - 2)))
    return make_table(make_setup(seats, **settings), [Move(None, StartRound(), at=1000.0), Move(None, deal)])


def meet(table, asker, target):
    table.act(asker, Approach(target))
    table.act(target, Confirm())


def quiz(table, asker, target, right=True):
    meet(table, asker, target)
    table.act(asker, Mark(right))


def run_out(table):
    table.clock.now = table.view().ends_at
    table.ring()


def cards(table):
    return [table.view(seat).card for seat in range(len(table.state.seats))]


def check_summary(day):
    """Scores the day again from its swaps alone."""
    scores = dict.fromkeys(day["scores"], 0)
    for played in day["rounds"]:
        holder, points = played["dealt_truth"], 1
        for one, other in played["swaps"]:
            assert played["lab_fire"] not in (one, other) and one != other
            if holder in (one, other):
                holder, points = other if holder == one else one, 2
        assert played["lab_fire"] not in (played["accused"], played["dealt_truth"])
        if played["accused"] == holder:
            holder, points = played["lab_fire"], 2
        assert (played["holder"], played["points"]) == (holder, points)
        scores[holder] += points
    assert day["scores"] == scores
    assert day["winners"] == [name for name in scores if scores[name] == max(scores.values())]
