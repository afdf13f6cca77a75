"""A thing in a sentence. Its name may be a person's own words, such as "two bears dancing" or "éclair"."""

from unicodedata import normalize

from ai_inkblot.games.solo.rules import Puzzle
from ai_inkblot.language.english.words import with_article, word_set
from ai_inkblot.players.inkblot.wording import sighting_in_words
from ai_inkblot.vision.places import Place

_DETERMINERS = word_set("a an the some my your our his her two three four five six many lots nothing someone something")


def _is_complete(name: str) -> bool:
    return name.lower().partition(" ")[0] in _DETERMINERS


def named(name: str) -> str:
    """With an article if it needs one."""
    if _is_complete(name):
        return name
    return normalize("NFC", with_article(normalize("NFD", name)))  # Taken apart, "é" begins with a vowel.


def secret_in_words(puzzle: Puzzle) -> str:
    """What and where, such as "two owls, one on each side"."""
    place = Place.parse(puzzle.place)
    if place.kind == "whole":
        return named(puzzle.secret)
    if _is_complete(puzzle.secret):
        return f"{puzzle.secret}, {place.phrase}"
    return sighting_in_words(puzzle.secret, place)
