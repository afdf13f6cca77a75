"""The shipped concept tables, with inheritance worked out and each row tied to its WordNet sense."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.english import wordnet, words
from ai_inkblot.language.english.words import name_key, singulars
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.language.knowledge.concept_files import MEASURES, Row, read_rows
from ai_inkblot.language.knowledge.facts import fact_columns
from ai_inkblot.language.knowledge.things import LEGS, Floats

NO_SENSE = -1
# WordNet's words for what each category holds, to tell a bat from a bat.
_CATEGORY_KINDS = {
    "animal": "animal",
    "sea creature": "animal",
    "fantasy creature": "imaginary being|spiritual being|spirit",
    "person": "person",
    "body part": "body part|body covering",
    "plant": "plant|plant part|fungus",
    "food": "food|foodstuff|edible fruit",
    "clothing": "clothing|footwear|adornment|covering",
    "vehicle": "conveyance",
    "household object": "artifact",
    "building": "structure|facility|way",
    "instrument": "musical instrument",
    "tool": "implement|device|weapon",
    "toy": "plaything|equipment",
    "nature": "geological formation|natural object|body of water|natural phenomenon|land|location",
    "symbol": "shape|symbol|sign|signal|emblem",
}


_VAGUE = {"thing", "object", "part", "place", "form", "item", "product", "material", "site", "feature", "figure"}
# The only categories that may take a sense under each of these: a household sponge is no animal.
_REALMS = {
    "person": "person|fantasy creature",
    "animal": "animal|sea creature|fantasy creature|food",
    "vascular plant": "plant|food",
    "body part": "body part|animal|sea creature|plant|food",
    "artifact": "clothing|vehicle|household object|building|instrument|tool|toy|symbol|fantasy creature|nature",
}


@dataclass(frozen=True)
class Concept:
    """Something that can be seen in a blot. `familiar` runs from 1 (rare) to 5 (a toddler knows it)."""

    name: str
    synonyms: tuple[str, ...]
    categories: tuple[str, ...]
    familiar: int
    kinds: tuple[str, ...]  # What it is a kind of, nearest first.

    @property
    def plural(self) -> str:
        return words.plural_of(self.name)

    @property
    def with_article(self) -> str:
        return words.with_article(self.name)


def shipped_rows() -> list[Row]:
    """Every row of the tables, with the answers before the rows that are only kinds."""
    rows: dict[str, Row] = {}
    for path in sorted(DATA_DIR.glob("concepts/*.csv")):
        for row in read_rows(path):
            if rows.setdefault(row.name, row) is not row:
                raise InkblotError(f"{row.where} repeats '{row.name}' from {rows[row.name].where}, so rename one.")
    for row in read_rows(DATA_DIR / "speeds.csv"):
        if row.name in rows:
            rows[row.name].measures |= row.measures
    return sorted(rows.values(), key=lambda row: (not row.categories, row.name))


def ancestors(row: Row, rows: dict[str, Row]) -> tuple[str, ...]:
    line = [row.name]
    while row.kind_of:
        if row.kind_of not in rows or row.kind_of in line:
            fault = "is a kind of itself" if row.kind_of in line else f"is a kind of the unknown '{row.kind_of}'"
            raise InkblotError(f"{row.where} says that '{row.name}' {fault}, so correct its kind_of.")
        row = rows[row.kind_of]
        line.append(row.name)
    return tuple(line[1:])


def apply_row(row: Row, facts: Floats, measures: Floats) -> None:
    """Writes what the row itself says over one thing's facts and measures."""
    columns = fact_columns()
    for fact, value in row.facts.items():
        if fact not in columns:
            raise InkblotError(f"{row.where} has the unknown fact '{fact[:40]}', so use an id from data/facts.csv.")
        facts[columns[fact]] = value
    for measure, value in row.measures.items():
        column = MEASURES.index(measure)
        measures[column] = value if column == LEGS else np.log(max(value, 1e-15))


def inherit(rows: Sequence[Row]) -> tuple[Floats, Floats]:
    """Each row's facts and measures, with NaN for what neither it nor an ancestor states."""
    by_name, place = {row.name: row for row in rows}, {row.name: index for index, row in enumerate(rows)}
    facts = np.full((len(rows), len(fact_columns())), np.nan, np.float32)
    measures = np.full((len(rows), len(MEASURES)), np.nan, np.float32)
    for row in sorted(rows, key=lambda row: len(ancestors(row, by_name))):
        index = place[row.name]
        if row.kind_of:
            facts[index], measures[index] = facts[place[row.kind_of]], measures[place[row.kind_of]]
        apply_row(row, facts[index], measures[index])
    return facts, measures


def noun_senses(name: str, parts: str = wordnet.NOUN) -> list[int]:
    key = name_key(name)
    forms = (key, *singulars(key), key.replace(" ", ""))
    return [number for form in dict.fromkeys(forms) for number in wordnet.senses(form, parts)]


def link_senses(concepts: Sequence[Concept]) -> list[int]:
    """For each concept, the WordNet sense whose kinds agree best with its own."""
    categories = {concept.name: concept.categories for concept in concepts}
    for concept in concepts:
        for kind in concept.kinds:
            categories[kind] = categories[kind] or concept.categories
    pinned = {row["name"]: row["under"] for row in shipped_table("senses.csv")}
    return [_pin(c.name, pinned[c.name]) if c.name in pinned else _link(c, categories[c.name]) for c in concepts]


def _pin(name: str, kind: str) -> int:
    under = (n for n in noun_senses(name) if any(wordnet.sense(k).word == kind for k in wordnet.lineage(n)[1:]))
    return next(under, NO_SENSE)


def _main_senses(names: Iterable[str]) -> set[int]:
    return {number for name in names for number in noun_senses(name)[:3]}


def _link(concept: Concept, categories: tuple[str, ...]) -> int:
    broad = [_main_senses(_CATEGORY_KINDS.get(category, category).split("|")) for category in categories]
    kinds = [_main_senses({kind, kind.rpartition(" ")[2]} - _VAGUE) for kind in concept.kinds]
    alike = _main_senses(concept.synonyms)
    options = [(number, 0.0) for number in noun_senses(concept.name)]
    options += [(number, 1.2) for name in concept.synonyms if options for number in noun_senses(name)[:1]]
    scores = {}
    for rank, (number, cost) in reversed(list(enumerate(options))):
        line = set(wordnet.lineage(number))
        realms = _REALMS.keys() & {wordnet.sense(kind).word for kind in line}
        if all(set(_REALMS[realm].split("|")) & set(categories) for realm in realms):
            shared_kinds = sum(1 for kind in kinds if line & kind)
            synonym_bonus = 0.5 if number in alike else 0
            score = shared_kinds + synonym_bonus - 0.3 * rank - cost
            score += sum(2 / (1 + place) for place, kind in enumerate(broad) if line & kind)
            if wordnet.sense(number).part == wordnet.CONCRETE:
                score += 0.4
            scores[number] = score
    return max(scores, key=scores.__getitem__, default=NO_SENSE)
