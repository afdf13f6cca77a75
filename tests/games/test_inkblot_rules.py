"""One or more tests for each numbered rule in docs/rules.md."""

from itertools import pairwise

import pytest

from ai_inkblot.engine import IllegalActionError, InvalidActionError, Table
from ai_inkblot.games.inkblot import (
    Answer,
    Ask,
    Award,
    Correct,
    Guess,
    HandedBackError,
    Inkblot,
    Pass,
    Phase,
    Question,
    TakeToken,
    Write,
    summarise,
)
from tests.games.inkblot_tables import ask, award, grab, make_setup, quick_round, started, write_guesses


def refused(table, seat, action, match=None):
    before = table.state
    with pytest.raises(IllegalActionError, match=match):
        table.act(seat, action)
    assert table.state is before


def test_rule_1_the_deck_is_shuffled_and_the_first_patient_is_chosen():
    tables = [Table(Inkblot(), make_setup(seed=seed, first_patient=2)) for seed in range(10)]
    assert len({table.view().face for table in tables}) > 3
    assert (tables[0].view().patient, tables[0].view().doctors) == (2, (3, 0, 1))


def test_rule_2_the_category_comes_from_the_next_card():
    table = Table(Inkblot(), make_setup())
    first, second, third = table.moves[0].action.order[:3]
    assert (table.view().face, table.view().category) == (f"face{first}", f"category{second}")
    quick_round(table, {1: 3})
    assert (table.view().face, table.view().category) == (f"face{second}", f"category{third}")


def test_rule_3_the_answer_is_secret_and_the_bottom_is_public_and_fixed():
    table = Table(Inkblot(), make_setup())
    refused(table, 1, Write("cat"))
    refused(table, 1, TakeToken())
    table.act(0, Write("bat", 3, "whole"))
    assert [(v.secret, v.place, v.turn) for v in map(table.view, (0, 1, None))] == [
        ("bat", "whole", 3),
        (None, None, 3),
        (None, None, 3),
    ]
    refused(table, 0, Write("bat", 1))


def test_rule_4_doctors_ask_or_pass_in_turn_from_the_patients_left():
    table = started()
    refused(table, 2, Ask("Is it big?"), "Bo's turn")
    refused(table, 0, Pass())
    ask(table, 1)
    table.act(2, Pass())
    assert (table.waiting_for, table.view().lap) == ((3,), 1)
    ask(table, 3)
    assert (table.waiting_for, table.view().lap) == ((1,), 2)


def test_rule_5_the_patient_answers_each_question_once_and_nothing_else():
    table = started()
    refused(table, 0, Answer(True))
    table.act(1, Ask("Is it big?"))
    refused(table, 2, Ask("Is it small?"))
    refused(table, 2, Answer(True))
    table.act(0, Answer(False))
    assert table.view(3).clues == (("Is it big?", False),)
    refused(table, 0, Answer(True))


def test_rule_6_the_lead_doctor_guesses_before_hearing_more():
    table = started()
    ask(table, 1)
    refused(table, 3, Guess("moth"), "take the token")
    table.act(3, TakeToken())
    assert [table.view(seat).open_actions for seat in range(4)] == [(), (), (), ("guess",)]
    table.act(3, Guess("moth"))
    assert table.waiting_for == (2,)


@pytest.mark.parametrize(("cutthroat", "phase"), [(False, Phase.QUESTIONS), (True, Phase.GUESS)])
def test_rule_7_the_lap_is_finished_unless_the_game_is_cutthroat(cutthroat, phase):
    table = started(cutthroat=cutthroat)
    ask(table, 1)
    grab(table, 1)
    assert table.view().phase is phase
    if not cutthroat:
        ask(table, 2)
        table.act(3, Pass())
    assert (table.view().phase, table.waiting_for) == (Phase.GUESS, (2, 3))


def test_rule_8_guesses_are_secret_then_shuffled():
    orders = set()
    for seed in range(30):
        table = started(seed=seed)
        grab(table, 2)
        table.act(1, Guess("owl"))
        assert [(v.guesses, v.own_guess) for v in map(table.view, (0, 1))] == [((), None), ((), "owl")]
        table.act(3, Guess("cat"))
        orders.add(table.view(0).guesses)
    assert len(orders) == 6


