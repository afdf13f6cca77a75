"""Figures that we draw ourselves: the things people report most, in poses and from sides that icons lack."""

from collections.abc import Iterator

import numpy as np

from ai_inkblot.training.figures.beasts import four_legged
from ai_inkblot.training.figures.people import posed_person, profile
from ai_inkblot.training.figures.winged import bird, spread_wings
from ai_inkblot.training.names import Naming
from ai_inkblot.training.solids import Mask

_COUNTS = ((posed_person, 2400), (profile, 500), (four_legged, 3000), (bird, 1400), (spread_wings, 700))


def drawn_figures(size: int) -> Iterator[tuple[Naming, Mask]]:
    chance = np.random.default_rng(0)
    for draw, count in _COUNTS:
        for _ in range(count):
            yield draw(chance, size)
