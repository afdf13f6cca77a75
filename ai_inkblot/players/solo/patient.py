"""The AI in a solo game: the Patient of a puzzle, or the Doctor to be stumped."""

import re
from dataclasses import replace

from ai_inkblot.engine import Decision, Seat, Table
from ai_inkblot.games.inkblot import Ask, Card, Guess, Inkblot, Question, Setup
from ai_inkblot.language.english.words import NUMBERS
from ai_inkblot.mind import Mind
from ai_inkblot.players import AIPlayer
from ai_inkblot.players.inkblot.patient import reply
from ai_inkblot.games.solo.rules import DOCTOR, GUESSES, Judge, State, Warmth
from ai_inkblot.vision.places import Place

_SAME = 0.94
_BROADER = 0.6  # "Spider" finds a tarantula, but "bird" does not find an owl.
_WARMTHS: dict[Warmth, float] = {"hot": 0.5, "warm": 0.32, "cool": 0.18, "cold": 0}
_SURE = 0.7


class Patient:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind

    def choose(self, state: State) -> Decision:
        puzzle, last = state.puzzle, state.steps[-1]
        if not isinstance(last, Question):
            return Decision(Judge(warmth_of(self._mind, puzzle.secret, puzzle.category, last.text)))
        look, place = self._mind.look_at_card(puzzle.face)[puzzle.turn], Place.parse(puzzle.place)
        return Decision(reply(self._mind, last.text, puzzle.secret, puzzle.category, look, place).action)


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


class Doctor:
    """The party game's hardest Doctor, shown the solo game as if it were a round of that."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind

    def choose(self, state: State) -> Decision:
        puzzle, mind = state.puzzle, self._mind
        seats = (Seat("You"), Seat("Ochre", "Ochre", "hard"), Seat("Nobody"))
        view = Table(Inkblot(), Setup(seats, (Card(puzzle.face, puzzle.category),) * 2, 0)).view(DOCTOR)
        view = replace(view, turn=state.turn or 0, questions=tuple(state.questions), dropped=state.unanswered)
        wrong = [each.text for each in state.attempts]
        thinking = AIPlayer(mind, "Ochre", "hard").doctor.think(view, ruled_out=wrong)
        names = [mind.names[concept] for concept in thinking.concepts[:3]]
        fair = (question for question in thinking.questions if mind.screen(question, puzzle.category) is None)
        is_sure = thinking.belief[0] > _SURE and len(wrong) < GUESSES - 1 and len(state.questions) > 2
        question = None if is_sure or state.questions_left <= 0 else next(fair, None)
        return Decision(Ask(question) if question else Guess(names[0]), f"{names[0]}, {names[1]} or {names[2]}")
