"""Blots for experiments: made to measure, or picked for how ambiguous a model finds them."""

import csv
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, fields, replace
from itertools import count as count_from
from itertools import product
from pathlib import Path
from typing import Any

from PIL import Image
from tqdm import tqdm

from ai_inkblot.cards import TEXTURES, blot, make_blot, read_image
from ai_inkblot.cards.files import Source, shown
from ai_inkblot.cards.press import press
from ai_inkblot.cards.shapes import compose
from ai_inkblot.cards.textures import texture_of
from ai_inkblot.errors import InkblotError
from ai_inkblot.spreadsheets import write_csv
from ai_inkblot.study.stimuli_blots import VERSION, OutOfReachError, blot_with_form, check_form
from ai_inkblot.study.stimuli_measures import GRID, Form, measure_ink, measure_picture

__all__ = ["Form", "Stimulus", "crossed", "make_stimuli", "make_stimulus", "measure", "search_stimuli"]

_MOST_STIMULI = 10_000
_SIZES = (128, 2048)
_SEEDS_TO_TRY = 6  # In a row, before a design is called impossible.
_MANIFEST = "manifest.csv"
_OUR_FILES = re.compile(rf"(blot|most|least)-\d{{4,}}\.png|{re.escape(_MANIFEST)}")
_CONTROLS = tuple(field.name for field in fields(Form))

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
        _check_amount(len(forms))
    return forms


def make_stimulus(form: Form, seed: int = 0, *, size: int = GRID, texture: str | None = None) -> Image.Image:
    """One blot. The seed fixes its figure, and its texture unless one is named."""
    _check([form], seed, size, texture)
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
    _check(design, seed, size, texture)
    _check_amount(count * len(design))
    _check_unused(out, overwrite)
    made: list[Stimulus] = []
    forms, misses = list(enumerate(design)), 0
    bar = tqdm(total=count * len(design), unit="blot", disable=not progress or None, leave=False)
    with bar, _staged(out) as stage:
        for figure in count_from(seed):
            kind, these = texture or texture_of(figure), {}
            try:
                for place, form in forms:
                    picture, measured = blot_with_form(form, figure, size, kind)
                    name = f"blot-{len(made) + place + 1:04}.png"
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
        _write_manifest(stage, made)
    return made


def search_stimuli(
    out: Where,
    design: Sequence[Form] | None = None,
    *,
    count: int = 200,
    keep: int = 10,
    model: Where | None = None,
    labels: str | list[str] | None = None,
    seed: int = 0,
    size: int = GRID,
    texture: str | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> list[Stimulus]:
    """Writes the `keep` most and least ambiguous of `count` game blots, or of `count` figures in each form of a design.

    Ambiguity is the entropy that a study reports, and the study of all the candidates is left in `out`/study.
    """
    from ai_inkblot.study.run import run_study

    out = Path(out).expanduser()
    _check(design or [Form()], seed, size, texture)
    _check_amount(tried := count * len(design or [None]))
    if not 1 <= keep <= tried // 2:
        raise InkblotError(f"Cannot keep {keep} at each end of {tried} blots; search more or keep fewer, at least 1.")
    if texture and not design:
        raise InkblotError("A game blot has a texture of its own; leave the texture out, or give a control as well.")
    _check_unused(out, overwrite)
    made = {}
    if design:
        _check_observer(model, labels)
        candidates = make_stimuli(
            out / "candidates",
            design,
            count=count,
            seed=seed,
            size=size,
            texture=texture,
            overwrite=overwrite,
            progress=progress,
        )
        made = {each.path.name: each for each in candidates}
    study = run_study(
        out / "candidates" if design else None,
        out / "study",
        blots=None if design else count,
        seed=seed,
        models=model,
        labels=labels,
        overwrite=overwrite,
        progress=progress,
    )
    with study.files["summary.csv"].open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if not design or row["image"] in made]
    rows.sort(key=lambda row: float(row["entropy"]))
    kept = []
    with _staged(out) as stage:
        for end, some in (("most", rows[::-1]), ("least", rows)):
            for rank, row in enumerate(some[:keep], 1):
                path = stage / f"{end}-{rank:04}.png"
                if design:
                    path.write_bytes((found := made[row["image"]]).path.read_bytes())
                else:
                    found = _game_blot(int(row["image"].partition(":")[2]), size, path)
                entropy = float(row["entropy"])
                kept.append(replace(found, path=out / path.name, ambiguity=end, entropy=entropy, top=row["top"]))
        _write_manifest(stage, kept)
    return kept


def _game_blot(seed: int, size: int, path: Path) -> Stimulus:
    """Its washes can be paler than middle grey, so it is measured by the outline that it was pressed in."""
    make_blot(seed, size).save(path)
    return Stimulus(path, seed, texture_of(seed), None, measure_ink(press(compose(seed), seed, GRID).cover > 0.5))


def _check_observer(model: Where | None, labels: str | list[str] | None) -> None:
    """A misspelt name should be refused before the candidates are slowly made."""
    from ai_inkblot.study.labels import with_labels_listed
    from ai_inkblot.study.settings import read_settings
    from ai_inkblot.vision.checkpoint import find_checkpoint

    settings, _ = read_settings(None, {"blots": 1, "out": ".", "models": model, "labels": labels})
    find_checkpoint(with_labels_listed(settings, None, []).models[0], lambda line: tqdm.write(line, file=sys.stderr))


def _check(design: Sequence[Form], seed: int, size: int, texture: str | None) -> None:
    for form in design:
        check_form(form)
    if not 0 <= seed < 10**14:
        raise InkblotError(f"The seed cannot be {seed}; give a whole number of 0 or more, up to 14 digits long.")
    if not _SIZES[0] <= size <= _SIZES[1]:
        raise InkblotError(f"A stimulus cannot be {size} pixels wide; choose a size from {_SIZES[0]} to {_SIZES[1]}.")
    if texture not in (None, *TEXTURES):
        raise InkblotError(f"The texture must be one of {', '.join(TEXTURES)}; choose one or leave it out.")


def _check_amount(blots: int) -> None:
    if not 1 <= blots <= _MOST_STIMULI:
        raise InkblotError(f"Cannot make {blots:,} blots in one go; ask for 1 to {_MOST_STIMULI:,}.")


def _earlier_files(out: Path) -> list[Path]:
    return [path for path in sorted(out.glob("*")) if _OUR_FILES.fullmatch(path.name)]


def _check_unused(out: Path, overwrite: bool) -> None:
    if not overwrite and (earlier := _earlier_files(out)):
        raise InkblotError(f"{shown(earlier[-1])} already exists; choose another folder or add --overwrite.")


@contextmanager
def _staged(out: Path) -> Iterator[Path]:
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


def _write_manifest(folder: Path, stimuli: list[Stimulus]) -> None:
    searched = ("ambiguity", "entropy", "top") if stimuli[0].ambiguity else ()
    forms = [f"{which}_{control}" for which in ("asked", "measured") for control in _CONTROLS]
    rows = (
        (
            *(each.path.name, VERSION if each.asked else blot.VERSION, each.seed, each.texture),
            *(astuple(each.asked) if each.asked else [None] * len(_CONTROLS)),
            *astuple(each.measured),
            *(getattr(each, column) for column in searched),
        )
        for each in stimuli
    )
    write_csv(folder / _MANIFEST, ("image", "generator", "seed", "texture", *forms, *searched), rows)
