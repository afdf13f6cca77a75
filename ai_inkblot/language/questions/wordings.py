"""The questions that the tables answer, and the wordings that each is known by."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ai_inkblot.language.knowledge.facts import all_facts
from ai_inkblot.language.knowledge.traits import traits_of
from ai_inkblot.language.questions.meanings import Has, Listed, Meaning, negate
from ai_inkblot.language.questions.phrases import Phrase, phrase_of
from ai_inkblot.language.questions.sentences import bare_question

Wording = tuple[Phrase, Meaning]


class WordingIndex:
    """Some wordings, found by their words in order or in any order."""

    def __init__(self, wordings: Iterable[Wording]) -> None:
        self.all = [wording for wording in wordings if wording[0].key]
        self.by_key: dict[tuple[str, ...], tuple[Wording, ...]] = {}
        self.by_words: dict[str, tuple[Wording, ...]] = {}
        for wording in self.all:
            key, words = wording[0].key, _in_any_order(wording[0])
            self.by_key[key] = (*self.by_key.get(key, ()), wording)
            self.by_words[words] = (*self.by_words.get(words, ()), wording)
        self.words = [*dict.fromkeys(word for phrase, _ in self.all for word in sorted(phrase.surface))]


class Wordings:
    """Where two questions share a wording, it belongs to the earlier. Categories share the facts' indexes."""

    def __init__(self, *indexes: WordingIndex) -> None:
        self._indexes = indexes

    @property
    def all(self) -> list[Wording]:
        return [wording for index in self._indexes for wording in index.all]

    @property
    def words(self) -> list[str]:
        return [word for index in self._indexes for word in index.words]

    def literal(self, phrase: Phrase) -> Meaning | None:
        """The question that has this very wording, but for padding and tense."""
        return _nearest_as_typed(phrase, [each for index in self._indexes for each in index.by_key.get(phrase.key, ())])

    def match(self, phrase: Phrase) -> Meaning | None:
        """The question that has these words in any order. It is for looking up a word or two, such as an adjective."""
        alike = self._with_words_of(phrase) if phrase.words else []
        return _nearest_as_typed(phrase, [each for each in alike if each[0].frames == phrase.frames])

    def has_phrase(self, phrase: Phrase, literally: Iterable[str]) -> bool:
        """Whether a wording has just these words, and these others exactly as typed."""
        return any(known.surface >= set(literally) for known, _ in self._with_words_of(phrase))

    def _with_words_of(self, phrase: Phrase) -> list[Wording]:
        return [each for index in self._indexes for each in index.by_words.get(_in_any_order(phrase), ())]


def _in_any_order(phrase: Phrase) -> str:
    return " ".join(sorted(set(phrase.words)))


def _nearest_as_typed(phrase: Phrase, wordings: Sequence[Wording]) -> Meaning | None:
    """So "is it glass" and "does it have glasses" can keep their own meanings."""

    def difference(wording: Wording) -> tuple[int, bool]:
        is_another_verb = {wording[0].said[:3], phrase.said[:3]} == {"is ", "doe"}
        return len(wording[0].surface ^ phrase.surface), is_another_verb

    best = min(wordings, key=difference, default=None)
    return best[1] if best else None


@cache
def shipped_wordings(category: str = "") -> Wordings:
    """The general facts, and the category's own traits.

    A fact keeps its own question, so that an AI Doctor and a person get one answer to it. Any other wording is
    the trait's first, since that was written with the category in mind.
    """
    fact_questions, fact_wordings = _facts()
    traits = [(Listed(category, n, each.question), each) for n, each in enumerate(traits_of(category).traits)]
    trait_questions = [(phrase_of_question(trait.question), leaf) for leaf, trait in traits]
    trait_wordings = [(phrase_of_text(text), leaf) for leaf, trait in traits for text in trait.wordings]
    return Wordings(fact_questions, WordingIndex([*trait_questions, *trait_wordings]), fact_wordings)


@cache
def _facts() -> tuple[WordingIndex, WordingIndex]:
    questions: list[Wording] = [(phrase_of_question(fact.question), Has(fact.name)) for fact in all_facts()]
    wordings: list[Wording] = []
    for fact in all_facts():
        wordings += [(phrase_of_text(text), Has(fact.name)) for text in fact.wordings]
        wordings += [(phrase_of_text(text), negate(Has(fact.name))) for text in fact.opposites]
    return WordingIndex(questions), WordingIndex(wordings)


def phrase_of_question(question: str) -> Phrase:
    """Read as a typed one is, so that a question which the game shows can be typed back."""
    return phrase_of([word for word in bare_question(question, None) if word != ","])


def phrase_of_text(text: str) -> Phrase:
    return phrase_of(re.findall(r"[a-z0-9]+", text.lower().replace("'", "")))
