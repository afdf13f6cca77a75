"""The solo games in a browser. Each browser has a key of its own, and the work is done in a helper process."""

import io
import tempfile
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PIL import Image
from pydantic import BaseModel

from ai_inkblot.cards import ImageError, draw_face
from ai_inkblot.engine.codec import action_from
from ai_inkblot.hosts.inkblot.exhibits import exhibits
from ai_inkblot.hosts.minds import MindOptions
from ai_inkblot.hosts.records import Json
from ai_inkblot.web.inkblot.jobs import shared_minds
from ai_inkblot.web.inkblot.payloads import exhibit_payload

if TYPE_CHECKING:
    from ai_inkblot.hosts.solo.host import SoloHost
    from ai_inkblot.hosts.solo.record import Game

_GALLERY = 60
_PIXELS, _SMALL_PIXELS = 900, 300


class SoloRequest(BaseModel):
    do: Literal["daily", "practice", "stump", "game", "move", "gallery"]
    today: date  # The browser's own, since a day begins at the player's midnight.
    day: date | None = None
    category: str | None = None
    id: str = ""
    seen: int | None = None
    move: Json = {}


def serve(folder: Path, player: str, is_owner: bool, asked: SoloRequest, picture: bytes | None = None) -> Json:
    """Only whoever sits at the server's own computer teaches the AI."""
    from ai_inkblot.hosts.solo.host import SoloHost
    from ai_inkblot.hosts.solo.summary import summary

    now = datetime.now(UTC).date()
    today = asked.today if abs((asked.today - now).days) <= 1 else now  # No time zone is further off.
    host = SoloHost(folder, player, today, shared_minds(MindOptions()), is_owner)
    if asked.do == "gallery":
        return {"statistics": host.statistics(), "cards": list(map(summary, host.gallery()[:_GALLERY]))}
    game = _game_asked_for(host, asked, picture)
    return host.shown(game) | {"exhibits": _exhibits(game) if game.table.is_over else []}


def _game_asked_for(host: "SoloHost", asked: SoloRequest, picture: bytes | None) -> "Game":
    from ai_inkblot.games.solo.rules import Solo

    match asked.do:
        case "daily":
            return host.daily(asked.day)
        case "practice":
            return host.practice()
        case "stump":
            return _stump(host, asked.category, picture)
        case "game":
            return host.game(asked.id)
    return host.play(asked.id, action_from(asked.move, Solo.action_types.values()), asked.seen)


def _exhibits(game: "Game") -> list[Json]:
    from ai_inkblot.hosts.solo.pictures import candidates_of

    shown = exhibits(game.table.state.puzzle.face, candidates_of(game))
    return [exhibit_payload(each, f"{game.id}/drawing-{each.number}.jpg") for each in shown]


def _stump(host: "SoloHost", category: str | None, picture: bytes | None) -> "Game":
    if picture is None:
        return host.stump(None, category)
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "That picture")).write_bytes(picture)
        try:
            return host.stump(path, category)
        except ImageError as error:
            raise ImageError(str(error).replace(str(path), path.name)) from None


def paint(folder: Path, game_id: str, name: str) -> bytes:
    from ai_inkblot.hosts.solo.record import opened

    with opened(folder, "") as record:
        game = record.game(game_id, of_anyone=True)
    encoded = io.BytesIO()
    _picture_named(game, name).save(encoded, "JPEG", quality=90)
    return encoded.getvalue()


def _picture_named(game: "Game", name: str) -> Image.Image:
    """A name that is not yet due gets the card as it stands."""
    from ai_inkblot.hosts.solo.pictures import candidates_of, card_picture, keepsake

    if name == "ink.jpg":
        return draw_face(game.table.state.puzzle.face, _PIXELS)
    if name == "keepsake.jpg" and game.table.is_over:
        return keepsake(game)
    numbers = range(len(candidates_of(game)) if game.table.is_over else 0)
    number = next((number for number in numbers if name == f"drawing-{number}.jpg"), 0)
    return card_picture(game, _SMALL_PIXELS if name == "small.jpg" else _PIXELS, number)
