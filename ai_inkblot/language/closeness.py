"""How near a guess is to the secret."""

from collections import Counter

import numpy as np

from ai_inkblot.language.encoder import unit
from ai_inkblot.language.english import plural_of, with_article
from ai_inkblot.language.facts import all_facts
from ai_inkblot.language.knowledge import Knowledge
from ai_inkblot.language.nouns import Noun
from ai_inkblot.language.things import Floats, Things, bulk

NEAREST_OTHER = 0.9  # Only the same thing scores more.


class Closeness:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        things = knowledge.things
        self._usual = things.facts.mean(0)
        self._scale = (things.facts.std(0) + 0.05) ** -0.5
        counts = Counter(kind for kinds in things.kinds for kind in kinds)
        self._rarity = {kind: float(np.log(len(things) / count)) for kind, count in counts.items()}

    def signals(self, first: Things, second: Things) -> list[Floats]:
        facts = [unit((things.facts - self._usual) * self._scale) for things in (first, second)]
        size = np.exp(-abs(bulk(first.measures)[:, None] - bulk(second.measures)) / 1.5)
        return [facts[0] @ facts[1].T, first.vectors @ second.vectors.T, self._kinship(first, second), size]

    def between(self, first: Things, second: Things) -> Floats:
        facts, words, kinship, size = self.signals(first, second)
        blend: Floats = np.clip(0.4 * facts + 0.4 * words + 0.25 * kinship + 0.05 * size - 0.05, 0, 1) * NEAREST_OTHER
        return blend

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

    def score(self, secret: str, guess: str) -> float:
        """A list earns the average of its items, which is what picking one of them blindly would."""
        wanted, offered = self._knowledge.nouns.listed(secret), self._knowledge.nouns.listed(guess)
        scores = np.array([[self._pair(one, other) for other in offered] for one in wanted])
        return float(scores.max(0).mean() * (0.9 + 0.1 * scores.max(1).mean()) ** (len(wanted) > 1))

    def _pair(self, secret: Noun, guess: Noun) -> float:
        if not secret.name or not guess.name:
            return 0.0
        details = set(secret.extras), set(guess.extras)
        missed = len(details[0] ^ details[1]) / max(len(details[0] | details[1]), 1)
        if _same(secret, guess):
            return 1 - 0.05 * missed
        score = float(self.between(self._knowledge.thing(secret), self._knowledge.thing(guess))[0, 0])
        # "Bat wings" is a fair shot at "bat", and "dancing dogs" at "dancing bears".
        if secret.name in guess.extras or guess.name in secret.extras:
            score += 0.4 * (NEAREST_OTHER - score)
        elif details[0] & details[1]:
            score += 0.15 * (NEAREST_OTHER - score)
        return score

    def relation(self, secret: str, guess: str) -> str:
        wanted, offered = self._knowledge.nouns.listed(secret), self._knowledge.nouns.listed(guess)
        if len(offered) > len(wanted):
            return f"a list of {len(offered)} things, judged by their average"
        one, other = max(((a, b) for a in wanted for b in offered), key=lambda pair: self._pair(*pair))
        if one.name and _same(one, other):
            return "the same thing"
        first, second = self._knowledge.thing(one), self._knowledge.thing(other)
        for narrow, broad, thing in ((one, other, first), (other, one, second)):
            if broad.known and thing.of_kind(self._knowledge.kind_keys(broad))[0]:
                return f"{with_article(narrow.name)} is a kind of {broad.name}"
        kinds = sorted(kind for kind in first.kinds[0] & second.kinds[0] if isinstance(kind, str))
        kind = max(kinds, key=lambda kind: self._rarity.get(kind, 0), default="")
        if self._rarity.get(kind, 0) > 1.5:
            return f"both are {plural_of(kind)}"
        both = np.minimum(first.facts[0], second.facts[0]) > 0.8
        if both.any() and self._usual[column := np.where(both, self._usual, 1).argmin()] < 0.2:
            return f'both get a yes to "{all_facts()[column].question}"'
        return "little in common"


def _same(one: Noun, other: Noun) -> bool:
    if one.row is not None or other.row is not None:
        return one.row == other.row
    return one.name == other.name or (one.sense is not None and one.sense == other.sense)
