"""The joint model and the intervals, on simulated studies whose truth is known."""

import numpy as np
import pytest
from scipy import stats as scipy_stats

from ai_inkblot.study import stats
from ai_inkblot.study.effects.factors import Sample, factor_of
from ai_inkblot.study.effects.model import JointModel
from ai_inkblot.study.people.consensus import entropy_pulls
from ai_inkblot.study.people.trials import Response, Trial
from ai_inkblot.study.seeing.conditions import Condition
from tests.study import simulated


def effects_of(outcome, units, **cells):
    """Each factor's first effect."""
    sample = Sample(units)
    model = JointModel([factor_of(name, list(map(str, cells[name])), sample) for name in cells], sample)
    fit = model.fit(np.asarray(outcome, float))
    return {term.name: fit.effect(term, term.contrasts[0]) for term in model.estimable}


@pytest.mark.parametrize("figures", [4, 12])
@pytest.mark.parametrize("design", simulated.DESIGNS[:5])
def test_estimates_are_unbiased_and_intervals_hold_the_truth(design, figures):
    """The limits leave room for the chance in so few runs. benchmarks/effects.py runs thousands."""
    found = simulated.simulate(design, figures + 2 * (design is simulated.confounded), 16, designs=5, runs=24)
    assert abs(np.mean(found["error"])) < 3 * scipy_stats.sem(found["error"])
    assert 0.92 <= np.mean([held for name in found if name.startswith("held") for held in found[name]]) < 0.995
    assert (
        np.mean([each for name in found if name.startswith("rejected") and "null" in name for each in found[name]])
        < 0.09
    )


def test_intervals_of_agreement_hold_the_truth_with_four_figures():
    random = np.random.default_rng(0)
    found = [stats.mean(random.beta(0.7, 2.1, 4), np.arange(4)) for _ in range(1000)]
    assert np.mean([each.low <= 0.25 <= each.high for each in found]) >= 0.92


def test_balance_points_are_unbiased_and_their_intervals_hold_the_truth():
    found = simulated.simulate_balance(figures=4, people=6, runs=30)
    assert abs(np.mean(found["error"])) < 0.02 and np.mean(found["held"]) >= 0.9


def test_with_figures_alone_an_effect_is_a_paired_t_test():
    y = np.random.default_rng(2).normal(size=(9, 2))
    expected = scipy_stats.ttest_rel(y[:, 1], y[:, 0])
    found = effects_of(y.ravel(), (np.arange(9).repeat(2),), x=np.tile([0, 1], 9))["x"]
    assert (found.estimate, *found.interval, found.p) == pytest.approx(
        (np.diff(y).mean(), *expected.confidence_interval(), expected.pvalue)
    )


def test_errors_and_freedom_match_r():
    """From R's clubSandwich: coef_test(lm(y ~ a + b), "CR2", cluster = figure)."""
    figure = np.arange(7).repeat([2, 5, 3, 4, 6, 2, 3])
    y = np.sin(np.arange(25.0) ** 2) + figure % 3
    found = effects_of(y, (figure,), a=figure % 2, b=figure // 4)
    assert tuple(found["a"]) == pytest.approx((-0.12851773, 0.89180805, 3.0603252), rel=1e-5)
    assert tuple(found["b"]) == pytest.approx((0.14485338, 0.87705512, 3.0138854), rel=1e-5)


def test_too_few_figures_get_no_interval():
    of_one = effects_of([1, 2, 3, 5, 9], (np.arange(5),), x=[0, 0, 0, 0, 1])["x"]
    of_three = effects_of([1, 2, 3, 5, 4, 7], (np.arange(3).repeat(2),), x=[0, 1] * 3)["x"]
    assert (of_one.estimate, of_three.estimate) == pytest.approx((6.25, 2))
    assert np.isnan([*of_one.interval, of_one.p, *of_three.interval, stats.mean(np.ones(3), np.arange(3)).low]).all()


def test_entropy_does_not_grow_with_the_size_of_a_group():
    random, sizes = np.random.default_rng(0), np.tile([6, 40], 150)
    peers = np.arange(len(sizes)).repeat(sizes)
    said = [(Response(0, f"p{row}", "", "", str(random.integers(10))),) for row in range(len(peers))]
    trials = [Trial("", 0, answers[0].participant, "", "", Condition(), answers=answers) for answers in said]
    pulls, people = entropy_pulls(trials, peers)
    drawn = [scipy_stats.entropy(np.bincount(random.integers(10, size=5)), base=2) for _ in range(1000)]
    assert people == 5
    assert [pulls[peers % 2 == half].mean() for half in (0, 1)] == pytest.approx([np.mean(drawn)] * 2, abs=0.06)
