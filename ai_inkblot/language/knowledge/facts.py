"""The facts that the tables state, with their wordings and the rules that derive one from others."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter

import numpy as np

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.knowledge.concept_files import SOMETIMES
from ai_inkblot.language.knowledge.things import KILOS, LEGS, METRES, Floats, bulk, sigmoid

FACTS_FILE = DATA_DIR / "facts.csv"
COLOURS = ("black", "white", "gray", "brown", "red", "orange", "yellow", "green", "blue", "pink", "purple", "gold")


@dataclass(frozen=True)
class Fact:
    name: str
    question: str
    doctor_asks: bool
    excludes: str  # A fact that nothing is said to have along with this one.
    rule: str
    wordings: tuple[str, ...]
    opposites: tuple[str, ...]


@cache
def all_facts() -> tuple[Fact, ...]:
    with FACTS_FILE.open(newline="", encoding="utf-8-sig") as file:
        return tuple(
            Fact(
                row["id"],
                row["question"],
                row["doctor_asks"].strip().lower() != "no",
                row["excludes"],
                row["rule"],
                expand(row["wordings"]),
                expand(row["opposites"]),
            )
            for row in csv.DictReader(file)
        )


@cache
def fact_columns() -> dict[str, int]:
    return {fact.name: column for column, fact in enumerate(all_facts())}


@cache
def derived_facts() -> tuple[tuple[int, Fact], ...]:
    """The facts that have rules, with their columns, each after those that its rule reads."""
    ruled = {fact.name: fact for fact in all_facts() if fact.rule}
    reads = {name: [test for test in re.findall(r"[^\s|~!]+", f.rule) if test in ruled] for name, f in ruled.items()}
    return tuple((fact_columns()[name], ruled[name]) for name in TopologicalSorter(reads).static_order())


def expand(cell: str) -> tuple[str, ...]:
    """Spells out "in a lake/pond; wet" as three wordings."""
    wordings = []
    for wording in filter(str.strip, cell.split(";")):
        options = [""]
        for slot in wording.split():
            options = [f"{start} {word}".lstrip() for start in options for word in slot.split("/")]
        wordings += options
    return tuple(wordings)


def settle_opposites(chances: Floats) -> Floats:
    """Where a thing could be either, such as male or female, keeps to the likelier, so that answers agree."""
    for column, fact in enumerate(all_facts()):
        if fact.excludes:
            pair = chances[:, [column, fact_columns()[fact.excludes]]]
            weaker = (np.arange(2) == pair.argmin(1)[:, None]) & (pair > 0.5)
            chances[:, [column, fact_columns()[fact.excludes]]] = np.where(weaker, 0.48, pair)
    return chances


def rule_kinds(fact: Fact) -> Iterator[str]:
    for names in re.findall(r"is:(\S+)", fact.rule):
        yield from names.replace("_", " ").split("/")


def rule_values(fact: Fact, facts: Floats, measures: Floats, of_kinds: Callable[[list[str]], Floats]) -> Floats:
    """How far the fact's rule holds of each thing. data/README.md gives the grammar."""

    def holds(test: str) -> Floats:
        if test.startswith("!"):
            return 1 - holds(test[1:])
        if test.startswith("is:"):
            return of_kinds(test[3:].replace("_", " ").split("/"))
        if limit := re.fullmatch(r"(bulk|metres|kilos|legs)([<=>])([\d.]+)", test):
            if limit[1] == "legs":
                gap = 8 * (measures[:, LEGS] - float(limit[3]))
            else:
                sizes = {"bulk": bulk(measures), "metres": measures[:, METRES], "kilos": measures[:, KILOS] / 3}
                gap = 4 * (sizes[limit[1]] - np.log(float(limit[3])) / (3 if limit[1] == "kilos" else 1))
            return sigmoid({">": gap, "<": -gap, "=": 4 - abs(gap)}[limit[2]])
        if test not in fact_columns():
            raise InkblotError(f"The rule for '{fact.name}' in {FACTS_FILE} names no fact in '{test}', so correct it.")
        return facts[:, fact_columns()[test]]

    values = np.zeros(len(facts))
    for option in map(str.strip, fact.rule.split("|")):
        value = np.prod([holds(test) for test in option.lstrip("~").split()], axis=0)
        values = np.maximum(values, value * SOMETIMES if option.startswith("~") else value)
    return values
