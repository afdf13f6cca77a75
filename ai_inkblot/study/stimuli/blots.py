"""A blot made to measure: a figure is swirled, frayed and spread, and measured again, until it has the asked form."""

from dataclasses import asdict

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from ai_inkblot.cards.chance import Chance, Field
from ai_inkblot.cards.fields import clouds, ramp, resampled, sampled, unfolded
from ai_inkblot.cards.press import Stain
from ai_inkblot.cards.textures import darkness
from ai_inkblot.errors import InkblotError
from ai_inkblot.study.stimuli.figures import SIDE, Figure, make_figure
from ai_inkblot.study.stimuli.measures import GRID, Form, Mask, measure_ink, measure_picture

VERSION = "form1"  # Any change to what a seed and a form look like needs a new one.
RANGES = {"symmetry": (0.2, 1), "coverage": (0.05, 0.5), "roughness": (0.05, 1), "fragmentation": (1, 20)}
TOLERANCE = {"symmetry": 0.01, "coverage": 0.003, "roughness": 0.015, "fragmentation": 0}
_ATTEMPTS = 5
_ADJUSTMENTS = 14
_FLOW_SIDE = 64
_USUAL_SHADE = 0.8


class OutOfReachError(InkblotError):
    """This seed's figure cannot take the form. Another's may."""

    def __init__(self, seed: int, finding: str) -> None:
        super().__init__(f"Seed {seed}'s figure is not one that {finding}")
        self.finding = finding


def check_form(form: Form) -> None:
    for name, value in asdict(form).items():
        low, high = RANGES[name]
        if not low <= value <= high:
            raise InkblotError(f"A blot cannot have {name} {value:g}; ask for {low:g} to {high:g}.")
    if form.fragmentation % 1:
        raise InkblotError(f"A blot cannot be in {form.fragmentation:g} pieces; give fragmentation as a whole number.")


def blot_with_form(asked: Form, seed: int, size: int, texture: str) -> tuple[Image.Image, Form]:
    """The picture and what it measures, which is within TOLERANCE of what was asked."""
    tried = []
    for attempt in range(_ATTEMPTS):
        mould = _Mould(seed, asked, attempt)
        ink, tone = mould.fit(size)
        picture = _inked(ink, tone, seed, size, texture, is_mirrored=asked.symmetry == 1)
        tried.append(measured := measure_picture(picture))
        if _miss(asked, measured) <= 1:
            return picture, measured
    nearest = min(tried, key=lambda measured: _miss(asked, measured))
    wanted = ", ".join(f"{name} {value:g}" for name, value in asdict(asked).items())
    missed = " and ".join(
        f"{name} {getattr(nearest, name):.3g}" for name, by in _misses(asked, nearest).items() if by > 1
    )
    raise OutOfReachError(seed, f"can have {wanted} together (the nearest had {missed}); ask for milder values.")


def _misses(asked: Form, measured: Form) -> dict[str, float]:
    """In units of the tolerance."""
    return {
        name: abs(getattr(asked, name) - getattr(measured, name)) / (room or 0.1) for name, room in TOLERANCE.items()
    }


def _miss(asked: Form, measured: Form) -> float:
    return max(_misses(asked, measured).values())


