"""What the study tests share."""

import csv

from ai_inkblot.cards import make_blot
from ai_inkblot.study import run_study

LABELS = ["bat", "moth", "dancer", "face", "teapot", "rocket", "tree", "two bears"]


def write_blots(folder, count, size=128):
    folder.mkdir(parents=True)
    for seed in range(count):
        make_blot(seed, size).save(folder / f"{seed:02}.png")
    return folder


def study(*arguments, **options):
    return run_study(*arguments, **{"labels": LABELS, "progress": False, "resamples": 200, **options})


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def contents(done):
    """Every file but run.json, which holds the time."""
    return {name: path.read_bytes() for name, path in done.files.items() if name != "run.json"}
