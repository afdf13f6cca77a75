"""Layouts that suggest objects, buildings and plants."""

from ai_inkblot.cards.shapes import parts
from ai_inkblot.cards.shapes.sketch import Sketch, heading_of


def totem(pen: Sketch) -> None:
    chance = pen.chance
    tiers = chance.count(3, 4)
    widest = chance.count(0, tiers - 1)
    for tier in range(tiers):
        pen.dip()
        height = -0.65 + 1.35 * tier / (tiers - 1) + chance.within(0.08)
        if tier == widest:
            parts.body(pen, complex(0.2, height), chance.between(0.3, 0.42), 0.3, chance.within(60), 2)
        elif chance.happens(0.5):
            parts.body(pen, complex(0.08, height), chance.between(0.14, 0.26), 0.16, chance.within(50), 1)
        else:
            grow = chance.weighted({parts.wing: 2, parts.leaf: 2, parts.fingers: 1, parts.limb: 1})
            grow(pen, complex(0.02, height), chance.within(40), chance.between(0.35, 0.65))
    pen.dip(0.85)
    parts.spine(pen, -0.8, 0.8, chance.between(0.045, 0.09))
    parts.finial(pen, 0.8, 1, 0.28)


def vessel(pen: Sketch) -> None:
    """A turned outline, as of a vase, a bell, a lamp, a tree or a fiddle."""
    chance = pen.chance
    tiers, swollen = chance.count(4, 7), chance.happens(0.5)
    outline = []
    for tier in range(tiers + 1):
        width = chance.between(0.28, 0.7) if swollen else chance.between(0.05, 0.2)
        height = -0.85 + 1.7 * (tier + chance.within(0.3)) / tiers
        outline += [complex(width, height - 0.05), complex(width * chance.between(0.7, 1), height + 0.06)]
        swollen ^= chance.happens(0.7) or tier == 1
    pen.fill([outline[0].imag * 1j - 0.03, *outline, outline[-1].imag * 1j - 0.03 + chance.between(0, 0.2) * 1j])
    widest = max(outline, key=lambda point: point.real)
    for root in (widest, chance.shuffled(outline)[0]):
        pen.dip()
        parts.sprout(pen, root - 0.06, chance.within(60), chance.between(0.3, 0.55))
    if chance.happens(0.55):
        pen.hole(complex(widest.real * chance.between(0, 0.4), widest.imag * 0.85), 0.17, 0.1, chance.within(180))


def bouquet(pen: Sketch) -> None:
    """A spray from one stalk, as of a plant, a fountain or a crown."""
    chance = pen.chance
    foot, shoots = -chance.between(0.4, 0.75), chance.count(2, 3)
    parts.body(pen, complex(0.06, foot), chance.between(0.18, 0.42), chance.between(0.12, 0.22), chance.within(30))
    parts.spine(pen, foot, 0.4, chance.between(0.05, 0.1))
    for shoot in range(shoots):
        pen.dip()
        root, heading = (foot * 0.5 + 0.55 * shoot / shoots) * 1j, 20 + 60 * shoot / shoots + chance.within(12)
        if chance.happens(0.45):
            end = pen.stroke(root, heading + 15, chance.between(0.45, 0.65), [0.05, 0.03], -30)
            parts.body(pen, end, chance.between(0.14, 0.24), chance.between(0.11, 0.17), chance.within(90))
        else:
            chance.weighted({parts.leaf: 3, parts.antler: 1})(pen, root, heading, chance.between(0.6, 0.9))
    parts.body(pen, 0.5j, chance.between(0.1, 0.3), chance.between(0.14, 0.24))


def canopy(pen: Sketch) -> None:
    """A cap on a stalk, as of a mushroom, a tree, an umbrella or an anchor."""
    chance = pen.chance
    thick, stalk = chance.between(0.13, 0.28), chance.between(0.04, 0.11)
    parts.spine(pen, -0.75, 0.5, stalk)
    if chance.happens(0.75):
        parts.body(
            pen, complex(0.05, -chance.between(0.4, 0.75)), chance.between(0.15, 0.38), 0.15, chance.within(40), 1
        )
    if chance.happens(0.5):
        parts.sprout(pen, complex(stalk, -0.15), chance.within(40), 0.4)
    pen.dip()
    widths = [thick, thick * chance.between(0.8, 1.2), thick * 0.7, chance.between(0.02, 0.12)]
    rim = pen.stroke(0.5j, chance.within(12), chance.between(0.75, 1.0), widths, -chance.between(10, 80))
    if chance.happens(0.5):
        parts.sprout(pen, rim, chance.within(90), 0.35)
    if chance.happens(0.5):
        parts.finial(pen, 0.45 + thick, 1, 0.25)
    if thick > 0.2:
        pen.hole(complex(chance.between(0.15, 0.3), 0.46), 0.13, 0.08, chance.within(90))


def skyline(pen: Sketch) -> None:
    """Uprights on a long base, as of a castle, a ship, a crown or a carriage."""
    chance = pen.chance
    width, thick = chance.between(0.7, 0.95), chance.between(0.13, 0.22)
    for place in (0, chance.between(0.65, 0.9)):
        pen.dip()
        girth, height = chance.between(0.08, 0.14), chance.between(0.35, 0.9)
        widths = [girth * 1.3, girth * chance.between(0.6, 1.1), girth * chance.between(0.6, 1.1)]
        top = pen.stroke(place * width, 90 + place * chance.within(20), height, widths)
        if chance.happens(0.4):  # A spire or a sail.
            pen.fill([place * width - girth * 2.1 + 0.3j, place * width + girth * 2.1 + 0.3j, top + 0.55j])
        elif chance.happens(0.6):  # Battlements.
            for side in (-1, 1):
                pen.line([top - 0.1j, top + side * girth * 1.4, top + side * girth * 1.4 + 0.22j], [0.08, 0.06, 0.03])
        else:
            parts.head(pen, top, chance.within(30), girth * 1.1)
    pen.dip(0.7)
    end = pen.stroke(0, 0, width, [thick * 1.3, thick, thick * chance.between(0.5, 1.2)], chance.between(-20, 45))
    parts.sprout(pen, end, chance.within(40), 0.3)
    if chance.happens(0.55):
        pen.mass(complex(end.real * 0.7, end.imag * 0.5 - thick - 0.1), 0.16, 0.17)
    if chance.happens(0.7):
        pen.hole(complex(0, -thick * 0.4), 0.22, 0.13, 90)


def gourd(pen: Sketch) -> None:
    """One plump mass, as of a fruit, a pot, a heart or a shell."""
    chance = pen.chance
    width, height = chance.between(0.3, 0.45), chance.between(0.42, 0.58)
    corners = pen.mass(width * chance.between(0.3, 0.7), height, width, 90 + chance.within(35))
    pen.mass(complex(0, chance.within(0.25)), width, height * 0.7)
    pen.dip()
    parts.finial(pen, height * 0.7, 1, chance.between(0.45, 0.7))
    for corner in [corner for corner in chance.shuffled(corners) if corner.real > 0.25][: chance.count(1, 2)]:
        parts.sprout(pen, corner * 0.85, heading_of(corner) + chance.within(30), chance.between(0.4, 0.6))
    if chance.happens(0.65):
        place = complex(width * chance.between(0, 0.7), chance.within(0.2))
        pen.hole(place, chance.between(0.15, 0.32), chance.between(0.1, 0.17), chance.between(40, 140))
