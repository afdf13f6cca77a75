"""Writing an experiment's folder: the page, the pictures, and design.js, which holds every choice."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ai_inkblot.cards import read_image
from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.files import shown
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.decoding import decoded, decoding
from ai_inkblot.files.sheets import read_bytes
from ai_inkblot.study.design import read_design
from ai_inkblot.study.seeing.conditions import conditions_of
from ai_inkblot.study.seeing.pictures import Picture, find_pictures
from ai_inkblot.study.settings import read_settings
from ai_inkblot.text import checked_text

FORMAT, VERSION = "ai-inkblot experiment", 1
DESIGN, DATA = "design.js", "data"
MOST_IMAGES = 1000
_START = "window.design = "
_STATIC = Path(__file__).parent / "static"
_LONGEST_SIDE = 1024
_MOST_TEXT_BYTES = 100_000
_CONSENT = """This study shows you pictures, and records what you type about them and how long you take.

You can stop at any time by closing the page."""
_INSTRUCTIONS = """You will see pictures, one at a time. Type what each looks like to you, in a word or two.

There are no right or wrong answers. If you see nothing, type “nothing”."""

Where = str | os.PathLike[str]


def write_experiment(
    images: Where | Iterable[Where],
    out: Where,
    *,
    consent: Where | None = None,
    instructions: Where | None = None,
    question: str = "What might this be?",
    rotations: str | Sequence[float] = (0,),
    seed: int = 0,
    rating: bool | str = False,
    time_limit: float | None = None,
    mark: bool = False,
    code: str | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Writes the folder, and returns its design. `consent` and `instructions` are text files."""
    listed = list(images) if isinstance(images, Iterable) and not isinstance(images, str) else images
    settings, _ = read_settings(None, {"images": listed, "out": out, "rotations": rotations, "seed": seed})
    folder, notes = Path(settings.out or ""), list[str]()
    if time_limit is not None and not 0.5 <= time_limit <= 3600:
        raise InkblotError(f"The time limit cannot be {time_limit:g}; give 0.5 to 3600 seconds.")
    _check_unused(folder, overwrite)
    pictures = find_pictures(settings, notes)
    if len(pictures) > MOST_IMAGES:
        raise InkblotError(f"Everyone would see all {len(pictures):,} images; keep it to {MOST_IMAGES:,}.")
    rating = "How clearly do you see it?" if rating is True else rating
    design: dict[str, Any] = {
        **{"format": FORMAT, "version": VERSION, "made_by": f"ai-inkblot {version('ai-inkblot')}", "seed": seed},
        "consent": _text(consent, encoding, notes) if consent else _CONSENT,
        "instructions": _text(instructions, encoding, notes) if instructions else _INSTRUCTIONS,
        "question": checked_text(question, "question", 300, InkblotError),
        "rating": checked_text(rating, "rating's question", 300, InkblotError) if rating else None,
        **{"time_limit": time_limit, "mark": mark},
        "rotations": [condition.rotation for condition in conditions_of(settings)],
    }
    code = code if code is None else checked_text(code, "completion code", 100, InkblotError)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".unfinished-") as temporary:
            shutil.copytree(_STATIC, stage := Path(temporary), dirs_exist_ok=True, copy_function=shutil.copyfile)
            design["images"] = _counterbalanced(pictures, stage, seed, len(design["rotations"]))
            design["id"] = (digest := hashlib.sha256(json.dumps(design).encode()).hexdigest())[:12]
            design["code"] = code or digest[-8:].upper()
            (stage / DESIGN).write_text(f"{_START}{json.dumps(design, indent=1)};\n", encoding="ascii")
            for path in sorted(stage.iterdir()):
                shutil.rmtree(folder / path.name, ignore_errors=True)
                path.replace(folder / path.name)
    except OSError as error:
        raise InkblotError(f"Cannot write to {shown(folder)} ({error.strerror}); choose another folder.") from error
    return design | {"notes": notes}


def read_experiment(folder: Path) -> dict[str, Any]:
    try:
        design: dict[str, Any] = json.loads((folder / DESIGN).read_text("utf-8-sig").removeprefix(_START).rstrip(";\n"))
        is_newer = design["version"] > VERSION
    except (OSError, ValueError, KeyError, TypeError):
        raise InkblotError(
            f"{shown(folder)} holds no experiment that can be read; name a folder that `ai-inkblot experiment` wrote."
        ) from None
    if is_newer:
        raise InkblotError(f"{shown(folder)} was written by a newer ai-inkblot; upgrade to use it.")
    return design


def _check_unused(folder: Path, overwrite: bool) -> None:
    if any((folder / DATA).glob("*")):
        raise InkblotError(
            f"{shown(folder / DATA)} holds people's answers to the experiment there; choose another --out."
        )
    if (folder / DESIGN).exists():
        if not overwrite:
            raise InkblotError(f"{shown(folder)} already holds an experiment; choose another --out or add --overwrite.")
    elif taken := [name for name in (*os.listdir(_STATIC), "pictures") if (folder / name).exists()]:  # noqa: PTH208
        raise InkblotError(
            f"{shown(folder / taken[0])} is not an experiment's, and would be lost; choose another --out."
        )


def _text(source: Where, encoding: str | None, notes: list[str]) -> str:
    path = Path(source).expanduser()
    data = read_bytes(path, shown(path), _MOST_TEXT_BYTES)
    if data.startswith(b"PK"):
        raise InkblotError(f"{shown(path)} is a document; save it as plain text.")
    with decoding(encoding) as guesses:
        text = decoded(data, shown(path)).strip() if len(data) <= _MOST_TEXT_BYTES else ""
    notes += [guess.remark for guess in guesses]
    if not text:
        raise InkblotError(f"{shown(path)} is empty or over {_MOST_TEXT_BYTES // 1000} kB; give it the page's text.")
    return re.sub(r"\n\s*\n", "\n\n", text)


def _counterbalanced(pictures: Sequence[Picture], stage: Path, seed: int, rotations: int) -> list[dict[str, Any]]:
    """In the order that the Latin square starts from, each with the turn that the first participant sees it in.

    The turns are dealt round within each cell of the design, so that nobody sees a form in only one rotation.
    """
    facts = read_design(pictures, []).images
    shuffled = Chance(seed, "experiment order").shuffled(pictures)
    cells = {p.name: [facts.rows.get(p.name, {}).get(factor, "") for factor in facts.factors] for p in pictures}
    dealt = sorted(Chance(seed, "experiment turns").shuffled(cells), key=cells.__getitem__)
    turns = {name: place % rotations for place, name in enumerate(dealt)}
    (stage / "pictures").mkdir()
    entries = []
    for number, picture in enumerate(shuffled, 1):
        # Saved anew, so that any browser shows it as a study reads it, and neither its name nor its EXIF is passed on.
        image = read_image(picture.path)
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        image.save(stage / (file := f"pictures/{number:04}.png"))
        entries.append({"name": picture.name, "file": file, "turn": turns[picture.name]})
    return entries
