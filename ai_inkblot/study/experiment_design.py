"""design.js, which holds every choice about an experiment as JSON that a page can load from any host."""

import json
from pathlib import Path
from typing import Any

from ai_inkblot.cards.files import shown
from ai_inkblot.errors import InkblotError

# Version 1 showed everyone every image, in a Latin square. Its folders hold the scripts that do so.
FORMAT, VERSION = "ai-inkblot experiment", 2
DESIGN, DATA = "design.js", "data"
_START = "window.design = "


def write_design(folder: Path, design: dict[str, Any]) -> None:
    (folder / DESIGN).write_text(f"{_START}{json.dumps(design, indent=1)};\n", encoding="ascii")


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
