"""The one object that players use to know things, understand questions and judge guesses."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from pathlib import Path
from typing import Literal

import numpy as np

from ai_inkblot.errors import InkblotError
from ai_inkblot.language.answers.closeness import Closeness
from ai_inkblot.language.answers.details import as_described, as_written
from ai_inkblot.language.answers.evaluate import Evaluator, Picture
from ai_inkblot.language.english.encoder import load_encoder
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.lexicon import Concept
from ai_inkblot.language.knowledge.nouns import Noun
from ai_inkblot.language.knowledge.things import Floats, Things
from ai_inkblot.language.knowledge.traits import traits_of
from ai_inkblot.language.knowledge.word_lists import read_word_list
from ai_inkblot.language.questions.bank import question_bank, stock_questions
from ai_inkblot.language.questions.explain import as_question, explained, source
from ai_inkblot.language.questions.meanings import Both, Either, Has, Listed, Meaning, Not, leaves
from ai_inkblot.language.questions.screening import reason_against, reason_to_hand_back
from ai_inkblot.language.questions.sentences import LONGEST_QUESTION
from ai_inkblot.language.questions.understanding import Interpreter, Understanding

_SURE_IF_REWORDED, _SURE_IF_GUESSING, _SURE_IF_TAUGHT = 0.88, 0.7, 0.99
_HEDGED = 0.75
_OFFERS = 2
_NEAR_ENOUGH_TO_OFFER = 0.1


@dataclass(frozen=True)
class Answer:
    yes: bool
    confidence: float  # From 0.5, a toss-up, to 1.
    understood: str  # How the question was read, and where the answer came from.
    known: bool = True  # False where the Patient would say that it does not know. `yes` is then its best guess.
    wording: str | None = None  # The question that was answered, where that is not quite the one asked.
    hedge: Literal["sometimes", "probably"] | None = None


class Language:
    """Make one with `Language.load()`."""

    def __init__(self, knowledge: Knowledge, notices: list[str]) -> None:
        self.notices = notices
        self._knowledge = knowledge
        rows = [row for row, entry in enumerate(knowledge.entries) if entry.categories]
        self.concepts: tuple[Concept, ...] = tuple(knowledge.entries[row] for row in rows)
        self.categories = tuple(sorted({category for concept in self.concepts for category in concept.categories}))
        self._things = knowledge.things.take(rows)
        self._taught: dict[Meaning, dict[str, bool]] = {}
        self._stock = stock_questions(knowledge.nouns)
        self._closeness = Closeness(knowledge)
        self._evaluator = Evaluator(knowledge, self._closeness)

    @cached_property
    def _interpreter(self) -> Interpreter:
        return Interpreter(self._knowledge)

    def prepare(self, category: str = "") -> None:
        """Do now what the first typed question would wait for."""
        self.understand("is it a frobnicator of things", category)

    @classmethod
    def load(
        cls,
        words: Iterable[str | os.PathLike[str]] = (),
        progress: Callable[[str], None] | None = None,
        *,
        corrections: bool = True,
        encoding: str | None = None,
    ) -> "Language":
        """`words` are the user's own lists. `progress` hears about slow first-time work; by default, stderr does."""
        report = progress or (lambda line: print(line, file=sys.stderr))
        paths = [Path(path) for path in ([words] if isinstance(words, str | os.PathLike) else words)]
        rows = [row for path in paths for row in read_word_list(path, encoding).rows]
        lessons = Notebook.of_machine().lessons() if corrections else ()
        encoder, notices = load_encoder(report)
        knowledge = Knowledge(encoder, report)
        if rows:
            knowledge.add_words(rows, report)
        language = cls(knowledge, notices)
        for row in rows:
            for category, (question, yes) in product(row.categories, row.answers.items()):
                language.correct(row.name, category, question, yes)
        from ai_inkblot.language.teaching import taught  # It builds on this class.

        return taught(language, lessons)

    def correct(self, thing: str, category: str, question: str, yes: bool) -> None:
        """From now on the question, in any of its wordings, gets that answer. Nothing is saved."""
        if question:
            meaning = self.understand(question, category).meaning
            meaning, yes = (meaning.part, not yes) if isinstance(meaning, Not) else (meaning, yes)
            self._taught.setdefault(meaning, {})[self._name_of(self._read(thing, category))] = yes
            vars(self).pop("_bank", None)

    def understand(self, question: str, category: str | None = None) -> Understanding:
        """What the question asks in the category, and whether that can be answered. No secret plays a part."""
        if question in self._stock:
            return Understanding(self._stock[question])
        return self._interpreter.understand(question, category or "")

    def offers(self, question: str, category: str) -> list[str]:
        """Questions near to one that cannot be answered. Each can be, and tells some of the category from the rest."""
        nearest = self.understand(question, category).nearest
        near = [as_question(each.meaning) for each in nearest if each.chance >= _NEAR_ENOUGH_TO_OFFER]
        members = [category in concept.categories for concept in self.concepts]
        fair = (each for each in near if self.screen(each, category) is None)
        useful = (each for each in fair if len(set(self.chances(each, category=category)[members] > 0.5)) == 2)
        return list(islice(useful, _OFFERS))

    def knows_well(self, category: str) -> frozenset[str]:
        """The members whose facts have been written down and checked. Of a user's own category, all of them."""
        members = frozenset(concept.name for concept in self.concepts if category in concept.categories)
        return (traits_of(category).covered | self._knowledge.added) & members or members

    def find(self, text: str, category: str | None = None) -> Concept | None:
        """The concept that the text names, whatever its plurals, articles, case and typos."""
        row = self._read(text, category).row
        return self._knowledge.entries[row] if row is not None and self._knowledge.entries[row].categories else None

    def _read(self, text: str, category: str | None) -> Noun:
        nouns = self._knowledge.nouns
        return nouns.within(nouns.read(text), [category] if category else [])

    def _name_of(self, noun: Noun) -> str:
        return noun.name if noun.row is None else self._knowledge.entries[noun.row].name

    def screen(self, question: str, category: str | None = None) -> str | None:
        """Why the question must be handed back (rule 13), or None if it may be asked."""
        if question in self._stock:
            return reason_against(self._stock[question], category, self._knowledge)
        if len(question) > LONGEST_QUESTION:
            return f"That is over {LONGEST_QUESTION} characters, so ask something shorter."
        general, asked = self._interpreter.parser(""), self.understand(question, category)
        return reason_to_hand_back(general.words(question), general.parse(question), asked, category, self._knowledge)

    def answer(self, secret: str, question: str, picture: Picture | None = None, category: str | None = None) -> Answer:
        """A truthful yes or no. `picture` gives the chance of yes for a question about the card."""
        if not secret.strip() or not question.strip():
            raise InkblotError("The secret or the question is empty, so give both in words.")
        noun = self._read(secret, category)
        thing = as_described(self._knowledge.thing(noun), noun)
        asked = self.understand(question, category or self._category_of(noun))
        chance = float(self._chances(asked, thing, [self._name_of(noun)], picture or as_written(noun))[0])
        parts = leaves(asked.meaning)
        sources = dict.fromkeys(source(leaf, thing.estimated[0], picture is not None) for leaf in parts)
        confidence = max(chance, 1 - chance)
        is_taught = abs(confidence - _SURE_IF_TAUGHT) < 1e-9
        if not (asked.is_known or is_taught):
            confidence = min(confidence, _SURE_IF_GUESSING)
        elif asked.wording and not is_taught:
            confidence = min(confidence, _SURE_IF_REWORDED)
        is_stated = chance > 0.5 and isinstance(asked.meaning, Has | Listed) and not thing.estimated[0]
        hedge: Literal["sometimes", "probably"] | None = (
            None if confidence >= _HEDGED else "sometimes" if is_stated else "probably"
        )
        understood = (
            f"{explained(asked.meaning)}: {'as you corrected it' if is_taught and self._taught else '; '.join(sources)}"
        )
        return Answer(chance > 0.5, confidence, understood, asked.is_known, asked.wording, hedge)

    def _category_of(self, noun: Noun) -> str:
        """With no round to say, its first category, or that of the nearest thing that it is a kind of."""
        named, entries = self._knowledge.row_named, self._knowledge.entries
        kinds = [
            entries[named[kind]]
            for kind in self._knowledge.thing(noun).kinds[0]
            if isinstance(kind, str) and kind in named
        ]
        kinds.sort(key=lambda entry: (-len(entry.kinds), entry.name))
        return next((category for entry in kinds for category in entry.categories), "")

    def chances(self, question: str, picture: Picture | None = None, category: str | None = None) -> Floats:
        """For each concept, the chance that a truthful person who had it in mind says yes."""
        if category or question in self._stock:
            return self._chances(self.understand(question, category), self._things, self._things.names, picture)
        firsts, chances = np.array([concept.categories[0] for concept in self.concepts]), np.empty(len(self.concepts))
        for first in np.unique(firsts):
            things = self._things.take(np.flatnonzero(firsts == first).tolist())
            chances[firsts == first] = self._chances(self.understand(question, first), things, things.names, picture)
        return chances

    def _chances(self, asked: Understanding, things: Things, names: Iterable[str], picture: Picture | None) -> Floats:
        if asked.nearest:
            return self._as_taught(asked.meaning, self._evaluator.best_guess(asked, things, picture), list(names))
        return self._chances_of(asked.meaning, things, list(names), picture)

    def _chances_of(self, meaning: Meaning, things: Things, names: list[str], picture: Picture | None) -> Floats:
        """A lesson about one clause holds in a longer question too."""
        if isinstance(meaning, Not):
            return 1 - self._chances_of(meaning.part, things, names, picture)
        if isinstance(meaning, Both | Either):
            parts = np.array([self._chances_of(part, things, names, picture) for part in meaning.parts])
            return self._as_taught(meaning, parts.min(0) if isinstance(meaning, Both) else parts.max(0), names)
        return self._as_taught(meaning, self._evaluator.chances(meaning, things, picture), names)

    def _as_taught(self, meaning: Meaning, chances: Floats, names: list[str]) -> Floats:
        is_negated = isinstance(meaning, Not)
        if taught := self._taught.get(meaning.part if isinstance(meaning, Not) else meaning):
            for row, name in enumerate(names):
                if name in taught:
                    chances[row] = _SURE_IF_TAUGHT if taught[name] != is_negated else 1 - _SURE_IF_TAUGHT
        return chances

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
