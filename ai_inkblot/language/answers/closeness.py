"""How near a guess is to the secret."""

from collections import Counter

import numpy as np

from ai_inkblot.language.answers.phrases import is_plain, phrase_likeness, shared_word
from ai_inkblot.language.answers.verdict import ALSO_RIGHT, RIGHT, Verdicts, is_same_sign
from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import unit
from ai_inkblot.language.english.words import base_form, plural_of, with_article
from ai_inkblot.language.knowledge.facts import all_facts
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.nouns import LONGEST_TEXT, Noun
from ai_inkblot.language.knowledge.things import Floats, Things, bulk

NEAREST_OTHER = 0.9  # Only a right guess scores more.
_EACH_HEDGE = 0.9
_BY_NOUN, _BY_PLAIN_NOUN = 0.55, 0.1


class Closeness:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._verdicts = Verdicts(knowledge)
        things = knowledge.things
        self._usual = things.facts.mean(0)
        self._scale = (things.facts.std(0) + 0.05) ** -0.5
        counts = Counter(kind for kinds in things.kinds for kind in kinds)
        self._rarity = {kind: float(np.log(len(things) / count)) for kind, count in counts.items()}

    def between(self, first: Things, second: Things) -> Floats:
        """How alike each two different things are: [first, second]."""
        facts = [unit((things.facts - self._usual) * self._scale) for things in (first, second)]
        size = np.exp(-abs(bulk(first.measures)[:, None] - bulk(second.measures)) / 1.5)
        blend = 0.38 * facts[0] @ facts[1].T + 0.36 * first.vectors @ second.vectors.T
        blend += 0.29 * self._kinship(first, second) + 0.03 * size - 0.03
        blend = 0.52 * blend + 0.52 * first.profiles @ second.profiles.T
        # A soft floor keeps even the far-off guesses in order.
        likeness: Floats = np.minimum(np.logaddexp(0, 30 * blend) / 30, 1) * NEAREST_OTHER
        return likeness

    def _kinship(self, first: Things, second: Things) -> Floats:
        """The share of their kinds that two things have in common, a narrow kind counting for more."""
        shared = sorted(frozenset().union(*first.kinds) & frozenset().union(*second.kinds), key=str)
        columns = {kind: column for column, kind in enumerate(shared)}
        sides = []
        for things in (first, second):
            side = np.zeros((len(things), len(columns)), np.float32)
            for row, kinds in zip(side, things.kinds, strict=True):
                row[[columns[kind] for kind in kinds if kind in columns]] = (
                    sum(self._rarity.get(k, 7) for k in kinds) ** -0.5
                )
            sides.append(side)
        kinship: Floats = (sides[0] * np.array([self._rarity.get(kind, 7) for kind in shared], np.float32)) @ sides[1].T
        return kinship

    def score(self, secret: str, guess: str, category: str | None) -> float:
        if is_same_sign(secret, guess):
            return 1.0
        wanted, offered = self._read(secret, guess, category)
        likeness = self._likeness(secret, guess, wanted, offered)
        return ALSO_RIGHT if likeness < RIGHT and self._is_also_right(guess, wanted, offered) else likeness

    def _is_also_right(self, guess: str, wanted: list[Noun], offered: list[Noun]) -> bool:
        return len(wanted) == len(offered) == 1 and self._verdicts.accepts(wanted[0], offered[0], guess[:LONGEST_TEXT])

    def _likeness(self, secret: str, guess: str, wanted: list[Noun], offered: list[Noun]) -> float:
        """A list earns a little under the average of its items, which picking one of them blindly would earn."""
        scores = np.array([[self._pair(one, other) for other in offered] for one in wanted])
        hedging = _EACH_HEDGE ** max(len(offered) - len(wanted), 0)
        coverage = 0.9 + 0.1 * scores.max(1).mean() if len(wanted) > 1 else 1
        score = float(scores.max(0).mean() * hedging * coverage)
        if not _are_phrases(wanted, offered) or score > 0.999:
            return score
        meaning = phrase_likeness(self._knowledge.encoder, secret[:LONGEST_TEXT], guess[:LONGEST_TEXT])
        # "Two men" says little of two men playing drums, but "bears" says much of two bears dancing.
        share = _BY_NOUN if all(noun.known and not is_plain(noun.name) for noun in wanted + offered) else _BY_PLAIN_NOUN
        return min(share * score + (1 - share) * meaning * hedging, 0.95)

    def _read(self, secret: str, guess: str, category: str | None) -> tuple[list[Noun], list[Noun]]:
        """Each side's things, read in the round's category or, without one, the guess in the secret's."""
        nouns, entries = self._knowledge.nouns, self._knowledge.entries
        wanted = [nouns.within(noun, [category] if category else []) for noun in nouns.listed(secret)]
        own = [name for noun in wanted if noun.row is not None for name in entries[noun.row].categories]
        return wanted, [nouns.within(noun, [category] if category else own) for noun in nouns.listed(guess)]

    def _pair(self, secret: Noun, guess: Noun) -> float:
        if not secret.name or not guess.name:
            return 0.0
        details = set(secret.extras), set(guess.extras)
        missed = len(details[0] ^ details[1]) / max(len(details[0] | details[1]), 1)
        if _same(secret, guess):
            return 1 - 0.05 * missed
        score = float(self.between(self._knowledge.thing(secret), self._knowledge.thing(guess))[0, 0])
        # "Bat wings" is a fair shot at "bat", and "dancing dogs" at "dancing bears".
        if not guess.known:
            score /= 2
        if base_form(secret.name) in guess.extras or base_form(guess.name) in secret.extras:
            score += 0.4 * (NEAREST_OTHER - score) / max(len(guess.extras), 1)
        elif details[0] & details[1]:
            score += 0.15 * (NEAREST_OTHER - score)
        return score

    def relation(self, secret: str, guess: str, category: str | None) -> str:
        if is_same_sign(secret, guess):
            return "the same thing"
        wanted, offered = self._read(secret, guess, category)
        if len(offered) > len(wanted):
            return f"a list of {len(offered)} things, judged by their average"
        one, other = max(((a, b) for a in wanted for b in offered), key=lambda pair: self._pair(*pair))
        if one.name and _same(one, other):
            return "the same thing" if set(one.extras) == set(other.extras) else "the same thing, with other details"
        if self._is_also_right(guess, wanted, offered):
            return "as good as the same thing"
        if _are_phrases(wanted, offered) and (word := shared_word(secret, guess)):
            return f"both speak of “{word}”"
        first, second = self._knowledge.thing(one), self._knowledge.thing(other)
        for narrow, broad, thing in ((one, other, first), (other, one, second)):
            if broad.known and thing.of_kind(self._knowledge.kind_keys(broad))[0]:
                return f"{with_article(self._name(narrow))} is a kind of {self._name(broad)}"
        kinds = sorted(kind for kind in first.kinds[0] & second.kinds[0] if isinstance(kind, str))
        kind = max(kinds, key=lambda kind: self._rarity.get(kind, 0), default="")
        if self._rarity.get(kind, 0) > 1.5 and (wordnet.knows(kind) or self._rarity[kind] > 4):
            return f"both are {plural_of(kind)}"
        both = np.minimum(first.facts[0], second.facts[0]) > 0.8
        rarest = np.where(both, self._usual, 1).argmin()
        if both.any() and self._usual[rarest] < 0.2:
            return f'both get a yes to "{all_facts()[rarest].question}"'
        return "near in meaning" if self.score(secret, guess, category) > 0.35 else "little in common"

    def _name(self, noun: Noun) -> str:
        return noun.name if noun.row is None else self._knowledge.entries[noun.row].name


def _are_phrases(wanted: list[Noun], offered: list[Noun]) -> bool:
    """Whether there is more to compare than two nouns, one of which may have details that the other lacks."""
    secret, guess = wanted[0], offered[0]
    if not (secret.name and guess.name) or len(offered) > len(wanted):
        return False
    if len(wanted) == 1 and _same(secret, guess):
        return bool(secret.extras and (guess.extras or is_plain(secret.name)))
    return len(wanted) > 1 or any(noun.extras or not noun.known for noun in (secret, guess))


def _same(one: Noun, other: Noun) -> bool:
    if one.row is not None or other.row is not None:
        return one.row == other.row
    return one.name == other.name or (one.sense is not None and one.sense == other.sense)
