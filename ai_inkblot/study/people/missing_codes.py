"""Blanks the codes, such as -99, that a statistics package puts where a trial has no value."""

from collections.abc import Iterable, Sequence

from ai_inkblot.study.missing import missing_cells, number_of
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.trials import Trial, number_in


def without_missing_codes(trials: Sequence[Trial], remarks: list[str]) -> list[Trial]:
    """Each column is judged over all files together, since one person's few cells say little about its scale."""
    found: dict[str, set[str]] = {}

    def codes(column: str, cells: Iterable[str]) -> set[str]:
        missing = missing_cells(cells, lambda cell: number_in(cell) or number_of(cell)) - {""}
        if numbers := {cell for cell in missing if any(map(str.isdigit, cell))}:
            found[column] = numbers
        return missing

    # As an id, 999 may be somebody. As an answer, "N/A" is what somebody typed.
    people = codes("participant", (trial.participant for trial in trials if trial.participant.startswith("-")))
    texts = codes("response", (trial.text for trial in trials if trial.text[:1] in ("-", "−")))
    times = codes("time", (trial.time for trial in trials))
    groups = codes("group", (trial.group for trial in trials))
    marks = codes("mark", (cell for trial in trials for cell in trial.mark if cell.startswith("-")))
    ratings = [
        codes(f"rating_{place + 1}" if place else "rating", (cell for t in trials for cell in t.ratings[place:][:1]))
        for place in range(max((len(trial.ratings) for trial in trials), default=0))
    ]
    factors = {
        heading: codes(heading, (cell for trial in trials for its, cell in trial.factors if its == heading))
        for heading in dict.fromkeys(heading for trial in trials for heading, _ in trial.factors)
    }
    if found:
        said = (f"{' and '.join(sorted(some))} in {column}" for column, some in found.items())
        remarks.append(f"Took these for missing values: {listed(said)}.")
    if not any((people, texts, times, groups, marks, *ratings, *factors.values())):
        return list(trials)
    return [
        trial._replace(
            participant=_blanked(trial.participant, people),
            text=_blanked(trial.text, texts),
            time=_blanked(trial.time, times),
            group=_blanked(trial.group, groups),
            mark=tuple(_blanked(cell, marks) for cell in trial.mark),
            ratings=tuple(map(_blanked, trial.ratings, ratings)),
            factors=tuple((heading, _blanked(cell, factors[heading])) for heading, cell in trial.factors),
        )
        for trial in trials
    ]


def _blanked(cell: str, missing: set[str]) -> str:
    return "" if cell in missing else cell
