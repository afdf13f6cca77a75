"""From stimuli, through an experiment in a browser, to the effects that were planted in its participants."""

import random

import httpx
import pytest

from ai_inkblot.study import run_study
from ai_inkblot.study.experiment import write_experiment
from ai_inkblot.study.stimuli import crossed, make_stimuli
from tests.study.participants import answer, begin, collecting, press, shown
from tests.study.studies import rows

PEOPLE, IN_THE_BROWSER, FIGURES = 32, 2, 6
OF_SYMMETRY, OF_ROTATION = 0.3, -0.25


def test_a_study_recovers_what_was_planted_and_nothing_else(tmp_path, visit):
    design = crossed(symmetry=[0.7, 1], fragmentation=[1, 3])
    made = make_stimuli(tmp_path / "stimuli", design, count=FIGURES, size=128, texture="solid", progress=False)
    written = write_experiment(tmp_path / "stimuli", tmp_path / "experiment", rotations=[0, 180], rating=True, seed=1)
    stimuli, chance = {each.path.name: each for each in made}, random.Random(0)
    by_file = {image["file"]: image["name"] for image in written["images"]}
    leanings = {key: chance.uniform(-0.08, 0.08) for key in (*range(PEOPLE), *(f"figure {each.seed}" for each in made))}

    def said(person, image, rotation):
        stimulus = stimuli[image]
        animal = 0.45 + OF_SYMMETRY * (stimulus.asked.symmetry == 1) + OF_ROTATION * (rotation == 180)
        is_animal = chance.random() < animal + leanings[person] + leanings[f"figure {stimulus.seed}"]
        return chance.choice(["a big bat", "moth wings", "dog's head"] if is_animal else ["vase", "two people", "tree"])

    with collecting(tmp_path / "experiment") as url, httpx.Client(base_url=url, trust_env=False) as client:
        for person in range(IN_THE_BROWSER):
            begin(page := visit(f"{url}/?participant=s{person}"))
            for number in range(1, len(made) + 1):
                file, rotation = shown(page, number)
                answer(page, said(person, by_file[file], rotation))
                press(page, str(chance.randint(1, 7)))
            assert page.locator(".code").inner_text() == written["code"]
        # The others take the same lists, and answer without drawing them.
        for person in range(IN_THE_BROWSER, PEOPLE):
            who = {"participant": f"s{person}", "experiment": written["id"]}
            who["list"] = client.post("/arrive", json=who).json()["list"]
            for trial in page.evaluate("trialsOf", who["list"]):
                given = {"response": said(person, trial["image"], trial["rotation"]), "rating": chance.randint(1, 7)}
                client.post("/trial", json=who | trial | given | {"rt": 900, "timed_out": False}).raise_for_status()

    options = {"responses": tmp_path / "experiment", "labels": "responses", "resamples": 200, "progress": False}
    done = run_study(tmp_path / "stimuli", tmp_path / "results", **options)
    found = {
        row["factor"]: [float(row[column]) for column in ("low", "estimate", "high")]
        for row in rows(done.files["effects.csv"])
        if (row["source"], row["measure"]) == ("people", "animal") and " x " not in row["factor"]
    }
    assert found.keys() == {"asked_symmetry", "asked_fragmentation", "rotation"}
    for factor, planted in (("asked_symmetry", OF_SYMMETRY), ("rotation", OF_ROTATION), ("asked_fragmentation", 0)):
        low, estimate, high = found[factor]
        assert low < planted < high and estimate == pytest.approx(planted, abs=0.08)
        assert (low < 0 < high) == (planted == 0)
    on_people = [row for row in rows(done.files["effects.csv"]) if row["source"] == "people" and row["p_holm"]]
    assert {row["factor"] for row in on_people if float(row["p_holm"]) < 0.05} == {"asked_symmetry", "rotation"}
    trials = rows(done.files["trials.csv"])
    assert len(trials) == PEOPLE * len(made)
    assert all(float(row["asked_symmetry"]) == stimuli[row["image"]].asked.symmetry for row in trials)
    assert all(row["score_InkCLIP"] and row["rating"] and row["time"] for row in trials)
    report = done.files["report.html"].read_text(encoding="utf-8")
    assert all(text in report for text in ("32 participants gave 768 trials", "forms of 6 base figures", "form1"))
    assert "Participants typed their answer to" in report and "did not finish" not in report
