"""Sets of blots in a crossed design, with their manifest."""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, fields, replace
from importlib.metadata import version
from itertools import count as count_from
from itertools import product
from pathlib import Path
from typing import Any

from PIL import Image
from tqdm import tqdm

from ai_inkblot.cards import TEXTURES, blot, read_image
from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.files import Source, shown
from ai_inkblot.cards.textures import texture_of
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.study.stimuli.blots import VERSION, OutOfReachError, blot_with_form, check_form
from ai_inkblot.study.stimuli.measures import GRID, Form, measure_picture

_MOST_STIMULI = 10_000
_SIZES = (128, 2048)
_SEEDS_TO_TRY = 6  # In a row, before a design is called impossible.
MANIFEST = "manifest.csv"
_OUR_FILES = re.compile(rf"(blot|most|least)-\d{{4,}}\.png|{re.escape(MANIFEST)}")
CONTROLS = tuple(field.name for field in fields(Form))

Where = str | os.PathLike[str]
Levels = float | Iterable[float] | None


@dataclass(frozen=True)
class Stimulus:
    """A row of the manifest. `asked` is None for a game blot, and the last three are filled in by a search."""

    path: Path
    seed: int
    texture: str
    asked: Form | None
    measured: Form
    ambiguity: str | None = None  # "most" or "least".
    entropy: float | None = None
    top: str | None = None


def measure(image: Source) -> Form:
    """The form of any picture of dark ink on light paper, stretched to a square."""
    return measure_picture(read_image(image))


def crossed(
    symmetry: Levels = None, coverage: Levels = None, roughness: Levels = None, fragmentation: Levels = None
) -> list[Form]:
    """Every combination of the levels. A control that is left out keeps its usual value."""
    given = (symmetry, coverage, roughness, fragmentation)
    levels: list[list[Any]] = [
        list(dict.fromkeys(some)) if isinstance(some, Iterable) else [usual if some is None else some]
        for some, usual in zip(given, astuple(Form()), strict=True)
    ]
    forms = []
    for values in product(*levels):
        check_form(form := Form(*values))
        forms.append(replace(form, fragmentation=int(form.fragmentation)))
        check_amount(len(forms))
    return forms


def make_stimulus(form: Form, seed: int = 0, *, size: int = GRID, texture: str | None = None) -> Image.Image:
    """One blot. The seed fixes its figure, and its texture unless one is named."""
    check_options([form], seed, size, texture)
    return blot_with_form(form, seed, size, texture or texture_of(seed))[0]


def make_stimuli(
    out: Where,
    design: Sequence[Form] = (Form(),),
    *,
    count: int = 1,
    seed: int = 0,
    size: int = GRID,
    texture: str | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> list[Stimulus]:
    """Writes `count` figures, each in every form of the design, and manifest.csv.

    Seeds are taken in order from `seed`. One that cannot take every form is passed over, so the design stays whole.
    """
    out = Path(out).expanduser()
    check_options(design, seed, size, texture)
    check_amount(count * len(design))
    check_unused(out, overwrite)
    made: list[Stimulus] = []
    forms, misses = list(enumerate(design)), 0
    # In order, a file's number would tell a participant its form.
    numbers = Chance(seed, f"names {list(map(astuple, design))}").shuffled(range(1, count * len(design) + 1))
    bar = tqdm(total=count * len(design), unit="blot", disable=not progress or None, leave=False)
    with bar, staged(out) as stage:
        for figure in count_from(seed):
            kind, these = texture or texture_of(figure), {}
            try:
                for place, form in forms:
                    picture, measured = blot_with_form(form, figure, size, kind)
                    name = f"blot-{numbers[len(made) + place]:04}.png"
                    picture.save(stage / name)
                    these[place] = Stimulus(out / name, figure, kind, form, measured)
                    bar.update()
            except OutOfReachError as error:
                if (misses := misses + 1) >= (_SEEDS_TO_TRY if not made else 5 * _SEEDS_TO_TRY):
                    raise InkblotError(f"None of seeds {figure - misses + 1} to {figure} {error.finding}") from None
                forms.insert(0, forms.pop(len(these)))  # The hardest first, so that a miss costs little.
                bar.update(-len(these))
                continue
            made += [these[place] for place in sorted(these)]
            misses = 0
            if len(made) == count * len(design):
                break
        write_manifest(stage, made, size)
    return made


def check_options(design: Sequence[Form], seed: int, size: int, texture: str | None) -> None:
    for form in design:
        check_form(form)
    if not 0 <= seed < 10**14:
        raise InkblotError(f"The seed cannot be {seed}; give a whole number of 0 or more, up to 14 digits long.")
    if not _SIZES[0] <= size <= _SIZES[1]:
        raise InkblotError(f"A stimulus cannot be {size} pixels wide; choose a size from {_SIZES[0]} to {_SIZES[1]}.")
    if texture not in (None, *TEXTURES):
        raise InkblotError(f"The texture must be one of {', '.join(TEXTURES)}; choose one or leave it out.")


def check_amount(blots: int) -> None:
    if not 1 <= blots <= _MOST_STIMULI:
        raise InkblotError(f"Cannot make {blots:,} blots in one go; ask for 1 to {_MOST_STIMULI:,}.")


def _earlier_files(out: Path) -> list[Path]:
    return [path for path in sorted(out.glob("*")) if _OUR_FILES.fullmatch(path.name)]


def check_unused(out: Path, overwrite: bool) -> None:
    if not overwrite and (earlier := _earlier_files(out)):
        raise InkblotError(f"{shown(earlier[-1])} already exists; choose another folder or add --overwrite.")


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """A folder whose files replace an earlier set only once all are made."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out, prefix=".unfinished-") as stage:
            yield Path(stage)
            for path in _earlier_files(out):
                path.unlink()
            for path in sorted(Path(stage).iterdir()):
                path.replace(out / path.name)
    except OSError as error:
        raise InkblotError(f"Cannot write to {shown(out)} ({error.strerror}); choose another folder.") from error


def write_manifest(folder: Path, stimuli: list[Stimulus], size: int) -> None:
    """For pictures that lie in the folder."""
    searched = ("ambiguity", "entropy", "top") if stimuli[0].ambiguity else ()
    forms = [f"{which}_{control}" for which in ("asked", "measured") for control in CONTROLS]
    release = version("ai-inkblot")
    rows = (
        (
            *(each.path.name, VERSION if each.asked else blot.USUAL_GENERATOR, each.seed, each.texture),
            *(astuple(each.asked) if each.asked else [None] * len(CONTROLS)),
            *astuple(each.measured),
            *(getattr(each, column) for column in searched),
            *(size, hashlib.sha256((folder / each.path.name).read_bytes()).hexdigest(), release),
        )
        for each in stimuli
    )
    write_csv(
        folder / MANIFEST,
        ("image", "generator", "seed", "texture", *forms, *searched, "size", "sha256", "version"),
        rows,
    )
