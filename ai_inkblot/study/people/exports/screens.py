"""Joining the screens of a trial, for platforms that write a row for every screen."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.tables import Column, Kind, NoAnswersError, Row, Table
from ai_inkblot.study.people.image_names import ImageNames, is_picture_file

_AGAIN = " again"
_KEYS = "space", "enter", "arrowleft", "arrowright", "Continue", "Next"


class Screen(NamedTuple):
    row: Row
    person: str
    kind: Kind  # "" for one that asks nothing.
    answers: dict[str, str]  # By question.
    time: str


@dataclass
class _Trial:
    person: str
    shown: tuple[str, ...]  # The picture, and how it was turned.
    screens: list[Screen] = field(default_factory=list)
    answers: dict[str, tuple[Kind, str]] = field(default_factory=dict)

    @property
    def typed(self) -> Screen | None:
        return next((screen for screen in self.screens if screen.kind == "typed"), None)

    def take(self, screen: Screen) -> None:
        self.screens.append(screen)
        for question, cell in screen.answers.items() if screen.kind else ():
            while question in self.answers:
                question += _AGAIN
            self.answers[question] = screen.kind, cell


def into_trials(
    table: Table,
    screens: Sequence[Screen],
    images: ImageNames,
    wanted: Mapping[str, str],
    spent: Sequence[Column | None],
) -> None:
    """Makes the table's rows trials, with a column for each question in place of the `spent` ones."""
    pictures = table.named(wanted["image"]) if wanted.get("image") else _picture_columns(table, images, spent)
    if not pictures:
        return
    turns = [
        c for role in ("rotation", "mirrored", "inverted", "blur") for c in headings.with_role(table.columns, role)
    ]
    shown = [_shown(screen.row, pictures, turns, images) for screen in screens]
    # A fixation cross or a mask is a picture too, but not of the study's, and it comes with every trial.
    unmatched = Counter(seen[0] for seen in shown if seen and not images.find(seen[0]))
    studied = len({(s.person, seen) for s, seen in zip(screens, shown, strict=True) if seen and images.find(seen[0])})
    shown = [() if seen and unmatched[seen[0]] >= studied > 1 else seen for seen in shown]
    trials = _joined(screens, shown, repeats=False)
    # With at most one typed answer from each person for several pictures, it is their age or their comments.
    if len(trials) <= len({screen.person for screen in screens}) and len(trials) * 2 <= studied:
        screens = _with_words_as_answers(table, screens, shown, [*pictures, *turns])
        trials = _joined(screens, shown, repeats=False)
    # The same question twice running is a follow-up if it is usual, and else the same picture drawn again.
    if sum(any(question.endswith(_AGAIN) for question in trial.answers) for trial in trials) * 2 <= len(trials):
        trials = _joined(screens, shown, repeats=True)
    asked = Counter(question for trial in trials for question in trial.answers)
    kinds = {question: kind for trial in trials for question, (kind, _) in trial.answers.items()}
    # What is asked after the last picture, such as a person's age, seems to belong to it.
    usual = {
        q
        for q in asked
        if any(q in t.answers and asked[q] * 2 > max(map(asked.__getitem__, t.answers)) for t in trials)
    }
    for column in filter(None, spent):
        table.replace_column(column)
    for column in pictures[1:]:
        table.replace_column(column)
    columns = {question: table.add_column(question, kinds[question]) for question in asked if question in usual}
    time = table.add_column(spent[-1].heading, "time", "ms") if spent[-1] else None
    used, rows = set[int](), []
    for trial in trials:
        if (typed := trial.typed) and any(q in usual for q, (kind, _) in trial.answers.items() if kind == "typed"):
            kept = [s for s in trial.screens if s.kind and _is_usual(s, trial, usual)]
            used.update(screen.row.line for screen in kept)
            row = Row(typed.row.line, list(typed.row.cells), typed.row.person)
            rows.append(row)
            for column in table.columns:
                row[column] = row[column] or next(filter(None, (each.row[column] for each in trial.screens)), "")
            for column in pictures:
                row[column] = trial.shown[0] if column is pictures[0] else ""
            for question, column in columns.items():
                row[column] = trial.answers.get(question, ("", ""))[1]
            if time:
                row[time] = typed.time
    for screen in screens:
        if screen.row.line not in used:
            table.leave_row(screen.row, "a question about no picture" if screen.kind else "a screen that asks nothing")
    table.rows = rows


