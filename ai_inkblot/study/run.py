"""A study from start to finish."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ai_inkblot.errors import InkblotError
from ai_inkblot.extras import require_extras
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.decoding import decoding
from ai_inkblot.study import outputs
from ai_inkblot.study.folder import Folder, edited_coding
from ai_inkblot.study.inputs import read_inputs
from ai_inkblot.study.labels import with_labels_listed
from ai_inkblot.study.plan import Plan
from ai_inkblot.study.record import compared, write_record
from ai_inkblot.study.results import Results
from ai_inkblot.study.seeing.conditions import conditions_of
from ai_inkblot.study.seeing.observer import Observer
from ai_inkblot.study.seeing.pictures import find_pictures, hashed
from ai_inkblot.study.seeing.sweep import ThisProcess, Workers, sweep
from ai_inkblot.study.settings import Settings, read_settings
from ai_inkblot.study.workbook import write_tables
from ai_inkblot.text import one_line
from ai_inkblot.vision.checkpoint import find_checkpoint, needs_torch
from ai_inkblot.vision.factory import load_embedder

_MOST_SCORES_AN_IMAGE = 10_000_000
_MOST_SKIPPED_SAID = 10

Where = str | os.PathLike[str]


@dataclass(frozen=True)
class Study:
    """A finished study. `files` are by name, and `skipped` holds each unreadable image with the reason."""

    folder: Path
    files: dict[str, Path]
    images: list[str]
    skipped: dict[str, str]
    notes: list[str]


class _Progress:
    def __init__(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted

    def say(self, line: str) -> None:
        if self._is_wanted:
            tqdm.write(one_line(line), file=sys.stderr)

    def bar(self, what: str, total: int, **options: Any) -> Any:
        seconds = 0.1 if sys.stderr.isatty() else 10  # A log file gets a line now and then.
        return tqdm(desc=what, total=total, unit=" images", disable=not self._is_wanted, mininterval=seconds, **options)


def run_study(
    images: Where | Iterable[Where] | None = None,
    out: Where | None = None,
    *,
    config: Where | None = None,
    overwrite: bool = False,
    progress: bool = True,
    **options: Any,
) -> Study:
    """Runs models over images and writes the results to the folder `out`, as `ai-inkblot study` does.

    `options` are the settings of docs/study-files.md, such as `labels=["bat", "moth"]`, `rotations=[0, 180]` or
    `responses="people.csv"`. They overrule those in `config`, a TOML file or an earlier study's run.json.
    An unfinished study in `out` goes on. Bad input raises InkblotError.
    """
    listed = list(images) if isinstance(images, Iterable) and not isinstance(images, str) else images
    settings, earlier = read_settings(config, {"images": listed, "out": out, **options})
    _check_extras(settings)
    notes: list[str] = []
    shown, folder = _Progress(progress), Folder(settings, overwrite)
    if earlier and config is not None and not settings.codebook:
        _refuse_to_ignore_edits(Path(config).expanduser())
    pictures = find_pictures(settings, notes)
    with decoding(settings.encoding) as guesses:
        settings, responses, design = read_inputs(settings, pictures, notes)
        settings, conditions = with_labels_listed(settings, responses, notes), conditions_of(settings)
    notes[:0] = [guess.remark for guess in guesses]
    for line in (understood := list(notes)):
        shown.say(line)
    if len(conditions) * len(settings.prompts) * len(settings.labels) > _MOST_SCORES_AN_IMAGE:
        raise InkblotError(f"Conditions times prompts times labels is over {_MOST_SCORES_AN_IMAGE:,}; use fewer.")
    with closing(_workers(settings, shown.say)) as workers:
        observers = _observers(settings, shown.say)
        with shown.bar("Hashing", len(pictures), iterable=pictures, delay=1, leave=False) as bar:
            plan = Plan(settings, list(map(hashed, bar)), conditions, observers, responses, design)
        with folder.opened(plan.signature):
            results = _look(plan, folder, workers, shown)
            if results.images:
                notes += _notes_on(results)
                record = _write(results, folder.staging, notes, shown)
                files = folder.publish()
    folder.tidy()
    if not results.images:
        raise InkblotError(f"No image could be read. {next(iter(results.skipped.values()))}")
    notes = [*notes, *(compared(record, earlier) if earlier else ())]
    for line in (*(f"Skipped: {why}" for why in list(results.skipped.values())[:_MOST_SKIPPED_SAID]), *notes):
        if line not in understood:
            shown.say(line)
    return Study(folder.path, {path.name: path for path in files}, results.images, results.skipped, notes)


def check_study(**options: Any) -> None:
    """Refuses at once the labels and models that `run_study` would, for a caller whose images are slow to make."""
    settings, _ = read_settings(None, {"blots": 1, "out": ".", **options})
    _check_extras(settings)
    for model in with_labels_listed(settings, None, []).models:
        find_checkpoint(model, _Progress(True).say)


def _refuse_to_ignore_edits(config: Path) -> None:
    if edited := edited_coding(config if config.is_dir() else config.parent):
        raise InkblotError(f'{edited} has been edited; to use it, add --codebook "{edited}", or else move it away.')


def _check_extras(settings: Settings) -> None:
    is_needed = {
        "study": True,
        "torch": settings.runtime == "torch" or any(map(needs_torch, settings.models)),
        "parquet": settings.format == "parquet",
        "dask": bool(settings.scheduler),
    }
    require_extras("This study", *(extra for extra in is_needed if is_needed[extra]))


def _workers(settings: Settings, say: Callable[[str], None]) -> Workers:
    if not settings.scheduler:
        return ThisProcess()
    from ai_inkblot.study.seeing.cluster import Cluster

    return Cluster(settings.scheduler, settings.runtime, say)


def _observers(settings: Settings, say: Callable[[str], None]) -> list[Observer]:
    """A model in a folder goes by the folder's name, so that results do not depend on where it lies."""
    checkpoints = [find_checkpoint(model, say) for model in settings.models]  # All, before any is slowly built.
    observers, taken = [], Counter[str]()
    for model, checkpoint in zip(settings.models, checkpoints, strict=True):
        name = one_line(Path(model).name if Path(model).is_absolute() else model)
        taken[name] += 1
        clip = load_embedder(checkpoint, say, steady=True, runtime=settings.runtime)
        look = settings.look if settings.look != "auto" else "places" if clip.traits.is_for_ink else "plain"
        observers.append(Observer(clip, name if taken[name] == 1 else f"{name} ({taken[name]})", look))
    return observers


