import csv
import hashlib
import sys
from dataclasses import astuple, replace
from importlib.metadata import version

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from ai_inkblot.cli import main
from ai_inkblot.errors import InkblotError
from ai_inkblot.study import run_study
from ai_inkblot.study.stimuli import Form, crossed, make_stimuli, make_stimulus, measure, search_stimuli, sets
from ai_inkblot.study.stimuli.blots import VERSION, OutOfReachError

CLOSE = (0.01, 0.003, 0.015, 0)
LABELS = ["bat", "moth", "mask", "tree", "two bears"]


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def drawn(*boxes, shape="rectangle"):
    picture = Image.new("L", (512, 512), 255)
    for box in boxes:
        getattr(ImageDraw.Draw(picture), shape)(box, fill=0)
    return picture


def test_the_measures_agree_with_geometry():
    disc = measure(drawn((128, 128, 383, 383), shape="ellipse"))
    assert astuple(disc) == pytest.approx((1, np.pi / 16, 0, 1), abs=0.005)
    # Two quarters side by side at the top and one below: the mirror image shares two of the three.
    assert measure(drawn((0, 0, 511, 255), (0, 256, 255, 511))).symmetry == pytest.approx(-1 / 3, abs=0.001)
    assert measure(drawn((10, 10, 50, 50), (60, 10, 90, 50), (200, 200, 300, 300))).fragmentation == 3
    comb = drawn((56, 156, 455, 355), *[(x, 150, x + 1, 155) for x in range(56, 456, 4)])
    assert measure(comb).roughness > 0.5
    assert measure(drawn()).coverage == 0


@pytest.mark.parametrize(
    ("change", "size"),
    [
        ({"symmetry": 0.5}, 512),
        ({"coverage": 0.08}, 512),
        ({"coverage": 0.45}, 768),
        ({"roughness": 0.05}, 512),
        ({"roughness": 0.7}, 512),
        ({"fragmentation": 2}, 225),
        ({"fragmentation": 9}, 512),
    ],
    ids=str,
)
def test_a_control_hits_its_value_and_leaves_the_others(change, size):
    asked = replace(Form(), **change)
    picture = make_stimulus(asked, seed=1, size=size)
    assert (abs(np.subtract(astuple(measure(picture)), astuple(asked))) <= CLOSE).all()
    ink = np.asarray(picture) < 128
    assert ink.shape == (size, size) and not (ink[[0, -1]].any() or ink[:, [0, -1]].any())
    assert ink.mean() == pytest.approx(asked.coverage, abs=0.005)
    assert np.corrcoef(ink.ravel(), ink[:, ::-1].ravel())[0, 1] == pytest.approx(asked.symmetry, abs=0.015)
    assert ndimage.label(ink, np.ones((3, 3)))[1] == asked.fragmentation


def test_a_seed_keeps_its_figure_and_full_symmetry_is_exact():
    first, again, other = (np.asarray(make_stimulus(Form(symmetry=1), seed)) for seed in (1, 1, 2))
    rougher = np.asarray(make_stimulus(Form(symmetry=1, roughness=0.6), 1, texture="dry"))
    assert (first == again).all() and (first == first[:, ::-1]).all()
    assert ((first < 128) != (rougher < 128)).mean() < 0.05 < ((first < 128) != (other < 128)).mean()


# Mean grey in 4 by 4 squares. Published manifests name the generator, so other pictures need another name.
FINGERPRINTS = {
    "form1": [
        (Form(), 0, [255, 235, 238, 255, 205, 116, 116, 207, 213, 111, 111, 213, 255, 245, 246, 255]),
        (Form(1, 0.15, 0.6, 4), 1, [255, 254, 254, 255, 232, 143, 143, 232, 255, 156, 156, 255, 255, 253, 253, 255]),
        (Form(0.6, 0.35, 0.15, 2), 2, [255, 168, 199, 255, 160, 29, 55, 120, 227, 165, 111, 245, 255, 173, 169, 255]),
    ]
}


@pytest.mark.parametrize(("form", "seed", "greys"), FINGERPRINTS[VERSION])
def test_a_seed_and_a_form_keep_their_picture(form, seed, greys):
    small = make_stimulus(form, seed).resize((4, 4), Image.Resampling.BOX)
    assert np.asarray(small, float).ravel() == pytest.approx(greys, abs=2)


def test_a_crossed_design_has_a_manifest_of_what_the_files_measure(tmp_path, monkeypatch, capsys):
    command = "ai-inkblot stimuli --symmetry 1,0.8 --coverage 20% --fragmentation 1 --fragmentation 3 --seed 2 --out"
    monkeypatch.setattr(sys, "argv", [*command.split(), str(tmp_path)])
    for status in (0, 1):
        with pytest.raises(SystemExit, match=str(status)):
            main()
    assert "--overwrite" in capsys.readouterr().err
    rows = rows_of(tmp_path / "manifest.csv")
    cells = [(row["asked_symmetry"], row["asked_coverage"], row["asked_fragmentation"]) for row in rows]
    assert cells == [(symmetry, "0.2", pieces) for symmetry in ("1.0", "0.8") for pieces in "13"]
    for row in rows:
        listed = tuple(float(value) for column, value in row.items() if column.startswith("measured"))
        assert listed == astuple(measure(tmp_path / row["image"]))


