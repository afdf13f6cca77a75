"""The images of a study: finding them, naming them and hashing them."""

import hashlib
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ai_inkblot.cards import ImageError, blot_face, image_files
from ai_inkblot.cards.files import shown
from ai_inkblot.errors import InkblotError
from ai_inkblot.study.settings import Settings

MOST_BYTES = 500_000_000
_OTHER_PICTURES = (".svg", ".pdf", ".eps", ".psd", ".ai", ".dng", ".cr2", ".nef")


@dataclass(frozen=True, slots=True)
class Picture:
    """A file, or else the blot with that seed."""

    name: str
    path: str = ""
    seed: int = 0
    sha256: str = ""
    size: int = 0
    fault: str = ""  # Why the file cannot be opened.


def find_pictures(settings: Settings, notes: list[str]) -> list[Picture]:
    if settings.blots:
        return [Picture(blot_face(seed), seed=seed) for seed in range(settings.seed, settings.seed + settings.blots)]
    named: dict[str, str] = {}
    for source in map(Path, settings.images):
        if os.path.isdir(source):  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
            named |= _in_folder(source, Path(settings.out or ""), notes)
        elif source.suffix.lower() == ".toml" or source.name == "run.json":
            raise InkblotError(f"{shown(source)} holds settings, not images; put --config before it.")
        elif os.path.isfile(source):  # noqa: PTH113
            named[str(source)] = source.name
        else:
            raise InkblotError(f"There is no folder or file {shown(source)}; name a folder of images.")
    if len(set(named.values())) < len(named):
        root = os.path.commonpath(list(named))
        named = {path: Path(path).relative_to(root).as_posix() for path in named}
    pictures, taken = [], Counter[str]()
    for path, name in named.items():
        name = shown(name)  # Which can make two names one.
        taken[name] += 1
        pictures.append(Picture(name if taken[name] == 1 else f"{name} ({taken[name]})", path))
    return pictures


def hashed(picture: Picture) -> Picture:
    if not picture.path:
        return replace(picture, sha256=hashlib.sha256(picture.name.encode()).hexdigest())
    digest, size = hashlib.sha256(), 0
    try:
        with open(picture.path, "rb", buffering=0) as file:  # noqa: PTH123 - A Path for each file costs more than its hash.
            if os.fstat(file.fileno()).st_size > MOST_BYTES:
                return replace(picture, fault=f"{picture.name} is over {MOST_BYTES // 10**6} MB; save a smaller copy.")
            while block := file.read(1 << 16):
                digest.update(block)
                size += len(block)
    except OSError as error:
        return replace(picture, fault=f"Cannot open {picture.name} ({error.strerror}); check its permissions.")
    return Picture(picture.name, picture.path, 0, digest.hexdigest(), size)


def sample(pictures: Sequence[Picture], count: int) -> frozenset[str]:
    """Names drawn as if at random, and mostly the same ones when images are added."""
    readable = (picture for picture in pictures if not picture.fault)
    return frozenset(picture.name for picture in sorted(readable, key=lambda picture: picture.sha256)[:count])


def _in_folder(folder: Path, out: Path, notes: list[str]) -> dict[str, str]:
    """Paths and names: of the folder's own images, or else those of its images/ folder, or else all below it."""
    try:
        entries = [entry for entry in os.scandir(folder) if entry.name[0] != "." and entry.name != "__MACOSX"]
    except OSError:
        entries = []
    inner = sorted(Path(entry) for entry in entries if entry.is_dir() and Path(entry) != out)
    if (folder / "images") in inner and (files := _images_in(folder / "images")):
        if beside := len(_images_in(folder)):
            notes.append(f"Read {shown(folder / 'images')}, and left out the images beside it ({beside}).")
        return {str(path): path.name for path in files}
    if others := sum(entry.name.lower().endswith(_OTHER_PICTURES) for entry in entries):
        notes.append(f"Left out files in {shown(folder)} that need saving as PNG first, such as SVG or PDF ({others}).")
    if files := _images_in(folder):
        if unread := [path.name for path in inner if _images_in(path)]:
            notes.append(
                f"Left out the folders inside {shown(folder)}, such as {shown(unread[0])}; name them to add them."
            )
        return {str(path): path.name for path in files}
    below = sorted(Path(root) for top in inner for root, _, _ in os.walk(top))
    visible = [path for path in below if not any(part[0] == "." for part in path.relative_to(folder).parts)]
    files = [file for path in visible for file in _images_in(path)] or image_files(folder)  # Which says what is wrong.
    return {str(path): path.relative_to(folder).as_posix() for path in files}


def _images_in(folder: Path) -> list[Path]:
    try:
        return image_files(folder)
    except ImageError:
        return []
