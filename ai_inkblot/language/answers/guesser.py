"""Answering words that match no wording, from the wordings that they are like and the things that they are near."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import content_words, unit
from ai_inkblot.language.knowledge.facts import all_facts, fact_columns
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.things import Floats, Things, sigmoid
from ai_inkblot.language.questions.meanings import Has, Loose, Not, leaves
from ai_inkblot.language.questions.phrases import key_words
from ai_inkblot.language.questions.wordings import Wordings

# A logistic regression on Guesser.features, for each encoder, as printed by build/guesser.py.
WEIGHTS = {
    "minilm": (-0.86, 0.27, -0.1, 1.64, 0.8, 0.25, 0.23, 1.2, 0.16, 1.32),
    "wordnet": (-0.44, -0.07, 0.2, 0.52, 0.66, 0.04, 0.3, 1.74, 0.78, 0.45),
}
_NEIGHBOURS = 24
_EXAMPLES = 20
_ANCHORED = 0.5  # What has horns at all is likelier than most things to have sharp ones.


@dataclass(frozen=True)
class Clue:
    """What some words suggest, before any one thing is looked at."""

    vector: Floats
    words: frozenset[str]
    defining: frozenset[str]  # The words that WordNet defines them with: "candle" for "wick".
    close_facts: Floats  # A signed share for each fact: of the very nearest wordings, and of a wider ring.
    related_facts: Floats
    likeness: float  # To the nearest wording.


class Guesser:
    def __init__(self, knowledge: Knowledge, wordings: Wordings) -> None:
        self._knowledge, self._encoder = knowledge, knowledge.encoder
        known = {phrase.text: meaning for phrase, meaning in reversed(wordings.all) if phrase.words}
        self.texts = sorted(known)
        facts = [leaf.fact for text in self.texts for leaf in leaves(known[text]) if isinstance(leaf, Has)]
        self.columns = np.array([fact_columns()[fact] for fact in facts])
        self.signs = np.array([-1 if isinstance(known[text], Not) else 1 for text in self.texts])
        self._clue = lru_cache(maxsize=1024)(self._read)

    @cached_property
    def vectors(self) -> Floats:
        return self._knowledge.cache.vectors("wordings", self._encoder, self.texts)

    def chances(self, loose: Loose, things: Things, anchor: Floats | None = None) -> Floats:
        """`anchor` is the chance of the part that did match, for every thing in the lexicon."""
        features = self.features(self._clue(loose), things, anchor)
        score = np.array(WEIGHTS[self._encoder.name]) @ features
        if anchor is not None:
            score += _ANCHORED
        return np.clip(sigmoid(score), 0.08, 0.9)

    def _read(self, loose: Loose) -> Clue:
        settled = [leaf.fact for leaf in leaves(loose.anchor) if isinstance(leaf, Has)] if loose.anchor else []
        vector = unit(self._encoder.encode([loose.text, loose.rest] if settled else [loose.text]).sum(0))
        return self.clue(
            loose.rest, vector, np.flatnonzero(np.isin(self.columns, [fact_columns()[f] for f in settled]))
        )

    def clue(self, text: str, vector: Floats, ignored: Collection[int]) -> Clue:
        likeness = self.vectors @ vector
        likeness[list(ignored)] = -1
        nearest = np.argsort(-likeness)[:_NEIGHBOURS]
        rings = []
        for sharpness in (30, 6):
            shares = np.exp(sharpness * (likeness[nearest] - likeness.max()))
            rings.append(
                np.bincount(self.columns[nearest], self.signs[nearest] * shares / shares.sum(), len(all_facts()))
            )
        close, related = (ring.astype(np.float32) for ring in rings)
        words = key_words(content_words(text))
        glosses = " ".join(wordnet.sense(number).gloss for word in words for number in wordnet.senses(word, "cv")[:3])
        return Clue(vector, words, key_words(content_words(glosses)), close, related, float(likeness.max()))

    @cached_property
    def _spread(self) -> tuple[Floats, Floats]:
        facts = self._knowledge.things.facts
        return facts.mean(0), facts.std(0) + np.float32(0.05)

    def features(self, clue: Clue, things: Things, anchor: Floats | None = None) -> Floats:
        lexicon = self._knowledge.things
        usual, spread = self._spread
        among = np.ones(len(lexicon)) if anchor is None else np.where(anchor > 0.5, 1.001, 0.001)

        def z_score(everything: Floats, these: Floats) -> Floats:
            """How far these things stand out from the rest, in deviations."""
            mean = np.average(everything, weights=among)
            return np.clip((these - mean) / (np.average((everything - mean) ** 2, weights=among) ** 0.5 + 1e-6), -4, 4)

        nearness = lexicon.vectors @ clue.vector
        # The things nearest to the words stand as examples, and whatever has their facts goes with them.
        examples = np.argsort(-np.where(among > 0.5, nearness, -1))[:_EXAMPLES]
        typical = (lexicon.facts[examples].mean(0) - usual) / spread
        used = np.flatnonzero(clue.related_facts)
        related, facts = (clue.related_facts / spread)[used], things.facts[:, used]
        close = 2 * (facts @ clue.close_facts[used]) - clue.close_facts[used].sum()
        sure = np.clip((clue.likeness - 0.5) / 0.4, 0, 1)
        mentioned = np.array([len(clue.words & words) for words in things.words]) / max(len(clue.words), 1)
        ones = np.ones(len(things))
        return np.array(
            [
                ones,
                ones * sure,
                close,
                close * sure,
                z_score(lexicon.facts[:, used] @ related, facts @ related),
                z_score(nearness, things.vectors @ clue.vector),
                z_score(lexicon.facts @ typical, things.facts @ typical),
                mentioned,
                [name in clue.defining or name in clue.words for name in things.names],
                ones * float(usual @ clue.related_facts - np.minimum(clue.related_facts, 0).sum()),
            ]
        )
