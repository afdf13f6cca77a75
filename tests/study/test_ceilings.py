"""The statistics, on simulated people whose truth is known."""

import numpy as np
import pytest
from scipy import stats as scipy_stats

from ai_inkblot.study import stats
from ai_inkblot.study.people.agreement import Guesses, People
from ai_inkblot.study.people.bounds import correlation_bounds
from ai_inkblot.study.people.trials import Response

NAMES = [f"name {number:02}" for number in range(20)]


def people_of(said, figures=None):
    """`said` is [images, people], as numbers of names."""
    images = list(map(str, range(len(said))))
    answers = [Response(0, f"p{p}", str(i), "", NAMES[name]) for (i, p), name in np.ndenumerate(said)]
    return People(answers, images, NAMES, NAMES, frozenset(images), 0, figures)


def true_model(chances, said):
    own = np.concatenate([row[np.unique(names)] for row, names in zip(chances, said, strict=True)])
    return Guesses(np.argsort(-chances)[:, :5], own, chances, scipy_stats.entropy(chances, axis=1))


@pytest.mark.parametrize("count", [5, 30])
def test_the_true_model_lies_between_the_bounds_and_nothing_passes_the_upper(count):
    random, found = np.random.default_rng(count), {}
    for _ in range(8):
        chances = np.array([random.dirichlet(np.full(20, random.uniform(0.05, 0.8))) for _ in range(40)])
        said = np.array([random.choice(20, count, p=row) for row in chances])
        people, guesses = people_of(said), true_model(chances, said)
        (lower, upper), model = people.bounds, people.model(guesses)
        for measure, values in model.items():
            found.setdefault(measure, []).append([lower[measure].mean(), values.mean(), upper[measure].mean()])
            assert max(values.mean(), people.blind[measure].mean()) <= upper[measure].mean() + 1e-12
        low, high = correlation_bounds(people.ceiling[1]) if people.ceiling[1] else (None, None)
        found.setdefault("ambiguity", []).append([low.estimate, people.ambiguity(guesses, 100).estimate, high.estimate])
    assert len(found) == 5
    for measure, runs in found.items():
        low, model, high = np.mean(runs, axis=0)
        assert low < model < high, measure


def test_the_bounds_of_a_worked_example():
    lower, upper = people_of(np.array([[0, 0, 0, 1], [2, 2, 3, 3]])).bounds
    # Without one who said 0, it still leads. Without one who said 2, it loses to 3.
    assert lower["top_1"] == pytest.approx([3 / 4, 0])
    assert upper["top_1"] == pytest.approx([3 / 4, 1 / 2])
    assert lower["pick_out"] == pytest.approx([(3 + 0.5) / 4, 1])
    assert upper["pick_out"] == pytest.approx([1, 1])


def test_blind_baselines_leave_out_a_figures_other_forms():
    said = np.repeat([[0], [0], [0], [1], [1], [2]], 4, axis=1)
    guesses = true_model(np.eye(20)[said[:, 0]] + np.linspace(1e-3, 0, 20), said)
    apart, together = people_of(said), people_of(said, figures=np.array([7, 7, 7, 8, 8, 9]))
    assert apart.shuffled(guesses)["top_1"].mean() > 0.2
    assert list(together.shuffled(guesses)["top_1"]) == list(together.blind["top_1"]) == [0] * 6


def test_forms_of_a_figure_count_as_one():
    values = np.random.default_rng(0).random(12)
    alone, copied = stats.mean(values, np.arange(12)), stats.mean(values.repeat(4), np.arange(12).repeat(4))
    assert copied[1:] == pytest.approx(alone[1:])


def test_holms_correction():
    assert stats.holm(np.array([0.04, np.nan, 0.01, 0.03])) == pytest.approx([0.06, np.nan, 0.03, 0.06], nan_ok=True)
