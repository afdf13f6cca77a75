from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_inkblot.players.inkblot.award import share_cubes


@pytest.mark.parametrize(
    ("closeness", "cubes"),
    [
        ([0.1, 1.0, 0.2], (0, 3, 0)),
        ([0.7, 1.0, 0.2], (0, 3, 0)),
        ([0.7, 0.9, 0.2], (1, 2, 0)),
        ([0.95, 1.0, 0.9], (1, 2, 0)),
        ([1.0, 1.0, 1.0], (1, 1, 1)),
        ([1.0, 1.0, 0.9], (2, 1, 0)),
        ([1.0, 0.7, 0.7], (3, 0, 0)),
        ([0.3, 0.3], (2, 1)),
        ([0.5] * 5, (1, 1, 1, 0, 0)),
    ],
)
def test_shares(closeness, cubes):
    assert share_cubes(closeness, range(len(closeness))) == cubes


def test_the_draw_settles_ties():
    assert share_cubes([1.0, 1.0], [1, 0]) == (1, 2)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([0.0, 0.2, 0.3, 0.6, 0.9, 1.0]), min_size=2, max_size=9))
def test_closer_never_earns_less_and_equals_differ_by_at_most_one(closeness):
    cubes = share_cubes(closeness, range(len(closeness)))
    assert sum(cubes) == 3
    for (near, got), (far, other) in combinations(sorted(zip(closeness, cubes, strict=True), reverse=True), 2):
        assert got - other <= 1 if near == far else got > other or got == other == 0
