"""Birds at rest and in flight, and things seen with both wings spread."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ai_inkblot.training.names import Naming
from ai_inkblot.training.solids import Mask, Solid, heading, point


class Bird(NamedTuple):
    tilt: float
    girth: float
    neck: float
    head: float
    beak: float
    tail: float
    tail_angle: float
    leg: float


_BIRDS = {
    "bird": Bird(35, 0.42, 0.42, 0.27, 0.22, 0.95, 205, 0.35),
    "crow": Bird(30, 0.36, 0.45, 0.22, 0.38, 0.9, 205, 0.42),
    "eagle": Bird(62, 0.42, 0.5, 0.24, 0.2, 0.9, 240, 0.25),
    "duck": Bird(5, 0.42, 0.7, 0.24, 0.36, 0.45, 155, 0.1),
    "goose": Bird(12, 0.42, 1.15, 0.17, 0.28, 0.45, 175, 0.35),
    "swan": Bird(0, 0.42, 1.4, 0.14, 0.26, 0.55, 145, 0),
    "chicken": Bird(15, 0.52, 0.75, 0.2, 0.14, 0.75, 125, 0.42),
    "heron": Bird(30, 0.3, 1.1, 0.12, 0.5, 0.45, 215, 1.3),
    "penguin": Bird(85, 0.45, 0.5, 0.27, 0.27, 0.45, 235, 0.08),
}
# Half an outline each, from the shoulder round to the hip.
_WINGS = {
    "bat": [(0.1, 0.2), (0.45, 0.2), (0.8, 0.55), (1.3, 0.42), (1.75, -0.05), (1.35, 0.02), (1.15, -0.3), (0.85, -0.1),
            (0.58, -0.42), (0.35, -0.25), (0.1, -0.55)],
    "butterfly": [(0.05, 0.15), (0.45, 0.68), (0.95, 0.9), (1.15, 0.75), (1, 0.25), (0.62, -0.02), (0.85, -0.3),
                  (0.75, -0.7), (0.42, -0.82), (0.05, -0.25)],
    "moth": [(0.08, 0.3), (0.6, 0.35), (1.2, 0.15), (1.5, -0.15), (1.15, -0.38), (0.8, -0.35), (0.62, -0.62),
             (0.3, -0.6), (0.08, -0.3)],
    "eagle": [(0.1, 0.25), (0.7, 0.55), (1.7, 0.6), (1.45, 0.42), (1.68, 0.36), (1.38, 0.25), (1.5, 0.1), (1.1, 0),
              (0.6, -0.15), (0.15, -0.25), (0.36, -0.85), (0, -0.92)],
    "bird": [(0.1, 0.25), (0.65, 0.55), (1.6, 0.2), (0.75, 0.08), (0.12, -0.2), (0.25, -0.85), (0, -0.7)],
    "angel": [(0.1, 0.25), (0.5, 0.7), (1.1, 0.85), (1, 0.3), (0.65, -0.1), (0.18, -0.1), (0.5, -1.25), (0, -1.3)],
}  # fmt: skip


def bird(chance: Generator, size: int) -> tuple[Naming, Mask]:
    name = "bird" if chance.random() < 0.3 else str(chance.choice(list(_BIRDS)))
    build = Bird(*(value * chance.lognormal(0, 0.1) for value in _BIRDS[name]))
    flying = name in {"bird", "crow", "eagle", "goose"} and chance.random() < 0.4
    body, rump = Solid(), point(0, 0)
    breast = heading(chance.normal(10 if flying else build.tilt, 8)) * 0.6
    head = breast + heading(chance.normal(15 if flying else 70, 12)) * build.neck
    body.limb([rump, breast], [build.girth * 0.8, build.girth])
    bow = point(chance.normal(0, 0.12) * build.neck, 0)
    body.limb([breast, (breast + head) / 2 + bow, head], [build.girth * 0.7, build.head * 0.8, build.head * 0.75])
    body.ball(head, build.head)
    bill = head + heading(chance.normal(-8, 14)) * (build.head + build.beak)
    body.limb([head, bill], [build.head * 0.55, 0.05 if name == "duck" else 0.012])
    tail = heading(chance.normal(185 if flying else build.tail_angle, 9)) * (build.tail + 0.15)
    body.limb([rump, tail], [build.girth * 0.7, 0.25 if name == "chicken" else chance.uniform(0.03, 0.12)])
    lift = chance.uniform(-25, 75)
    for side in (1, -1):
        if flying:
            span = point(chance.normal(0, 0.2), np.sin(np.radians(lift)), side * np.cos(np.radians(lift)))
            edge = [(0.15, 0), (0.35, 0.8), (-0.25, 1.9), (-0.45, 1.2), (-0.5, 0.6), (-0.55, 0)]
            body.sheet([breast + point(forward, 0) + span * out for forward, out in edge])
        elif build.leg:
            foot = point(chance.normal(0.2, 0.1), -build.girth * 0.8 - build.leg, side * 0.15)
            body.limb([point(0.15, 0, side * 0.15), foot, foot + point(0.2, 0)], [0.06, 0.03, 0.025])
    mask = body.shadow(size, chance.normal(0, 28), chance.normal(0, 30 if flying else 7))
    return Naming(f"{name} flying" if flying else name, tuple(dict.fromkeys([name, "bird"]))), mask


def spread_wings(chance: Generator, size: int) -> tuple[Naming, Mask]:
    name = str(chance.choice(list(_WINGS)))
    wing = np.array(_WINGS[name]) * chance.lognormal(0, 0.15, 2)
    wing += chance.normal(0, 0.045, wing.shape)
    wing[:, 1] += wing[:, 0] * chance.normal(0, 0.25)
    body, girth = Solid(), chance.uniform(0.07, 0.12) if name == "butterfly" else chance.uniform(0.13, 0.21)
    body.limb([point(0, 0.25), point(0, -0.2), point(0, -0.55)], [girth, girth * 1.1, girth * 0.4])
    body.ball(point(0, 0.55 if name == "angel" else 0.4), 0.18 if name == "angel" else girth * 0.85)
    reach = chance.uniform(0.25, 0.5)
    for side in (1, -1):
        body.sheet(np.pad(wing * (side, 1), ((0, 0), (0, 1))))
        if name == "bat":
            body.limb([point(side * 0.08, 0.45), point(side * 0.16, 0.7)], [0.07, 0.012])
            body.limb([point(side * 0.08, -0.4), point(side * 0.16, -0.75)], [0.04, 0.02])
        elif name in {"butterfly", "moth"}:
            body.limb([point(0, 0.4), point(side * reach * 0.6, 0.45 + reach)], [0.025, 0.02])
    caption = name if name in {"butterfly", "moth"} else f"{name} with wings spread"
    return Naming(caption, (name, "wings")), body.shadow(size, chance.normal(0, 12))
