"""All that the game asks of a model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

Vectors = NDArray[np.float32]
_LONGEST_PADDED = 8192  # A long strip would fill the memory.


@dataclass(frozen=True)
class Traits:
    width: int
    image_size: int
    logit_scale: float
    preprocessing: dict[str, Any]
    device: str
    arithmetic: str  # Whatever, besides the model's files, changes a vector's last digits.
    is_for_ink: bool = False  # It wants solid ink and bare names, where a general model wants a photo and a caption.


class Embedder(Protocol):
    """Images and texts as unit vectors, a row for each. Images are opaque, and are padded, never cut."""

    @property
    def traits(self) -> Traits: ...

    def embed_images(self, images: Iterable[Image.Image], *, batch: int | None = None) -> Vectors: ...

    def embed_texts(self, texts: Sequence[str], *, batch: int | None = None) -> Vectors: ...


def squared(image: Image.Image) -> Image.Image:
    if image.width != image.height and max(image.size) > _LONGEST_PADDED:
        image = image.reduce(-(-max(image.size) // _LONGEST_PADDED))
    return image if image.width == image.height else ImageOps.pad(image, (max(image.size),) * 2, color="white")


def cut_text_notice(model: str, tokens: int, text: str) -> str:
    return f"{model} reads only {tokens} tokens, so it may miss the end of {text[:40]!r}."
