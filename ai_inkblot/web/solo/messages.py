"""What a solo page sends, and what the server knows of the browser that sent it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.records import Json
from ai_inkblot.hosts.solo.challenges import Draft
from ai_inkblot.hosts.solo.host import SoloHost
from ai_inkblot.hosts.solo.room import Room
from ai_inkblot.language.knowledge.corrections import Notebook

_TIME_ZONES = (timedelta(hours=-12), timedelta(hours=14))  # The furthest from UTC.

Dealing = Literal["daily", "practice", "stump", "challenge"]
OnAGame = Literal["game", "move", "mark_wrong", "forget", "sign"]
OnTheRecord = Literal["gallery", "remove_picture", "new_card", "make_challenge"]


class SoloRequest(BaseModel):
    do: Dealing | OnAGame | OnTheRecord
    today: date  # The browser's own, since a day begins at the player's midnight.
    id: str = ""
    day: str | None = None
    category: str | None = None
    code: str = ""
    seen: int | None = None  # How many moves the page has shown, which makes a move safe to repeat.
    move: Json = {}
    number: int = Field(0, ge=0, le=10**9)  # Of an answer, of a lesson, or of the first card of a gallery's page.
    name: str = ""
    draft: Draft | None = None


class RecordKey(BaseModel):
    key: str


@dataclass(frozen=True)
class Visitor:
    """It holds no more than can be sent to another process."""

    folder: Path
    player: str
    today: date
    notebook: Notebook
    site: str
    room: Room

    def host(self, minds: Minds | None = None) -> SoloHost:
        """Without `minds`, it is for work that needs no model."""
        return SoloHost(self.folder, self.player, self.today, minds or Minds(), self.notebook, self.site, self.room)


def believed_date(claimed: date, now: datetime | None = None) -> date:
    """The browser's date, if that is the date anywhere on Earth."""
    now = now or datetime.now(UTC)
    earliest, latest = ((now + offset).date() for offset in _TIME_ZONES)
    return claimed if earliest <= claimed <= latest else now.date()
