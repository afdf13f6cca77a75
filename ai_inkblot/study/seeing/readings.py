"""From what was seen in a batch of images to the numbers that every output is made from.

A part is a set of arrays. Those of model number M are named "M.order" and so on, and their first three axes are
image, condition and prompt, unless their line below says otherwise.
"""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.study.coding import CONTENTS
from ai_inkblot.study.plan import Plan
from ai_inkblot.study.seeing.looking import Seen
from ai_inkblot.study.seeing.observer import Views
from ai_inkblot.study.stats import Doubles, Numbers, spearman

TOP = 5
SUMMARY = ("entropy", "margin", *CONTENTS, "stability", "overlap", "prompt_stability")
MODEL_MEASURES = ("same_top", "shared_top_5", "rank_correlation")

Arrays = dict[str, NDArray[Any]]


def part_of(plan: Plan, images: list[str], sights: Sequence[list[Seen]], skipped: dict[str, str]) -> Arrays:
    """`sights` holds, for each model, each of the images in each condition."""
    part: Arrays = {"images": _as_array([images, skipped])}
    if not images:
        return part
    scores = []
    for number, seen in enumerate(sights):
        views = Views(seen)
        arrays, score = _of_labels(plan, number, views)
        arrays["places"] = _as_array([each.places for each in seen])  # For each image and condition, in one list.
        arrays["thumbnails"], arrays["thumbnail_ends"] = _thumbnails(plan, images, seen)
        if plan.responses:
            arrays |= _of_names(plan, number, views, images)
        if any(image in plan.blends for image in images):
            arrays["lean"] = _lean(plan, number, views, images)
        if plan.settings.embeddings:
            arrays["vectors"] = np.concatenate([each.vectors for each in seen])  # [views, width]
        part |= {f"{number}.{name}": array for name, array in arrays.items()}
        scores.append(score)
    if plan.model_pairs:
        tops = [part[f"{number}.order"][..., :TOP] for number in range(len(sights))]
        pairs = [_between(tops[a], tops[b], scores[a], scores[b]) for a, b in plan.model_pairs]
        part["models"] = np.stack(pairs, axis=3).astype(np.float32)  # Then pairs of models, and MODEL_MEASURES.
    return part


def from_array(array: NDArray[np.uint8]) -> Any:
    return json.loads(array.tobytes())


def _as_array(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def _of_labels(plan: Plan, number: int, views: Views) -> tuple[Arrays, NDArray[np.float32]]:
    observer, by_prompt = plan.observers[number], []
    for texts in plan.label_texts[number]:
        score, evidence = observer.score(views, texts)
        order = _best_first(score, max(plan.top, TOP))
        by_prompt.append((score, order, np.take_along_axis(evidence, order[:, None], axis=2).argmax(axis=1)))
    shape = (-1, len(plan.conditions), len(by_prompt))
    score, order, view = (
        np.stack(some, axis=1).reshape(*shape, some[0].shape[1]) for some in zip(*by_prompt, strict=True)
    )
    logits = observer.clip.traits.logit_scale * (score.astype(np.float64) - score.max(axis=-1, keepdims=True))
    chances = np.exp(logits)
    totals = chances.sum(axis=-1, keepdims=True)
    chances /= totals
    probability = np.take_along_axis(chances, order, axis=-1)
    summary = (
        (np.log(totals[..., 0]) - (chances * logits).sum(axis=-1)) / np.log(2),
        probability[..., 0] - probability[..., 1],
        *np.moveaxis(chances @ plan.contents, -1, 0),
        _sameness(order[..., 0], axis=1),
        _overlap(chances),
        _sameness(order[..., 0], axis=2),
    )
    arrays: Arrays = {
        "order": order.astype(np.int32),  # The best labels, the best first; and for each of them:
        "score": np.take_along_axis(score, order, axis=-1),
        "probability": probability.astype(np.float32),
        "view": view.astype(np.int8),
        "summary": np.stack(summary, axis=-1).astype(np.float32),
    }
    return arrays, score


def _best_first(scores: NDArray[np.float32], count: int) -> Numbers:
    if count >= scores.shape[1]:
        return np.argsort(-scores, axis=1, kind="stable")
    best = np.sort(np.argpartition(-scores, count, axis=1)[:, :count], axis=1)
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, 1), axis=1, kind="stable"), axis=1)


def _sameness(tops: Numbers, axis: int) -> Doubles:
    """The share of the others along the axis that have the same top reading."""
    if (others := tops.shape[axis] - 1) == 0:
        return np.full(tops.shape, np.nan)
    shares: Doubles = ((np.expand_dims(tops, axis) == np.expand_dims(tops, axis + 1)).sum(axis=axis) - 1) / others
    return shares


def _overlap(chances: Doubles) -> Doubles:
    """The probability that a condition has in common with another, on average."""
    if (others := chances.shape[1] - 1) == 0:
        return np.full(chances.shape[:-1], np.nan)
    shared = [np.minimum(chances, chances[:, [condition]]).sum(axis=(1, 3)) for condition in range(others + 1)]
    overlap: Doubles = np.maximum(np.stack(shared, axis=1) - 1, 0) / others
    return overlap


def _between(first: Numbers, second: Numbers, *scores: NDArray[np.float32]) -> Doubles:
    shared = (first[..., None] == second[..., None, :]).any(axis=-1).mean(axis=-1)
    return np.stack([first[..., 0] == second[..., 0], shared, spearman(*scores)], axis=-1)


def _of_names(plan: Plan, number: int, views: Views, images: list[str]) -> Arrays:
    """Scores for people's own words: [an image's own names, conditions, prompts] and [reference images, ..., names]."""
    own, reference = [], []
    for texts in plan.name_texts[number]:
        score = plan.observers[number].score(views, texts)[0].reshape(len(images), len(plan.conditions), -1)
        own.append(np.concatenate([score[n][:, plan.names_given.get(image, [])].T for n, image in enumerate(images)]))
        reference.append(score[[image in plan.reference for image in images]])
    return {"own": np.stack(own, axis=2), "reference": np.stack(reference, axis=2)}


def _lean(plan: Plan, number: int, views: Views, images: list[str]) -> NDArray[np.float32]:
    """[images, conditions]: the log odds of a blend's second thing against its first. NaN for any other image."""
    observer = plan.observers[number]
    score = observer.score(views, plan.thing_texts[number])[0].reshape(len(images), len(plan.conditions), -1)
    lean = np.full(score.shape[:2], np.nan, np.float32)
    for row, image in enumerate(images):
        if blend := plan.blends.get(image):
            first, second = map(plan.blended_things.index, blend.things)
            lean[row] = observer.clip.traits.logit_scale * (score[row, :, second] - score[row, :, first])
    return lean


def _thumbnails(plan: Plan, images: list[str], sights: list[Seen]) -> tuple[NDArray[np.uint8], Numbers]:
    """Joined, with where each ends: for each image of the gallery, each illustrated condition."""
    places = [plan.conditions.index(condition) for condition in plan.illustrated]
    starts = [number * len(plan.conditions) for number, image in enumerate(images) if image in plan.gallery]
    files = [sights[start + place].thumbnail for start in starts for place in places]
    return np.frombuffer(b"".join(files), np.uint8), np.cumsum([0, *map(len, files)])
