"""The rows of effects.csv, effect-tests.csv and level-means.csv. A number that cannot be given is NaN."""

from typing import NamedTuple

SIGNIFICANT = 0.05


class Effect(NamedTuple):
    factor: str
    level: str  # PER_UNIT for a slope.
    reference: str
    source: str
    model: str
    measure: str
    figures: int
    participants: int | None
    observations: int
    reference_mean: float
    level_mean: float
    estimate: float
    low: float
    high: float
    p: float
    p_holm: float
    se: float
    df: float
    unit: str


class Test(NamedTuple):
    """Whether a factor, or an interaction, matters at all."""

    factor: str
    source: str
    model: str
    measure: str
    f: float
    df1: float
    df2: float
    p: float
    p_holm: float

    @property
    def is_clear(self) -> bool:
        return self.p_holm < SIGNIFICANT


class LevelMean(NamedTuple):
    factor: str
    level: str
    second_level: str  # Of an interaction's second factor.
    source: str
    model: str
    measure: str
    mean: float
    low: float
    high: float
    unit: str
