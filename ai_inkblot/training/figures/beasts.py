"""Four-legged animals, from a table of proportions."""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from ai_inkblot.training.names import Naming
from ai_inkblot.training.solids import Mask, Point, Solid, heading, point


class Build(NamedTuple):
    """Lengths and radii, with hip to shoulder as 1; angles in degrees above forward."""

    girth: float
    leg: float
    leg_girth: float
    neck: float
    neck_angle: float
    head: float
    snout: float
    ear: float
    ear_girth: float
    tail: float
    tail_angle: float
    tail_girth: float
    extra: str = ""
    sits: float = 0  # How often it is drawn sitting up.


_BUILDS = {
    "dog": Build(0.27, 0.8, 0.075, 0.45, 48, 0.19, 0.36, 0.22, 0.08, 0.6, 135, 0.055, sits=0.35),
    "wolf": Build(0.28, 0.85, 0.07, 0.46, 25, 0.2, 0.42, 0.22, 0.07, 0.75, 235, 0.11, sits=0.25),
    "fox": Build(0.23, 0.62, 0.05, 0.38, 30, 0.17, 0.34, 0.27, 0.08, 0.95, 200, 0.15, sits=0.25),
    "cat": Build(0.26, 0.66, 0.07, 0.33, 40, 0.21, 0.1, 0.17, 0.085, 0.95, 125, 0.05, sits=0.5),
    "tiger": Build(0.26, 0.66, 0.09, 0.38, 15, 0.19, 0.19, 0.08, 0.06, 0.85, 225, 0.04),
    "lion": Build(0.26, 0.7, 0.085, 0.4, 30, 0.2, 0.26, 0.07, 0.06, 0.85, 225, 0.03, "mane", 0.15),
    "bear": Build(0.45, 0.78, 0.17, 0.55, 5, 0.26, 0.33, 0.1, 0.085, 0.08, 200, 0.06, sits=0.3),
    "pig": Build(0.42, 0.58, 0.08, 0.42, -5, 0.29, 0.38, 0.2, 0.09, 0.2, 150, 0.025),
    "cow": Build(0.35, 0.78, 0.07, 0.5, 15, 0.17, 0.3, 0.13, 0.05, 0.65, 255, 0.025, "horns"),
    "sheep": Build(0.42, 0.78, 0.05, 0.5, 35, 0.16, 0.26, 0.12, 0.05, 0.2, 240, 0.06),
    "horse": Build(0.3, 1.1, 0.055, 0.72, 50, 0.14, 0.44, 0.14, 0.04, 0.8, 240, 0.09),
    "deer": Build(0.26, 1.05, 0.04, 0.62, 62, 0.12, 0.27, 0.2, 0.05, 0.15, 160, 0.05, "antlers"),
    "camel": Build(0.32, 1.3, 0.05, 0.95, 40, 0.13, 0.3, 0.07, 0.03, 0.45, 255, 0.03, "hump"),
    "giraffe": Build(0.33, 1.75, 0.055, 1.9, 62, 0.14, 0.36, 0.2, 0.04, 0.7, 255, 0.025),
    "elephant": Build(0.55, 1.12, 0.17, 0.62, 22, 0.38, 0.25, 0, 0, 0.6, 250, 0.03, "trunk"),
    "rhinoceros": Build(0.42, 0.7, 0.12, 0.52, -5, 0.25, 0.42, 0.18, 0.05, 0.35, 245, 0.025, "nose horn"),
    "rabbit": Build(0.5, 0.55, 0.1, 0.45, 45, 0.31, 0.22, 0.75, 0.11, 0.14, 170, 0.15, sits=0.6),
    "mouse": Build(0.42, 0.45, 0.05, 0.4, 5, 0.28, 0.42, 0.2, 0.15, 1.7, 185, 0.03, sits=0.25),
    "squirrel": Build(0.34, 0.45, 0.07, 0.38, 35, 0.24, 0.22, 0.17, 0.06, 1.3, 115, 0.27, sits=0.7),
    "dinosaur": Build(0.45, 0.85, 0.14, 1.5, 52, 0.12, 0.22, 0, 0, 1.9, 195, 0.2),
    "lizard": Build(0.16, 0.3, 0.05, 0.3, 15, 0.13, 0.25, 0, 0, 1.5, 185, 0.09),
}
_OFTEN_SEEN = {"dog": 3.0, "cat": 2.5, "bear": 2.0, "rabbit": 1.5, "elephant": 1.5, "horse": 1.5}


def four_legged(chance: Generator, size: int) -> tuple[Naming, Mask]:
    odds = np.array([_OFTEN_SEEN.get(name, 1) for name in _BUILDS])
    name = str(chance.choice(list(_BUILDS), p=odds / odds.sum()))
    typical = _BUILDS[name]
    spread = 0.22 if name == "dog" else 0.11  # Breeds differ more than many species do.
    sizes: dict[str, Any] = {key: getattr(typical, key) * chance.lognormal(0, spread) for key in Build._fields[:-2]}
    build = typical._replace(**sizes, extra="drop ears" if name == "dog" and chance.random() < 0.6 else typical.extra)
    sitting, only_head = chance.random() < build.sits, chance.random() < 0.12
    lying = not sitting and chance.random() < build.sits / 2
    body, hip = Solid(), point(0, 0)
    shoulder = heading(chance.uniform(45, 68) if sitting else chance.normal(2, 6)) * (0.85 if sitting else 1)
    head = shoulder + heading(build.neck_angle + chance.normal(25 * (sitting or lying), 13)) * build.neck
    body.limb([shoulder, head], [build.girth * 0.75, build.head * 0.8])
    _add_head(body, build, head, chance)
    if not only_head:
        body.limb([hip, shoulder], [build.girth * (1.3 if sitting else 1), build.girth])
        if lying:
            _add_folded_legs(body, build, shoulder, chance)
        else:
            _add_legs(body, build, shoulder, sitting, chance)
        _add_tail(body, build, chance)
        if build.extra == "hump":
            body.ball(point(0.5, 0.3), 0.32)
    yaw = chance.normal(0, 22) if chance.random() < 0.7 else chance.uniform(30, 100)
    caption = name + (" head" if only_head else " sitting" if sitting else " lying" if lying else "")
    return Naming(caption, (name, "animal")), body.shadow(size, yaw, chance.normal(4, 7))