def _look(plan: Plan, folder: Folder, workers: Workers, shown: _Progress) -> Results:
    batches = list(plan.batches())
    left = [(key, pictures) for key, pictures in batches if not folder.has(key)]
    if done := len(plan.pictures) - sum(len(pictures) for _, pictures in left):
        shown.say(f"Going on with the unfinished study: {done:,} of {len(plan.pictures):,} images are done.")
    with shown.bar("Looking", len(plan.pictures), initial=done) as bar:
        sweep(plan, left, folder, workers, bar.update)
    return Results(plan, folder, [key for key, _ in batches])


def _notes_on(results: Results) -> Iterable[str]:
    plan = results.plan
    if results.skipped:
        yield f"{len(results.skipped):,} of {len(plan.pictures):,} images could not be read; skipped.csv lists them."


def _write(results: Results, folder: Path, notes: list[str], shown: _Progress) -> dict[str, Any]:
    # These cannot be imported without the study extra.
    from ai_inkblot.study.effects.curves import curves_of, write_curves
    from ai_inkblot.study.effects.tables import Effects
    from ai_inkblot.study.report.page import write_report

    plan, people, trials, models = results.plan, None, None, []
    with shown.bar("Writing", len(results.images) * len(plan.observers), delay=1, leave=False) as bar:
        outputs.write_scores(results, folder, bar.update)
    if results.skipped:
        write_csv(folder / "skipped.csv", ("image", "reason"), results.skipped.items())
    if plan.settings.embeddings:
        outputs.write_embeddings(results, folder)
    if plan.model_pairs or results.responses:
        from ai_inkblot.study import comparisons  # Brings scipy's statistics.
        from ai_inkblot.study.people.tables import TrialTable, write_people

        shown.say("Working out agreement...")
        if models := list(comparisons.between_models(results)):
            outputs.write_estimates(folder / "model-agreement.csv", models, comparisons.ModelRow._fields)
        if results.responses:
            people = comparisons.BesidePeople(results, results.responses)
            write_people(results, people, trials := TrialTable(results, people), folder)
            for name, are_bounds in (("people-agreement.csv", False), ("ceiling.csv", True)):
                rows = [row for row in people.rows if (row.source in comparisons.BOUNDS) == are_bounds]
                outputs.write_estimates(folder / name, rows, comparisons.PeopleRow._fields)
    effects = Effects(results, trials)
    effects.write(folder)
    notes += effects.remarks
    if curves := curves_of(results, people):
        write_curves(curves, folder)
    write_tables(folder)
    write_report(results, models, people, effects, curves, notes, folder)
    return write_record(results, folder, notes)
