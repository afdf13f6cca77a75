"""The one object that players use to know things, understand questions and judge guesses."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ai_inkblot.errors import InkblotError
from ai_inkblot.language.answers.closeness import Closeness
from ai_inkblot.language.answers.details import as_described, as_written
from ai_inkblot.language.answers.evaluate import Evaluator, Picture
from ai_inkblot.language.english.encoder import load_encoder
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.lexicon import Concept
from ai_inkblot.language.knowledge.nouns import Noun
from ai_inkblot.language.knowledge.things import Floats
from ai_inkblot.language.questions.bank import question_bank, stock_questions
from ai_inkblot.language.questions.explain import explained, source
from ai_inkblot.language.questions.meanings import Meaning, leaves
from ai_inkblot.language.questions.parser import Parser
from ai_inkblot.language.questions.screening import reason_against, reason_to_hand_back
from ai_inkblot.language.questions.wordings import shipped_wordings


@dataclass(frozen=True)
class Answer:
    yes: bool
    confidence: float  # From 0.5, a toss-up, to 1.
    understood: str  # How the question was read, and where the answer came from.


class Language:
    """Make one with `Language.load()`."""

    def __init__(self, knowledge: Knowledge, notices: list[str]) -> None:
        self.notices = notices
        self._knowledge = knowledge
        rows = [row for row, entry in enumerate(knowledge.entries) if entry.categories]
        self.concepts: tuple[Concept, ...] = tuple(knowledge.entries[row] for row in rows)
        self.categories = tuple(sorted({category for concept in self.concepts for category in concept.categories}))
        self._things = knowledge.things.take(rows)
        self._stock = stock_questions(knowledge.nouns)
        self._closeness = Closeness(knowledge)
        self._evaluator = Evaluator(knowledge, self._closeness)

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self._knowledge.nouns, shipped_wordings())

    def _meaning(self, question: str) -> Meaning:
        return self._stock.get(question) or self._parser.parse(question)

    def prepare(self) -> None:
        """Do now what the first typed question would wait for."""
        self._parser.parse("is it a big one")

    @classmethod
    def load(
        cls, words: Iterable[str | os.PathLike[str]] = (), progress: Callable[[str], None] | None = None
    ) -> "Language":
        """`words` are the user's own lists. `progress` hears about slow first-time work; by default, stderr does."""
        report = progress or (lambda line: print(line, file=sys.stderr))
        encoder, notices = load_encoder(report)
        knowledge = Knowledge(encoder, report)
        if paths := [Path(path) for path in ([words] if isinstance(words, str | os.PathLike) else words)]:
            knowledge.add_words(paths)
        return cls(knowledge, notices)

    def find(self, text: str, category: str | None = None) -> Concept | None:
        """The concept that the text names, whatever its plurals, articles, case and typos."""
        row = self._read(text, category).row
        return self._knowledge.entries[row] if row is not None and self._knowledge.entries[row].categories else None

    def _read(self, text: str, category: str | None) -> Noun:
        nouns = self._knowledge.nouns
        return nouns.within(nouns.read(text), [category] if category else [])

    def screen(self, question: str, category: str | None = None) -> str | None:
        """Why the question must be handed back (rule 13), or None if it may be asked."""
        if question in self._stock:
            return reason_against(self._stock[question], category, self._knowledge)
        return reason_to_hand_back(question, category, self._parser, self._knowledge)

    def answer(self, secret: str, question: str, picture: Picture | None = None, category: str | None = None) -> Answer:
        """A truthful yes or no. `picture` gives the chance of yes for a question about the card."""
        if not secret.strip() or not question.strip():
            raise InkblotError("The secret or the question is empty, so give both in words.")
        noun, meaning = self._read(secret, category), self._meaning(question)
        thing = as_described(self._knowledge.thing(noun), noun)
        chance = float(self._evaluator.chances(meaning, thing, picture or as_written(noun))[0])
        sources = dict.fromkeys(source(leaf, thing.estimated[0], picture is not None) for leaf in leaves(meaning))
        return Answer(chance > 0.5, max(chance, 1 - chance), f"{explained(meaning)}: {'; '.join(sources)}")

    def chances(self, question: str, picture: Picture | None = None) -> Floats:
        """For each concept, the chance that a truthful person who had it in mind says yes."""
        return self._evaluator.chances(self._meaning(question), self._things, picture)

    def question_bank(self) -> tuple[tuple[str, ...], Floats]:
        """Questions for an AI Doctor to choose from, and their `chances`: [questions, concepts]."""
        return self._bank

    @cached_property
    def _bank(self) -> tuple[tuple[str, ...], Floats]:
        return question_bank(self._stock, self.chances)

    def closeness(self, secret: str, guess: str, category: str | None = None) -> float:
        """From 0 to 1, which only the same thing reaches."""
        return self._closeness.score(secret, guess, category)

    def relation(self, secret: str, guess: str, category: str | None = None) -> str:
        """A few words on what the guess has in common with the secret."""
        return self._closeness.relation(secret, guess, category)

    def closeness_matrix(self, indices: Sequence[int]) -> Floats:
        """`closeness` between each two of these concepts, given by their places in `concepts`."""
        things = self._things.take(indices)
        return np.where(np.equal.outer(indices, indices), 1.0, self._closeness.between(things, things))
