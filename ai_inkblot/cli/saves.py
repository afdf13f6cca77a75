"""Where each game's saves are kept, and which one is meant."""

import contextlib
import itertools
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ai_inkblot.engine import GameLog, Record, SaveError, Table, read_log
from ai_inkblot.files.paths import user_dir
from ai_inkblot.games.registry import GAMES, Listing


@dataclass(frozen=True)
class Saves:
    game: Listing

    @property
    def folder(self) -> Path:
        return user_dir() / self.game.saves

    def new_path(self) -> Path:
        stamp = time.strftime("%Y-%m-%d-%H%M%S")
        paths = (self.folder / f"{stamp}{f'-{number}' if number > 1 else ''}.jsonl" for number in itertools.count(1))
        return next(path for path in paths if not path.exists())

    def reopen(self, path: Path | None) -> tuple[GameLog, Record[Any]]:
        """An unfinished game, by default the latest."""
        log, record = GameLog.reopen(path or self._latest_unfinished(), self.game.rules())
        if self._is_over(record):
            log.close()
            raise SaveError(f"The game in {log.path} is over; see it with `ai-inkblot replay`, or start a new one.")
        return log, record

    def _latest_unfinished(self) -> Path:
        """A damaged save on the way is reported, since going on with an older game would look like lost moves."""
        for path in _newest_first(self.folder):
            if not self._is_over(read_log(path, self.game.rules())):
                return path
        raise SaveError(f"There is no unfinished game in {self.folder}; start one with `{self.game.command}`.")

    def _is_over(self, record: Record[Any]) -> bool:
        return Table(self.game.rules(), record.setup, moves=record.moves).is_over


def tables_folder() -> Path:
    """Where `serve` keeps its tables, unless it is told otherwise."""
    return user_dir() / "tables"


def latest_save() -> Path:
    """Of any game, in the terminal or at the web table."""
    for path in _newest_first(*(Saves(game).folder for game in GAMES.values()), tables_folder() / "games"):
        return path
    raise SaveError(f"There is no saved game in {user_dir()}; start one with `ai-inkblot play`.")


def _newest_first(*folders: Path) -> list[Path]:
    dated = []
    for path in (path for folder in folders for path in folder.glob("*.jsonl")):
        with contextlib.suppress(OSError):
            if (status := path.stat()).st_size:
                dated.append((status.st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
