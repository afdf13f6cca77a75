"""From a model's name to an embedder that is ready to use."""

import os
from collections.abc import Callable
from typing import Literal

import numpy as np

from ai_inkblot.files import hub
from ai_inkblot.vision.cached import CachedEmbedder
from ai_inkblot.vision.checkpoint import (
    BEST,
    INKCLIP,
    TYPICAL_BLOTS,
    Checkpoint,
    ModelError,
    find_checkpoint,
    needing_libraries,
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

    `runtime` is InkCLIP's; other models run on torch.
    """
    checkpoint = model if isinstance(model, Checkpoint) else find_checkpoint(model, progress)
    try:
        backend = _opened(checkpoint, progress, steady, runtime)
    except ModelError:
        if not hub.discard_damaged(checkpoint.all_files(), progress):
            raise
        backend = _opened(checkpoint := find_checkpoint(checkpoint.name, progress), progress, steady, runtime)
    embedder = CachedEmbedder(backend, checkpoint)
    if checkpoint.name == BEST:
        sight = deck_sight()
        embedder.shipped_texts = dict(zip(sight.names, sight.vocabulary.vectors, strict=True))
        embedder.shipped_typical = sight.typical
    elif embedder.traits.is_for_ink and (typical := checkpoint.folder / TYPICAL_BLOTS).is_file():
        embedder.shipped_typical = np.load(typical).astype(np.float32)
    return embedder


def _opened(checkpoint: Checkpoint, progress: Callable[[str], None], steady: bool, runtime: Runtime) -> Embedder:
    try:
        with needing_libraries(checkpoint.name):
            return _backend(checkpoint, progress, steady, runtime)
    except ModelError:
        raise
    except Exception as error:  # torch, safetensors, open_clip and transformers each raise their own.
        cause = " ".join(str(error).split())[:120]
        raise ModelError(f"Cannot load {checkpoint.name} ({cause}); copy or fetch its files again.") from error


def _backend(
    checkpoint: Checkpoint, progress: Callable[[str], None], steady: bool, runtime: Runtime, quick: bool = False
) -> Embedder:
    if checkpoint.format == "blend":
        from ai_inkblot.vision.backends.blend import Blend

        general, ink = (_backend(part, progress, steady, runtime, quick=not steady) for part in checkpoint.parts)
        return Blend(general, ink)
    if checkpoint.format == "transformers":
        from ai_inkblot.vision.backends.transformers import TransformersEmbedder

        return TransformersEmbedder(checkpoint, progress, steady=steady, quick=quick)
    if runtime == "onnx" and checkpoint.folder == INKCLIP:
        from ai_inkblot.vision.backends.onnx import OnnxEmbedder

        return OnnxEmbedder(checkpoint, progress, steady=steady)
    from ai_inkblot.vision.backends.open_clip import OpenClipEmbedder

    return OpenClipEmbedder(checkpoint, progress, steady=steady)
