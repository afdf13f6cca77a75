"""Reading a clause that matches no wording as it stands."""

import re
from dataclasses import replace

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.words import base_form, word_set
from ai_inkblot.language.knowledge.facts import COLOURS
from ai_inkblot.language.questions.meanings import (
    Both,
    Has,
    Loose,
    Meaning,
    combine,
    negate,
)
from ai_inkblot.language.questions.wordings import Phrase, Wordings, key_words, phrase_of

_SURFACES = word_set("side edge end tip top bottom base outside exterior skin coat corner bit")


def by_synonym(wordings: Wordings, phrase: Phrase) -> Meaning | None:
    """A rarer word for a known one: "humongous", "in a lavatory"."""
    if len(phrase.words) != 1:
        return None
    parts = wordnet.NOUN if phrase.frames - {"you"} else wordnet.ADJECTIVE + wordnet.VERB
    for number in wordnet.senses(phrase.words[0], parts)[:1]:
        reach = 2 if wordnet.sense(number).part == wordnet.ADJECTIVE else 1
        for place, kind in enumerate(wordnet.lineage(number)[:reach]):
            words = tuple(map(base_form, wordnet.sense(kind).word.split()))
            if (match := wordings.match(replace(phrase, words=words))) and match[1] == 0:
                return Loose(phrase.text, phrase.text, match[0], phrase.said) if place else match[0]
    return None


def by_affix(wordings: Wordings, phrase: Phrase) -> Meaning | None:
    """Words such as "hornless" and "unfriendly"."""
    found = re.fullmatch(r"(?:un|non)(\w{4,})|(\w{3,})less", " ".join(phrase.words))
    match = found and wordings.match(phrase_of([found[1]] if found[1] else ["have", found[2]]))
    return negate(match[0]) if match else None


def by_surface(wordings: Wordings, phrase: Phrase) -> Meaning | None:
    """To have smooth sides or a curved top is, near enough, to be smooth or curved."""
    if phrase.frames != {"have"} or len(phrase.words) != 2 or phrase.words[1] not in _SURFACES:
        return None
    match = wordings.match(Phrase(phrase.words[:1], frozenset(), phrase.surface))
    return match[0] if match else None


def read_loosely(wordings: Wordings, phrase: Phrase) -> Meaning:
    """Covers what it can of the phrase with wordings, and leaves the rest to the model."""
    anchors: list[Meaning] = []
    rest = list(phrase.words)
    for length in range(min(len(rest) - 1, 3), 0, -1):
        for start in range(len(phrase.words) - length + 1):
            span = phrase.words[start : start + length]
            if all(word in rest for word in span) and (meaning := _part_of(wordings, phrase, span)):
                anchors.append(meaning)
                rest = [word for word in rest if word not in span]
    anchor = combine(Both, anchors) if anchors else None
    # "Black spots" are black and are spots, but to "turn red" is not to turn and to be red.
    is_idiom = len(anchors) > 1 and "have" not in phrase.frames and not wordnet.senses(phrase.words[0], "a")
    if anchor and not key_words(rest) and not is_idiom:
        return anchor
    return Loose(phrase.text, " ".join(rest), anchor, phrase.said)


def _part_of(wordings: Wordings, phrase: Phrase, span: tuple[str, ...]) -> Meaning | None:
    """The fact that some of a phrase's words ask about, if the whole cannot be true without it."""
    first, last = span[0] == phrase.words[0], span[-1] == phrase.words[-1]
    if not key_words(span) or "for" in phrase.frames or (phrase.done_by_another and "you" not in phrase.frames):
        return None
    if "in" in phrase.frames and phrase.words[-1] == "place":
        return None
    if len(span) == 1 and span[0] in COLOURS and "in" not in phrase.frames:
        return Has(span[0])
    if "have" in phrase.frames:
        frames = {"have"} if last and "in" not in phrase.frames else None
    elif first:
        frames = set(phrase.frames - {"in", "from"}) if wordnet.senses(span[0], "va") else None
    else:
        frames = {"in"} if last and "in" in phrase.frames else set() if wordnet.senses(span[0], "a") else None
    match = frames is not None and wordings.match(replace(phrase, words=span, frames=frozenset(frames or ())))
    return match[0] if match and match[1] == 0 else None
