"""Sets of blends and continua, with their weights in the manifest."""

import hashlib
import math
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from importlib.metadata import version
from itertools import product
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.textures import texture_of
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.study.stimuli.blends import VERSION, blended_blot, thing_named
from ai_inkblot.study.stimuli.measures import GRID, Form, measure_picture
from ai_inkblot.study.stimuli.sets import CONTROLS, MANIFEST, Where, check_amount, check_options, check_unused, staged

MOST_THINGS = 5
MOST_STEPS = 101
_DECIMALS = 6

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Blend:
    """A row of the manifest. A figure is some things and a seed, and the weights give it its forms."""

    path: Path
    figure: str
    seed: int
    texture: str
    weights: dict[str, float]
    measured: Form


def continuum(first: str, second: str, steps: int = 7) -> list[dict[str, float]]:
    """Equal steps from all of the first thing to all of the second."""
    if steps not in range(2, MOST_STEPS + 1):
        raise InkblotError(f"A continuum cannot have {steps} steps; give 2 to {MOST_STEPS}.")
    return [shares_of([(first, steps - 1 - step), (second, step)]) for step in range(steps)]


def shares_of(parts: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Things and their proportions, as weights that sum to 1 and that a manifest holds exactly."""
    named = [(thing_named(text), weight) for text, weight in parts]
    weights = dict(named)
    if len(weights) < len(named) or not 2 <= len(weights) <= MOST_THINGS:
        listed = ", ".join(name for name, _ in named[: MOST_THINGS + 1]) or "nothing"
        raise InkblotError(f"Cannot blend {listed}; name 2 to {MOST_THINGS} things, each once.")
    total = sum(weights.values())
    if min(weights.values()) < 0 or not 0 < total < math.inf:
        raise InkblotError("A blend's weights cannot be negative, endless or all 0; give weights such as 0.7 and 0.3.")
    if abs(total - 1) < MOST_THINGS * 10**-_DECIMALS:
        total = 1  # They were rounded before, and a second rounding must not move them.
    return {name: round(weight / total, _DECIMALS) for name, weight in weights.items()}


def make_blend(weights: Weights, seed: int = 0, *, size: int = GRID, texture: str | None = None) -> Image.Image:
    """One blot, from weights such as {"bat": 0.7, "moth": 0.3}."""
    check_options([], seed, size, texture)
    return blended_blot(shares_of(weights.items()), seed, size, texture or texture_of(seed))


def make_blends(
    out: Where,
    design: Iterable[Weights],
    *,
    count: int = 1,
    seed: int = 0,
    size: int = GRID,
    texture: str | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> list[Blend]:
    """Writes each blend of the design with `count` seeds, in order from `seed`, and manifest.csv."""
    out, blends = Path(out).expanduser(), _distinct(design)
    check_options([], seed, size, texture)
    check_amount(total := count * len(blends))
    check_unused(out, overwrite)
    # In order, a file's number would tell a participant its weights.
    numbers = Chance(seed, f"names {blends}").shuffled(range(1, total + 1))
    jobs = zip(numbers, product(blends, range(seed, seed + count)), strict=True)
    made = []
    with staged(out) as stage:
        for number, (weights, its_seed) in tqdm(
            jobs, total=total, unit="blot", disable=not progress or None, leave=False
        ):
            name, kind = f"blot-{number:04}.png", texture or texture_of(its_seed)
            picture = blended_blot(weights, its_seed, size, kind)
            picture.save(stage / name)
            figure = "-".join([*weights, str(its_seed)])
            made.append(Blend(out / name, figure, its_seed, kind, weights, measure_picture(picture)))
        _write_manifest(stage, made, size)
    return made


def _distinct(design: Iterable[Weights]) -> list[dict[str, float]]:
    """The same things always come in the order in which they were first named, so each keeps its column."""
    orders: dict[frozenset[str], list[str]] = {}
    blends = {}
    for given in design:
        weights = shares_of(given.items())
        ordered = {name: weights[name] for name in orders.setdefault(frozenset(weights), list(weights))}
        blends[tuple(ordered.items())] = ordered
    return list(blends.values())


def _write_manifest(folder: Path, made: list[Blend], size: int) -> None:
    slots = max(len(each.weights) for each in made)
    release = version("ai-inkblot")

    def row(each: Blend) -> list[object]:
        parts = [cell for part in each.weights.items() for cell in part]
        spare = [None] * (2 * slots - len(parts))
        digest = hashlib.sha256((folder / each.path.name).read_bytes()).hexdigest()
        origin = [each.path.name, VERSION, each.figure, each.seed, each.texture]
        return [*origin, *parts, *spare, *astuple(each.measured), size, digest, release]

    header = ["image", "generator", "figure", "seed", "texture"]
    header += [f"{column}_{slot}" for slot in range(1, slots + 1) for column in ("thing", "weight")]
    header += [*(f"measured_{control}" for control in CONTROLS), "size", "sha256", "version"]
    write_csv(folder / MANIFEST, header, map(row, made))
