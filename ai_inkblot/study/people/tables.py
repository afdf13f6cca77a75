"""The tables about people: trials.csv, people.csv, the coding, and what was left out."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.study.coding import CONTENTS
from ai_inkblot.study.comparisons import BesidePeople, Group
from ai_inkblot.study.design import FIGURE
from ai_inkblot.study.effects.layout import layout_of_trials
from ai_inkblot.study.outputs import described, rounded
from ai_inkblot.study.people.exports.account import LeftOut
from ai_inkblot.study.people.faces import is_face
from ai_inkblot.study.people.naming import agreement_in
from ai_inkblot.study.people.trials import Response, Trial, number_in
from ai_inkblot.study.results import Results
from ai_inkblot.study.seeing.conditions import CHANGES
from ai_inkblot.study.stats import Doubles, numbered

_CONDITION = ("condition", *CHANGES)


class TrialTable:
    """Every trial, with what can be measured of it. Models use the first prompt, and a trial's first sighting."""

    def __init__(self, results: Results, people: BesidePeople) -> None:
        self._results, self._people, self.trials = results, people, people.responses.trials
        self._firsts = [next(iter(trial.sightings), None) for trial in self.trials]
        images = {image: number for number, image in enumerate(results.images)}
        conditions = {condition: number for number, condition in enumerate(results.plan.conditions)}
        self._image = np.array([images[trial.image] for trial in self.trials], np.int64)
        self._condition = np.array([conditions.get(trial.condition, -1) for trial in self.trials], np.int64)
        self._ratings = max((len(trial.ratings) for trial in self.trials), default=0)
        self.layout = layout_of_trials(results.plan.design, self.trials)
        # Trials are peers if they show one image in one way, to people who are alike in every factor.
        alike = zip(self.trials, self.layout.cells.tolist(), strict=True)
        self.peers = numbered((trial.image, trial.condition, trial.group, cell) for trial, cell in alike)

    @cached_property
    def measures(self) -> dict[str, Doubles]:
        """Of people, with NaN where one does not apply."""
        shares = np.array([self._people.shares(trial.sightings) for trial in self.trials]).reshape(-1, len(CONTENTS))
        found: dict[str, Doubles] = {
            "things_seen": self._of_answered(lambda trial: len(trial.sightings)),
            "face": self._of_answered(self._has_face),
            **dict(zip(CONTENTS, shares.T, strict=True)),
            "nothing": self._of_answered(lambda trial: not trial.sightings),
            "blank": np.array([not trial.answers for trial in self.trials], float),
            "agreement": agreement_in(self.trials, self.peers),
        }
        for number, name in enumerate(self._rating_names):
            found[name] = np.array([number_in(_at(trial.ratings, number)) for trial in self.trials], float)
        if len({trial.time_unit for trial in self.trials if trial.time}) == 1:
            found["time"] = np.array([number_in(trial.time) for trial in self.trials], float)
        return found

    def _of_answered(self, measure: Callable[[Trial], float]) -> Doubles:
        return np.array([measure(trial) if trial.answers else np.nan for trial in self.trials], float)

    def _has_face(self, trial: Trial) -> float:
        """Unknown if an answer that was left uncoded could be the face."""
        if any(map(self._is_face, trial.sightings)):
            return 1
        return 0 if all(map(self._people.content_of, trial.sightings)) else np.nan

    def _is_face(self, answer: Response) -> bool:
        """A correction in the codebook overrules what was typed."""
        is_edited = self._people.responses.codebook.is_edited(answer.text)
        return is_face(answer.name) or (not is_edited and is_face(answer.text))

    @property
    def _rating_names(self) -> list[str]:
        return ["rating", *(f"rating_{number + 1}" for number in range(1, self._ratings))]

    def is_top(self, model: int) -> Doubles:
        names, tops = self._people.label_names, self._tops(model)
        hits = [first.name == names[top] if first else np.nan for first, top in zip(self._firsts, tops, strict=True)]
        return self._where_seen(np.array(hits, float))

    def _tops(self, model: int) -> list[int]:
        tops: list[int] = self._results.tops[model][self._image, self._condition, 0, 0].tolist()
        return tops

    def _where_seen(self, values: Doubles) -> Doubles:
        return np.where(self._condition >= 0, values, np.nan)

    def _of_model(self, model: int) -> dict[str, list[object]]:
        named = np.array([first is not None for first in self._firsts], bool)
        places, scores = self._people.places(list(filter(None, self._firsts))), np.full(len(self.trials), np.nan)
        scores[named] = self._results.joined(f"{model}.own")[places, self._condition[named], 0]
        entropy = self._results.measure(model, "entropy")[self._image, self._condition, 0].astype(float)
        tops = zip(self._tops(model), self._condition, strict=True)
        return {
            "score": [round(score, 6) for score in self._where_seen(scores).tolist()],
            "top": [self._results.plan.labels[top] if condition >= 0 else "" for top, condition in tops],
            "is_top": list(map(_plain, self.is_top(model))),
            "entropy": list(map(_plain, self._where_seen(entropy))),
        }

    def write(self, path: Path) -> None:
        trials, design, plan = self.trials, self._results.plan.design, self._results.plan
        people = [
            trial.participant or f"line {trial.line}" + f".{trial.copy + 1}" * bool(trial.copy) for trial in trials
        ]
        columns: dict[str, list[object]] = {"participant": list(people), "image": [trial.image for trial in trials]}
        columns[FIGURE] = [design.figure(trial.image) for trial in trials]
        for facts, keys in ((design.images, columns["image"]), (design.people, people)):
            for name in (name for name in facts.columns if name != FIGURE):
                columns[name] = [facts.rows.get(str(key), {}).get(name) for key in keys]
        for name, cells in design.of_trials(trials).items():
            columns[name] = list(cells)
        for number, name in enumerate(_CONDITION):
            columns[name] = [described(trial.condition)[number] for trial in trials]
        columns |= {
            "group": [trial.group for trial in trials],
            "response": [trial.text for trial in trials],
            "outcome": ["sighting" if t.sightings else "nothing" if t.answers else "blank" for t in trials],
            "name": [first and first.name for first in self._firsts],
            "content": [first and self._people.content_of(first) for first in self._firsts],
            "names": ["|".join(answer.name for answer in trial.sightings) for trial in trials],
            **{
                name: list(map(_plain, self.measures[name])) for name in (*CONTENTS, "agreement", "things_seen", "face")
            },
            **{name: [_number(_at(t.ratings, n)) for t in trials] for n, name in enumerate(self._rating_names)},
            "time": [_number(trial.time) for trial in trials],
            "time_unit": [trial.time_unit for trial in trials],
            **{name: [_at(trial.mark, n) for trial in trials] for n, name in enumerate(("mark_x", "mark_y"))},
        }
        for model, observer in enumerate(plan.observers):
            suffix = re.sub(r"\W+", "_", observer.name).strip("_")  # So that a formula can name it.
            suffix += f"_{model + 1}" * (f"score_{suffix}" in columns)
            columns |= {f"{name}_{suffix}": cells for name, cells in self._of_model(model).items()}
        columns |= {"file": [trial.file for trial in trials], "line": [trial.line for trial in trials]}
        details = [dict(trial.details) for trial in trials]
        for name in dict.fromkeys(name for cells in details for name in cells):
            columns[name] = [cells.get(name) for cells in details]
        write_csv(path, columns, zip(*columns.values(), strict=True))


