"""How near a guess is to a secret when either is a phrase, a scene or a name: by what the words mean together."""

import numpy as np

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import Encoder, telling_words
from ai_inkblot.language.english.words import NUMBERS, base_form, word_set

# In "two men playing drums" it is the drums that tell.
_PLAIN = word_set(
    """man woman person people guy lady figure someone thing creature animal big little small large pair couple look
    play hold wear stand sit make use go get do have other together kind sort some"""
)


def phrase_likeness(encoder: Encoder, secret: str, guess: str) -> float:
    """From 0 to 1. Each telling word looks for its like on the other side, and the sentences are compared whole."""
    sides = [[word for word in telling_words(text) if word not in NUMBERS][:12] or [text] for text in (secret, guess)]
    whole = encoder.encode([secret, guess])
    alike = np.clip((encoder.encode(sides[0]) @ encoder.encode(sides[1]).T - 0.2) / 0.7, 0, 1)
    found = [
        np.average(alike.max(axis=1 - side), weights=[_weight(word) for word in words])
        for side, words in enumerate(sides)
    ]
    return float(0.55 * np.clip((whole[0] @ whole[1] - 0.1) / 0.85, 0, 1) + 0.25 * found[0] + 0.2 * found[1])


def shared_word(secret: str, guess: str) -> str | None:
    """The most telling word that both have."""
    return max(sorted(set(telling_words(secret)) & set(telling_words(guess)) - set(NUMBERS)), key=_weight, default=None)


def is_plain(word: str) -> bool:
    return base_form(word) in _PLAIN


def _weight(word: str) -> float:
    return 0.25 if word in _PLAIN else 1.0 if wordnet.senses(word, wordnet.CONCRETE) or not wordnet.knows(word) else 0.6
