"""Every solo game, move by move. SQLite keeps it whole through a crash, and between two windows."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ai_inkblot.engine import Move, SaveError, Table
from ai_inkblot.engine.codec import decode_move, encode_move
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.solo.rules import Puzzle, Solo, State, View

VERSION = 1
_SCHEMA = """CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, player TEXT, day TEXT, begun TEXT, puzzle TEXT, moves TEXT, UNIQUE (player, day)
)"""


@dataclass(frozen=True)
class Game:
    id: str  # Too long to guess, so that it can stand in a picture's address.
    begun: str  # The player's own date.
    table: Table[Puzzle, State, View]


class Record:
    """One player's games, within one transaction. Made by `opened`."""

    def __init__(self, database: sqlite3.Connection, player: str) -> None:
        self._database, self._player = database, player

    def games(self) -> list[Game]:
        """The oldest first."""
        return self._select("player = ?", self._player)

    def game(self, game_id: str, *, of_anyone: bool = False) -> Game:
        for game in self._select("id = ? AND (player = ? OR ?)", game_id, self._player, of_anyone):
            return game
        raise InkblotError("There is no such game in your record; start another.")

    def add(self, puzzle: Puzzle, today: str) -> Game:
        """A day that has been begun is given back as it stands."""
        row = (secrets.token_hex(12), self._player, puzzle.day, today, json.dumps(asdict(puzzle)), "[]")
        self._database.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?)", row)
        return self._select("player = ? AND (id = ? OR day = ?)", self._player, row[0], puzzle.day)[0]

    def save(self, game: Game) -> None:
        moves = [_as_row(move) for move in game.table.moves]
        self._database.execute("UPDATE games SET moves = ? WHERE id = ?", (json.dumps(moves), game.id))

    def _select(self, where: str, *values: object) -> list[Game]:
        query, games = f"SELECT id, begun, puzzle, moves FROM games WHERE {where} ORDER BY rowid", []
        for game_id, begun, puzzle, stored in self._database.execute(query, values):
            moves = [_from_row(*row) for row in json.loads(stored)]
            games.append(Game(game_id, begun, Table(Solo(), Puzzle(**json.loads(puzzle)), moves=moves)))
        return games


def _as_row(move: Move) -> list[Any]:
    """The record keeps a move's fields apart from its seat, its kind and its reason."""
    fields = encode_move(move)
    seat, kind, reason = fields.pop("seat"), fields.pop("action"), fields.pop("reason", "")
    return [seat, kind, fields, reason]


def _from_row(seat: int, kind: str, fields: dict[str, Any], reason: str) -> Move:
    return decode_move({**fields, "seat": seat, "action": kind, "reason": reason}, Solo.action_types)


@contextmanager
def opened(folder: Path, player: str) -> Iterator[Record]:
    """Nobody else writes until the block ends. If it raises, nothing of it is kept."""
    path = folder / "solo.sqlite"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise SaveError(f"{path} was saved by a later version of ai-inkblot; upgrade to open it.")
            if not version:
                database.execute(_SCHEMA)
                database.execute(f"PRAGMA user_version = {VERSION}")
            yield Record(database, player)
            database.execute("COMMIT")
    except (OSError, sqlite3.OperationalError) as error:
        raise SaveError(f"Cannot use {path} ({error}); check its permissions and the free space.") from None
    except sqlite3.DatabaseError:
        raise SaveError(f"{path} is damaged; put a copy back, or move it away to start a new record.") from None
