import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from ai_inkblot import InkblotError
from ai_inkblot.cards import draw_face, turned
from ai_inkblot.envs import inkblot_v0
from ai_inkblot.envs.inkblot_v0 import Wait
from ai_inkblot.games.inkblot import Answer, Ask, Award, CantSay, Guess, Pass, TakeToken, Write


@pytest.fixture
def started(mind):
    def start(role="doctor", seed=1, **options):
        env = inkblot_v0.env(role, mind=mind, **options)
        env.reset(seed=seed)
        return env

    return start


def view_of(env):
    return env.last()[4]["view"]


def play(env, choose):
    """Each agent's reward, and the last info."""
    rewards = {}
    for agent in env.agent_iter(500):
        _, rewards[agent], is_over, _, info = env.last()
        env.step(None if is_over else choose(info["view"]))
    assert not env.agents
    return rewards, info


def wait_for_a_turn(env):
    while not view_of(env).can(Ask):
        env.step(Wait())


@pytest.mark.parametrize("role", ["doctor", "patient", "both"])
def test_it_passes_pettingzoos_own_tests(role, mind):
    api_test(inkblot_v0.env(role, mind=mind), num_cycles=100)
    seed_test(lambda: inkblot_v0.env(role, mind=mind), num_cycles=10)


def test_a_doctor_sees_the_card_as_it_lies_and_never_the_secret(started):
    env = started("both", render_mode="rgb_array")
    env.step(Write("Two bats", 1))
    things = env.unwrapped.numbering.things
    patient, doctor = (env.observe(agent)["observation"] for agent in ("patient_0", "doctor_0"))
    assert things[patient["secret"]] == "bat"
    assert (doctor["secret"], env.infos["doctor_0"]["view"].secret) == (-1, None)
    assert np.array_equal(doctor["card"], turned(draw_face(view_of(env).face, 256), 1))
    assert np.array_equal(env.render()[..., 0], doctor["card"])


def test_a_right_lead_doctor_gets_four_points_and_the_patient_the_share_who_were_right(started):
    def choose(view):
        if view.can(Write):
            return Write("zorblax")
        if view.can(Award):
            return Award(tuple(3 * (guess == "zorblax") for guess in view.guesses))
        if view.is_patient:
            return Answer(False)
        if view.can(Guess):
            return Guess("zorblax")
        return TakeToken() if view.can(TakeToken) else Pass()

    rewards, info = play(started("both"), choose)
    assert rewards == {"doctor_0": 4, "patient_0": pytest.approx(1 / 3)}
    assert info["reveal"].secret == "zorblax"


def test_a_numbered_question_is_asked_and_its_answer_observed(started):
    wait_for_a_turn(env := started())
    numbering, view = env.unwrapped.numbering, view_of(env)
    open_actions = [numbering.actions[number] for number in np.flatnonzero(env.last()[0]["action_mask"])]
    assert {action.kind for action in open_actions} == {"ask", "pass", "take_token"}
    env.step(np.int32(numbering.actions.index(Ask("Can it fly?"))))
    asked = view_of(env).questions[-1]
    assert (asked.doctor, asked.text) == (view.seat, "Can it fly?")
    answers = env.last()[0]["observation"]["answers"]
    assert answers[numbering.questions.index("Can it fly?")] == (1 if asked.yes else -1)
    assert np.count_nonzero(answers) == len(view_of(env).questions)


def test_a_question_comes_back_with_its_reason_and_the_sixth_in_a_row_is_a_pass(started):
    wait_for_a_turn(env := started())
    before = view_of(env)
    for _ in range(5):
        env.step(Ask("What is it?"))
        assert "yes" in env.last()[4]["handed_back"]
        assert view_of(env) == before
    env.step(Ask("What is it?"))
    assert view_of(env).turns > before.turns
    assert "handed_back" not in env.last()[4]


def test_a_round_ends_though_the_patient_can_never_say(started):
    def choose(view):
        return Write("bat") if view.can(Write) else Award((3, 0)) if view.can(Award) else CantSay()

    _, info = play(started("patient", doctors=2), choose)
    assert info["reveal"].questions == ()


@pytest.mark.parametrize("action", [Wait(), Answer(True), Guess("bat")])
def test_an_illegal_action_ends_the_round_and_says_why(action, started):
    wait_for_a_turn(env := started())
    with pytest.warns(UserWarning, match="illegal action of doctor_0"):
        env.step(action)
    _, reward, is_over, _, info = env.last()
    assert (reward, is_over) == (-1, True)
    assert "choose" in info["refused"]


@pytest.mark.parametrize("action", [-1, 10**6, "Can it fly?", None, 1.5])
def test_what_is_no_action_is_refused_and_changes_nothing(action, started):
    before = view_of(env := started())
    with pytest.raises(InkblotError, match="is no action"):
        env.step(action)
    assert view_of(env) == before


@pytest.mark.parametrize("options", [{"role": "nurse"}, {"level": "expert"}, {"doctors": 1}, {"render_mode": "human"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InkblotError, match="choose"):
        inkblot_v0.env(**options)


def test_the_largest_table_plays_and_a_score_is_the_mean_reward_of_the_first_seeds(started, mind):
    def choose(view):
        return Guess("bat") if view.can(Guess) else Pass() if view.can(Pass) else Wait()

    rewards = [play(started(seed=seed, doctors=9), choose)[0]["doctor_0"] for seed in range(2)]
    assert inkblot_v0.score(lambda _, info: choose(info["view"]), rounds=2, doctors=9, mind=mind).mean == np.mean(
        rewards
    )
