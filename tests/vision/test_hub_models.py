"""Models by hub id and by tag, against a stand-in hub on loopback."""

import hashlib
import json
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import open_clip
import pytest
from huggingface_hub import constants

from ai_inkblot.cards import make_blot
from ai_inkblot.training.export_siglip import export_siglip
from ai_inkblot.vision.checkpoint import ModelError, find_checkpoint
from ai_inkblot.vision.factory import load_embedder
from tests.vision.small_models import CONFIGS, write_model, write_transformers_model


def listing(folder):
    """The hub's list of a repository's files, with their checksums."""
    entries = []
    for file in folder.iterdir():
        checksum, size = hashlib.sha256(file.read_bytes()).hexdigest(), file.stat().st_size
        stored = {"oid": checksum, "size": size, "pointerSize": 0}
        entries.append({"type": "file", "path": file.name, "size": size, "oid": checksum, "lfs": stored})
    return json.dumps(entries).encode()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    folder, requests = write_model(tmp_path / "served"), []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            file = folder / self.path.rsplit("/", 1)[-1]
            is_there = self.path.startswith("/ink/small/") and file.is_file()
            body = file.read_bytes() if is_there else b""
            if self.path.startswith("/api/models/ink/small/tree/"):
                is_there, body = True, listing(folder)
            self.send_response(200 if is_there else 404)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
            self.send_header("X-Repo-Commit", "0" * 40)
            if not is_there:
                self.send_header("X-Error-Code", "EntryNotFound" if "/ink/small/" in self.path else "RepoNotFound")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        yield folder, requests
        server.shutdown()


def test_the_size_is_said_first_and_a_cached_model_asks_nothing(hub, monkeypatch, capfd):
    folder, requests = hub
    monkeypatch.setattr("ai_inkblot.files.hub._SECONDS_BETWEEN_REPORTS", 0)
    said = []
    fetched = load_embedder("hf-hub:ink/small", said.append)
    megabytes = (folder / "open_clip_model.safetensors").stat().st_size / 1e6
    start = said.index(f"Fetching open_clip_model.safetensors from ink/small ({megabytes:.1f} MB, once)...")
    assert "  0%" in said[start + 1]
    assert "100%" in said[-1]
    assert "%" not in capfd.readouterr().err
    requests.clear()
    again = load_embedder("hf-hub:ink/small", said.append)
    assert not requests
    np.testing.assert_array_equal(again.embed_texts(["bat"]), load_embedder(folder, print).embed_texts(["bat"]))
    assert again.fingerprint == fetched.fingerprint


def test_a_failed_download_is_an_error(hub):
    with pytest.raises(ModelError, match="Cannot fetch hf-hub:ink/absent: the hub answered 404"):
        load_embedder("hf-hub:ink/absent", print)
    (hub[0] / "open_clip_model.safetensors").unlink()
    with pytest.raises(ModelError, match="has no open_clip_model"):
        load_embedder("hf-hub:ink/small", print)


def test_a_tag_brings_its_own_activation_and_preprocessing(hub, monkeypatch):
    tag = {"hf_hub": "ink/small/", "mean": (0.2,) * 3, "std": (0.4,) * 3, "quick_gelu": True}
    monkeypatch.setitem(open_clip.pretrained._PRETRAINED, "Small", {"mine": tag})
    monkeypatch.setitem(open_clip.factory._MODEL_CONFIGS, "Small", CONFIGS["clip"]["model_cfg"])
    clip = load_embedder("Small:mine", print)
    assert clip.traits.preprocessing["mean"] == (0.2,) * 3
    assert any(type(module).__name__ == "QuickGELU" for module in clip.embedder.model.modules())


@pytest.mark.parametrize(("kind", "name"), [("siglip", "ink/small"), ("clip", "hf-hub:ink/small")])
def test_a_transformers_model_comes_by_hub_id(hub, kind, name):
    folder, requests = hub
    shutil.rmtree(folder)
    expected = load_embedder(write_transformers_model(folder, kind), print).embed_texts(["bat"])
    np.testing.assert_array_equal(load_embedder(name, print).embed_texts(["bat"]), expected)
    requests.clear()
    load_embedder(name, print)
    assert not requests


