import hashlib
import json
import re
from collections import defaultdict
from itertools import product

import numpy as np
import open_clip
import pyarrow.parquet
import pytest
import torch
from PIL import Image, ImageOps
from scipy import special, stats
from typer.testing import CliRunner

from ai_inkblot.cards import make_blot
from ai_inkblot.cli.app import app
from ai_inkblot.study import run_study
from ai_inkblot.study.seeing.conditions import Condition
from ai_inkblot.study.seeing.looking import Job, look_at
from ai_inkblot.study.seeing.pictures import Picture
from ai_inkblot.vision.factory import load_embedder
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.views import MOST_VIEWS
from tests.study.studies import LABELS, contents, rows, study
from tests.vision.small_models import write_model

PROMPTS = ["{}", "an inkblot of {}"]
CONDITIONS = ["original", "rotated 90", "mirrored", "mirrored rotated 90"]
KEYS = ("model", "image", "condition", "prompt")


@pytest.fixture(scope="module")
def swept(blot_folder, small_model, tmp_path_factory):
    options = {"prompts": PROMPTS, "rotations": [0, 90], "mirror": True, "embeddings": True}
    return study(blot_folder, tmp_path_factory.mktemp("swept"), models=["InkCLIP", small_model], **options)


def by_trial(done, column):
    """The column's value for each of LABELS."""
    trials = defaultdict(dict)
    for row in rows(done.files["scores.csv"]):
        trials[tuple(row[key] for key in KEYS)][row["label"]] = float(row[column])
    return {keys: np.array([values[label] for label in LABELS]) for keys, values in trials.items()}


def test_there_is_one_row_for_each_model_image_condition_prompt_and_label(swept):
    keys = [tuple(row[key] for key in (*KEYS, "label")) for row in rows(swept.files["scores.csv"])]
    assert sorted(keys) == sorted(product(["InkCLIP", "small"], swept.images, CONDITIONS, PROMPTS, LABELS))
    assert sorted(path.name for path in swept.folder.iterdir()) == sorted(swept.files)


def test_inkclips_score_is_the_minds_similarity_over_every_view(swept, mind, blot_folder):
    scores = by_trial(swept, "score")
    texts = [f"an inkblot of {label}" for label in LABELS]
    expected = mind.eye.similarity(sorted(blot_folder.iterdir()), texts, MOST_VIEWS)
    found = [scores["InkCLIP", image, "original", PROMPTS[1]] for image in swept.images]
    np.testing.assert_allclose(found, expected, atol=2e-5)


@pytest.mark.parametrize("kind", ["clip", "siglip"])
def test_a_plain_score_is_open_clips_own_cosine(kind, blot_folder, tmp_path):
    folder = write_model(tmp_path / "model", kind)
    done = study(blot_folder, tmp_path / "out", models=folder, rotations=[90], mirror=True, invert=True)
    model, preprocess = open_clip.create_model_from_pretrained(f"local-dir:{folder}")
    picture = ImageOps.invert(ImageOps.mirror(Image.open(blot_folder / "03.png")).rotate(90))
    with torch.inference_mode():
        texts = model.eval().encode_text(open_clip.get_tokenizer(f"local-dir:{folder}")(LABELS), normalize=True)
        expected = model.encode_image(preprocess(picture)[None], normalize=True)[0] @ texts.T
    found = by_trial(done, "score")["model", "03.png", "mirrored rotated 90 inverted", "{}"]
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_the_summary_follows_from_the_scores(swept):
    scores, chances = by_trial(swept, "score"), by_trial(swept, "probability")
    scales = {
        model["name"]: model["logit_scale"] for model in json.loads(swept.files["run.json"].read_text())["models"]
    }
    for row in rows(swept.files["summary.csv"]):
        model, image, condition, prompt = keys = tuple(row[key] for key in KEYS)
        mine = chances[keys]
        others = [chances[model, image, other, prompt] for other in CONDITIONS if other != condition]
        reworded = chances[model, image, condition, PROMPTS[prompt == "{}"]]
        np.testing.assert_allclose(mine, special.softmax(scales[model] * scores[keys]), atol=1e-4)
        assert row["top"] == LABELS[mine.argmax()]
        expected = {
            "entropy": stats.entropy(mine, base=2),
            "margin": np.diff(np.sort(mine))[-1],
            "human": mine[[2, 3]].sum(),
            "animal": mine[[0, 1, 7]].sum(),
            "object": mine[[4, 5]].sum(),
            "other": mine[6],
            "stability": np.mean([other.argmax() == mine.argmax() for other in others]),
            "overlap": np.mean([1 - abs(other - mine).sum() / 2 for other in others]),
            "prompt_stability": float(reworded.argmax() == mine.argmax()),
        }
        assert {name: float(row[name]) for name in expected} == pytest.approx(expected, abs=1e-4)


