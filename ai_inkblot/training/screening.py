"""The cheap first pass over ink3 blots, in which InkCLIP and the drawings throw out those with too few readings."""

import json
import multiprocessing
from functools import cache

import numpy as np
from tqdm import tqdm

import ai_inkblot
from ai_inkblot.cards import blot_face
from ai_inkblot.cards.blends.layouts import category_of
from ai_inkblot.cards.deck import CardReading
from ai_inkblot.files.paths import cache_dir
from ai_inkblot.files.store import Store
from ai_inkblot.mind import Mind
from ai_inkblot.readings import category_odds, drawn_readings
from ai_inkblot.training.picking import Candidate, outline_of
from ai_inkblot.vision.evidence import Look
from ai_inkblot.vision.reveal import ink_of_card
from ai_inkblot.vision.views import views_of

_VIEWS = 4
_TRIES = 10
_SEEDS_AT_ONCE = 100


def screened(blots: int) -> list[Candidate]:
    """The first seeds, each judged in the category that it was made for. A run that is stopped goes on."""
    batches = [range(start, min(start + _SEEDS_AT_ONCE, blots)) for start in range(0, blots, _SEEDS_AT_ONCE)]
    with multiprocessing.get_context("spawn").Pool() as pool:
        done = tqdm(pool.imap(_screened, batches), "Screening", len(batches))
        return [candidate for batch in done for candidate in batch]


def _screened(seeds: range) -> list[Candidate]:
    store, key = Store(cache_dir() / "deck-screening-1.sqlite"), repr(seeds).encode()
    if (saved := store.get([key]).get(key)) is None:
        store.put({key: (saved := json.dumps(list(map(_judged, seeds))).encode())})
    return [
        Candidate(
            blot_face(seed, "ink3"),
            {category_of(seed): {CardReading(*reading): clarity for *reading, clarity in readings}},
            np.array(outline, np.float32),
        )
        for seed, (readings, outline) in zip(seeds, json.loads(saved), strict=True)
    ]


def _judged(seed: int) -> tuple[list[tuple[str, int, str, float]], list[float]]:
    mind, face = _mind(), blot_face(seed, "ink3")
    card = ink_of_card(face, 0).card
    (views,) = mind.eye.embed([views_of(card, mind.eye.clip.traits.image_size, _VIEWS)])
    look = Look(views.places, mind.eye.evidence(views), card.copy, views.vectors.copy, (face, 0))
    found = drawn_readings(mind, [look], category_odds(mind, category_of(seed)) == 0, _TRIES)
    readings = [(each.name, each.turn, each.place, clarity) for each, clarity in found.items()]
    return readings, outline_of(card).astype(float).round(4).tolist()


@cache
def _mind() -> Mind:
    return ai_inkblot.load(corrections=False)
