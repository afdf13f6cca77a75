"""Blots that are named things at stated weights."""

import hashlib
import sys
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from ai_inkblot import InkblotError
from ai_inkblot.cards.blends.stock import stock
from ai_inkblot.cards.chance import Chance
from ai_inkblot.cli import main
from ai_inkblot.study import run_study
from ai_inkblot.study.experiment import write_experiment
from ai_inkblot.study.stimuli import continuum, make_blend, make_blends, measure
from ai_inkblot.study.stimuli.morphing import MARGIN, Morph
from tests.study.studies import rows


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ai-inkblot", "stimuli", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


def ink_of(weights, seed=0):
    return np.asarray(make_blend(weights, seed, size=128, texture="solid")) < 128


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def test_all_of_one_thing_is_its_own_silhouette():
    silhouettes = [stock().silhouette(stock().names.index(name))[0] for name in ("crab", "vase", "duck")]
    morph = Morph(silhouettes)
    for weights, silhouette in zip(np.eye(3), silhouettes, strict=True):
        shape = morph.depth(weights, Chance(0, "test"), is_mirrored=False) > 0
        assert overlap(shape, np.pad(silhouette, MARGIN)) > 0.95


def test_a_shape_between_two_discs_has_the_radius_that_the_weights_say():
    distance = np.hypot(*(np.indices((96, 96)) - 47.5))
    morph = Morph([distance < 20, distance < 44])
    for seed, weight in enumerate((0.1, 0.25, 0.5, 0.8)):
        area = (morph.depth([1 - weight, weight], Chance(seed, "test"), is_mirrored=True) > 0).sum()
        assert np.sqrt(area / np.pi) == pytest.approx(20 + 24 * weight, abs=0.7)


@pytest.mark.parametrize("ends", [("crab", "spider"), ("rabbit", "duck"), ("sword", "sofa")])
def test_each_step_leaves_one_end_and_nears_the_other_and_stays_on_the_card(ends):
    inks = [ink_of(weights, seed=3) for weights in continuum(*ends, steps=5)]
    assert (np.diff([overlap(ink, inks[0]) for ink in inks]) < 0).all()
    assert (np.diff([overlap(ink, inks[-1]) for ink in inks]) > 0).all()
    assert all(ink[1:-1, 1:-1].sum() == ink.sum() and overlap(ink, ink[:, ::-1]) > 0.85 for ink in inks)


def test_the_texture_leaves_the_measures_alone():
    solid, *others = (measure(make_blend({"crab": 1, "spider": 1}, texture=name)) for name in ("solid", "wash", "dry"))
    assert [each.coverage for each in others] == pytest.approx([solid.coverage] * 2, abs=0.005)
    assert all(each.fragmentation <= solid.fragmentation + 3 for each in others)


def test_a_model_sees_each_end_as_its_thing(mind):
    for ends in (("crab", "spider"), ("rabbit", "duck")):
        blots = [make_blend(weights, size=256) for weights in continuum(*ends, steps=2)]
        assert mind.similarity(blots, ends).argmax(axis=1).tolist() == [0, 1]


def test_only_the_things_their_proportions_and_the_seed_matter():
    blot = ink_of({"crab": 0.7, "spider": 0.3})
    assert np.array_equal(blot, ink_of({"Spider": 30, " crab": 70}))
    assert overlap(blot, ink_of({"crab": 0.7, "spider": 0.3}, seed=1)) < 0.85


@pytest.mark.parametrize(
    ("weights", "levels"),
    [
        ({"crab": 0.7, "spider": 0.3}, [228, 241, 200, 145, 195, 75, 239, 237]),
        ({"rabbit": 0.4, "duck": 0.6}, [255, 255, 237, 161, 157, 163, 255, 255]),
    ],
)
def test_the_generator_never_changes(weights, levels):
    small = make_blend(weights, 7, size=192).resize((4, 4), Image.Resampling.BOX)
    assert np.asarray(small)[:, :2].ravel().tolist() == pytest.approx(levels, abs=3)


