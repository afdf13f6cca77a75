"""What each factor of the design does to people's answers and to each model's readings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.study import stats
from ai_inkblot.study.coding import CONTENTS
from ai_inkblot.study.design import Facts
from ai_inkblot.study.outputs import rounded
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.trials import number_in
from ai_inkblot.study.results import Results
from ai_inkblot.study.seeing.conditions import CHANGES, Condition
from ai_inkblot.study.stats import Doubles, Numbers

if TYPE_CHECKING:
    from ai_inkblot.study.people.tables import TrialTable

MOST_LEVELS = 12
PER_UNIT = "per unit"
_MOST_NUMERIC_LEVELS = 6
_TIED = 0.4  # Cramér's V, from which two factors' effects cannot be told apart.


class Effect(NamedTuple):
    factor: str
    level: str  # PER_UNIT for a slope.
    reference: str
    source: str  # "people", "model" or "people and model".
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

    @property
    def is_clear(self) -> bool:
        return self.p_holm < 0.05


class _Contrast(NamedTuple):
    factor: str
    level: str
    reference: str
    x: Doubles  # 0 at the reference, 1 at the level and NaN elsewhere; or the factor's own numbers.


class Effects:
    def __init__(self, results: Results, trials: "TrialTable | None") -> None:
        self._results, self._design = results, results.plan.design
        self._unlevelled: list[str] = []
        self.remarks: list[str] = []
        self.rows = _corrected([*(self._on_people(trials) if trials and trials.trials else ()), *self._on_models()])
        order = {factor: place for place, factor in enumerate(dict.fromkeys(row.factor for row in self.rows))}
        self.rows.sort(key=lambda row: order[row.factor])
        if self._unlevelled:
            self.remarks.append(
                f"These have over {MOST_LEVELS} levels, so no effect is given: {listed(self._unlevelled)}."
            )
        self.remarks = list(dict.fromkeys(self.remarks))

    def write(self, path: Path) -> None:
        write_csv(
            path,
            Effect._fields,
            ((*row[:9], *(rounded(round(x, 12) + 0) for x in row[9:-2]), *map(rounded, row[-2:])) for row in self.rows),
        )

    def _on_people(self, table: "TrialTable") -> Iterator[Effect]:
        trials = table.trials
        factors = _columns(self._design.images, [trial.image for trial in trials])
        factors |= _changes([trial.condition for trial in trials]) | {"group": [trial.group for trial in trials]}
        factors |= _columns(self._design.people, [trial.participant for trial in trials])
        self._remark_on_ties(factors)
        figures = stats.numbered(self._design.figure(trial.image) for trial in trials)
        people = stats.numbered(trial.rater for trial in trials)
        measures = {("people", "", name): values for name, values in table.measures.items()}
        # An answer also counts in its fellows' agreement, so it sways the mean twice as much as its own value shows.
        cells, own = stats.numbered((t.image, t.condition, t.group) for t in trials), table.measures["agreement"]
        means = stats.ratio(np.bincount(cells, np.nan_to_num(own)), np.bincount(cells, np.isfinite(own)))
        measures["people", "", "agreement"] = 2 * own - means[cells]
        for model, observer in enumerate(self._results.plan.observers):
            measures["people and model", observer.name, "is_top"] = table.is_top(model)
        for contrast in self._contrasts(factors):
            yield from _effects(contrast, measures, figures, people)

    def _on_models(self) -> Iterator[Effect]:
        results, conditions = self._results, self._results.plan.conditions
        of_images = _columns(self._design.images, results.images)
        self._remark_on_ties(of_images)
        figures = results.figures.repeat(len(conditions))
        measures = {
            ("model", observer.name, name): results.measure(model, name)[:, :, 0].astype(float).ravel()
            for model, observer in enumerate(results.plan.observers)
            for name in ("entropy", "margin", *CONTENTS)
        }
        for contrast in self._contrasts(of_images):
            yield from _effects(contrast._replace(x=contrast.x.repeat(len(conditions))), measures, figures, None)
        for contrast in self._contrasts(_changes(conditions)):
            yield from _effects(contrast._replace(x=np.tile(contrast.x, len(results.images))), measures, figures, None)

    def _contrasts(self, factors: Mapping[str, Sequence[str]]) -> Iterator[_Contrast]:
        for factor, cells in factors.items():
            numbers = {cell: number_in(cell) if not any(map(str.isalpha, cell)) else None for cell in set(cells) - {""}}
            is_numeric = None not in numbers.values()
            if is_numeric:  # "1" and "1.0" are one level.
                cells = [cell and f"{numbers[cell]:g}" for cell in cells]
            levels = sorted(set(cells) - {""}, key=float if is_numeric else str.casefold)
            if is_numeric and len(levels) > _MOST_NUMERIC_LEVELS and factor != "rotation":
                yield _Contrast(factor, PER_UNIT, "", np.array([float(cell or "nan") for cell in cells]))
            elif len(levels) > MOST_LEVELS:
                self._unlevelled.append(factor)
            else:
                column = np.array(cells, object)
                for level in levels[1:]:
                    x = np.where(column == level, 1.0, np.where(column == levels[0], 0.0, np.nan))
                    yield _Contrast(factor, level, levels[0], x)

    def _remark_on_ties(self, factors: Mapping[str, Sequence[str]]) -> None:
        levelled = {name: cells for name, cells in factors.items() if 1 < len(set(cells)) <= MOST_LEVELS}
        for first, second in combinations(levelled, 2):
            firsts, seconds = Counter(levelled[first]), Counter(levelled[second])
            both = Counter(zip(levelled[first], levelled[second], strict=True))
            phi = sum(count**2 / firsts[a] / seconds[b] for (a, b), count in both.items()) - 1
            if phi / (min(len(firsts), len(seconds)) - 1) > _TIED**2:
                self.remarks.append(
                    f"{first} and {second} vary together, so the effect given for one includes the other's."
                )


def _corrected(effects: list[Effect]) -> list[Effect]:
    """A family is one factor's effects on people, or on one model."""
    families = defaultdict(list)
    for effect in effects:
        families[effect.factor, effect.model * (effect.source == "model")].append(effect)
    return [
        effect._replace(p_holm=p)
        for family in families.values()
        for effect, p in zip(family, stats.holm(np.array([each.p for each in family])).tolist(), strict=True)
    ]


def _columns(facts: Facts, keys: Sequence[str]) -> dict[str, list[str]]:
    return {factor: [facts.rows.get(key, {}).get(factor, "") for key in keys] for factor in facts.factors}


def _changes(conditions: Sequence[Condition]) -> dict[str, list[str]]:
    return {change: [str(getattr(condition, change)) for condition in conditions] for change in CHANGES}


def _effects(
    contrast: _Contrast, measures: Mapping[tuple[str, str, str], Doubles], figures: Numbers, people: Numbers | None
) -> Iterator[Effect]:
    for key, values in measures.items():
        known = np.isfinite(contrast.x + values)
        x, y, theirs = contrast.x[known], values[known], None if people is None else people[known]
        if len(x) and x.min() < x.max():
            sizes = len(np.unique(figures[known])), None if theirs is None else len(np.unique(theirs)), len(x)
            means = (np.nan, np.nan) if contrast.level == PER_UNIT else (y[x == 0].mean(), y[x == 1].mean())
            yield Effect._make(
                (*contrast[:3], *key, *sizes, *means, *stats.slope(x, y, figures[known], theirs), np.nan)
            )
