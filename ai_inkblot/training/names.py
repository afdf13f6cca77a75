"""From an icon's file name to the words that a person would use for its shape."""

import re
from collections.abc import Container
from dataclasses import dataclass

from ai_inkblot.language.english.words import word_set

_STYLE_WORDS = word_set(
    """alt bold filled fill icon light line negative outline px regular rounded sharp simple solid variant side
    front back left right top view contour cartoon emoji symbol silhouette profile black white red blue green
    yellow orange purple brown pink gray grey"""
)
# Names that mark a sign about a thing rather than its shape, or art unfit for the game.
_NOT_A_SHAPE = re.compile(
    r"skin-tone|flag-|keycap|button|squared|-square|square-|circle-|-circle|-off\b|-slash|logo|brand|chart|"
    r"oclock|thirty|family-|kiss|couple-with|prohibit|^no-|sign\b|arrow-|-arrow|file|folder|badge|mahjong|"
    r"pictograph|regional|input|penis|vagina|breast|condom|cigar|smok|cannabis|beer|wine|toilet-paper|"
    r"face-with|ing-face|ed-face|smil|bleed|blood|card-|-card|dice-|layout|align|format-"
)
_TOO_VAGUE = word_set(
    """a an i in on it up down at or as be do no so us go he me am pm one two three four five six out off over half
    double single full small large big long short high low open close flat heavy round design system unit type
    tool set base end part point piece thing object item mark interface travel shopping nature transport"""
)
_PREPOSITIONS = frozenset({"with", "in", "on", "of", "and", "at", "under", "over", "behind", "from", "for"})
_LONGEST_CAPTION = 5


@dataclass(frozen=True)
class Naming:
    caption: str
    things: tuple[str, ...]  # The concrete nouns in the caption, the main one first.


def name_drawing(name: str, concrete_nouns: Container[str], *, pictorial: bool) -> Naming | None:
    """None where the name does not say what is drawn."""
    name = re.sub(r"[_ .]+", "-", name.lower())
    if _NOT_A_SHAPE.search(name):
        return None
    words = [word for word in re.findall(r"[a-z]+", name) if word not in _STYLE_WORDS and len(word) > 1]
    caption = " ".join(words)
    if caption in concrete_nouns and caption not in _TOO_VAGUE:
        return Naming(caption, (caption,))
    is_person = len(words) == 2 and words[0] in {"person", "man", "woman", "human"} and words[1].endswith("ing")
    if not (pictorial or is_person) or len(words) > _LONGEST_CAPTION:
        return None
    subject = words[: next((i for i, word in enumerate(words) if word in _PREPOSITIONS), len(words))]
    things = _nouns_from_the_right(subject, concrete_nouns)
    if len(things) > 1 and things[0] in {"face", "head"}:  # A wolf's head is first of all a wolf.
        things = [*things[1:], things[0]]
    return Naming(caption, tuple(things)) if things else None


def _nouns_from_the_right(words: list[str], concrete_nouns: Container[str]) -> list[str]:
    nouns, end = [], len(words)
    while end:
        pair, word = " ".join(words[max(end - 2, 0) : end]), words[end - 1]
        if end > 1 and pair in concrete_nouns:
            nouns.append(pair)
            end -= 2
            continue
        for form in (word, word.removesuffix("s"), word.removesuffix("es")):
            if form in concrete_nouns and form not in _TOO_VAGUE and not form.endswith("ing") and len(form) > 2:
                nouns.append(form)
                break
        end -= 1
    return nouns
