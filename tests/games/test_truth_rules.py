"""Each rule and ruling of docs/truth.md, by its number. Ann (0) is dealt The Truth and Bo (1) the Lab Fire."""

from collections import Counter

import pytest

from ai_inkblot.engine import GameLog, IllegalActionError, InvalidActionError, SaveError, Seat, SetupError, read_log
from ai_inkblot.games.truth import (
    Accuse,
    Answer,
    Approach,
    CallOff,
    Confirm,
    Draw,
    EndDay,
    Ending,
    Join,
    Leave,
    Mark,
    NoGuess,
    Phase,
    StartRound,
    TimeUp,
    Truth,
    summarise,
)
from ai_inkblot.games.truth.actions import Deal
from tests.games.truth_tables import (
    BANK,
    FIRE,
    SCIENTIST,
    TRUTH,
    cards,
    dealt,
    make_setup,
    make_table,
    meet,
    quiz,
    run_out,
)

AS_DEALT = [TRUTH, FIRE, SCIENTIST, SCIENTIST, SCIENTIST]


def refused(table, seat, action, match):
    before = table.state
    with pytest.raises(IllegalActionError, match=match):
        table.announce(action) if seat is None else table.act(seat, action)
    assert table.state == before


def finish(table, is_caught=False):
    run_out(table)
    held = cards(table)
    table.act(held.index(FIRE), Accuse(held.index(TRUTH if is_caught else SCIENTIST)))
    return table.view().history[-1]


def test_1_each_round_deals_one_truth_one_lab_fire_and_scientists_afresh():
    table, holders = make_table(make_setup(4)), Counter()
    for _ in range(200):
        table.announce(StartRound())
        assert Counter(cards(table)) == {TRUTH: 1, FIRE: 1, SCIENTIST: 2} and table.view().card is None
        holders[finish(table).dealt_truth] += 1
    assert all(30 <= holders[seat] <= 70 for seat in range(4))


@pytest.mark.parametrize(("asker", "target"), [(2, 0), (0, 2)])
def test_2_a_right_answer_swaps_whoever_asked(asker, target):
    table = dealt()
    quiz(table, asker, target)
    assert cards(table) == [SCIENTIST, FIRE, TRUTH, SCIENTIST, SCIENTIST]


def test_2_a_wrong_answer_swaps_nothing():
    table = dealt()
    quiz(table, 2, 0, right=False)
    assert cards(table) == AS_DEALT and table.view(2).encounters[-1].received is None


def test_2_anyone_else_but_nobody_else():
    table = dealt()
    refused(table, 2, Approach(2), "yourself")
    for stranger in (5, -1):
        refused(table, 2, Approach(stranger), "not in this round")
        refused(table, stranger, Approach(2), "dealt no card")
    with pytest.raises(InvalidActionError):
        Approach(True)


@pytest.mark.parametrize(("asker", "target"), [(1, 0), (0, 1), (1, 2), (2, 1)])
def test_3_the_lab_fire_approaches_and_is_approached_but_never_swaps(asker, target):
    table = dealt()
    quiz(table, asker, target)
    assert cards(table) == AS_DEALT
    assert table.view(asker + target - 1).known_lab_fire == 1 and table.view(4).known_lab_fire is None


def test_4_the_lab_fire_has_one_guess_when_the_clock_runs_out():
    table = dealt()
    table.clock.now += 3599.9
    assert table.ring() == []
    refused(table, 1, Accuse(0), "when the clock has run out")
    run_out(table)
    refused(table, 2, Accuse(0), "Only the Lab Fire")
    table.act(1, Accuse(2))
    refused(table, 1, Accuse(0), "No round")
    assert table.view().history[-1].holder == 0


def test_4_and_5_a_right_guess_takes_the_truth_for_2_points():
    table = dealt()
    reveal = finish(table, is_caught=True)
    assert (reveal.path, table.view().scores) == ((0, 1), (0, 2, 0, 0, 0))
    assert Counter(reveal.cards) == Counter(AS_DEALT)


def test_4_the_guess_is_about_the_holder_now_and_not_the_deal():
    table = dealt()
    quiz(table, 2, 0)
    run_out(table)
    table.act(1, Accuse(0))
    assert table.view().scores == (0, 0, 2, 0, 0)


def test_5_keeping_it_from_the_deal_scores_1():
    table = dealt()
    quiz(table, 2, 0, right=False)
    quiz(table, 0, 1)
    quiz(table, 2, 3)
    finish(table)
    assert table.view().scores == (1, 0, 0, 0, 0)


def test_6_the_most_points_at_the_end_of_the_day_win():
    table = dealt()
    quiz(table, 3, 0)
    finish(table)
    assert table.view().winners == ()
    table.announce(EndDay())
    assert table.is_over and table.view().winners == (3,)
    refused(table, None, StartRound(), "day is over")


