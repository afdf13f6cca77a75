"""From a model's name to an embedder that is ready to use."""

import os
from collections.abc import Callable

import numpy as np

from ai_inkblot.vision.cached import CachedEmbedder
from ai_inkblot.vision.checkpoint import BEST, TYPICAL_BLOTS, Checkpoint, ModelError, find_checkpoint
from ai_inkblot.vision.deck_sight import deck_sight
from ai_inkblot.vision.embedder import Embedder


def load_embedder(
    model: str | os.PathLike[str] | Checkpoint | None, progress: Callable[[str], None], *, steady: bool = False
) -> CachedEmbedder:
    """A vector's last digits depend on its batch and on the processor's shortcuts. With `steady` they do not."""
    checkpoint = model if isinstance(model, Checkpoint) else find_checkpoint(model, progress)
    try:
        embedder = CachedEmbedder(_backend(checkpoint, progress, steady), checkpoint)
    except ModelError:
        raise
    except ImportError as error:
        package = (error.name or "transformers").partition(".")[0]
        raise ModelError(f"{checkpoint.name} needs a working {package}; run: pip install {package}") from error
    except Exception as error:  # torch, safetensors, open_clip and transformers each raise their own.
        cause = " ".join(str(error).split())[:120]
        raise ModelError(f"Cannot load {checkpoint.name} ({cause}); copy or fetch its files again.") from error
    if checkpoint.name == BEST:
        sight = deck_sight()
        embedder.shipped_texts = dict(zip(sight.names, sight.vocabulary.vectors, strict=True))
        embedder.shipped_typical = sight.typical
    elif embedder.traits.is_for_ink and (typical := checkpoint.folder / TYPICAL_BLOTS).is_file():
        embedder.shipped_typical = np.load(typical).astype(np.float32)
    return embedder


def _backend(checkpoint: Checkpoint, progress: Callable[[str], None], steady: bool, quick: bool = False) -> Embedder:
    if checkpoint.format == "blend":
        from ai_inkblot.vision.backends.blend import Blend

        general, ink = (_backend(part, progress, steady, quick=not steady) for part in checkpoint.parts)
        return Blend(general, ink)
    if checkpoint.format == "transformers":
        from ai_inkblot.vision.backends.transformers import TransformersEmbedder

        return TransformersEmbedder(checkpoint, progress, steady=steady, quick=quick)
    from ai_inkblot.vision.backends.open_clip import OpenClipEmbedder

    return OpenClipEmbedder(checkpoint, progress, steady=steady)
