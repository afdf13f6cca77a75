import shutil
import subprocess
import sys

import numpy as np
import pytest

from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language import Language
from ai_inkblot.language.build.learned import learn
from ai_inkblot.language.english.encoder import load_encoder, unit
from ai_inkblot.language.knowledge import cache
from ai_inkblot.language.knowledge.cache import LEARNED_FILE, ArrayCache, content_of

REBUILD = "run python -m ai_inkblot.language.build.learned"


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("AI_INKBLOT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_shipped_file_is_current():
    encoder, notices = load_encoder(lambda _: None)
    if notices:
        pytest.skip(notices[0])
    fresh = learn(encoder)
    with np.load(LEARNED_FILE) as shipped:
        assert set(shipped) == set(fresh), REBUILD
        # The encoder's last digits differ from one processor to another.
        for name, array in fresh.items():
            if name.startswith("profiles"):  # Only how alike they are is fixed, not which way they point.
                ours, theirs = (each[::20] / 127 @ each[::20].T / 127 for each in (array, shipped[name]))
                assert abs(ours - theirs).mean() < 0.01, REBUILD
            elif name.endswith("steps"):
                assert (unit(array * 1.0) * unit(shipped[name] * 1.0)).sum(1).min() > 0.9, REBUILD
            elif name.endswith("chances"):
                assert abs(array / 255 - shipped[name] / 255).mean() < 0.005, REBUILD
            elif name.endswith(("stated", "measures")):
                assert np.allclose(array, shipped[name], rtol=0.01, atol=1.01 if name.endswith("stated") else 0.01), (
                    REBUILD
                )
            else:
                assert np.array_equal(array, shipped[name]), REBUILD


def test_a_first_start_does_not_learn_the_tables(empty_cache):
    said = []
    assert Language.load(progress=said.append).answer("owl", "Can it fly?").yes
    assert not [line for line in said if "Learning" in line], REBUILD
    assert not list(empty_cache.glob("language/senses-*")), REBUILD


def test_an_edited_table_overrules_the_shipped_file(empty_cache, tmp_path):
    data = shutil.copytree(DATA_DIR, tmp_path / "data")
    animals = data / "concepts" / "animals.csv"
    lines = animals.read_text("utf-8").splitlines()
    animals.write_text("\n".join(f"{line} flies" if line.startswith("owl,") else line for line in lines), "utf-8")
    code = (
        "import sys, pathlib, ai_inkblot.files.paths; ai_inkblot.files.paths.DATA_DIR = pathlib.Path(sys.argv[1]);"
        "from ai_inkblot.language import Language; print(Language.load().answer('owl', 'Can it fly?').yes)"
    )
    assert subprocess.check_output([sys.executable, "-c", code, data], text=True).strip() == "False"


def test_line_endings_are_no_edit(tmp_path):
    for name, text in (("unix", b"a\nb\n"), ("windows", b"a\r\nb\r\n"), ("edited", b"a\nc\n")):
        (tmp_path / name).write_bytes(text)
    assert content_of(tmp_path / "unix") == content_of(tmp_path / "windows") != content_of(tmp_path / "edited")


def test_damaged_files_are_worked_out_again(empty_cache, monkeypatch, tmp_path):
    def stored(value):
        return ArrayCache().arrays("test", "key", lambda: {"a": np.array(value)})["a"]

    monkeypatch.setattr(cache, "LEARNED_FILE", tmp_path / "learned.npz")
    cache.LEARNED_FILE.write_bytes(LEARNED_FILE.read_bytes()[:5000])
    assert stored(1) == stored(2) == 1
    (path,) = empty_cache.glob("language/*")
    path.write_bytes(path.read_bytes()[:50])
    assert stored(3) == 3
