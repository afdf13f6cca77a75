"""Everything about a study that is settled before the first image is looked at."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from ai_inkblot.study.coding import CONTENTS, words
from ai_inkblot.study.design import Design, Mixture
from ai_inkblot.study.people.responses import Responses
from ai_inkblot.study.seeing.conditions import Condition
from ai_inkblot.study.seeing.observer import Observer, Texts
from ai_inkblot.study.seeing.pictures import Picture, sample
from ai_inkblot.study.settings import PARTS_VERSION, Settings
from ai_inkblot.study.stats import Doubles

MOST_ILLUSTRATED = 16
MOST_REFERENCE_IMAGES = 500
_SIGHTS_AT_ONCE = 64
_SCORES_AT_ONCE = 300_000
_BYTES_AT_ONCE = 32_000_000
_MOST_REPORT_IMAGES, _MOST_THUMBNAILS = 1000, 4000


@dataclass(frozen=True)
class Plan:
    settings: Settings
    pictures: list[Picture]
    conditions: tuple[Condition, ...]
    observers: list[Observer]
    responses: Responses | None
    design: Design

    @cached_property
    def labels(self) -> list[str]:
        return list(self.settings.labels)

    @cached_property
    def top(self) -> int:
        """How many labels go into the scores."""
        return min(self.settings.top or len(self.labels), len(self.labels))

    @cached_property
    def contents(self) -> Doubles:
        """[labels, CONTENTS], with a 1 in each row."""
        kinds = [self.settings.contents.get(label) or words().content_of(label) for label in self.labels]
        return np.eye(len(CONTENTS))[[CONTENTS.index(kind) for kind in kinds]]

    @cached_property
    def label_texts(self) -> list[list[Texts]]:
        """For each model and prompt."""
        return [[model.read(prompt, self.labels) for prompt in self.settings.prompts] for model in self.observers]

    @cached_property
    def blends(self) -> dict[str, Mixture]:
        """The images that are made of two things."""
        return {picture.name: blend for picture in self.pictures if (blend := self.design.blend(picture.name))}

    @cached_property
    def blended_things(self) -> list[str]:
        return sorted({thing for blend in self.blends.values() for thing in blend.things})

    @cached_property
    def thing_texts(self) -> list[Texts]:
        """For each model, under the first prompt."""
        return [model.read(self.settings.prompts[0], self.blended_things) for model in self.observers]

    @cached_property
    def model_pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.observers)), 2))

    @cached_property
    def names(self) -> list[str]:
        """What people named."""
        return sorted({answer.name for answer in self.responses.answers} - {""}) if self.responses else []

    @cached_property
    def name_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def name_texts(self) -> list[list[Texts]]:
        return [[model.read(prompt, self.names) for prompt in self.settings.prompts] for model in self.observers]

    @cached_property
    def names_given(self) -> dict[str, list[int]]:
        """For each image that someone named, the places in `names` of what they said."""
        given = defaultdict(set)
        for answer in self.responses.answers if self.responses else ():
            if answer.name:
                given[answer.image].add(self.name_numbers[answer.name])
        return {image: sorted(some) for image, some in given.items()}

    @cached_property
    def reference(self) -> frozenset[str]:
        """The images that a named one has to be picked out from."""
        named = [picture for picture in self.pictures if picture.name in self.names_given]
        return sample(named, MOST_REFERENCE_IMAGES)

    @cached_property
    def illustrated(self) -> tuple[Condition, ...]:
        """The conditions that the report has pictures of."""
        places = np.linspace(0, len(self.conditions), min(len(self.conditions), MOST_ILLUSTRATED), endpoint=False)
        return tuple(self.conditions[int(place)] for place in places)

    @cached_property
    def gallery(self) -> frozenset[str]:
        """The images that the report shows."""
        usual = min(_MOST_REPORT_IMAGES, _MOST_THUMBNAILS // (len(self.observers) * len(self.illustrated)))
        return sample(self.pictures, usual if self.settings.report_images is None else self.settings.report_images)

    @cached_property
    def signature(self) -> str:
        """An unfinished study goes on only if this is the same."""
        models = [observer.identity for observer in self.observers]
        settings = self.settings.model_dump(exclude={"encoding"})  # What it changes is in the names.
        return _digest([PARTS_VERSION, settings, models, self.names, self.contents.argmax(axis=1).tolist()])

    def batches(self) -> Iterator[tuple[str, list[Picture]]]:
        """The images a few at a time, each lot under a key that changes if any of them does."""
        scores = len(self.settings.prompts) * len(self.labels) + len(self.names)
        most = max(min(_SIGHTS_AT_ONCE, _SCORES_AT_ONCE // scores) // len(self.conditions), 1)
        batch: list[Picture] = []
        size = 0
        for number, picture in enumerate(self.pictures, 1):
            batch.append(picture)
            size += picture.size
            if len(batch) == most or size > _BYTES_AT_ONCE or number == len(self.pictures):
                roles = [
                    (p.name in self.gallery, p.name in self.reference, self.names_given.get(p.name)) for p in batch
                ]
                things = [(p.name, self.blends[p.name].things) for p in batch if p.name in self.blends]
                yield _digest([[(p.name, p.sha256) for p in batch], roles, *things]), batch
                batch, size = [], 0


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
