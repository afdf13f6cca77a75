"""How a personality colours what the shared model sees."""

import zlib
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.cards.deck import CardReading
from ai_inkblot.games.inkblot import View
from ai_inkblot.mind import Belief, Mind
from ai_inkblot.players.inkblot.case import Case
from ai_inkblot.players.inkblot.talk import Voice
from ai_inkblot.players.personalities import Personality
from ai_inkblot.vision.evidence import Look

_FONDNESS = 0.45


class Temperament:
    def __init__(self, mind: Mind, personality: Personality, seed: int) -> None:
        self.personality = personality
        self._mind, self._seed = mind, seed
        self._leaning: Belief = _FONDNESS * mind.chances(personality.fond_of).astype(float)

    def sees(self, look: Look) -> Look:
        favour = np.array([0 if place.kind == "whole" else self.personality.detail for place in look.places])
        evidence = look.evidence + favour[:, None] + self._leaning
        return replace(look, evidence=evidence.astype(np.float32))

    def taste(self, reading: CardReading) -> float:
        """Log odds for choosing it as a secret."""
        favour = 0 if reading.place == "whole" else self.personality.detail
        return float(favour + self._leaning[self._mind.names.index(reading.name)])

    def chance(self, view: View | Case, purpose: object) -> np.random.Generator:
        """Dice of its own for one purpose in one round."""
        key = f"{self._seed} {self.personality.name} {view.seat} {view.round_number} {view.face} {purpose}"
        return np.random.default_rng(zlib.crc32(key.encode(errors="replace")))

    def voice(self, view: View) -> Voice:
        times_spoken = len(view.questions) if view.is_patient else view.lap
        return Voice(self.personality.manner, int(self.chance(view, "talk").integers(12)) + times_spoken)

    def candidates(self, category: str) -> NDArray[np.bool_]:
        """A saved game may hold a category from a word list that is no longer loaded."""
        return self._mind.members(category if category in self._mind.categories() else None)
