"""Actions and views as numbers, for agents that read no text."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ai_inkblot.engine import Action
from ai_inkblot.envs.rounds import Wait
from ai_inkblot.games.inkblot import Answer, Ask, Award, CantSay, Guess, Pass, TakeBack, TakeToken, View, Write
from ai_inkblot.games.inkblot.actions import CUBES
from ai_inkblot.games.inkblot.setup import DEFAULT_LAPS
from ai_inkblot.language.questions.bank import PICTURE_QUESTIONS
from ai_inkblot.mind import Mind

CARD_SIZE = 256
NONE = -1  # There is no such thing yet, or it is a text that has no number.
_TURNS = range(4)


class Numbering:
    """A number is a place in `actions`, `questions`, `things` or `categories`."""

    def __init__(self, mind: Mind, doctors: int) -> None:
        self.questions = [*mind.language.question_bank()[0], *PICTURE_QUESTIONS]
        self.things = mind.concepts()
        self.categories = mind.categories()
        self.actions: list[Action] = [
            *(Wait(), Pass(), TakeToken(), TakeBack(), Answer(True), Answer(False), CantSay()),
            *_awards(doctors),
            *map(Ask, self.questions),
            *map(Guess, self.things),
            *(Write(thing, turn) for thing in self.things for turn in _TURNS),
        ]
        self._mind, self._doctors = mind, doctors
        self._kinds = np.array([action.kind for action in self.actions])
        self._question_numbers = {question: number for number, question in enumerate(self.questions)}

    def observation_space(self) -> spaces.Dict:
        def one_of(options: list[str]) -> spaces.Space[Any]:
            return spaces.Discrete(len(options) + 1, start=NONE)

        seen: dict[str, spaces.Space[Any]] = {
            "card": spaces.Box(0, 255, (CARD_SIZE, CARD_SIZE), np.uint8),
            "category": one_of(self.categories),
            "answers": spaces.Box(-1, 1, (len(self.questions),), np.int8),
            "question": one_of(self.questions),
            "secret": one_of(self.things),
            "guesses": spaces.Box(NONE, len(self.things) - 1, (self._doctors,), np.int64),
            "lap": spaces.Discrete(DEFAULT_LAPS, start=1),
            "is_token_taken": spaces.Discrete(2),
        }
        mask = spaces.Box(0, 1, (len(self.actions),), np.int8)
        return spaces.Dict({"observation": spaces.Dict(seen), "action_mask": mask})

    def observation(self, view: View, card: NDArray[np.uint8]) -> dict[str, Any]:
        answers = np.zeros(len(self.questions), np.int8)
        for question, yes in view.clues:
            if question in self._question_numbers:
                answers[self._question_numbers[question]] = 1 if yes else -1
        guesses = [self._thing(guess, view.category) for guess in view.guesses] or [NONE] * self._doctors
        return {
            "card": card,
            "category": np.int64(self.categories.index(view.category) if view.category else NONE),
            "answers": answers,
            "question": np.int64(self._question_numbers.get(view.pending.text, NONE) if view.pending else NONE),
            "secret": np.int64(self._thing(view.secret, view.category) if view.secret else NONE),
            "guesses": np.array(guesses, np.int64),
            "lap": np.int64(view.lap),
            "is_token_taken": np.int64(view.lead is not None),
        }

    def mask(self, view: View) -> NDArray[np.int8]:
        """The open actions. Of guesses and secrets it has only those in the category, though the rules allow any."""
        may_wait = view.seat not in view.waiting_for
        mask = np.isin(self._kinds, [*view.open_actions, Wait.kind] if may_wait else view.open_actions)
        in_category = self._mind.members(view.category)
        mask[self._kinds == Guess.kind] &= in_category
        mask[self._kinds == Write.kind] &= in_category.repeat(len(_TURNS))
        return mask.astype(np.int8)

    def _thing(self, text: str, category: str) -> int:
        concept = self._mind.language.find(text, category=category)
        return self.things.index(concept.name) if concept else NONE


def _awards(guesses: int) -> Iterator[Award]:
    for winners in combinations_with_replacement(range(guesses), CUBES):
        yield Award(tuple(winners.count(guess) for guess in range(guesses)))
