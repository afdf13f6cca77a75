"""Where saved games are kept, and which one is meant."""

import contextlib
import itertools
import time
from pathlib import Path

from ai_inkblot.engine import SaveError, Table, read_log
from ai_inkblot.games.inkblot import Inkblot
from ai_inkblot.paths import user_dir


def new_save() -> Path:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    paths = (_folder() / f"{stamp}{f'-{number}' if number > 1 else ''}.jsonl" for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def latest_save() -> Path:
    for path in _newest_first():
        return path
    raise SaveError(f"There is no saved game in {_folder()}; start one with `ai-inkblot play`.")


def latest_unfinished_save() -> Path:
    """A damaged save on the way is reported, since going on with an older game would look like lost moves."""
    for path in _newest_first():
        record = read_log(path, Inkblot())
        if not Table(Inkblot(), record.setup, moves=record.moves).is_over:
            return path
    raise SaveError(f"There is no unfinished game in {_folder()}; start one with `ai-inkblot play`.")


def _folder() -> Path:
    return user_dir() / "games"


def _newest_first() -> list[Path]:
    dated = []
    for path in _folder().glob("*.jsonl"):
        with contextlib.suppress(OSError):
            if (status := path.stat()).st_size:
                dated.append((status.st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
