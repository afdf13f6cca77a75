"""Things that ink suggests: horns, limbs, wings, heads and whole small creatures. None is drawn to be certain."""

from ai_inkblot.cards.shapes.sketch import Sketch, heading_of, step


def horn(pen: Sketch, root: complex, heading: float, length: float) -> None:
    width = length * pen.chance.between(0.13, 0.26)
    pen.stroke(root, heading, length, [width, width * 0.75, width * 0.4, 0.008], pen.chance.within(100))


def feeler(pen: Sketch, root: complex, heading: float, length: float) -> None:
    tip = pen.stroke(root, heading, length, [0.032, 0.018, 0.014], pen.chance.within(80))
    if pen.chance.happens(0.45):
        pen.mass(tip, 0.05, 0.032, heading)


def tail(pen: Sketch, root: complex, heading: float, length: float) -> None:
    width = length * pen.chance.between(0.07, 0.13)
    widths = [width, width * pen.chance.between(0.5, 1.3), width * pen.chance.between(0.4, 1), 0.012]
    pen.stroke(root, heading, length, widths, pen.chance.sign() * pen.chance.between(70, 200))


def leaf(pen: Sketch, root: complex, heading: float, length: float) -> None:
    width = length * pen.chance.between(0.15, 0.27)
    pen.stroke(root, heading, length, [width * 0.45, width, width * 0.85, width * 0.15], pen.chance.within(55))


def antler(pen: Sketch, root: complex, heading: float, length: float) -> None:
    bend, width = pen.chance.within(28), 0.02 + length * 0.06
    for _ in range(3):
        root = pen.stroke(root, heading, length / 3, [width, width * 0.75], bend)
        heading, width = heading + bend, width * 0.75
        tine = heading + pen.chance.sign() * pen.chance.between(35, 70)
        pen.stroke(root, tine, length * pen.chance.between(0.2, 0.4), [width, 0.009], pen.chance.within(50))


def fingers(pen: Sketch, root: complex, heading: float, length: float) -> None:
    """Where the ink was squeezed out in a fan."""
    count, gap = pen.chance.count(3, 5), pen.chance.between(22, 38)
    for finger in range(count):
        turn = (finger - (count - 1) / 2) * gap + pen.chance.within(8)
        widths = [length * 0.13, length * 0.085, max(0.01, length * pen.chance.between(0.02, 0.08))]
        pen.stroke(root, heading + turn, length * pen.chance.between(0.6, 1.1), widths, pen.chance.within(40))


def claw(pen: Sketch, root: complex, heading: float, length: float) -> None:
    for side in (1, -1):
        widths = [length * 0.17, length * 0.19, 0.01]
        pen.stroke(root, heading + side * 55, length * pen.chance.between(0.8, 1.2), widths, -side * 85)


def limb(pen: Sketch, root: complex, heading: float, length: float, bend: float = 0, girth: float = 0.12) -> None:
    """Two bones and a foot, a hand, a pincer or a point."""
    chance, width = pen.chance, length * girth
    bend = bend or chance.sign() * chance.between(30, 95)
    joint = root + step(length * chance.between(0.42, 0.58), heading)
    end = joint + step(length * 0.5, heading + bend)
    pen.line([root, joint, end], [width, width * 0.62, max(0.016, width * 0.4)])
    ending = chance.weighted({"foot": 5, "hand": 1, "pincer": 1, "point": 2})
    if ending == "foot":
        turn = -80 if bend > 0 else 80
        pen.stroke(end, heading + bend + turn, length * 0.24, [width * 0.55, width * 0.5, 0.012], chance.within(40))
    elif ending == "hand":
        fingers(pen, end, heading + bend, length * 0.28)
    elif ending == "pincer":
        claw(pen, end, heading + bend, length * 0.3)
    else:
        pen.stroke(end, heading + bend, length * 0.2, [width * 0.4, 0.008], bend / 2)


