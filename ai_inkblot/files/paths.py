"""Where the shipped files lie, and where the user's own go."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries data/ and models/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

DATA_DIR = _ROOT / "data"
MODELS_DIR = _ROOT / "models"


def user_dir() -> Path:
    """Saved games and the user's own word lists."""
    return Path(os.environ.get("AI_INKBLOT_HOME") or platformdirs.user_data_dir("ai-inkblot", appauthor=False))


def cache_dir() -> Path:
    """Whatever can be worked out again, and so is safe to delete."""
    return Path(os.environ.get("AI_INKBLOT_CACHE") or platformdirs.user_cache_dir("ai-inkblot", appauthor=False))
