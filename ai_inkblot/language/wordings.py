"""Matching a clause to the wordings in data/facts.csv, whatever its word order, tense or padding."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ai_inkblot.language.english import PARTICIPLES, base_form, word_set, words_of
from ai_inkblot.language.facts import all_facts
from ai_inkblot.language.meanings import Has, Meaning, negate
from ai_inkblot.language.sentences import AUXILIARIES

_PEOPLE = word_set("you i we people someone somebody anyone anybody everybody humans me us")
_PLACES = word_set("in on at into onto near around within among amongst beside upon through across along during")
_PADDING = AUXILIARIES | word_set(
    """, it its itself they them their he she him her his this that these those a an the some any be been being to of
    your my our yourself myself which who where there something anything thing things stuff very really usually
    typically often mostly mainly normally generally sometimes ever quite fairly rather somewhat especially commonly
    primarily largely partly partially probably likely possible possibly able capable considered just also even both
    either most such as so if when while by with for from and or than then actually basically kind type sort bit
    slightly extremely super relatively particularly tend supposed known ones got traditionally certain possess
    entirely completely totally least safely"""
)
# Words that seldom change which fact is meant.
_LIGHT = word_set(
    """get go take put make keep use like look feel need lot well out up color shape place body person object item
    one own live find see come grow easily good other all area part piece day real time only still much way little
    average typical ordinary normal regular high long naturally regularly want size whole do"""
)
_PREPOSITION = r"(?=(in|on|at|near|around|among|under|inside|outside|indoors|outdoors|underwater|underground)\b)"
_WHO = r"(you|i|we|people|someone|one)( (usually|often|normally|typically|ever|be|likely|to|expect|would|can|could|might))*"
_PLAINER = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\b(inside|within)( of)? (?=(an?|the|my|your|our) )", "in "),
        (
            rf"\b{_WHO} (find|see|keep|spot|meet|encounter|come across|have|store|use)( it| one| them| this)? {_PREPOSITION}",
            "",
        ),
        (
            rf"\b(lives?|living|found|located|kept|seen|belongs?|dwells?|resides?|used|stored|spend (its )?time) {_PREPOSITION}",
            "",
        ),
        (r"\b(inhabits?|native to)\b", "in"),
        (
            r"\b(associated|connected|linked|related) (with|to)\b|\b(have|has|got)( something| anything)? to do with\b",
            "for",
        ),
        (r"\b(makes?|reminds?) (you|me|people)( think)? of\b", "for"),
        (
            rf"\b({_WHO} (use|need)( it| one| this| them)?|(?<!^)used|useful|meant|designed|intended|made|needed|helps?( you)?) (for|to)\b",
            "for",
        ),
        (r"\b(its )?(main )?(purpose|function|job)( is)? to\b", "for"),
        (
            r"\b(made|built|composed|constructed|consists?)( up| mostly| partly| mainly)? (out of|of|from|with)\b|\bcomes? from\b",
            "from",
        ),
        (r"\b(part|some|any) of it\b", "it"),
        (r"\b(covered (in|with|by)|comes? with|contains?|equipped with|includes?)\b", "have"),
        (r"\b(have|has|had) to\b", "must"),
        (r"\bare there\b(.*) (on|in) it$", r"have\1"),
        (r"\bpretty (?=\w)", ""),
        (r"^(can|could|would|does|might) (one|a person|a human|an adult|most people)\b", r"\1 you"),
        (r"\b(possible|safe|okay|ok) to\b", "you"),
    )
]
_FRAME_COSTS = {"you": 0.25, "in": 0.4, "for": 0.2, "have": 0.3, "a": 0.2, "from": 0.15}
NEAR_ENOUGH = 0.46


@dataclass(frozen=True)
class Phrase:
    """A clause boiled down to its telling words and its frames, which tell "eats" from "is eaten"."""

    words: tuple[str, ...]
    frames: frozenset[str]
    surface: frozenset[str]

    @property
    def text(self) -> str:
        """The same for every wording that boils down to this, and fit for the encoder."""
        return " ".join([*(frame for frame in _FRAME_COSTS if frame in self.frames), *self.words])


def boil(clause: Sequence[str]) -> Phrase:
    line = " ".join(clause)
    for pattern, plain in _PLAINER:
        line = pattern.sub(plain, line)
    tokens = line.split()
    words: list[str] = []
    frames = set()
    for place, token in enumerate(tokens):
        following = tokens[place + 1] if place + 1 < len(tokens) else ""
        if token in _PEOPLE:
            if words or not following or frames & {"for", "have"}:
                words.append("person")
            else:
                frames.add("you")
        elif token in _PLACES:
            if following not in ("", "it", "them") or "you" in frames:
                frames.add("in")
        elif token in ("for", "from"):
            frames.add(token)
        elif token in ("have", "has", "got", "possess") or (token == "with" and "you" not in frames and not words):
            frames.update(["have"] if not words and "been" not in tokens else [])
        elif token == "with" and following in ("", "it", "one", "them"):
            frames.add("for")
        elif token in ("a", "an") and not words and not frames:
            frames.add("a")
        elif token not in _PADDING:
            base = base_form(token)
            if not words and not frames and base != token and (token in PARTICIPLES or token.endswith("ed")):
                frames.add("you")
            words.append(base)
    return Phrase(tuple(words), frozenset(frames), frozenset(tokens) - AUXILIARIES - {"it", "a", "an", "the"})


def _heavy(words: Sequence[str]) -> frozenset[str]:
    return frozenset(words) - _LIGHT


class Wordings:
    def __init__(self) -> None:
        self.all: list[tuple[Phrase, Meaning]] = []
        for fact in all_facts():
            for texts, opposite in (((fact.question, *fact.wordings), False), (fact.opposites, True)):
                self.all += [(boil(words_of(text)), negate(Has(fact.name), opposite)) for text in texts]
        self._by_words = defaultdict(list)
        for phrase, meaning in self.all:
            self._by_words[_heavy(phrase.words) or frozenset(phrase.words)].append((phrase, meaning))
        self.words = [word for phrase, _ in self.all for word in sorted(phrase.surface)]

    def match(self, phrase: Phrase) -> tuple[Meaning, float] | None:
        """The fact that the phrase asks about, and the cost of the fit: 0 for one of its wordings."""
        best: tuple[float, float, Meaning] | None = None
        words = frozenset(phrase.words)
        keys = [heavy] if (heavy := _heavy(phrase.words)) else [words, words - {"person", "one"}]
        for known, meaning in (pair for key in keys for pair in self._by_words.get(key, ())):
            cost = sum(_FRAME_COSTS[frame] for frame in known.frames ^ phrase.frames)
            cost += 0.08 * len(words - set(known.words)) + 0.2 * len(set(known.words) - words)
            order = (cost, len(known.surface ^ phrase.surface), meaning)
            if best is None or order[:2] < best[:2]:
                best = order
        return (best[2], best[0]) if best and best[0] < NEAR_ENOUGH else None

    def has_phrase(self, phrase: Phrase, literally: Iterable[str]) -> bool:
        """Whether a wording has just these telling words, and these others exactly as typed."""
        options = self._by_words.get(_heavy(phrase.words) or frozenset(phrase.words), ())
        return any(set(known.words) == set(phrase.words) and known.surface >= set(literally) for known, _ in options)

    @staticmethod
    def telling(words: Sequence[str]) -> bool:
        return bool(_heavy(words))
