import hashlib
import json
import shutil

import openpyxl
import pytest

from ai_inkblot import InkblotError
from ai_inkblot.study import run_study
from ai_inkblot.study.design import read_design
from ai_inkblot.study.seeing.pictures import Picture
from ai_inkblot.study.stimuli import crossed, make_stimuli
from tests.study.studies import LABELS, rows, study

PLAIN = {"look": "plain", "labels": LABELS[:7]}


def written(path, *lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_people_meet_the_model_in_the_rotation_that_they_saw(blot_folder, tmp_path):
    tops = rows(study(blot_folder, tmp_path / "alone", rotations=[0, 90], **PLAIN).files["summary.csv"])
    assert len({(row["image"], row["top"]) for row in tops}) > len(tops) / 2
    lines = [f"p{n}{row['rotation']},{row['image']},{row['rotation']}°,{row['top']}" for row in tops for n in "ab"]
    said = written(tmp_path / "said.csv", "participant,image,angle,response", *lines)
    done = study(blot_folder, tmp_path / "out", responses=said, **PLAIN)
    agreement = rows(done.files["people-agreement.csv"])
    hits = {r["condition"]: r["estimate"] for r in agreement if (r["measure"], r["source"]) == ("top_1", "model")}
    assert hits == {"original": "1.0", "rotated 90": "1.0", "as seen": "1.0"}
    assert [row["name_agreement"] for row in rows(done.files["people.csv"])] == ["1.0"] * 12
    scores = {(r["image"], r["condition"], r["label"]): r["score"] for r in rows(done.files["scores.csv"])}
    for trial in rows(done.files["trials.csv"]):
        assert float(trial["score_InkCLIP"]) == float(scores[trial["image"], trial["condition"], trial["name"]])
        assert trial["is_top_InkCLIP"] == trial["agreement"] == "1"

    upright = study(blot_folder, tmp_path / "upright", responses=said, rotations=[0], **PLAIN)
    assert "No model looks at these conditions" in " ".join(upright.notes)
    assert {(t["rotation"], t["is_top_InkCLIP"]) for t in rows(upright.files["trials.csv"])} == {("0", "1"), ("90", "")}


def test_a_trial_is_a_row_whatever_was_typed(blot_folder, tmp_path):
    lines = "p1,00,a bat|vase,5,1200", "p1,01,,,900", "p2,00,nothing really,1,", 'p2,01,moth,"3,5",40'
    said = written(tmp_path / "said.csv", "id,image,response,confidence,RT (ms)", *lines)
    trials = rows(study(blot_folder, tmp_path / "out", responses=said, **PLAIN).files["trials.csv"])
    assert [[row[c] for c in ("outcome", "names", "animal", "rating", "time", "time_unit")] for row in trials] == [
        ["sighting", "bat|vase", "0.5", "5", "1200", "ms"],
        ["blank", "", "", "", "900", "ms"],
        ["nothing", "", "", "1", "", ""],
        ["sighting", "moth", "1", "3.5", "40", "ms"],
    ]


def test_the_users_tables_reach_every_output(blot_folder, tmp_path):
    images = [f"{n:02}.png;{'ab'[n % 2]};{n // 2};{n // 2},5" for n in range(6)]
    factors = [
        written(tmp_path / "images.csv", "File;condition;Base figure;weight", *images, "gone.png;a;9;1"),
        written(
            tmp_path / "people.csv", "subject,training", *(f"p{n},{'artist' if n % 2 else 'none'}" for n in range(4))
        ),
    ]
    answers = [f"p{p},{n:02},{'bat' if n % 2 else 'vase'}" for p in range(4) for n in range(6)]
    said = written(tmp_path / "said.csv", "participant,image,response", *answers)
    done = study(blot_folder, tmp_path / "out", responses=said, factors=factors, embeddings=True, **PLAIN)
    for table in ("scores", "summary", "people", "coded-answers", "trials", "embeddings"):
        found = {(row["image"], row["figure"], row["image_condition"]) for row in rows(done.files[f"{table}.csv"])}
        assert found == {(f"{n:02}.png", str(n // 2), "ab"[n % 2]) for n in range(6)}
    effects = {(r["factor"], r["source"], r["measure"]): r["estimate"] for r in rows(done.files["effects.csv"])}
    assert (effects["image_condition", "people", "animal"], effects["training", "people", "animal"]) == ("1.0", "0.0")
    entropy = [float(row["entropy"]) for row in rows(done.files["summary.csv"])]
    expected = (sum(entropy[1::2]) - sum(entropy[::2])) / 3
    assert float(effects["image_condition", "model", "entropy"]) == pytest.approx(expected, abs=1e-4)
    assert all(text in " ".join(done.notes) for text in ("gone.png", "With fewer than 4 figures"))
    assert [row["weight"] for row in rows(done.files["summary.csv"])][::2] == ["0.5", "1.5", "2.5"]


def test_a_slip_in_a_factor_is_pointed_out(tmp_path):
    lines = "00,red,1", "01,Red,2", "02,grey,3", "03,grey,about 4", "04,grey,#DIV/0!"
    table = written(tmp_path / "images.csv", "image,colour,size", *lines)
    design = read_design([Picture(f"{n:02}.png") for n in range(5)], [str(table)])
    assert [remark.partition(";")[0] for remark in design.remarks] == [
        "Took Red, red for different levels of colour",
        "Took size as text, not numbers, because it has about 4",
    ]


def test_a_manifest_is_read_only_for_its_own_pictures(tmp_path):
    first, second = make_stimuli(tmp_path / "s", crossed(fragmentation=[1, 2]), size=128, progress=False)
    summary = rows(study(tmp_path / "s", tmp_path / "out", format="parquet", **PLAIN).files["summary.csv"])
    assert {row["image"]: row["asked_fragmentation"] for row in summary} == {
        first.path.name: "1",
        second.path.name: "2",
    }
    shutil.copyfile(first.path, second.path)
    with pytest.raises(InkblotError, match=r"not the picture that manifest\.csv describes"):
        study(tmp_path / "s", tmp_path / "again", **PLAIN)
    for name, factors, is_carried in (("a", "none", False), ("b", tmp_path / "s/manifest.csv", True)):
        done = study(tmp_path / "s", tmp_path / name, factors=factors, **PLAIN)
        assert ("figure" in rows(done.files["summary.csv"])[0]) == is_carried


def test_a_corrected_codebook_is_used_and_an_ignored_one_is_refused(blot_folder, tmp_path):
    answers = "00,bat", "00,Bat", "00,fledermäuse", "01,=mask", "01,just ink", "01,flying bird"
    options = {"responses": written(tmp_path / "said.csv", "image,response", *answers), "look": "plain"}
    options["labels"] = ["bat", "flying bird", "bird"]
    book = (first := study(blot_folder, tmp_path / "out", **options)).files["codebook.csv"]
    lines = book.read_text(encoding="utf-8").splitlines()
    assert lines[0] == "\ufeffresponse,name,content,doubt,count,images"
    assert lines[1].startswith("fledermäuse,") and len(lines) == 6
    edits = (
        "response;name;content",
        "fledermäuse;Bat;",
        "just ink;;other",
        "'=mask;mask;human",
        "flying bird;flying bird;",
    )
    book.write_text("\r\n".join(edits), encoding="utf-16")
    for again in (
        lambda: study(blot_folder, tmp_path / "out", overwrite=True, **options),
        lambda: run_study(config=first.files["run.json"], out=tmp_path / "again"),
    ):
        with pytest.raises(InkblotError, match="has been edited; to use it, add --codebook"):
            again()
    done = run_study(config=first.files["run.json"], out=tmp_path / "again", codebook=book, progress=False)
    assert [
        [row[c] for c in ("response", "name", "content", "is_label")] for row in rows(done.files["coded-answers.csv"])
    ] == [
        ["bat", "bat", "animal", "True"],
        ["Bat", "bat", "animal", "True"],
        ["fledermäuse", "bat", "animal", "True"],
        ["'=mask", "mask", "human", "False"],
        ["just ink", "", "", "False"],
        ["flying bird", "flying bird", "animal", "True"],
    ]
    assert json.loads(done.files["run.json"].read_bytes())["codebook"] == hashlib.sha256(book.read_bytes()).hexdigest()


def test_tables_with_accents_stay_plain_utf8_and_are_in_one_workbook(blot_folder, tmp_path):
    said = written(tmp_path / "said.csv", "participant,image,response", "007,00,éléphant", "007,01,=1+1")
    done = study(blot_folder, tmp_path / "out", responses=said, **PLAIN)
    assert rows(done.files["coded-answers.csv"])[0]["line"] == "2"
    cells = list(openpyxl.load_workbook(done.files["tables.xlsx"])["coded-answers"].values)
    assert [row[:4] for row in cells[1:]] == [(2, "007", "00.png", "éléphant"), (3, "007", "01.png", "'=1+1")]
    assert [name for name in done.files if name.endswith(".xlsx")] == ["tables.xlsx"]


def test_what_was_understood_is_said_before_any_model_loads(blot_folder, tmp_path, capsys):
    said = written(tmp_path / "said.csv", "participant,image,response,mood", "p1,00,bat,glad")
    with pytest.raises(InkblotError):
        study(blot_folder, tmp_path / "out", responses=said, models="./no such model", progress=True)
    printed = capsys.readouterr().err
    assert "People: 1. Images: 1." in printed and "Left out 1 column (not needed): mood." in printed
