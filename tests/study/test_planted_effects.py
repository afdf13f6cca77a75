"""Whole studies of invented responses, whose true effects are known."""

import html
import json
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from ai_inkblot import InkblotError
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.study.missing import missing_cells
from ai_inkblot.study.people.faces import is_face
from ai_inkblot.study.stimuli import fractal_dimension
from tests.study import simulated
from tests.study.studies import rows, study, write_blots

IMAGES = [f"{number:02}.png" for number in range(12)]
SAID = "participant", "image", "response"


@pytest.fixture(scope="module")
def blots(tmp_path_factory):
    return write_blots(tmp_path_factory.mktemp("planted") / "blots", len(IMAGES), 64)


@pytest.fixture
def run(blots, tmp_path, monkeypatch):
    """Runs a study from rows of responses, and of each table of factors, with their headings first."""

    def run(said, *factors, **options):
        named = []
        for number, table in enumerate((said, *factors)):
            named.append(table if isinstance(table, str) else tmp_path / f"{number}.csv")
            if not isinstance(table, str):
                write_csv(named[-1], table[0], table[1:])
        options |= {"responses": named[0], "factors": named[1:], "look": "plain", "overwrite": True}
        return study(blots, tmp_path / "out", **options)

    monkeypatch.setattr("ai_inkblot.study.people.agreement._SPLITS", 2)  # The ceilings are not tested here.
    return run


def answers(share, people=20):
    """Each person names an animal as often as `share(person, image)` says, and otherwise an object."""
    random = np.random.default_rng(0)
    trials = [(p, i) for p in range(people) for i in range(len(IMAGES))]
    return [SAID, *((f"p{p}", IMAGES[i], "bat" if random.random() < share(p, i) else "vase") for p, i in trials)]


def by_image(**columns):
    return [("image", *columns), *zip(IMAGES, *columns.values(), strict=True)]


def of_people(done, measure, column="estimate", table="effects.csv"):
    """By factor, for its last row. A blank is None."""
    found = (row for row in rows(done.files[table]) if (row["source"], row["measure"]) == ("people", measure))
    return {row["factor"]: float(row[column]) if row[column] else None for row in found}


def text_of(done):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", done.files["report.html"].read_text("utf-8"))).split())


def test_an_effect_within_every_person_keeps_its_sign_when_the_design_is_unbalanced(run):
    said = [(*SAID, "rating")]
    for person in range(12):
        base, seen = (6, range(8)) if person % 2 else (2, range(4, 12))
        said += [(f"p{person}", IMAGES[image], "bat", base + (image >= 6)) for image in seen]
    done = run(said, by_image(level="AAAAAABBBBBB"))
    assert of_people(done, "rating") == {"level": 1}
    assert [of_people(done, "rating", column)["level"] for column in ("reference_mean", "level_mean")] == [4, 5]


def test_factors_are_adjusted_for_each_other_or_said_to_be_inseparable(run):
    rough = np.linspace(0.1, 0.9, 12).round(2)
    contrast = (rough + np.tile([0.1, -0.1, 0], 4)).round(2)
    said = [
        (*SAID, "rating"),
        *((f"p{p}", IMAGES[i], "bat", f"{10 * rough[i]:.1f}") for p in range(4) for i in range(12)),
    ]
    done = run(said, by_image(rough=rough, contrast=contrast))
    assert of_people(done, "rating") == pytest.approx({"rough": 10, "contrast": 0})
    assert "contrast and rough vary together" in text_of(done)
    done = run(said, by_image(ink="aabb" * 3, code=[0, 0, 1, 1] * 3, side="lr" * 6))
    assert of_people(done, "rating").items() >= {"ink": None, "code": None}.items()
    assert "code and ink cannot be told apart" in text_of(done) and of_people(done, "rating")["side"] > 0


