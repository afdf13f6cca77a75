import json
import shutil
import socket

import pytest
from filelock import FileLock
from PIL import Image

from ai_inkblot import InkblotError
from ai_inkblot.study import run_study
from ai_inkblot.study.folder import UNFINISHED, Folder
from ai_inkblot.study.labels import with_labels_listed
from ai_inkblot.study.seeing import sweep
from ai_inkblot.study.seeing.pictures import find_pictures
from ai_inkblot.study.settings import Settings
from tests.study.studies import contents, rows, study


@pytest.fixture
def stop_after_two_parts(monkeypatch):
    """Batches of two images, and a Ctrl-C once."""
    monkeypatch.setattr("ai_inkblot.study.plan._SIGHTS_AT_ONCE", 2)
    save, saved = Folder.save, []

    def save_and_stop(*arguments):
        saved.append(save(*arguments))
        if len(saved) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(Folder, "save", save_and_stop)


@pytest.mark.parametrize(("is_damaged", "redone"), [(False, 2), (True, 4)])
def test_a_stopped_study_goes_on_without_redoing_anything(
    is_damaged, redone, blot_folder, small_model, tmp_path, stop_after_two_parts, empty_cache, monkeypatch
):
    with pytest.raises(KeyboardInterrupt):
        study(blot_folder, tmp_path / "out", models=small_model)
    assert [path.name for path in (tmp_path / "out").iterdir()] == [UNFINISHED]
    if is_damaged:
        part = next((tmp_path / "out" / UNFINISHED).glob("*.npz"))
        part.write_bytes(part.read_bytes()[:-50])
    with pytest.raises(InkblotError, match="unfinished study with other settings"):
        study(blot_folder, tmp_path / "out", models=small_model, mirror=True)
    empty_cache()
    look_at, looked = sweep.look_at, []
    monkeypatch.setattr(sweep, "look_at", lambda clip, look, jobs: looked.extend(jobs) or look_at(clip, look, jobs))
    resumed = study(blot_folder, tmp_path / "out", models=small_model)
    assert len(looked) == redone
    empty_cache()
    monkeypatch.setattr("ai_inkblot.study.plan._SIGHTS_AT_ONCE", 64)
    assert contents(resumed) == contents(study(blot_folder, tmp_path / "whole", models=small_model))


def test_results_are_replaced_only_when_asked_and_only_by_whole_ones(blot_folder, small_model, tmp_path, request):
    (tmp_path / "notes.txt").write_text("mine")
    before = contents(first := study(blot_folder, tmp_path, models=small_model, embeddings=True))
    with pytest.raises(InkblotError, match="already holds results"):
        study(blot_folder, tmp_path, models=small_model)
    request.getfixturevalue("stop_after_two_parts")
    with pytest.raises(KeyboardInterrupt):
        study(blot_folder, tmp_path, models=small_model, top=1, overwrite=True)
    assert contents(first) == before
    second = study(blot_folder, tmp_path, models=small_model, top=1, overwrite=True)
    assert len(rows(tmp_path / "scores.csv")) == 6
    assert {path.name for path in tmp_path.iterdir()} == {*second.files, "notes.txt"}


def test_an_input_is_never_written_over(blot_folder, tmp_path):
    (tmp_path / "people.csv").write_text("image,response\n00,bat\n")
    with pytest.raises(InkblotError, match="which it has to read"):
        study(blot_folder, tmp_path, responses=tmp_path / "people.csv", overwrite=True)


def test_two_studies_do_not_share_a_folder(blot_folder, small_model, tmp_path):
    (tmp_path / UNFINISHED).mkdir()
    with FileLock(tmp_path / UNFINISHED / "lock"), pytest.raises(InkblotError, match="Another study"):
        study(blot_folder, tmp_path, models=small_model)


def test_unreadable_images_are_reported_and_the_rest_go_on(blot_folder, small_model, tmp_path):
    images = shutil.copytree(blot_folder, tmp_path / "blots")
    (images / "01.png").write_bytes((images / "01.png").read_bytes()[:300])
    (images / "02.png").write_bytes(b"")
    Image.new("L", (50, 50), 255).save(images / "03.png")
    (tmp_path / "said.csv").write_text("image,response\n00,bat\n01,moth|owl\n04,face\n")
    done = study(images, tmp_path / "out", models=[small_model, "InkCLIP"], responses=tmp_path / "said.csv")
    assert {row["image"] for row in rows(done.files["scores.csv"])} == {"00.png", "04.png", "05.png"}
    reasons = [row["reason"][:14] for row in rows(done.files["skipped.csv"])]
    assert reasons == ["01.png is cut ", "02.png is not ", "03.png is blan"]
    assert "03.png is blank" in done.files["report.html"].read_text(encoding="utf-8")
    (lost,) = rows(done.files["unmatched.csv"])
    assert list(lost.values()) == ["3", "", "01.png", "moth|owl", "the image could not be read"]
    with pytest.raises(InkblotError, match="No image could be read"):
        study(images / "02.png", tmp_path / "none", models=small_model)


