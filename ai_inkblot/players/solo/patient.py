"""The Patient of a puzzle, who answers questions and says how warm a guess is."""

import re

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Question
from ai_inkblot.games.solo.rules import Judge, View, Warmth
from ai_inkblot.language.english.words import NUMBERS
from ai_inkblot.mind import Mind
from ai_inkblot.players.inkblot.patient import reply
from ai_inkblot.vision.places import Place

_SAME = 0.94
_BROADER = 0.6  # "Spider" finds a tarantula, but "bird" does not find an owl.
_WARMTHS: dict[Warmth, float] = {"hot": 0.5, "warm": 0.32, "cool": 0.18, "cold": 0}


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
    if _signs(guess) == _signs(secret):
        return "right"
    near = mind.closeness(secret, guess, category=category)
    meant, named = (mind.language.find(text, category) for text in (secret, guess))
    is_kin = meant and named and (meant.name in named.kinds or named.name in meant.kinds[:1])
    is_sign = secret.startswith(("letter ", "number "))  # Only the same one will do.
    if not is_sign and (near >= _SAME or (is_kin and near >= _BROADER)):
        return "right"
    if secret in (words := guess.lower().split()):  # "Crescent moon" names a crescent twice over.
        return "right" if all(warmth_of(mind, secret, category, word) == "right" for word in words) else "hot"
    return next(warmth for warmth, least in _WARMTHS.items() if near >= least)


def _signs(text: str) -> list[str]:
    """Without the words that a letter or a figure can be named with, so that "8" is the number eight."""
    padding = ("a", "an", "the", "letter", "capital", "number", "figure")
    return [str(NUMBERS.get(word, word)) for word in re.findall(r"\w+", text.lower()) if word not in padding]
