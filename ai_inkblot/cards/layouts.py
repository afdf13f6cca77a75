"""Whole compositions. Each draws the half of a blot that the fold will mirror, about one unit from fold to tip."""

from ai_inkblot.cards import parts
from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.sketch import Patch, Sketch, heading_of, step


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
        parts.finial(pen, -0.4, -1, chance.between(0.3, 0.55))
    if chance.happens(0.5):
        pen.hole(complex(chance.between(0, 0.15), chance.within(0.25)), 0.14, 0.07, chance.between(40, 140))


def dancers(pen: Sketch) -> None:
    chance = pen.chance
    facing = -1 if chance.happens(0.72) else 1
    hip = complex(chance.between(0.5, 0.66) if facing < 0 else chance.between(0.2, 0.32), -0.1)
    parts.person(pen, hip, chance.between(1.25, 1.5), facing)
    _centrepiece(pen, -chance.between(0.25, 0.7))
    _islands(pen, chance.count(0, 1))


def beasts(pen: Sketch) -> None:
    chance = pen.chance
    if chance.happens(0.65):  # Rearing, nose to nose.
        parts.beast(pen, complex(chance.between(0.48, 0.6), 0), chance.between(100, 140), 0.95, -1)
    else:  # Leaping apart.
        parts.beast(pen, complex(chance.between(0.3, 0.42), 0), chance.between(25, 65), 0.9, 1)
    _centrepiece(pen, -chance.between(0.3, 0.65))
    _islands(pen, chance.count(0, 1))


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


def ring(pen: Sketch) -> None:
    chance = pen.chance
    wide, tall = chance.between(0.42, 0.65), chance.between(0.5, 0.75)
    links, last = chance.count(3, 4), chance.between(35, 80)
    previous = -tall * 1j
    for link in range(links):
        pen.dip()
        angle = -68 + (last + 68) * link / (links - 1)
        centre = complex(step(wide, angle).real, step(tall, angle).imag)
        pen.line([previous, centre], [chance.between(0.04, 0.1), 0.05])
        girth = chance.between(0.11, 0.2)
        if link == links - 1 and chance.happens(0.65):
            parts.head(pen, centre, 180 + chance.within(30), girth * 0.6 + 0.06)
        else:
            parts.body(pen, centre, girth * 1.55, girth, angle + 90 + chance.within(50), chance.count(0, 1))
        previous = centre
    if chance.happens(0.4):
        parts.finial(pen, -tall, chance.sign(), 0.4)
    if chance.happens(0.35):
        pen.dip(0.45, 0.7)
        parts.leaf(pen, 0j, chance.within(60), wide * 0.45)


def mask(pen: Sketch) -> None:
    chance = pen.chance
    brow, chin = chance.between(0.4, 0.62), -chance.between(0.5, 0.85)
    parts.body(pen, complex(brow * 0.45, 0.14), brow * 0.72, 0.36, chance.within(30))
    pen.stroke(0.1, -97, -chin, [brow * 0.8, brow * chance.between(0.4, 0.75), chance.between(0.06, 0.2)])
    pen.dip()
    ear = chance.weighted({parts.horn: 4, parts.leaf: 3, parts.antler: 2, parts.wing: 2, parts.tail: 1})
    ear(pen, complex(brow * 0.7, 0.32), chance.between(20, 75), chance.between(0.55, 0.85))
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


def thicket(pen: Sketch) -> None:
    """Masses that bud from one another with no plan."""
    chance = pen.chance
    centre, heading = complex(0.12, -0.45), chance.between(20, 80)
    for _ in range(chance.count(3, 4)):
        pen.dip()
        girth = chance.between(0.13, 0.27)
        parts.body(
            pen, centre, girth * chance.between(1.2, 1.8), girth, heading + chance.within(40), chance.count(0, 2)
        )
        bud = centre + step(girth + chance.between(0.18, 0.3), heading)
        pen.line([centre, bud], [0.08, 0.04])
        centre, heading = bud, chance.between(100, 160) if bud.real > 0.42 else chance.between(10, 80)
    parts.head(pen, centre, 90 + chance.sign() * chance.between(60, 110), chance.between(0.1, 0.15))
    if chance.happens(0.5):
        parts.spine(pen, -0.7, chance.between(-0.1, 0.6), 0.05)


def climbers(pen: Sketch) -> None:
    chance = pen.chance
    for height in (-0.6, -0.05, 0.5):
        pen.dip(0.45, 0.9)
        width = chance.between(0.14, 0.3)
        parts.body(pen, complex(width * 0.5, height), width, chance.between(0.13, 0.27), chance.within(50))
    parts.spine(pen, -0.7, 0.7, 0.04)
    parts.finial(pen, 0.65, 1, 0.3)
    pen.dip(0.7)
    parts.beast(pen, complex(chance.between(0.62, 0.72), chance.within(0.25)), chance.between(75, 110), 0.7, -1)


def scatter(pen: Sketch) -> None:
    chance = pen.chance
    start = complex(chance.between(0.1, 0.4), -0.45)
    widths = [chance.between(0.06, 0.17) for _ in range(4)]
    end = pen.stroke(start, chance.between(60, 100), chance.between(0.6, 0.9), widths, chance.between(0, 60))
    parts.body(pen, end, 0.18, 0.13, chance.within(90), 1)
    parts.sprout(pen, start, -chance.between(10, 80), 0.4)
    _centrepiece(pen, chance.within(0.6))
    for place in range(3):
        pen.dip(0.45)
        parts.island(
            pen, step(chance.between(0.78, 0.92), -45 + 48 * place + chance.within(10)), chance.between(0.35, 0.6)
        )


def _centrepiece(pen: Sketch, height: float) -> None:
    """What lies on the fold between two side figures."""
    chance = pen.chance
    pen.dip()
    parts.body(pen, complex(0.08, height), chance.between(0.14, 0.3), chance.between(0.1, 0.2), chance.within(50))
    if chance.happens(0.6):
        parts.finial(pen, height, chance.sign(), chance.between(0.3, 0.5))


def _islands(pen: Sketch, count: int) -> None:
    for _ in range(count):
        pen.dip(0.45, 0.8)
        parts.island(
            pen, step(pen.chance.between(1.0, 1.15), pen.chance.between(25, 60)), pen.chance.between(0.3, 0.45)
        )


_LAYOUTS = {
    winged: 5,
    giant: 4,
    dancers: 4,
    beasts: 4,
    totem: 3,
    pelt: 3,
    ring: 3,
    mask: 3,
    crawler: 3,
    vessel: 3,
    thicket: 3,
    climbers: 2,
    scatter: 2,
}


def compose(seed: int) -> list[Patch]:
    pen = Sketch(Chance(seed, "shape"))
    pen.chance.weighted(_LAYOUTS)(pen)
    return pen.patches
