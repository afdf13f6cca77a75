"""Fits the joint model to every outcome, and gathers its effects, tests and level means."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.study import stats
from ai_inkblot.study.effects.factors import Factor
from ai_inkblot.study.effects.layout import Layout, layout_of_readings
from ai_inkblot.study.effects.outcomes import MODEL, SHARE, Outcome, outcomes_of_models, outcomes_of_people
from ai_inkblot.study.effects.rows import Effect, LevelMean, Test
from ai_inkblot.study.effects.terms import MOST_COLUMNS, Term, has_room_for
from ai_inkblot.study.outputs import rounded
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.results import Results
from ai_inkblot.study.stats import FEWEST_CLUSTERS, Doubles

if TYPE_CHECKING:
    from ai_inkblot.study.effects.model import Fit, JointModel
    from ai_inkblot.study.people.tables import TrialTable

_MOSTLY_KNOWN = 0.8  # A factor that is known in fewer of the rows would cost the other factors too many.
_TANGLED = 0.5  # The share of a factor's variance that is its own, under which the run says so.

_Row = TypeVar("_Row", Effect, Test)


@dataclass(eq=False)
class Finding:
    """What one factor, or one interaction, does to one outcome."""

    factors: tuple[Factor, ...]
    outcome: Outcome
    test: Test
    effects: list[Effect]
    means: list[LevelMean]


class Effects:
    def __init__(self, results: Results, trials: "TrialTable | None") -> None:
        self.findings: list[Finding] = []
        self.remarks: list[str] = []
        if trials and trials.trials:
            self._analyse(trials.layout, outcomes_of_people(results, trials))
        readings = layout_of_readings(results.plan.design, results.images, results.plan.conditions)
        self._analyse(readings, outcomes_of_models(results))
        order = list(dict.fromkeys(finding.test.factor for finding in self.findings))
        self.findings.sort(key=lambda finding: (len(finding.factors), order.index(finding.test.factor)))
        self._correct()
        self.remarks = list(dict.fromkeys(self.remarks))

    def write(self, folder: Path) -> None:
        tables = (
            ("effects.csv", Effect._fields, [row for each in self.findings for row in each.effects]),
            ("effect-tests.csv", Test._fields, [each.test for each in self.findings]),
            ("level-means.csv", LevelMean._fields, [row for each in self.findings for row in each.means]),
        )
        for name, header, rows in tables if self.findings else ():
            write_csv(folder / name, header, (map(_cell, header, row) for row in rows))

    def _analyse(self, layout: Layout, outcomes: Iterable[tuple[Outcome, Doubles]]) -> None:
        self.remarks += layout.remarks
        if not layout.factors:
            return
        if min(layout.sample.sizes) < FEWEST_CLUSTERS:
            few = "figures" if layout.sample.sizes[0] < FEWEST_CLUSTERS else "participants"
            self.remarks.append(f"With fewer than {FEWEST_CLUSTERS} {few}, effects have no interval and no p value.")
        measured = list(outcomes)
        usual = [factor for factor in layout.factors if factor.is_known.mean() >= _MOSTLY_KNOWN]
        if partial := [factor.name for factor in usual if not factor.is_known.all()]:
            self.remarks.append(f"The effects leave out the rows that have no value for {listed(partial)}.")
        start = len(self.findings)
        self.findings += self._fitted(layout, usual, measured, has_remarks=True)
        for factor in (each for each in layout.factors if each.is_known.mean() < _MOSTLY_KNOWN):
            self.remarks.append(f"{factor.name} is often unknown, so the other factors are not adjusted for it.")
            found = self._fitted(layout, [*usual, factor], measured, has_remarks=False)
            self.findings += (each for each in found if factor.name in (one.name for one in each.factors))
        order = [outcome for outcome, _ in measured]
        self.findings[start:] = sorted(self.findings[start:], key=lambda finding: order.index(finding.outcome))

    def _fitted(
        self,
        layout: Layout,
        factors: Sequence[Factor],
        outcomes: Sequence[tuple[Outcome, Doubles]],
        *,
        has_remarks: bool,
    ) -> Iterator[Finding]:
        """Outcomes that are known in the same rows share one model, since setting it up is most of the work."""
        is_complete = np.all([factor.is_known for factor in factors], axis=0)
        by_rows = defaultdict(list)
        for outcome, values in outcomes:
            by_rows[(is_complete & np.isfinite(values)).tobytes()].append((outcome, values))
        for number, key in enumerate(sorted(by_rows, key=lambda key: -key.count(1))):
            rows = np.frombuffer(key, bool)
            if (model := self._model(layout, factors, rows)) is None:
                continue
            if number == 0 and has_remarks:  # The fullest model speaks for the design.
                self.remarks += _remarks_on(model)
            for outcome, values in by_rows[key]:
                fit = model.fit(values[rows])
                yield from (_finding(model, fit, term, outcome) for term in model.terms)

    def _model(self, layout: Layout, factors: Sequence[Factor], rows: NDArray[np.bool_]) -> "JointModel | None":
        from ai_inkblot.study.effects.model import JointModel  # statsmodels is slow to import.

        varied = [factor for factor in (each.only(rows) for each in factors) if factor.varies]
        if not has_room_for(sum(max(len(factor.levels) - 1, 1) for factor in varied), int(rows.sum())):
            self.remarks.append(
                f"There are too many factors and levels for one model (at most {MOST_COLUMNS}, and fewer in a very "
                "large study), so no effects are given; leave some columns out of the table of factors."
            )
            return None
        return JointModel(varied, layout.sample.only(rows)) if varied else None

    def _correct(self) -> None:
        """A family is one factor's tests on people, or on one model."""
        families = defaultdict(list)
        for finding in self.findings:
            model = finding.outcome.model if finding.outcome.source == MODEL else None
            families[finding.test.factor, model].append(finding)
        for family in families.values():
            effects = _corrected([effect for finding in family for effect in finding.effects])
            for finding, test in zip(family, _corrected([finding.test for finding in family]), strict=True):
                finding.test = test
                finding.effects = [next(effects) for _ in finding.effects]


