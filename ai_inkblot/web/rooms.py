"""Every table on the server: opening them, finding them, bringing them back after a restart, and closing idle ones."""

import asyncio
import logging
import secrets
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import filelock
from pydantic import ValidationError

from ai_inkblot.engine import SaveError
from ai_inkblot.engine.names import visible_name
from ai_inkblot.errors import InkblotError
from ai_inkblot.hosts.records import Person, RoomRecord, hashed, read_record
from ai_inkblot.text import one_line
from ai_inkblot.web import commands, doorway
from ai_inkblot.web.limits import Allowance, Limits, RequestError
from ai_inkblot.web.live import LiveRoom
from ai_inkblot.web.room import AnyGame, Room
from ai_inkblot.web.solo.desk import SoloDesk

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # With no vowels, a code spells nothing.
_CODE_LENGTH = 4
_DISK_THREADS = 32  # They spend their time waiting for fsync.

_log = logging.getLogger(__name__)


class Rooms:
    def __init__(
        self, games: Iterable[AnyGame], folder: Path, limits: Limits, pace: float = 1, opening_word: str = ""
    ) -> None:
        self.games = {game.rules.name: game for game in games}
        self.limits, self.opening_word = limits, opening_word
        self.live: dict[str, LiveRoom] = {}
        self.folder, self._pace = folder, pace
        self.solo = SoloDesk(folder, limits, self.games.values())
        self._disk = ThreadPoolExecutor(_DISK_THREADS)
        self._lock = filelock.FileLock(folder / "server.lock", thread_local=False)
        self._sweeper: asyncio.Task[None] | None = None
        self._opens = Allowance(limits.opens, "You have opened many tables; wait a minute before the next.")
        self._joins = Allowance(limits.joins, "That was too many tries at joining; wait a few seconds.")
        self._words = Allowance(limits.misses, "That was too many wrong words; wait a few seconds.")
        self._misses = Allowance(limits.misses, "That was too many wrong codes; wait a few seconds.")

    async def open(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise SaveError(f"Another server is using {self.folder}; stop it, or give this one --data DIR.") from None
        except OSError as error:
            raise SaveError(f"Cannot keep tables in {self.folder} ({error.strerror}); give --data DIR.") from None
        for game in self.games.values():
            await game.open()
        for path in sorted(self.folder.glob(f"{'[A-Z]' * _CODE_LENGTH}.json")):
            try:
                self._resume(path)
            except InkblotError as error:
                _log.warning("%s", error)
        await self._sweep()
        self._sweeper = asyncio.create_task(self._keep_sweeping())

    async def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()
        for live in list(self.live.values()):
            await live.stop()
        for game in self.games.values():
            await game.close()
        await self.solo.close()
        self._disk.shutdown()
        self._lock.release()

    def check_word(self, address: str, word: str) -> None:
        """Case does not count, since a phone adds a capital."""
        if not self.opening_word:
            return
        self._words.check(address)
        if not word.strip():
            raise RequestError(401, "This server needs a word to open a table; ask whoever runs it.")
        if not secrets.compare_digest(*(hashed(one_line(each).casefold()) for each in (word, self.opening_word))):
            self._words.spend(address)
            raise RequestError(401, "That is not the word for opening tables; ask whoever runs the server.")

    async def open_table(self, address: str, game_name: str, name: str, *, is_alone: bool) -> tuple[str, str]:
        """The code, and the host's key."""
        if (game := self.games.get(game_name)) is None:
            raise RequestError(400, f"There is no such game here; choose from {', '.join(self.games)}.")
        visible_name(name)
        self._opens.spend(address)
        if len(self.live) >= self.limits.tables:
            raise RequestError(503, f"This server already has {self.limits.tables} tables; try again when one closes.")
        record = RoomRecord(
            code=self._new_code(),
            game=game_name,
            settings=game.settings_type(**game.usual_settings()).model_dump(mode="json"),
        )
        room = Room(game, record, self.folder, self.limits)

        def begin() -> str:
            key = doorway.admit(room, name)
            if is_alone:
                commands.start_alone(room)
            return key

        return record.code, await self._add(room).change(begin)

    async def join(self, address: str, code: str, name: str, browser: str, old_key: str) -> str:
        live = self.find(address, code)
        self._joins.spend((address, live.room.record.code))
        key = await live.change(lambda: doorway.admit(live.room, name, browser, old_key))
        live.room.active_at = time.time()
        return key

    def find(self, address: str, code: str) -> LiveRoom:
        """Someone who is trying code after code is refused even a right one."""
        self._misses.check(address)
        if live := self.live.get(code.upper()):
            return live
        self._misses.spend(address)
        raise RequestError(404, "No table has that code; check it, or open a new table if yours has closed.")

    def identify(self, address: str, code: str, key: str) -> tuple[LiveRoom, Person]:
        """A right key always works, so that nobody is locked out by a neighbour on the same address."""
        if (live := self.live.get(code.upper())) and (person := live.room.holder_of(key)):
            return live, person
        room, key_hash = self.find(address, code).room, hashed(key)
        if reason := doorway.why_ended(room, key_hash):
            raise RequestError(403, reason)
        if reason := doorway.why_waiting(room, key_hash):
            raise RequestError(409, reason)
        self._misses.spend(address)
        raise RequestError(403, "You no longer have a place at this table; join it again.")

    def _new_code(self) -> str:
        while True:
            code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
            if code not in self.live and not (self.folder / f"{code}.json").exists():
                return code

    def _add(self, room: Room) -> LiveRoom:
        code = room.record.code
        self.live[code] = LiveRoom(room, self._disk, self._pace, on_close=lambda: self.live.pop(code))
        return self.live[code]

    def _resume(self, path: Path) -> None:
        record = read_record(path)
        if (game := self.games.get(record.game)) is None:
            raise SaveError(f"{path} is a table for a game that this version lacks; upgrade to go on with it.")
        room = Room(game, record, self.folder, self.limits)
        try:
            record.settings = room.settings.model_dump(mode="json")
        except ValidationError:
            raise SaveError(f"{path} has settings that this version lacks; upgrade to go on with it.") from None
        room.resume()
        self._add(room).refresh()

    async def _sweep(self) -> None:
        for live in list(self.live.values()):
            if time.time() - live.room.active_at > live.room.game.idle_seconds:
                await live.close("This table closed because nobody was playing; open a new one.")

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(self.limits.sweep_seconds)
            await self._sweep()