@pytest.fixture
def small_best(hub, monkeypatch, tmp_path):
    """A small SigLIP in the place of the real one."""
    folder, _ = hub
    shutil.rmtree(folder)
    write_transformers_model(folder, "siglip")
    checksum = hashlib.sha256((folder / "model.safetensors").read_bytes()).hexdigest()
    monkeypatch.setattr("ai_inkblot.files.hub.SIGLIP", "ink/small")
    monkeypatch.setattr("ai_inkblot.files.hub.SIGLIP_WEIGHTS_SHA256", checksum)
    monkeypatch.setattr("ai_inkblot.files.hub.REVISIONS", {"ink/small": "0" * 40})
    return hub


def test_best_is_siglip_at_its_pinned_revision_and_inkclip(small_best):
    folder, requests = small_best
    best, siglip, ink = (load_embedder(name, print, steady=True) for name in ("best", folder, None))
    assert all(f"/resolve/{'0' * 40}/" in path for path in requests)
    pictures = [make_blot(seed, 64) for seed in range(3)]

    def logits(model):
        vectors = model.embed_images(pictures)
        return model.traits.logit_scale * vectors @ vectors.T

    np.testing.assert_allclose(logits(best), 0.7 * logits(siglip) + 0.3 * logits(ink), atol=1e-3)
    np.testing.assert_allclose(np.linalg.norm(best.embed_texts(["bat", "two bears", ""]), axis=1), 1, atol=1e-5)


def test_best_gives_the_same_vectors_without_torch(small_best, monkeypatch, tmp_path):
    pictures = [make_blot(seed, 32) for seed in range(3)]
    texts = ["bat", "Two  bears, dancing!", "", "bat " * 40]
    with_torch = load_embedder("best", print, steady=True)
    expected_images, expected_texts = with_torch.embed_images(pictures), with_torch.embed_texts(texts)
    export_siglip(small_best[0], tmp_path / "graphs")
    monkeypatch.setattr("ai_inkblot.vision.backends.onnx_siglip.SIGLIP_GRAPHS", tmp_path / "graphs")
    monkeypatch.setitem(sys.modules, "transformers", None)
    said = []
    without = load_embedder("best", said.append, steady=True)
    assert without.checkpoint.parts[0].format == "siglip_onnx"
    assert without.fingerprint == with_torch.fingerprint
    np.testing.assert_allclose(without.embed_images(pictures), expected_images, atol=1e-5)
    np.testing.assert_allclose(without.embed_texts(texts), expected_texts, atol=1e-5)
    assert any("may miss the end" in line for line in said)
    assert without.embed_images([]).shape == without.embed_texts([]).shape == (0, without.traits.width)


def test_best_notices_damage_inside_its_weights(small_best):
    weights = find_checkpoint("best", print).weights[0]
    whole = weights.read_bytes()
    weights.write_bytes(whole[:-64] + b"?" * 64)
    said = []
    load_embedder("best", said.append)
    assert said[0] == "model.safetensors is damaged, so it is fetched again."
    assert weights.read_bytes() == whole


def test_a_damaged_download_says_that_it_needs_a_network(hub, monkeypatch):
    find_checkpoint("hf-hub:ink/small", print).weights[0].write_bytes(b"cut short")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ModelError, match=r"seems damaged.*try again with a network"):
        load_embedder("hf-hub:ink/small", print)


@pytest.mark.parametrize("file", ["open_clip_model.safetensors", "open_clip_config.json"])
def test_a_damaged_download_mends_itself(hub, file):
    first = load_embedder("hf-hub:ink/small", print)
    (first.checkpoint.folder / file).write_bytes(b"cut short")
    said = []
    np.testing.assert_array_equal(
        load_embedder("hf-hub:ink/small", said.append).embed_texts(["bat"]), first.embed_texts(["bat"])
    )
    assert said[0] == f"{file} is damaged, so it is fetched again."