def test_a_hump_has_level_means_and_a_clear_overall_test(run):
    done = run(answers(lambda _, image: (0.1, 0.9, 0.9, 0.1)[image % 4]), by_image(step=[0, 1, 2, 3] * 3))
    means = [
        row for row in rows(done.files["level-means.csv"]) if (row["source"], row["measure"]) == ("people", "animal")
    ]
    assert [float(row["mean"]) for row in means] == pytest.approx([0.1, 0.9, 0.9, 0.1], abs=0.1)
    assert of_people(done, "animal", "p_holm", "effect-tests.csv")["step"] < 0.001
    report = text_of(done)
    assert report.index("step People Animal content It ranges from") < report.index("picks out the image")
    assert "Animal content" in done.files["figure-effect-1.svg"].read_text("utf-8")


def test_a_crossover_is_an_interaction_and_family_is_a_factor(run):
    done = run(answers(lambda _, i: 0.9 if i % 4 in (0, 3) else 0.1), by_image(family="ab" * 6, size="ssll" * 3))
    assert of_people(done, "animal") == pytest.approx({"family": 0, "size": 0, "family x size": -1.6}, abs=0.2)
    assert set(of_people(done, "animal", "figures").values()) == {12}
    assert "The effect of family depends on size" in text_of(done)
    assert json.loads(done.files["run.json"].read_bytes())["version"] == 2


def test_groups_of_any_size_that_agree_equally_well_do_not_differ(run):
    sites = [("participant", "site"), *((f"p{p}", "north" if p < 15 else "south") for p in range(20))]
    done = run(answers(lambda person, _: person < 15), sites)
    assert of_people(done, "agreement") == of_people(done, "entropy") == {"site": 0}
    assert {row["agreement"] for row in rows(done.files["trials.csv"])} == {"1"}


def test_a_missing_code_is_missing_in_every_column(run):
    said = [(*SAID, "rating", "rt", "mood")]
    for person, image in np.ndindex(5, 12):
        cells = [-99] * 4 if (person, image) == (0, 7) else ["bat", 3 + person % 2, 900, person % 2]
        said.append((f"p{person}", IMAGES[image], *cells))
    done = run(said, by_image(level="AB" * 6, noise=["1e-04", "0.001", "0.001", "1e-04"] * 2 + ["-99"] * 4), "mood")
    lost = rows(done.files["trials.csv"])[7]
    assert [lost[c] for c in ("outcome", "response", "rating", "time", "mood")] == ["blank", "", "", "", ""]
    assert of_people(done, "rating", "level_mean")["level"] == pytest.approx(3.4, abs=0.02)
    assert (of_people(done, "time")["level"], of_people(done, "nothing")["level"]) == (0, 0)
    assert {r["reference"] for r in rows(done.files["effects.csv"]) if r["factor"] == "noise"} == {"0.0001"}
    assert all(text in " ".join(done.notes) for text in ("-99 in rating", "-99 in noise", "noise is often unknown"))


@pytest.mark.parametrize(
    ("cells", "missing"),
    [("1 5 -99 NA", "-99 NA"), ("-100 -99 40", ""), ("10 99 60", ""), ("1 7 999", "999"), ("-9 -3 4", "")],
)
def test_a_code_is_missing_only_where_it_cannot_be_a_value(cells, missing):
    assert missing_cells(cells.split()) == set(missing.split())


