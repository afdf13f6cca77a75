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
from ai_inkblot.study.experiment.dealing import deal
from ai_inkblot.study.experiment.jatos import ARCHIVE, write_archive
from ai_inkblot.study.experiment_design import DATA, DESIGN, FORMAT, VERSION, write_design
from ai_inkblot.study.people.procedure import Procedure
from ai_inkblot.study.seeing.conditions import conditions_of
from ai_inkblot.study.seeing.pictures import Picture, find_pictures
from ai_inkblot.study.settings import read_settings
from ai_inkblot.text import checked_text

MOST_IMAGES = 10_000
_STATIC = Path(__file__).parent / "static"
_LONGEST_SIDE = 1024
_MOST_TEXT_BYTES = 100_000
# Nobody sees these in a blot, so nobody passes a check by chance.
_CHECK_WORDS = ("monday", "seven", "quiet", "thirty", "april", "north", "friday", "twelve", "early", "june")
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
    fixation: float | None = None,
    exposure: float | None = None,
    one_form: bool = False,
    per_person: int | None = None,
    factors: Where | None = None,
    checks: int = 0,
    allowed_failures: int = 0,
    code: str | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Writes the folder, and returns its design. `consent` and `instructions` are text files, and times are seconds."""
    listed = list(images) if isinstance(images, Iterable) and not isinstance(images, str) else images
    settings, _ = read_settings(None, {"images": listed, "out": out, "rotations": rotations, "seed": seed})
    folder, notes = Path(settings.out or ""), list[str]()
    _check_seconds("time limit", time_limit, 0.5, 3600)
    _check_seconds("fixation", fixation, 0.05, 10)
    _check_seconds("exposure", exposure, 0.015, 60)
    _check_unused(folder, overwrite)
    pictures = Chance(seed, "experiment order").shuffled(find_pictures(settings, notes))
    if len(pictures) > MOST_IMAGES:
        raise InkblotError(f"An experiment cannot hold {len(pictures):,} images; keep it to {MOST_IMAGES:,}.")
    turns = [condition.rotation for condition in conditions_of(settings)]
    facts = read_design(pictures, [str(Path(factors).expanduser())] if factors else [])
    dealt = deal([picture.name for picture in pictures], facts, len(turns), seed, one_form, per_person)
    notes += [*facts.remarks, *dealt.notes]
    rating = "How clearly do you see it?" if rating is True else rating
    design: dict[str, Any] = {
        **{"format": FORMAT, "version": VERSION, "made_by": f"ai-inkblot {version('ai-inkblot')}", "seed": seed},
        "consent": _text(consent, encoding, notes) if consent else _CONSENT,
        "instructions": _text(instructions, encoding, notes) if instructions else _INSTRUCTIONS,
        "question": checked_text(question, "question", 300, InkblotError),
        "rating": checked_text(rating, "rating's question", 300, InkblotError) if rating else None,
        **{"time_limit": time_limit, "mark": mark, "fixation": fixation, "exposure": exposure, "rotations": turns},
        **{"one_form": one_form, "per_person": dealt.per_person, "balanced_after": dealt.balanced_after},
        "checks": _check_words(checks, allowed_failures, dealt.per_person),
        "allowed_failures": allowed_failures,
        "units": dealt.units,
    }
    design["procedure"] = Procedure.of_design(design).as_cell()
    code = code if code is None else checked_text(code, "completion code", 100, InkblotError)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".unfinished-") as temporary:
            shutil.copytree(_STATIC, stage := Path(temporary), dirs_exist_ok=True, copy_function=shutil.copyfile)
            design["images"] = _copy_pictures(pictures, stage)
            design["id"] = (digest := hashlib.sha256(json.dumps(design).encode()).hexdigest())[:12]
            design["code"] = code or digest[-8:].upper()
            write_design(stage, design)
            write_archive(stage, folder.resolve().name, design["id"])
            for path in sorted(stage.iterdir()):
                shutil.rmtree(folder / path.name, ignore_errors=True)
                path.replace(folder / path.name)
    except OSError as error:
        raise InkblotError(f"Cannot write to {shown(folder)} ({error.strerror}); choose another folder.") from error
    return design | {"notes": notes}


def _check_unused(folder: Path, overwrite: bool) -> None:
    if any((folder / DATA).glob("*")):
        raise InkblotError(
            f"{shown(folder / DATA)} holds people's answers to the experiment there; choose another --out."
        )
    if (folder / DESIGN).exists():
        if not overwrite:
            raise InkblotError(f"{shown(folder)} already holds an experiment; choose another --out or add --overwrite.")
        return
    ours = [*(path.name for path in _STATIC.iterdir()), "pictures", ARCHIVE]
    if taken := [name for name in ours if (folder / name).exists()]:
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


def _check_seconds(what: str, seconds: float | None, least: float, most: float) -> None:
    if seconds is not None and not least <= seconds <= most:
        raise InkblotError(f"The {what} cannot be {seconds:g}; give {least:g} to {most:g} seconds.")


def _check_words(checks: int, allowed_failures: int, per_person: int) -> list[str]:
    most = min(len(_CHECK_WORDS), per_person)
    if not 0 <= checks <= most:
        raise InkblotError(f"A list of {per_person:,} images cannot have {checks} attention checks; give 0 to {most}.")
    if allowed_failures and not 0 < allowed_failures <= checks:
        raise InkblotError(f"Nobody can fail {allowed_failures} of {checks} attention checks; allow 0 to {checks}.")
    return list(_CHECK_WORDS[:checks])


def _copy_pictures(pictures: Sequence[Picture], stage: Path) -> list[dict[str, str]]:
    (stage / "pictures").mkdir()
    entries = []
    for number, picture in enumerate(pictures, 1):
        # Saved anew, so that any browser shows it as a study reads it, and neither its name nor its EXIF is passed on.
        image = read_image(picture.path)
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        image.save(stage / (file := f"pictures/{number:04}.png"))
        entries.append({"name": picture.name, "file": file})
    return entries
