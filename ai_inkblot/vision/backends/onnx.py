"""InkCLIP through onnxruntime, so that playing needs no torch. Each tower is loaded when it is first used."""

import gzip
import os
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from importlib.metadata import version
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from safetensors import safe_open

from ai_inkblot.files.model_files import onnx_session, read_tokenizer
from ai_inkblot.vision.checkpoint import ONNX_FILES, Checkpoint
from ai_inkblot.vision.embedder import Traits, Vectors, cut_text_notice, squared

_IMAGES_AT_ONCE = 16
_STEADY_IMAGES = 32
_TEXTS_AT_ONCE = 64
_MOST_THREADS = 4  # One thread cannot make pictures for more.


def resized(image: Image.Image, traits: Traits) -> NDArray[np.uint8]:
    size = (traits.image_size, traits.image_size)
    return np.asarray(squared(image).resize(size, Image.Resampling.BICUBIC).convert("RGB"))


def as_input(pictures: list[NDArray[np.uint8]], traits: Traits) -> NDArray[np.float32]:
    """Resized pictures as an image tower takes them: channels first, and normalised."""
    mean, spread = (np.array(traits.preprocessing[name], np.float32)[:, None, None] for name in ("mean", "std"))
    pixels = np.stack(pictures).transpose(0, 3, 1, 2) / np.float32(255)
    return np.asarray((pixels - mean) / spread, np.float32)


def unit_rows(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return scaled


class OnnxEmbedder:
    """With `steady`, all batches have one size and one thread each, and they run while the next pictures are made."""

    def __init__(self, checkpoint: Checkpoint, progress: Callable[[str], None], *, steady: bool = False) -> None:
        self._name, self._progress, self._is_steady = checkpoint.name, progress, steady
        self._image_file, self._text_file, self._tokenizer_file = (checkpoint.folder / name for name in ONNX_FILES)
        model = checkpoint.config["model_cfg"]
        self._tokens = model["text_cfg"]["context_length"]
        with safe_open(checkpoint.weights[0], "numpy") as weights:
            scale = float(np.exp(weights.get_tensor("logit_scale")))
        size, preprocessing = model["vision_cfg"]["image_size"], checkpoint.config["preprocess_cfg"]
        arithmetic = f"steady onnx {version('onnxruntime')}" if steady else "onnx"
        self.traits = Traits(model["embed_dim"], size, scale, preprocessing, "cpu", arithmetic, is_for_ink=True)

    def embed_images(self, images: Iterable[Image.Image], *, batch: int | None = None) -> Vectors:
        vectors = [np.empty((0, self.traits.width), np.float32)]
        small = (resized(image, self.traits) for image in images)
        batch, tower = batch or (_STEADY_IMAGES if self._is_steady else _IMAGES_AT_ONCE), self._image_tower

        def embed(some: list[NDArray[np.uint8]]) -> Vectors:
            return self._run(tower, as_input(some, self.traits), batch)

        batches = iter(lambda: list(islice(small, batch)), [])
        if not self._is_steady:
            return unit_rows(np.concatenate([*vectors, *map(embed, batches)]))
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            return unit_rows(np.concatenate([*vectors, *pool.map(embed, batches)]))

    def _run(self, tower: Any, inputs: NDArray[Any], batch: int) -> Vectors:
        filled = inputs[np.arange(batch) % len(inputs)] if self._is_steady else inputs
        vectors: Vectors = tower.run(None, {"input": filled})[0][: len(inputs)]
        return vectors

    def embed_texts(self, texts: Sequence[str], *, batch: int | None = None) -> Vectors:
        tidied = (unicodedata.normalize("NFKC", text.encode(errors="replace").decode()) for text in texts)
        tokens = [self._tokenizer.encode(text.replace("’", "'")).ids for text in tidied]
        for text in [text for text, ids in zip(texts, tokens, strict=True) if len(ids) > self._tokens][:1]:
            self._progress(cut_text_notice(self._name, self._tokens, text))
        tokens = [[*ids[:-1][: self._tokens - 1], ids[-1]] for ids in tokens]
        vectors, batch = np.empty((len(texts), self.traits.width), np.float32), batch or _TEXTS_AT_ONCE
        for length in set(map(len, tokens)):  # Texts of one length need no padding.
            rows = [row for row, ids in enumerate(tokens) if len(ids) == length]
            for some in (rows[start : start + batch] for start in range(0, len(rows), batch)):
                vectors[some] = self._run(self._text_tower, np.array([tokens[row] for row in some], np.int64), batch)
        return unit_rows(vectors)

    @cached_property
    def _image_tower(self) -> Any:
        return onnx_session(self._image_file, threads=int(self._is_steady))

    @cached_property
    def _text_tower(self) -> Any:
        return onnx_session(self._text_file, threads=int(self._is_steady))

    @cached_property
    def _tokenizer(self) -> Any:
        return read_tokenizer(gzip.decompress(self._tokenizer_file.read_bytes()).decode())
