"""Layouts with a figure on each side of the fold."""

from ai_inkblot.cards.shapes import parts
from ai_inkblot.cards.shapes.sketch import Sketch, step


def dancers(pen: Sketch) -> None:
    chance = pen.chance
    facing = -1 if chance.happens(0.72) else 1
    hip = complex(chance.between(0.55, 0.75) if facing < 0 else chance.between(0.26, 0.4), -0.1)
    parts.person(pen, hip, chance.between(1.25, 1.5), facing)
    parts.centrepiece(pen, -chance.between(0.25, 0.7))
    parts.islands(pen, chance.count(0, 1))


def beasts(pen: Sketch) -> None:
    chance = pen.chance
    if chance.happens(0.65):  # Rearing, nose to nose.
        parts.beast(pen, complex(chance.between(0.55, 0.68), 0), chance.between(100, 140), 0.95, -1)
    else:  # Leaping apart.
        parts.beast(pen, complex(chance.between(0.45, 0.58), 0), chance.between(25, 65), 0.9, 1)
    parts.centrepiece(pen, -chance.between(0.3, 0.65))
    parts.islands(pen, chance.count(0, 1))


def busts(pen: Sketch) -> None:
    """Two large heads in profile, nose to nose or back to back."""
    chance = pen.chance
    radius, inward = chance.between(0.19, 0.25), chance.happens(0.55)
    skull = complex(radius * (chance.between(2.6, 3.3) if inward else chance.between(1.5, 2.2)), 0.3)
    chest = complex(chance.between(0.15, 0.5), -chance.between(0.4, 0.55))
    pen.line([chest, skull], [radius * 0.55, radius * 0.3])
    parts.body(pen, chest, chance.between(0.25, 0.4), 0.21, chance.between(0, 70), chance.count(0, 2))
    pen.dip(0.7)
    parts.head(pen, skull, (180 if inward else 0) + chance.within(25), radius)
    if chance.happens(0.6):
        pen.hole(skull + radius * complex(-0.3 if inward else 0.3, 0.2), radius * 0.33, radius * 0.25)
    parts.centrepiece(pen, chest.imag - 0.1)


def swimmers(pen: Sketch) -> None:
    chance = pen.chance
    start = complex(chance.between(0.22, 0.45), -0.45)
    parts.swimmer(pen, start, chance.between(55, 88), chance.between(0.95, 1.15))
    parts.centrepiece(pen, -0.6 if start.real < 0.3 else chance.within(0.4))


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


def scatter(pen: Sketch) -> None:
    chance = pen.chance
    start = complex(chance.between(0.1, 0.4), -0.45)
    widths = [chance.between(0.06, 0.17) for _ in range(4)]
    end = pen.stroke(start, chance.between(60, 100), chance.between(0.6, 0.9), widths, chance.between(0, 60))
    parts.body(pen, end, 0.18, 0.13, chance.within(90), 1)
    parts.sprout(pen, start, -chance.between(10, 80), 0.4)
    parts.centrepiece(pen, chance.within(0.6))
    for place in range(3):
        pen.dip(0.45)
        parts.island(
            pen, step(chance.between(0.78, 0.92), -45 + 48 * place + chance.within(10)), chance.between(0.35, 0.6)
        )