@pytest.mark.parametrize("cubes", [(3, 0, 0), (0, 1, 2), (1, 1, 1)])
def test_rule_9_three_cubes_go_to_the_guesses_by_position(cubes):
    table = started()
    for seat in (1, 2, 3):
        table.act(seat, Pass())
    refused(table, 0, Award(cubes))
    write_guesses(table)
    view = table.view(1)
    assert view.secret == "bat"
    refused(table, 0, Award((2, 1)), "3 guesses")
    table.act(0, Award(cubes))
    assert tuple(table.view().scores[int(text[-1])] for text in view.guesses) == cubes


@pytest.mark.parametrize("cubes", [(0, 0, 0), (2, 2, 0), (4, -1, 0), (1.5, 1.5), (True, 2), "3", None])
def test_rule_9_no_other_award_exists(cubes):
    with pytest.raises(InvalidActionError, match="exactly 3"):
        Award(cubes)


@pytest.mark.parametrize(
    ("cubes", "scores", "bonus"),
    [({"moth": 1, "guess1": 2}, (0, 2, 2, 0), 2), ({"moth": 3}, (0, 0, 4, 0), 2), ({"guess1": 3}, (0, 3, 0, 0), None)],
)
def test_rule_10_the_bonus_needs_a_cube(cubes, scores, bonus):
    table = started()
    grab(table, 2)
    write_guesses(table)
    award(table, cubes)
    assert (table.view().scores, table.view().history[0].bonus) == (scores, bonus)


def test_rule_11_the_patient_moves_clockwise():
    table = Table(Inkblot(), make_setup(seats=3, first_patient=1))
    for winner in (0, 1, 2, 0):
        quick_round(table, {winner: 3})
    assert [reveal.patient for reveal in table.view().history] == [1, 2, 0, 1]


def nearly_over():
    """Seats 8 and 9 have 9 points, and seat 6 is the Patient."""
    table = Table(Inkblot(), make_setup(seats=10))
    for winner in (8, 9) * 3:
        quick_round(table, {winner: 3})
    assert not table.is_over
    return table


@pytest.mark.parametrize(("cubes", "winners"), [({8: 1, 9: 2}, (9,)), ({8: 1, 9: 1, 0: 1}, (8, 9))])
def test_rule_12_the_highest_score_wins_and_ties_share(cubes, winners):
    table = nearly_over()
    quick_round(table, cubes)
    assert (table.view().phase, table.view().winners) == (Phase.OVER, winners)
    refused(table, 7, Write("bat"), "over")


def test_rule_13_a_handed_back_question_costs_no_turn_and_the_screen_never_sees_the_secret():
    calls = []

    def screen(*arguments):
        calls.append(arguments)
        return "That is a guess." if "cat" in arguments[0] else None

    table = started(screen)
    with pytest.raises(HandedBackError, match="That is a guess"):
        table.act(1, Ask("Is it a cat?"))
    assert (table.waiting_for, table.view().questions) == ((1,), ())
    ask(table, 1)
    assert calls == [("Is it a cat?", table.view().category), ("Can it fly?", table.view().category)]
    assert Table(Inkblot(lambda *_: "No."), table.state.setup, moves=table.moves).state == table.state


def test_rule_14_only_a_whole_lap_of_passes_ends_the_questions():
    table = started()
    ask(table, 1)
    for seat in (2, 3, 1, 2):
        table.act(seat, Pass())
    assert table.view().phase is Phase.QUESTIONS
    table.act(3, Pass())
    assert (table.view().phase, table.view().lead) == (Phase.GUESS, None)
    refused(table, 1, TakeToken(), "questions are over")


@pytest.mark.parametrize(("settings", "laps"), [({}, 6), ({"max_laps": 2}, 2)])
def test_rule_14_the_lap_limit_ends_the_questions(settings, laps):
    table = started(**settings)
    for seat in (1, 2, 3) * laps:
        ask(table, seat)
    assert (table.view().phase, table.view().lap) == (Phase.GUESS, laps)


@pytest.mark.parametrize("turns", ["", "p", "aaa", "apa"])
def test_rule_15_a_token_between_laps_or_before_any_question_ends_the_questions(turns):
    table = started()
    for seat, turn in enumerate(turns, 1):
        ask(table, seat) if turn == "a" else table.act(seat, Pass())
    grab(table, 2)
    assert table.view().phase is Phase.GUESS


