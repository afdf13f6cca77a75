"""Any open_clip model, as unit vectors for images and texts."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from ai_inkblot import hub
from ai_inkblot.paths import cache_dir
from ai_inkblot.vision.checkpoint import Checkpoint, ModelError, find_checkpoint
from ai_inkblot.vision.store import Store

Vectors = NDArray[np.float32]
Item = TypeVar("Item")
_IMAGE_PIXELS_AT_ONCE = 16 * 224 * 224
_TOKENS_AT_ONCE = 1024
# Steady batches are small, because a short one is filled up and costs as much as a full one.
_MOST_STEADY_IMAGES = 32
_STEADY_TEXTS = 16


class Clip:
    """A vector's last digits depend on the size of its batch. With `steady`, all batches have one size."""

    def __init__(
        self,
        model: str | os.PathLike[str] | Checkpoint | None,
        progress: Callable[[str], None],
        *,
        steady: bool = False,
    ) -> None:
        self.checkpoint = checkpoint = model if isinstance(model, Checkpoint) else find_checkpoint(model, progress)
        self._is_steady = steady
        self._progress = progress
        self._store = Store(cache_dir() / "embeddings-1.sqlite")
        self.name = checkpoint.name
        self.folder = checkpoint.weights[0].parent
        self.device = _best_device()
        self._model, self._preprocess, self._tokenizer = _build(checkpoint, self.device, progress)
        self.preprocessing: dict[str, Any] = dict(self._model.visual.preprocess_cfg)
        self.image_size = int(np.max(self.preprocessing["size"]))
        self.logit_scale = float(self._model.logit_scale.detach().exp())
        self.width = int(checkpoint.config["model_cfg"]["embed_dim"])
        self.is_for_ink = bool(checkpoint.config.get("ai_inkblot", {}).get("trained_on_ink"))
        if self.device == "cpu":  # Convolutions and pooling are much quicker this way round.
            import torch

            self._model.visual.to(memory_format=torch.channels_last)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the weights, the architecture and the preprocessing."""
        settings = json.dumps([self.checkpoint.config, self.preprocessing], sort_keys=True, default=str)
        return hashlib.sha256(f"{self.weights_sha256}{settings}".encode()).hexdigest()

    @cached_property
    def weights_sha256(self) -> str:
        return ",".join(map(self._file_hash, self.checkpoint.weights))

    def embed_images(self, images: Iterable[Image.Image], *, cached: bool = False, batch: int | None = None) -> Vectors:
        """Images are opaque. One that is not square is padded with white, since open_clip would cut it."""
        if cached:
            images = list(images)
            keys = [f"image {image.mode} {image.size}".encode() + image.tobytes() for image in images]
            return self._through_store(images, keys, lambda missing: self.embed_images(missing, batch=batch))
        import torch

        usual = max(_IMAGE_PIXELS_AT_ONCE // self.image_size**2, 1)
        batch = batch or (min(max(usual // 2, 1), _MOST_STEADY_IMAGES) if self._is_steady else usual)
        vectors, prepared = [np.empty((0, self.width), np.float32)], map(self._preprocess, map(squared, images))
        while pictures := list(islice(prepared, batch)):
            vectors.append(self._encode(self._model.encode_image, torch.stack(pictures), batch))
        return np.concatenate(vectors)

    def embed_texts(self, texts: Sequence[str], *, cached: bool = False, batch: int | None = None) -> Vectors:
        if cached:
            keys = [b"text " + text.encode(errors="replace") for text in texts]
            return self._through_store(texts, keys, lambda missing: self.embed_texts(missing, batch=batch))
        import torch

        vectors = np.empty((len(texts), self.width), np.float32)
        if not texts:
            return vectors
        tokens = self._tokenizer(list(texts))
        self._report_cut(texts, tokens)
        lengths = tokens.argmax(dim=1) + 1 if self._ignores_padding else torch.full([len(texts)], tokens.shape[1])
        for length in lengths.unique().tolist():
            size = batch or (_STEADY_TEXTS if self._is_steady else max(_TOKENS_AT_ONCE // length, 1))
            for rows in (lengths == length).nonzero()[:, 0].split(size):
                vectors[rows.numpy()] = self._encode(self._model.encode_text, tokens[rows, :length], size)
        return vectors

    def remembered(self, name: str, work_out: Callable[[], Vectors]) -> Vectors:
        """Vectors that depend on nothing but this model and the name."""
        key = self._key(name.encode())
        if (saved := self._store.get([key]).get(key)) is None:
            self._store.put({key: (saved := work_out().tobytes())})
        return np.frombuffer(saved, np.float32).reshape(-1, self.width)

    def _encode(self, tower: Callable[..., Any], inputs: Any, batch: int) -> Vectors:
        import torch

        count = len(inputs)
        arithmetic: AbstractContextManager[Any] = nullcontext()
        if self._is_steady:
            from ai_inkblot.vision.onednn import fast_linear_layers

            inputs = inputs[torch.arange(batch) % count]
            arithmetic = fast_linear_layers(self.device)
        with torch.inference_mode(), arithmetic:
            vectors: Vectors = tower(inputs.to(self.device), normalize=True)[:count].cpu().numpy()
        return vectors

    @cached_property
    def _key_prefix(self) -> bytes:
        import torch

        return (self.fingerprint + (f" steady {self.device} {torch.__version__}" if self._is_steady else "")).encode()

    def _key(self, content: bytes) -> bytes:
        return hashlib.sha256(self._key_prefix + content).digest()[:20]

    @cached_property
    def _ignores_padding(self) -> bool:
        """A causal tower read at its end token never sees the padding, so it need not be run over it."""
        tower = getattr(self._model, "text", None)
        is_causal = getattr(tower, "attn_mask", None) is not None and getattr(tower, "cls_emb", None) is None
        return is_causal and getattr(tower, "pool_type", "") == "argmax"

    def _report_cut(self, texts: Sequence[str], tokens: Any) -> None:
        for row in (tokens[:, -2] != self._tokenizer([""])[0, -1]).nonzero()[:1, 0].tolist():
            self._progress(
                f"{self.name} reads only {tokens.shape[1]} tokens, so it may miss the end of {texts[row][:40]!r}."
            )

    def _through_store(
        self, items: Sequence[Item], contents: list[bytes], embed: Callable[[list[Item]], Vectors]
    ) -> Vectors:
        keys = [self._key(content) for content in contents]
        found = self._store.get(keys)
        if missing := {key: item for key, item in zip(keys, items, strict=True) if key not in found}:
            fresh = dict(zip(missing, (vector.tobytes() for vector in embed(list(missing.values()))), strict=True))
            self._store.put(fresh)
            found |= fresh
        return np.frombuffer(bytearray().join(found[key] for key in keys), np.float32).reshape(-1, self.width)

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


def squared(image: Image.Image) -> Image.Image:
    return image if image.width == image.height else ImageOps.pad(image, (max(image.size),) * 2, color="white")


def _best_device() -> str:
    import torch

    automatic = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    return os.environ.get("AI_INKBLOT_DEVICE") or automatic


def _build(checkpoint: Checkpoint, device: str, progress: Callable[[str], None]) -> tuple[Any, Any, Any]:
    import open_clip

    def build() -> tuple[Any, Any, Any]:
        if repository := checkpoint.config.get("tokenizer_repository"):
            text = checkpoint.config["model_cfg"]["text_cfg"]
            settings = {"tokenizer_mode": text.get("tokenizer_mode"), **text.get("tokenizer_kwargs", {})}
            settings.pop("trust_remote_code", None)
            tokenizer = open_clip.tokenizer.HFTokenizer(repository, text.get("context_length", 77), **settings)
        else:
            tokenizer = open_clip.get_tokenizer(checkpoint.architecture)
        # Unlike create_model, this refuses to go on with random weights. The custom text tower takes short input.
        model, preprocess = open_clip.create_model_from_pretrained(
            checkpoint.architecture, device=device, force_custom_text=True, **checkpoint.options
        )
        return model.eval(), preprocess, tokenizer

    text_config = checkpoint.config["model_cfg"].get("text_cfg", {})
    try:
        if not (text_config.get("hf_tokenizer_name") or text_config.get("hf_model_name")):
            return build()
        try:
            with hub.offline():
                return build()
        except (OSError, ValueError):
            progress(f"Fetching the tokenizer of {checkpoint.name} (a few MB, once)...")
            return build()
    except ImportError as error:
        package = error.name or "transformers"
        raise ModelError(f"{checkpoint.name} needs a working {package}; run: pip install {package}") from error
    except Exception as error:  # torch, safetensors and open_clip each raise their own.
        cause = " ".join(str(error).split())[:120]
        raise ModelError(
            f"Cannot load {checkpoint.name} on {device} ({cause}); copy or fetch its files again."
        ) from error
