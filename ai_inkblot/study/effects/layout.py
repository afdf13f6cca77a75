"""Which figure, person and level of each factor every row of a study belongs to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ai_inkblot.study.design import Design, Facts
from ai_inkblot.study.effects.factors import MOST_LEVELS, Factor, Sample, factor_of
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.trials import Trial
from ai_inkblot.study.seeing.conditions import CHANGES, Condition
from ai_inkblot.study.stats import Numbers, numbered


@dataclass
class Layout:
    sample: Sample
    factors: list[Factor] = field(default_factory=list)  # Those that vary.
    remarks: list[str] = field(default_factory=list)

    @cached_property
    def cells(self) -> Numbers:
        """A number for each row, which rows share if no comparison sets them against each other."""
        columns = [factor.cells[0].tolist() for factor in self.factors]
        return numbered(zip(*columns, strict=True)) if columns else np.zeros(len(self.sample), np.int64)


def layout_of_trials(design: Design, trials: Sequence[Trial]) -> Layout:
    """A row for each trial."""
    images = [trial.image for trial in trials]
    columns = _columns(design.images, images) | _changes([trial.condition for trial in trials])
    columns["group"] = [trial.group for trial in trials]
    columns |= design.of_trials(trials)
    columns |= _columns(design.people, [trial.participant for trial in trials])
    return _layout(columns, Sample((numbered(map(design.figure, images)), numbered(t.rater for t in trials))))


def layout_of_readings(design: Design, images: Sequence[str], conditions: Sequence[Condition]) -> Layout:
    """A row for each image in each condition, as a model sees them."""
    image_of_row = [image for image in images for _ in conditions]
    columns = _columns(design.images, image_of_row) | _changes([*conditions] * len(images))
    return _layout(columns, Sample((numbered(map(design.figure, image_of_row)),)))


def _layout(columns: Mapping[str, Sequence[str]], sample: Sample) -> Layout:
    layout, unusable = Layout(sample), []
    for name, cells in columns.items():
        if len(set(cells) - {""}) < 2:
            continue
        if (factor := factor_of(name, cells, sample)) is None:
            unusable.append(name)
        elif factor.varies:
            layout.factors.append(factor)
    if unusable:
        layout.remarks.append(
            f"These have over {MOST_LEVELS} levels, or no level that comes twice, so no effect is given: "
            f"{listed(unusable)}."
        )
    return layout


def _columns(facts: Facts, keys: Sequence[str]) -> dict[str, list[str]]:
    return {factor: [facts.rows.get(key, {}).get(factor, "") for key in keys] for factor in facts.factors}


def _changes(conditions: Sequence[Condition]) -> dict[str, list[str]]:
    return {change: [str(getattr(condition, change)) for condition in conditions] for change in CHANGES}
