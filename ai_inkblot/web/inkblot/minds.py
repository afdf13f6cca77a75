"""The model and the card painter, as the event loop sees them. Each has a process of its own."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar
from weakref import WeakValueDictionary

from ai_inkblot.engine import Decision, Seat
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Sight, View
from ai_inkblot.hosts.inkblot.exhibits import Candidates, Exhibit, exhibits
from ai_inkblot.web.inkblot import jobs
from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.web.worker import Worker

Result = TypeVar("Result")

_AT_ONCE = 4
_PICTURES_KEPT = 400
_PAINTERS_NICENESS = 12  # It works ahead, where a typed question waits for the model.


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


class Minds:
    def __init__(self, options: InkblotOptions) -> None:
        self.is_awake = False
        self._model = (options.model, options.words, options.answers or "facts")
        self._worker, self._turns = Worker(), Turns()

    async def wake(self) -> list[str]:
        """Load the model, and return its categories."""
        categories = await self._worker.call(jobs.categories, self._model)
        self.is_awake = True
        return categories

    async def choose(self, table: str, seat: Seat, seed: int, view: View) -> Decision | None:
        return await self._turns.take(table, lambda: self._worker.call(jobs.choose, self._model, seat, seed, view))

    async def suits(self, table: str, face: str) -> dict[str, float]:
        return await self._turns.take(table, lambda: self._worker.call(jobs.suits, self._model, face))

    async def suggest(self, table: str, view: View) -> list[str]:
        about = (view.category, view.clues, f"{table} {view.round_number} {view.seat}")
        return await self._turns.take(table, lambda: self._worker.call(jobs.suggest, self._model, *about))

    # A person is waiting for these two, and they are quick, so they do not queue behind the AI players.
    async def screen(self, question: str, category: str) -> str | None:
        return await self._worker.call(jobs.screen, self._model, question, category)

    async def fits(self, text: str, category: str) -> bool | None:
        return await self._worker.call(jobs.fits, self._model, text, category)

    async def close(self) -> None:
        await self._worker.close()


class Painter:
    def __init__(self) -> None:
        self._worker, self._turns = Worker(_PAINTERS_NICENESS), Turns()
        self._pictures: dict[tuple[str, Sight | None], asyncio.Task[bytes]] = {}

    async def paint(self, table: str, face: str, sight: Sight | None = None) -> bytes:
        """Each picture is painted once, however many pages ask."""
        key = (face, sight)
        task = self._pictures.pop(key, None)
        if task is None or (task.done() and task.exception()):
            task = asyncio.create_task(self._turns.take(table, lambda: self._worker.call(jobs.paint, *key)))
        self._pictures[key] = task
        if len(self._pictures) > _PICTURES_KEPT:
            del self._pictures[next(iter(self._pictures))]
        return await asyncio.shield(task)

    async def exhibits(self, table: str, face: str, listed: Candidates) -> list[Exhibit]:
        return await self._turns.take(table, lambda: self._worker.call(exhibits, face, listed))

    async def prepare(self, faces: Iterable[str]) -> None:
        """Paint cards before any table wants them. One at a time, so that a table that does is not held up."""
        with contextlib.suppress(InkblotError):  # It is reported when a page asks for the picture.
            for face in faces:
                await self._worker.call(jobs.paint, face, None)

    async def close(self) -> None:
        for task in self._pictures.values():
            task.cancel()
        await self._worker.close()
