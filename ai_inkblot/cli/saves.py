"""Where each game's saves are kept, and which one is meant."""

import contextlib
import itertools
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ai_inkblot.engine import GameLog, Record, SaveError, Table, read_log
from ai_inkblot.engine.log import logged_game
from ai_inkblot.files.paths import user_dir
from ai_inkblot.games.registry import GAMES, Listing
from ai_inkblot.text import one_line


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
        for path, record in _readable(self.folder, game=self.game):
            if not self._is_over(record):
                return path
        raise SaveError(f"There is no unfinished game in {self.folder}; start one with `{self.game.command}`.")

    def _is_over(self, record: Record[Any]) -> bool:
        return Table(self.game.rules(), record.setup, moves=record.moves).is_over


def tables_folder() -> Path:
    """Where `serve` keeps its tables, unless it is told otherwise."""
    return user_dir() / "tables"


def latest_save() -> Path:
    """Of any game, in the terminal or at the web table."""
    for path, _ in _readable(*(Saves(game).folder for game in GAMES.values()), tables_folder() / "games"):
        return path
    raise SaveError(f"There is no saved game in {user_dir()}; start one with `ai-inkblot play`.")


def _readable(*folders: Path, game: Listing | None = None) -> Iterator[tuple[Path, Record[Any]]]:
    """Newest first. A damaged one is reported, or going on with an older game would look like lost moves."""
    for path in _newest_first(*folders):
        try:
            if (listing := game or GAMES.get(logged_game(path))) is None:
                raise SaveError(f"{path} holds a game that this version of ai-inkblot lacks; upgrade to open it.")
            yield path, read_log(path, listing.rules())
        except SaveError as error:
            print(one_line(f"Passed over a save: {error}"), file=sys.stderr)


def _newest_first(*folders: Path) -> list[Path]:
    dated = []
    for path in (path for folder in folders for path in folder.glob("*.jsonl")):
        with contextlib.suppress(OSError):
            if (status := path.stat()).st_size:
                dated.append((status.st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