def test_agreement_between_models_follows_from_the_scores(swept):
    scores = by_trial(swept, "score")
    pairs = [[scores[model, image, "rotated 90", "{}"] for model in ("InkCLIP", "small")] for image in swept.images]
    found = {
        row["measure"]: float(row["estimate"])
        for row in rows(swept.files["model-agreement.csv"])
        if (row["condition"], row["prompt"]) == ("rotated 90", "{}")
    }
    expected = {
        "same_top": np.mean([a.argmax() == b.argmax() for a, b in pairs]),
        "shared_top_5": np.mean([len({*a.argsort()[-5:]} & {*b.argsort()[-5:]}) / 5 for a, b in pairs]),
        "rank_correlation": np.mean([stats.spearmanr(a, b).statistic for a, b in pairs]),
    }
    assert found == pytest.approx(expected, abs=1e-5)


def test_the_embeddings_give_the_scores_back(swept):
    index = rows(swept.files["embeddings.csv"])
    (row,) = (r for r in index if (r["model"], r["image"], r["condition"]) == ("small", "04.png", "mirrored"))
    cosines = np.load(swept.files["label-embeddings-2.npy"])[1] @ np.load(swept.files[row["file"]])[int(row["row"])]
    np.testing.assert_allclose(cosines, by_trial(swept, "score")["small", "04.png", "mirrored", PROMPTS[1]], atol=2e-6)
    assert len(np.load(swept.files["embeddings-1.npy"])) == sum(r["model"] == "InkCLIP" for r in index)


def test_a_repeat_from_run_json_is_identical(swept, blot_folder, small_model, tmp_path, empty_cache):
    record = json.loads(swept.files["run.json"].read_text())
    assert record["images"]["02.png"] == hashlib.sha256((blot_folder / "02.png").read_bytes()).hexdigest()
    weights = (small_model / "open_clip_model.safetensors").read_bytes()
    assert record["models"][1]["weights_sha256"] == hashlib.sha256(weights).hexdigest()
    assert [model["look"] for model in record["models"]] == ["places", "plain"]
    empty_cache()
    again = run_study(config=swept.files["run.json"], out=tmp_path, progress=False)
    assert contents(again) == contents(swept)
    assert again.notes[-1] == "Every table is identical to the earlier study's."


def test_a_repeat_says_what_has_changed(small_model, tmp_path):
    make_blot(1, 64).save(tmp_path / "a.png")
    first = study(tmp_path / "a.png", tmp_path / "first", models=small_model)
    make_blot(2, 64).save(tmp_path / "a.png")
    assert "images (a.png)" in run_study(config=first.folder, out=tmp_path / "again", progress=False).notes[-1]


def test_an_images_scores_do_not_depend_on_its_neighbours(swept, blot_folder, tmp_path, empty_cache):
    empty_cache()
    alone = rows(study(blot_folder / "04.png", tmp_path, rotations=90).files["scores.csv"])
    keys = ("InkCLIP", "04.png", "rotated 90", "{}")
    assert alone == [row for row in rows(swept.files["scores.csv"]) if tuple(row[key] for key in KEYS) == keys]


def test_new_labels_decode_no_image(blot_folder, small_model, tmp_path, monkeypatch, empty_cache):
    options = {"models": small_model, "labels": ["owl", "fox"]}
    empty_cache()
    expected = contents(study(blot_folder, tmp_path / "fresh", **options))
    empty_cache()
    study(blot_folder, tmp_path / "first", models=small_model)
    monkeypatch.setattr("ai_inkblot.study.seeing.sweep.look_at", None)
    assert contents(study(blot_folder, tmp_path / "second", **options)) == expected