def test_a_row_of_the_manifest_remakes_its_file(tmp_path):
    make_stimuli(tmp_path, crossed(fragmentation=3), seed=4, size=200)
    (row,) = rows_of(tmp_path / "manifest.csv")
    form = Form(*(float(value) for column, value in row.items() if column.startswith("asked")))
    make_stimulus(form, int(row["seed"]), size=int(row["size"]), texture=row["texture"]).save(tmp_path / "again.png")
    assert hashlib.sha256((tmp_path / "again.png").read_bytes()).hexdigest() == row["sha256"]
    assert row["version"] == version("ai-inkblot")


def test_a_files_number_does_not_tell_its_form(tmp_path, monkeypatch):
    monkeypatch.setattr(sets, "blot_with_form", lambda form, *_: (Image.new("L", (8, 8)), form))
    made = make_stimuli(tmp_path, crossed(symmetry=[1, 0.6], fragmentation=[1, 4]), count=40)
    numbers = np.array([int(each.path.stem[-4:]) for each in made]).reshape(40, 4)
    assert sorted(numbers.ravel()) == list(range(1, 161))
    assert all(len({*own % 4}) == 4 and len({*(own - 1) // 40}) == 4 for own in numbers.T)


def test_a_seed_that_cannot_take_every_form_is_passed_over(tmp_path, monkeypatch):
    def fussy(form, seed, *_):
        if seed == 1 and form.fragmentation == 2:
            raise OutOfReachError(seed, "can")
        return drawn(), form

    monkeypatch.setattr(sets, "blot_with_form", fussy)
    (tmp_path / "notes.txt").touch()
    made = make_stimuli(tmp_path, crossed(fragmentation=[1, 2]), count=2)
    assert [(each.seed, each.asked.fragmentation) for each in made] == [(0, 1), (0, 2), (2, 1), (2, 2)]
    make_stimuli(tmp_path, overwrite=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["blot-0001.png", "manifest.csv", "notes.txt"]


def test_an_impossible_form_is_said_plainly_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(sets, "_SEEDS_TO_TRY", 1)
    (tmp_path / "manifest.csv").write_text("earlier")
    with pytest.raises(InkblotError, match=r"can have symmetry 0\.2, .* together \(the nearest had"):
        make_stimuli(tmp_path, [Form(0.2, 0.5, 0.05, 20)], overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    "levels", [{"symmetry": 1.5}, {"coverage": [0.2, 0.9]}, {"roughness": np.nan}, {"fragmentation": 2.5}]
)
def test_a_level_out_of_range_is_refused(levels):
    with pytest.raises(InkblotError, match=next(iter(levels))):
        crossed(**levels)


@pytest.mark.parametrize(
    "options",
    [
        *({"count": 0}, {"count": 10**6}, {"keep": 101}, {"size": 9}, {"seed": -1}, {"texture": "x"}),
        *({"design": [Form()], "labels": labels} for labels in ("animl", "responses")),
        {"design": [Form()], "model": "no/such/folder"},
    ],
)
def test_a_bad_search_is_refused_at_once(tmp_path, options):
    with pytest.raises(InkblotError):
        search_stimuli(tmp_path, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("design", "count"), [(None, 6), (crossed(fragmentation=[1, 4]), 2)], ids=["game", "design"])
def test_a_search_keeps_the_extremes_of_a_studys_entropy(tmp_path, design, count):
    most, least = search_stimuli(tmp_path / "found", design, count=count, keep=1, labels=LABELS, progress=False)
    everyone = [float(row["entropy"]) for row in rows_of(tmp_path / "found/study/summary.csv")]
    assert (most.entropy, least.entropy) == (max(everyone), min(everyone))
    again = run_study([most.path, least.path], tmp_path / "again", labels=LABELS, progress=False)
    entropies = {row["image"]: float(row["entropy"]) for row in rows_of(again.files["summary.csv"])}
    manifest = {row["image"]: float(row["entropy"]) for row in rows_of(tmp_path / "found/manifest.csv")}
    assert manifest == pytest.approx(entropies, abs=0.01)
    for row in rows_of(tmp_path / "found/manifest.csv"):
        listed = tuple(float(value) for column, value in row.items() if column.startswith("measured"))
        assert listed == astuple(measure(tmp_path / "found" / row["image"]))


def test_a_search_speaks_of_no_option_that_it_lacks(tmp_path, small_model, capsys):
    search_stimuli(tmp_path, count=2, keep=1, model=small_model)
    said = capsys.readouterr().err
    assert "Looking" in said and "--" not in said