def _add_head(body: Solid, build: Build, head: Point, chance: Generator) -> None:
    turn = chance.normal(0, 20) if chance.random() < 0.7 else chance.uniform(50, 90)
    gaze, across = heading(chance.normal(-20, 16), turn), heading(0, turn + 90)
    nose = head + gaze * build.snout
    body.limb([head, nose], [build.head, build.head * (0.3 if build.ear > 0.15 else 0.5)])
    for side in (across, -across):
        root = head + side * build.head * 0.6 + point(-0.03, build.head * 0.65)
        pricked = heading(chance.normal(100, 14)) + side * 0.3
        tip = root + (heading(-100) * 1.3 + side * 0.7 if build.extra == "drop ears" else pricked) * build.ear
        body.limb([root, (root + tip) / 2, tip], np.array([1, 0.9, 0.3 if build.ear > 0.12 else 0.8]) * build.ear_girth)
        if build.extra == "horns":
            body.limb([root, root + side * 0.18, root + side * 0.22 + point(0.05, 0.18)], [0.04, 0.03, 0.01])
        elif build.extra == "antlers":
            for step in range(3):
                beam = root + (side * 0.12 + point(-0.08, 0.17)) * (step + 1)
                body.limb([root, beam, beam + heading(chance.normal(55, 20)) * 0.2], [0.025, 0.022, 0.01])
        elif build.extra == "trunk":
            body.limb([head + side * 0.5 + point(-0.15, 0.08), head + side * 0.4 + point(-0.15, -0.25)], [0.33, 0.2])
            body.limb([nose + side * 0.15 + point(0, -0.15), nose + side * 0.2 + point(0.4, -0.3)], [0.05, 0.015])
    if build.extra == "trunk":
        curl = chance.normal(0, 22)
        steps = np.cumsum([heading(-60 + curl * step) * 0.27 for step in range(4)], axis=0)
        body.limb([nose, *(nose + steps)], [0.2, 0.13, 0.1, 0.08, 0.06])
    elif build.extra == "mane":
        body.limb([head + point(-0.08, 0), head + point(-0.22, -0.2)], [0.31, 0.32])
    elif build.extra == "nose horn":
        body.limb([nose, nose + heading(65) * 0.4], [0.09, 0.01])


def _add_legs(body: Solid, build: Build, shoulder: Point, sitting: bool, chance: Generator) -> None:
    stride = chance.choice([5, 14, 26])
    for side in (1, -1):
        offset = point(0, 0, side * build.girth * 0.5)
        for top, hind in ((shoulder + offset, False), (offset, True)):
            swing = chance.normal(-90, 5 if sitting else stride)
            reach = top[1] + build.girth * 1.2 if sitting else build.leg
            if sitting and hind:
                knee, foot = top + point(0.25, -0.05), top + point(0.1, -build.girth * 1.15)
            else:
                knee = top + heading(swing - 12 * hind) * reach * 0.58
                foot = knee + heading(swing + chance.normal(8 * hind, stride / 2)) * reach * 0.42
            thigh = max(build.girth * (0.75 if hind else 0.5), build.leg_girth)
            toe = foot + point(build.leg_girth * (3 if sitting and hind else 0.8), 0)
            body.limb(
                [top, knee, foot, toe], [thigh, build.leg_girth * 1.15, build.leg_girth * 0.85, build.leg_girth * 0.7]
            )


def _add_folded_legs(body: Solid, build: Build, shoulder: Point, chance: Generator) -> None:
    for side in (1, -1):
        for top, reach in ((shoulder, 0.8), (point(0, 0), 0.5)):
            elbow = top + point(0, build.leg_girth - build.girth, side * build.girth * 0.7)
            paw = elbow + heading(0, side * chance.normal(10, 12)) * build.leg * reach
            body.limb([top, elbow, paw], [build.girth * 0.7, build.leg_girth * 1.3, build.leg_girth])


def _add_tail(body: Solid, build: Build, chance: Generator) -> None:
    angle, curl = build.tail_angle + chance.normal(0, 12), chance.normal(0, 18)
    root = heading(165) * build.girth * 0.85
    steps = np.cumsum([heading(angle + curl * (step - 1)) * build.tail / 3 for step in range(3)], axis=0)
    bushy = build.tail < 1.4 and build.tail_girth > 0.08
    taper = [0.6, 1, 1, 0.4] if bushy else [1.3, 0.9, 0.6, 0.3] if build.tail > 1.2 else [1.1, 1, 0.9, 0.7]
    body.limb([root, *(root + steps)], np.array(taper) * build.tail_girth)