def test_columns_of_the_responses_and_fractal_dimension_can_be_factors(run, blots):
    said = [(*SAID, "cue", "set")]
    for person, image in np.ndindex(6, 12):
        is_cued = (person + image) % 2
        said.append((f"p{person}", IMAGES[image], "a dog's face|moth" if is_cued else "nothing", is_cued, image // 6))
    done = run(said, "cue", "set", "fractal_dimension")
    assert (of_people(done, "things_seen")["cue"], of_people(done, "face")["cue"]) == (2, 1)
    of_models = {row["factor"] for row in rows(done.files["effects.csv"]) if row["source"] == "model"}
    assert of_models >= {"set", "measured_fractal_dimension"} and "cue" not in of_models
    assert float(rows(done.files["trials.csv"])[0]["measured_fractal_dimension"]) == fractal_dimension(blots / "00.png")
    with pytest.raises(InkblotError, match="has no column headed colour"):
        run(said, "colour")
    with pytest.raises(InkblotError, match="give --factors the heading"):
        run(said, said)


def test_faces():
    assert all(map(is_face, ["Two faces", "a cat's face", "smiley", "male profile"]))
    assert not any(
        map(is_face, ["bears face to face", "not a face, a bat", "surface", "a dog in profile", "rock face"])
    )


def test_fractal_dimension_of_shapes_whose_dimension_is_known():
    disc, flake = Image.new("L", (1024, 1024), 255), Image.new("L", (1024, 1024), 230)
    ImageDraw.Draw(disc).ellipse((100, 100, 900, 900), 0)
    corners = 512 + 512j + 460 * np.exp(2j * np.pi * np.arange(4) / 3)
    for _ in range(6):  # Koch's snowflake, in pale ink.
        bends = np.array([0, 1 / 3, 0.5 - 0.5j / np.sqrt(3), 2 / 3])
        corners = np.append(corners[:-1, None] + np.diff(corners)[:, None] * bends, corners[-1])
    ImageDraw.Draw(flake).polygon([(z.real, z.imag) for z in corners], 170)
    noise = Image.fromarray(np.random.default_rng(0).random((256, 256)) < 0.5)
    assert [fractal_dimension(each) for each in (disc, flake, noise)] == pytest.approx([1, 1.262, 2], abs=0.04)
    assert fractal_dimension(ImageOps.invert(flake)) == fractal_dimension(flake)
    assert np.isnan(fractal_dimension(Image.new("L", (200, 200), 255)))


def test_choice_curves_find_the_point_of_balance(run):
    weights = np.tile([0, 0.2, 0.4, 0.6, 0.8, 1], 2)
    blends = by_image(figure=np.repeat([1, 2], 6), thing_1=["bat"] * 12, weight_1=(1 - weights).round(1))
    blends = [
        (*row, *more)
        for row, more in zip(blends, [("thing_2", "weight_2"), *(("vases", w) for w in weights)], strict=True)
    ]
    said = answers(lambda _, image: 1 / (1 + np.exp(10 * (weights[image] - 0.3))))
    done = run([*said, ("p99", IMAGES[0], "a cloud")], blends, labels=["bat", "vases"])
    people, _ = rows(done.files["balance-points.csv"])
    assert float(people["balance"]) == pytest.approx(0.3, abs=0.05) and people["low"] == ""
    steps = rows(done.files["choice-curves.csv"])
    assert (steps[0]["observations"], steps[0]["choices"]) == ("41", "40")
    chances = [float(row["probability"]) for row in rows(done.files["scores.csv"]) if row["label"] == "vases"]
    assert [float(row["share_2"]) for row in steps[6:]] == pytest.approx(np.reshape(chances, (2, 6)).mean(0), abs=1e-4)
    assert "From bat to vases" in text_of(done) and "figure-continuum-1.svg" in done.files


def test_the_report_tells_the_truth_about_what_was_done(run):
    said = [("timestamp", *SAID, "rotation"), ("1 May", "p1", "00", "bat", 0), ("1 May", "p1", "01", "owl", 180)]
    report = text_of(run(said))
    assert report.count("Nobody named this image") == 10 and "rotated 180, 1 answer" in report
    assert "one image in one condition" in report and "ONNX Runtime" in report
    assert not re.search("Google Forms|PyTorch|et al", report)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R and lme4")
def test_the_r_example_reads_a_studys_trials_and_finds_only_what_was_planted(run, tmp_path):
    design = by_image(figure=np.arange(12) // 2, asked_symmetry=[1, 0.6] * 6, asked_fragmentation=[1, 1, 4, 4] * 3)
    said = answers(lambda _, image: 0.2 if image % 2 else 0.8)
    turned = [(*row, 180 * (line // 12 % 2) if line else "rotation") for line, row in enumerate(said)]
    run(turned, design).folder.rename(tmp_path / "final")
    script = f'{simulated.r_example()}cat("p:", effects$p)'
    done = subprocess.run(["Rscript", "-"], input=script, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert [float(p) < 0.01 for p in done.stdout.partition("p:")[2].split()] == [True, False, False]