def wing(pen: Sketch, root: complex, heading: float, length: float) -> None:
    chance = pen.chance
    kind = chance.weighted({"webbed": 3, "feathered": 3, "lobed": 3, "swept": 2})
    spread = chance.between(35, 70)
    if kind == "webbed":
        ribs = chance.count(3, 4)
        outline = [
            root + step(length * 0.1, heading + 90),
            root + step(length * 0.55, heading + chance.between(15, 35)),
        ]
        for rib in range(ribs):
            reach = length * (1 - 0.5 * rib / ribs) * chance.between(0.9, 1.1)
            outline.append(root + step(reach, heading - spread * rib / (ribs - 1)))
            outline.append(
                root + step(reach * chance.between(0.58, 0.72), heading - spread * (rib + 0.45) / (ribs - 1))
            )
        pen.fill([*outline, root + step(length * 0.15, heading - 110)])
    elif kind == "feathered":
        feathers, curl = chance.count(4, 6), chance.within(45)
        for feather in range(feathers):
            reach = length * (1 - 0.55 * feather / feathers) * chance.between(0.88, 1.08)
            widths = [length * 0.07, length * 0.1, length * 0.075, 0.012]
            pen.stroke(root, heading - spread * feather / feathers, reach, widths, curl)
    elif kind == "lobed":
        width = length * chance.between(0.2, 0.32)
        tip = pen.stroke(root, heading, length * 0.8, [0.05, width * 0.65, width, width * 0.6], chance.within(40))
        if chance.happens(0.6):
            horn(pen, tip, heading + chance.within(60), length * 0.42)
        if chance.happens(0.4):
            pen.hole(root + (tip - root) * 0.65, width * 0.55, width * 0.35, heading)
    else:
        width = length * chance.between(0.15, 0.23)
        widths = [width * 0.7, width, width * 0.8, width * 0.35, 0.012]
        pen.stroke(root, heading + 20, length * 1.15, widths, -chance.between(20, 80))


def head(pen: Sketch, centre: complex, heading: float, radius: float) -> None:
    """A head in profile that looks along `heading`, with its crown upward."""
    chance = pen.chance
    up = 1 if step(1, heading).real > 0 else -1
    pen.mass(centre, radius * 1.1, radius * 0.95, heading)
    muzzle = chance.weighted({"snout": 4, "beak": 2, "jaws": 2, "nose": 2, "trunk": 1})
    if muzzle == "snout":
        widths = [radius * 0.65, radius * 0.42, radius * 0.32]
        pen.stroke(centre, heading, radius * chance.between(1.7, 2.3), widths, chance.within(25))
    elif muzzle == "beak":
        pen.stroke(centre, heading, radius * chance.between(2, 3), [radius * 0.6, radius * 0.35, 0.006], -up * 25)
    elif muzzle == "jaws":
        pen.stroke(centre, heading + up * 16, radius * 2.3, [radius * 0.65, radius * 0.4, radius * 0.2])
        pen.stroke(centre, heading - up * 38, radius * 2, [radius * 0.5, radius * 0.3, radius * 0.1], up * 15)
    elif muzzle == "nose":
        pen.stroke(centre, heading, radius * 1.5, [radius * 0.6, radius * 0.1])
        pen.stroke(centre, heading - up * 52, radius * 1.2, [radius * 0.6, radius * 0.25])
    else:
        widths = [radius * 0.7, radius * 0.35, radius * 0.25, radius * 0.2]
        pen.stroke(centre, heading, radius * 3.6, widths, chance.sign() * 110)
    crown = heading + up * chance.between(95, 135)
    crest = chance.weighted({leaf: 4, horn: 3, antler: 1, fingers: 1, None: 3})
    if crest:
        crest(pen, centre + step(radius * 0.7, crown), crown, radius * chance.between(1.1, 2.3))


def necked_head(pen: Sketch, root: complex, heading: float, length: float) -> None:
    curl = pen.chance.within(60)
    end = pen.stroke(root, heading, length * 0.7, [length * 0.2, length * 0.11, length * 0.1], curl)
    head(pen, end, pen.chance.within(35) + (180 if end.real > 0.45 and pen.chance.happens(0.5) else 0), length * 0.2)


