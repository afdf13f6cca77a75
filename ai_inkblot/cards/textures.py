"""How ink dries. Each texture turns a stain into darkness, from 0 for paper to 1 for black."""

from collections.abc import Callable

import numpy as np

from ai_inkblot.cards.chance import Chance, Field
from ai_inkblot.cards.fields import clouds, ramp, resampled, unfolded
from ai_inkblot.cards.press import Stain


def _mottle(
    stain: Stain, chance: Chance, rows: int = 8, columns: int = 4, octaves: int = 5, fade: float = 0.7
) -> Field:
    """Noise that the two halves share."""
    return unfolded(clouds(chance, rows, columns, octaves, fade), stain.size)


def _rim(stain: Stain) -> Field:
    """The dark line where pigment gathers at a drying edge."""
    return 1 - ramp(stain.edge, 0.6, 1.05)


def _solid(stain: Stain, chance: Chance) -> Field:
    """Thick black ink, thinning here and there toward the edges."""
    mottle = _mottle(stain, chance)
    thin = ramp(mottle + 2.5 * (0.75 - stain.depth), 0.7, 2.2)
    return stain.cover * (0.8 + 0.16 * stain.tone - 0.035 * mottle - 0.36 * thin)


def _wash(stain: Stain, chance: Chance) -> Field:
    """Thinned ink in cloudy greys."""
    mottle = _mottle(stain, chance)
    return stain.cover * (0.17 + 0.55 * stain.tone + 0.09 * mottle + 0.13 * ramp(mottle, 0.6, 0.9) + 0.14 * _rim(stain))


def _streaked(stain: Stain, chance: Chance) -> Field:
    """Dragged outward by the hand that smoothed the paper."""
    size = stain.size
    streaks = resampled(clouds(chance, 44, 4, 3, 0.8), size, size // 2)
    bend = resampled(clouds(chance, 4, 3, 1), size, size // 2) * 0.02 + np.linspace(0, chance.within(0.25), size // 2)
    rows = np.arange(size)[:, None] + bend * size
    above, columns = np.floor(rows).astype(np.intp), np.arange(size // 2)
    share = (rows - above).astype(np.float32)
    half = streaks[above % size, columns] * (1 - share) + streaks[(above + 1) % size, columns] * share
    shade = 0.1 * np.hstack([half[:, ::-1], half]) + 0.07 * _mottle(stain, chance, octaves=3)
    return np.asarray(stain.cover * (0.36 + 0.46 * stain.tone + shade + 0.08 * _rim(stain)))


def _veined(stain: Stain, chance: Chance) -> Field:
    """Ridges drawn up as the wet halves were pulled apart."""
    ridges = 1 - ramp(np.abs(_mottle(stain, chance, 22, 15, 3, 0.5)), 0, 0.6)
    wet = ramp(stain.depth + 0.15 * _mottle(stain, chance, octaves=2), 0.45, 0.95)
    return stain.cover * (0.45 + 0.45 * stain.tone + wet * (0.42 * ridges - 0.28))


def _bled(stain: Stain, chance: Chance) -> Field:
    """Black on damp paper, with a grey halo that crept along the fibres."""
    creep = stain.depth * (1 + 0.3 * _mottle(stain, chance, 12, 6, 5, 0.85))
    halo = ramp(creep, 0.1, 0.17) * (0.13 + 0.45 * np.minimum(creep, 0.7))
    core = ramp(stain.edge, 0.1, 0.9) * (0.55 + 0.3 * stain.tone + 0.12 * creep)
    return halo + core * (1 - halo)


def _dry(stain: Stain, chance: Chance) -> Field:
    """Too little ink, so the tooth of the paper shows through."""
    tooth = resampled(clouds(chance, 110, 110, 2, 0.9), stain.size, stain.size)
    bare = ramp(tooth + 0.8 * _mottle(stain, chance, octaves=3) - 1.6 * stain.depth, -1.2, 0.9)
    return stain.cover * (0.68 + 0.3 * stain.tone) * (1 - 0.72 * bare)


def _pooled(stain: Stain, chance: Chance) -> Field:
    """Puddles that dried in stages, each leaving a tide line."""
    level = 0.3 * _mottle(stain, chance, 7, 4, 5, 0.55) + stain.depth + 0.5 * stain.tone
    shade = 0.3 + 0.25 * stain.tone + 0.3 * _rim(stain)
    for tide in (0.85, 1.2, 1.55):
        shade = shade + ramp(level, tide - 0.03, tide) * (0.25 - 0.15 * ramp(level, tide, tide + 0.22))
    return stain.cover * shade


_TEXTURES: dict[str, Callable[[Stain, Chance], Field]] = {
    "solid": _solid,
    "wash": _wash,
    "streaked": _streaked,
    "veined": _veined,
    "bled": _bled,
    "dry": _dry,
    "pooled": _pooled,
}
TEXTURES = tuple(_TEXTURES)


def texture_of(seed: int) -> str:
    return Chance(seed, "texture").weighted(dict(zip(TEXTURES, (4, 4, 3, 2, 2, 2, 3), strict=True)))


def darkness(stain: Stain, seed: int, texture: str) -> Field:
    chance, size = Chance(seed, "ink"), stain.size
    ink = _TEXTURES[texture](stain, chance)
    from_fold = np.abs(np.arange(size, dtype=np.float32) - (size - 1) / 2) / size
    crease = 0.3 * np.exp(-((from_fold / 0.005) ** 2)) + chance.within(0.14) * np.exp(-((from_fold / 0.025) ** 2))
    uneven = resampled(clouds(chance, 5, 5, 2), size, size)  # One half always takes more ink than the other.
    return np.asarray(np.clip(ink * (1 + crease + 0.04 * uneven), 0, 0.98), dtype=np.float32)
