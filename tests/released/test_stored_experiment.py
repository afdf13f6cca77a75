"""An experiment that df86556 wrote and collected opens whole. The page's own scripts are left out of the copy."""

import json
import shutil
from pathlib import Path

import httpx

from ai_inkblot.study import run_study
from ai_inkblot.study.people.responses import read_responses
from tests.study.participants import collecting
from tests.study.studies import rows

STORED = Path(__file__).parent / "stored"
GIVEN = (
    *("participant", "image", "condition", "rotation", "response", "outcome", "name"),
    *("rating", "time", "time_unit", "mark_x", "mark_y", "file", "line"),
)


def test_a_study_reads_every_trial(tmp_path):
    def given(path):
        return [[row[column] for column in GIVEN] for row in rows(path)]

    options = {"responses": STORED / "experiment", "labels": "responses", "resamples": 200, "progress": False}
    done = run_study(STORED / "study/blots", tmp_path / "results", **options)
    assert len(rows(done.files["trials.csv"])) == 7
    assert given(done.files["trials.csv"]) == given(STORED / "experiment-trials.csv")
    kept = [(row["trial"], row["list"], row["timed_out"]) for row in rows(done.files["trials.csv"])]
    assert kept[2:4] == [("3", "0", "True"), ("1", "2", "False")]


def test_its_procedure_is_read_from_the_design():
    responses = read_responses(STORED / "experiment", ["b0.png", "b1.png", "b2.png"], {}, verbatim=False)
    assert (responses.procedure.order, responses.procedure.time_limit) == ("latin square", 30)
    assert responses.unfinished == {"p3": 1}


def test_collecting_goes_on_where_each_participant_stopped(tmp_path):
    folder = shutil.copytree(STORED / "experiment", tmp_path / "experiment")
    (unfinished,) = folder.glob("data/p3-*.jsonl")
    first = unfinished.read_text().splitlines()
    second = {"participant": "p3", "experiment": "34ab0166236f", "list": 2, "trial": 2, "image": "b1.png"}
    second |= {"rotation": 180, "response": "owl", "rt": 900, "timed_out": False}

    with collecting(folder) as url, httpx.Client(base_url=url, trust_env=False) as client:
        assert client.get("/design.js").content.startswith((folder / "design.js").read_bytes())
        assert client.get("/pictures/0001.png").content == (folder / "pictures/0001.png").read_bytes()
        arrivals = [client.post("/arrive", json={"participant": who}).json() for who in ("p/2", "p3", "p4")]
        client.post("/trial", json=second).raise_for_status()

    assert [(each["list"], each["done"]) for each in arrivals] == [(1, [1, 2, 3]), (2, [1]), (3, [])]
    *kept, added = unfinished.read_text().splitlines()
    assert kept == first
    assert json.loads(added).items() >= (second | {"inkblot_format": 1}).items()