def sprout(pen: Sketch, root: complex, heading: float, length: float) -> None:
    """Any one appendage."""
    grow = pen.chance.weighted({horn: 5, leaf: 4, limb: 3, necked_head: 3, tail: 2, antler: 1, fingers: 1, feeler: 1})
    grow(pen, root, heading, length * (0.65 if grow is fingers else 1))


def body(pen: Sketch, centre: complex, along: float, across: float, heading: float = 0, sprouts: int = 0) -> None:
    """A mass with a few bumps, and appendages on the side away from the fold."""
    chance = pen.chance
    corners = chance.shuffled(pen.mass(centre, along, across, heading))
    girth = min(along, across)
    for corner in corners[:3]:
        outward = heading_of(corner - centre) + chance.within(40)
        widths = [girth * chance.between(0.25, 0.45), girth * chance.between(0.05, 0.2)]
        pen.stroke(centre + (corner - centre) * 0.75, outward, girth * chance.between(0.4, 0.75), widths)
    for corner in [corner for corner in corners if corner.real > centre.real - 0.05][:sprouts]:
        outward = heading_of(corner - centre) + chance.within(25)
        sprout(pen, centre + (corner - centre) * 0.75, outward, chance.between(0.3, 0.45) + girth * 0.6)


def beast(pen: Sketch, centre: complex, heading: float, length: float, back: int) -> None:
    """An animal from the side. Its back is to the left of `heading` when `back` is 1, and to the right when -1."""
    chance, girth = pen.chance, length * pen.chance.between(0.13, 0.22)
    rump = centre - step(length * 0.4, heading)
    arch = back * chance.between(-10, 50)
    chest = pen.stroke(rump, heading + arch / 2, length * 0.8, [girth * 0.85, girth, girth * 0.75], -arch)
    for hip in (rump, chest, rump + (chest - rump) * chance.between(0.2, 0.8))[: 3 if chance.happens(0.25) else 2]:
        reach = girth + length * chance.between(0.3, 0.5)
        limb(pen, hip, heading - back * chance.between(60, 125), reach, chance.within(50), 0.13)
    neck = heading + back * chance.between(0, 55)
    poll = pen.stroke(chest, neck, length * chance.between(0.28, 0.48), [girth * 0.7, girth * 0.4])
    head(pen, poll, heading + chance.within(25), length * chance.between(0.13, 0.17))
    if chance.happens(0.7):
        tail(pen, rump, heading + 180 + chance.within(40), length * chance.between(0.5, 0.85))


def person(pen: Sketch, hip: complex, height: float, facing: int) -> None:
    """Someone from the side, looking away from the fold when `facing` is 1 and toward it when -1."""
    chance = pen.chance
    lean = 90 - facing * chance.between(-12, 42)
    girth = height * chance.between(0.08, 0.125)
    widths = [girth * 1.15, girth * 0.7, girth * 1.1, girth * 0.7]
    shoulder = pen.stroke(hip, lean, height * 0.36, widths, facing * chance.within(35))
    skull = pen.stroke(shoulder, lean, height * 0.23, [girth * 0.4, girth * 0.25])
    head(pen, skull, 90 - facing * chance.between(70, 115), height * chance.between(0.08, 0.1))
    for _ in range(chance.count(1, 2)):
        limb(pen, shoulder, 90 - facing * chance.between(50, 160), height * 0.42, facing * chance.between(15, 70), 0.11)
    if chance.happens(0.3):
        pen.stroke(hip, -90 + chance.within(25), height * 0.25, [girth, girth * 1.7, girth * 1.9])
    for stride in (chance.between(15, 75), chance.between(-50, -5))[: chance.count(1, 2)]:
        limb(pen, hip, -90 + facing * stride, height * 0.58, -facing * chance.between(15, 80), 0.14)
    if chance.happens(0.12):
        wing(pen, shoulder, 90 + facing * chance.between(40, 80), height * 0.5)