def test_rule_15_the_lead_keeps_an_owed_turn_but_not_a_second_guess():
    table = started()
    ask(table, 1)
    grab(table, 2)
    refused(table, 3, TakeToken(), "Cy took the token first")
    ask(table, 2)
    ask(table, 3)
    refused(table, 2, Guess("bat"), "locked")
    assert table.view(2).own_guess == "moth"


@pytest.mark.parametrize("cutthroat", [False, True])
def test_rule_15_a_question_already_asked_is_answered_first(cutthroat):
    table = started(cutthroat=cutthroat)
    table.act(1, Ask("Is it big?"))
    table.act(3, TakeToken())
    refused(table, 3, Guess("moth"))
    table.act(0, Answer(True))
    table.act(3, Guess("moth"))
    assert table.waiting_for == ((1, 2) if cutthroat else (2,))


def test_rule_16_the_bonus_counts_before_the_end_and_cubes_never_run_out():
    table = nearly_over()
    table.act(6, Write("bat"))
    grab(table, 8)
    write_guesses(table)
    award(table, {"moth": 1, "guess9": 2})
    assert (table.view().winners, sum(table.view().scores)) == ((8, 9), 22)


@pytest.mark.parametrize("cards", [2, 3, 5])
def test_rule_17_used_cards_make_a_new_stack(cards):
    table = Table(Inkblot(), make_setup(seats=10, cards=cards))
    for number in range(12):
        quick_round(table, {(number + 1) % 10: 3})
    rounds = table.view().history
    assert len({reveal.face for reveal in rounds[:cards]}) == cards
    for reveal, following in pairwise(rounds):
        assert reveal.face != following.face
        assert reveal.category[-1] == following.face[-1]


def test_rule_18_an_answer_is_never_refused_for_its_category():
    assert started(lambda *_: "No.", secret="a tax return").view(0).secret == "a tax return"


def test_rule_19_the_last_answer_may_be_corrected_once_for_all_to_see():
    table = started()
    refused(table, 0, Correct(False))
    ask(table, 1)
    table.act(2, Ask("Is it big?"))
    refused(table, 0, Correct(True), "must change")
    table.act(0, Correct(False))
    assert table.view(3).questions == (Question(1, "Can it fly?", False, True), Question(2, "Is it big?"))
    refused(table, 0, Correct(True), "once")


def test_rule_19_a_correction_hands_back_all_guesses_but_the_leads():
    table = started(cutthroat=True)
    ask(table, 1)
    table.act(1, TakeToken())
    refused(table, 0, Correct(False), "Lead Doctor is writing")
    table.act(1, Guess("moth"))
    table.act(2, Guess("owl"), "first thought")
    table.act(0, Correct(False))
    assert table.waiting_for == (2, 3)
    write_guesses(table)
    award(table, {"moth": 3})
    guesses = table.view().history[0].guesses
    assert {(guess.text, guess.reason) for guess in guesses} == {("moth", ""), ("guess2", ""), ("guess3", "")}


def test_rule_19_written_guesses_end_corrections():
    table = started(cutthroat=True)
    ask(table, 1)
    grab(table, 1)
    write_guesses(table)
    refused(table, 0, Correct(False), "guesses are written")


def test_the_summary_names_everything():
    table = started(seats=3, cutthroat=True)
    view = table.view()
    ask(table, 1)
    grab(table, 2)
    write_guesses(table)
    award(table, {"moth": 2, "guess1": 1})
    assert summarise(table.state) == {
        "scores": {"Ann": 0, "Bo": 1, "Cy": 3},
        "winners": [],
        "rounds": [
            {
                "patient": "Ann",
                "category": view.category,
                "secret": "bat",
                "lead": "Cy",
                "questions": [{"doctor": "Bo", "text": "Can it fly?", "yes": True}],
                "guesses": {"Bo": "guess1", "Cy": "moth"},
                "cubes": {"Bo": 1, "Cy": 2},
                "bonus": "Cy",
                "face": view.face,
                "turn": 0,
                "place": None,
            }
        ],
    }
