"""The report's section for each factor and each continuum."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ai_inkblot.study.effects.curves import Curve
from ai_inkblot.study.effects.outcomes import MODEL
from ai_inkblot.study.effects.tables import Finding

MOST_SECTIONS = 30
_MOST_PLOTTED = 8
_MOST_PANELS = 3
_MOST_CONTINUA = 24


@dataclass
class Section:
    """A factor or an interaction. `findings` are without the outcomes that never vary."""

    anchor: str
    findings: list[Finding]
    is_plotted: bool = False

    @property
    def name(self) -> str:
        return " × ".join(factor.name for factor in self.findings[0].factors)

    @property
    def is_interaction(self) -> bool:
        return len(self.findings[0].factors) > 1

    @property
    def clear(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.test.is_clear]

    @property
    def headlines(self) -> list[Finding]:
        """The clear effects that are put into words."""
        return self.clear[: 1 if self.is_interaction else _MOST_PANELS]

    @property
    def is_estimated(self) -> bool:
        return any(mean.mean == mean.mean for finding in self.findings for mean in finding.means)

    @property
    def is_tested(self) -> bool:
        return any(finding.test.p == finding.test.p for finding in self.findings)

    @property
    def panels(self) -> list[list[Finding]]:
        """People's clear effects come first. Models share a panel with people where they share a measure and a unit."""
        panels = defaultdict(list)
        ranked = sorted(self.findings, key=lambda each: (each.outcome.source == MODEL, not each.test.is_clear))
        for finding in self.clear if self.is_interaction else ranked:
            source, model, measure, unit = finding.outcome
            is_alone = self.is_interaction or measure == "is_top"
            panels[measure, unit, (source, model) if is_alone else ()].append(finding)
        return sorted(panels.values(), key=lambda some: not any(each.test.is_clear for each in some))[:_MOST_PANELS]


def sections_of(findings: Sequence[Finding]) -> list[Section]:
    """Those with a clear effect come first. An interaction is plotted only if it has one."""
    by_term = defaultdict(list)
    for finding in findings:
        if len({round(mean.mean, 9) for mean in finding.means}) > 1 or finding.test.p == finding.test.p:
            by_term[finding.test.factor].append(finding)
    sections = [Section(f"effect-{number}", some) for number, some in enumerate(by_term.values(), 1)]
    sections.sort(key=lambda section: not section.clear)
    worth_plotting = [each for each in sections if each.clear or (each.is_estimated and not each.is_interaction)]
    for section in worth_plotting[:_MOST_PLOTTED]:
        section.is_plotted = True
    return sections


def continua_of(curves: Sequence[Curve]) -> dict[str, list[Curve]]:
    """By the name of its figure: each continuum's curves in one condition, which is the first that people saw."""
    by_things = defaultdict(list)
    for curve in curves:
        by_things[curve.things].append(curve)
    return {
        f"continuum-{number}": [curve for curve in some if curve.condition == some[0].condition]
        for number, some in enumerate(list(by_things.values())[:_MOST_CONTINUA], 1)
    }
