"""Which things an ink3 blot is made from, and where on the card they lie."""

from collections.abc import Callable
from dataclasses import dataclass

from ai_inkblot.cards.blends.stock import Figure, stock
from ai_inkblot.cards.chance import Chance

# How many seeds in 100 each category has.
_SHARES = {
    "animal": 17,
    "sea creature": 8,
    "fantasy creature": 10,
    "person": 8,
    "body part": 4,
    "plant": 6,
    "food": 5,
    "clothing": 6,
    "vehicle": 5,
    "household object": 6,
    "building": 4,
    "instrument": 4,
    "tool": 5,
    "toy": 4,
    "nature": 4,
    "symbol": 4,
}


@dataclass(frozen=True)
class Group:
    """Figures that are blended into one shape, and its box on the right half. Only the boxes' proportions matter."""

    figures: list[Figure]
    left: float
    top: float
    height: float
    is_white: bool = False  # It is cut out of the ink.

    @property
    def width(self) -> float:
        return self.height * _aspect(self.figures)


def category_of(seed: int) -> str:
    return Chance(seed, "blend category").weighted(_SHARES)


def lay_out(seed: int) -> list[Group]:
    """Three to five things of one category. A category that has no families for a layout gets a plainer one."""
    chance, category = Chance(seed, "blend layout"), category_of(seed)
    options = {
        layout: weight
        for layout, (weight, roles) in _LAYOUTS.items()
        if all(stock().families(category, role) for role in roles)
    }

    used: set[str] = set()

    def relatives(role: str, count: int) -> list[Figure]:
        leader, *others = stock().members(chance.weighted(stock().families(category, role)))
        figures = [figure for figure in (leader, *chance.shuffled(others)) if figure.name not in used][:count]
        used.update(figure.name for figure in figures)
        return figures

    return chance.weighted(options)(relatives, chance)


Relatives = Callable[[str, int], list[Figure]]


def _whole(relatives: Relatives, chance: Chance) -> list[Group]:
    return [Group(relatives("whole", chance.weighted({3: 4, 4: 4, 5: 1})), 0, 0, 1)]


def _pair(relatives: Relatives, chance: Chance) -> list[Group]:
    """The two lean on each other at the fold."""
    return [Group(relatives("pair", chance.count(3, 4)), -chance.between(0.01, 0.07), 0, 1)]


def _flanked(relatives: Relatives, chance: Chance) -> list[Group]:
    """Something tall in the middle, and one of a pair on each side of it."""
    middle = Group(relatives("column", 2), 0, 0, 1)
    pair = relatives("pair", chance.count(2, 3))
    height = min(chance.between(0.6, 0.8), 0.55 / _aspect(pair))
    return [middle, Group(pair, middle.width + 0.02, chance.between(0, 1 - height), height)]


def _stacked(relatives: Relatives, chance: Chance) -> list[Group]:
    """One thing above another."""
    upper = Group(relatives("cap", chance.count(2, 3)), 0, 0, 1)
    return [upper, Group(relatives("cap", 2), 0, 1.03, chance.between(0.75, 1.2))]


def _windowed(relatives: Relatives, chance: Chance) -> list[Group]:
    """A stout shape with a thing in its white space."""
    frame = Group(relatives("frame", chance.count(2, 3)), 0, 0, 1)
    window = relatives("window", 2)
    height = min(0.5, 0.55 * frame.width / _aspect(window))
    return [frame, Group(window, 0, 0.52 - height / 2, height, is_white=True)]


def _aspect(figures: list[Figure]) -> float:
    product = 1.0
    for figure in figures:
        product *= figure.aspect
    return float(product ** (1 / len(figures)))


# How often each comes up, and the roles that it needs.
_LAYOUTS: dict[Callable[[Relatives, Chance], list[Group]], tuple[int, tuple[str, ...]]] = {
    _whole: (22, ("whole",)),
    _pair: (11, ("pair",)),
    _flanked: (3, ("column", "pair")),
    _stacked: (2, ("cap",)),
    _windowed: (2, ("frame", "window")),
}
