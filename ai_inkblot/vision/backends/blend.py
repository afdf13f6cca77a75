"""`best`: a general model and InkCLIP as one embedder."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import numpy as np
from PIL import Image

from ai_inkblot.vision.embedder import Embedder, Traits, Vectors

_SHARES = (0.7, 0.3)
_PROMPTS = ("a simple black shape that looks like {}", "a black and white icon of {}")
_NEEDS_NO_ARTICLE = re.compile(r"(?i)(an?|the|two|some)\b|\W*$")
_IMAGES_AT_ONCE = 32


class Blend:
    """Its vectors are the two models' end to end, so scaled that a logit is the weighted sum of theirs."""

    def __init__(self, general: Embedder, ink: Embedder, with_article: Callable[[str], str]) -> None:
        """`with_article` turns "bat" into "a bat", for the general model's prompts."""
        self._general, self._ink, self._with_article = general, ink, with_article
        scales = np.multiply(_SHARES, (general.traits.logit_scale, ink.traits.logit_scale))
        self._lengths = np.sqrt(scales / scales.sum()).astype(np.float32)
        self.traits = Traits(
            width=general.traits.width + ink.traits.width,
            image_size=general.traits.image_size,
            logit_scale=float(scales.sum()),
            preprocessing={
                "parts": [general.traits.preprocessing, ink.traits.preprocessing],
                "shares": _SHARES,
                "prompts": _PROMPTS,
            },
            device=general.traits.device,
            arithmetic=f"{general.traits.arithmetic} {ink.traits.arithmetic}",
            is_for_ink=True,
        )

    def embed_images(self, images: Iterable[Image.Image], *, batch: int | None = None) -> Vectors:
        vectors, stream = [np.empty((0, self.traits.width), np.float32)], iter(images)
        while some := list(islice(stream, _IMAGES_AT_ONCE)):
            vectors.append(self._joined(*(part.embed_images(some, batch=batch) for part in (self._general, self._ink))))
        return np.concatenate(vectors)

    def embed_texts(self, texts: Sequence[str], *, batch: int | None = None) -> Vectors:
        things = [text if _NEEDS_NO_ARTICLE.match(text) else self._with_article(text) for text in texts]
        worded = [self._general.embed_texts(list(map(prompt.format, things)), batch=batch) for prompt in _PROMPTS]
        general = np.sum(worded, axis=0)
        general /= np.linalg.norm(general, axis=1, keepdims=True)
        return self._joined(general, self._ink.embed_texts(texts, batch=batch))

    def _joined(self, general: Vectors, ink: Vectors) -> Vectors:
        return np.hstack([general * self._lengths[0], ink * self._lengths[1]])