def _with_words_as_answers(
    table: Table, screens: Sequence[Screen], shown: Sequence[tuple[str, ...]], taken: Sequence[Column]
) -> list[Screen]:
    """For a task of buttons. A button's number or a key's letter names nothing."""
    seen = [screen for screen, picture in zip(screens, shown, strict=True) if picture]
    if any(screen.kind == "typed" for screen in seen):
        return list(screens)
    worded = {id(s) for s in seen if any(re.search(r"[^\W\d]{3}", c) and c not in _KEYS for c in s.answers.values())}
    if len(worded) * 3 >= len(seen):
        return [
            s._replace(kind="typed" if id(s) in worded else "rating" if s.kind == "rating" else "") for s in screens
        ]
    others = [c for c in table.columns if c not in taken and len({s.row[c] for s in seen if s.row[c].isalpha()}) > 1]
    others = [column for column in others if column not in headings.with_role(others, "participant")]
    raise NoAnswersError(
        f"{table.file} has no typed answers about the pictures; name the column that has the words, as in "
        f'--column "response={others[-1].title if others else "choice"}".'
    )


def _is_usual(screen: Screen, trial: _Trial, usual: set[str]) -> bool:
    earlier = [other for other in trial.screens[: trial.screens.index(screen)] if other.kind]
    return any(q + _AGAIN * sum(q in other.answers for other in earlier) in usual for q in screen.answers)


def _picture_columns(table: Table, images: ImageNames, spent: Sequence[Column | None]) -> list[Column]:
    spelled = headings.with_role(table.columns, "image")
    others = [column for column in table.columns if column not in spelled and column not in spent]
    return [
        *(column for column in spelled if any(map(images.find, table.cells(column)))),
        *(
            c
            for c in others
            if any(images.find(cell) and headings.names_image(cell, images) for cell in table.cells(c))
        ),
    ] or [column for column in spelled if any(map(is_picture_file, table.cells(column)))]


def _shown(row: Row, pictures: Sequence[Column], turns: Sequence[Column], images: ImageNames) -> tuple[str, ...]:
    """Empty for a screen with no picture."""
    cells = [row[column] for column in pictures]
    known = next((cell for cell in cells if cell and images.find(cell)), "")
    picture = images.find(known)[0] if known and len(images.find(known)) == 1 else known
    picture = picture or next(filter(is_picture_file, cells), "")
    return (picture, *(row[column] for column in turns)) if picture else ()


def _joined(screens: Sequence[Screen], shown: Sequence[tuple[str, ...]], *, repeats: bool) -> list[_Trial]:
    trials: list[_Trial] = []
    for screen, seen in zip(screens, shown, strict=True):
        trial = trials[-1] if trials and trials[-1].person == screen.person else None
        is_same = (
            trial and seen and all(not new or not old or new == old for new, old in zip(seen, trial.shown, strict=True))
        )
        if trial and is_same and trial.typed and repeats:
            is_same = bool(screen.kind) and trial.answers.keys().isdisjoint(screen.answers)
        if seen and not is_same:
            trial = _Trial(screen.person, seen)
            trials.append(trial)
        if trial and (seen or screen.kind):
            trial.take(screen)
    return _with_later_ratings(trials)


def _with_later_ratings(trials: list[_Trial]) -> list[_Trial]:
    """A block of ratings that comes apart from the naming is joined to it by person and picture."""
    named = {(trial.person, trial.shown): trial for trial in trials if trial.typed}
    for trial in trials:
        if not trial.typed and (own := named.get((trial.person, trial.shown))):
            for screen in trial.screens:
                own.take(screen)
    return [trial for trial in trials if trial.typed]