@pytest.mark.parametrize("look", ["places", "plain"])
def test_blur_and_inversion_reach_the_model(look, blot_folder, small_model):
    clip, given = load_embedder(small_model, print), []
    embed = clip.embed_images
    clip.embed_images = lambda pictures: embed(given.append(np.asarray(each, int)) or each for each in pictures)
    conditions = Condition(), Condition(inverted=True), Condition(blur=4)
    ((seen, *_),) = look_at(clip, look, [Job(Picture("a", str(blot_folder / "01.png")), conditions, ())])
    for plain, inverted, blurred in zip(*np.split(np.stack(given), 3), strict=True):
        assert (inverted == 255 - plain).all()
        assert abs(np.diff(blurred)).max() < abs(np.diff(plain)).max() / 2
    assert len(given) == 3 * len(seen.places)


def test_a_place_lies_on_the_picture_as_it_was_turned(small_model, tmp_path):
    picture = Image.new("L", (200, 200), 255)
    picture.paste(0, (10, 10, 70, 70))
    picture.paste(0, (90, 110, 190, 190))
    picture.save(tmp_path / "a.png")
    conditions = Condition(), Condition(rotation=90), Condition(mirrored=True)
    (sights,) = look_at(
        load_embedder(small_model, print), "places", [Job(Picture("a", str(tmp_path / "a.png")), conditions, ())]
    )
    smaller = [Place.parse(seen.places[-1]).phrase for seen in sights]
    assert smaller == ["at the top left", "at the bottom left", "at the top right"]


def test_parquet_holds_the_top_rows_with_their_types(swept, blot_folder, small_model, tmp_path):
    done = study(blot_folder, tmp_path, models=small_model, format="parquet", top=2)
    found = pyarrow.parquet.read_table(done.files["scores.parquet"]).to_pylist()
    scores = by_trial(swept, "score")["small", "00.png", "original", "{}"]
    assert len(found) == 12
    assert (found[0]["label"], found[0]["rank"], found[0]["mirrored"]) == (LABELS[scores.argmax()], 1, False)
    assert found[0]["score"] == pytest.approx(scores.max(), abs=1e-6)


def test_the_command_takes_toml_and_flags_that_overrule_it(small_model, tmp_path):
    (tmp_path / "words.txt").write_text("# mine\nowl\ntall, thin man\nOwl\n")
    settings = f"blots = 2\nseed = 7\nmodel = '{small_model}'\nlabels = 'words.txt'\nmirror = true\nout = 'out'\n"
    (tmp_path / "study.toml").write_text(settings, encoding="utf-8-sig")
    flags = ["--config", str(tmp_path / "study.toml"), "--no-mirror", "--rotations", "0,-45", "--blur", "1.5"]
    result = CliRunner().invoke(app, ["study", *flags])
    assert str(tmp_path / "out" / "report.html") in result.stdout
    assert "Looking" in result.stderr
    found = {(row["image"], row["condition"], row["label"]) for row in rows(tmp_path / "out" / "scores.csv")}
    assert found == set(product(["ink1:7", "ink1:8"], ["blur 1.5", "rotated 315 blur 1.5"], ["owl", "tall, thin man"]))


def test_the_lexicon_is_cut_to_its_top_and_the_report_says_what_it_leaves_out(blot_folder, small_model, tmp_path):
    done = study(blot_folder, tmp_path, models=small_model, labels="lexicon", report_images=4)
    page = done.files["report.html"].read_text(encoding="utf-8")
    assert len(rows(done.files["scores.csv"])) == 6 * 20
    assert page.count("<article") == 4
    assert "shows 4 of the 6 images" in page
    assert "holds the top 20 of" in page
    assert "Beside people" not in page
    assert not any("people" in name for name in done.files)


def test_the_report_needs_no_other_file(swept):
    page = swept.files["report.html"].read_text(encoding="utf-8")
    assert {link[:5] for link in re.findall(r'(?:src="|url\()([^")]+)', page)} == {"data:"}
    assert all(link.startswith("#") for link in re.findall(r'href="([^"]*)', page))
    assert page.count("<img") == 4
    assert "Agreement between models" in page
