"""Lessons laid over a loaded `Language`, which stays as it was and shares all that is slow or large."""

import copy
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ai_inkblot.errors import InkblotError
from ai_inkblot.language.answers.closeness import Closeness
from ai_inkblot.language.english.words import name_key, words_of
from ai_inkblot.language.knowledge.concept_files import LONGEST_NAME
from ai_inkblot.language.knowledge.corrections import Lesson
from ai_inkblot.language.knowledge.knowledge import USUAL_FAMILIARITY
from ai_inkblot.language.knowledge.lexicon import Concept
from ai_inkblot.language.knowledge.nouns import Noun
from ai_inkblot.language.knowledge.things import Floats, join
from ai_inkblot.language.language import Language
from ai_inkblot.language.questions.meanings import Not, PictureQuestion, leaves
from ai_inkblot.text import one_line

_OPENING = re.compile(r"^(\W*(i (see|saw|think)|it('?s| is| was)|an?|the|some) (?=\S))*[\W_]*")
_CLOSING = re.compile(r"[\s.!?…,;:\"'“”‘’]+$")
_NO_WORD = re.compile(
    r"(i )?(really )?(do not|dont|didnt|did not|cant|cannot) (know|say|tell|remember)( what it (is|was))?|"
    r"(i )?(dunno|forgot|forget|give up)|(i have )?no (idea|clue)|(i am |im )?not (sure|telling)|"
    r"idk|nothing|none|null|nan|n a|na|no|nope|yes|skip|pass|total|an?|the|"
)


class NoWordError(InkblotError):
    """What was typed is blank, or says that there is no word."""


def word_of(text: str) -> str:
    """The name in what was typed, with its spelling left alone."""
    line = one_line(text[: 10 * LONGEST_NAME]).lower().replace("’", "'")
    word = _CLOSING.sub("", _OPENING.sub("", line))
    if _NO_WORD.fullmatch(name_key(word)):
        raise NoWordError("That is not the name of a thing; write what you saw in a word or two.")
    if len(word) > LONGEST_NAME:
        raise NoWordError(f"That name is over {LONGEST_NAME} characters; write it shorter.")
    return word


def known_word(language: Language, text: str, category: str) -> Concept | None:
    """The concept that the text names as it is spelt: "owls" names the owl, but "churro" does not name the cherry."""
    return _concept_spelt(language, word_of(text), category)


def _concept_spelt(language: Language, word: str, category: str) -> Concept | None:
    nouns = language._knowledge.nouns.sparing(words_of(word))
    noun = nouns.within(nouns.read(word), [category])
    if isinstance(language, TaughtLanguage) and noun in language.learned:
        return language.learned[noun]
    is_known = noun.row is not None and noun.sense is None and not noun.extras
    return language.find(word, category) if is_known else None


def is_about_the_card(language: Language, question: str, category: str) -> bool:
    """Its answer holds for one sighting on one card, and says nothing of the thing."""
    return any(isinstance(leaf, PictureQuestion) for leaf in leaves(language.understand(question, category).meaning))


def lessons_from(language: Language, text: str, category: str, answers: Mapping[str, bool]) -> list[Lesson]:
    """What there is to learn from a person's answers about the thing that they named.

    A new word is learned with all its answers. Of a word that is known, only the answers that come as a surprise.
    """
    concept = known_word(language, text, category)
    thing = concept.name if concept else word_of(text)
    is_new = concept is None or category not in concept.categories
    lessons = [Lesson(thing, category)] if is_new else []
    for question, yes in answers.items():
        if is_about_the_card(language, question, category):
            continue
        if is_new or language.answer(thing, question, category=category).yes != yes:
            lessons.append(Lesson(thing, category, question, yes))
    return lessons


def taught(language: Language, lessons: Sequence[Lesson]) -> Language:
    """Of two lessons on one matter, the later wins."""
    return TaughtLanguage(language, lessons) if lessons else language


class TaughtLanguage(Language):
    """Questions are understood as they were, so a lesson changes only the answers and the list of concepts.

    The concepts keep their places, and new words follow them.
    """

    def __init__(self, base: Language, lessons: Sequence[Lesson]) -> None:
        base.prepare()  # Or each copy would build a parser of its own.
        vars(self).update(vars(base))
        vars(self).pop("_bank", None)
        self._base = base
        self._taught = {meaning: dict(answers) for meaning, answers in base._taught.items()}
        self.learned: dict[Noun, Concept] = {}
        if unlisted := [each.thing for each in lessons if each.thing not in self._knowledge.row_named]:
            self._knowledge = copy.copy(self._knowledge)
            self._knowledge.nouns = self._knowledge.nouns.sparing(word for name in unlisted for word in words_of(name))
            self._closeness = Closeness(self._knowledge)
        if words := [each for each in lessons if not each.question]:
            self._add_words(words)
        for each in lessons:
            # Earlier releases kept answers about the card too.
            if each.question and not is_about_the_card(self, each.question, each.category):
                self.correct(each.thing, each.category, each.question, each.yes)

    def _add_words(self, lessons: Sequence[Lesson]) -> None:
        concepts, things = {concept.name: concept for concept in self.concepts}, []
        for lesson in lessons:
            noun = self._read(lesson.thing, lesson.category)
            known = self.learned.get(noun) or _concept_spelt(self._base, lesson.thing, lesson.category)
            name = known.name if known else lesson.thing
            if name not in concepts:
                thing = self._knowledge.thing(noun).take([0])
                thing.names[0] = name
                things.append(thing)
            old = concepts.get(name, Concept(name, (), (), USUAL_FAMILIARITY, ()))
            concepts[name] = replace(old, categories=tuple(dict.fromkeys([*old.categories, lesson.category])))
            self.learned[noun] = concepts[name]
        self.concepts = tuple(concepts.values())
        self.categories = tuple(sorted({*self.categories, *(lesson.category for lesson in lessons)}))
        self._by_name = concepts
        if things:
            self._things = join([self._things, *things])

    def find(self, text: str, category: str | None = None) -> Concept | None:
        concept = self.learned.get(self._read(text, category)) or super().find(text, category)
        return self._by_name[concept.name] if concept and self.learned else concept

    def _name_of(self, noun: Noun) -> str:
        return self.learned[noun].name if noun in self.learned else super()._name_of(noun)

    @cached_property
    def _bank(self) -> tuple[tuple[str, ...], Floats]:
        """The untaught bank, with a column for each new word, and the taught questions worked out again."""
        questions, untaught = self._base.question_bank()
        new_words = self._things.take(range(untaught.shape[1], len(self._things)))
        table = np.pad(untaught, [(0, 0), (0, len(new_words))])
        for row, question in zip(table, questions, strict=True):
            asked = self.understand(question)
            if (asked.meaning.part if isinstance(asked.meaning, Not) else asked.meaning) in self._taught:
                row[:] = self.chances(question)
            elif len(new_words):
                row[untaught.shape[1] :] = self._chances(asked, new_words, new_words.names, None)
        return questions, table