def swimmer(pen: Sketch, tail_end: complex, heading: float, length: float) -> None:
    """A curved body with a forked tail: a fish if it grows fins, a bird if it grows a wing."""
    chance, girth = pen.chance, length * pen.chance.between(0.13, 0.21)
    curl = chance.between(10, 85)
    widths = [girth * 0.2, girth * 0.6, girth, girth * 0.9, girth * 0.3]
    nose = pen.stroke(tail_end, heading - curl / 2, length, widths, curl)
    for side in (1, -1):
        leaf(pen, tail_end, heading - curl / 2 + 180 + side * chance.between(20, 50), length * 0.3)
    back = (tail_end + nose) / 2 + step(length * curl / 460, heading - 90)
    if chance.happens(0.5):
        head(pen, nose, heading + curl / 2 + 30, girth * 0.6)
        wing(pen, back, heading - chance.between(40, 80), length * 0.65)
    else:
        horn(pen, back + step(girth * 0.6, heading - 90), heading - 120, length * 0.33)
        leaf(pen, back + step(girth * 0.6, heading + 60), heading + 125, length * 0.3)


def island(pen: Sketch, centre: complex, length: float) -> None:
    """A small detached figure."""
    chance = pen.chance
    heading = chance.within(180)
    kind = chance.weighted({"drip": 3, "splat": 2, "creature": 3, "flake": 3})
    if kind == "drip":
        pen.mass(centre, length * 0.3, length * 0.22, heading)
        tail(pen, centre, heading, length)
    elif kind == "splat":
        pen.mass(centre, length * 0.32, length * 0.26, heading)
        for turn in (0, chance.between(120, 240)):
            fingers(pen, centre, heading + turn, length * 0.65)
    elif kind == "creature":
        start = centre - step(length * 0.4, heading)
        end = pen.stroke(start, heading, length * 0.8, [0.012, length * 0.2, length * 0.1], chance.within(90))
        head(pen, end, heading + chance.within(60), length * 0.13)
    else:
        leaf(pen, centre - step(length / 2, heading), heading, length)


def spine(pen: Sketch, bottom: float, top: float, width: float) -> None:
    """The ink that ran along the fold."""
    widths = [width * pen.chance.between(0.55, 1.4) for _ in range(5)]
    pen.stroke(bottom * 1j, 90, top - bottom, [widths[0] * 0.6, *widths[1:], width * 0.5])


def finial(pen: Sketch, height: float, direction: int, length: float) -> None:
    """How the fold ends, going up (1) or down (-1): in a spike, a fork, a knob or a spray."""
    chance, root = pen.chance, height * 1j
    kind = chance.weighted({"spike": 2, "fork": 4, "knob": 2, "spray": 1})
    if kind == "spike":
        pen.stroke(root, 90 * direction, length, [0.07, 0.04, 0.012])
    elif kind == "fork":
        grow = chance.weighted({feeler: 3, horn: 3, leaf: 2, antler: 1, tail: 1})
        grow(pen, root + 0.03, direction * chance.between(48, 80), length)
    elif kind == "knob":
        end = pen.stroke(root, 90 * direction, length * 0.7, [0.06, 0.03, 0.04])
        pen.mass(end, chance.between(0.06, 0.15), chance.between(0.06, 0.12))
    else:
        fingers(pen, root, direction * 55, length * 0.9)


def centrepiece(pen: Sketch, height: float) -> None:
    """What lies on the fold between two side figures."""
    chance = pen.chance
    pen.dip()
    body(pen, complex(0.08, height), chance.between(0.14, 0.3), chance.between(0.1, 0.2), chance.within(50))
    if chance.happens(0.6):
        finial(pen, height, chance.sign(), chance.between(0.3, 0.5))


def islands(pen: Sketch, count: int) -> None:
    for _ in range(count):
        pen.dip(0.45, 0.8)
        island(pen, step(pen.chance.between(1.0, 1.15), pen.chance.between(25, 60)), pen.chance.between(0.3, 0.45))
