"""Looking at thousands of generated blots. Each result is kept on the disk, so a run that is stopped goes on."""

import json
from collections.abc import Iterator, Sequence

import numpy as np
from tqdm import tqdm

from ai_inkblot.cards import draw_face, turned
from ai_inkblot.files.paths import cache_dir
from ai_inkblot.files.store import Store
from ai_inkblot.vision.evidence import EmbeddedViews
from ai_inkblot.vision.eye import Eye
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.views import views_of

_FACES_AT_ONCE = 16


def survey(eye: Eye, faces: Sequence[str], most_views: Sequence[int], label: str) -> Iterator[list[EmbeddedViews]]:
    """For each face, its views in the first few turns. `most_views` has a number for each turn."""
    store, traits = Store(cache_dir() / "deck-survey-1.sqlite"), eye.clip.traits
    for start in tqdm(range(0, len(faces), _FACES_AT_ONCE), label, unit_scale=_FACES_AT_ONCE, disable=None):
        keys = {
            face: f"{eye.clip.weights_sha256} {face} {list(most_views)}".encode()
            for face in faces[start : start + _FACES_AT_ONCE]
        }
        found = store.get(list(keys.values()))
        if missing := [face for face, key in keys.items() if key not in found]:
            cards = [draw_face(face, eye.card_size) for face in missing]
            views = [
                views_of(turned(card, turn), traits.image_size, most)
                for card in cards
                for turn, most in enumerate(most_views)
            ]
            embedded = iter(eye.embed(views, cached=len(eye.clip.checkpoint.parts) > 0))
            fresh = {keys[face]: _packed([next(embedded) for _ in most_views]) for face in missing}
            store.put(fresh)
            found |= fresh
        yield from (_unpacked(found[key], traits.width) for key in keys.values())


def _packed(turns: list[EmbeddedViews]) -> bytes:
    head = json.dumps([[[place.code for place in views.places], views.weights] for views in turns])
    return head.encode() + b"\n" + b"".join(views.vectors.tobytes() for views in turns)


def _unpacked(data: bytes, width: int) -> list[EmbeddedViews]:
    head, _, body = data.partition(b"\n")
    rows = iter(np.frombuffer(body, np.float32).reshape(-1, width))
    return [
        EmbeddedViews(tuple(map(Place.parse, codes)), tuple(weights), np.stack([next(rows) for _ in codes]))
        for codes, weights in json.loads(head)
    ]
