"""What the matcher's network is shown of a typed question and some known wordings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from ai_inkblot.language.english.encoder import WIDTH, Encoder, Vectors
from ai_inkblot.language.english.words import word_set
from ai_inkblot.language.questions.phrases import DONE_TO, Phrase
from ai_inkblot.language.questions.shortlist import Shortlist

MOST_WORDS = 10
WORDINGS_COMPARED = 2  # Of each known question.
HINTS, LIKENESSES = 3, 3
_MOST_TEXTS_KEPT = 4_000
# Words that show roles and places. Each gets a mark of its own for a vector, since an encoder sees little in them.
_ROLE_WORDS = word_set(
    f"""{DONE_TO} you it something have a for from in on at by with to of and or not when than like under near
    make get use as out up about come all only"""
)
_MARKS = dict(zip(sorted(_ROLE_WORDS), np.eye(len(_ROLE_WORDS), WIDTH, dtype=np.float32), strict=True))

Words = tuple[str, ...]


class KeptVectors:
    """Each text is encoded once, while there is room to keep it."""

    def __init__(self, encoder: Encoder, room: int, fixed: Mapping[str, Vectors]) -> None:
        self._encoder, self._fixed = encoder, fixed
        self._kept: LRUCache[str, Vectors] = LRUCache(room)

    def of(self, texts: Sequence[str]) -> Vectors:
        found = {text: self._fixed[text] if text in self._fixed else self._kept.get(text) for text in texts}
        if new := [text for text, vector in found.items() if vector is None]:
            for text, vector in zip(new, self._encoder.encode(new), strict=True):
                found[text] = self._kept[text] = vector
        return np.array([found[text] for text in texts], np.float32)


@dataclass(frozen=True)
class Comparison:
    """One typed question beside some wordings. Each array has a row for each wording."""

    asked: Words
    known: list[Words]
    asked_hints: (
        Vectors  # For each word: how rare, how near to the other sentence, and how near to any wording's words.
    )
    known_hints: Vectors  # For each word: how rare, how near to the other sentence, and how many wordings share it.
    likeness: Vectors  # Of the typed sentence to the wording and to its question, and the nearest other question's.


@dataclass(frozen=True)
class Side:
    """Arrays of [pairs, words, ...], padded with zeros."""

    vectors: Vectors
    is_word: NDArray[np.bool_]
    hints: Vectors


@dataclass(frozen=True)
class Pairs:
    asked: Side
    known: Side
    likeness: Vectors


class Comparer:
    def __init__(self, encoder: Encoder, room: int = _MOST_TEXTS_KEPT) -> None:
        self.words = KeptVectors(encoder, room, {"": np.zeros(WIDTH, np.float32), **_MARKS})
        self.sentences = KeptVectors(encoder, room, {})

    def compare(self, asked: Phrase, shortlist: Shortlist, rows: Mapping[int, Sequence[Phrase]]) -> Comparison:
        """Sets the question beside the nearest wordings of each row. `rows` holds the wordings to choose from."""
        words = asked.gist[:MOST_WORDS]
        own = self.words.of(words)
        vocabulary = sorted({word for wordings in rows.values() for each in wordings for word in each.gist})
        cosines = dict(zip(vocabulary, self.words.of(vocabulary) @ own.T, strict=True))
        chosen = [(row, each) for row, wordings in rows.items() for each in _nearest(wordings, cosines)]
        sentence, *sentences = self.sentences.of([asked.sentence, *(each.sentence for _, each in chosen)])
        asked_hints = np.zeros((len(chosen), len(words), HINTS), np.float32)
        known_hints = np.zeros((len(chosen), MOST_WORDS, HINTS), np.float32)
        asked_hints[:, :, 0] = [shortlist.rarity(word) / 10 for word in words]
        asked_hints[:, :, 1] = sentences @ own.T
        for number, (row, wording) in enumerate(chosen):
            known, fellows = wording.gist[:MOST_WORDS], rows[row]
            asked_hints[number, :, 2] = np.max([cosines[word] for each in fellows for word in each.gist], axis=0)
            known_hints[number, : len(known), 0] = [shortlist.rarity(word) / 10 for word in known]
            known_hints[number, : len(known), 1] = self.words.of(known) @ sentence
            known_hints[number, : len(known), 2] = [
                sum(w in each.gist for each in fellows) / len(fellows) for w in known
            ]
        to_wordings = sentences @ sentence
        places = np.array([row for row, _ in chosen])
        to_others = [np.max(to_wordings[places != row], initial=0) for row in places]
        likeness = np.stack([to_wordings, shortlist.vectors[places] @ sentence, to_others], axis=1, dtype=np.float32)
        return Comparison(words, [each.gist[:MOST_WORDS] for _, each in chosen], asked_hints, known_hints, likeness)


def _nearest(wordings: Sequence[Phrase], cosines: Mapping[str, Vectors]) -> list[Phrase]:
    """Those whose words best cover the typed ones, and are best covered by them. A lone wording is repeated."""

    def fit(wording: Phrase) -> float:
        table = np.array([cosines[word] for word in wording.gist])
        return float(table.max(axis=0).sum() / table.shape[1] + table.max(axis=1).sum() / table.shape[0])

    return (sorted(wordings, key=fit, reverse=True) * WORDINGS_COMPARED)[:WORDINGS_COMPARED]


def pairs_of(comparisons: Sequence[Comparison], words: KeptVectors) -> Pairs:
    """The typed questions must be of one length."""

    def side(gists: list[Words], hints: Vectors) -> Side:
        longest = max(map(len, gists))
        padded = np.array([[*gist, *[""] * (longest - len(gist))] for gist in gists])
        vocabulary, places = np.unique(padded, return_inverse=True)
        return Side(words.of(vocabulary.tolist())[places.reshape(padded.shape)], padded != "", hints[:, :longest])

    asked = [each.asked for each in comparisons for _ in each.known]
    known = [gist for each in comparisons for gist in each.known]
    return Pairs(
        side(asked, np.concatenate([each.asked_hints for each in comparisons])),
        side(known, np.concatenate([each.known_hints for each in comparisons])),
        np.concatenate([each.likeness for each in comparisons]),
    )
