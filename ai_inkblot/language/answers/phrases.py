"""How near a guess is to a secret when either is a phrase, a scene or a name: by what the words mean together."""

import numpy as np

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import Encoder, content_words, unit
from ai_inkblot.language.english.words import NUMBERS, base_form, word_set, words_of

# In "two men playing drums" the drums say most, and words like these say little.
_PLAIN = word_set(
    """man woman person people guy lady figure someone thing creature animal big little small large pair couple look
    play hold wear stand sit make use go get do have other each together kind sort some out up"""
)
_MOST_WORDS = 12


def phrase_likeness(encoder: Encoder, secret: str, guess: str) -> float:
    """From 0 to 1. Each key word is paired with the nearest on the other side, and the phrases are compared whole."""
    sides = [_key_words(text) for text in (secret, guess)]
    defined = [" ".join([" ".join(words), *map(_definition, words)]) for words in sides]
    said, told, meant = encoder.encode([secret, guess, *map(" ".join, sides), *defined]).reshape(3, 2, -1)
    whole = unit(0.5 * said + told + meant)
    alike = np.clip((encoder.encode(sides[0]) @ encoder.encode(sides[1]).T - 0.2) / 0.6, 0, 1)
    related = [[0.8 if _are_related(one, other) else 0.0 for other in sides[1]] for one in sides[0]]
    alike = np.maximum(alike, related)
    found = alike.max(axis=1).mean() * alike.max(axis=0).mean()
    return float(0.7 * np.clip((whole[0] @ whole[1] - 0.15) / 0.8, 0, 1) + 0.3 * found)


def shared_word(secret: str, guess: str) -> str | None:
    return next((word for word in _key_words(secret) if word in _key_words(guess)), None)


def is_plain(word: str) -> bool:
    return base_form(word) in _PLAIN


def _key_words(text: str) -> list[str]:
    words = [word for word in content_words(text) if word not in NUMBERS][:_MOST_WORDS]
    return [word for word in words if word not in _PLAIN] or words or words_of(text)[:_MOST_WORDS] or [text]


def _definition(word: str) -> str:
    return next((wordnet.sense(number).gloss for number in wordnet.senses(word, "cvna")), "")


def _are_related(one: str, other: str) -> bool:
    """A drum and a drummer, or a word and one that defines it."""
    short, long = sorted((one, other), key=len)
    is_derived = len(short) >= 4 and long.startswith(short) and long.endswith(("er", "ist", "or"))
    return is_derived or one in content_words(_definition(other)) or other in content_words(_definition(one))
