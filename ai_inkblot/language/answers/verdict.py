"""Whether a guess that is not the secret's own name is still right, as "yacht" is for a sailboat."""

import re
from functools import cached_property

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.words import NUMBERS, base_form, word_set, words_of
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.nouns import Noun

RIGHT = 0.94  # The closeness from which a guess is right.
ALSO_RIGHT = 0.95  # The closeness of a right guess that is not the secret's own name.
_ARTICLES = word_set("a an the some")
_SIGN_WORDS = _ARTICLES | word_set("letter capital number figure digit numeral")
# Words that say how a thing is shown, and not what it is.
_DEPICTING = _ARTICLES | word_set("of head face shape silhouette outline picture drawing symbol sign icon logo")
# A secret as broad as "bird" is not found by naming any bird.
_MOST_KINDS_BELOW = 30


def is_same_sign(secret: str, guess: str) -> bool:
    """Whether the secret is a letter or a number that the guess names too, as "8" does the number eight."""
    return secret.lower().startswith(("letter ", "number ")) and _signs(secret) == _signs(guess)


def _signs(text: str) -> list[str]:
    *before, last = re.findall(r"\w+", text.lower()) or [""]
    return [str(NUMBERS.get(word, word)) for word in [*(word for word in before if word not in _SIGN_WORDS), last]]


class Verdicts:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge

    @cached_property
    def _also_right(self) -> dict[str, set[str]]:
        rows = shipped_table("also_right.csv")
        return {row["name"]: {_key(name) for name in row["also_right"].split(";")} for row in rows}

    def accepts(self, secret: Noun, guess: Noun, typed: str) -> bool:
        """`guess` is the one thing that `typed` names."""
        if secret.row is None or secret.extras:
            return False
        concept = self._knowledge.entries[secret.row]
        names = {*map(_key, (concept.name, *concept.synonyms)), *self._also_right.get(concept.name, ())}
        if _key(typed) in names or (_key(guess.name) in names and not guess.extras):
            return True
        if " ".join(word for word in _key(typed).split() if word not in _DEPICTING) in names:
            return True
        return self._is_a_kind_of(secret, guess)

    def _is_a_kind_of(self, secret: Noun, guess: Noun) -> bool:
        """A poodle is a dog. A table's `kind_of` only says what to inherit from, so WordNet or the name must agree."""
        knowledge = self._knowledge
        assert secret.row is not None
        sense = guess.sense if guess.row is None else knowledge.senses[guess.row]
        is_by_wordnet = sense is not None and sense >= 0 and knowledge.senses[secret.row] in wordnet.lineage(sense)
        name = knowledge.entries[secret.row].name
        is_by_tables = guess.row is not None and name in knowledge.entries[guess.row].kinds
        if not (is_by_wordnet or (is_by_tables and guess.name.endswith(name))):
            return False
        return bool(knowledge.things.of_kind(knowledge.kind_keys(secret)).sum() <= _MOST_KINDS_BELOW)


def _key(text: str) -> str:
    return " ".join(base_form(word) for word in words_of(text) if word not in _ARTICLES)
