"""Makes the stock that a generator like ink3 blends: `python -m ai_inkblot.training.blend_stock OUT.npz`.

data/ink3.npz was made this way. Saved games depend on it, so a new stock is for a new generator.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import typer
from PIL import Image
from scipy.spatial import ConvexHull
from tqdm import tqdm

import ai_inkblot
from ai_inkblot.cards import CATEGORIES
from ai_inkblot.cards.blends.stock import SIDE, Figure, Pose, posed
from ai_inkblot.drawings.bending import bend_onto
from ai_inkblot.drawings.fitting import drawing_mask
from ai_inkblot.drawings.library import Drawing, library
from ai_inkblot.drawings.shape import Shape, shape_of
from ai_inkblot.errors import InkblotError
from ai_inkblot.masks import Mask
from ai_inkblot.mind import Mind
from ai_inkblot.readings import KIN

_FAMILY = 6
_SHORTLIST = 22
_POSE_COSTS = {Pose.UPTURNED: 0.05, Pose.STANDING_ON_FOLD: 0.13, Pose.LYING_ALONG_FOLD: 0.03}
_LIVELINESS = 0.25
_LEADING_POSES = (Pose.FRONT, Pose.FACING_AWAY, Pose.FACING_FOLD)


@dataclass(frozen=True, eq=False)
class Member:
    thing: int
    figure: Figure
    thumbnail: Any
    shape: Shape


def _solidity(member: Member) -> float:
    """How much ink the middle of the thing has."""
    return float(member.figure.cells[SIDE // 4 : -SIDE // 4, : SIDE // 4].mean())


# What a family can be in a layout, by its leader.
_ROLES: dict[str, Callable[[Member], bool]] = {
    "whole": lambda lead: lead.figure.pose == Pose.FRONT and lead.figure.aspect > 0.17,
    "pair": lambda lead: lead.figure.pose != Pose.FRONT and 0.3 < lead.figure.aspect < 1.5,
    "column": lambda lead: lead.figure.pose == Pose.FRONT and lead.figure.aspect < 0.35,
    "cap": lambda lead: lead.figure.pose == Pose.FRONT and lead.figure.aspect > 0.5,
    "frame": lambda lead: lead.figure.pose == Pose.FRONT and lead.figure.aspect > 0.4 and _solidity(lead) > 0.97,
    "window": lambda lead: lead.figure.pose == Pose.FRONT and 0.25 < lead.figure.aspect < 0.6 and _solidity(lead) > 0.7,
}


def _stretched(cells: Mask, columns: int, rows: int) -> Any:
    return np.asarray(Image.fromarray(cells.astype(np.float32)).resize((columns, rows), Image.Resampling.BILINEAR))


def _silhouette(drawing: Drawing) -> tuple[Mask, float]:
    picture = Image.fromarray(drawing_mask(drawing))
    cells = np.asarray(picture.crop(picture.getbbox()))
    return _stretched(cells, SIDE, SIDE) > 0.4, cells.shape[1] / cells.shape[0]


def _poses(drawing: Drawing, cells: Mask, aspect: float) -> Iterator[Pose]:
    if drawing.view == "front":
        yield from (Pose.FRONT, Pose.UPTURNED)
        if aspect < 0.8:
            yield Pose.FACING_AWAY
        return
    yield from (Pose.FACING_AWAY, Pose.FACING_FOLD, Pose.STANDING_ON_FOLD)
    if (cells & cells[::-1]).sum() > 0.8 * cells.sum():
        yield Pose.LYING_ALONG_FOLD


def _member(thing: int, figure: Figure) -> Member:
    rows, columns = (round(80 * share**0.5) for share in (1 / figure.aspect, figure.aspect))
    half = _stretched(figure.cells, columns, rows) > 0.4
    shape = shape_of(np.hstack([half[:, ::-1], half]) if figure.pose in (Pose.FRONT, Pose.UPTURNED) else half)
    assert shape is not None
    return Member(thing, figure, _stretched(figure.cells, 12, 16), shape)


def _rough_likeness(one: Member, other: Member) -> float:
    overlap = np.minimum(one.thumbnail, other.thumbnail).sum() / np.maximum(one.thumbnail, other.thumbnail).sum()
    return float(overlap - 0.35 * abs(np.log(one.figure.aspect / other.figure.aspect)))


def _likeness(one: Member, other: Member) -> float:
    is_whole = [member.figure.pose in (Pose.FRONT, Pose.UPTURNED) for member in (one, other)]
    by_outline = bend_onto(other.shape, one.shape).quality if is_whole[0] == is_whole[1] else 0.5
    appeal = _LIVELINESS * _liveliness(other) - _POSE_COSTS.get(other.figure.pose, 0)
    return (by_outline + _rough_likeness(one, other)) / 2 + appeal


def _liveliness(member: Member) -> float:
    """How much paper there is between its limbs. Four round things would only make a lump."""
    outline = member.shape.outline
    return min(1 - member.shape.area / ConvexHull(np.column_stack([outline.real, outline.imag])).volume, 0.4)


def _family(mind: Mind, lead: Member, members: list[Member]) -> list[Member]:
    others = [member for member in members if member.figure.name != lead.figure.name]
    shortlist = sorted(others, key=lambda other: -_rough_likeness(lead, other))[:_SHORTLIST]
    family = [lead]
    for other in sorted(shortlist, key=lambda other: -_likeness(lead, other)):
        is_kin = any(mind.closeness(other.figure.name, member.figure.name) >= KIN for member in family)
        if not is_kin and len(family) < _FAMILY:
            family.append(other)
    return family


def _tickets(family: list[Member]) -> int:
    """How often it comes up."""
    return 1 + round(8 * (fmean([_liveliness(family[0]), *map(_liveliness, family)]) / 0.4) ** 2)


def blend_stock(out: Path) -> None:
    """Pin today's drawings as silhouettes, and sort them into families."""
    if out.exists():
        raise InkblotError(f"{out} already exists, and saved games may rely on it; choose another name.")
    mind = ai_inkblot.load(corrections=False)
    drawings = [drawing for some in library().values() for drawing in some]
    silhouettes = list(map(_silhouette, drawings))
    everyone = [
        _member(thing, posed(drawing.name, *silhouettes[thing], pose))
        for thing, drawing in enumerate(drawings)
        for pose in _poses(drawing, *silhouettes[thing])
    ]
    families, categories = [], []
    for number, category in enumerate(tqdm(CATEGORIES, disable=None)):
        names = set(mind.concepts(category))
        members = [member for member in everyone if member.figure.name in names]
        for lead in (member for member in members if member.figure.pose in _LEADING_POSES):
            if len(family := _family(mind, lead, members)) == _FAMILY:
                families.append(family)
                categories.append(number)
    arrays: dict[str, Any] = {
        "names": [drawing.name for drawing in drawings],
        "silhouettes": [np.packbits(cells, axis=1) for cells, _ in silhouettes],
        "aspects": [aspect for _, aspect in silhouettes],
        "categories": CATEGORIES,
        "families": np.array([[(each.thing, each.figure.pose) for each in family] for family in families], np.int16),
        "family_category": np.array(categories, np.int8),
        "tickets": np.array([_tickets(family) for family in families], np.int8),
        **{f"is_{role}": [suits(family[0]) for family in families] for role, suits in _ROLES.items()},
    }
    np.savez_compressed(out, **arrays)


if __name__ == "__main__":
    typer.run(blend_stock)
