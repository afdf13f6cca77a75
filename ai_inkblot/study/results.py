"""The finished parts, read back a part at a time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.study.folder import Folder
from ai_inkblot.study.people.responses import Responses
from ai_inkblot.study.plan import Plan
from ai_inkblot.study.seeing.readings import SUMMARY, TOP, from_array
from ai_inkblot.study.stats import Numbers, numbered


class Results:
    def __init__(self, plan: Plan, folder: Folder, keys: Sequence[str]) -> None:
        self.plan, self._folder = plan, folder
        self.skipped: dict[str, str] = {}
        self._images: dict[str, list[str]] = {}
        small = defaultdict(list)
        for key in keys:
            with folder.loaded(key) as part:
                images, skipped = from_array(part["images"])
                self.skipped |= skipped
                if images:
                    self._images[key] = images
                    for number in range(len(plan.observers)):
                        small[number].append((part[f"{number}.order"][..., :TOP].copy(), part[f"{number}.summary"]))
        self.images = [image for images in self._images.values() for image in images]
        # For each model: [images, conditions, prompts, ...].
        self.tops = [np.concatenate([tops for tops, _ in parts]) for parts in small.values()]
        self.summaries = [np.concatenate([summary for _, summary in parts]) for parts in small.values()]

    @cached_property
    def responses(self) -> Responses | None:
        return self.plan.responses and self.plan.responses.without(self.skipped)

    @cached_property
    def figures(self) -> Numbers:
        """A number for each image, which the forms of one figure share."""
        return numbered(map(self.plan.design.figure, self.images))

    def measure(self, model: int, name: str) -> NDArray[np.float32]:
        """One of SUMMARY: [images, conditions, prompts]."""
        return self.summaries[model][..., SUMMARY.index(name)]

    def lean(self, model: int) -> NDArray[np.float32]:
        """[images, conditions]: the log odds of a blend's second thing against its first. NaN for any other image."""
        name, conditions = f"{model}.lean", len(self.plan.conditions)
        found = [part.get(name, np.full((len(images), conditions), np.nan)) for images, part in self.parts()]
        return np.concatenate(found, dtype=np.float32)

    def parts(self) -> Iterator[tuple[list[str], Mapping[str, NDArray[Any]]]]:
        for key, images in self._images.items():
            with self._folder.loaded(key) as part:
                yield images, part

    def joined(self, name: str) -> NDArray[Any]:
        return np.concatenate([part[name] for _, part in self.parts()])
