"""A study's tables and embeddings, streamed from its parts."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ai_inkblot.files.csv_writer import write_csv, write_rows
from ai_inkblot.study.results import Results
from ai_inkblot.study.seeing.conditions import Condition
from ai_inkblot.study.seeing.readings import SUMMARY, from_array
from ai_inkblot.study.stats import Estimate

_KEYS = ("model", "image", "condition", "rotation", "mirrored", "inverted", "blur", "prompt")
_SCORES = (*_KEYS, "label", "rank", "score", "probability", "place")
_SUMMARY = (*_KEYS, "top", "probability", "place", "second", *SUMMARY)
_ROWS_IN_A_GROUP = 100_000


class _Trial(NamedTuple):
    """One model, image, condition and prompt. The lists go from the best label down."""

    keys: tuple[object, ...]
    order: list[int]
    scores: list[float]
    probabilities: list[float]
    views: list[int]
    summary: list[float]
    places: list[str]
    factors: list[str]


def write_scores(results: Results, folder: Path, advance: Callable[[int], object]) -> None:
    """scores.csv or scores.parquet, and summary.csv."""
    labels, top, factors = results.plan.labels, results.plan.top, results.plan.design.images.columns

    def summarised(file: io.TextIOWrapper) -> Iterator[_Trial]:
        write_rows(file, [(*_SUMMARY, *factors)])
        for trial in _trials(results, advance):
            best = labels[trial.order[0]], rounded(trial.probabilities[0]), trial.places[trial.views[0]]
            figures = ",".join([f"{value:.6g}" if value == value else "" for value in trial.summary])
            file.write(f"{_as_csv((*trial.keys, *best, labels[trial.order[1]]))},{figures}{_ending(trial.factors)}")
            yield trial

    with (folder / "summary.csv").open("w", encoding="utf-8", newline="") as file:
        write = _write_parquet if results.plan.settings.format == "parquet" else _write_scores_csv
        write(folder, summarised(file), labels, top, factors)


def _trials(results: Results, advance: Callable[[int], object]) -> Iterator[_Trial]:
    plan = results.plan
    conditions = list(map(described, plan.conditions))
    for number, observer in enumerate(plan.observers):
        for images, part in results.parts():
            names = ("order", "score", "probability", "view", "summary")
            columns = [(array := part[f"{number}.{name}"]).reshape(-1, array.shape[-1]) for name in names]
            places = from_array(part[f"{number}.places"])
            for row, (image, condition, prompt) in enumerate(product(images, conditions, plan.settings.prompts)):
                order, scores, probabilities, views, summary = (column[row].tolist() for column in columns)
                seen = places[row // len(plan.settings.prompts)]
                keys, factors = (observer.name, image, *condition, prompt), plan.design.images.cells(image)
                yield _Trial(keys, order, scores, probabilities, views, summary, seen, factors)
            advance(len(images))


def described(condition: Condition) -> tuple[object, ...]:
    return condition.name, condition.rotation, condition.mirrored, condition.inverted, condition.blur


def _write_scores_csv(folder: Path, trials: Iterable[_Trial], labels: list[str], top: int, factors: list[str]) -> None:
    """Text goes through the safe writer once, not once for each of millions of rows."""
    cells = [_as_csv([label]) for label in labels]
    with (folder / "scores.csv").open("w", encoding="utf-8", newline="") as file:
        write_rows(file, [(*_SCORES, *factors)])
        for trial in trials:
            keys, places = _as_csv(trial.keys), [f'"{place}"' if "," in place else place for place in trial.places]
            end = _ending(trial.factors)
            rows = zip(range(1, top + 1), trial.order, trial.scores, trial.probabilities, trial.views, strict=False)
            file.write(
                "".join([f"{keys},{cells[n]},{rank},{s:.6f},{p:.6g},{places[v]}{end}" for rank, n, s, p, v in rows])
            )


def _ending(factors: list[str]) -> str:
    return f"{_as_csv(['', *factors])}\n" if factors else "\n"


def _as_csv(cells: Iterable[object]) -> str:
    write_rows(line := io.StringIO(), [cells])
    return line.getvalue()[:-1]


def _write_parquet(folder: Path, trials: Iterable[_Trial], labels: list[str], top: int, factors: list[str]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    numbers = {"rotation": "float64", "blur": "float64", "rank": "int32", "score": "float32", "probability": "float32"}
    schema = pa.schema(
        [
            (name, (numbers | {"mirrored": "bool", "inverted": "bool"}).get(name, "string"))
            for name in (*_SCORES, *factors)
        ]
    )
    columns: list[list[Any]] = [[] for _ in schema]

    def flush() -> None:
        writer.write_table(pa.table(columns, schema=schema))
        for column in columns:
            column.clear()

    with pq.ParquetWriter(folder / "scores.parquet", schema) as writer:
        for trial in trials:
            if len(columns[0]) >= _ROWS_IN_A_GROUP:
                flush()
            named, places = [labels[n] for n in trial.order[:top]], [trial.places[n] for n in trial.views[:top]]
            values: Iterable[Iterable[Any]] = (
                named,
                range(1, top + 1),
                trial.scores[:top],
                trial.probabilities[:top],
                places,
                *([cell or None] * top for cell in trial.factors),
            )
            for column, more in zip(columns, (*([key] * top for key in trial.keys), *values), strict=True):
                column.extend(more)
        flush()


def write_embeddings(results: Results, folder: Path) -> None:
    plan = results.plan

    def index(number: int) -> Iterator[tuple[str, str, str]]:
        for images, part in results.parts():
            sights = zip(product(images, plan.conditions), from_array(part[f"{number}.places"]), strict=True)
            yield from ((image, condition.name, place) for (image, condition), places in sights for place in places)

    for number, observer in enumerate(plan.observers):
        np.save(folder / f"label-embeddings-{number + 1}.npy", [texts.vectors for texts in plan.label_texts[number]])
        shape = sum(1 for _ in index(number)), observer.clip.traits.width
        with (folder / f"embeddings-{number + 1}.npy").open("wb") as file:
            np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": shape})
            for _, part in results.parts():
                file.write(part[f"{number}.vectors"].astype("<f4").tobytes())
    rows = (
        (observer.name, f"embeddings-{number + 1}.npy", row, *cells, *plan.design.images.cells(cells[0]))
        for number, observer in enumerate(plan.observers)
        for row, cells in enumerate(index(number))
    )
    header = "model", "file", "row", "image", "condition", "place", *plan.design.images.columns
    write_csv(folder / "embeddings.csv", header, rows)


def write_estimates(path: Path, rows: Sequence[tuple[Any, ...]], keys: Sequence[str]) -> None:
    """Each row ends in an Estimate."""
    cells = ((*row[:-1], row[-1].images, *map(rounded, row[-1][1:])) for row in rows)
    write_csv(path, (*keys[:-1], *Estimate._fields), cells)


def rounded(value: float) -> float:
    return float(f"{value:.6g}")
