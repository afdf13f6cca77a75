"""The Patient of a puzzle, who answers questions and says how warm a guess is."""

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Question
from ai_inkblot.games.solo.rules import Judge, View, Warmth
from ai_inkblot.language.answers.verdict import RIGHT
from ai_inkblot.mind import Mind
from ai_inkblot.players.inkblot.patient import reply
from ai_inkblot.vision.places import Place

_WARMTHS: dict[Warmth, float] = {"right": RIGHT, "hot": 0.5, "warm": 0.32, "cool": 0.18, "cold": 0}


class Patient:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind

    def choose(self, view: View) -> Decision:
        assert view.secret is not None
        last = view.steps[-1]
        if not isinstance(last, Question):
            return Decision(Judge(warmth_of(self._mind, view.secret, view.category, last.text)))
        look, place = self._mind.look_at_card(view.face)[view.turn or 0], Place.parse(view.place)
        return Decision(reply(self._mind, last.text, view.secret, view.category, look, place).action)


def warmth_of(mind: Mind, secret: str, category: str, guess: str) -> Warmth:
    near = mind.closeness(secret, guess, category=category)
    return next(warmth for warmth, least in _WARMTHS.items() if near >= least)
