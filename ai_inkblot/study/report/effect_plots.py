"""The report's plots of level means and of choice curves, as SVG."""

from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ai_inkblot.study.effects.curves import Curve
from ai_inkblot.study.effects.factors import Factor
from ai_inkblot.study.effects.outcomes import MODEL, SHARE
from ai_inkblot.study.effects.rows import LevelMean
from ai_inkblot.study.effects.tables import Finding
from ai_inkblot.study.report.plots import colour_of, shortened, styled, svg_of
from ai_inkblot.study.report.sections import Section
from ai_inkblot.study.report.wording import level_name, source_of, title_of

_PANEL_INCHES = 3.7
_LETTERS_ACROSS = 36  # Longer names of levels are slanted.
_TIGHT = {"fontsize": 8, "borderaxespad": 0, "handletextpad": 0.2, "columnspacing": 0.7, "handlelength": 1.2}


def effect_figures(
    sections: Sequence[Section], continua: Mapping[str, Sequence[Curve]], models: Sequence[str]
) -> dict[str, bytes]:
    colours = {model: colour_of(number) for number, model in enumerate(models)}
    with styled():
        figures = {each.anchor: svg_of(_level_means(each, colours)) for each in sections if each.is_plotted}
        return figures | {name: svg_of(_choices(curves, colours)) for name, curves in continua.items()}


def _level_means(section: Section, colours: Mapping[str, str]) -> Figure:
    panels = section.panels
    width = _PANEL_INCHES * len(panels)
    figure = Figure((width, 3.4))
    margins = {"left": 0.75 / width, "right": 1 - 0.15 / width, "bottom": 0.24, "top": 0.83, "wspace": 0.3}
    for axes, findings in zip(
        figure.subplots(1, len(panels), squeeze=False, gridspec_kw=margins)[0], panels, strict=True
    ):
        first = findings[0]
        if section.is_interaction:
            levels = list(dict.fromkeys(mean.second_level for mean in first.means))
            levels = levels if first.factors[1].levels else levels[::2]  # Low, middle and high.
            lines = [
                (level_name(level), colour_of(place), [mean for mean in first.means if mean.second_level == level])
                for place, level in enumerate(levels)
            ]
            title = f"{source_of(first.outcome)}: {title_of(first.outcome)}"
        else:
            lines = [
                (source_of(f.outcome), colours[f.outcome.model] if f.outcome.source == MODEL else "black", f.means)
                for f in findings
            ]
            title = title_of(first.outcome)
        _draw_means(axes, first.factors[0], lines)
        _label(axes, first, title)
        if section.is_interaction:
            axes.set_xlabel(f"{axes.get_xlabel()}\nLines: {shortened(first.factors[1].name)}")
    return figure


def _draw_means(axes: Axes, factor: Factor, lines: Sequence[tuple[str, str, list[LevelMean]]]) -> None:
    """Only the levels of a number are joined by a line, unless the lines are what shows an interaction."""
    levels = list(dict.fromkeys(mean.level for _, _, means in lines for mean in means))
    places = {level: float(level) if factor.is_scale else float(place) for place, level in enumerate(levels)}
    span = float(np.ptp(list(places.values())))
    handles = []
    for number, (_, colour, means) in enumerate(lines):
        aside = (number - (len(lines) - 1) / 2) * min(0.03, 0.15 / len(lines)) * span  # So that no bar hides another.
        x = [places[mean.level] + aside for mean in means]
        line = "-" if factor.is_scale else ":" if means[0].second_level else ""
        handles += axes.plot(
            x, [mean.mean for mean in means], f"o{line}", color=colour, markersize=4.5, clip_on=False, linewidth=1.2
        )
        axes.vlines(x, [mean.low for mean in means], [mean.high for mean in means], color=colour, linewidth=1.2)
    if factor.levels:
        names = [shortened(level_name(level)) for level in levels]
        is_crowded = max(map(len, names)) * len(names) > _LETTERS_ACROSS
        slant: dict[str, Any] = {"rotation": 25, "ha": "right", "fontsize": 8} if is_crowded else {}
        axes.set_xticks(list(places.values()), [name[:14] if is_crowded else name for name in names], **slant)
    axes.set_xlim(min(places.values()) - span / 5, max(places.values()) + span / 5)
    names = [shortened(name) for name, _, _ in lines]
    axes.legend(handles, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=6, **_TIGHT)


def _label(axes: Axes, finding: Finding, title: str) -> None:
    unit = finding.outcome.unit
    axes.set_title(shorten(title, 48, placeholder="…"), loc="left", pad=20, fontweight="bold", fontsize=9)
    axes.set(xlabel=shortened(finding.factors[0].name), ylabel=unit.capitalize() if len(unit) > 2 else unit)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if unit == SHARE:  # From 0, so that a small difference looks small.
        axes.set_ylim(0, min(axes.get_ylim()[1] * 1.05, 1.02))
        axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")


def _choices(curves: Sequence[Curve], colours: Mapping[str, str]) -> Figure:
    figure = Figure((5.2, 3.6))
    axes = figure.add_axes((0.14, 0.15, 0.82, 0.74))
    first, second = map(shortened, curves[0].things)
    axes.axhline(0.5, color="grey", linewidth=0.6, linestyle=":")
    handles = []
    for curve in curves:
        colour = colours[curve.model] if curve.source == MODEL else "black"
        weights = np.linspace(curve.steps[0], curve.steps[-1], 60)
        handles += axes.plot(weights, curve.fitted(weights), color=colour)
        axes.plot(curve.steps, curve.shares, "o", color=colour, markersize=4, clip_on=False)
        axes.plot([curve.fit.low, curve.fit.high], [0.5, 0.5], color=colour, linewidth=5, alpha=0.3)
        axes.plot(curve.fit.balance, 0.5, "D", color=colour, markerfacecolor="white")
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel=f"Weight of {second} (0 is all {first})", ylabel=f"Chose {second}")
    axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    names = [shortened(curve.model) or "People" for curve in curves]
    axes.legend(handles, names, loc="lower left", bbox_to_anchor=(0, 1.03), ncols=4, **_TIGHT)
    return figure
