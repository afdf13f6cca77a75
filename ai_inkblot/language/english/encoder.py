"""Text as vectors: a small sentence encoder from the hub or, without it, WordNet's definitions."""

import os
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.files.model_files import onnx_session, read_tokenizer
from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.fetch import FILES, fetch_encoder
from ai_inkblot.language.english.words import GRAMMAR, base_form, words_of

Vectors = NDArray[np.float32]
WIDTH = 384
_MOST_TOKENS = 48
_BATCH = 32


class Encoder(Protocol):
    name: str

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit row for each text."""


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


class SentenceEncoder:
    """It is loaded at the first text, which a game among AI players never comes to."""

    name = "minilm"

    def __init__(self, folder: Path) -> None:
        self._tokenizer_file, self._model_file = (folder / file for file in FILES)

    @cached_property
    def _tokenizer(self) -> Any:
        return read_tokenizer(self._tokenizer_file.read_text(encoding="utf-8"))

    @cached_property
    def _session(self) -> Any:
        return onnx_session(self._model_file)

    def encode(self, texts: Sequence[str]) -> Vectors:
        tokens = [[token for token in self._tokenizer.encode(text).ids if token][:_MOST_TOKENS] for text in texts]
        vectors = np.zeros((len(texts), WIDTH), np.float32)
        batches = []
        # Texts of one length go together, which is several times faster and needs no padding.
        for length in {len(ids) for ids in tokens}:
            rows = [row for row, ids in enumerate(tokens) if len(ids) == length]
            batches += [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]

        def run(batch: list[int]) -> None:
            ids = np.array([tokens[row] for row in batch], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = self._session.run(None, inputs)[0].mean(1)

        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            list(map(run, batches[:1]))  # Which loads the model, before any thread wants it.
            list((pool.map if len(texts) > _BATCH else map)(run, batches[1:]))
        return unit(vectors)


class DefinitionEncoder:
    """A text is its words, the words that define them and their kinds, hashed into a vector."""

    name = "wordnet"

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = np.zeros((len(texts), WIDTH), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in content_words(text):
                vector += _meaning(word)
        return unit(vectors)


def content_words(text: str) -> list[str]:
    return [base_form(word) for word in words_of(text) if word not in GRAMMAR]


@lru_cache(maxsize=4096)
def _meaning(word: str) -> Vectors:
    weights = {word: 2.0}
    for part in (wordnet.NOUN, wordnet.VERB, wordnet.ADJECTIVE):
        for number in wordnet.senses(word, part)[:1]:
            kinds = " ".join(wordnet.sense(kind).word for kind in wordnet.lineage(number)[:3])
            for text, weight in ((wordnet.sense(number).gloss, 0.6), (kinds, 1.0)):
                for other in content_words(text):
                    weights[other] = max(weights.get(other, 0), weight * _rarity(other))
    vector = np.zeros(WIDTH, np.float32)
    for other, weight in weights.items():
        code = zlib.crc32(other.encode())
        for _ in range(4):
            vector[(code >> 8) % WIDTH] += weight if code >> 31 else -weight
            code = (code * 2654435761 + 1) % 2**32
    return unit(vector) * np.float32(_rarity(word))


def _rarity(word: str) -> float:
    return float((1 + wordnet.uses(word) / 100) ** -0.5)


def load_encoder(progress: Callable[[str], None]) -> tuple[Encoder, list[str]]:
    """The best encoder to be had, and what to tell the player if that is not the sentence encoder."""
    if os.environ.get("AI_INKBLOT_OFFLINE", "") not in ("", "0"):
        cause, cure = "is switched off", "unset AI_INKBLOT_OFFLINE to use it"
    elif (folder := fetch_encoder(progress)) is None:
        cause, cure = "could not be fetched", "start once with a network to get it"
    else:
        return SentenceEncoder(folder), []
    return DefinitionEncoder(), [
        f"The sentence encoder {cause}, so unusual questions are understood less well; {cure}."
    ]
