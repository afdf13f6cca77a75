"""Arrays that are slow to work out, kept between runs."""

import contextlib
import hashlib
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ai_inkblot.language.encoder import Encoder, SentenceEncoder, Vectors
from ai_inkblot.paths import DATA_DIR, cache_dir

Arrays = dict[str, Any]


@cache
def _fingerprint() -> str:
    """Changes with the shipped tables and with the code that reads them."""
    digest = hashlib.sha256()
    sources = [*Path(__file__).parent.glob("*.py"), *DATA_DIR.glob("concepts/*.csv")]
    for path in sorted(
        [*sources, *(DATA_DIR / name for name in ("facts.csv", "senses.csv", "speeds.csv", "wordnet.tsv.xz"))]
    ):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def cached_vectors(name: str, encoder: Encoder, texts: Sequence[str]) -> Vectors:
    """The texts' vectors, which outlast edits to the tables that leave the texts alone."""
    key = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16] if encoder.name == SentenceEncoder.name else ""
    vectors: Vectors = cached(f"{name}-{encoder.name}", lambda: {"all": encoder.encode(texts)}, key)["all"]
    return vectors


def cached(name: str, work_out: Callable[[], Arrays], key: str = "") -> Arrays:
    """The arrays last saved under this name and key, or fresh ones. A cache that fails only costs time."""
    path = cache_dir() / "language" / f"{name}-{key or _fingerprint()}.npz"
    with contextlib.suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), path.open("rb") as file:
        return dict(np.load(file))
    arrays = work_out()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            np.savez(Path(folder) / path.name, **arrays)
            (Path(folder) / path.name).replace(path)
        for stale in sorted(path.parent.glob(f"{name}-*.npz"), key=lambda old: old.stat().st_mtime)[:-2]:
            stale.unlink()
    return arrays
