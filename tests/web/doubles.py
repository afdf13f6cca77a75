"""Inkblot with the terminal tests' scripted AI players in place of the model, and cards too small to take time."""

import io

from PIL import Image

from ai_inkblot.hosts.inkblot.exhibits import Exhibit
from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.web.inkblot.game import InkblotGame
from tests.cli import doubles


class Thinker:
    is_awake = True

    async def wake(self):
        return doubles.Mind(words=["dinosaurs.txt"]).categories()

    async def choose(self, table, seat, seed, view):
        return doubles.Player(None, seat.personality, seat.level, seed).choose(view)

    async def suits(self, table, face):
        return {"plant": 0.0}

    async def suggest(self, table, view):
        return doubles.QUESTIONS

    def taught_by(self, notebook):
        return self

    async def read_typed(self, text, view):
        return doubles.read_typed(None, text, view.category)

    async def fits(self, text, category):
        return doubles.Mind().fits(text, category)

    async def close(self):
        pass


class Painter:
    async def paint(self, table, face, sight=None):
        Image.new("L", (8, 8)).save(encoded := io.BytesIO(), "JPEG")
        return encoded.getvalue()

    async def exhibits(self, table, face, listed):
        return [Exhibit(0, *listed[0], "These are its ears.")]

    async def prepare(self, faces):
        pass

    async def close(self):
        pass


def inkblot(thinker=None, **options):
    return InkblotGame(InkblotOptions(**options), thinker or Thinker(), Painter())
