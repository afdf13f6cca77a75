import numpy as np
import pytest
import timm
import torch
from PIL import Image

from ai_inkblot.training import corpus, export, image_tower, meshes, refine, text_tower
from ai_inkblot.training.batches import Batches
from ai_inkblot.training.distort import STYLES, distort
from ai_inkblot.training.figures import beasts, people, winged
from ai_inkblot.training.names import Naming, name_drawing
from ai_inkblot.training.vocabulary import Word
from ai_inkblot.vision.factory import load_embedder

NOUNS = {"wolf", "head", "ice cream", "car", "person", "horse", "battery"}
DRAW = (beasts.four_legged, people.posed_person, people.profile, winged.bird, winged.spread_wings)


@pytest.mark.parametrize(
    ("name", "pictorial", "naming"),
    [
        ("wolf-head", True, Naming("wolf head", ("wolf", "head"))),
        ("soft-ice-cream", True, Naming("soft ice cream", ("ice cream",))),
        ("person-on-horse", True, Naming("person on horse", ("person",))),
        ("car-side-24-filled", False, Naming("car", ("car",))),
        ("car-battery-alert", False, None),
        ("person-dark-skin-tone", True, None),
    ],
)
def test_names(name, pictorial, naming):
    assert name_drawing(name, NOUNS, pictorial=pictorial) == naming


def test_line_art_is_filled_in():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><circle cx="12" cy="12" r="9" fill="none" stroke="#000"/></svg>'  # noqa: E501
    solid, _ = corpus._silhouettes(svg)
    assert (solid[56, 56], solid[2, 2]) == (255, 0)


def test_a_mesh_is_photographed_without_holes():
    corners = b"v -0.5 -0.3 0\nv 0.5 -0.3 0\nv 0.5 0.3 0\nv -0.5 0.3 0\n"
    chance = np.random.default_rng(0)
    specks = meshes.surface_specks(corners + b"f 1/1/1 2/2/1 3/3/1 4/4/1\n", chance)
    height, width = (shot := meshes.photograph(specks, chance)).shape
    assert shot[height // 3 : -height // 3, width // 4 : -width // 4].all()


@pytest.mark.parametrize("style", STYLES)
def test_every_figure_keeps_some_ink_and_some_paper(style):
    chance = np.random.default_rng(0)
    for draw in DRAW * 4:
        assert 3 < distort(draw(chance, corpus.SIZE)[1], style, 64, chance).mean() < 250


class LetterCounts:
    def encode(self, texts):
        return np.array([[text.count(letter) + 0.1 for letter in "aeiorstn"] for text in texts], np.float32)


def test_a_tiny_run_resumes_and_exports_what_it_trained(tmp_path, monkeypatch):
    create = timm.create_model
    monkeypatch.setattr(timm, "create_model", lambda name, **options: create(name, **{**options, "pretrained": False}))
    monkeypatch.setattr(image_tower, "BATCH", 4)
    monkeypatch.setattr(text_tower, "_BATCH", 16)
    monkeypatch.setattr("ai_inkblot.training.phrases._COMPOSED", 20)
    monkeypatch.setattr(export, "write_typical_blots", lambda folder: None)
    chance = np.random.default_rng(0)
    namings, masks = zip(*(draw(chance, corpus.SIZE) for draw in DRAW * 3), strict=True)
    drawings = corpus.Corpus(
        np.stack(masks), np.stack(masks), list(namings), ["drawn", "noto", "fxemoji", "3d", "mdi"] * 3
    )
    lexicon = {naming.things[0]: Word(naming.things[0], 4, (), True) for naming in namings}
    batches = Batches(drawings, lexicon)
    assert not batches._odds[batches.held_out].any()

    meanings = torch.from_numpy(LetterCounts().encode(batches.labels))
    tower = image_tower.train_anew(batches, meanings, 2, tmp_path / "first.pt")
    resumed = image_tower.train_anew(batches, meanings, 2, tmp_path / "first.pt")
    assert torch.equal(resumed.own_looks, tower.own_looks)
    assert tower.own_looks.any()
    image_tower.train_further(tower, batches, 2, tmp_path / "second.pt")
    assert not torch.equal(resumed.own_looks, tower.own_looks)

    monkeypatch.setattr(text_tower, "_start_from_whole_words", lambda *_: None)
    texts = text_tower.distil_text_tower(tower, batches.labels, LetterCounts(), lexicon, 1)
    export.export(tower, texts, tmp_path / "model")
    picture = 255 - distort(masks[0], "plain", 64, chance)
    exported = load_embedder(tmp_path / "model", print).embed_images([Image.fromarray(picture)])[0]
    for same in tower, refine.reopen(tmp_path / "model", batches)[0]:
        with torch.no_grad():
            assert exported @ same.embed(torch.from_numpy(picture)[None, None] / 127.5 - 1)[0].numpy() > 0.99
