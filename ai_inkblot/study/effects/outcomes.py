"""What is measured of people's trials and of models' readings, each with its unit."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ai_inkblot.study.coding import CONTENTS
from ai_inkblot.study.results import Results
from ai_inkblot.study.stats import Doubles

if TYPE_CHECKING:
    from ai_inkblot.study.people.tables import TrialTable

SHARE, BITS = "share", "bits"
PEOPLE, MODEL, BOTH = "people", "model", "people and model"


class Outcome(NamedTuple):
    source: str  # PEOPLE, MODEL or BOTH.
    model: str
    measure: str
    unit: str


def outcomes_of_people(results: Results, table: "TrialTable") -> Iterator[tuple[Outcome, Doubles]]:
    """With a value for each trial, or NaN."""
    from ai_inkblot.study.people.consensus import agreement_pulls, entropy_pulls  # Brings scipy's statistics.

    for measure, values in table.measures.items():
        if measure == "agreement":
            yield Outcome(PEOPLE, "", measure, SHARE), agreement_pulls(values, table.peers)
            entropy, people = entropy_pulls(table.trials, table.peers)
            yield Outcome(PEOPLE, "", "entropy", f"{BITS} among {people} people"), entropy
        else:
            yield Outcome(PEOPLE, "", measure, _unit(measure, table)), values
    for number, observer in enumerate(results.plan.observers):
        yield Outcome(BOTH, observer.name, "is_top", SHARE), table.is_top(number)


def outcomes_of_models(results: Results) -> Iterator[tuple[Outcome, Doubles]]:
    """With a value for each image in each condition, under the first prompt."""
    for number, observer in enumerate(results.plan.observers):
        for measure in (*CONTENTS, "entropy", "margin"):
            outcome = Outcome(MODEL, observer.name, measure, BITS if measure == "entropy" else SHARE)
            yield outcome, results.measure(number, measure)[:, :, 0].astype(float).ravel()


def _unit(measure: str, table: "TrialTable") -> str:
    if measure == "time":
        return next(trial.time_unit for trial in table.trials if trial.time) or "as recorded"
    if measure == "things_seen":
        return "things a trial"
    return "scale points" if measure.startswith("rating") else SHARE
