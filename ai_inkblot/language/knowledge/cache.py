"""Arrays that are slow to work out: shipped for the tables as released, and kept between runs for any others."""

import contextlib
import csv
import hashlib
import zipfile
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ai_inkblot.files.atomic import replacing
from ai_inkblot.files.paths import DATA_DIR, cache_dir
from ai_inkblot.language.english.encoder import Encoder, Vectors, unit

Arrays = dict[str, Any]
LEARNED_FILE = DATA_DIR / "learned.npz"
_VERSION = 1
_UNREADABLE = (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error)
_FILES_KEPT = 2  # Of each name, the newest.
_LEVELS = 63  # Rounding a vector to this many steps each side of 0 moves a cosine by about 0.001.


def key_of(*inputs: object) -> str:
    """Stands for everything that some arrays were worked out from."""
    return hashlib.sha256(ascii((_VERSION, *inputs)).encode()).hexdigest()[:16]


def content_of(path: Path) -> str:
    """A table's digest, whatever line endings a checkout gave it."""
    return hashlib.sha256(b"\n".join(path.read_bytes().splitlines())).hexdigest()


class ArrayCache:
    """Looks in the shipped file, then in the user's cache. A file that cannot be read or written only costs time."""

    def arrays(self, name: str, key: str, work_out: Callable[[], Arrays]) -> Arrays:
        if shipped := shipped_arrays(name, key):
            return shipped
        path = cache_dir() / "language" / f"{name}-{key_of(key, _code())}.npz"
        with contextlib.suppress(*_UNREADABLE), path.open("rb") as file:
            return dict(np.load(file))
        arrays = work_out()
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                np.savez(draft, **arrays)
            for stale in sorted(path.parent.glob(f"{name}-*.npz"), key=lambda old: old.stat().st_mtime)[:-_FILES_KEPT]:
                stale.unlink()
        return arrays

    def vectors(self, name: str, encoder: Encoder, texts: Sequence[str]) -> Vectors:
        """The texts' vectors, which outlast edits to the tables that leave the texts alone."""

        def encode() -> Arrays:
            exact = encoder.encode(texts)
            largest = np.maximum(abs(exact).max(1, keepdims=True), 1e-9)
            return {"steps": np.rint(exact / largest * _LEVELS).astype(np.int8)}

        return unit(self.arrays(f"{name}-{encoder.name}", key_of("\n".join(texts)), encode)["steps"].astype(np.float32))


def shipped_table(name: str) -> list[dict[str, str]]:
    """One of the small tables in data/."""
    with (DATA_DIR / name).open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def shipped_arrays(name: str, key: str) -> Arrays:
    """Empty unless the shipped file was made from the same inputs."""
    prefix = f"{name}/{key}/"
    with contextlib.suppress(*_UNREADABLE), LEARNED_FILE.open("rb") as file:
        archive = np.load(file)
        return {entry.removeprefix(prefix): archive[entry] for entry in archive if entry.startswith(prefix)}
    return {}


@cache
def _code() -> str:
    return key_of(*map(content_of, sorted(Path(__file__).parents[1].rglob("*.py"))))
