import pytest
from scipy import stats

from ai_inkblot.players.intervals import clopper_pearson, students_t


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 5, 30, 199, 10_000])
def test_students_t_is_scipys(degrees):
    assert students_t(degrees) == pytest.approx(stats.t.ppf(0.975, degrees), rel=1e-9)


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (1, 1), (0, 20), (7, 20), (20, 20), (1, 5000), (2500, 10_000)])
def test_the_exact_interval_is_scipys(hits, trials):
    assert clopper_pearson(hits, trials) == pytest.approx(stats.binomtest(hits, trials).proportion_ci(), abs=1e-9)