def test_text_becomes_neither_a_formula_nor_markup(blot_folder, small_model, tmp_path):
    images = tmp_path / "<u>blots"
    images.mkdir()
    for name in ("=1+1.png", "<u>.png"):
        shutil.copy(blot_folder / "00.png", images / name)
    model = shutil.copytree(small_model, tmp_path / "@$x^{$<u>")
    (tmp_path / "<u>.csv").write_text("image,response,participant\n=1+1,=SUM(A1)<u>,+p\n<u>,<u>owl,-p\n@<u>,=x<u>,@p\n")
    options = {"labels": ["=cmd()", "-2+3", "<u>a</u>"], "prompts": ["+{}", "<u>{}"], "models": [model, small_model]}
    done = study(images, tmp_path / "out", responses=tmp_path / "<u>.csv", verbatim=True, embeddings=True, **options)
    tables = [path for name, path in done.files.items() if name.endswith(".csv")]
    cells = {cell for path in tables for row in rows(path) for cell in row.values()}
    assert {"'=cmd()", "'=1+1.png", "'+{}", "'=SUM(A1)<u>", "'@p"} <= cells
    assert all(float(cell) < 0 for cell in cells if cell.startswith(("=", "+", "-", "@")))
    for name in ("report.html", "figure-ambiguity.svg", "figure-people.svg"):
        page = done.files[name].read_text(encoding="utf-8")
        assert "<u>" not in page
        assert "&lt;u&gt;" in page


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rotations": "0,left"}, "rotations cannot be 'left'; give degrees"),
        ({"blur": [float("nan")]}, "blur cannot be nan"),
        ({"rotatons": [0]}, "no setting 'rotatons'; try rotations"),
        ({"prompts": "a blot"}, "no place for the label"),
        ({"labels": "animls"}, "neither a file nor a category"),
        ({"labels": "missing.txt"}, "Cannot read missing.txt"),
        ({"labels": ["bat", "Bat"]}, "at least two labels"),
        ({"labels": "responses"}, "no responses"),
        ({"categories": "animal"}, "Both labels and a category"),
        ({"blots": 3}, "not both"),
        ({"look": "hard"}, "give auto, places or plain"),
        ({"rotations": list(range(360)), "mirror": True, "invert": True}, "1,440 conditions"),
        ({"models": "./nowhere"}, "no folder"),
        ({"responses": "missing.csv"}, "Cannot read"),
        ({"config": "missing.toml"}, "Cannot read"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(options, message, blot_folder, tmp_path):
    with pytest.raises(InkblotError, match=message):
        study(blot_folder, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_a_newer_record_is_refused(tmp_path):
    (tmp_path / "run.json").write_text(json.dumps({"format": "ai-inkblot study", "version": 3}))
    with pytest.raises(InkblotError, match="newer ai-inkblot"):
        run_study(config=tmp_path / "run.json", out=tmp_path / "out")


def test_a_scheduler_that_does_not_answer_is_one_sentence(blot_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("ai_inkblot.study.seeing.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours, pytest.raises(InkblotError, match="Cannot reach a Dask scheduler"):
        ours.bind(("127.0.0.1", 0))
        study(blot_folder, tmp_path, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


@pytest.mark.parametrize(
    ("files", "given", "names"),
    [
        (["set/images/2.png", "set/images/10.png", "set/logo.png"], ["set"], ["2.png", "10.png"]),
        (["set/a/1.png", "set/b/1.png", "set/.hidden/1.png"], ["set"], ["a/1.png", "b/1.png"]),
        (["a/1.png", "b/1.png"], ["a", "b", "a/1.png"], ["a/1.png", "b/1.png"]),
    ],
)
def test_images_are_found_and_named_apart(files, given, names, tmp_path):
    for file in files:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).touch()
    assert [picture.name for picture in find_pictures(Settings(images=[tmp_path / g for g in given]), [])] == names


@pytest.mark.parametrize("text", ["bat\nzorb\n", "bat, zorb", "My words\n\nid;Label\n1;bat\n2;zorb\n"])
def test_a_label_file_may_be_a_list_or_a_table(text, tmp_path):
    (tmp_path / "labels.csv").write_text(text)
    assert with_labels_listed(Settings(labels=tmp_path / "labels.csv"), None, []).labels == ["bat", "zorb"]


def test_labels_may_be_categories_or_carry_their_content(mind, tmp_path):
    assert with_labels_listed(Settings(labels="Sea-creatures"), None, []).labels == mind.concepts("sea creature")
    (tmp_path / "labels.csv").write_text("label,content\nbat,Object\nzorb,\n")
    assert with_labels_listed(Settings(labels=tmp_path / "labels.csv"), None, []).contents == {"bat": "object"}
