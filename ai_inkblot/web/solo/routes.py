"""The routes of the solo games. A browser's record goes by the key in its cookie."""

import html
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TypeVar

import segno
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, ValidationError
from starlette.requests import HTTPConnection

from ai_inkblot.engine import RefusedError
from ai_inkblot.engine.codec import NOT_UNDERSTOOD
from ai_inkblot.hosts.records import Json, hashed
from ai_inkblot.hosts.solo.codes import challenge_of
from ai_inkblot.hosts.solo.host import check_category
from ai_inkblot.hosts.solo.room import Room
from ai_inkblot.web.addresses import Address
from ai_inkblot.web.browser_keys import is_key, keep_key, key_of
from ai_inkblot.web.limits import RequestError
from ai_inkblot.web.rooms import Rooms
from ai_inkblot.web.solo import pictures
from ai_inkblot.web.solo.desk import Sender
from ai_inkblot.web.solo.messages import RecordKey, SoloRequest, Visitor, believed_date
from ai_inkblot.web.solo.moves import DONE
from ai_inkblot.web.teachers import OWN_NAMES, notebook_of

Form = TypeVar("Form", bound=BaseModel)

_PAGE = Path(__file__).parent.parent / "static/index.html"
_KEPT = {"cache-control": "private, max-age=86400"}
_NEVER_KEPT = {"cache-control": "no-store"}


def solo_routes(
    rooms: Rooms,
    address: Address,
    address_of: Callable[[HTTPConnection], str],
    body: Callable[[Request, int], Awaitable[bytes]],
) -> APIRouter:
    routes, desk, limits = APIRouter(), rooms.solo, rooms.limits
    room = Room(limits.solo_games_kept, limits.solo_pictures_kept, limits.solo_pictures_each)

    def sender(request: Request) -> Sender:
        return Sender(address_of(request), key_of(request) or "")

    def visitor(request: Request, today: date, key: str | None = None) -> Visitor:
        key = key or _own_key(request)
        notebook = notebook_of(request, address, desk.folder, key)
        return Visitor(desk.folder, hashed(key), believed_date(today), notebook, _site(request, address), room)

    async def form(request: Request, kind: type[Form]) -> Form:
        try:
            return kind.model_validate_json(await body(request, limits.message_bytes))
        except ValidationError:
            raise RequestError(400, NOT_UNDERSTOOD) from None

    async def jpeg(request: Request, job: Callable[..., bytes], *arguments: object) -> Response:
        return Response(await desk.paint(sender(request), job, *arguments), headers=_KEPT, media_type="image/jpeg")

    @routes.get("/daily")
    @routes.get("/practice")
    @routes.get("/stump")
    @routes.get("/challenge")
    @routes.get("/gallery")
    @routes.get("/move")
    async def page(request: Request) -> Response:
        return keep_key(HTMLResponse(_PAGE.read_text("utf-8")), request)

    @routes.get("/c/{code}")
    async def challenge_page(request: Request, code: str) -> Response:
        content = _PAGE.read_text("utf-8")
        with suppress(RefusedError):  # The page says what is wrong with the code.
            content = content.replace("</head>", f"{_preview_tags(code, _site(request, address))}</head>")
        return keep_key(HTMLResponse(content), request)

    @routes.get("/c/{code}/preview.jpg")
    async def preview(request: Request, code: str) -> Response:
        return await jpeg(request, pictures.of_challenge, code)

    @routes.post("/api/solo")
    async def solo_move(request: Request) -> Json:
        asked = await form(request, SoloRequest)
        return await desk.serve(sender(request), visitor(request, asked.today), asked)

    @routes.post("/api/solo/picture")
    async def upload(request: Request, today: date, category: str = "") -> Json:
        check_category(category or None)
        who = visitor(request, today)
        desk.allow_upload(sender(request))
        return await desk.upload(sender(request), who, await body(request, limits.upload_bytes), category or None)

    @routes.post("/api/solo/record")
    async def take_record(request: Request) -> Response:
        """The browser takes that key for its own, and brings along whatever it had played under its last."""
        key, today = (await form(request, RecordKey)).key, date.today()
        if not is_key(key):
            raise RequestError(400, "That link is cut off; copy the whole of it again.")
        await desk.take_over(sender(request), visitor(request, today, key), visitor(request, today))
        return keep_key(JSONResponse(DONE), request, key)

    @routes.get("/api/solo/record")
    async def record_link(request: Request) -> Response:
        return JSONResponse({"link": _moving_link(request, address)}, headers=_NEVER_KEPT)

    @routes.get("/api/solo/record.svg")
    def record_code(request: Request) -> Response:
        drawn = io.BytesIO()
        segno.make_qr(_moving_link(request, address)).save(drawn, kind="svg", light="#fff", omitsize=True)
        return Response(drawn.getvalue(), headers=_NEVER_KEPT, media_type="image/svg+xml")

    @routes.get("/api/solo/cards/{face}")
    async def card(request: Request, face: str) -> Response:
        return await jpeg(request, pictures.of_card, face)

    @routes.get("/api/solo/{game}/exhibits")
    async def exhibits(request: Request, game: str) -> list[Json]:
        return await desk.paint(sender(request), pictures.exhibits_of, desk.folder, game)

    @routes.get("/api/solo/{game}/{name}")
    async def picture(request: Request, game: str, name: str) -> Response:
        return await jpeg(request, pictures.of_game, desk.folder, game, name)

    return routes


def _own_key(request: Request) -> str:
    if (key := key_of(request)) is None:
        raise RequestError(400, "Your games are kept under a cookie; allow cookies for this site, and reload.")
    return key


def _site(request: Request, address: Address) -> str:
    """Someone who plays on the server's own computer must not hand out "localhost"."""
    if address.proxy:
        return address.proxy.url
    if request.url.hostname in OWN_NAMES and address.shared_urls:
        return address.shared_urls[0]
    return str(request.base_url).rstrip("/")


def _moving_link(request: Request, address: Address) -> str:
    """The key follows "#", which no browser sends, so it reaches no proxy's log."""
    return f"{_site(request, address)}/move#{_own_key(request)}"


def _preview_tags(code: str, site: str) -> str:
    """What a chat program shows beside the link."""
    puzzle = challenge_of(code).puzzle
    tags = {
        "og:title": "Can you see what I see?",
        "og:description": f"An Inkblot challenge, in the category {puzzle.category}. Ten questions, three guesses.",
        "og:type": "website",
        "og:url": f"{site}/c/{puzzle.code}",
        "og:image": f"{site}/c/{puzzle.code}/preview.jpg",
    }
    properties = (f'<meta property="{name}" content="{html.escape(value)}" />' for name, value in tags.items())
    return "".join(properties) + '<meta name="twitter:card" content="summary_large_image" />'
