import sqlite3
import subprocess
import sys

import pytest

from ai_inkblot.cards import make_blot
from ai_inkblot.files.store import Store


def test_a_half_written_file_is_started_again(tmp_path):
    path = tmp_path / "store"
    Store(path).put({bytes([n]): bytes(2000) for n in range(100)})
    path.write_bytes(path.read_bytes()[:6000])
    assert Store(path).get([b"\x63"]) == {}
    Store(path).put({b"a": b"1"})
    assert Store(path).get([b"a", b"b"]) == {b"a": b"1"}


def test_a_changed_value_is_not_believed(tmp_path):
    store = Store(tmp_path / "store")
    store.put({b"a": b"1", b"b": b"2"})
    with sqlite3.connect(tmp_path / "store") as database:
        database.execute("UPDATE entries SET value = x'00' WHERE key = x'61'")
    assert store.get([b"a", b"b"]) == {b"b": b"2"}


def test_the_newest_rows_are_kept_however_often_one_is_put(tmp_path, monkeypatch):
    monkeypatch.setattr("ai_inkblot.files.store.MOST_ROWS", 3)
    store, keys = Store(tmp_path / "store"), [b"a", b"b", b"c", b"d"]
    store.put({b"a": b"1", b"b": b"2"})
    for value in range(10):
        store.put({b"c": bytes([value])})
    assert store.get(keys) == {b"a": b"1", b"b": b"2", b"c": bytes([9])}
    store.put({b"d": b"4"})
    assert store.get(keys).keys() == {b"b", b"c", b"d"}


def test_a_folder_that_cannot_be_made_only_costs_time(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "store")
    store.put({b"a": b"1"})
    assert store.get([b"a"]) == {}


def test_two_processes_write_at_once(tmp_path):
    script = (
        "import sys, pathlib; from ai_inkblot.files.store import Store\n"
        "for n in range(100): Store(pathlib.Path(sys.argv[1])).put({f'{sys.argv[2]}{n}'.encode(): bytes([n])})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, tmp_path / "store", name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    wanted = {f"{name}{n}".encode(): bytes([n]) for name in "ab" for n in range(100)}
    assert Store(tmp_path / "store").get(list(wanted)) == wanted


@pytest.mark.parametrize("cached", [False, True])
def test_raw_embeddings_have_a_row_each(mind, cached):
    clip = mind.eye.clip
    images = clip.embed_images([make_blot(1, 64)], cached=cached)
    texts = clip.embed_texts(["bat"], cached=cached)
    assert images.shape == texts.shape == (1, clip.traits.width)