def _corrected(rows: Sequence[_Row]) -> Iterator[_Row]:
    corrected = stats.holm(np.array([row.p for row in rows], float))
    return iter([row._replace(p_holm=p) for row, p in zip(rows, corrected.tolist(), strict=True)])


def _finding(model: "JointModel", fit: "Fit", term: Term, outcome: Outcome) -> Finding:
    """A term that cannot be told apart from others keeps its rows, with no numbers in them."""
    who = outcome.source, outcome.model, outcome.measure
    is_estimable = any(term is each for each in model.estimable)

    def given(*numbers: float) -> list[float]:
        return list(numbers) if is_estimable else [np.nan] * len(numbers)

    means = []
    for point in term.points:
        value = fit.mean(term, point)
        numbers = np.array(given(value.estimate, *value.interval))
        numbers = numbers.clip(0, 1) if outcome.unit == SHARE else numbers
        level, second_level = (*point.levels, "")[:2]
        means.append(LevelMean._make((term.name, level, second_level, *who, *numbers.tolist(), outcome.unit)))

    mean_at = {row.level: row.mean for row in means if not row.second_level}
    figures, people = (*model.sample.sizes, None)[:2]
    effects = []
    for contrast in term.contrasts:
        value = fit.effect(term, contrast)
        cells = (
            *(term.name, contrast.level, contrast.reference, *who, figures, people, len(model.sample)),
            *(mean_at.get(contrast.reference, np.nan), mean_at.get(contrast.level, np.nan)),
            *given(value.estimate, *value.interval, value.p, np.nan, value.se, value.df),
            outcome.unit,
        )
        effects.append(Effect._make(cells))

    overall = fit.overall(term)
    test = Test._make((term.name, *who, *given(*overall, overall.p, np.nan)))
    return Finding(term.factors, outcome, test, effects, means)


def _remarks_on(model: "JointModel") -> Iterator[str]:
    factors = [term for term in model.terms if len(term.factors) == 1]
    estimable = {term.name for term in model.estimable}
    if lost := [term for term in factors if term.name not in estimable]:
        yield (
            f"{_with_rivals(model, lost)} cannot be told apart, since some follow wholly from the rest. To get their "
            "effects, keep fewer of them as factors."
        )
    if tangled := [term for term in factors if term.name in estimable and model.own_share[term.name] < _TANGLED]:
        yield (
            f"{_with_rivals(model, tangled)} vary together, so they are hard to tell apart. Each effect is adjusted "
            "for the others, which widens its interval."
        )
    if model.left_out:
        yield f"There are too few figures or people to estimate these interactions: {listed(model.left_out, 6)}."


def _with_rivals(model: "JointModel", terms: Sequence[Term]) -> str:
    names = sorted({each.name for term in terms for each in (term, *model.rivals(term))})
    if len(names) == 1:
        return f"{names[0]} and the other factors"
    return listed(names, 8) if len(names) > 8 else f"{listed(names[:-1])} and {names[-1]}"


def _cell(column: str, value: object) -> object:
    """What is left of a true zero after rounding is written as 0, except in a p value."""
    if not isinstance(value, float):
        return value
    return rounded(value if column in ("p", "p_holm") else round(value, 10) + 0)
