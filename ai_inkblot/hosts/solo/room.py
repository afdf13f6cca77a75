"""How much a record may hold, and the copies of people's own pictures that lie beside it."""

import hashlib
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from ai_inkblot.cards import read_blot
from ai_inkblot.cards.files import Source
from ai_inkblot.engine import IllegalActionError, SaveError
from ai_inkblot.files.atomic import replacing
from ai_inkblot.hosts.solo.record import Game, Record

_KEPT_PIXELS = 768


@dataclass(frozen=True)
class Room:
    """None is no limit, as on one's own computer. Only a game in which no move was made ever gives way."""

    games: int | None = None
    pictures: int | None = None
    pictures_each: int | None = None
    refusal: str | None = None  # Why this player may add nothing just now.

    def make_room(self, record: Record, today: date) -> None:
        if self.refusal:
            raise IllegalActionError(self.refusal)
        if self.games is None or record.size() < self.games:
            return
        for game in record.left_unbegun(_yesterday(today)):
            remove_game(record, game)
        if record.size() >= self.games:
            raise IllegalActionError("This server has no room for more games; tell whoever runs it.")

    def make_room_for_picture(self, record: Record, face: str, today: date) -> None:
        """The picture has been kept already, and is discarded if this refuses it."""
        if self.pictures_each is not None and len({*record.own_pictures(), face}) > self.pictures_each:
            raise IllegalActionError(
                f"This server keeps {self.pictures_each} pictures for each player; remove one in your gallery."
            )
        if self.pictures is None:
            return
        for game in record.left_unbegun(_yesterday(today), only_pictures=True):
            if game.puzzle.face != face:
                remove_game(record, game)
        if sum(1 for _ in Path(face).parent.glob("*.png")) > self.pictures:
            raise IllegalActionError("This server has no room for more pictures; play a card of the deck.")


def _yesterday(today: date) -> str:
    return (today - timedelta(1)).isoformat()


def keep_picture(folder: Path, picture: Source) -> str:
    """Returns its face. It is copied, so that the gallery outlives the file."""
    card = read_blot(picture, _KEPT_PIXELS)
    path = folder.absolute() / "pictures" / f"{hashlib.sha256(card.tobytes()).hexdigest()[:20]}.png"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            card.save(draft)
    except OSError as error:
        raise SaveError(f"Cannot keep the picture ({error.strerror}); free some space and try again.") from None
    return str(path)


def is_own_picture(face: str) -> bool:
    return Path(face).parent.name == "pictures"


def remove_game(record: Record, game: Game) -> None:
    record.remove(game)
    discard_if_unused(record, game.puzzle.face)


def discard_if_unused(record: Record, face: str) -> None:
    if is_own_picture(face) and not record.is_in_use(face):
        Path(face).unlink(missing_ok=True)
