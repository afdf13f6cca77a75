"""Running a torch model in batches, on the best device that there is."""

import os
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from itertools import islice

import numpy as np
import torch

from ai_inkblot.vision.backends.onednn import fast_linear_layers
from ai_inkblot.vision.embedder import Vectors

Tower = Callable[[torch.Tensor], torch.Tensor]
_IMAGE_PIXELS_AT_ONCE = 8 * 224 * 224
_TOKENS_AT_ONCE = 1024
# Steady batches are small, because a short one is filled up and costs as much as a full one.
_MOST_STEADY_IMAGES = 32
_STEADY_TEXTS = 16


class Runner:
    """With `steady`, all batches have one size."""

    def __init__(self, *, steady: bool) -> None:
        automatic = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
        self.device = os.environ.get("AI_INKBLOT_DEVICE") or automatic
        self.arithmetic = f"steady {self.device} {torch.__version__}" if steady else ""
        self._is_steady = steady

    def images_at_once(self, size: int) -> int:
        usual = max(_IMAGE_PIXELS_AT_ONCE // size**2, 1)
        return min(usual, _MOST_STEADY_IMAGES) if self._is_steady else usual

    def texts_at_once(self, tokens: int) -> int:
        return _STEADY_TEXTS if self._is_steady else max(_TOKENS_AT_ONCE // tokens, 1)

    def run(self, tower: Tower, inputs: Iterable[torch.Tensor], batch: int, width: int) -> Vectors:
        """A unit vector for each input."""
        vectors, stream = [np.empty((0, width), np.float32)], iter(inputs)
        while some := list(islice(stream, batch)):
            filled = [some[row % len(some)] for row in range(batch)] if self._is_steady else some
            with torch.inference_mode(), fast_linear_layers(self.device) if self._is_steady else nullcontext():
                outputs = tower(torch.stack(filled).to(self.device))[: len(some)]
                vectors.append(torch.nn.functional.normalize(outputs.float(), dim=-1).cpu().numpy())
        return np.concatenate(vectors)
