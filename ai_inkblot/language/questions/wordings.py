"""Matching a clause to the wordings in data/facts.csv, whatever its word order, tense or padding."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from ai_inkblot.language.english.words import PARTICIPLES, base_form, rewriter, word_set
from ai_inkblot.language.knowledge.facts import all_facts
from ai_inkblot.language.questions.meanings import Has, Meaning, negate
from ai_inkblot.language.questions.sentences import AUXILIARIES

_PEOPLE = word_set("you i we people someone somebody anyone anybody everybody everyone humans me us")
_PLACES = word_set("in on at into onto near around within among amongst beside upon through across along during")
_IT = ("", "it", "them", "one")
_PADDING = AUXILIARIES | word_set(
    """, it its itself they them their he she him her his this that these those a an the some any be been being to of
    your my our yourself myself which who where there something anything thing things stuff very really usually
    typically often mostly mainly normally generally sometimes ever quite fairly rather somewhat especially commonly
    primarily largely partly partially probably likely possible possibly able capable considered just also even
    either most such as so if when while by with for from and or than then actually basically bit
    slightly extremely super relatively particularly tend supposed known ones got traditionally certain possess
    constantly continuously entirely completely totally least main definitely essentially technically literally
    obviously"""
)
# Words that seldom change which fact is meant.
_FILLER_WORDS = word_set(
    """get go take put make keep use like look feel need lot well out up color shape place body person object item
    one own live find see come grow easily good other all area piece real only still much way little average
    typical ordinary normal regular naturally regularly size whole do environment texture surface appearance
    ability distinct distinctive visible specific particular proper actual habitat"""
)
_WHERE = r"(?=(in|on|at|near|around|among|under|inside|outside|indoors|outdoors|underwater|underground)\b(?! it\b|$))"
_OUT_THERE = r"(?=(inside|outside|indoors|outdoors|underwater|underground)$)"
_WHO = r"(you|i|we|people|someone)( (usually|often|normally|typically|ever|be|likely|to|expect|would|can|could))*"
_FINDS = r"(find|see|keep|spot|meet|encounter|come across|have|store|use)( it| one| them| this)?"
_SOMEONE = (
    r"(?:one|a person|a human|an adult|(?:most|many|some) people|(?:my|your|our) (?:little |big |best )?"
    r"(?:m[ou]m|m[ou]mmy|mother|dad|daddy|father|parents?|family|sister|brother|friends?|teacher|gran\w*|nan|aunt|uncle))"
)
_SOMEWHERE = r"(?:somewhere|someplace|(?:in )?(?:an? )?(?:places?|country|countries|areas?))"
_plainer = rewriter(
    (rf"^(\w+) {_SOMEONE}(?= \w)(?! of)", r"\1 you"),
    (r"^(\w+ you .* (?:if|when)) (?:he|she|they)\b(?=.* it\b)", r"\1 you"),
    # In "where it is cold" it is the place that is cold.
    (
        rf"\b(?:{_SOMEWHERE} )?where (?:it is|its|it gets|there is|there are|theres|it(?= snows| rains)) (.+)",
        r"in \1 place",
    ),
    (r"\b(?:somewhere|someplace) (?:that is |thats )?((?:very |really )?\w+)$", r"in \1 place"),
    (r"^\w+ (?:you|i|we|people) find it (?=\w+(?:ful|ing|y|ous)$)", "is it "),
    (r"^(have|has|had) (?=(you|i|we|people|anyone) )", "do "),
    (r"\b(inside|within|into)( of)? (?=(an?|the|my|your|our|it)\b)", "in "),
    (r" in color$", " colored"),
    (r" in (shape|size|texture|appearance|weight|taste)$|(?<=ed) by (people|humans)$", ""),
    (r"\b(by|next to|close to) the (?=water|sea|road|river|coast|ocean|lake)", "near "),
    (rf"\b{_WHO} {_FINDS} ({_WHERE}|{_OUT_THERE})", ""),
    (rf"\b(lives?|living|found|located|kept|seen|belongs?|dwells?|resides?|used|stored) ({_WHERE}|{_OUT_THERE})", ""),
    (r"\b(inhabits?|native to|spends? (\w+ ){0,3}(time|life) in)\b", "in"),
    (r"\b(associated?|connected|linked|related)( it)? (with|to)\b", "for"),
    (r"\b(have|has|got)( something| anything)? to do with\b|\b(makes?|reminds?) (you|me|people)( think)? of\b", "for"),
    (rf"\b{_WHO} (use|need)( it| one| this| them)? (for|to)\b", "for"),
    (r"\b((?<!^)used|useful|meant|designed|intended|made|needed|helps?( you)?) (for|to)\b", "for"),
    (r"\bits (main )?(purpose|function|job)( is)? to\b", "for"),
    (r"\b(made|built|composed|constructed|consists?)( up| mostly| partly)? (out of|of|from|with)\b", "from"),
    (r"\bcomes? (from|out of)\b", "from"),
    (r"\b((a |any )?part|some|any) of it\b", "it"),
    (r"\b(covered (in|with|by)|comes? with|contains?|equipped with|includes?)\b", "have"),
    (r"\b(have|has|had) to\b", "must"),
    (r"\b(?:are|is) there\b(.*) (?:on|in) it$", r"have\1"),
    (r"\bpretty (?=\w)|\b(kind|type|sort) of\b", ""),
    (r"\bat least (one|an?)\b", "a"),
    (r"\b(possible|okay|ok) to\b", "you"),
)
# What it costs to read a question by a wording that lacks one of its frames, or has one more.
_FRAME_COSTS = {"you": 0.25, "in": 0.4, "for": 0.2, "have": 0.3, "a": 0.1, "from": 0.35}
_NEAR_ENOUGH = 0.42


@dataclass(frozen=True)
class Phrase:
    """A clause reduced to its content words and its frames, which tell "eats" from "is eaten"."""

    words: tuple[str, ...]
    frames: frozenset[str]
    surface: frozenset[str]  # The words as typed, to settle ties.
    said: str = ""
    done_by_another: bool = False  # "Would a dog bark at it?" does not ask whether it barks.

    @property
    def text(self) -> str:
        """The same for every wording that reduces to this, and fit for the encoder."""
        return " ".join([*(frame for frame in _FRAME_COSTS if frame in self.frames), *self.words])


def phrase_of(clause: Sequence[str]) -> Phrase:
    tokens = _plainer(" ".join(clause)).split()
    words: list[str] = []
    frames: set[str] = set()
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token in _PEOPLE:
            if words or not following or frames & {"for", "have"}:
                words.append("person")
            else:
                frames.add("you")
        elif token in _PLACES:
            if following not in _IT or (following == "one" and tokens[-1] != "one"):
                frames.add("in")
            elif "you" in frames:
                words.append(f"{token} it")
        elif token in ("for", "from"):
            frames.add(token)
        elif token == "with" and following in _IT:
            frames.add("for")
        elif token in ("have", "has", "got", "possess") or (token == "with" and "you" not in frames):
            frames.update(["have"] if not words and "been" not in tokens else [])
        elif token in ("a", "an") and not words and not frames:
            frames.add("a")
        elif token not in _PADDING and not (token == "one" and words and not following):
            base = base_form(token)
            if not words and not frames and base != token and (token in PARTICIPLES or token.endswith("ed")):
                frames.add("you")
            words.append(base)
    surface = frozenset(clause) - AUXILIARIES - {"it", "a", "an", "the"}
    return Phrase(tuple(words), frozenset(frames), surface, " ".join(clause), _has_another_subject(tokens))


def _has_another_subject(tokens: Sequence[str]) -> bool:
    if len(tokens) < 3 or tokens[0] not in AUXILIARIES or tokens[1] in ("it", "its", "they", "their", "there"):
        return False
    return tokens[1] in _PEOPLE or (tokens[-1] == "it" and "of" not in tokens)


def key_words(words: Iterable[str]) -> frozenset[str]:
    """Those that decide which fact is meant."""
    return frozenset(words) - _FILLER_WORDS


def is_reversed(asked: Phrase, known: Phrase) -> bool:
    """Whether doer and done-to change places, as in "Do fish eat it?" and "Does it eat fish?"."""
    if (asked.frames | known.frames) - {"a"} or asked.words[:1] == known.words[:1] or len(asked.words) < 2:
        return False
    return asked.done_by_another != known.said.endswith(" it") and not set(asked.words).isdisjoint(known.words)


def _cost(asked: Phrase, known: Phrase) -> float:
    extra, lacking = set(asked.words) - set(known.words), set(known.words) - set(asked.words)
    new = asked.frames - known.frames
    # "Can you climb it?" and "Is it for swimming?" ask nothing about what it does; "has sails" is not "sails".
    changes_role = not known.frames - {"a", "from"} and (
        "for" in new or ("you" in new and not _PEOPLE.isdisjoint(asked.surface)) or ("have" in new and not extra)
    )
    frames = sum(_FRAME_COSTS[frame] for frame in known.frames ^ asked.frames)
    if asked.frames == {"from"} and known.frames == {"in"}:
        frames = 0.3  # What comes from a farm is found on one.
    # Nor does "Do kids like it?" ask whether it is one.
    changes_role = changes_role or (bool(extra) and known.frames == {"a"} and "a" not in asked.frames)
    # What another does, or what a place is like, is not said of the thing.
    of_itself = not known.frames - {"a"} and not known.said.endswith(" it") and len(known.words) == 1
    changes_role = changes_role or (of_itself and (asked.done_by_another or ("in" in new and "place" in extra)))
    changes_role = changes_role or is_reversed(asked, known)
    role_cost = 1 if changes_role else 0
    return frames + role_cost + 0.09 * math.pow(len(extra), 2.3) + 0.2 * len(lacking)


class Wordings:
    def __init__(self, wordings: Iterable[tuple[Sequence[str], Meaning]]) -> None:
        phrases = [(phrase_of(words), meaning) for words, meaning in wordings]
        self.all = [(phrase, meaning) for phrase, meaning in phrases if phrase.words]
        self.phrases: dict[Meaning, list[Phrase]] = defaultdict(list)
        for phrase, meaning in self.all:
            self.phrases[meaning].append(phrase)
        self._by_words = defaultdict(list)
        for phrase, meaning in self.all:
            self._by_words[key_words(phrase.words) or frozenset(phrase.words)].append((phrase, meaning))
        self.words = [word for phrase, _ in self.all for word in sorted(phrase.surface)]

    def _like(self, phrase: Phrase) -> list[tuple[Phrase, Meaning]]:
        return self._by_words.get(key_words(phrase.words) or frozenset(phrase.words), [])

    def match(self, phrase: Phrase) -> tuple[Meaning, float] | None:
        """The fact that the phrase asks about, and the cost of the fit: 0 for one of its wordings."""
        options = [(_cost(phrase, k), len(k.surface ^ phrase.surface), meaning) for k, meaning in self._like(phrase)]
        best = min(options, key=lambda option: option[:2], default=None)
        return (best[2], best[0]) if best and best[0] < _NEAR_ENOUGH else None

    def has_phrase(self, phrase: Phrase, literally: Iterable[str]) -> bool:
        """Whether a wording has just these words, and these others exactly as typed."""
        return any(set(k.words) == set(phrase.words) and k.surface >= set(literally) for k, _ in self._like(phrase))


@cache
def shipped_wordings() -> Wordings:
    wordings: list[tuple[Sequence[str], Meaning]] = []
    for fact in all_facts():
        wordings.append((re.findall(r"[a-z0-9]+", fact.question.lower()), Has(fact.name)))
        wordings += [(text.split(), Has(fact.name)) for text in fact.wordings]
        wordings += [(text.split(), negate(Has(fact.name))) for text in fact.opposites]
    return Wordings(wordings)
