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


def _rim(stain: Stain, mottle: Field) -> Field:
    """The dark line where pigment gathers along parts of a drying edge."""
    return (1 - ramp(stain.edge, 0.6, 1.05)) * ramp(mottle, -0.5, 1)


def _runs(stain: Stain, chance: Chance) -> Field:
    """Noise combed from the middle of each mass toward its edge, the way that wet ink runs."""
    rows, columns = 224, 112
    hill = np.asarray(stain.shape, dtype=np.float32)[:, stain.shape.width // 2 :]
    down, across = np.gradient(resampled(resampled(hill, 14, 7), rows, columns))
    across -= np.float32(0.8)  # Where the ink lies level, it runs away from the fold.
    slope = np.hypot(down, across) + np.float32(0.01)
    noise = resampled(chance.grid(150, 75), rows, columns)
    y, x = np.indices((rows, columns), dtype=np.float32)
    total = np.zeros_like(noise)
    for distance in range(-6, 7, 2):
        row = np.clip(y + 0.5 + distance * down / slope, 0, rows - 1).astype(np.intp)
        column = np.clip(x + 0.5 + distance * across / slope, 0, columns - 1).astype(np.intp)
        total += noise.take(row * columns + column)
    return unfolded(total / np.float32(2.5), stain.size)


def _solid(stain: Stain, chance: Chance) -> Field:
    """Thick black ink, thinning here and there toward the edges."""
    mottle = _mottle(stain, chance, fade=0.8)
    thin = ramp(0.6 * mottle + 2 * (0.8 - stain.depth) + 2.5 * (0.7 - stain.tone), 0, 2.2)
    return np.asarray(stain.cover * (0.79 + 0.13 * stain.tone - 0.035 * mottle - 0.4 * thin))


def _wash(stain: Stain, chance: Chance) -> Field:
    """Thinned ink in cloudy greys."""
    mottle = _mottle(stain, chance)
    clots = 0.08 * mottle + 0.1 * ramp(mottle, 0.5, 0.9)
    return np.asarray(stain.cover * (0.16 + 0.5 * stain.tone + 0.1 * stain.depth + clots + 0.16 * _rim(stain, -mottle)))


def _streaked(stain: Stain, chance: Chance) -> Field:
    """Dragged outward by the hand that smoothed the paper."""
    size = stain.size
    streaks = resampled(clouds(chance, 44, 5, 3, 1), size, size // 2)
    bend = resampled(clouds(chance, 4, 3, 1), size, size // 2) * 0.02 + np.linspace(0, chance.within(0.25), size // 2)
    rows = np.arange(size)[:, None] + bend * size
    above, columns = np.floor(rows).astype(np.intp), np.arange(size // 2)
    share = (rows - above).astype(np.float32)
    half = streaks[above % size, columns] * (1 - share) + streaks[(above + 1) % size, columns] * share
    mottle = _mottle(stain, chance, octaves=4)
    shade = (0.03 + 0.07 * ramp(-mottle, -1, 1)) * np.hstack([half[:, ::-1], half]) + 0.07 * mottle
    return np.asarray(stain.cover * (0.33 + 0.5 * stain.tone + shade + 0.1 * _rim(stain, mottle)))


def _veined(stain: Stain, chance: Chance) -> Field:
    """Ridges drawn up as the wet halves were pulled apart."""
    mottle = _mottle(stain, chance, octaves=3)
    wet = ramp(stain.depth + 0.2 * mottle, 0.35, 1)
    ridges = ramp(_runs(stain, chance), -1, 1.3)
    return np.asarray(stain.cover * (0.42 + 0.48 * stain.tone - 0.04 * mottle + (0.2 + wet) * (0.36 * ridges - 0.22)))


def _bled(stain: Stain, chance: Chance) -> Field:
    """Black on paper that was damp in places, where a grey halo crept along the fibres."""
    damp = ramp(_mottle(stain, chance, 6, 3, 2), -1.1, 0.9)
    mottle = _mottle(stain, chance, 14, 7, 5, 0.9)
    creep = stain.depth * (1 + 0.25 * mottle) * damp
    halo = ramp(creep, 0.05, 0.12) * (0.07 + 0.75 * np.minimum(creep, 0.6))
    core = (
        stain.cover * (0.5 + 0.42 * stain.tone + 0.03 * mottle) * (1 - 0.5 * damp * (1 - ramp(stain.depth, 0.1, 0.8)))
    )
    return np.asarray(halo + core * (1 - halo))


def _dry(stain: Stain, chance: Chance) -> Field:
    """Too little ink, so the tooth of the paper shows through."""
    tooth = resampled(clouds(chance, 130, 170, 2, 1.3), stain.size, stain.size)
    bare = ramp(tooth + 0.8 * _mottle(stain, chance, octaves=4) - 1.8 * stain.depth, -2.3, 1.6)
    return np.asarray(stain.cover * (0.64 + 0.36 * stain.tone) * (1 - 0.8 * bare))


def _pooled(stain: Stain, chance: Chance) -> Field:
    """Puddles that dried in stages, each leaving a tide line."""
    mottle = _mottle(stain, chance, 7, 4, 6, 0.6)
    level = 0.33 * mottle + 0.7 * stain.depth + 0.7 * stain.tone
    shade = 0.24 + 0.33 * stain.tone + 0.25 * _rim(stain, -mottle)
    for tide in (0.85, 1.3):
        shade = shade + ramp(level, tide - 0.05, tide) * (0.26 - 0.11 * ramp(level, tide, tide + 0.3))
    return np.asarray(stain.cover * shade)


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
    crease = chance.between(0.1, 0.35) * np.exp(-((from_fold / 0.004) ** 2)) + chance.within(0.14) * np.exp(
        -((from_fold / 0.025) ** 2)
    )
    uneven = resampled(clouds(chance, 5, 5, 2), size, size)  # One half always takes more ink than the other.
    grain = resampled(chance.grid(320, 320), size, size)
    ink = ink * (1 + crease + 0.045 * uneven + 0.09 * grain * (1.05 - ink))
    return np.asarray(np.clip(ink, 0, 0.97), dtype=np.float32)
