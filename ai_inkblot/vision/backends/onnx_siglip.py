"""The SigLIP in `best` through onnxruntime, for an install without torch. Each tower is loaded when first used."""

import json
import string
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from importlib.metadata import version
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor

from ai_inkblot.files.model_files import onnx_session
from ai_inkblot.vision.backends.onnx import as_input, resized, unit_rows
from ai_inkblot.vision.checkpoint import SIGLIP_GRAPHS, Checkpoint
from ai_inkblot.vision.embedder import Traits, Vectors, cut_text_notice

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


class OnnxSiglipEmbedder:
    """It runs one picture or text at a time, so a vector never depends on the others in the call."""

    def __init__(self, checkpoint: Checkpoint, progress: Callable[[str], None]) -> None:
        self._name, self._progress = checkpoint.name, progress
        self._weights_file = checkpoint.weights[0]
        self._tokenizer = SentencePieceProcessor(model_proto=(checkpoint.folder / "spiece.model").read_bytes())
        with safe_open(self._weights_file, "numpy") as weights:
            scale = float(np.exp(weights.get_tensor("logit_scale")).item())
            self._tokens, width = weights.get_tensor("text_model.embeddings.position_embedding.weight").shape
        pictures = json.loads((checkpoint.folder / "preprocessor_config.json").read_bytes())
        size = pictures["size"]["height"]
        preprocessing = {"size": size, "mean": pictures["image_mean"], "std": pictures["image_std"]}
        self.traits = Traits(width, size, scale, preprocessing, "cpu", f"onnx {version('onnxruntime')}")

    def embed_images(self, images: Iterable[Image.Image], *, batch: int | None = None) -> Vectors:
        inputs = (as_input([resized(image, self.traits)], self.traits) for image in images)
        return self._stacked([_run(self._image_tower, pixels) for pixels in inputs])

    def embed_texts(self, texts: Sequence[str], *, batch: int | None = None) -> Vectors:
        room = self._tokens - 1  # The last token must be the end mark.
        tokens = [self._tokenized(text) for text in texts]
        too_long = [text for text, ids in zip(texts, tokens, strict=True) if len(ids) > room]
        if too_long:
            self._progress(cut_text_notice(self._name, self._tokens, too_long[0]))
        # SigLIP pads with its end mark and reads the last token, so the padding cannot be cut.
        padded = np.full((len(texts), self._tokens), self._tokenizer.eos_id(), np.int64)
        for row, ids in zip(padded, tokens, strict=True):
            row[: len(ids[:room])] = ids[:room]
        return self._stacked([_run(self._text_tower, row[None]) for row in padded])

    def _tokenized(self, text: str) -> list[int]:
        """SigLIP learned from lower-case text with no punctuation."""
        plain = text.encode(errors="replace").decode().lower().translate(_NO_PUNCTUATION)
        ids: list[int] = self._tokenizer.encode(" ".join(plain.split()))
        return ids

    def _stacked(self, rows: list[Vectors]) -> Vectors:
        return unit_rows(np.array(rows, np.float32).reshape(-1, self.traits.width))

    @cached_property
    def _image_tower(self) -> Any:
        return self._tower("vision_model")

    @cached_property
    def _text_tower(self) -> Any:
        return self._tower("text_model")

    def _tower(self, tower: str) -> Any:
        with safe_open(self._weights_file, "numpy") as file:
            names = file.keys()
            weights = {name: file.get_tensor(name) for name in names if name.startswith(tower)}
        return onnx_session(SIGLIP_GRAPHS / f"{tower}.onnx", threads=0, weights=weights)


def _run(tower: Any, inputs: NDArray[Any]) -> Vectors:
    vector: Vectors = tower.run(None, {"input": inputs})[0][0]
    return vector
