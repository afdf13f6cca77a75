"""One model in a study: what it has seen before, and its scores for texts."""

import hashlib
import inspect
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import PIL
from numpy.typing import NDArray

from ai_inkblot import cards, vision
from ai_inkblot.files.paths import cache_dir
from ai_inkblot.files.store import Store
from ai_inkblot.study.coding import words
from ai_inkblot.study.seeing.conditions import Condition
from ai_inkblot.study.seeing.looking import Seen
from ai_inkblot.study.seeing.pictures import Picture
from ai_inkblot.study.settings import Look
from ai_inkblot.study.stats import Doubles
from ai_inkblot.vision.cached import CachedEmbedder
from ai_inkblot.vision.embedder import Vectors
from ai_inkblot.vision.eye import Eye


class Texts:
    """Texts as a model scores them."""

    def __init__(self, vectors: Vectors) -> None:
        self.vectors = vectors
        self.columns = vectors.T.astype(np.float64)


class Views:
    """Many `Seen` as arrays, filled up to the same number of views with ones that count for nothing."""

    def __init__(self, sights: Sequence[Seen]) -> None:
        most = max(len(seen.places) for seen in sights)
        self.vectors = np.zeros((len(sights), most, sights[0].vectors.shape[1]))
        self.log_weights = np.full((len(sights), most), -np.inf)
        for row, seen in enumerate(sights):
            self.vectors[row, : len(seen.places)] = seen.vectors
            self.log_weights[row, : len(seen.places)] = seen.log_weights


class Observer(Eye):
    """With `places`, an Eye that scores from kept vectors. With `plain`, a cosine."""

    def __init__(self, clip: CachedEmbedder, name: str, look: Look) -> None:
        super().__init__(clip, [concept.name for concept in words().concepts])
        self.name, self.way = name, look
        self._store = Store(cache_dir() / "study-1.sqlite")

    @cached_property
    def reference_sha256(self) -> str | None:
        """Of the lexicon, which `places` measures a score against."""
        if self.way == "plain":
            return None
        return hashlib.sha256("\n".join(self.names).encode()).hexdigest()

    @cached_property
    def identity(self) -> str:
        """Changes with anything but the image that could change a `Seen`."""
        parts = (self.clip.fingerprint, self.way, self.reference_sha256, self.clip.traits.arithmetic)
        return hashlib.sha256(f"{parts} {PIL.__version__} {code_digest()}".encode()).hexdigest()

    def recall(self, pictures: Sequence[Picture], conditions: Sequence[Condition]) -> list[list[Seen | None]]:
        keys = [[self._key(picture, name) for name in _names(tuple(conditions))] for picture in pictures]
        found = self._store.get([key for some in keys for key in some])
        return [[Seen.unpacked(found[key]) if key in found else None for key in some] for some in keys]

    def keep(self, fresh: Sequence[tuple[Picture, Condition, Seen]]) -> None:
        """Also turns each view's weight into one that makes its scores log probabilities among the lexicon."""
        if self.way == "places":
            for _, _, seen in fresh:
                seen.log_weights = (
                    np.array(seen.log_weights) - self.vocabulary.log_total(seen.vectors.copy())
                ).tolist()
        self._store.put({self._key(picture, condition.name): seen.packed() for picture, condition, seen in fresh})

    def read(self, prompt: str, labels: Sequence[str]) -> Texts:
        return Texts(self.clip.embed_texts([prompt.replace("{}", label) for label in labels], cached=True))

    def score(self, views: Views, texts: Texts) -> tuple[NDArray[np.float32], Doubles]:
        """[sights, texts], and what each view gave: [sights, views, texts].

        Doubles are rounded to singles at the end, which hides how the sums were grouped.
        """
        sights, most, width = views.vectors.shape
        cosines = (views.vectors.reshape(-1, width) @ texts.columns).reshape(sights, most, -1)
        if self.way == "plain":
            return cosines[:, 0].astype(np.float32), cosines
        evidence = self.clip.traits.logit_scale * cosines + views.log_weights[:, :, None]
        best = evidence.max(axis=1)
        total = best + np.log(np.exp(evidence - best[:, None]).sum(axis=1))
        return (total / self.clip.traits.logit_scale).astype(np.float32), evidence

    def _key(self, picture: Picture, condition: str) -> bytes:
        return hashlib.sha256(f"{self.identity} {picture.sha256} {condition}".encode()).digest()[:20]


@cache
def _names(conditions: tuple[Condition, ...]) -> list[str]:
    return [condition.name for condition in conditions]


@cache
def code_digest() -> str:
    """Of the code between an image file and its embedding, whatever line endings a checkout gave it."""
    folders = (Path(cards.__file__).parent, Path(vision.__file__).parent)
    files = [path for folder in folders for path in sorted(folder.rglob("*.py"))]
    files += [Path(inspect.getfile(each)) for each in (Seen, Condition)]
    return hashlib.sha256(b"".join(line for path in files for line in path.read_bytes().splitlines())).hexdigest()
