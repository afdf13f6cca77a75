"""Takes each solo request to the right process, in its turn and within the limits."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.paths import DATA_DIR, cache_dir, user_dir
from ai_inkblot.hosts.records import Json
from ai_inkblot.web.inkblot.game import InkblotGame
from ai_inkblot.web.limits import Allowance, Limits, RequestError
from ai_inkblot.web.solo import gallery, moves, pictures
from ai_inkblot.web.solo.messages import SoloRequest, Visitor
from ai_inkblot.web.solo.queues import FairQueue
from ai_inkblot.web.worker import Worker, Workers

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sender:
    address: str
    browser: str  # Blank if it has no key.


class SoloDesk:
    """Moves go to the model's process. Pictures, uploads and galleries go to the painter's, which yields to it."""

    def __init__(self, folder: Path, limits: Limits, games: Iterable[object]) -> None:
        self.folder = folder.absolute()
        self._workers = next((game.workers for game in games if isinstance(game, InkblotGame)), Workers())
        self._mover, self._painter = self._workers.model, self._workers.painter
        self._moves = FairQueue(at_once=8, per_address=2, most_waiting=limits.solo_waiting)
        self._paintings = FairQueue(at_once=2, per_address=1, most_waiting=limits.solo_waiting)
        self._uploads = FairQueue(at_once=1, per_address=1, most_waiting=limits.uploads.at_once)
        self._browsers_rate = Allowance(limits.messages, "That was too many moves at once; wait a moment.")
        self._new_games = Allowance(limits.solo_games, "Many games have been begun from your address; wait a minute.")
        self._upload_rate = Allowance(limits.uploads, "That was too many pictures at once; wait a few seconds.")
        self._waking: dict[str, asyncio.Task[None]] = {}  # By category.

    async def serve(self, sender: Sender, visitor: Visitor, asked: SoloRequest) -> Json:
        self._browsers_rate.spend(sender)
        if asked.do == "gallery":
            return await self.paint(sender, gallery.gallery_page, visitor, asked.number)
        async with self._moves.turn(sender.address, sender.browser):
            reply = await self._call(self._mover, moves.serve, self._within_limits(sender, visitor), asked)
            self._count(sender, reply)
        if (category := reply.get("category", "")) not in self._waking:
            self._waking[category] = asyncio.create_task(self._wake(category))
        return reply

    def allow_upload(self, sender: Sender) -> None:
        """Call it before the upload is read."""
        self._upload_rate.spend(sender.address)

    async def upload(self, sender: Sender, visitor: Visitor, content: bytes, category: str | None) -> Json:
        """It keeps the painter's turn while the model looks too, so that their needs for memory do not add up."""
        async with self._uploads.turn(sender.address, ""), self._paintings.turn(sender.address, "uploads"):
            face = await self._call(self._painter, pictures.keep_upload, self.folder, content)
            reply = await self._call(self._mover, moves.stump_on, self._within_limits(sender, visitor), face, category)
            self._count(sender, reply)
            return reply

    async def take_over(self, sender: Sender, visitor: Visitor, other: Visitor) -> None:
        self._browsers_rate.spend(sender)
        async with self._moves.turn(sender.address, sender.browser):
            await self._call(self._mover, moves.take_over, visitor, other)

    async def paint(self, sender: Sender, job: Callable[..., Result], *arguments: object) -> Result:
        async with self._paintings.turn(sender.address, sender.browser):
            return await self._call(self._painter, job, *arguments)

    async def close(self) -> None:
        for task in self._waking.values():
            task.cancel()
        await self._workers.close()

    async def _wake(self, category: str) -> None:
        with contextlib.suppress(InkblotError):  # It is reported when a move needs the model.
            await self._mover.call(moves.wake, category)

    def _within_limits(self, sender: Sender, visitor: Visitor) -> Visitor:
        """An address that has begun too many games may still go on with them."""
        try:
            self._new_games.check(sender.address)
        except RequestError as error:
            return replace(visitor, room=replace(visitor.room, refusal=str(error)))
        return visitor

    def _count(self, sender: Sender, reply: Json) -> None:
        if reply.pop("is_new", False):
            with contextlib.suppress(RequestError):  # The game has been dealt by now.
                self._new_games.spend(sender.address)

    async def _call(self, worker: Worker, job: Callable[..., Result], *arguments: object) -> Result:
        """A refusal that names one of the server's files is for its owner, and not for a visitor."""
        try:
            return await worker.call(job, *arguments)
        except InkblotError as error:
            folders = (self.folder, user_dir(), cache_dir(), DATA_DIR.parent)
            if not any(str(folder) in str(error) for folder in folders):
                raise
            _log.warning("%s", error)
            raise RequestError(500, "The server cannot use one of its files; tell whoever runs it.") from None
