"""The Truth's AI players. At a `dealt` table Ann (0) has The Truth and Bo (1) the Lab Fire."""

import pytest

from ai_inkblot.games.truth import Accuse, Approach, CallOff, Draw
from ai_inkblot.players.truth import SKILLS, TruthPlayer
from ai_inkblot.players.truth.belief import truth_chances
from ai_inkblot.players.truth.self_play import hit_rate, play_day
from tests.games.truth_tables import BANK, dealt, make_setup, meet, quiz, run_out


def player(seed=0, skill=0.7):
    return TruthPlayer(BANK, skill, seed)


def targets(table, seat):
    turns = (player().take_turn(table.view(seat), turn, table.now) for turn in range(200))
    return [decision.action.player for decision in turns if decision]


def day(rounds, seed=1, poker_faced=False, **settings):
    *_, last = play_day(make_setup(5, seed, ai=range(5), rounds=rounds, **settings), poker_faced=poker_faced)
    return last


@pytest.mark.parametrize("skill", [0, *SKILLS.values(), 1])
def test_it_answers_with_its_skill_even_when_it_holds_the_truth(skill):
    table = dealt(ai=[0])
    meet(table, 2, 0)
    table.act(2, Draw())
    key = table.view(2).approach.key
    right = [key.accepts(player(seed, skill).choose(table.view(0)).action.text) for seed in range(400)]
    assert sum(right) / 400 == pytest.approx(skill, abs=0.06 * (0 < skill < 1))


def test_a_scientist_learns_from_its_own_swaps():
    table = dealt()
    assert truth_chances(table.view(2)) == {0: 0.25, 1: 0.25, 2: 0, 3: 0.25, 4: 0.25}
    quiz(table, 2, 3)
    quiz(table, 2, 1)
    assert truth_chances(table.view(2)) == {0: 0.5, 1: 0, 2: 0, 3: 0, 4: 0.5}
    assert set(targets(table, 2)) == {0, 4}


def test_it_chases_whoever_took_the_truth_unless_the_house_rule_forbids():
    free, barred = dealt(), dealt(house_rule="round")
    for table in (free, barred):
        quiz(table, 2, 0)
    assert set(targets(free, 0)) == {2} and set(targets(barred, 0)) == {1, 3, 4}


def test_the_holder_lies_low():
    table = dealt()
    assert 0 < len(targets(table, 0)) < len(targets(table, 2)) / 3


def test_the_lab_fire_names_whoever_kept_quiet():
    table = dealt()
    for asker, target in ((2, 3), (3, 4), (4, 2)):
        quiz(table, asker, target)
    run_out(table)
    decision = player().choose(table.view(1))
    assert decision.action == Accuse(0) and "approached nobody" in decision.reason


def test_the_lab_fires_own_approach_shows_it_no_card_but_sets_a_trap():
    table = dealt()
    quiz(table, 1, 0)
    assert truth_chances(table.view(1))[0] == 0.25
    assert set(targets(table, 0)) == {1}
    quiz(table, 0, 1)
    assert truth_chances(table.view(1))[0] > 0.7


def test_declining_is_suspicious():
    table = dealt()
    table.act(2, Approach(3))
    table.act(3, CallOff())
    chances = truth_chances(table.view(1))
    assert max(chances, key=chances.get) == 3


@pytest.mark.parametrize("house_rule", [None, "round"])
def test_the_lab_fire_beats_chance(house_rule):
    guesses = hit_rate(day(150, house_rule=house_rule).history, 5)
    assert guesses.low > guesses.chance == 0.25


def test_against_poker_faces_it_is_at_chance_so_it_sees_no_card():
    guesses = hit_rate(day(250, poker_faced=True).history, 5)
    assert guesses.low < guesses.chance < guesses.high


def test_the_interval_is_the_exact_one():
    from scipy.stats import binomtest

    guesses = hit_rate(day(20).history, 5)
    assert (guesses.low, guesses.high) == pytest.approx(binomtest(guesses.hits, 20).proportion_ci())


def test_the_same_seed_gives_the_same_day():
    assert day(3) == day(3) and day(3).history != day(3, seed=2).history
