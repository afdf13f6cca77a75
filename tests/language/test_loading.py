import hashlib
import subprocess
import sys
import threading

import pytest

from ai_inkblot.files import hub
from ai_inkblot.language.english import encoder, fetch


@pytest.fixture
def hub_folder(monkeypatch, tmp_path):
    """An empty folder in place of the hub's cache."""
    monkeypatch.delenv("AI_INKBLOT_OFFLINE", raising=False)
    monkeypatch.setenv("AI_INKBLOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(hub, "cached", lambda _, file: tmp_path / file if (tmp_path / file).exists() else None)
    monkeypatch.setattr(fetch, "FILES", dict.fromkeys(fetch.FILES, hashlib.sha256(b"whole").hexdigest()))
    (tmp_path / "onnx").mkdir()
    return tmp_path


def hang(until):
    until.wait()
    raise hub.HubError("it timed out")


def test_imports_no_torch():
    code = "import sys, ai_inkblot.language; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_says_so_when_it_plays_without_the_encoder(load_offline, no_network):
    (notice,) = load_offline().notices
    assert "AI_INKBLOT_OFFLINE" in notice
    assert no_network == []


def test_fetches_once_and_passes_on_the_progress(hub_folder, monkeypatch):
    def fetch_first(_, files, progress):
        progress(files[0])
        (hub_folder / files[0]).write_text("whole")

    monkeypatch.setattr(hub, "fetch_first", fetch_first)
    said = []
    assert fetch.fetch_encoder(said.append) == fetch.fetch_encoder(said.append) == hub_folder
    assert said == list(fetch.FILES)


def test_goes_on_without_a_network(hub_folder, no_network):
    fallback, (notice,) = encoder.load_encoder(lambda _: None)
    assert fallback.name == "wordnet"
    assert "could not be fetched" in notice


def test_goes_on_without_a_hub_that_never_answers(hub_folder, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(hub, "fetch_first", lambda *_: hang(answered))
    monkeypatch.setattr(fetch, "FIRST_PATIENCE", 0.01)
    fallback, (notice,) = encoder.load_encoder(lambda _: None)
    answered.set()
    assert fallback.name == "wordnet"
    assert "could not be fetched" in notice


def test_a_later_start_does_not_ask_the_hubs_library(hub_folder, monkeypatch):
    for file in fetch.FILES:
        (hub_folder / file).write_text("whole")
    assert fetch.fetch_encoder(print) == hub_folder
    monkeypatch.delattr(hub, "cached")
    assert fetch.fetch_encoder(print) == hub_folder


def test_a_damaged_encoder_is_fetched_again(hub_folder, monkeypatch):
    def mend(_, progress):
        progress("mended")
        for file in fetch.FILES:
            (hub_folder / file).write_text("whole")

    monkeypatch.setattr(hub, "mend", mend)
    mend(None, print)
    assert fetch.fetch_encoder(print) == hub_folder
    (hub_folder / "onnx/model_quantized.onnx").write_text("cut short")
    said = []
    assert fetch.fetch_encoder(said.append) == hub_folder
    assert said == ["mended"]
