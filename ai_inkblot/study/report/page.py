"""report.html: one page that needs no other file and no network."""

import base64
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from ai_inkblot.study.coding import CONTENTS
from ai_inkblot.study.effects.curves import Curve
from ai_inkblot.study.effects.tables import Effects
from ai_inkblot.study.record import LOOKS
from ai_inkblot.study.report import wording
from ai_inkblot.study.report.gallery import cards_of
from ai_inkblot.study.report.methods import counted, methods
from ai_inkblot.study.report.sections import MOST_SECTIONS, continua_of, sections_of
from ai_inkblot.study.results import Results
from ai_inkblot.study.seeing.readings import SUMMARY
from ai_inkblot.study.stats import Estimate

if TYPE_CHECKING:
    from ai_inkblot.study.comparisons import BesidePeople, ModelRow

MOST_LISTED = 50
_MOST_CONTRASTS = 12
_EXTREMES = 5


def write_report(
    results: Results,
    models: "Sequence[ModelRow]",
    people: "BesidePeople | None",
    effects: Effects,
    curves: Sequence[Curve],
    notes: list[str],
    folder: Path,
) -> None:
    from ai_inkblot.study.report.effect_plots import effect_figures  # matplotlib is slow to import.
    from ai_inkblot.study.report.plots import MEASURE_TITLES, figures_of

    plan = results.plan
    first = plan.conditions[0].name, plan.settings.prompts[0]
    seen_as, people_rows = people.headline if people else ("", [])
    sections, continua = sections_of(effects.findings), continua_of(curves)
    figures = figures_of(results, people_rows)
    figures |= effect_figures(sections, continua, [observer.name for observer in plan.observers])
    for name, svg in figures.items():
        (folder / f"figure-{name}.svg").write_bytes(svg)
    pairs: dict[tuple[str, str], dict[str, Estimate]] = {}
    for row in (row for row in models if (row.condition, row.prompt) == first):
        pairs.setdefault((row.model, row.other_model), {})[row.measure] = row.value
    page = (
        _templates()
        .get_template("report.html")
        .stream(
            plan=plan,
            results=results,
            title=_title(results),
            notes=[note for note in notes if note not in effects.remarks],
            looks=LOOKS,
            figures={name: base64.b64encode(svg).decode() for name, svg in figures.items()},
            overviews=[_overview(results, model) for model in range(len(plan.observers))],
            pairs=pairs,
            people=people,
            among_people=_among_people(people) if people and people.rows else None,
            seen_as=seen_as,
            sections=sections,
            remarks=effects.remarks,
            continua=continua,
            methods=methods(results, people, effects, curves),
            agreement={(row.measure, row.source, row.model): row.value for row in people_rows},
            measures={
                name: title for name, title in MEASURE_TITLES.items() if any(r.measure == name for r in people_rows)
            },
            shown=len(plan.gallery - results.skipped.keys()),
            cards=cards_of(results, people),
        )
    )
    with (folder / "report.html").open("w", encoding="utf-8", errors="replace", newline="") as file:
        page.enable_buffering(1000)
        file.writelines(page)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("ai_inkblot.study.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"share": _share, "count": "{:,}".format, "counted": counted, "interval": _interval}
    environment.filters |= {"title_of": wording.title_of, "source": wording.source_of, "number": wording.number}
    environment.filters |= {"sentence": wording.sentence_of, "contrast": wording.contrast_of}
    environment.filters |= {"interval_of": wording.interval_of, "p_value": wording.p_value}
    environment.globals |= {"most_listed": MOST_LISTED, "most_sections": MOST_SECTIONS}
    environment.globals |= {"most_contrasts": _MOST_CONTRASTS}
    return environment


def _share(value: float) -> str:
    return "–" if value != value else f"{value:.{2 if 0 < abs(value) < 0.01 else 1}%}".replace("-", "−")


def _interval(value: Estimate | None, is_share: bool = True) -> tuple[str, str]:
    if value is None:
        return "–", ""
    estimate, low, high = (_share(x) if is_share else f"{x:.2f}".replace("-", "−") for x in value[1:])
    return estimate, f"{low} to {high}" if value.low == value.low and value.low != value.high else ""


def _title(results: Results) -> str:
    settings = results.plan.settings
    if len(settings.images) != 1:
        return "generated blots" if settings.blots else counted(len(results.images), "image")
    path = Path(settings.images[0])
    return (path.parent if path.name == "images" else path).name


def _overview(results: Results, model: int) -> dict[str, Any]:
    """Means over the images. Conditions are compared under the first prompt, and prompts in the first condition."""
    plan, tops, summary = results.plan, results.tops[model][..., 0], results.summaries[model]

    def row(name: str, condition: int, prompt: int) -> dict[str, Any]:
        means = dict(zip(SUMMARY, summary[:, condition, prompt].mean(axis=0, dtype=float).tolist(), strict=True))
        return means | {"name": name, "same": float((tops[:, condition, prompt] == tops[:, 0, 0]).mean())}

    entropy = results.measure(model, "entropy")[:, 0, 0]
    order = np.argsort(entropy, kind="stable").tolist()
    ends = {"Least": order[:_EXTREMES], "Most": order[: -_EXTREMES - 1 : -1]} if len(order) >= 2 * _EXTREMES else {}
    return {
        "name": plan.observers[model].name,
        "conditions": [row(condition.name, n, 0) for n, condition in enumerate(plan.conditions[:MOST_LISTED])],
        "prompts": [row(prompt, 0, n) for n, prompt in enumerate(plan.settings.prompts[:MOST_LISTED])],
        "favourites": [(plan.labels[n], count) for n, count in Counter(tops[:, 0, 0].tolist()).most_common(8)],
        "extremes": {end: [(results.images[n], float(entropy[n])) for n in some] for end, some in ends.items()},
    }


def _among_people(people: "BesidePeople") -> dict[str, Any]:
    namings = [naming for group in people.groups.values() for naming in group.naming.values()]
    sightings = [some for group in people.groups.values() for some in group.sightings.values()]
    coded = [shares for shares in map(people.shares, sightings) if np.isfinite(shares).all()]
    paired = [naming.pair_agreement for naming in namings if not np.isnan(naming.pair_agreement)]
    return {
        "has_conditions": len(people.groups) > 1,
        "answers": float(np.median([naming.answers for naming in namings])),
        "name_agreement": float(np.mean([naming.name_agreement for naming in namings])),
        "pair_agreement": float(np.mean(paired)) if paired else np.nan,
        "entropy": float(np.mean([naming.entropy for naming in namings])),
        "favourites": Counter(name for some in sightings for name in sorted(a.name for a in some)).most_common(8),
        "contents": np.mean(coded, axis=0).tolist() if coded else [np.nan] * len(CONTENTS),
    }
