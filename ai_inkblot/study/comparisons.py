"""Models beside each other and beside people, as the rows of tidy tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from ai_inkblot.study import stats
from ai_inkblot.study.coding import CONTENTS
from ai_inkblot.study.people.agreement import MEASURES, ByImage, Guesses, People
from ai_inkblot.study.people.answers import as_typed, name_of
from ai_inkblot.study.people.bounds import correlation_bounds
from ai_inkblot.study.people.naming import Naming, naming
from ai_inkblot.study.people.responses import Responses
from ai_inkblot.study.people.trials import Response, Trial
from ai_inkblot.study.results import Results
from ai_inkblot.study.seeing.conditions import Condition
from ai_inkblot.study.seeing.readings import MODEL_MEASURES, TOP
from ai_inkblot.study.settings import Content
from ai_inkblot.study.stats import Doubles, Estimate, Numbers

AS_SEEN = "as seen"
BOUNDS = "ceiling lower", "ceiling upper"


class ModelRow(NamedTuple):
    model: str
    other_model: str
    condition: str
    prompt: str
    measure: str
    value: Estimate


class PeopleRow(NamedTuple):
    """`model` and `prompt` are "" where no model takes part, and so is `condition` unless the responses give one."""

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
        lowest = -1 if MODEL_MEASURES[m] == "rank_correlation" else 0
        if value := stats.mean(values[:, c, p, pair, m], results.figures, lowest):
            yield ModelRow(first, second, plan.conditions[c].name, settings.prompts[p], MODEL_MEASURES[m], value)


class Group:
    """The answers given in one condition."""

    def __init__(self, condition: Condition, trials: Sequence[Trial], images: Sequence[str]) -> None:
        self.condition, self.trials = condition, trials
        by_image = defaultdict(list)
        for answer in (answer for trial in trials for answer in trial.sightings):
            by_image[answer.image].append(answer)
        self.sightings: dict[str, list[Response]] = {image: by_image[image] for image in images if image in by_image}
        self.naming: dict[str, Naming] = {image: naming(some) for image, some in self.sightings.items()}


class BesidePeople:
    """People are set beside a model only in the conditions that they saw, as far as the responses give those."""

    def __init__(self, results: Results, responses: Responses) -> None:
        self.responses, self._results, self._settings = responses, results, results.plan.settings
        by_condition = defaultdict(list)
        for trial in responses.trials:
            by_condition[trial.condition].append(trial)
        self.groups = {seen: Group(seen, by_condition[seen], results.images) for seen in responses.conditions}
        self._said = frozenset(results.plan.names)
        self.label_names = [self.name_of(label) for label in results.plan.labels]
        self._stated = {self.name_of(label): kind for label, kind in self._settings.contents.items()}
        sightings, labels = [answer for answer in responses.answers if answer.name], frozenset(self.label_names)
        self.coverage = sum(answer.name in labels for answer in sightings) / max(len(sightings), 1)
        self.has_several_raters = any(
            len({answer.rater for answer in some}) > 1 for g in self.groups.values() for some in g.sightings.values()
        )
        self._number = {image: number for number, image in enumerate(results.images)}
        self._as_seen: dict[tuple[str, ...], list[tuple[Numbers, Doubles, float]]] = defaultdict(list)
        self._compared: list[str] = []
        rows = [row for group in self.groups.values() if group.naming for row in self._rows(group)]
        self.rows = sorted([*rows, *self._pooled()], key=lambda row: MEASURES.index(row.measure))

    def name_of(self, label: str) -> str:
        """A name from the researcher's codebook is its label's, whatever the lexicon would make of it."""
        typed = as_typed(label)
        return typed if typed in self._said else name_of(label, verbatim=self._settings.verbatim)

    def content_of(self, answer: Response) -> Content | None:
        is_edited = self.responses.codebook.is_edited(answer.text)
        return answer.content if is_edited else self._stated.get(answer.name, answer.content)

    def shares(self, sightings: Sequence[Response]) -> list[float]:
        """Of each of CONTENTS, among the sightings that are coded."""
        kinds = Counter(filter(None, map(self.content_of, sightings)))
        return [kinds[kind] / kinds.total() if kinds else np.nan for kind in CONTENTS]

    @cached_property
    def headline(self) -> tuple[str, list[PeopleRow]]:
        """The condition that the report shows, and its rows for the first prompt."""
        plan = self._results.plan
        condition = AS_SEEN if len(self._compared) > 1 else next(iter(self._compared), plan.conditions[0].name)
        condition = condition if self.responses.stated else plan.conditions[0].name
        prompts = ("", plan.settings.prompts[0])
        return condition, [row for row in self.rows if row.condition in ("", condition) and row.prompt in prompts]

    @cached_property
    def _places(self) -> dict[tuple[str, int], int]:
        """Where the parts keep the score of each name that an image was given."""
        given = self._results.plan.names_given
        pairs = ((image, name) for image in self._results.images for name in given.get(image, ()))
        return {pair: place for place, pair in enumerate(pairs)}

    def places(self, sightings: Sequence[Response]) -> list[int]:
        return [self._places[answer.image, self._results.plan.name_numbers[answer.name]] for answer in sightings]

    def _rows(self, group: Group) -> Iterator[PeopleRow]:
        results, plan, settings = self._results, self._results.plan, self._settings
        answers = [answer for some in group.sightings.values() for answer in some]
        images, places = np.array([self._number[image] for image in group.naming]), np.unique(self.places(answers))
        figures = results.figures[images]
        people = People(
            answers, list(group.naming), plan.names, self.label_names, plan.reference, settings.seed, figures
        )
        is_compared = group.condition in plan.conditions and bool(self.responses.stated)
        self._compared += [group.condition.name] * is_compared

        def means(
            by_image: ByImage, source: str, model: str, condition: str, prompt: str, added: Mapping[str, float] = {}
        ) -> Iterator[PeopleRow]:
            for measure, values in by_image.items():
                if is_compared and condition == group.condition.name:
                    self._as_seen[measure, source, model, prompt].append((images, values, added.get(measure, 0)))
                if value := _mean(measure, source, values, figures, added.get(measure, 0)):
                    yield PeopleRow(measure, source, model, condition, prompt, value)

        matched = [n for n, each in enumerate(plan.conditions) if each.only(self.responses.stated) == group.condition]
        for number, observer in enumerate(plan.observers):
            own, reference = results.joined(f"{number}.own")[places], results.joined(f"{number}.reference")
            tops, entropy = results.tops[number][images], results.measure(number, "entropy")[images].astype(float)
            for c, (p, prompt) in product(matched, enumerate(settings.prompts)):
                guesses = Guesses(tops[:, c, p], own[:, c, p], reference[:, c, p], entropy[:, c, p])
                where = observer.name, plan.conditions[c].name, prompt
                model, shuffled = people.model(guesses), people.shuffled(guesses)
                yield from means(model, "model", *where)
                variances = {"shuffled": people.shuffled_variance(guesses, shuffled), "blind": people.blind_variance}
                yield from means(shuffled, "shuffled", *where, variances["shuffled"])
                for source, baseline in (("shuffled", shuffled), ("blind", people.blind)):
                    pairs = {measure: np.stack([model[measure], values]) for measure, values in baseline.items()}
                    yield from means(pairs, f"model minus {source}", *where, variances[source])
                if value := people.ambiguity(guesses, settings.resamples):
                    yield PeopleRow("ambiguity", "model", *where, value)
        where = "", group.condition.name if self.responses.stated else "", ""
        (split_half, ambiguity), sources = people.ceiling, ("ceiling", *BOUNDS)
        yield from means(people.blind, "blind", *where, people.blind_variance)
        for source, by_image in zip(sources, (split_half, *people.bounds), strict=True):
            yield from means(by_image, source, *where)
        for source, value in zip(
            sources, (ambiguity, *correlation_bounds(ambiguity)) if ambiguity else (), strict=False
        ):
            yield PeopleRow("ambiguity", source, *where, value)

    def _pooled(self) -> Iterator[PeopleRow]:
        """Each image's mean over the conditions that people saw it in."""
        count = len(self._number)
        for (measure, source, model, prompt), parts in self._as_seen.items() if len(self._compared) > 1 else ():
            all_images, all_values, added = zip(*parts, strict=True)
            images, values = np.concatenate(all_images), np.atleast_2d(np.concatenate(all_values, axis=-1))
            is_known = np.isfinite(values).all(axis=0)
            sums = np.array([np.bincount(images[is_known], row[is_known], count) for row in values])
            means = stats.ratio(sums, np.bincount(images[is_known], minlength=count))
            if value := _mean(measure, source, means, self._results.figures, float(np.mean(added))):
                yield PeopleRow(measure, source, model, AS_SEEN, prompt, value)


def _mean(measure: str, source: str, values: Doubles, figures: Numbers, added: float) -> Estimate | None:
    """Of a value for each image; or, if there are two rows of them, the lead of the first."""
    first, *baseline = np.atleast_2d(values)
    # Both baselines pick out exactly half of the time, which is no estimate.
    is_chance = measure == "pick_out" and source.endswith(("shuffled", "blind"))
    if baseline and not is_chance:
        return stats.difference(first, baseline[0], figures, added)
    if (found := stats.mean(first, figures, added=added)) is None or not is_chance:
        return found
    if baseline:
        return Estimate(found.images, found.estimate - 0.5, found.low - 0.5, found.high - 0.5)
    return found._replace(low=0.5, high=0.5)
