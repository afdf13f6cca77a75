"""Small tables and a random player, for the tests of the rules and of the engine."""

import random

from ai_inkblot.engine import Decision, Seat, Table
from ai_inkblot.games.inkblot import Answer, Ask, Award, Card, Correct, Guess, Inkblot, Pass, Setup, TakeToken, Write

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit"]


def make_setup(seats=4, cards=12, seed=1, **settings):
    deck = [Card(f"face{n}", f"category{n}") for n in range(cards)]
    return Setup([Seat(name) for name in NAMES[:seats]], deck, seed, **settings)


def started(screen=None, secret="bat", **settings):
    """Seat 0 is the Patient and has written."""
    table = Table(Inkblot(screen), make_setup(**settings))
    table.act(0, Write(secret))
    return table


def ask(table, seat, yes=True):
    table.act(seat, Ask("Can it fly?"))
    table.act(table.view().patient, Answer(yes))


def grab(table, seat, guess="moth"):
    table.act(seat, TakeToken())
    table.act(seat, Guess(guess))


def write_guesses(table):
    for seat in table.waiting_for:
        table.act(seat, Guess(f"guess{seat}"))


def award(table, cubes_by_text):
    view = table.view()
    table.act(view.patient, Award([cubes_by_text.get(text, 0) for text in view.guesses]))


def quick_round(table, cubes_by_seat):
    """Everyone passes, then guesses."""
    view = table.view()
    table.act(view.patient, Write("bat"))
    for seat in view.doctors:
        table.act(seat, Pass())
    write_guesses(table)
    award(table, {f"guess{seat}": cubes for seat, cubes in cubes_by_seat.items()})


def sample_actions(view, rng):
    """One well-formed action of each kind."""
    cubes = [0] * (len(view.seats) - 1)
    for _ in range(3):
        cubes[rng.randrange(len(cubes))] += 1
    word = f"word{rng.randrange(1000)}"
    return [
        Write(word, rng.randrange(4), "whole"),
        Ask(f"Is it like {word}?"),
        Pass(),
        Answer(rng.random() < 0.5),
        Correct(not view.clues[-1][1] if view.clues else True),
        TakeToken(),
        Guess(word),
        Award(cubes),
    ]


class RandomPlayer:
    """Stateless, as the real AI players are: the same view gives the same choice."""

    def choose(self, view):
        rng = random.Random(repr((view.seat, view.round_number, view.turns, view.questions, view.open_actions)))
        actions = [action for action in sample_actions(view, rng) if view.can(type(action))]
        if rng.random() < 0.9:
            actions = [action for action in actions if not isinstance(action, TakeToken | Correct)]
        return Decision(rng.choice(actions), f"thought of seat {view.seat}") if actions else None


def random_players(seats=4):
    return dict.fromkeys(range(seats), RandomPlayer())