def test_6_a_day_of_so_many_rounds_ends_by_itself_and_none_ends_unplayed():
    refused(make_table(make_setup()), None, EndDay(), "start one")
    table = dealt(rounds=2)
    finish(table)
    table.announce(StartRound())
    refused(table, None, EndDay(), "once it has ended")
    finish(table)
    assert table.is_over


def test_7_is_optional():
    table = dealt()
    quiz(table, 2, 0)
    quiz(table, 0, 2)
    assert cards(table) == AS_DEALT


@pytest.mark.parametrize(("asker", "target"), [(2, 0), (0, 2)])
def test_7_bars_only_the_loser_and_only_from_the_taker(asker, target):
    table = dealt(house_rule="round")
    quiz(table, asker, target)
    refused(table, 0, Approach(2), "house rule")
    assert table.view(0).approachable(table.now) == (1, 3, 4)
    for one, other in ((0, 3), (3, 0), (3, 2), (2, 0)):
        quiz(table, one, other, right=one != 3 and other == 3)


def test_8_three_players_at_least():
    with pytest.raises(SetupError, match="3 to 50"):
        make_setup(2)
    table = make_table(make_setup(3))
    table.announce(Leave(0))
    refused(table, None, StartRound(), "at least 3")


def test_8_equal_highest_totals_share_the_win():
    table = dealt(rounds=2)
    quiz(table, 3, 0)
    finish(table)
    table.announce(StartRound())
    held = cards(table)
    taker = next(seat for seat in (0, 1, 2, 4) if held[seat] is SCIENTIST)
    quiz(table, taker, held.index(TRUTH))
    finish(table)
    assert set(table.view().winners) == {3, taker}


def test_9_dealt_lost_and_got_back_scores_2():
    table = dealt()
    quiz(table, 2, 0)
    quiz(table, 0, 2)
    assert finish(table).path == (0, 2, 0) and table.view().scores[0] == 2


def test_10_the_asker_marks_and_may_overrule_the_bank():
    table = dealt()
    meet(table, 2, 0)
    table.act(2, Draw())
    table.act(0, Answer("nothing like it"))
    refused(table, 0, Mark(False), "for Cy to do")
    refused(table, 3, Mark(False), "no approach")
    assert table.view(2).approach.is_a_match is False
    table.act(2, Mark(True))
    assert cards(table)[2] is TRUTH


def test_10_only_the_two_learn_what_became_of_their_cards():
    right, wrong = dealt(), dealt()
    quiz(right, 2, 0)
    quiz(wrong, 2, 0, right=False)
    assert [right.view(seat) == wrong.view(seat) for seat in (0, 1, 2, 3, None)] == [False, True, False, True, True]


def test_11_the_house_rule_as_a_wait():
    table = dealt(house_rule=90)
    table.clock.now += 10
    quiz(table, 2, 0)
    table.clock.now += 89
    refused(table, 0, Approach(2), "another 1 s")
    table.clock.now += 1
    quiz(table, 0, 2)
    assert cards(table)[0] is TRUTH


def test_11_the_house_rule_until_the_round_ends_and_no_longer():
    table = dealt(house_rule="round")
    quiz(table, 2, 0)
    quiz(table, 3, 2)
    table.clock.now += 3599
    refused(table, 0, Approach(2), "rest of the round")
    finish(table)
    table.announce(StartRound())
    table.act(0, Approach(2))


def test_12_an_open_approach_is_void_even_if_nobody_was_watching_the_clock():
    table = dealt(seconds=60)
    meet(table, 2, 0)
    table.clock.now += 60
    with pytest.raises(IllegalActionError, match="void"):
        table.act(2, Mark(True))
    assert table.view().phase is Phase.GUESS and cards(table) == AS_DEALT
    assert table.view(2).encounters[-1].ending is Ending.VOID


def test_12_the_lab_fire_may_not_name_themselves():
    table = dealt()
    run_out(table)
    refused(table, 1, Accuse(1), "yourself")
    table.act(1, Accuse(0))


def test_13_everyone_sees_who_approaches_whom_and_not_the_question():
    table = dealt()
    meet(table, 2, 0)
    table.act(2, Draw())
    asked = table.view(2).approach.key
    assert [(each.asker, each.target) for each in table.view().under_way] == [(2, 0)]
    assert table.view(0).approach.question == asked.text and table.view(0).approach.key is None
    assert asked.text not in repr(table.view(3)) + repr(table.view())


