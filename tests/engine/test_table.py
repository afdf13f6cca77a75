from collections import Counter

import pytest

from ai_inkblot.engine import Decision, Table
from ai_inkblot.games.inkblot import Ask, Award, CantSay, Guess, Inkblot, Pass, TakeToken, Write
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


class Stubborn:
    """Asks the same questions round and round, and as the Patient can never say."""

    def __init__(self, *questions):
        self.questions, self.tries, self.heard = questions, 0, []

    def choose(self, view):
        self.tries += view.can(Ask)
        question = Ask(self.questions[self.tries % len(self.questions)])
        actions = (Write("bat"), CantSay(), Award((3, 0, 0)), Guess("moth"), question)
        return next((Decision(action) for action in actions if view.can(type(action))), None)

    def handed_back(self, action, reason):
        self.heard.append((action.text, reason))


@pytest.mark.parametrize("questions", [["Is it a bat?"], ["Is it glorpy?"], ["Is it a bat?", "Is it glorpy?"]])
def test_a_game_ends_though_no_question_gets_an_answer(questions):
    rules = Inkblot(lambda question, category: "That is a guess." if "bat" in question else None)
    players = {seat: Stubborn(*questions) for seat in range(4)}
    state = Table(rules, make_setup(), players).run()
    assert state.winners
    assert set(state.history[0].reasons(Pass)) == {"5 of my questions in a row got no answer."}
    assert set(players[1].heard) == {("Is it a bat?", "That is a guess.") for text in questions if "bat" in text}


def test_a_person_may_ask_again_for_as_long_as_they_like():
    table = Table(Inkblot(), make_setup())
    table.act(0, Write("bat"))
    for _ in range(8):
        table.act(1, Ask("Is it glorpy?"))
        table.act(0, CantSay())
    assert table.waiting_for == (1,)
