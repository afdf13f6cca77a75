"""One AI seat: the Patient in some rounds and a Doctor in the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import View
from ai_inkblot.players.personalities import level_named, personality_named

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind


class AIPlayer:
    """What it does follows from the seed and the view alone, so a resumed game goes on as it would have."""

    def __init__(self, mind: Mind, personality: str, level: str = "normal", seed: int = 0) -> None:
        # Here, so that a front end can list the personalities before numpy is loaded.
        from ai_inkblot.players.inkblot.doctor import Doctor
        from ai_inkblot.players.inkblot.patient import Patient
        from ai_inkblot.players.inkblot.temperament import Temperament

        self._mind = mind
        temperament = Temperament(mind, personality_named(personality), seed)
        self.patient = Patient(mind, temperament)
        self.doctor = Doctor(mind, temperament, level_named(level))

    def choose(self, view: View) -> Decision | None:
        return self.patient.choose(view) if view.is_patient else self.doctor.choose(view)

    def prepare(self, view: View) -> None:
        """Do the slow parts of thinking ahead of time."""
        self._mind.language.question_bank()
        if view.face:
            self._mind.look_at_card(view.face)
