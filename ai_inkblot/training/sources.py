"""The openly licensed art that InkCLIP learns from, fetched at pinned versions and never committed."""

import json
import re
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ai_inkblot.errors import InkblotError

# Neither share-alike nor non-commercial.
ALLOWED_LICENCES = {"Apache-2.0", "CC-BY-3.0", "CC-BY-4.0", "CC0-1.0", "ISC", "MIT"}
OPENCLIPART = Path("/usr/share/openclipart/svg")
_OPENCLIPART_FOLDERS = (
    "animals buildings containers education electronics food office people plants recreation tools transportation"
)
_LARGEST_SVG_BYTES = 400_000


@dataclass(frozen=True)
class IconSet:
    name: str
    version: str
    pictorial: bool = False  # Its names describe pictures, where an interface set's mostly name commands.
    only: str = ""  # A pattern that picks one style where the set repeats each icon in several.


ICON_SETS = (
    IconSet("boxicons", "1.2.0", only="-filled$"),
    IconSet("emojione", "1.2.3", pictorial=True),
    IconSet("emojione-monotone", "1.2.1", pictorial=True),
    IconSet("fa7-solid", "1.2.5"),
    IconSet("fluent", "1.2.60", only="-24-filled$"),
    IconSet("fluent-emoji-flat", "1.2.6", pictorial=True),
    IconSet("fxemoji", "1.2.2", pictorial=True),
    IconSet("game-icons", "1.2.4", pictorial=True),
    IconSet("healthicons", "1.2.13", only="(?<!-outline)(?<!-24px)(?<!-negative)$"),
    IconSet("hugeicons", "1.2.35"),
    IconSet("icon-park-solid", "1.2.4"),
    IconSet("iconoir", "1.2.11"),
    IconSet("ion", "1.2.7", only="(?<!-outline)(?<!-sharp)$"),
    IconSet("lucide", "1.2.164"),
    IconSet("lucide-lab", "1.2.3", pictorial=True),
    IconSet("maki", "1.2.5"),
    IconSet("material-symbols", "1.2.98", only="(?<!-outline)(?<!-rounded)(?<!-sharp)$"),
    IconSet("mdi", "1.2.3", only="(?<!-outline)$"),
    IconSet("mingcute", "1.2.8", only="-fill$"),
    IconSet("noto", "1.2.9", pictorial=True),
    IconSet("noto-v1", "1.2.5", pictorial=True),
    IconSet("ph", "1.2.2", only="-fill$"),
    IconSet("pinhead", "1.2.28", pictorial=True),
    IconSet("solar", "1.2.15", only="-bold$"),
    IconSet("streamline", "1.2.5", only="-solid$"),
    IconSet("streamline-cyber", "1.2.2", pictorial=True),
    IconSet("streamline-emojis", "1.2.4", pictorial=True),
    IconSet("streamline-freehand", "1.2.1", pictorial=True),
    IconSet("streamline-plump", "1.2.0", only="-solid$"),
    IconSet("streamline-ultimate", "1.2.2", pictorial=True),
    IconSet("tabler", "1.2.46"),
    IconSet("temaki", "1.2.6", pictorial=True),
    IconSet("twemoji", "1.2.5", pictorial=True),
)


@dataclass(frozen=True)
class Drawing:
    family: str
    name: str
    svg: str
    pictorial: bool


def all_drawings(downloads: Path) -> Iterator[Drawing]:
    if not OPENCLIPART.is_dir():
        raise InkblotError(f"The Open Clip Art Library is not in {OPENCLIPART}; install Debian's openclipart-svg.")
    for icon_set in ICON_SETS:
        yield from _icons(icon_set, downloads)
    yield from _clip_art()


def _icons(icon_set: IconSet, downloads: Path) -> Iterator[Drawing]:
    with tarfile.open(_fetch(icon_set, downloads)) as archive:
        info, content = (_member(archive, name) for name in ("info.json", "icons.json"))
    licence = json.loads(info)["license"]["spdx"]
    if licence not in ALLOWED_LICENCES:
        raise InkblotError(f"{icon_set.name} is under {licence}, which the model cannot use; remove it from ICON_SETS.")
    collection = json.loads(content)
    for name, icon in collection["icons"].items():
        if re.search(icon_set.only, name):
            defaults = {"left": 0, "top": 0, "width": 16, "height": 16}
            box = " ".join(str(icon.get(key, collection.get(key, value))) for key, value in defaults.items())
            namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
            svg = f'<svg {namespaces} viewBox="{box}">{icon["body"]}</svg>'
            yield Drawing(icon_set.name, name, svg, icon_set.pictorial)


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(f"package/{name}")
    assert file is not None
    return file.read()


def _fetch(icon_set: IconSet, downloads: Path) -> Path:
    archive = downloads / f"iconify-json-{icon_set.name}-{icon_set.version}.tgz"
    if not archive.exists():
        npm = shutil.which("npm")
        if npm is None:
            raise InkblotError("The icon sets come through npm, which is not on the PATH; install Node.js.")
        downloads.mkdir(parents=True, exist_ok=True)
        package = f"@iconify-json/{icon_set.name}@{icon_set.version}"
        if subprocess.run([npm, "pack", "--silent", package], cwd=downloads, capture_output=True).returncode:
            raise InkblotError(f"npm could not fetch {package}; check the connection and run this again.")
    return archive


def _clip_art() -> Iterator[Drawing]:
    for folder in _OPENCLIPART_FOLDERS.split():
        for path in sorted((OPENCLIPART / folder).rglob("*.svg")):
            if not path.is_symlink() and path.stat().st_size < _LARGEST_SVG_BYTES and "cards" not in path.parts:
                yield Drawing("openclipart", path.stem, path.read_text("utf-8", errors="replace"), pictorial=True)
