"""The cache round any embedder."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image

from ai_inkblot.files.paths import cache_dir
from ai_inkblot.files.store import Store
from ai_inkblot.vision.checkpoint import Checkpoint
from ai_inkblot.vision.embedder import Embedder, Traits, Vectors

Item = TypeVar("Item")


class CachedEmbedder:
    """With `cached=True`, a vector is worked out once and then kept on the disk.

    Some models ship with vectors that are slow to work out: of texts, and of views of typical blots.
    """

    def __init__(self, embedder: Embedder, checkpoint: Checkpoint) -> None:
        self.shipped_texts: Mapping[str, Vectors] = {}
        self.shipped_typical: Vectors | None = None
        self.embedder, self.checkpoint = embedder, checkpoint
        self._store = Store(cache_dir() / "embeddings-1.sqlite")

    @property
    def traits(self) -> Traits:
        return self.embedder.traits

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the weights, the architecture and the preprocessing."""
        settings = json.dumps([self.checkpoint.config, self.traits.preprocessing], sort_keys=True, default=str)
        files = ",".join(map(self._file_hash, self.checkpoint.all_files()))
        return hashlib.sha256(f"{files}{settings}".encode()).hexdigest()

    @cached_property
    def weights_sha256(self) -> str:
        return ",".join(map(self._file_hash, self.checkpoint.weights))

    def embed_images(self, images: Iterable[Image.Image], *, cached: bool = False, batch: int | None = None) -> Vectors:
        if not cached:
            return self.embedder.embed_images(images, batch=batch)
        images = list(images)
        keys = [f"image {image.mode} {image.size}".encode() + image.tobytes() for image in images]
        return self._through_store(images, keys, lambda missing: self.embed_images(missing, batch=batch))

    def embed_texts(self, texts: Sequence[str], *, cached: bool = False, batch: int | None = None) -> Vectors:
        if not cached:
            return self.embedder.embed_texts(texts, batch=batch)
        others = [text for text in texts if text not in self.shipped_texts]
        keys = [b"text " + text.encode(errors="replace") for text in others]
        rows = iter(self._through_store(others, keys, lambda missing: self.embed_texts(missing, batch=batch)))
        vectors = [self.shipped_texts[text] if text in self.shipped_texts else next(rows) for text in texts]
        return np.array(vectors, np.float32).reshape(-1, self.traits.width)

    def remembered(self, name: str, work_out: Callable[[], Vectors]) -> Vectors:
        """Vectors that depend on nothing but this model and the name."""
        key = self._key(name.encode())
        if (saved := self._store.get([key]).get(key)) is None:
            saved = work_out().tobytes()
            self._store.put({key: saved})
        return np.frombuffer(saved, np.float32).reshape(-1, self.traits.width)

    def _key(self, content: bytes) -> bytes:
        return hashlib.sha256(f"{self.fingerprint} {self.traits.arithmetic}".encode() + content).digest()[:20]

    def _through_store(
        self, items: Sequence[Item], contents: list[bytes], embed: Callable[[list[Item]], Vectors]
    ) -> Vectors:
        keys = [self._key(content) for content in contents]
        found = self._store.get(keys)
        if missing := {key: item for key, item in zip(keys, items, strict=True) if key not in found}:
            fresh = dict(zip(missing, (vector.tobytes() for vector in embed(list(missing.values()))), strict=True))
            self._store.put(fresh)
            found |= fresh
        return np.frombuffer(bytearray().join(found[key] for key in keys), np.float32).reshape(-1, self.traits.width)

    def _file_hash(self, path: Path) -> str:
        status = path.stat()
        key = f"file {path.resolve()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}".encode(
            errors="replace"
        )
        if (digest := self._store.get([key]).get(key)) is None:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").digest()
            self._store.put({key: digest})
        return digest.hex()
