"""Choice curves: how the reading tips from one thing to the other along a continuum, and where it is in balance."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import special

from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.study import stats
from ai_inkblot.study.design import Mixture
from ai_inkblot.study.effects.outcomes import MODEL, PEOPLE
from ai_inkblot.study.outputs import rounded
from ai_inkblot.study.results import Results
from ai_inkblot.study.stats import FEWEST_CLUSTERS, Doubles, Numbers

if TYPE_CHECKING:
    from ai_inkblot.study.comparisons import BesidePeople

_FEWEST_STEPS = 3
_MOST_LEFT_OUT = 30  # The jackknife leaves out groups of people, or of figures, where there are more.
_HALF_CHOICE = 0.25  # Added to each side over all steps, so that a perfect step still has a finite slope.


class Balance(NamedTuple):
    """The weight of the second thing at which both are named equally often. NaN if the curve does not rise past it."""

    balance: float
    low: float
    high: float
    slope: float  # Log odds for each unit of weight.
    intercept: float


@dataclass(frozen=True)
class Curve:
    things: tuple[str, str]
    source: str
    model: str
    condition: str
    steps: Doubles  # The weights of the second thing.
    observations: Numbers  # At each step: people's trials, or a model's images.
    choices: Numbers  # Those of them that chose one of the two things.
    shares: Doubles  # Of the choices, for the second thing.
    figures: int
    participants: int | None
    fit: Balance

    def fitted(self, weights: Doubles) -> Doubles:
        return np.asarray(special.expit(self.fit.intercept + self.fit.slope * weights))


def curves_of(results: Results, people: "BesidePeople | None") -> list[Curve]:
    """For each continuum: people's in each condition that they saw, then each model's in every condition."""
    continua: dict[tuple[str, str], dict[str, Mixture]] = defaultdict(dict)
    for image in results.images:
        if blend := results.plan.blends.get(image):
            continua[blend.things][image] = blend
    curves: list[Curve] = []
    for things, blends in continua.items():
        if len({blend.weight for blend in blends.values()}) >= _FEWEST_STEPS:
            curves += _of_people(results, people, things, blends) if people else ()
            curves += _of_models(results, things, blends)
    return curves


def write_curves(curves: Sequence[Curve], folder: Path) -> None:
    keys = "thing_1", "thing_2", "source", "model", "condition"
    points = (
        (*curve.things, curve.source, curve.model, curve.condition, step, count, choices, rounded(share), rounded(fit))
        for curve in curves
        for step, count, choices, share, fit in zip(
            curve.steps, curve.observations, curve.choices, curve.shares, curve.fitted(curve.steps), strict=True
        )
    )
    write_csv(folder / "choice-curves.csv", (*keys, "weight_2", "observations", "choices", "share_2", "fitted"), points)
    fits = (
        (*c.things, c.source, c.model, c.condition, c.figures, c.participants, *map(rounded, c.fit)) for c in curves
    )
    write_csv(folder / "balance-points.csv", (*keys, "figures", "participants", *Balance._fields), fits)


def balance_of(weights: Doubles, chosen: Doubles, units: Sequence[Numbers]) -> Balance:
    """From each choice's weight, its share for the second thing, and its figure and any participant.

    The interval comes from a jackknife over each kind of unit. People who all saw one figure speak for that figure.
    """
    steps, step_of_row = np.unique(weights, return_inverse=True)
    if len(steps) < _FEWEST_STEPS:
        return Balance(*[np.nan] * 5)
    intercept, slope = _logistic(steps, step_of_row, chosen)
    balance = -intercept / slope if slope > 0 else np.nan
    if not steps[0] <= balance <= steps[-1]:
        return Balance(np.nan, np.nan, np.nan, slope, intercept)
    numbered = [stats.numbered(unit.tolist()) % _MOST_LEFT_OUT for unit in units]
    if len(numbered) > 1 and not numbered[0].any():
        del numbered[0]
    if min(unit.max() + 1 for unit in numbered) < FEWEST_CLUSTERS:
        return Balance(balance, np.nan, np.nan, slope, intercept)
    variances, freedoms = np.zeros((2, len(numbered)))
    for place, unit in enumerate(numbered):
        kept = [unit != one for one in range(unit.max() + 1)]
        intercepts, slopes = np.transpose([_logistic(steps, step_of_row[rows], chosen[rows]) for rows in kept])
        if (slopes <= 0).any():  # The rise rests on one figure or person, so the balance could be anywhere.
            return Balance(balance, 0, 1, slope, intercept)
        freedoms[place] = len(kept) - 1
        variances[place] = np.var(intercepts / slopes) * freedoms[place]
    if variances.sum() < 1e-12:
        return Balance(balance, np.nan, np.nan, slope, intercept)
    reach = stats.student(variances.sum() / (variances / freedoms).sum()) * np.sqrt(variances.sum())
    return Balance(balance, max(balance - reach, 0), min(balance + reach, 1), slope, intercept)


def _logistic(steps: Doubles, step_of_row: Numbers, chosen: Doubles) -> tuple[float, float]:
    """The intercept and the slope."""
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

    sides = [np.bincount(step_of_row, side, len(steps)) + _HALF_CHOICE / len(steps) for side in (chosen, 1 - chosen)]
    with warnings.catch_warnings(action="ignore", category=PerfectSeparationWarning):  # It means an exact fit here.
        fitted = GLM(np.column_stack(sides), np.column_stack([np.ones(len(steps)), steps]), Binomial()).fit()
    return float(fitted.params[0]), float(fitted.params[1])


def _of_people(
    results: Results, people: "BesidePeople", things: tuple[str, str], blends: dict[str, Mixture]
) -> Iterator[Curve]:
    """A trial chooses whichever of the two things it names first, and nothing if it names neither."""
    names = [people.name_of(thing) for thing in things]
    for condition, group in people.groups.items():
        if not (trials := [trial for trial in group.trials if trial.image in blends and trial.answers]):
            continue
        chosen = [next((names.index(a.name) for a in t.sightings if a.name in names), np.nan) for t in trials]
        weights = np.array([blends[trial.image].weight for trial in trials])
        figures = stats.numbered(results.plan.design.figure(trial.image) for trial in trials)
        units = figures, stats.numbered(trial.rater for trial in trials)
        yield _curve(things, PEOPLE, "", condition.name, weights, np.array(chosen, float), units)


def _of_models(results: Results, things: tuple[str, str], blends: dict[str, Mixture]) -> Iterator[Curve]:
    """A model has to choose, so its share is its probability for the second thing when there are only the two."""
    rows = [row for row, image in enumerate(results.images) if image in blends]
    weights = np.array([blend.weight for blend in blends.values()])
    for number, observer in enumerate(results.plan.observers):
        shares = special.expit(results.lean(number)[rows].astype(float))
        for place, condition in enumerate(results.plan.conditions):
            units = (results.figures[rows],)
            yield _curve(things, MODEL, observer.name, condition.name, weights, shares[:, place], units)


def _curve(
    things: tuple[str, str],
    source: str,
    model: str,
    condition: str,
    weights: Doubles,
    chosen: Doubles,
    units: Sequence[Numbers],
) -> Curve:
    steps, step_of_row = np.unique(weights, return_inverse=True)
    is_choice = np.isfinite(chosen)
    choices = np.bincount(step_of_row[is_choice], minlength=len(steps))
    shares = stats.ratio(np.bincount(step_of_row, np.nan_to_num(chosen)), choices)
    units = [unit[is_choice] for unit in units]
    figures, *people = (len(np.unique(unit)) for unit in units)
    fit = balance_of(weights[is_choice], chosen[is_choice], units)
    counts = np.bincount(step_of_row)
    return Curve(
        things, source, model, condition, steps, counts, choices, shares, figures, next(iter(people), None), fit
    )
