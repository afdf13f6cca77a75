"""Whether a guess that is not the secret's own name is still right, as "yacht" is for a sailboat."""

import re
from functools import cached_property

from rapidfuzz.distance import OSA

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.words import GRAMMAR, NUMBERS, base_form, sound_of, word_set, words_of
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.lexicon import Concept
from ai_inkblot.language.knowledge.nouns import Noun

RIGHT = 0.94  # The closeness from which a guess is right.
ALSO_RIGHT = 0.95  # The closeness of a right guess that is not the secret's own name.
_ARTICLES = word_set("a an the some")
_SIGN_WORDS = _ARTICLES | word_set("letter capital number figure digit numeral")
# Words that say how a thing is shown, and not what it is.
_DEPICTING = _ARTICLES | word_set("of head face shape silhouette outline picture drawing symbol sign icon logo emoji")
_YOUNG = word_set("cub pup calf chick kit foal baby")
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
        said = _key(typed)
        if said in names or (_key(guess.name) in names and not guess.extras):
            return True
        if " ".join(word for word in said.split() if word not in _DEPICTING) in names:
            return True
        if self._is_a_kind_of(secret, guess):
            return True
        if self._is_a_rival(concept, guess, said):
            return False
        is_described = any(_describes(said, name, concept) for name in names)
        is_misspelt = any(_is_a_slip(" ".join(words_of(typed)), name) for name in (concept.name, *concept.synonyms))
        return is_described or is_misspelt

    def _is_a_rival(self, wanted: Concept, guess: Noun, said: str) -> bool:
        """Whether the guess is, letter for letter, the name of another thing that might have been the secret."""
        if guess.row is None:
            return False
        named = self._knowledge.entries[guess.row]
        is_its_name = said in map(_key, (named.name, *named.synonyms))
        # "Sea lion" ends in "lion", and is no lion in any category.
        is_compound = " " in named.name and said.endswith(_key(named.name))
        return is_compound or (is_its_name and not set(wanted.categories).isdisjoint(named.categories))

    def _is_a_kind_of(self, secret: Noun, guess: Noun) -> bool:
        """A poodle is a dog. WordNet alone would make a castle a house, and the tables alone a wolf a dog."""
        knowledge = self._knowledge
        assert secret.row is not None
        sense = guess.sense if guess.row is None else knowledge.senses[guess.row]
        secret_sense = knowledge.senses[secret.row]
        if guess.row is not None and sense == secret_sense >= 0:
            return False  # The tables tell a castle from a palace, though WordNet does not.
        is_by_wordnet = sense is not None and sense >= 0 and secret_sense in wordnet.lineage(sense)
        name = knowledge.entries[secret.row].name
        is_by_tables = guess.row is not None and name in knowledge.entries[guess.row].kinds
        is_a_kind = (
            is_by_wordnet if guess.row is None else is_by_tables and (is_by_wordnet or guess.name.endswith(name))
        )
        if not is_a_kind:
            return False
        return bool(knowledge.things.of_kind(knowledge.kind_keys(secret)).sum() <= _MOST_KINDS_BELOW)


def _describes(said: str, name: str, concept: Concept) -> bool:
    """Such as "red fox", "fox cub" and "tulip flower", but not "fox tail" or "no fox"."""
    found = re.fullmatch(rf"(?:(.+) )?{re.escape(name)}(?: (.+))?", said)
    if not found or not GRAMMAR.isdisjoint((found[1] or "").split()):
        return False
    return not found[2] or found[2] in _YOUNG or found[2] in concept.kinds


def _is_a_slip(typed: str, name: str) -> bool:
    """Whether it is the name with a slip that makes no other word, or a pet form of it, as "horsey" is."""
    said = re.sub(r"^(an?|the) ", "", typed)
    typed, name = said.replace(" ", ""), "".join(words_of(name))
    if len(name) > 3 and re.fullmatch(rf"{name.removesuffix('e')}(y|ie|ey)", typed):
        return True
    edits = OSA.distance(typed, name)
    is_by_ear = sound_of(typed) == sound_of(name) and edits <= 1 + len(name) // 4
    most_edits = 2 if len(name) > 5 and typed[:2] == name[:2] else 1
    is_made_of_words = all(wordnet.knows(base_form(word)) for word in said.split())
    return len(name) > 3 and (edits == 0 or (not is_made_of_words and (edits <= most_edits or is_by_ear)))


def _key(text: str) -> str:
    return " ".join(base_form(word) for word in words_of(text) if word not in _ARTICLES)
