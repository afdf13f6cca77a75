"""A mind and AI players that need no model. Run as a module, this is the command line with them in place."""

from types import SimpleNamespace

import ai_inkblot
from ai_inkblot import players
from ai_inkblot.cards import CATEGORIES
from ai_inkblot.cli import main
from ai_inkblot.engine import Decision
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Answer, Ask, Award, Guess, TakeToken, Write
from ai_inkblot.hosts import questions

QUESTIONS = ["Does it have wings?", "Is it bigger than a person?", "Would you find it in a house?"]


class Mind:
    def __init__(self, model=None, *, words=(), answers="facts", progress=None, corrections=True, encoding=None):
        if model == "missing":
            raise InkblotError("There is no such model; name another.")
        self.words = words
        self.language = SimpleNamespace(prepare=lambda *_: None)
        self.notices = [f"Answering by {answers}."] * (answers != "facts")

    def fits(self, text, category):
        return text != "teapot"

    def suits(self, face):
        return {"plant": 0.0}

    def categories(self):
        return [*CATEGORIES, *["dinosaur"] * bool(self.words)]


def read_typed(mind, text, category, earlier=(), is_patient_ai=True):
    return questions.Named("bat") if "is it a bat" in text.lower() else questions.Asked(text)


class Player:
    """Sees a vampire bat, takes the token in the second lap, and gives its cubes to guesses of "bat"."""

    def __init__(self, mind, personality, level, seed):
        pass

    def prepare(self, view):
        pass

    def choose(self, view):
        if view.can(Write):
            return Decision(Write("vampire bat", 1, "pair:0.10,0.20,0.45,0.70"), "Wings on both sides.")
        if view.can(Answer):
            return Decision(Answer("wings" in view.pending.text), "Looked for the word wings.")
        if view.can(Award):
            best = view.guesses.index("bat") if "bat" in view.guesses else 0
            cubes = [3 * (position == best) for position in range(len(view.guesses))]
            return Decision(
                Award(cubes), "\n".join(f"{guess} earns {n}" for guess, n in zip(view.guesses, cubes, strict=True))
            )
        if view.can(Guess):
            return Decision(Guess("moth"), "It looked dusty.")
        if view.can(Ask) and view.lap == 2 and view.can(TakeToken):
            return Decision(TakeToken(), "Sure enough.")
        if view.can(Ask):
            return Decision(Ask(QUESTIONS[view.turns % len(QUESTIONS)]), "It splits the field.")
        return None


if __name__ == "__main__":
    ai_inkblot.load, players.AIPlayer, questions.read_typed = Mind, Player, read_typed
    main()
