"""Layouts with one creature astride the fold."""

from ai_inkblot.cards.shapes import parts
from ai_inkblot.cards.shapes.sketch import Sketch, heading_of, step


def winged(pen: Sketch) -> None:
    chance = pen.chance
    top, bottom = chance.between(0.2, 0.45), -chance.between(0.25, 0.65)
    if chance.happens(0.65):
        pen.dip()
        grow = chance.weighted({parts.wing: 3, parts.leaf: 1, parts.limb: 1})
        grow(pen, complex(0.04, bottom * 0.4), -chance.between(15, 55), chance.between(0.55, 0.85))
    pen.dip(0.65)
    heading = chance.between(-5, 55)
    if chance.happens(0.5):
        parts.body(pen, step(0.3, heading - 15), 0.3, 0.17, heading)
    parts.wing(pen, complex(0.04, top * 0.2), heading, chance.between(0.9, 1.2))
    pen.dip(0.8)
    parts.spine(pen, bottom, top, chance.between(0.07, 0.13))
    pen.mass(top * 1j, chance.between(0.07, 0.13), 0.1)
    parts.finial(pen, top, 1, chance.between(0.22, 0.45))
    parts.finial(pen, bottom, -1, chance.between(0.2, 0.5))


def giant(pen: Sketch) -> None:
    chance = pen.chance
    chest, hips = chance.between(0.17, 0.36), chance.between(0.14, 0.36)
    parts.body(pen, 0.06 + 0.3j, chest, 0.27)
    parts.body(pen, 0.08 - 0.15j, hips, 0.32)
    pen.dip(0.65)
    if chance.happens(0.25):
        pen.stroke(0.05, -75, 0.65, [0.12, 0.22, 0.32], chance.within(30))
        parts.sprout(pen, 0.35 - 0.6j, -15, 0.45)
    else:
        stance = -chance.between(15, 70)
        bend = -chance.between(30, 80) if stance > -40 else chance.within(50)
        parts.limb(pen, complex(hips * 0.6, -0.3), stance, chance.between(0.65, 0.95), bend, chance.between(0.15, 0.27))
    pen.dip()
    if chance.happens(0.3):
        parts.wing(pen, complex(chest * 0.6, 0.4), chance.between(10, 60), chance.between(0.65, 0.95))
    else:
        parts.limb(pen, complex(chest * 0.8, 0.42), chance.within(50), chance.between(0.55, 0.85), girth=0.15)
    pen.dip(0.7)
    crown = pen.stroke(0.45j, 90, chance.between(0.22, 0.36), [0.1, 0.06])
    pen.mass(crown, chance.between(0.11, 0.2), 0.14)
    if chance.happens(0.7):
        parts.sprout(pen, crown + 0.06, chance.between(15, 70), chance.between(0.25, 0.4))
    if chance.happens(0.5):
        pen.hole(complex(chance.between(0, 0.15), chance.within(0.25)), 0.14, 0.07, chance.between(40, 140))


def pelt(pen: Sketch) -> None:
    chance = pen.chance
    width, length = chance.between(0.25, 0.42), chance.between(0.38, 0.6)
    for end in (1, -1):
        corner = complex(width * chance.between(0.5, 1), end * length * 0.6)
        parts.body(pen, corner * 0.8, width * chance.between(0.7, 1.1), length * 0.55, end * chance.between(0, 60))
        parts.sprout(pen, corner * 1.25, end * chance.between(0, 55), chance.between(0.45, 0.75))
        pen.dip(0.6)
    parts.spine(pen, -length, length, 0.13)
    for _ in range(chance.count(0, 2)):
        pen.hole(complex(width * chance.between(0.4, 0.8), chance.within(0.35)), 0.15, 0.08, chance.within(180))
    parts.finial(pen, length, 1, chance.between(0.25, 0.6))
    parts.finial(pen, -length, -1, chance.between(0.2, 0.5))


def mask(pen: Sketch) -> None:
    chance = pen.chance
    brow, chin = chance.between(0.4, 0.62), -chance.between(0.5, 0.85)
    parts.body(pen, complex(brow * 0.45, 0.14), brow * 0.72, 0.36, chance.within(30))
    pen.stroke(0.1, -97, -chin, [brow * 0.8, brow * chance.between(0.4, 0.75), chance.between(0.06, 0.2)])
    pen.dip()
    ear = chance.weighted({parts.horn: 1, parts.leaf: 3, parts.antler: 2, parts.wing: 2, parts.necked_head: 3})
    ear(pen, complex(brow * 0.7, 0.32), chance.between(-25, 75), chance.between(0.55, 0.85))
    if chance.happens(0.7):
        parts.sprout(pen, complex(brow * 0.7, -chance.between(0, 0.3)), -chance.between(0, 50), 0.5)
    if chance.happens(0.5):
        parts.finial(pen, chin, -1, 0.3)
    pen.hole(complex(brow * 0.5, 0.12), chance.between(0.13, 0.2), chance.between(0.08, 0.12), chance.between(-20, 50))
    if chance.happens(0.75):
        pen.hole(complex(chance.between(0, 0.1), chin * 0.52), chance.between(0.1, 0.22), 0.09, chance.within(50))


def crawler(pen: Sketch) -> None:
    chance = pen.chance
    width, length = chance.between(0.16, 0.4), chance.between(0.28, 0.5)
    legs, trailing = chance.count(2, 4), chance.happens(0.4)
    for leg in range(legs):
        pen.dip(0.6)
        heading = (-15 - 60 * leg / legs if trailing else 25 - 80 * leg / legs) + chance.within(10)
        root = complex(width * 0.7 * (1 - leg / legs * trailing), -length * 0.7 * leg / legs)
        if trailing:
            parts.tail(pen, root, heading, chance.between(0.7, 1.05))
        else:
            parts.limb(pen, root, heading, chance.between(0.5, 0.8), -chance.between(25, 75), 0.1)
    parts.body(pen, 0.04 + 0.05j, width, length)
    if not trailing:
        elbow = complex(width + chance.between(0.1, 0.35), length * chance.between(0.7, 1.1))
        wrist = elbow + step(0.25, chance.between(60, 125))
        pen.line([0.1 + 0.1j, elbow, wrist], [0.08, 0.05, 0.06])
        chance.weighted({parts.claw: 3, parts.leaf: 1, parts.fingers: 1})(pen, wrist, heading_of(wrist - elbow), 0.32)
        parts.finial(pen, -length * 0.8, -1, chance.between(0.2, 0.55))
    parts.finial(pen, length * 0.9, 1, 0.25)
