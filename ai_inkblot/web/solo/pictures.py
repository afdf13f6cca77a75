"""Painting the solo games' pictures and reading uploads. It runs in a process that no move waits for."""

import io
import re
from functools import lru_cache
from pathlib import Path

from PIL import Image

from ai_inkblot.cards import ImageError
from ai_inkblot.cards.deck import shipped_suits
from ai_inkblot.hosts.inkblot.exhibits import exhibits
from ai_inkblot.hosts.records import Json
from ai_inkblot.hosts.solo.codes import challenge_of
from ai_inkblot.hosts.solo.database import opened
from ai_inkblot.hosts.solo.keepsakes import Keepsake, Preview, keepsake
from ai_inkblot.hosts.solo.pictures import CardPicture, candidates_of, drawing, hinted_place
from ai_inkblot.hosts.solo.record import Game, NoSuchGameError
from ai_inkblot.hosts.solo.room import keep_picture
from ai_inkblot.web.inkblot.jobs import bare_card
from ai_inkblot.web.inkblot.payloads import exhibit_payload

MOST_UPLOADED_PIXELS = 2_000_000  # The page shrinks a photo to under this.
_SMALL_PIXELS = 300
_PICTURES_KEPT = 100
_NO_PICTURE = "That game has no such picture; reload the page."

Picture = CardPicture | Keepsake | Preview


def of_game(folder: Path, game_id: str, name: str) -> bytes:
    """A name always gets the same picture, or is refused until that is due. So a browser may keep what it gets."""
    return _painted(_picture_named(_game(folder, game_id), name))


def of_card(face: str) -> bytes:
    if shipped_suits(face) is None:
        raise NoSuchGameError("There is no such card in the deck; reload the page.")
    return _painted(CardPicture(face))


def of_challenge(code: str) -> bytes:
    return _painted(Preview.of(challenge_of(code).puzzle))


def exhibits_of(folder: Path, game_id: str) -> list[Json]:
    game = _game(folder, game_id)
    shown = exhibits(game.puzzle.face, candidates_of(game)) if game.table.is_over else []
    return [exhibit_payload(each, f"{game.id}/drawing-{each.number}.jpg") for each in shown]


def keep_upload(folder: Path, content: bytes) -> str:
    """Returns its face. A small file can hold a huge picture, so its size is checked before it is decoded."""
    too_large = ImageError(
        f"That picture has over {MOST_UPLOADED_PIXELS // 10**6} million pixels; save a smaller copy."
    )
    try:
        picture = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError):
        raise ImageError("That picture cannot be read; save it as PNG or JPEG.") from None
    if picture.width * picture.height > MOST_UPLOADED_PIXELS:
        raise too_large
    picture.filename = "That picture"  # What a refusal calls it.
    return keep_picture(folder, picture)


def _game(folder: Path, game_id: str) -> Game:
    with opened(folder, "") as record:
        return record.game(game_id, of_anyone=True)


def _picture_named(game: Game, name: str) -> Picture:
    puzzle = game.puzzle
    if name == "ink.jpg":
        return CardPicture(puzzle.face)
    if name == "small-ink.jpg":
        return CardPicture(puzzle.face, _SMALL_PIXELS)
    if name == "hint.jpg" and game.table.state.is_hinted:
        return CardPicture(puzzle.face, turn=puzzle.turn, place=hinted_place(game))
    if not game.table.is_over:
        raise NoSuchGameError(_NO_PICTURE)
    if name == "small.jpg":
        return drawing(game, size=_SMALL_PIXELS)
    if name in ("result.jpg", "answer.jpg"):
        return keepsake(game, with_answer=name == "answer.jpg")
    numbered = re.fullmatch(r"drawing-([0-9]{1,2})\.jpg", name)
    if not numbered or int(numbered[1]) >= len(candidates_of(game)):
        raise NoSuchGameError(_NO_PICTURE)
    return drawing(game, int(numbered[1]))


@lru_cache(maxsize=_PICTURES_KEPT)
def _painted(picture: Picture) -> bytes:
    """It goes by what is in the picture, so today's card is painted once for everyone."""
    encoded = io.BytesIO()
    picture.image(bare_card).save(encoded, "JPEG", quality=90)
    return encoded.getvalue()
