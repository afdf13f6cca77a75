"""The solo games in a browser. Each browser has a key of its own, and the work is done in a helper process."""

import io
import tempfile
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel

from ai_inkblot.cards import ImageError
from ai_inkblot.web.game import action_from
from ai_inkblot.web.inkblot.jobs import solo_mind
from ai_inkblot.web.records import Json

if TYPE_CHECKING:
    from ai_inkblot.solo.host import SoloHost
    from ai_inkblot.solo.record import Game

_GALLERY = 60
_PIXELS = {"card.jpg": 900, "small.jpg": 300}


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
    from ai_inkblot.solo.host import SoloHost
    from ai_inkblot.solo.rules import Solo
    from ai_inkblot.solo.summary import summary

    now = datetime.now(UTC).date()
    today = asked.today if abs((asked.today - now).days) <= 1 else now  # No time zone is further off.
    host = SoloHost(folder, player, today, solo_mind, is_owner)
    match asked.do:
        case "gallery":
            return {"statistics": host.statistics(), "cards": list(map(summary, host.gallery()[:_GALLERY]))}
        case "daily":
            return host.shown(host.daily(asked.day))
        case "practice":
            return host.shown(host.practice())
        case "stump":
            return host.shown(_stump(host, asked.category, picture))
        case "game":
            return host.shown(host.game(asked.id))
    return host.shown(host.play(asked.id, action_from(asked.move, Solo.action_types.values()), asked.seen))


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
    from ai_inkblot.solo.pictures import card_picture, keepsake
    from ai_inkblot.solo.record import opened

    with opened(folder, "") as record:
        game = record.game(game_id, of_anyone=True)
    encoded, is_keepsake = io.BytesIO(), name == "keepsake.jpg" and game.table.is_over
    (keepsake(game) if is_keepsake else card_picture(game, _PIXELS.get(name, 900))).save(encoded, "JPEG", quality=90)
    return encoded.getvalue()
