"""Reading a clause that matches no wording as it stands."""

import re
from dataclasses import replace

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.knowledge.facts import COLOURS
from ai_inkblot.language.questions.meanings import Both, Has, Loose, Meaning, combine, negate
from ai_inkblot.language.questions.phrases import Phrase, key_words, phrase_of
from ai_inkblot.language.questions.wordings import Wordings


def by_affix(wordings: Wordings, phrase: Phrase) -> Meaning | None:
    """Words such as "hornless" and "unfriendly"."""
    found = re.fullmatch(r"(?:un|non)(\w{4,})|(\w{3,})less", " ".join(phrase.words))
    match = found and wordings.match(phrase_of([found[1]] if found[1] else ["have", found[2]]))
    return negate(match) if match else None


def read_loosely(wordings: Wordings, phrase: Phrase) -> Meaning:
    """A clause for the matcher. If that fails too, the words that do name facts anchor the best guess."""
    anchors: list[Meaning] = []
    rest = list(phrase.words)
    for length in range(min(len(rest) - 1, 3), 0, -1):
        for start in range(len(phrase.words) - length + 1):
            span = phrase.words[start : start + length]
            if all(word in rest for word in span) and (meaning := _part_of(wordings, phrase, span)):
                anchors.append(meaning)
                rest = [word for word in rest if word not in span]
    anchor = combine(Both, anchors) if anchors else None
    return Loose(phrase.text, " ".join(rest), anchor, phrase.said)


def _part_of(wordings: Wordings, phrase: Phrase, span: tuple[str, ...]) -> Meaning | None:
    """The fact that some of a phrase's words ask about, if the whole cannot be true without it."""
    first, last = span[0] == phrase.words[0], span[-1] == phrase.words[-1]
    if not key_words(span) or "for" in phrase.frames or (phrase.gist[-1] == "it" and "you" not in phrase.frames):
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
    return None if frames is None else wordings.match(replace(phrase, words=span, frames=frozenset(frames)))
