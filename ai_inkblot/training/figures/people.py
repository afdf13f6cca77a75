"""People in poses, and heads in profile."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ai_inkblot.training.names import Naming
from ai_inkblot.training.solids import Mask, Point, Solid, heading, point


class Pose(NamedTuple):
    """Degrees above forward; each pair is the upper and the lower half of a limb."""

    spine: float
    legs: tuple[tuple[float, float], tuple[float, float]]
    arms: tuple[tuple[float, float], tuple[float, float]]
    looseness: float = 9
    spread: float = 0  # How far the limbs go out sideways; such a pose is seen from the front.
    alias: str = "person"


_POSES = {
    "standing": Pose(90, ((-90, -90), (-90, -90)), ((-90, -80), (-90, -85)), 5, spread=10),
    "walking": Pose(87, ((-68, -80), (-105, -120)), ((-110, -90), (-70, -45))),
    "running": Pose(72, ((-25, -105), (-125, -175)), ((-150, -70), (-45, 40)), 12, alias="runner"),
    "sitting": Pose(92, ((0, -90), (3, -80)), ((-75, -10), (-70, 0))),
    "sitting down": Pose(95, ((35, -45), (5, -5)), ((-50, 0), (-110, -100))),
    "kneeling": Pose(88, ((-80, 180), (-10, -90)), ((-70, 10), (-80, -40))),
    "praying": Pose(78, ((-30, 180), (-32, 180)), ((-60, 50), (-60, 50)), 7),
    "bending": Pose(25, ((-85, -100), (-75, -105)), ((-75, -55), (-85, -65)), 13),
    "crouching": Pose(55, ((10, -120), (5, -125)), ((-55, -20), (-70, -50))),
    "lying down": Pose(160, ((5, -5), (25, -30)), ((-30, 0), (-20, 10))),
    "reaching": Pose(80, ((-80, -92), (-105, -110)), ((15, 25), (-20, 10)), 14),
    "kicking": Pose(105, ((5, 5), (-95, -95)), ((-160, -130), (-10, 30)), 12),
    "dancing": Pose(90, ((-85, -90), (-135, -160)), ((50, 80), (160, 130)), 26, alias="dancer"),
    "jumping": Pose(90, ((-90, -95), (-90, -100)), ((90, 90), (90, 90)), 12, spread=40),
    "with arms out": Pose(90, ((-90, -90), (-90, -90)), ((-90, -90), (-90, -90)), 6, spread=65),
}


def posed_person(chance: Generator, size: int) -> tuple[Naming, Mask]:
    doing = str(chance.choice(list(_POSES)))
    pose = _POSES[doing]
    who = str(chance.choice(["person", "man", "woman", "child", "giant"], p=[0.36, 0.25, 0.28, 0.06, 0.05]))
    girth = chance.uniform(0.8, 1.5) * (1.9 if who == "giant" else 1)
    head_radius = chance.uniform(0.21, 0.3) * (1.45 if who == "child" else 1)

    def bend(angle: float, out: float = 0) -> Point:
        return heading(angle + chance.normal(0, pose.looseness), out * chance.uniform(0.6, 1.3))

    body, hip, spine = Solid(), point(0, 0), bend(pose.spine)
    chest, head = hip + spine * 0.85, hip + spine * (1.17 + head_radius)
    body.limb([chest, head], [0.1 * girth, 0.09])
    body.ball(head, head_radius)
    for side, leg, arm in zip((1, -1), pose.legs, pose.arms, strict=True):
        top, shoulder = hip + point(0, 0, side * 0.12 * girth), chest + point(0, 0.08, side * 0.25 * girth**0.7)
        body.limb([top, hip + spine * 0.4, chest + point(0, 0, side * 0.1)], np.array([0.2, 0.19, 0.22]) * girth)
        knee = top + bend(leg[0], side * min(pose.spread, 25) * 0.7) * 0.8
        shin = bend(leg[1], side * min(pose.spread, 20) * 0.5)
        ankle = knee + shin * 0.78
        toe = ankle + point(-shin[1], shin[0], side * 0.3) * 0.24
        body.limb([top, knee, ankle, toe], np.array([0.18, 0.12, 0.07, 0.05]) * girth)
        elbow = shoulder + bend(arm[0], side * pose.spread) * 0.55
        hand = elbow + bend(arm[1], side * pose.spread) * 0.58
        body.limb([shoulder, elbow, hand], np.array([0.11, 0.08, 0.06]) * girth)
        if who == "woman":
            body.limb([hip + spine * 0.3, knee + shin * chance.uniform(0, 0.3)], [0.16 * girth, 0.33])
    if who == "woman":
        body.limb([head, head + point(-0.25, chance.uniform(-0.4, 0.25))], [head_radius, 0.14])
    elif who == "man" and chance.random() < 0.3:
        body.limb([head + point(-0.36, 0.17), head + point(0.36, 0.17)], [0.04, 0.04])
        body.limb([head, head + point(0, 0.28)], [0.2, 0.19])
    yaw = chance.normal(90, 20) if pose.spread else chance.normal(0, 22)
    things = tuple(dict.fromkeys([who, pose.alias, "person"]))
    return Naming(f"{who} {doing}", things), body.shadow(size, yaw, chance.normal(0, 6))


def profile(chance: Generator, size: int) -> tuple[Naming, Mask]:
    who = str(
        chance.choice(["face", "man", "woman", "witch", "baby", "old man"], p=[0.45, 0.17, 0.17, 0.08, 0.05, 0.08])
    )
    nose = chance.uniform(0.14, 0.36) * {"witch": 2.2, "baby": 0.5, "old man": 1.3}.get(who, 1)
    chin = chance.uniform(-0.1, 0.1) + (0.25 if who == "witch" else 0)
    mouth = chance.choice([0.07, 0.1, 0.35])
    outline = np.array([
        (0.55, 0.8), (0.8, 0.4), (0.82, 0.22), (0.73, 0.08), (0.8 + nose, -0.25), (0.78 + nose, -0.33), (0.78, -0.38),
        (0.85, -0.5), (0.83 - mouth, -0.57), (0.82, -0.66), (0.74, -0.74), (0.8 + chin, -0.9), (0.68 + chin, -1.02),
        (0.25, -0.93), (0.14, -1.25), (-0.5, -1.2), (-0.45, -0.6), (0, 0.6),
    ])  # fmt: skip
    head = Solid()
    head.sheet(np.pad(outline + chance.normal(0, 0.015, outline.shape), ((0, 0), (0, 1))))
    head.ball(point(-0.07, 0.2), chance.uniform(0.8, 0.9) * (1.08 if who == "baby" else 1))
    if who == "woman":
        head.limb([point(-0.3, 0.3), point(chance.uniform(-1, -0.6), chance.uniform(-1.1, 0.9))], [0.7, 0.4])
    elif who == "witch":
        head.sheet([point(-1.5, 0.3), point(1.4, 0.75), point(0.6, 0.85), point(-0.6, 2.3), point(-0.8, 0.65)])
    elif who == "old man":
        head.limb([point(0.4, -0.6), point(chance.uniform(0.5, 1), -1.45)], [0.38, 0.1])
    if chance.random() < 0.35:
        head.limb([point(-0.7, -1.75), point(0.2, -1.8)], [0.55, 0.5])
    things = ("face", "head", "profile") if who == "face" else (who, "face", "head")
    return Naming(f"{who} in profile", things), head.shadow(size)
