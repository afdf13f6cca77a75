"""From a model's name to an embedder that is ready to use."""

import os
from collections.abc import Callable
from typing import Literal

import numpy as np

from ai_inkblot.errors import InkblotError
from ai_inkblot.extras import require_extras
from ai_inkblot.files import hub
from ai_inkblot.language.english.words import with_article
from ai_inkblot.vision.cached import CachedEmbedder
from ai_inkblot.vision.checkpoint import (
    BEST,
    INKCLIP,
    TYPICAL_BLOTS,
    Checkpoint,
    ModelError,
    UnreadableModelError,
    find_checkpoint,
    mending,
    require_torch,
)
from ai_inkblot.vision.deck_sight import deck_sight
from ai_inkblot.vision.embedder import Embedder

Runtime = Literal["onnx", "torch"]


def load_embedder(
    model: str | os.PathLike[str] | Checkpoint | None,
    progress: Callable[[str], None],
    *,
    steady: bool = False,
    runtime: Runtime = "onnx",
) -> CachedEmbedder:
    """A vector's last digits depend on its batch and on the processor's shortcuts. With `steady` they do not.

    `runtime` is InkCLIP's; the SigLIP in `best` runs on torch if that is installed, and other models always do.
    """
    checkpoint = model if isinstance(model, Checkpoint) else find_checkpoint(model, progress)
    embedder = mending(checkpoint.repository, progress, lambda: _opened(checkpoint, progress, steady, runtime))
    if checkpoint.name == BEST:
        sight = deck_sight()
        embedder.shipped_texts = dict(zip(sight.names, sight.vocabulary.vectors, strict=True))
        embedder.shipped_typical = sight.typical
    elif embedder.traits.is_for_ink and (typical := checkpoint.folder / TYPICAL_BLOTS).is_file():
        embedder.shipped_typical = np.load(typical).astype(np.float32)
    return embedder


def library_for(checkpoint: Checkpoint, runtime: Runtime) -> str:
    """What runs a model that is no blend: "onnxruntime", "open_clip" or "transformers"."""
    if checkpoint.format == "siglip_onnx" or (runtime == "onnx" and checkpoint.folder == INKCLIP):
        return "onnxruntime"
    return checkpoint.format


def _opened(checkpoint: Checkpoint, progress: Callable[[str], None], steady: bool, runtime: Runtime) -> CachedEmbedder:
    if runtime == "torch":
        require_extras("The runtime torch", "torch")
    try:
        embedder = CachedEmbedder(_backend(checkpoint, progress, steady, runtime), checkpoint)
    except InkblotError:
        raise
    except ImportError as error:
        raise ModelError(f"Cannot load {checkpoint.name} ({_cause(error)}); install that library again.") from error
    except Exception as error:  # torch, safetensors, open_clip and transformers each raise their own.
        raise _unreadable(checkpoint, _cause(error)) from error
    # Damage inside the weights would load without complaint, and give wrong scores.
    if checkpoint.name == BEST and not embedder.weights_sha256.startswith(hub.SIGLIP_WEIGHTS_SHA256):
        raise _unreadable(checkpoint, "SigLIP's weights fail their checksum")
    return embedder


def _cause(error: Exception) -> str:
    return " ".join(str(error).split())[:120]


def _unreadable(checkpoint: Checkpoint, cause: str) -> UnreadableModelError:
    return UnreadableModelError(f"Cannot load {checkpoint.name} ({cause}); copy or fetch its files again.")


def _backend(
    checkpoint: Checkpoint, progress: Callable[[str], None], steady: bool, runtime: Runtime, quick: bool = False
) -> Embedder:
    if checkpoint.format == "blend":
        from ai_inkblot.vision.backends.blend import Blend

        general, ink = (_backend(part, progress, steady, runtime, quick=not steady) for part in checkpoint.parts)
        return Blend(general, ink, with_article)
    if checkpoint.format == "siglip_onnx":
        from ai_inkblot.vision.backends.onnx_siglip import OnnxSiglipEmbedder

        return OnnxSiglipEmbedder(checkpoint, progress)
    if library_for(checkpoint, runtime) == "onnxruntime":
        from ai_inkblot.vision.backends.onnx import OnnxEmbedder

        return OnnxEmbedder(checkpoint, progress, steady=steady)
    require_torch()
    if checkpoint.format == "transformers":
        from ai_inkblot.vision.backends.transformers import TransformersEmbedder

        return TransformersEmbedder(checkpoint, progress, steady=steady, quick=quick)
    from ai_inkblot.vision.backends.open_clip import OpenClipEmbedder

    return OpenClipEmbedder(checkpoint, progress, steady=steady)
