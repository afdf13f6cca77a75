"""Answering words that match no wording, from the wordings that they are like and the things that they are near."""

from functools import lru_cache

import numpy as np

from ai_inkblot.language.cache import cached
from ai_inkblot.language.facts import all_facts, fact_columns
from ai_inkblot.language.knowledge import Knowledge
from ai_inkblot.language.meanings import Loose, Not, leaves
from ai_inkblot.language.things import Floats, Things, logit, sigmoid
from ai_inkblot.language.wordings import Wordings


class Guesser:
    def __init__(self, knowledge: Knowledge, wordings: Wordings) -> None:
        self._knowledge, self._encoder = knowledge, knowledge.encoder
        known = {phrase.text: meaning for phrase, meaning in reversed(wordings.all)}
        texts = sorted(known)
        self._vectors = cached(f"wordings-{self._encoder.name}", lambda: {"all": self._encoder.encode(texts)})["all"]
        self._columns = np.array([fact_columns()[leaves(known[text])[0].fact] for text in texts])  # type: ignore[union-attr]
        self._signs = np.array([-1 if isinstance(known[text], Not) else 1 for text in texts])
        self._read = lru_cache(maxsize=1024)(self._read_afresh)

    def _read_afresh(self, loose: Loose) -> tuple[Floats, Floats, float]:
        vector, rest = self._encoder.encode([loose.text, loose.rest])
        likeness = self._vectors @ vector
        nearest = np.argsort(-likeness)[:8]
        shares = np.exp(15 * (likeness[nearest] - likeness.max()))
        weights = np.zeros(len(all_facts()))
        np.add.at(weights, self._columns[nearest], self._signs[nearest] * shares / shares.sum())
        return weights, rest, float(likeness.max())

    def nearest_fact(self, loose: Loose) -> str:
        return all_facts()[abs(self._read(loose)[0]).argmax()].question

    def chances(self, loose: Loose, things: Things, anchor: Floats | None) -> Floats:
        weights, rest, likeness = self._read(loose)
        everything = self._knowledge.things.vectors @ rest
        nearness = (things.vectors @ rest - everything.mean()) / (everything.std() + 1e-6)
        score = likeness * 0.5 * logit(things.facts) @ weights + 0.6 * nearness - 0.3
        return sigmoid(score) if anchor is None else np.minimum(anchor, sigmoid(score + 0.3))
