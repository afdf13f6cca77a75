"""The file that holds every solo game. SQLite keeps it whole through a crash, and between two windows."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ai_inkblot.engine import SaveError
from ai_inkblot.hosts.solo.record import Record

VERSION = 2
_VERSION_1 = """CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, player TEXT, day TEXT, begun TEXT, puzzle TEXT, moves TEXT, UNIQUE (player, day)
)"""
_VERSION_2 = (
    "ALTER TABLE games ADD notes TEXT DEFAULT '{}'",
    *(f"ALTER TABLE games ADD {name} TEXT" for name in ("kind", "face", "code", "outcome", "first_word")),
    *(f"ALTER TABLE games ADD {name} INTEGER" for name in ("score", "par")),
    "CREATE INDEX games_by_player ON games (player, kind, outcome)",
    "CREATE INDEX games_by_face ON games (face)",
    "CREATE INDEX games_by_code ON games (code) WHERE code IS NOT NULL",
    "CREATE INDEX first_words ON games (day, first_word) WHERE first_word IS NOT NULL",
    "CREATE INDEX unbegun_games ON games (begun) WHERE moves = '[]'",
    "CREATE TABLE challenges (code TEXT PRIMARY KEY, player TEXT, made TEXT, name TEXT)",
    "CREATE INDEX challenges_by_player ON challenges (player)",
)


@contextmanager
def opened(folder: Path, player: str, *, to_write: bool = False) -> Iterator[Record]:
    """A writer has one transaction, of which nothing is kept if the block raises.

    A reader has none, so it holds the file only during each query, and never while it replays a game.
    """
    path = folder / "solo.sqlite"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as database:
            if _version(database) > VERSION:
                raise SaveError(f"{path} was saved by a later version of ai-inkblot; upgrade to open it.")
            if _version(database) < VERSION:
                _upgrade(database)
            if to_write:
                database.execute("BEGIN IMMEDIATE")
            yield Record(database, player)
            database.commit()
    except (OSError, sqlite3.OperationalError) as error:
        raise SaveError(f"Cannot use {path} ({error}); check its permissions and the free space.") from None
    except sqlite3.DatabaseError:
        raise SaveError(f"{path} is damaged; put a copy back, or move it away to start a new record.") from None


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _upgrade(database: sqlite3.Connection) -> None:
    """It only adds, so each game's puzzle and moves stay as they were stored."""
    database.execute("BEGIN IMMEDIATE")
    if _version(database) < VERSION:  # Another window may have got there first.
        for statement in (_VERSION_1, *_VERSION_2):
            database.execute(statement)
        record = Record(database, "")
        for (game_id,) in database.execute("SELECT id FROM games").fetchall():
            record.index(record.game(game_id, of_anyone=True))
        database.execute(f"PRAGMA user_version = {VERSION}")
    database.execute("COMMIT")
