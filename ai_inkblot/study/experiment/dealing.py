"""Preparing images to be shared out evenly among participants. static/lists.js deals each list from this."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd, lcm
from typing import TypedDict

from ai_inkblot.cards.chance import Chance
from ai_inkblot.errors import InkblotError
from ai_inkblot.study.design import Design

MOST_PER_PERSON = 1000


class Unit(TypedDict):
    """What a person sees at most once: an image, or a figure in one of its forms."""

    images: list[int]  # Its forms, as places among the images.
    turn: int  # Which of its forms and rotations it starts with.
    kind: int  # Units of one kind have the same levels of every factor, and the same turn.


@dataclass(frozen=True)
class Deal:
    units: list[Unit]
    per_person: int
    balanced_after: int  # So many people see every form of a unit equally often in every rotation.
    notes: list[str]


def deal(
    images: Sequence[str], design: Design, rotations: int, seed: int, one_form: bool, per_person: int | None
) -> Deal:
    figures = defaultdict(list)
    for place, image in enumerate(images):
        figures[design.figure(image)].append(place)
    has_forms = len(figures) < len(images)
    if one_form and not has_forms:
        raise InkblotError(
            "No two of these images are known to be forms of one figure; leave out --one-form, or give --factors a "
            "table with the columns image and figure."
        )
    groups = list(figures.values()) if one_form else [[place] for place in range(len(images))]
    per_person = len(groups) if per_person is None else per_person
    most = min(len(groups), MOST_PER_PERSON)
    if not 1 <= per_person <= most:
        what = "figures" if one_form else "images"
        raise InkblotError(
            f"A person cannot be shown {per_person:,} of these {len(groups):,} {what}; give --per-person 1 to {most:,}."
        )
    notes = []
    if has_forms and not one_form:
        notes.append("A person may see several forms of one figure, and recognise it; --one-form shows each only one.")
    units = _units(groups, _cells(images, design, seed), rotations, seed)
    # The people of one ring see each unit equally often, and it takes some rings to go through every unit's turns.
    shared = gcd(len(units), per_person)
    people_per_ring, showings_per_ring = len(units) // shared, per_person // shared
    turns = lcm(*(len(group) * rotations for group in groups))
    rings = turns // gcd(turns, showings_per_ring)
    return Deal(units, per_person, people_per_ring * rings, notes)


def _cells(images: Sequence[str], design: Design, seed: int) -> list[int]:
    """A number for each image's levels. The numbers are shuffled, so that neighbouring ones are not alike."""
    facts = design.images
    levels = [tuple(facts.rows.get(image, {}).get(factor, "") for factor in facts.factors) for image in images]
    numbers = {cell: n for n, cell in enumerate(Chance(seed, "experiment cells").shuffled(sorted(set(levels))))}
    return [numbers[cell] for cell in levels]


def _units(groups: list[list[int]], cells: list[int], rotations: int, seed: int) -> list[Unit]:
    """The turns are dealt round among units that are alike, so that each person gets their share of every turn."""

    def cells_of(group: list[int]) -> tuple[int, ...]:
        return tuple(cells[place] for place in group)

    shuffled = Chance(seed, "experiment turns").shuffled(sorted(group, key=cells.__getitem__) for group in groups)
    kinds: dict[tuple[tuple[int, ...], int], int] = {}
    units = []
    for place, group in enumerate(sorted(shuffled, key=cells_of)):
        turn = place % (len(group) * rotations)
        units.append(Unit(images=group, turn=turn, kind=kinds.setdefault((cells_of(group), turn), len(kinds))))
    return units