def _at(cells: tuple[str, ...], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def _plain(value: float) -> float:
    return int(value) if float(value).is_integer() else rounded(value)


def _number(cell: str) -> object:
    """The words of a scale that has no numbers stay as they are."""
    number = number_in(cell)
    return ("" if cell.casefold() in ("null", "none") else cell) if number is None else f"{number:.15g}"


def write_people(results: Results, people: BesidePeople, trials: TrialTable, folder: Path) -> None:
    responses, facts, labels = people.responses, results.plan.design.images, frozenset(people.label_names)
    added = (*_CONDITION * bool(responses.stated), *facts.columns)

    def ending(image: str, trial: Trial | Group) -> tuple[object, ...]:
        return *described(trial.condition) * bool(responses.stated), *facts.cells(image)

    trials.write(folder / "trials.csv")
    header = "image people no_sighting answers names commonest name_agreement pair_agreement entropy"
    rows = ((*row, *ending(str(row[0]), g)) for g in people.groups.values() for row in _by_image(results, people, g))
    write_csv(folder / "people.csv", (*header.split(), *CONTENTS, *added), rows)
    coded = (
        (*answer[:5], people.content_of(answer), answer.name in labels, *ending(trial.image, trial))
        for trial in responses.trials
        for answer in trial.answers
    )
    header = "line participant image response name content is_label"
    write_csv(folder / "coded-answers.csv", (*header.split(), *added), coded)
    has_files = len(responses.hashes) > 1
    unmatched = ((*trial[1:5], reason, *[trial.file] * has_files) for trial, reason in responses.unmatched)
    write_csv(folder / "unmatched.csv", (*header.split()[:4], "reason", *["file"] * has_files), unmatched)
    write_csv(folder / "left-out.csv", LeftOut._fields, responses.account.left_out)
    responses.codebook.write(folder / "codebook.csv", responses.answers)


def _by_image(results: Results, people: BesidePeople, group: Group) -> Iterator[tuple[object, ...]]:
    answers = [answer for trial in group.trials for answer in trial.answers]
    raters, unseen = defaultdict(set), Counter(answer.image for answer in answers if not answer.name)
    for answer in answers:
        raters[answer.image].add(answer.rater)
    for image in results.images:
        start = image, len(raters[image]), unseen[image]
        if naming := group.naming.get(image):
            figures = (
                naming.name_agreement,
                naming.pair_agreement,
                naming.entropy,
                *people.shares(group.sightings[image]),
            )
            tied = "|".join(name for name, count in naming.commonest if count == naming.commonest[0][1])
            yield *start, naming.answers, naming.names, tied, *map(rounded, figures)
        else:
            yield *start, 0, 0, *[None] * 8
