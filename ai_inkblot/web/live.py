"""A room while the server runs: its queue of changes, the pages open on it, and what it does by itself."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from functools import partial
from typing import Any

from ai_inkblot.engine import IllegalActionError, InvalidActionError, SaveError
from ai_inkblot.engine.codec import NOT_UNDERSTOOD
from ai_inkblot.errors import InkblotError
from ai_inkblot.hosts.match import Cue
from ai_inkblot.hosts.records import Json, Person
from ai_inkblot.web import commands, doorway, messages, screens
from ai_inkblot.web.limits import Allowance, RequestError
from ai_inkblot.web.outbox import Outbox
from ai_inkblot.web.room import Result, Room

CLOSED = "This table has closed; open a new one."
_RETRY_SECONDS = 5
_LONGEST_NAP = 5  # The loop's clock stops while a laptop sleeps, and a deadline's does not.

_log = logging.getLogger(__name__)


class LiveRoom:
    """`pace` scales the wait of every cue that is not a deadline."""

    def __init__(self, room: Room, disk: Executor, pace: float, on_close: Callable[[], object]) -> None:
        self.room = room
        self.messages = Allowance(room.limits.messages, "That was too many messages at once; wait a moment.")
        self._disk, self._pace, self._on_close = disk, pace, on_close
        self._turn = asyncio.Lock()  # It is fair, so of two moves the first received is taken first.
        self._outboxes: list[Outbox] = []
        self._cued: dict[str, asyncio.Task[None]] = {}
        self._troubles: dict[str, str] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._is_closed = False

    async def change(self, work: Callable[[], Result]) -> Result:
        """Do the work in its turn, save it, and tell everyone. Once begun it finishes, even if the caller goes."""
        return await asyncio.shield(self.spawn(self._change(work)))

    def spawn(self, job: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._forget_task)
        return task

    def refresh(self) -> None:
        """Catch up with something that is not a command, such as who is connected."""
        self.spawn(self._change(lambda: None))

    def attach(self, outbox: Outbox) -> None:
        limits = self.room.limits
        alike = [other for other in self._outboxes if other.person == outbox.person and not other.is_closed]
        if self._is_closed:
            raise RequestError(404, CLOSED)
        if outbox.person is None and len(alike) >= limits.screens:
            raise RequestError(429, f"This table is already on {limits.screens} screens; close one of them.")
        if outbox.person and len(alike) >= limits.windows:
            alike[0].close("replaced", "You have opened this table in other windows; reload to use this one.")
        self._outboxes.append(outbox)
        self.refresh()

    def is_open_in(self, browser: str) -> bool:
        return any(outbox.browser == browser and not outbox.is_closed for outbox in self._outboxes)

    def detach(self, outbox: Outbox) -> None:
        self._outboxes.remove(outbox)
        self.refresh()

    async def obey(self, person: Person | None, message: Json) -> Json | None:
        room, move = self.room, message.get("move")
        if person is None:
            raise IllegalActionError("A shared screen only watches; join with a name to play.")
        if message["do"] in ("act", "consult"):
            if not isinstance(move, dict):
                raise InvalidActionError(NOT_UNDERSTOOD)
            if message["do"] == "consult":
                return await room.game.consult(room.require_match(), person, move)
            await room.game.vet(room.require_match(), person, move)
        await self.change(lambda: commands.obey(room, person.id, message))
        room.active_at = time.time()
        return None

    async def close(self, reason: str) -> None:
        async with self._turn:
            await self._close(reason)

    async def stop(self) -> None:
        """For the server's shutdown. The table goes on at the next start."""
        async with self._turn:
            self._is_closed = True
            for task in self._tasks:
                task.cancel()
            self.room.release()

    async def _change(self, work: Callable[[], Result]) -> Result:
        async with self._turn:
            if self._is_closed:
                raise RequestError(404, CLOSED)
            room = self.room
            room.online = frozenset(outbox.person.id for outbox in self._outboxes if outbox.person)
            room.away -= room.online
            room.lit_screens = frozenset(outbox.browser for outbox in self._outboxes if outbox.person is None)
            room.is_attended = bool(self._outboxes)
            was_in_play = room.match_in_play is not None

            def work_and_settle() -> Result:
                result = work()
                doorway.settle(room)
                return result

            try:
                return await asyncio.get_running_loop().run_in_executor(self._disk, room.transact, work_and_settle)
            except SaveError as error:  # The path is for whoever runs the server.
                _log.error("%s", error)
                raise RequestError(503, "The server could not save that; check its disk, then try again.") from None
            finally:
                if was_in_play and room.match and not room.match_in_play:
                    _log.info("Table %s finished a game, which is saved in %s", room.record.code, room.log_path)
                self._follow_cues()
                self._broadcast()
                if not room.record.people:
                    await self._close(CLOSED)

    async def _close(self, reason: str) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        for task in self._cued.values():
            task.cancel()
        for outbox in self._outboxes:
            outbox.close("gone", reason)
        try:
            await asyncio.get_running_loop().run_in_executor(self._disk, self.room.forget)
        except SaveError as error:
            _log.error("%s", error)
        self._on_close()

    def _broadcast(self) -> None:
        room = self.room
        for outbox in self._outboxes:
            if outbox.person and outbox.person not in room.record.people:
                ended = doorway.why_ended(room, outbox.person.key_hash)
                outbox.close(
                    "left" if room.record.people and not ended else "gone", ended or "You have left the table."
                )
            elif outbox.person is None and not screens.may_watch(room, outbox.browser):
                waiting = screens.why_waiting(room, outbox.browser)
                outbox.close("unconfirmed" if waiting else "gone", waiting or screens.CLOSED)
        listening = [outbox for outbox in self._outboxes if not outbox.is_closed]
        trouble = next(iter(self._troubles.values()), None)
        states = messages.states(self.room, {outbox.person for outbox in listening}, trouble)
        for outbox in listening:
            outbox.show(states[outbox.person])

    def _follow_cues(self) -> None:
        for key in self._cued.keys() - self.room.cues.keys():
            self._cued.pop(key).cancel()
            self._troubles.pop(key, None)
        for key, cue in self.room.cues.items():
            if key not in self._cued:
                deadline = self.room.record.deadlines[cue.key].ends_at if cue.is_deadline else cue.not_before
                self._cued[key] = self.spawn(self._follow(key, cue, deadline))

    async def _follow(self, key: str, cue: Cue, deadline: float) -> None:
        while (left := deadline - time.time()) > 0:
            await asyncio.sleep(min(left, _LONGEST_NAP))
        due = time.monotonic() + (0 if cue.is_deadline else cue.seconds * self._pace)
        has_failed = False
        while True:
            try:
                thought = await cue.think() if cue.think else None
                await asyncio.sleep(due - time.monotonic())
                self._troubles.pop(key, None)
                await self.change(partial(self._act_on, key, cue, thought))
                return
            except RequestError as error:
                self._troubles[key] = str(error)
            except Exception as error:  # Its words could give away a secret, so they stay on the server.
                if not has_failed:
                    trace = None if isinstance(error, InkblotError) else error
                    _log.error("Table %s could not move: %s", self.room.record.code, error, exc_info=trace)
                self._troubles[key] = (
                    "The table cannot move just now, and is trying again; the server's window says why."
                )
            has_failed = True
            self.refresh()
            await asyncio.sleep(_RETRY_SECONDS)

    def _act_on(self, key: str, cue: Cue, thought: object) -> None:
        if key in self.room.cues:  # A move that was ahead in the queue may have made it stale.
            cue.act(self.room.match, thought)

    def _forget_task(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, InkblotError):
            _log.error("Table %s met a fault.", self.room.record.code, exc_info=error)
