"""What is said of a game: its history of questions, and its awards."""

from ai_inkblot.engine import Table
from ai_inkblot.games.inkblot import Ask, CantSay, Inkblot, Pass
from ai_inkblot.hosts.inkblot.awards import awards
from ai_inkblot.hosts.inkblot.narration import with_unanswered
from tests.games.inkblot_tables import ask, award, grab, make_setup, random_players, started, write_guesses


def test_an_unanswered_question_keeps_its_place_in_the_history():
    table = started()
    ask(table, 1)
    table.act(2, Ask("Does it frumble?"))
    table.act(0, CantSay())
    ask(table, 2, yes=False)
    history = with_unanswered(table.view().questions, table.view().dropped)
    assert [(each.doctor, each.yes) for each in history] == [(1, True), (2, None), (2, False)]


def test_each_award_says_what_it_was_won_for():
    table = started()
    for seat in (1, 2, 3, 1):
        ask(table, seat, yes=seat == 1)
    grab(table, 2, "Bat")
    table.act(2, Pass())
    table.act(3, Pass())
    write_guesses(table)
    award(table, {"Bat": 3})
    assert [(each.title, each.in_words) for each in awards(table.state.history)] == [
        ("Mind reader", "Cy wrote the Patient's very words once."),
        ("Bloodhound", "Bo got a yes twice."),
        ("Quick draw", "Cy took the token after 4 questions, and scored."),
    ]


def test_any_game_has_a_few_awards():
    for seed in range(5):
        state = Table(Inkblot(), make_setup(seed=seed), random_players()).run()
        assert 1 <= len(awards(state.history)) <= 4