class _Mould:
    """Everything random about one try at a blot. Only the strengths of the swirl and the fray are left to find."""

    def __init__(self, seed: int, asked: Form, attempt: int) -> None:
        self._asked = asked
        figure = make_figure(seed, asked.coverage, int(asked.fragmentation), Chance(seed, f"pieces {attempt}"))
        # A clean outline needs the figure's own small corners taken off.
        blur = (0.6 + 0.12 / asked.roughness) * (1 + attempt / 3)
        self._figure = figure._replace(depth=ndimage.gaussian_filter(figure.depth, blur))
        self._current = _current(Chance(seed, f"swirl {attempt}"))
        chance = Chance(seed, "fray")
        self._mirrored, self._lopsided = (unfolded(_fray(chance), GRID) for _ in range(2))
        self._lopsided[:, : GRID // 2] = self._mirrored[:, : GRID // 2]
        self._gap = 4 + 16 * ramp(unfolded(clouds(chance, 12, 6, 2), GRID), -1.2, 1.5)

    def fit(self, size: int) -> tuple[Mask, Field]:
        asked = self._asked
        swirl, fray, spare = 0.25 * (1 - asked.symmetry), 9 * asked.roughness**0.7, 0.0
        tries = []
        for step in range(_ADJUSTMENTS):
            ink, tone = self._cast(swirl, fray, asked.coverage + spare)
            # A small picture loses fine detail, which has to be made up for.
            got = measure_ink(ink) if size >= GRID else measure_picture(_picture(_cover(ink, size), _USUAL_SHADE))
            tries.append((_miss(asked, got), ink, tone))
            misses = [miss for miss, *_ in tries]
            is_stuck = step > 3 and min(misses[-3:]) > max(2, 0.9 * min(misses[:-3]))
            if misses[-1] < 0.4 or is_stuck:
                break
            pace = 0.9**step
            swirl = min(0.8, swirl * _correction(1 - asked.symmetry, 1 - got.symmetry) ** pace)
            fray = min(40, fray * _correction(asked.roughness, got.roughness) ** (0.8 * pace))
            spare += asked.coverage - got.coverage
        return min(tries, key=lambda found: found[0])[1:]

    def _cast(self, swirl: float, fray: float, coverage: float) -> tuple[Mask, Field]:
        figure = self._swirled(swirl)
        depth, spine, clearance = (resampled(field, GRID, GRID) for field in figure[:3])
        angle = np.pi / 2 * swirl / (swirl + 0.06)
        noise = self._mirrored.copy()
        right = np.s_[:, GRID // 2 :]
        noise[right] = np.cos(angle) * self._mirrored[right] + np.sin(angle) * self._lopsided[right]
        noise *= fray
        room = clearance - self._gap - 0.5 * fray
        # A soft minimum, which rounds the corners where pieces part.
        limit = room + noise
        height = depth + noise
        level = np.float32(0)
        for _ in range(3):
            field = _soft_minimum(height - level, limit)
            cut = np.quantile(field[::2, ::2], np.clip(1 - coverage, 0.2, 0.99))
            level += cut
        ink = field > cut
        if fray < 1.5:  # Fraying less is not enough for the cleanest outlines.
            ink = ndimage.gaussian_filter(ink.astype(np.float32), 4 * (1.5 - fray)) > 0.5
        ink = (ink | ((spine < 2.5) & (room > 0))) & (clearance > 3.5)
        if not swirl:
            ink[:, : GRID // 2] = ink[:, : GRID // 2 - 1 : -1]
        return _tidied(ink, int(self._asked.fragmentation)), figure.tone

    def _swirled(self, strength: float) -> Figure:
        """Carried along by a current, which neither tears the ink nor changes its area."""
        y, x = np.indices((_FLOW_SIDE, _FLOW_SIDE), np.float32) / (_FLOW_SIDE - 1)
        across, down = self._current
        for _ in range(10):
            x, y = x + strength / 10 * sampled(across, x, y), y + strength / 10 * sampled(down, x, y)
        still_y, still_x = np.indices((_FLOW_SIDE, _FLOW_SIDE), np.float32) / (_FLOW_SIDE - 1)
        moves = [resampled(move.astype(np.float32), SIDE, SIDE) * SIDE for move in (y - still_y, x - still_x)]
        places = np.indices((SIDE, SIDE)) + np.array(moves)
        return Figure(*(ndimage.map_coordinates(field, places, order=1, mode="nearest") for field in self._figure))


def _correction(wanted: float, got: float) -> float:
    return float(np.clip(wanted / max(got, 1e-4), 0.4, 2.5))


def _soft_minimum(first: Field, second: Field) -> Field:
    overlap = np.maximum(28 - abs(first - second), 0)
    return np.asarray(np.minimum(first, second) - overlap * overlap / (4 * 28))


def _fray(chance: Chance) -> Field:
    """Noise for half a card. As on a real blot, some stretches of the outline are cleaner than others."""
    noise = clouds(chance, 26, 13, 4, 0.85)
    return noise * (0.55 + 0.6 * ramp(resampled(clouds(chance, 8, 4, 1), *noise.shape), -1, 1))


def _current(chance: Chance) -> tuple[Field, Field]:
    """Slow eddies that stay on the card, and rise on one side where they sink on the other."""
    eddies = ndimage.gaussian_filter(unfolded(clouds(chance, 4, 2, 1), _FLOW_SIDE), 4)
    window = np.sin(np.linspace(0, np.pi, _FLOW_SIDE))
    down, across = np.gradient((eddies - eddies.mean() + 0.3 * eddies.std()) * np.outer(window, window))
    speed = np.hypot(down, across).mean() * 2
    return down / speed, -across / speed


def _tidied(ink: Mask, pieces: int) -> Mask:
    """Without the specks that fraying throws off, which would count as pieces, or holes too small to see."""
    labels, _ = ndimage.label(ink)  # What hangs on by a corner goes too, as resizing would break it off.
    kept = np.zeros(labels.max() + 1, bool)
    kept[1 + np.argsort(-np.bincount(labels.ravel())[1:], kind="stable")[:pieces]] = True
    holes, _ = ndimage.label(~kept[labels])
    return np.asarray((holes == 0) | (np.bincount(holes.ravel()) < 10)[holes])


def _inked(ink: Mask, tone: Field, seed: int, size: int, texture: str, *, is_mirrored: bool) -> Image.Image:
    """The game's textures, kept darker than middle grey so that they leave the measures alone."""
    cover = _cover(ink, size)
    even = size + size % 2  # A texture is made of two halves.
    blurred = [ndimage.gaussian_filter(ink.astype(np.float32), blur) for blur in (1.5, 11)]
    edge, depth, tone = (resampled(field, even, even) for field in (*blurred, tone))
    shape = Image.fromarray(ink).convert("L").reduce(4)
    shade = darkness(Stain(even, np.ones_like(edge), edge, depth, tone, shape), seed, texture)[:size, :size]
    low, high = np.quantile(shade[cover > 0.5], [0.02, 0.98])
    picture = _picture(cover, 0.55 + 0.42 * ramp(shade, low - 0.05, high))
    if is_mirrored:
        picture.paste(ImageOps.mirror(picture).crop((0, 0, size // 2, size)))
    return picture


def _cover(ink: Mask, size: int) -> Field:
    """1 on ink and 0 on paper, softened only so far that no pixel changes sides."""
    soft = np.float32(0.3) * ink + np.float32(0.7) * ndimage.gaussian_filter(ink.astype(np.float32), 0.55)
    softness = 0.5 * min(1, GRID / size)
    return ramp(resampled(soft, size, size), 0.5 - softness, 0.5 + softness)


def _picture(cover: Field, shade: Field | float) -> Image.Image:
    dark = np.where(cover < 0.5, cover, 0.5 + (2 * cover - 1) * (shade - 0.5))
    return Image.fromarray((255.5 - 255 * dark).astype(np.uint8))
