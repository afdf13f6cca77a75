"""The report's figures, as SVG."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ai_inkblot.study.results import Results

if TYPE_CHECKING:
    from ai_inkblot.study.comparisons import PeopleRow

MEASURE_TITLES = {
    "top_1": "Answers that are the top reading",
    "top_5": "Answers among the top 5",
    "commonest_in_top_5": "Commonest answer in the top 5",
    "pick_out": "Picks out the named image",
    "ambiguity": "Agrees on which are ambiguous",
}
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "ai-inkblot",
    "text.parse_math": False,
    "text.usetex": False,
    "text.hinting": "none",
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def figures_of(results: Results, people: "Sequence[PeopleRow]") -> dict[str, bytes]:
    """By name. `people` are the rows of one condition and prompt."""
    with styled():
        figures = {"ambiguity": _ambiguity(results), "rotation": _rotation(results), "people": _people(results, people)}
        return {name: svg_of(figure) for name, figure in figures.items() if figure}


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")  # The text stays text, and the viewer finds a font for it.
        yield


def svg_of(figure: Figure) -> bytes:
    figure.savefig(file := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return file.getvalue()


def colour_of(model: int) -> str:
    return _COLOURS[model % len(_COLOURS)]


def _names(results: Results) -> list[str]:
    return [shortened(observer.name) for observer in results.plan.observers]


def shortened(name: str) -> str:
    return name if len(name) < 30 else f"…{name[-28:]}"


def _ambiguity(results: Results) -> Figure:
    figure = Figure((7.2, 3))
    axes = figure.add_axes((0.09, 0.17, 0.88, 0.78))
    most, lines = np.log2(len(results.plan.labels)), []
    edges = np.linspace(0, most, 41)
    for model in range(len(results.tops)):
        counts, _ = np.histogram(np.clip(results.measure(model, "entropy")[:, 0, 0].astype(float), 0, most), edges)
        axes.stairs(counts, edges, fill=True, alpha=0.25, color=colour_of(model))
        lines.append(axes.stairs(counts, edges, linewidth=1.5, color=colour_of(model)))
    axes.set(xlabel=f"Entropy in bits (0: one reading; {most:.1f}: all labels alike)", ylabel="Images", xlim=(0, most))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.legend(lines, _names(results), loc="upper left")
    return figure


def _rotation(results: Results) -> Figure | None:
    conditions = results.plan.conditions
    first = conditions[0]
    turns = sorted((c.rotation, n) for n, c in enumerate(conditions) if replace(c, rotation=first.rotation) == first)
    if len(turns) < 2:
        return None
    degrees, places = map(list, zip(*turns, strict=True))
    figure = Figure((9.6, 3.2))
    same, entropy = figure.subplots(1, 2, gridspec_kw={"left": 0.08, "right": 0.98, "bottom": 0.16, "top": 0.95})
    for model, tops in enumerate(results.tops):
        style = {"color": colour_of(model), "marker": "o" if len(turns) < 25 else ""}
        same.plot(degrees, (tops[:, places, 0, 0] == tops[:, :1, 0, 0]).mean(axis=0), clip_on=False, **style)
        bits = results.measure(model, "entropy")[:, places, 0].astype(float)
        entropy.plot(degrees, bits.mean(axis=0), **style)
        entropy.fill_between(degrees, *np.percentile(bits, (25, 75), axis=0), color=colour_of(model), alpha=0.15, lw=0)
    same.set(ylabel=f"Same top reading as at {first.rotation}°", ylim=(0, 1))
    same.yaxis.set_major_formatter(PercentFormatter(1))
    same.legend(same.lines, _names(results), loc="upper right")
    entropy.set(ylabel="Entropy in bits (mean, middle half)")
    for axes in (same, entropy):
        axes.set(xlabel="Degrees counter-clockwise", xticks=degrees if len(degrees) <= 12 else range(0, 361, 45))
    return figure


def _people(results: Results, rows: "Sequence[PeopleRow]") -> Figure | None:
    values = {(row.measure, row.source, row.model): row.value for row in rows}
    measures = [
        measure for measure in MEASURE_TITLES if measure != "ambiguity" and any(k[0] == measure for k in values)
    ]
    if not measures:
        return None
    lines = [("ceiling lower", "", "Other people", "black")]
    for model, (observer, name) in enumerate(zip(results.plan.observers, _names(results), strict=True)):
        lines.append(("model", observer.name, name, colour_of(model)))
    lines.append(("blind", "", "Guess without looking", "grey"))
    lines = [line for line in lines if any(key[1:] == line[:2] for key in values)]
    height = 0.8 + 0.36 * len(lines)
    figure = Figure((11.5, height))
    left = 0.02 + 0.0068 * max(len(title) for _, _, title, _ in lines)
    margins = {"left": left, "right": 0.98, "bottom": 0.35 / height, "top": 1 - 0.35 / height, "wspace": 0.16}
    panels = figure.subplots(1, len(measures), sharey=True, squeeze=False, gridspec_kw=margins)[0]
    for axes, measure in zip(panels, measures, strict=True):
        for place, (source, model_name, _, colour) in enumerate(lines):
            if value := values.get((measure, source, model_name)):
                axes.plot([value.low, value.high], [place, place], color=colour)
                axes.plot(value.estimate, place, "o", color=colour, clip_on=False)
        axes.set(title=MEASURE_TITLES[measure], yticks=range(len(lines)), ylim=(len(lines) - 0.5, -0.5))
        axes.set_xlim(left=None if measure == "pick_out" else 0)
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    panels[0].set_yticklabels([title for _, _, title, _ in lines])
    return figure
