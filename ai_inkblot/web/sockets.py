"""One page's WebSocket, from its greeting to its end."""

import asyncio
import contextlib
import json
from collections.abc import Callable

from starlette.websockets import WebSocket, WebSocketDisconnect

from ai_inkblot.engine.codec import NOT_UNDERSTOOD
from ai_inkblot.errors import InkblotError
from ai_inkblot.hosts.records import Json, hashed, new_key
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.web import screens
from ai_inkblot.web.browser_keys import browser_of, key_of
from ai_inkblot.web.limits import Allowance, RequestError
from ai_inkblot.web.live import LiveRoom
from ai_inkblot.web.outbox import Outbox, farewell
from ai_inkblot.web.rooms import Rooms

_MOST_UNANSWERED = 50
_MOST_EXCESS = 100  # Messages over the rate, before the socket is closed.
_WHY_BY_STATUS = {403: "gone", 404: "gone", 409: "unconfirmed"}
_GONE = (WebSocketDisconnect, TimeoutError, OSError, RuntimeError)  # Starlette raises the last on a closed socket.


class Switchboard:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._open = 0
        self._connects = Allowance(rooms.limits.connects, "That was too many connections at once; wait a moment.")

    async def serve(self, socket: WebSocket, address: str, code: str, notebook_for: Callable[[str], Notebook]) -> None:
        """`notebook_for` says where a browser with that key keeps its lessons."""
        self._open += 1
        try:
            with contextlib.suppress(*_GONE):
                await socket.accept()
                try:
                    live, outbox = await self._greet(socket, address, code)
                except RequestError as error:
                    await socket.send_json(farewell(_WHY_BY_STATUS.get(error.status, "busy"), str(error)))
                else:
                    if person := outbox.person:  # With cookies off, lessons go with the place at the table.
                        live.room.notebooks[person.id] = notebook_for(key_of(socket) or person.key_hash)
                    await _Line(socket, live, outbox).run()
                await asyncio.wait_for(socket.close(), 1)
        finally:
            self._open -= 1

    async def _greet(self, socket: WebSocket, address: str, code: str) -> tuple[LiveRoom, Outbox]:
        """The key comes in the first message, since addresses end up in logs. A shared screen sends none."""
        rooms = self._rooms
        self._connects.spend(address)
        if self._open > rooms.limits.sockets:
            raise RequestError(503, "The server is full; try again in a while.")
        hello = await asyncio.wait_for(_receive(socket), rooms.limits.stall_seconds)
        if hello.get("do") != "hello" or not isinstance(key := hello.get("key"), str | None):
            raise RequestError(400, NOT_UNDERSTOOD)
        browser = browser_of(socket)
        if key is None:
            live, outbox = rooms.find(address, code), Outbox(None, browser or hashed(new_key()))
            await _greet_screen(live, outbox.browser, is_retry=hello.get("is_retry") is True)
        else:
            live, person = rooms.identify(address, code, key)
            outbox = Outbox(person, browser)
            if browser and live.room.record.browsers.get(person.id) != browser:
                await live.change(lambda: live.room.record.browsers.update({person.id: browser}))
        live.attach(outbox)
        return live, outbox


async def _greet_screen(live: LiveRoom, browser: str, *, is_retry: bool) -> None:
    await live.change(lambda: screens.arrive(live.room, browser, is_retry=is_retry))
    if reason := screens.why_waiting(live.room, browser):
        raise RequestError(409, reason)


class _Line:
    def __init__(self, socket: WebSocket, live: LiveRoom, outbox: Outbox) -> None:
        self._socket, self._live, self._outbox = socket, live, outbox
        self._unanswered = 0

    async def run(self) -> None:
        jobs = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak())]
        try:
            await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._live.detach(self._outbox)
            for job in jobs:
                job.cancel()

    async def _speak(self) -> None:
        with contextlib.suppress(*_GONE):
            while (text := await self._outbox.take()) is not None:
                async with asyncio.timeout(self._live.room.limits.stall_seconds):
                    await self._socket.send_text(text)

    async def _listen(self) -> None:
        excess = 0
        with contextlib.suppress(*_GONE):
            while excess < _MOST_EXCESS:
                message = await _receive(self._socket)
                try:
                    self._take(message)
                except InkblotError as error:
                    excess += isinstance(error, RequestError) and error.status == 429
                    self._reply(message, type="refused", reason=str(error))
                await asyncio.sleep(0)  # Reading a backlog never waits, and other tables need their turn.

    def _take(self, message: Json) -> None:
        self._live.messages.spend(self._outbox.person or id(self))
        if not isinstance(message.get("do"), str):
            raise RequestError(400, NOT_UNDERSTOOD)
        if message["do"] == "ping":
            self._reply(message, type="done")
        elif self._unanswered >= _MOST_UNANSWERED:
            raise RequestError(429, "The table is still busy with your earlier messages; wait a moment.")
        else:
            # Not awaited here: a grab for the token must not queue behind the same page's slow question.
            self._unanswered += 1
            self._live.spawn(self._answer(message))

    async def _answer(self, message: Json) -> None:
        reply: Json = {"type": "refused", "reason": "The server could not do that; try again."}
        try:
            reply = {"type": "done", "result": await self._live.obey(self._outbox.person, message)}
        except InkblotError as error:
            reply["reason"] = str(error)
        finally:
            self._unanswered -= 1
            self._reply(message, **reply)

    def _reply(self, message: Json, **reply: object) -> None:
        self._outbox.reply({**reply, "id": message["id"] if isinstance(message.get("id"), int) else None})


async def _receive(socket: WebSocket) -> Json:
    """Anything but a JSON object is an empty one, which is then refused like any other nonsense."""
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        message = json.loads(event.get("text") or "")
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}
