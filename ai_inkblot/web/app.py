"""The routes."""

import asyncio
import io
import mimetypes
import os
import re
import tempfile
from functools import partial
from pathlib import Path
from typing import TypeVar

import segno
from fastapi import FastAPI, Request, WebSocket
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, HTTPConnection

from ai_inkblot.engine.codec import NOT_UNDERSTOOD
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.decoding import decoding
from ai_inkblot.hosts.records import Json
from ai_inkblot.text import one_line
from ai_inkblot.web import commands
from ai_inkblot.web.addresses import Address
from ai_inkblot.web.browser_keys import browser_of, keep_key
from ai_inkblot.web.guard import Guard
from ai_inkblot.web.limits import Allowance, RequestError
from ai_inkblot.web.messages import about
from ai_inkblot.web.room import AnyGame
from ai_inkblot.web.rooms import Rooms
from ai_inkblot.web.sockets import Switchboard
from ai_inkblot.web.solo.routes import solo_routes
from ai_inkblot.web.teachers import OWN_NAMES, notebook_of

_STATIC = Path(__file__).parent / "static"


class _Joining(BaseModel):
    name: str
    key: str = ""  # Of a place that this browser has left.


class _Opening(BaseModel):
    name: str
    game: str
    alone: bool = False
    word: str = ""


Form = TypeVar("Form", bound=BaseModel)


def make_app(rooms: Rooms, address: Address) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and browsers then refuse the module.
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, names=address.names, proxy=address.proxy)
    app.mount("/static", StaticFiles(directory=_STATIC))
    limits, switchboard = rooms.limits, Switchboard(rooms)
    uploads = Allowance(limits.uploads, "That was too many files at once; wait a few seconds.")

    def sender(connection: HTTPConnection) -> str:
        peer = connection.client.host if connection.client else ""
        return address.proxy.client(peer, connection.headers.getlist("x-forwarded-for")) if address.proxy else peer

    async def body(request: Request, most_bytes: int) -> bytes:
        content = bytearray()
        try:
            async with asyncio.timeout(limits.stall_seconds):
                async for chunk in request.stream():
                    content += chunk
                    if len(content) > most_bytes:
                        raise RequestError(413, f"That is over {most_bytes // 1000:,} kB; send something smaller.")
        except (TimeoutError, ClientDisconnect):
            raise RequestError(408, "That took too long to arrive; try again.") from None
        return bytes(content)

    async def form(request: Request, kind: type[Form]) -> Form:
        try:
            return kind.model_validate_json(await body(request, limits.message_bytes))
        except ValidationError:
            raise RequestError(400, NOT_UNDERSTOOD) from None

    def invitation(request: Request, code: str) -> Json:
        """A host who plays on the server's own computer must not hand out "localhost"."""
        room = rooms.find(sender(request), code).room
        shared = [address.proxy.url] if address.proxy else address.shared_urls
        is_own = request.url.hostname in OWN_NAMES or address.proxy is not None
        base = shared[0] if is_own and shared else str(request.base_url).rstrip("/")
        is_reachable = not is_own or bool(shared)
        return {"game": about(room.game), "url": f"{base}/t/{room.record.code}", "is_reachable": is_reachable}

    @app.exception_handler(InkblotError)
    async def refuse(_: Request, error: InkblotError) -> Response:
        content = {"error": str(error), "kind": type(error).__name__}
        return JSONResponse(content, error.status if isinstance(error, RequestError) else 400)

    @app.get("/")
    @app.get("/t/{code}")
    @app.get("/screen/{code}")
    async def page(request: Request) -> Response:
        return keep_key(FileResponse(_STATIC / "index.html"), request)

    @app.get("/api/games")
    async def games() -> list[Json]:
        return [about(game) | {"needs_word": bool(rooms.opening_word)} for game in rooms.games.values()]

    @app.post("/api/tables")
    async def open_table(request: Request) -> Json:
        wanted = await form(request, _Opening)
        rooms.check_word(sender(request), wanted.word)
        code, key = await rooms.open_table(sender(request), wanted.game, wanted.name, is_alone=wanted.alone)
        return {"code": code, "key": key}

    @app.get("/api/tables/{code}")
    async def table(request: Request, code: str) -> Json:
        return invitation(request, code)

    @app.get("/api/tables/{code}/qr.svg")
    async def qr_code(request: Request, code: str) -> Response:
        drawn = io.BytesIO()
        qr = segno.make_qr(invitation(request, code)["url"])
        await asyncio.to_thread(qr.save, drawn, kind="svg", dark="#1d1a22", light="#fff", omitsize=True)
        return Response(drawn.getvalue(), media_type="image/svg+xml")

    @app.post("/api/tables/{code}/join")
    async def join(request: Request, code: str) -> Json:
        wanted = await form(request, _Joining)
        return {"key": await rooms.join(sender(request), code, wanted.name, browser_of(request), wanted.key)}

    @app.post("/api/tables/{code}/upload")
    async def upload(request: Request, code: str, name: str = "", encoding: str = "") -> Json:
        live, person = rooms.identify(sender(request), code, _key(request))
        room, name = live.room, _file_name(name)
        commands.require_pause(room, person)
        uploads.spend(room.record.code)
        sent = await body(request, limits.upload_bytes)
        content = await asyncio.to_thread(_read_upload, room.game, name, sent, encoding)

        def keep() -> None:
            commands.require_pause(room, person)
            room.keep_upload(name, content)

        await live.change(keep)
        return room.game.describe_upload(content)

    @app.get("/api/tables/{code}/upload")
    async def uploaded(request: Request, code: str) -> Json:
        live, person = rooms.identify(sender(request), code, _key(request))
        commands.require_pause(live.room, person)
        content = await asyncio.to_thread(live.room.upload)
        return live.room.game.describe_upload(content) if content else {}

    @app.get("/api/tables/{code}/pictures/{name}")
    async def picture(request: Request, code: str, name: str) -> Response:
        live = rooms.find(sender(request), code)
        room = live.room
        if room.record.door != "open" and not live.is_open_in(browser_of(request)):
            raise RequestError(403, "This table's pictures are only for those who are at it; join it first.")
        content = await room.game.picture(room.require_match(), name)
        return Response(content, media_type="image/jpeg", headers={"cache-control": "private, max-age=86400"})

    @app.websocket("/api/tables/{code}/socket")
    async def socket(connection: WebSocket, code: str) -> None:
        notebook_for = partial(notebook_of, connection, address, rooms.folder)
        await switchboard.serve(connection, sender(connection), code, notebook_for)

    app.include_router(solo_routes(rooms, address, sender, body))
    return app


def _key(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _file_name(given: str) -> str:
    """Safe on any file system, and with its ending, which says how to read it."""
    return re.sub(r"[^\w .()-]", "_", one_line(given))[-60:].strip(". ") or "file"


def _read_upload(game: AnyGame, name: str, content: bytes, encoding: str) -> Json:
    with tempfile.TemporaryDirectory() as folder, decoding(encoding):
        (path := Path(folder) / name).write_bytes(content)
        try:
            return game.read_upload(path)
        except InkblotError as error:  # The host knows the file by its name alone.
            raise InkblotError(str(error).replace(folder + os.sep, "")) from None
