"""The model and the card painter, as the event loop sees them. Each has a process of its own."""

import asyncio
import contextlib
import copy
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from ai_inkblot.engine import Decision, Seat
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Question, Sight, View
from ai_inkblot.hosts.inkblot.exhibits import Candidates, Exhibit, exhibits
from ai_inkblot.hosts.inkblot.thinker import Thinker
from ai_inkblot.hosts.minds import MindOptions
from ai_inkblot.hosts.questions import Typed
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.web.inkblot import jobs
from ai_inkblot.web.worker import Worker, Workers

Result = TypeVar("Result")

_AT_ONCE = 4
_PICTURES_KEPT = 400
_MOST_UNHURRIED = 2  # With more pictures than this on order, they are painted smaller.
_YIELD_SECONDS = 1


class Turns:
    """Shares a worker fairly: a few jobs run at once, and never two for one table."""

    def __init__(self) -> None:
        self._free = asyncio.Semaphore(_AT_ONCE)
        self._tables: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def take(self, table: str, job: Callable[[], Awaitable[Result]]) -> Result:
        async with self._tables.setdefault(table, asyncio.Lock()), self._free:
            running = asyncio.ensure_future(job())
            try:
                return await asyncio.shield(running)
            except asyncio.CancelledError:  # The worker goes on with it, so the turn is not over.
                await asyncio.gather(running, return_exceptions=True)
                raise


class RemoteThinker:
    """The host's `Thinker`, in another process."""

    def __init__(self, options: MindOptions, worker: Worker) -> None:
        self.is_awake = False
        self._options = options
        self._worker, self._turns = worker, Turns()
        self._notebook: Notebook | None = None

    def taught_by(self, notebook: Notebook | None) -> "RemoteThinker":
        """The same process, thinking with that browser's lessons."""
        thinker = copy.copy(self)
        thinker._notebook = notebook
        return thinker

    async def wake(self) -> list[str]:
        """Load the model, and return its categories."""
        categories = await self._think(Thinker.categories)
        self.is_awake = True
        return categories

    async def choose(self, table: str, seat: Seat, seed: int, view: View) -> Decision | None:
        return await self._turns.take(table, lambda: self._think(Thinker.choose, seat, seed, view))

    async def suits(self, table: str, face: str) -> dict[str, float]:
        return await self._turns.take(table, lambda: self._think(Thinker.suits, face))

    async def suggest(self, table: str, view: View) -> list[str]:
        variety = f"{table} {view.round_number} {view.seat}"
        return await self._turns.take(table, lambda: self._think(Thinker.suggest, view.category, view.clues, variety))

    # A person is waiting for these, and they are quick, so they do not queue behind the AI players.
    async def read_typed(self, text: str, view: View) -> Typed:
        return await self._think(Thinker.read_typed, text, replace(view, history=()))

    async def mark_wrong(self, secret: str, category: str, question: Question) -> None:
        await self._think(Thinker.mark_wrong, secret, category, question)

    async def fits(self, text: str, category: str) -> bool | None:
        return await self._think(Thinker.fits, text, category)

    async def close(self) -> None:
        await self._worker.close()

    async def _think(self, method: Callable[..., Result], *arguments: object) -> Result:
        return await self._worker.call(jobs.think, self._options, self._notebook, method, *arguments)


class Painter:
    def __init__(self, workers: Workers) -> None:
        self._workers, self._worker, self._turns = workers, workers.painter, Turns()
        self._pictures: LRUCache[tuple[str, Sight | None], asyncio.Task[bytes]] = LRUCache(_PICTURES_KEPT)
        self._waiting = 0

    async def paint(self, table: str, face: str, sight: Sight | None = None) -> bytes:
        """Each picture is painted once, however many pages ask."""
        task = self._pictures.get((face, sight))
        if task is None or (task.done() and task.exception()):
            task = self._pictures[face, sight] = asyncio.create_task(self._painted(table, face, sight))
        return await asyncio.shield(task)

    async def _painted(self, table: str, face: str, sight: Sight | None) -> bytes:
        def job() -> Awaitable[bytes]:
            return self._worker.call(jobs.paint, face, sight, is_hurried=self._waiting > _MOST_UNHURRIED)

        self._waiting += 1
        try:
            return await self._turns.take(table, job)
        finally:
            self._waiting -= 1

    async def exhibits(self, table: str, face: str, listed: Candidates) -> list[Exhibit]:
        return await self._turns.take(table, lambda: self._worker.call(exhibits, face, listed))

    async def prepare(self, faces: Iterable[str]) -> None:
        """Paint cards before any table wants them. It gives way to any other work."""
        with contextlib.suppress(InkblotError):  # It is reported when a page asks for the picture.
            for face in faces:
                while self._waiting or self._workers.are_busy:
                    await asyncio.sleep(_YIELD_SECONDS)
                await self._worker.call(jobs.paint, face, None)

    async def close(self) -> None:
        for task in self._pictures.values():
            task.cancel()
        await self._worker.close()
