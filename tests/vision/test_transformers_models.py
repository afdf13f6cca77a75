import json

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoProcessor

from ai_inkblot.cards import make_blot
from ai_inkblot.vision.checkpoint import ModelError
from ai_inkblot.vision.factory import load_embedder
from tests.vision.small_models import write_transformers_model

TEXTS = ["bat", "Two bears dancing", "a moth"]
BLOTS = [make_blot(seed, 64).convert("RGB") for seed in range(5)]


@pytest.mark.parametrize("kind", ["clip", "siglip"])
@pytest.mark.parametrize("steady", [False, True])
def test_embeddings_are_the_librarys_own(tmp_path, kind, steady):
    folder = write_transformers_model(tmp_path, kind)
    inputs = AutoProcessor.from_pretrained(folder)(
        text=TEXTS, images=BLOTS, padding="max_length", max_length=24, return_tensors="pt"
    )
    with torch.no_grad():
        expected = AutoModel.from_pretrained(folder)(**inputs)
    embedder = load_embedder(folder, print, steady=steady)
    for options in ({"batch": 2}, {}, {"cached": True}):
        np.testing.assert_allclose(embedder.embed_images(BLOTS, **options), expected.image_embeds, atol=1e-5)
        np.testing.assert_allclose(embedder.embed_texts(TEXTS, **options), expected.text_embeds, atol=1e-5)


def test_text_that_is_cut_is_reported(tmp_path):
    said = []
    load_embedder(write_transformers_model(tmp_path, "siglip"), said.append).embed_texts(["bat", "bat " * 40])
    assert said == [f"{tmp_path} reads only 24 tokens, so it may miss the end of {'bat ' * 10!r}."]


def test_missing_weights_and_other_kinds_of_model_are_refused(tmp_path):
    weights = write_transformers_model(tmp_path, "clip") / "model.safetensors"
    save_file({name: each for name, each in load_file(weights).items() if "visual_proj" not in name}, weights)
    with pytest.raises(ModelError, match="no weights for visual_projection"):
        load_embedder(tmp_path, print)
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "bert"}))
    with pytest.raises(ModelError, match="'bert' model; give a CLIP or a SigLIP"):
        load_embedder(tmp_path, print)
