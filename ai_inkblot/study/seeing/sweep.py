"""Going through the images: skipping what is done, recalling what was seen before, and looking at the rest."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from ai_inkblot.study.folder import Folder
from ai_inkblot.study.plan import Plan
from ai_inkblot.study.seeing.looking import Job, Outcome, Seen, look_at
from ai_inkblot.study.seeing.observer import Observer
from ai_inkblot.study.seeing.pictures import Picture
from ai_inkblot.study.seeing.readings import part_of


class Workers(Protocol):
    @property
    def ahead(self) -> int:
        """How many batches to have under way."""

    def start(self, observer: Observer, jobs: Sequence[Job]) -> Callable[[], list[Outcome]]:
        """Returns a function that waits for the outcomes."""

    def close(self) -> None: ...


class ThisProcess:
    ahead = 1

    def start(self, observer: Observer, jobs: Sequence[Job]) -> Callable[[], list[Outcome]]:
        return partial(look_at, observer.clip, observer.way, jobs)

    def close(self) -> None:
        pass


class _Looking:
    """One model at one batch."""

    def __init__(self, plan: Plan, observer: Observer, pictures: list[Picture], workers: Workers) -> None:
        self._observer, self._conditions = observer, plan.conditions
        self.sights: dict[str, dict[int, Seen]] = {}
        self._jobs: list[Job] = []
        for picture, recalled in zip(pictures, observer.recall(pictures, plan.conditions), strict=True):
            illustrated = plan.illustrated if picture.name in plan.gallery else ()
            self.sights[picture.name] = known = {
                number: seen
                for number, seen in enumerate(recalled)
                if seen and (seen.thumbnail or plan.conditions[number] not in illustrated)
            }
            if missing := tuple(condition for n, condition in enumerate(plan.conditions) if n not in known):
                self._jobs.append(Job(picture, missing, illustrated))
        self._outcomes = workers.start(observer, self._jobs) if self._jobs else list

    def finish(self, skipped: dict[str, str]) -> None:
        fresh = []
        for job, outcome in zip(self._jobs, self._outcomes(), strict=True):
            if isinstance(outcome, str):
                skipped.setdefault(job.picture.name, outcome)
                continue
            for condition, seen in zip(job.conditions, outcome, strict=True):
                self.sights[job.picture.name][self._conditions.index(condition)] = seen
                fresh.append((job.picture, condition, seen))
        if fresh:
            self._observer.keep(fresh)


def sweep(
    plan: Plan,
    batches: Sequence[tuple[str, list[Picture]]],
    folder: Folder,
    workers: Workers,
    advance: Callable[[int], object],
) -> None:
    """Saves a part for each batch. An image that one model cannot read is left out for all."""
    under_way: deque[tuple[str, list[Picture], list[_Looking]]] = deque()

    def finish(key: str, pictures: list[Picture], lookings: list[_Looking]) -> None:
        faults = {picture.name: picture.fault for picture in pictures if picture.fault}
        for looking in lookings:
            looking.finish(faults)
        images = [picture.name for picture in pictures if picture.name not in faults]
        conditions = range(len(plan.conditions))
        sights = [[looking.sights[image][n] for image in images for n in conditions] for looking in lookings]
        folder.save(key, part_of(plan, images, sights, {p.name: faults[p.name] for p in pictures if p.name in faults}))
        advance(len(pictures))

    for key, pictures in batches:
        readable = [picture for picture in pictures if not picture.fault]
        under_way.append((key, pictures, [_Looking(plan, observer, readable, workers) for observer in plan.observers]))
        while len(under_way) >= workers.ahead:
            finish(*under_way.popleft())
    while under_way:
        finish(*under_way.popleft())
