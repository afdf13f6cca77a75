"""What `best` saw in the deck. It ships with the game, so that play has that model's eye without the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ai_inkblot.files.paths import MODELS_DIR
from ai_inkblot.vision.embedder import Vectors
from ai_inkblot.vision.evidence import EmbeddedViews, Scores, Vocabulary
from ai_inkblot.vision.places import Place

DECK_SIGHT = MODELS_DIR / "deck.npz"


@dataclass(frozen=True)
class CardViews:
    """The first three turns of a card. The fourth is the mirror image of the second."""

    turns: Sequence[EmbeddedViews]

    def evidence(self, vocabulary: Vocabulary) -> list[tuple[tuple[Place, ...], Scores]]:
        """The places of all four turns, and [places, words] for each."""
        upright, sideways, upturned = (
            (each.places, vocabulary.evidence(each, vocabulary.vectors)) for each in self.turns
        )
        mirrored = tuple(place.mirrored() for place in sideways[0])
        return [upright, sideways, upturned, (mirrored, sideways[1])]


class DeckSight:
    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            self._arrays = dict(file)
        self.names: list[str] = self._arrays["names"].tolist()
        self.penalty: Scores = self._arrays["penalty"]
        self._cards = {face: number for number, face in enumerate(self._arrays["faces"].tolist())}

    def __contains__(self, face: str) -> bool:
        return face in self._cards

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._vectors("words"), float(self._arrays["logit_scale"]))

    @property
    def typical(self) -> Vectors:
        return self._vectors("typical")

    def card(self, face: str) -> CardViews:
        rows = np.flatnonzero(self._arrays["card"] == self._cards[face])
        vectors, weights, turns = self._vectors("views", rows), self._arrays["weight"][rows], self._arrays["turn"][rows]
        places = np.array([Place.parse(code.decode()) for code in self._arrays["place"][rows]])
        views = [
            EmbeddedViews(tuple(places[turns == n]), tuple(weights[turns == n]), vectors[turns == n]) for n in range(3)
        ]
        return CardViews(views)

    def _vectors(self, name: str, rows: Any = slice(None)) -> Vectors:
        vectors: Vectors = self._arrays[name][rows] * self._arrays[f"{name}_step"]
        vectors += self._arrays[f"{name}_mean"]
        return vectors


@cache
def deck_sight() -> DeckSight:
    return DeckSight(DECK_SIGHT)


def write_deck_sight(
    path: Path, names: Sequence[str], vocabulary: Vocabulary, typical: Vectors, cards: Mapping[str, CardViews]
) -> None:
    rows = []
    for number, card in enumerate(cards.values()):
        for turn, views in enumerate(card.turns):
            rows += [(number, turn, *view) for view in zip(views.places, views.weights, views.vectors, strict=True)]
    numbers, turns, places, weights, vectors = zip(*rows, strict=True)
    arrays: dict[str, Any] = {
        "names": np.array(names),
        "faces": np.array(list(cards)),
        "logit_scale": vocabulary.logit_scale,
        "penalty": vocabulary.favourite_penalty(typical),
        "card": np.array(numbers, np.int16),
        "turn": np.array(turns, np.int8),
        "place": np.array([place.code.encode() for place in places]),
        "weight": np.array(weights, np.float32),
    }
    for name, exact in (("words", vocabulary.vectors), ("typical", typical), ("views", np.stack(vectors))):
        mean = exact.mean(axis=0)
        step = np.abs(exact - mean).max(axis=0) / 127 + np.float32(1e-12)
        arrays |= {name: np.rint((exact - mean) / step).astype(np.int8), f"{name}_step": step, f"{name}_mean": mean}
    np.savez(path, **arrays)
