import json
import shutil
import sys

import numpy as np
import open_clip
import pytest
import torch
from PIL import Image

import ai_inkblot
from ai_inkblot.cards import make_blot
from ai_inkblot.errors import InkblotError
from ai_inkblot.vision.checkpoint import INKCLIP, ModelError
from ai_inkblot.vision.factory import load_embedder
from tests.vision.small_models import write_model

TEXTS = ["bat", "two bears dancing by a fire", "", "a moth", "wolf"]
BLOTS = [make_blot(seed, 64).convert("RGB") for seed in range(5)]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch, request):
    if "mind" not in request.fixturenames:
        monkeypatch.setenv("AI_INKBLOT_CACHE", str(tmp_path / "cache"))


def direct(folder):
    model, preprocess = open_clip.create_model_from_pretrained(f"local-dir:{folder}")
    with torch.no_grad():
        images = model.eval().encode_image(torch.stack([preprocess(blot) for blot in BLOTS]), normalize=True)
        texts = model.encode_text(open_clip.get_tokenizer(f"local-dir:{folder}")(TEXTS), normalize=True)
    return images.numpy(), texts.numpy()


@pytest.mark.parametrize("kind", ["clip", "siglip", "inkclip"])
def test_embeddings_are_open_clips_own_at_any_batch_size(tmp_path, kind):
    folder = INKCLIP if kind == "inkclip" else write_model(tmp_path / kind, kind)
    images, texts = direct(folder)
    clip = load_embedder(folder, print)
    assert (type(clip.embedder).__name__ == "OnnxEmbedder") == (kind == "inkclip")
    for options in ({"batch": 1}, {"batch": 2}, {}, {"cached": True}, {"cached": True}):
        np.testing.assert_allclose(clip.embed_images(BLOTS, **options), images, atol=1e-5)
        np.testing.assert_allclose(clip.embed_texts(TEXTS, **options), texts, atol=1e-5)


@pytest.mark.parametrize("kind", ["clip", "siglip"])
def test_a_general_model_gives_plain_cosines_and_can_rank(tmp_path, kind, mind):
    folder = write_model(tmp_path / kind, kind)
    images, texts = direct(folder)
    other = ai_inkblot.load(str(folder))
    np.testing.assert_allclose(other.similarity(BLOTS, TEXTS), images @ texts.T, atol=1e-5)
    assert {reading.text for reading in other.rank(BLOTS[0], "tool")} == set(mind.concepts("tool"))


def test_inkclip_is_at_most_50_megabytes():
    assert sum(file.stat().st_size for file in INKCLIP.iterdir()) <= 50_000_000


def test_a_wide_image_keeps_its_ends(tmp_path):
    clip = load_embedder(write_model(tmp_path / "model"), print)
    plain, marked = Image.new("RGB", (96, 32), "white"), Image.new("RGB", (96, 32), "white")
    marked.paste("black", (0, 0, 20, 32))
    assert not np.allclose(*clip.embed_images([plain, marked]), atol=1e-3)


def test_text_that_is_cut_is_reported(tmp_path):
    said = []
    clip = load_embedder(write_model(tmp_path / "model"), said.append)
    clip.embed_texts(["bat"])
    assert not said
    clip.embed_texts(["bat " * 40])
    assert "reads only 24 tokens" in said[0]


def test_cached_embeddings_are_not_worked_out_again(tmp_path, monkeypatch):
    folder = write_model(tmp_path / "model")
    first = load_embedder(folder, print)
    before = first.embed_texts(TEXTS, cached=True), first.embed_images(BLOTS, cached=True)
    second = load_embedder(folder, print)
    monkeypatch.setattr(second.embedder, "model", None)
    np.testing.assert_array_equal(second.embed_texts(TEXTS, cached=True), before[0])
    np.testing.assert_array_equal(second.embed_images(BLOTS, cached=True), before[1])


def test_the_cache_follows_the_weights_and_the_preprocessing(tmp_path):
    folder = write_model(tmp_path / "model")
    load_embedder(folder, print).embed_images(BLOTS, cached=True)
    write_model(folder, seed=1)
    np.testing.assert_allclose(
        load_embedder(folder, print).embed_images(BLOTS, cached=True), direct(folder)[0], atol=1e-5
    )
    config = json.loads((folder / "open_clip_config.json").read_text())
    (folder / "open_clip_config.json").write_text(json.dumps({**config, "preprocess_cfg": {"mean": [0.1] * 3}}))
    np.testing.assert_allclose(
        load_embedder(folder, print).embed_images(BLOTS, cached=True), direct(folder)[0], atol=1e-5
    )


def test_a_broken_folder_is_an_error_and_never_random_weights(tmp_path):
    folder = write_model(tmp_path / "model")
    weights = folder / "open_clip_model.safetensors"
    with pytest.raises(ModelError, match="bare file"):
        load_embedder(weights, print)
    weights.write_bytes(weights.read_bytes()[:5000])
    with pytest.raises(ModelError, match="Cannot load"):
        load_embedder(folder, print)
    weights.unlink()
    with pytest.raises(ModelError, match="holds no weights"):
        load_embedder(folder, print)
    (folder / "open_clip_config.json").write_text("[]")
    with pytest.raises(ModelError, match="not JSON with a model_cfg"):
        load_embedder(folder, print)
    shutil.rmtree(folder)
    with pytest.raises(ModelError, match="no folder"):
        load_embedder(folder, print)


@pytest.mark.parametrize(
    ("name", "hint"),
    [("ViT-B-33:openai", "nearest are .*ViT-B-32"), ("ViT-B-32", ":openai"), ("ViT-B-32:x", ":openai")],
)
def test_an_unknown_name_lists_known_ones(name, hint, no_network):
    with pytest.raises(ModelError, match=hint):
        load_embedder(name, print)
    assert not no_network


def test_a_missing_library_is_named(tmp_path, monkeypatch):
    folder = write_model(tmp_path / "model")
    monkeypatch.setitem(sys.modules, "open_clip", None)
    with pytest.raises(InkblotError, match=r"needs the torch extra; run: .*pip install .*open-clip-torch$"):
        load_embedder(folder, print)
