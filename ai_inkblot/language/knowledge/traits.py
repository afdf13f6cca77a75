"""What tells one category's members apart: the files in data/traits, each read when its category first comes up."""

import sys
from dataclasses import dataclass
from functools import cache

from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.language.knowledge.concept_files import NO, SOMETIMES, YES
from ai_inkblot.language.knowledge.facts import expand


@dataclass(frozen=True)
class Trait:
    """Of the things that its file covers, whatever is not listed gets a no."""

    question: str
    wordings: tuple[str, ...]
    yes: frozenset[str]
    sometimes: frozenset[str]

    def stated_for(self, name: str) -> float:
        return YES if name in self.yes else SOMETIMES if name in self.sometimes else NO


@dataclass(frozen=True)
class TraitTable:
    covered: frozenset[str]
    traits: tuple[Trait, ...]


@cache
def traits_of(category: str) -> TraitTable:
    """Empty for a category of the user's own."""
    files = {path.stem.replace("-", " "): f"traits/{path.name}" for path in DATA_DIR.glob("traits/*.csv")}
    if category not in files:
        return TraitTable(frozenset(), ())
    everyone, *rows = shipped_table(files[category])
    traits = (Trait(r["question"], expand(r["wordings"]), _names(r["yes"]), _names(r["sometimes"])) for r in rows)
    return TraitTable(_names(everyone["yes"]), tuple(traits))


def _names(cell: str) -> frozenset[str]:
    return frozenset(sys.intern(name.strip()) for name in cell.split(";") if name.strip())
