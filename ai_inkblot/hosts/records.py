"""What is kept about a table beside its game's log: who is there, the settings and the clocks."""

import hashlib
import json
import secrets
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from ai_inkblot.engine import SaveError, Seat
from ai_inkblot.files.atomic import replacing

FORMAT = "ai-inkblot-table"
VERSION = 1

RESTING = "resting"  # The note that lists, by id, who stays at the table but is not to be dealt in.

Json = dict[str, Any]
Door = Literal["open", "ask", "locked"]


class Person(BaseModel, frozen=True):
    """Which seat is theirs is not kept here: the game's log says so, by name."""

    id: int
    name: str
    key_hash: str


class Comeback(BaseModel, frozen=True):
    """A request for the place of that name, or for a new one, from a browser whose key works once the host agrees."""

    name: str
    key_hash: str
    is_new: bool = False

    @property
    def number(self) -> int:
        """Shown to the one who asks and to the host, so that the host lets in the right browser."""
        return 1000 + int(self.key_hash, 16) % 9000


class Deadline(BaseModel, frozen=True):
    ends_at: float  # By the wall clock, which goes on while the server is down.
    seconds: float


class RoomRecord(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    code: str
    game: str
    settings: Json
    people: list[Person] = []
    ai_seats: list[Seat] = []  # For the next game.
    host: int = 0
    arrivals: int = 0
    removed: list[str] = []  # Hashes of keys, so that their holders can be told.
    replaced: list[str] = []  # The same, for places given to another browser.
    refused: list[str] = []  # And for those who asked for a place, and were not given it.
    comebacks: list[Comeback] = []
    door: Door = "open"
    barred: list[str] = []  # The names of those who were removed, who need the host's consent whatever the door.
    screen_pass: str = Field(default_factory=lambda: secrets.token_urlsafe(9))  # For a door that is not open.
    upload: str | None = None  # The name of the host's file.
    games_begun: int = 0
    log: str | None = None  # None in the lobby.
    notes: Json = {}
    deadlines: dict[str, Deadline] = {}


def new_key() -> str:
    return secrets.token_urlsafe(24)


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def read_record(path: Path) -> RoomRecord:
    stored = read_json(path)
    if stored.get("format") == FORMAT and stored.get("version") != VERSION:
        raise SaveError(f"{path} was saved by another version of ai-inkblot; upgrade to go on with that table.")
    try:
        return RoomRecord.model_validate(stored)
    except ValueError:
        raise _damaged(path) from None


def read_json(path: Path) -> Json:
    try:
        stored = json.loads(path.read_bytes())
    except OSError as error:
        raise SaveError(f"Cannot read {path} ({error.strerror}); check its permissions.") from None
    except (ValueError, RecursionError):
        raise _damaged(path) from None
    if not isinstance(stored, dict):
        raise _damaged(path)
    return stored


def write_whole(path: Path, text: str) -> None:
    """After a crash the file is the old one or the new one, never a part of either."""
    try:
        with replacing(path) as draft:
            draft.write_text(text, encoding="utf-8")
    except OSError as error:
        raise SaveError(f"Cannot save to {path} ({error.strerror}); free some space and try again.") from None


def _damaged(path: Path) -> SaveError:
    return SaveError(f"{path} is damaged, so that table is left out; delete the file to forget it.")
