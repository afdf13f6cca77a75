"""Composing a blot. A layout draws the half that the fold will mirror, about one unit from fold to tip."""

from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.shapes import creatures, pairs, parts, things
from ai_inkblot.cards.shapes.sketch import Patch, Sketch


def _second_thought(pen: Sketch) -> None:
    """Something that does not belong, so that a plain figure has more than one reading."""
    chance = pen.chance
    corners = [corner for patch in pen.patches if patch.tone for corner in patch.outline if 0.15 < corner.real < 0.6]
    if corners and chance.happens(0.7):
        pen.dip(0.45)
        root, girth = corners[chance.count(0, len(corners) - 1)], chance.between(0.1, 0.17)
        parts.body(pen, root * 1.15, girth * 1.6, girth, chance.within(90), chance.count(0, 1))
    elif chance.happens(0.6):
        parts.islands(pen, 1)


_LAYOUTS = {
    creatures.winged: 5,
    creatures.giant: 4,
    pairs.dancers: 4,
    pairs.beasts: 4,
    pairs.busts: 4,
    pairs.swimmers: 3,
    things.bouquet: 2,
    things.canopy: 2,
    things.skyline: 3,
    things.gourd: 2,
    things.totem: 3,
    creatures.pelt: 3,
    pairs.ring: 2,
    creatures.mask: 2,
    creatures.crawler: 3,
    things.vessel: 3,
    pairs.thicket: 3,
    pairs.climbers: 2,
    pairs.scatter: 3,
}


def compose(seed: int) -> list[Patch]:
    pen = Sketch(Chance(seed, "shape"))
    layout = pen.chance.weighted(_LAYOUTS)
    layout(pen)
    if layout in (creatures.winged, creatures.giant, creatures.mask, creatures.crawler, things.vessel):
        _second_thought(pen)
    return pen.patches