def test_the_manifest_has_the_weights_and_makes_each_picture_again(command, tmp_path):
    design = ["--continuum", "crab, spider", "--steps", 4]
    design += ["--blend", "spider=100%,crab=0", "--blend", "bat,moth,sea turtle"]
    status, said, _ = command("--out", tmp_path, *design, "--count", 2, "--seed", 5, "--size", 128)
    assert (status, said) == (0, f"Wrote 10 blots and manifest.csv to {tmp_path}\n")
    manifest = rows(tmp_path / "manifest.csv")
    figures = {"crab-spider-5": 4, "crab-spider-6": 4, "bat-moth-sea turtle-5": 1, "bat-moth-sea turtle-6": 1}
    assert Counter(row["figure"] for row in manifest) == figures
    steps = [(row["thing_2"], row["weight_2"], row["thing_3"]) for row in manifest if row["figure"] == "crab-spider-5"]
    assert steps == [("spider", weight, "") for weight in ("0.0", "0.333333", "0.666667", "1.0")]
    assert [row["image"] for row in manifest] != sorted(row["image"] for row in manifest)
    for row in (manifest[3], manifest[-1]):
        weights = {row[f"thing_{n}"]: float(row[f"weight_{n}"]) for n in "123" if row[f"thing_{n}"]}
        again = make_blend(weights, int(row["seed"]), size=int(row["size"]), texture=row["texture"])
        assert np.array_equal(again, Image.open(tmp_path / row["image"]))
        assert hashlib.sha256((tmp_path / row["image"]).read_bytes()).hexdigest() == row["sha256"]
    with pytest.raises(InkblotError, match="already exists"):
        make_blends(tmp_path, continuum("crab", "spider"))


def test_an_experiment_and_a_study_read_the_figures_and_weights(tmp_path):
    make_blends(blots := tmp_path / "blots", continuum("crab", "spider", steps=4), count=2, size=128)
    design = write_experiment(blots, tmp_path / "experiment", one_form=True)
    assert (design["per_person"], design["balanced_after"]) == (2, 4)
    done = run_study(blots, tmp_path / "results", labels="crab,spider", progress=False)
    shares = [float(row["share_2"]) for row in rows(done.files["choice-curves.csv"])]
    assert len(shares) == 4
    assert shares[0] < 0.5 < shares[-1]


def test_the_things_can_be_listed_without_a_folder(command):
    status, said, _ = command("--things")
    assert status == 0
    assert {"bat", "sea turtle"} < set(said.splitlines())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--blend", "bat,buterfly"], "try butterfly"),
        (["--blend", "bat"], "2 to 5 things"),
        (["--blend", ""], "2 to 5 things"),
        (["--blend", "bat=1,Bat=2,moth=1"], "each once"),
        (["--blend", "bat=0.7,moth"], "weigh every thing"),
        (["--blend", "bat=0,7,moth=0,3"], "weigh every thing"),
        (["--blend", "bat=-1,moth=2"], "cannot be negative"),
        (["--blend", "bat=nan,moth=1"], "cannot be negative"),
        (["--blend", "bat=0,moth=0"], "all 0"),
        (["--continuum", "bat,moth,crab"], "two things"),
        (["--continuum", "bat,bat"], "each once"),
        (["--continuum", "bat,moth", "--steps", "1"], "2 to 101"),
        (["--continuum", "bat,moth", "--count", "2000"], "1 to 10,000"),
        (["--continuum", "bat,moth", "--symmetry", "1"], "leave out --symmetry"),
        (["--continuum", "bat,moth", "--search"], "leave out --search"),
        (["--steps", "5"], "belongs to a continuum"),
    ],
)
def test_what_cannot_be_blended_is_refused(arguments, message, command, tmp_path):
    status, _, complaint = command("--out", tmp_path / "out", *arguments)
    assert status == 1
    assert message in complaint
    assert not (tmp_path / "out").exists()
