"""What is kept about a table beside its game's log: who is there, the settings and the clocks."""

import hashlib
import json
import secrets
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import BaseModel

from ai_inkblot.engine import SaveError, Seat
from ai_inkblot.files.atomic import replacing

FORMAT = "ai-inkblot-table"
VERSION = 2

RESTING = "resting"  # The note that lists, by id, who stays at the table but is not to be dealt in.

Json = dict[str, Any]
Door = Literal["open", "ask", "locked"]
Ending = Literal["removed", "replaced", "refused"]


class Person(BaseModel, frozen=True):
    """Which seat is theirs is not kept here: the game's log says so, by a name that no other key can take."""

    id: int
    name: str
    key_hash: str


class Comeback(BaseModel):
    """A request for the place of that name, or for a new one, from a browser whose key works once the host agrees."""

    name: str
    key_hash: str
    browser: str = ""
    is_new: bool = False
    is_agreed: bool = False  # The place changes hands when the round ends.

    @property
    def number(self) -> int:
        return _number(self.key_hash)


class Screen(BaseModel):
    """A browser that shows the table as a shared screen, or waits to."""

    browser: str
    is_let_in: bool

    @property
    def number(self) -> int:
        return _number(self.browser)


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
    left: list[Person] = []  # Their keys bring them back, until the game ends.
    removed: list[Person] = []
    browsers: dict[int, str] = {}  # By id, the hash of the cookie that each person last came with.
    screens: list[Screen] = []
    ai_seats: list[Seat] = []  # For the next game.
    host: int = 0
    arrivals: int = 0
    ended: dict[str, Ending] = {}  # By the hashes of keys that no longer work, so that their holders can be told.
    comebacks: list[Comeback] = []
    door: Door = "open"
    upload: str | None = None  # The name of the host's file.
    games_begun: int = 0
    log: str | None = None  # None in the lobby.
    notes: Json = {}
    deadlines: dict[str, Deadline] = {}

    @property
    def everyone(self) -> list[Person]:
        return [*self.people, *self.left, *self.removed]


def new_key() -> str:
    return secrets.token_urlsafe(24)


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def read_record(path: Path) -> RoomRecord:
    stored = read_json(path)
    if stored.get("format") == FORMAT and stored.get("version") not in (1, VERSION):
        raise SaveError(f"{path} was saved by another version of ai-inkblot; upgrade to go on with that table.")
    try:
        return RoomRecord.model_validate(_from_version_1(stored) if stored.get("version") == 1 else stored)
    except (ValueError, TypeError):
        raise _damaged(path) from None


def _from_version_1(stored: Json) -> Json:
    """It had a list of keys for each ending, and knew removed people only by name."""
    ended = {key_hash: ending for ending in get_args(Ending) for key_hash in stored.get(ending, ())}
    arrivals, barred = stored.get("arrivals", 0), dict.fromkeys(stored.get("barred", ()))
    removed = [{"id": number, "name": name, "key_hash": ""} for number, name in enumerate(barred, arrivals)]
    return stored | {"version": VERSION, "ended": ended, "removed": removed, "arrivals": arrivals + len(removed)}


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


def _number(hash_text: str) -> int:
    """Shown to the one who asks and to the host, so that the host lets in the right browser."""
    return 1000 + int(hash_text, 16) % 9000


def _damaged(path: Path) -> SaveError:
    return SaveError(f"{path} is damaged, so that table is left out; delete the file to forget it.")