def test_14_a_player_is_in_one_approach_at_a_time():
    table = dealt()
    table.act(2, Approach(0))
    refused(table, 3, Approach(0), "another approach")
    refused(table, 3, Approach(2), "another approach")
    refused(table, 0, Approach(2), "finish that one")
    refused(table, 2, Mark(True), "yet to confirm")
    refused(table, 2, Confirm(), "for Ann to do")
    meet(table, 3, 4)
    table.act(0, Confirm())
    table.act(2, Mark(True))
    refused(table, 2, Mark(True), "no approach")
    table.act(3, Mark(True))
    assert cards(table) == [SCIENTIST, FIRE, TRUTH, SCIENTIST, SCIENTIST]


def test_14_either_may_call_it_off_in_public_until_the_answer_is_given():
    table = dealt()
    for seat in (2, 0):
        meet(table, 2, 0)
        table.act(seat, CallOff())
    assert [each.broken_off for each in table.view().sightings] == [Ending.WITHDRAWN, Ending.DECLINED]
    meet(table, 2, 0)
    table.act(2, Draw())
    table.act(0, Answer("3"))
    refused(table, 0, CallOff(), "stands")
    refused(table, 0, Answer("4"), "is given")


def test_14_an_approach_left_open_lapses():
    table = dealt()
    meet(table, 2, 0)
    table.clock.now += 299
    meet(table, 3, 4)
    table.clock.now += 1
    quiz(table, 1, 0)
    assert [each.broken_off for each in table.view().sightings] == [Ending.VOID, None]
    assert len(table.view().under_way) == 1


@pytest.mark.parametrize("ai", [0, 2])
def test_15_an_approach_with_an_ai_uses_the_bank(ai):
    table = dealt(ai=[ai])
    meet(table, 2, 0)
    refused(table, 2, Mark(True), "draw a question")
    table.act(2, Draw())
    refused(table, 2, Draw(), "one question")
    assert table.waiting_for == (0,)


def test_15_no_question_comes_again_until_all_have_been_drawn():
    table, drawn = dealt(), []
    for _ in range(2 * len(BANK)):
        meet(table, 2, 3)
        table.act(2, Draw())
        drawn.append(table.view(2).approach.key)
        table.act(2, Mark(False))
    assert set(drawn[: len(BANK)]) == set(drawn[len(BANK) :]) == set(BANK)


def test_17_people_join_and_leave_between_rounds_and_keep_their_points():
    table = dealt()
    refused(table, None, Join(Seat("Flo")), "once it has ended")
    refused(table, None, Leave(0), "once it has ended")
    finish(table)
    table.announce(Leave(0))
    table.announce(Join(Seat("Flo")))
    refused(table, None, Join(Seat("flo")), "already a player")
    table.announce(StartRound())
    assert cards(table)[0] is None and cards(table)[5] is not None
    refused(table, 5, Approach(0), "not in this round")
    finish(table)
    table.announce(Join(Seat("Ann")))
    assert table.view().present == (0, 1, 2, 3, 4, 5) and table.view().scores[0] == 1


def test_18_a_round_may_be_stopped_early_and_scored_without_a_guess():
    table = dealt()
    refused(table, None, NoGuess(), "not due")
    table.announce(TimeUp())
    refused(table, None, NoGuess(), "a minute to guess")
    table.clock.now += 60
    table.announce(NoGuess())
    (played,) = summarise(table.state)["rounds"]
    assert (played["accused"], played["holder"], played["points"]) == (None, "Ann", 1)


def test_players_cannot_make_the_tables_moves():
    table = dealt()
    for action in (TimeUp(), NoGuess(), Leave(1), Deal(tuple(AS_DEALT))):
        refused(table, 0, action, "Players cannot")
    refused(table, None, Deal(tuple(AS_DEALT)), "not due")


def test_the_clock_and_the_wait_survive_a_restart_and_never_run_backwards(tmp_path):
    setup, path = make_setup(house_rule=90), tmp_path / "day.jsonl"
    with GameLog.create(path, Truth(), setup) as log:
        table = make_table(setup, log=log)
        table.announce(StartRound())
        holder, taker = cards(table).index(TRUTH), cards(table).index(SCIENTIST)
        table.clock.now += 500
        quiz(table, taker, holder)
    record = read_log(path, Truth())
    again = make_table(record.setup, record.moves)
    assert again.state == table.state and (again.now, again.next_alarm) == (1500, 4600)
    refused(again, holder, Approach(taker), "another 90 s")
    for damage in (('"lab_fire"', '"truth"'), ('"at": 1500.0', '"at": NaN')):
        (damaged := tmp_path / "damaged.jsonl").write_text(path.read_text().replace(*damage))
        with pytest.raises(SaveError, match="damaged at line"):
            read_log(damaged, Truth())


@pytest.mark.parametrize("settings", [{"rounds": 0}, {"seconds": 0}, {"seconds": 10**6}, {"house_rule": -1}])
def test_impossible_settings_say_why(settings):
    with pytest.raises(SetupError, match="choose"):
        make_setup(**settings)
