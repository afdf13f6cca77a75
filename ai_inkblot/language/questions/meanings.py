"""What a question means: a small tree, shared by every wording of it, so that answers cannot contradict."""

from dataclasses import dataclass, field
from typing import TypeAlias

from ai_inkblot.language.knowledge.nouns import Noun


@dataclass(frozen=True)
class PictureQuestion:
    """A question about what the Patient sees on the card, which only a look at it can answer."""

    kind: str
    argument: str = ""


@dataclass(frozen=True)
class Has:
    """A fact from data/facts.csv."""

    fact: str


@dataclass(frozen=True)
class Listed:
    """A trait from one category's file in data/traits."""

    category: str
    number: int
    question: str


@dataclass(frozen=True)
class Kind:
    noun: Noun
    broadly: bool = False  # Asked as "a kind of".


@dataclass(frozen=True)
class Resembles:
    noun: Noun
    aspect: str = ""  # "color" or "shape", or blank for all round.


@dataclass(frozen=True)
class Exceeds:
    """More (1), less (-1) or about the same (0) than a thing or an amount, in a measure or in a fact."""

    measure: str
    direction: int
    other: Noun | float


@dataclass(frozen=True)
class Count:
    """Whether it has from `least` to `most` of a part."""

    part: str
    least: float
    most: float


@dataclass(frozen=True)
class Spelling:
    test: str
    argument: str


@dataclass(frozen=True)
class Loose:
    """Words that match no wording, left to the learned model. `anchor` is whatever part of them did match."""

    text: str
    rest: str
    anchor: "Meaning | None" = None
    said: str = field(default="", compare=False)


@dataclass(frozen=True)
class Not:
    part: "Meaning"


@dataclass(frozen=True)
class Always:
    part: "Meaning"


@dataclass(frozen=True)
class Both:
    parts: tuple["Meaning", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Meaning", ...]


Leaf: TypeAlias = PictureQuestion | Has | Listed | Kind | Resembles | Exceeds | Count | Spelling | Loose
Meaning: TypeAlias = Leaf | Not | Always | Both | Either


def negate(meaning: Meaning, when: bool = True) -> Meaning:
    if not when:
        return meaning
    return meaning.part if isinstance(meaning, Not) else Not(meaning)


def combine(join: type[Both] | type[Either], parts: list[Meaning]) -> Meaning:
    distinct = tuple(dict.fromkeys(parts))
    return distinct[0] if len(distinct) == 1 else join(distinct)


def leaves(meaning: Meaning) -> list[Leaf]:
    if isinstance(meaning, Not | Always):
        return leaves(meaning.part)
    if isinstance(meaning, Both | Either):
        return [leaf for part in meaning.parts for leaf in leaves(part)]
    return [meaning]


def looseness(meaning: Meaning) -> float:
    """For choosing between readings: 1 for a single exact leaf, and more for more leaves or unmatched words."""
    found = leaves(meaning)
    return len(found) + sum(2 + len(leaf.rest.split()) / 10 for leaf in found if isinstance(leaf, Loose))
