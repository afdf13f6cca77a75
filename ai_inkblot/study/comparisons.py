"""Models beside each other and beside people, as the rows of tidy tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ai_inkblot.study import stats
from ai_inkblot.study.coding import CONTENTS, words
from ai_inkblot.study.people.agreement import MEASURES, ByImage, Guesses, Naming, People, naming
from ai_inkblot.study.people.answers import name_of
from ai_inkblot.study.people.responses import Responses
from ai_inkblot.study.results import Results
from ai_inkblot.study.seeing.readings import MODEL_MEASURES, TOP
from ai_inkblot.study.settings import Content
from ai_inkblot.study.stats import Estimate


class ModelRow(NamedTuple):
    model: str
    other_model: str
    condition: str
    prompt: str
    measure: str
    value: Estimate


class PeopleRow(NamedTuple):
    """`model`, `condition` and `prompt` are "" where no model takes part."""

    measure: str
    source: str
    model: str
    condition: str
    prompt: str
    value: Estimate


def between_models(results: Results) -> Iterator[ModelRow]:
    plan, settings = results.plan, results.plan.settings
    if not plan.model_pairs:
        return
    values = results.joined("models")
    for pair, c, p, m in np.ndindex(values.shape[3], *values.shape[1:3], len(MODEL_MEASURES)):
        if MODEL_MEASURES[m] == "shared_top_5" and len(plan.labels) <= TOP:
            continue  # Any two models share them all.
        first, second = (plan.observers[number].name for number in plan.model_pairs[pair])
        if value := stats.mean(values[:, c, p, pair, m], settings.resamples, settings.seed):
            yield ModelRow(first, second, plan.conditions[c].name, settings.prompts[p], MODEL_MEASURES[m], value)


class BesidePeople:
    def __init__(self, results: Results, responses: Responses) -> None:
        self.responses, self._results, self._settings = responses, results, results.plan.settings
        sightings = [answer for answer in responses.answers if answer.name]
        by_image = defaultdict(list)
        for answer in sightings:
            by_image[answer.image].append(answer)
        self.names = {image: [answer.name for answer in some] for image, some in by_image.items()}
        self.naming: dict[str, Naming] = {i: naming(by_image[i]) for i in results.images if i in by_image}
        kinds = {name: words().content_of(name) for name in results.plan.names}
        self.content_of = kinds | {name: kind for name, kind in self._stated_contents() if name in kinds}
        self.contents = {image: self._shares(names) for image, names in self.names.items()}
        self.label_names = [name_of(label, verbatim=self._settings.verbatim) for label in results.plan.labels]
        self.has_several_raters = len({(answer.image, answer.rater) for answer in sightings}) > len(self.naming)
        self.coverage, self.rows = 0.0, list[PeopleRow]()
        if sightings:
            plan = results.plan
            people = People(
                sightings, list(self.naming), plan.names, self.label_names, plan.reference, plan.settings.seed
            )
            self.coverage = people.coverage
            self.rows = sorted(self._rows(people), key=lambda row: MEASURES.index(row.measure))

    def _stated_contents(self) -> Iterator[tuple[str, Content]]:
        for label, kind in self._settings.contents.items():
            yield name_of(label, verbatim=self._settings.verbatim), kind

    def _shares(self, names: list[str]) -> list[float]:
        kinds = Counter(self.content_of[name] for name in names)
        return [kinds[kind] / len(names) for kind in CONTENTS]

    def _rows(self, people: People) -> Iterator[PeopleRow]:
        results, plan = self._results, self._results.plan
        is_named = np.array([image in self.naming for image in results.images])
        for number, observer in enumerate(plan.observers):
            own, reference = results.joined(f"{number}.own"), results.joined(f"{number}.reference")
            tops, entropy = results.tops[number][is_named], results.measure(number, "entropy")[is_named].astype(float)
            for (c, condition), (p, prompt) in product(enumerate(plan.conditions), enumerate(plan.settings.prompts)):
                guesses = Guesses(tops[:, c, p], own[:, c, p], reference[:, c, p], entropy[:, c, p])
                where = observer.name, condition.name, prompt
                model, shuffled = people.model(guesses), people.shuffled(guesses)
                yield from self._means(model, "model", *where)
                yield from self._means(shuffled, "shuffled", *where)
                for source, baseline in (("shuffled", shuffled), ("blind", people.blind)):
                    gains = {measure: model[measure] - values for measure, values in baseline.items()}
                    yield from self._means(gains, f"model minus {source}", *where)
                if value := people.ambiguity(guesses, self._settings.resamples):
                    yield PeopleRow("ambiguity", "model", *where, value)
        yield from self._means(people.blind, "blind", "", "", "")
        by_image, ambiguity = people.ceiling
        yield from self._means(by_image, "ceiling", "", "", "")
        if ambiguity:
            yield PeopleRow("ambiguity", "ceiling", "", "", "", ambiguity)

    def _means(self, by_image: ByImage, source: str, model: str, condition: str, prompt: str) -> Iterator[PeopleRow]:
        for measure, values in by_image.items():
            if value := stats.mean(values, self._settings.resamples, self._settings.seed):
                yield PeopleRow(measure, source, model, condition, prompt, value)
