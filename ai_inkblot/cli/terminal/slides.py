"""A reveal at the keyboard, where the arrow keys go through the drawings and back to the bare ink."""

from dataclasses import dataclass, replace

from ai_inkblot.cli.terminal.pictures import Picture
from ai_inkblot.cli.terminal.screen import Key
from ai_inkblot.cli.terminal.text import FAINT, Line, line
from ai_inkblot.errors import InkblotError
from ai_inkblot.hosts.inkblot.exhibits import Candidates, Exhibit, exhibits
from ai_inkblot.players.inkblot.wording import alternatives_in_words

_STEPS = {"next drawing": 1, "previous drawing": -1}


@dataclass(frozen=True)
class Slides:
    bare: Picture
    shown: tuple[Exhibit, ...]
    at: int = 0  # One past the last exhibit is the bare ink.

    @classmethod
    def of(cls, face: str, listed: Candidates) -> "Slides":
        bare = Picture(face, listed[0][1].turn)
        try:
            shown = tuple(exhibits(face, listed))
        except InkblotError:  # Someone's own picture has moved, which is reported when it is drawn.
            shown = ()
        has_answer = bool(shown) and shown[0].role == "answer"
        return cls(bare, shown, 0 if has_answer else len(shown))

    @property
    def picture(self) -> Picture:
        if self.at == len(self.shown):
            return self.bare
        sight = self.shown[self.at].sight
        return Picture(self.bare.face, sight.turn, sight.place, sight.text)

    @property
    def caption(self) -> str:
        return self.shown[self.at].caption if self.at < len(self.shown) else ""

    @property
    def lines(self) -> list[Line]:
        names = [each.sight.text for each in self.shown if each.role == "other"]
        others = alternatives_in_words(names) if self.at == 0 else ""
        return [line((style, text)) for style, text in (("", self.caption), (FAINT, others)) if text]

    @property
    def keys(self) -> list[Key]:
        return [Key("right", "next", "next drawing"), Key("left", "previous", "back")] if self.shown else []

    def after(self, command: str | None) -> "Slides | None":
        """None if the command is not about the drawings."""
        if command not in _STEPS:
            return None
        return replace(self, at=(self.at + _STEPS[command]) % (len(self.shown) + 1))
