"""The matcher's network, in numpy. `Network` in training/matcher.py is the same sum in torch.

Each word of one question is lined up with the words of the other. What is left over on either side, and who stands
before whom, decides whether they ask the same.
"""

import numpy as np

from ai_inkblot.language.english.encoder import Vectors
from ai_inkblot.language.questions.pairs import Pairs, Side


def score(weights: dict[str, Vectors], pairs: Pairs) -> Vectors:
    """The log odds for each pair."""

    def layer(name: str, inputs: Vectors) -> Vectors:
        outputs: Vectors = inputs @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
        return outputs

    def in_context(side: Side) -> Vectors:
        """Each word with its neighbours."""
        narrow = np.tanh(layer("narrow", side.vectors)) * side.is_word[:, :, None]
        padded = np.pad(narrow, ((0, 0), (1, 1), (0, 0)))
        context = layer("context", np.dstack([padded[:, :-2], narrow, padded[:, 2:]]))
        placed: Vectors = narrow + np.maximum(context, 0)
        return placed

    def left_over(side: Side, other_side: Side, own: Vectors, other: Vectors) -> Vectors:
        cosines = side.vectors @ other_side.vectors.transpose(0, 2, 1)
        affinity = 8 * cosines + own @ other.transpose(0, 2, 1) / 8 - 99 * ~other_side.is_word[:, None, :]
        attention = np.exp(affinity - affinity.max(axis=2, keepdims=True))
        lined_up = (attention / attention.sum(axis=2, keepdims=True)).astype(np.float32) @ other
        nearest = cosines.max(axis=2, keepdims=True)
        inputs = np.dstack([own, own - lined_up, own * lined_up, 3 * nearest, nearest > 0.99, 3 * side.hints])
        compared = np.maximum(layer("compare", inputs), 0) * side.is_word[:, :, None]
        return np.hstack([compared.max(axis=1), compared.sum(axis=1) / 3])

    asked, known = in_context(pairs.asked), in_context(pairs.known)
    unasked = left_over(pairs.known, pairs.asked, known, asked)
    unanswered = left_over(pairs.asked, pairs.known, asked, known)
    hidden = np.maximum(layer("judge", np.hstack([unanswered, unasked, 8 * pairs.likeness])), 0)
    return layer("verdict", hidden)[:, 0]
