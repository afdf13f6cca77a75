"""The report's card for each image: its readings, and where on the picture they were seen."""

import base64
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from numpy.typing import NDArray

from ai_inkblot.study.results import Results
from ai_inkblot.study.seeing.readings import SUMMARY, TOP, from_array
from ai_inkblot.vision.places import Place

if TYPE_CHECKING:
    from ai_inkblot.study.comparisons import BesidePeople
    from ai_inkblot.study.people.naming import Naming


class Reading(NamedTuple):
    label: str
    probability: float
    where: str
    boxes: tuple[str, ...]  # As CSS; none for the whole.
    is_said: bool  # By a person, of this image.


class Panel(NamedTuple):
    """One model's part of a card. Pictures are numbers in `Card.pictures`, counted over the whole report."""

    model: str
    picture: int
    entropy: float
    readings: list[Reading]
    conditions: list[tuple[str, int, Reading]]
    prompts: list[tuple[str, Reading]]


class Card(NamedTuple):
    image: str
    pictures: dict[str, int]  # JPEG files in base 64.
    panels: list[Panel]
    people: "list[tuple[str, Naming]]"  # For each condition in which somebody named it.


def cards_of(results: Results, people: "BesidePeople | None") -> Iterator[Card]:
    plan, pictures_so_far = results.plan, 0
    illustrated = [(plan.conditions.index(condition), condition.name) for condition in plan.illustrated]
    for images, part in results.parts():
        shown = [(row, image) for row, image in enumerate(images) if image in plan.gallery]
        models = [_Model(results, number, part, people) for number in range(len(plan.observers))] if shown else []
        for count, (row, image) in enumerate(shown):
            pictures: dict[str, int] = {}
            panels = []
            for model in models:
                files = model.thumbnails[count * len(illustrated) : (count + 1) * len(illustrated)]
                numbers = [pictures.setdefault(file, pictures_so_far + len(pictures)) for file in files]
                best = model.readings(row, image, 0, 0, TOP)
                conditions = [
                    (name, number, model.readings(row, image, condition, 0, 1)[0])
                    for (condition, name), number in zip(illustrated, numbers, strict=True)
                    if len(illustrated) > 1
                ]
                prompts = plan.settings.prompts if len(plan.settings.prompts) > 1 else []
                worded = [(prompt, model.readings(row, image, 0, n, 1)[0]) for n, prompt in enumerate(prompts)]
                panels.append(Panel(model.name, numbers[0], model.entropy[row], best, conditions, worded))
            pictures_so_far += len(pictures)
            yield Card(image, pictures, panels, _namings(people, image) if people else [])


def _namings(people: "BesidePeople", image: str) -> "list[tuple[str, Naming]]":
    named = [(condition, group) for condition, group in people.groups.items() if image in group.naming]
    return [(condition.name if len(people.groups) > 1 else "", group.naming[image]) for condition, group in named]


class _Model:
    """One model's arrays in one part."""

    def __init__(
        self, results: Results, number: int, part: Mapping[str, NDArray[Any]], people: "BesidePeople | None"
    ) -> None:
        self._plan, self._people = results.plan, people
        self.name = results.plan.observers[number].name
        self._columns = [part[f"{number}.{name}"][..., :TOP] for name in ("order", "probability", "view")]
        self._places = from_array(part[f"{number}.places"])
        self.entropy = part[f"{number}.summary"][:, 0, 0, SUMMARY.index("entropy")].tolist()
        files, ends = part[f"{number}.thumbnails"].tobytes(), part[f"{number}.thumbnail_ends"].tolist()
        self.thumbnails = [base64.b64encode(files[a:b]).decode() for a, b in pairwise(ends)]

    def readings(self, row: int, image: str, condition: int, prompt: int, count: int) -> list[Reading]:
        places, people = self._places[row * len(self._plan.conditions) + condition], self._people
        group = people and people.groups.get(self._plan.conditions[condition].only(people.responses.stated))
        said = {answer.name for answer in group.sightings.get(image, ())} if group else ()
        columns = (column[row, condition, prompt, :count].tolist() for column in self._columns)
        return [
            Reading(self._plan.labels[n], chance, *_drawn(places[view]), bool(people and people.label_names[n] in said))
            for n, chance, view in zip(*columns, strict=True)
        ]


@lru_cache(maxsize=64)
def _drawn(code: str) -> tuple[str, tuple[str, ...]]:
    if (place := Place.parse(code)).kind == "whole":
        return "the whole", ()
    boxes = (f"inset:{top:.0%} {1 - right:.0%} {1 - bottom:.0%} {left:.0%}" for left, top, right, bottom in place.boxes)
    return place.phrase, tuple(boxes)
