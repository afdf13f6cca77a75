"""Ruling 21: what a question is taken to ask in a category, and whether it can be answered. No secret comes here."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ai_inkblot.language.english.words import NUMBERS
from ai_inkblot.language.knowledge.facts import all_facts
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.things import Floats
from ai_inkblot.language.knowledge.traits import traits_of
from ai_inkblot.language.questions.clauses import NEGATIONS
from ai_inkblot.language.questions.explain import question_of
from ai_inkblot.language.questions.meanings import (
    Count,
    Has,
    Listed,
    Loose,
    Meaning,
    PictureQuestion,
    Spelling,
    leaves,
    negate,
)
from ai_inkblot.language.questions.parser import Parser
from ai_inkblot.language.questions.wordings import Phrase, Wordings, is_reversed, key_words, phrase_of, shipped_wordings

_SHORTLIST = 10
_PADDING_COST = 0.15  # The cost of a wording that differs only in padding.
_SAME_ENOUGH = 0.8  # From here on, the nearest question is answered in place of the one that was asked.
_NEAR_ENOUGH = 0.4  # And from here on it is offered.
_COUNTING = frozenset({*NUMBERS, "more", "less", "few", "fewer", "exactly", "many", "pair", "over", "single", "walk"})


@dataclass(frozen=True)
class Understanding:
    meaning: Meaning
    is_known: bool = True
    wording: str | None = None  # The question that is answered, where that is not quite the one asked.
    nearest: tuple[tuple[Has | Listed, float], ...] = ()  # Questions that it is like, and how like.
    is_negated: bool = False  # It is like their opposites.


class Interpreter:
    def __init__(self, knowledge: Knowledge, parser: Parser) -> None:
        self._knowledge, self._parser = knowledge, parser
        self.understand = lru_cache(maxsize=4096)(self._understand)
        self.wordings = lru_cache(maxsize=None)(_trait_wordings)
        self._vectors = lru_cache(maxsize=None)(self._question_vectors)
        self._wording_vectors = lru_cache(maxsize=1024)(self._encode_wordings)

    def _understand(self, question: str, category: str) -> Understanding:
        words, general = self._parser.words(question), self._parser.parse(question)
        plain = [word for word in words if word not in NEGATIONS and word != ","]
        is_negated = sum(word in NEGATIONS for word in words) % 2 == 1
        phrase, parts = phrase_of(plain), leaves(general)
        if any(isinstance(leaf, PictureQuestion | Spelling) for leaf in parts):
            return Understanding(general)
        is_whole = not any(isinstance(leaf, Loose) for leaf in parts) and not self._leaves_out_words(phrase, general)
        fact = shipped_wordings().match(phrase)
        if (match := self.wordings(category).match(phrase)) and (
            match[1] == 0 or not is_whole or (fact and match[1] < fact[1])
        ):
            listed, cost = match
            assert isinstance(listed, Listed)
            # A general fact keeps its own question, so that an AI Doctor and a person get one answer to it.
            if not (fact and isinstance(fact[0], Has) and self._phrases(fact[0], "")[0].text == phrase.text):
                return Understanding(
                    negate(listed, is_negated), wording=listed.question if cost and not is_negated else None
                )
        if is_whole:
            is_reworded = isinstance(general, Has) and fact is not None and fact[1] > _PADDING_COST
            return Understanding(
                general, wording=question_of(general) if isinstance(general, Has) and is_reworded else None
            )
        nearest = self._nearest(" ".join(plain), phrase, category)
        best, likeness = nearest[0]
        swaps_roles = all(is_reversed(phrase, each) for each in self._phrases(best, category)[:1])
        if likeness >= _SAME_ENOUGH and self._knowledge.encoder.name == "minilm" and not swaps_roles:
            # The opposite of a reworded question is too much to follow.
            return Understanding(
                negate(best, is_negated), not is_negated, None if is_negated else question_of(best), nearest, is_negated
            )
        if isinstance(general, Has):  # "Does it ring when you shake it?" is mostly its first part.
            return Understanding(general, wording=question_of(general), nearest=nearest)
        # By the key words alone, so that every wording of it gets the same best guess.
        near = tuple(each for each in self._nearest(phrase.text, phrase, category) if each[1] >= _NEAR_ENOUGH)
        return Understanding(general, is_known=False, nearest=near, is_negated=is_negated)

    def _leaves_out_words(self, phrase: Phrase, meaning: Meaning) -> bool:
        """Whether the meaning leaves out words of the question, as "Does it have one leg?" does of standing on one."""
        used: set[str] = set()
        for leaf in leaves(meaning):
            if isinstance(leaf, Has):
                phrases = shipped_wordings().phrases
                used.update(word for each in (*phrases[leaf], *phrases[negate(leaf)]) for word in each.words)
            elif isinstance(leaf, Count):
                used |= {leaf.part, "foot", *_COUNTING, *filter(str.isdigit, phrase.words)}
            else:
                return False
        # One word that is read as another is a synonym, or has an affix.
        return len(phrase.words) > 1 and bool(key_words(phrase.words) - used - {"always"})

    def _phrases(self, leaf: Has | Listed, category: str) -> list[Phrase]:
        """Its question first."""
        return (shipped_wordings() if isinstance(leaf, Has) else self.wordings(category)).phrases[leaf]

    def _nearest(self, said: str, phrase: Phrase, category: str) -> tuple[tuple[Has | Listed, float], ...]:
        """Likeness is of the whole question, of its key words, and of the word that is least accounted for."""
        leaves, vectors = self._vectors(category)
        words = sorted(key_words(phrase.words)) or [phrase.text]
        sentence, reduced, *single = self._knowledge.encoder.encode([said + "?", phrase.text, *words])
        alike, found = vectors @ sentence, []
        for number in np.argsort(-alike)[:_SHORTLIST]:
            texts, vocabulary = self._wording_vectors(leaves[number], category)
            covered = (np.array(single) @ vocabulary.T).max(axis=1).min()
            found.append((leaves[number], float(0.3 * alike[number] + 0.4 * (texts @ reduced).max() + 0.3 * covered)))
        return tuple(sorted(found, key=lambda each: -each[1]))

    def _encode_wordings(self, leaf: Has | Listed, category: str) -> tuple[Floats, Floats]:
        phrases = self._phrases(leaf, category) or [Phrase(("?",), frozenset(), frozenset())]
        texts = sorted({each.text for each in phrases})
        words = sorted({word for each in phrases for word in each.words})
        return self._knowledge.encoder.encode(texts), self._knowledge.encoder.encode(words)

    def _question_vectors(self, category: str) -> tuple[list[Has | Listed], Floats]:
        listed = _listed(category)
        texts, knowledge = [leaf.question for leaf in listed], self._knowledge
        own = [knowledge.cache.vectors(f"traits {category}", knowledge.encoder, texts)] if texts else []
        return [*(Has(fact.name) for fact in all_facts()), *listed], np.vstack([self.fact_vectors, *own])

    @cached_property
    def fact_vectors(self) -> Floats:
        questions = [fact.question for fact in all_facts()]
        return self._knowledge.cache.vectors("questions", self._knowledge.encoder, questions)


def _listed(category: str) -> list[Listed]:
    return [Listed(category, number, trait.question) for number, trait in enumerate(traits_of(category).traits)]


def _trait_wordings(category: str) -> Wordings:
    def words(text: str) -> list[str]:
        return re.findall(r"[a-z0-9]+", text.lower().replace("'", ""))

    pairs = list(zip(_listed(category), traits_of(category).traits, strict=True))
    questions = [(words(trait.question), leaf) for leaf, trait in pairs]
    return Wordings([*questions, *((words(text), leaf) for leaf, trait in pairs for text in trait.wordings)])
