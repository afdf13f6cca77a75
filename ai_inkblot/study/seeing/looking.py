"""The costly part of a study, the same here and on a Dask worker: from image files to embeddings."""

import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from PIL import Image, ImageChops

from ai_inkblot.cards import ImageError, make_blot, read_blot, read_image
from ai_inkblot.cards.files import Source, decoded, shown
from ai_inkblot.study.seeing.conditions import Condition
from ai_inkblot.study.seeing.pictures import Picture
from ai_inkblot.study.settings import Look
from ai_inkblot.vision.cached import CachedEmbedder
from ai_inkblot.vision.embedder import Vectors, squared
from ai_inkblot.vision.eye import Eye
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.views import views_of

BLOT_SIZE = 512
_THUMBNAIL_SIZE = 176
_LONGEST_SIDE = 2048  # A larger picture is first shrunk by a whole factor, or padding it could fill the memory.


@dataclass(frozen=True)
class Job:
    picture: Picture
    conditions: tuple[Condition, ...]
    illustrated: tuple[Condition, ...]  # Those that need a thumbnail.


@dataclass
class Seen:
    """One image in one condition, as one model saw it: a row for each view."""

    places: list[str]
    log_weights: list[float]
    thumbnail: bytes = b""
    vectors: Vectors = field(default_factory=lambda: np.empty((0, 0), np.float32))

    def packed(self) -> bytes:
        head = json.dumps([self.places, self.log_weights, len(self.thumbnail)])
        return head.encode() + b"\n" + self.thumbnail + self.vectors.tobytes()

    @classmethod
    def unpacked(cls, data: bytes) -> "Seen":
        head, _, rest = data.partition(b"\n")
        places, log_weights, size = json.loads(head.decode())
        return cls(places, log_weights, rest[:size], np.frombuffer(rest[size:], np.float32).reshape(len(places), -1))


Outcome = list[Seen] | str  # For each of a job's conditions, or why the image cannot be read.


def look_at(clip: CachedEmbedder, look: Look, jobs: Sequence[Job]) -> list[Outcome]:
    """Only one image is decoded at a time."""
    outcomes: list[Outcome] = []

    def inputs() -> Iterator[Image.Image]:
        for job in jobs:
            try:
                picture = _opened(job.picture, clip, look)
            except ImageError as error:
                outcomes.append(str(error).replace(shown(job.picture.path or job.picture.name), job.picture.name))
                continue
            outcomes.append(sights := [])
            for condition in job.conditions:
                moved = condition.moved(picture)
                seen, views = (_in_places if look == "places" else _as_it_is)(moved, condition, clip)
                if condition in job.illustrated:
                    seen.thumbnail = _thumbnail(moved, condition)
                sights.append(seen)
                yield from views

    vectors, start = clip.embed_images(inputs()), 0
    for seen in (seen for outcome in outcomes if not isinstance(outcome, str) for seen in outcome):
        seen.vectors = vectors[start : (start := start + len(seen.places))]
    return outcomes


def _opened(picture: Picture, clip: CachedEmbedder, look: Look) -> Image.Image:
    source: Source = picture.path or make_blot(picture.seed, BLOT_SIZE)
    if look == "places":
        return read_blot(source, Eye(clip, ()).card_size)
    image = decoded(source)
    image = read_image(image) if image.mode == "RGBA" else image  # Grey stays grey, which is quicker to resize.
    factor = -(-max(image.size) // _LONGEST_SIDE)
    return squared(image.reduce(factor) if factor > 1 else image)


def _in_places(card: Image.Image, condition: Condition, clip: CachedEmbedder) -> tuple[Seen, list[Image.Image]]:
    """Cutting a view makes its ink solid and dark again, so blur and inversion come afterwards."""
    views = views_of(card, clip.traits.image_size)
    weights = np.array([view.weight for view in views])
    seen = Seen([view.place.code for view in views], np.log(weights / weights.sum()).tolist())
    extents = [max(right - left, bottom - top) for left, top, right, bottom in (view.place.box for view in views)]
    ink = ImageChops.invert(card).getbbox() if condition.blur else None
    whole = max(ink[2] - ink[0], ink[3] - ink[1]) / card.width if ink else 1
    zooms = [max(whole / extent, 1) for extent in extents]
    return seen, [condition.toned(view.picture, zoom) for view, zoom in zip(views, zooms, strict=True)]


def _as_it_is(picture: Image.Image, condition: Condition, clip: CachedEmbedder) -> tuple[Seen, list[Image.Image]]:
    if condition.blur and picture.width > 4 * clip.traits.image_size:
        picture = picture.reduce(picture.width // (4 * clip.traits.image_size))
    return Seen([Place().code], [0.0]), [condition.toned(picture)]


def _thumbnail(picture: Image.Image, condition: Condition) -> bytes:
    small = picture.resize((_THUMBNAIL_SIZE,) * 2, Image.Resampling.BILINEAR, reducing_gap=1)
    condition.toned(small).save(file := io.BytesIO(), "JPEG", quality=70)
    return file.getvalue()
