"""A clause without its padding, so that "Is it commonly used for sitting?" and "is it for sitting" look the same."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from ai_inkblot.language.english.words import NUMBERS, PARTICIPLES, base_form, rewriter, word_set
from ai_inkblot.language.questions.sentences import AUXILIARIES

_PEOPLE = word_set("you i we people someone somebody anyone anybody everybody everyone humans me us")
_PLACES = word_set("in on at into onto near around within among amongst beside upon through across along during")
_IT = ("", "it", "them", "one")
# Words that make no difference to what is asked.
_PADDING = AUXILIARIES | word_set(
    """, its itself their his her this that these those a an the some any be been being your my our yourself myself
    which who very really usually typically often mostly mainly normally generally sometimes ever quite fairly rather
    somewhat especially commonly primarily largely partly partially probably likely possible possibly able capable
    considered just also even either most such so then actually basically bit slightly extremely super relatively
    particularly tend supposed traditionally certain constantly continuously main definitely essentially technically
    literally obviously currently presently frequently regularly routinely widely predominantly principally chiefly
    ordinarily occasionally potentially perhaps maybe honestly seriously exactly specifically reasonably
    there"""
)
# Words that only join the others.
_JOINING = word_set(
    """it they them he she him to of where there something anything thing things stuff as if when while by with for from
    and or than known ones got possess least"""
)
_UNSAID = AUXILIARIES | word_set("it a an the")
_ITSELF = word_set("it they them he she him")
_SOMETHING = word_set("something anything thing things stuff")
# Verbs whose participle looks like the verb, so that only "is" shows that it is done to the thing.
_PLAIN_PARTICIPLES = word_set("hit cut put set read split shut hurt spread")
_NUMBER_WORDS = {str(value): word for word, value in NUMBERS.items() if word != "dozen"}
DONE_TO = "-ed"  # Stands before a participle.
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
    (r"^(has|have) (it|they)( got\b|(?= (an?|any|no|\w+s)\b))", "does it have"),
    (r"^(have|has|had) (?=(you|i|we|people|anyone) )", "do "),
    (r"\b(inside|within|into)( of)? (?=(an?|the|my|your|our|it)\b)", "in "),
    (r" in color$", " colored"),
    (r" in (shape|size|texture|appearance|weight|taste)$|(?<=ed) by (people|humans)$| by (some|any)thing$", ""),
    (r"\b(by|next to|close to) the (?=water|sea|road|river|coast|ocean|lake)", "near "),
    (rf"\b{_WHO} {_FINDS} ({_WHERE}|{_OUT_THERE})", ""),
    (rf"\b(lives?|living|found|located|kept|seen|belongs?|dwells?|resides?|used|stored) ({_WHERE}|{_OUT_THERE})", ""),
    (rf"^(?:is|are|would|will|might|could) there (?:\w+ly )?(?:be )?(?:one|any) ({_WHERE}|{_OUT_THERE})", "is it "),
    (r"\b(an?|the|my|your) (ordinary|typical|normal|average|regular) (?=\w)", r"\1 "),
    (r"\b(inhabits?|native to|spends? (\w+ ){0,3}(time|life) in)\b", "in"),
    (r"\b(associated?|connected|linked|related)( it)? (with|to)\b", "about"),
    (r"\b(have|has|got|anything|something)( something| anything)? to do with\b", "about"),
    (r"\b(makes?|reminds?) (you|me|people)( think)? of\b", "about"),
    (r"^(?:is|are) (?:there )?(?!it\b)(.+) involved(?: (?:in|with) it)?$", r"is it about \1"),
    (r"\b(involves?|involved (in|with))\b", "about"),
    (rf"\b{_WHO} (use|need)( it| one| this| them)? (for|to)\b", "for"),
    (r"\b((?<!^)used|useful|meant|designed|intended|made|needed|helps?( you)?) (for|to)\b", "for"),
    (r"\bits (main )?(purpose|function|job)( is)? to\b", "for"),
    (r"\b(made|built|composed|constructed|consists?)( up| mostly| partly)? (out of|of|from|with)\b", "from"),
    (r"\b((a |any )?part|some|any) of it\b", "it"),
    (r"\b(covered (in|with|by)|comes? with|contains?|equipped with|includes?)\b", "have"),
    (r"\b(have|has|had) to\b", "must"),
    (r"\b(?:are|is) there\b(.*) (?:on|in) it$", r"have\1"),
    (r"\bpretty (?=\w)|\b(kind|type|sort) of\b", ""),
    (r"\bat least (one|an?)\b", "a"),
    (r"\b(possible|okay|ok) to\b", "you"),
)
_FRAMES = ("you", "in", "for", "have", "a", "from")


@dataclass(frozen=True, slots=True)
class Phrase:
    """A clause reduced to its content words and its frames, which tell "eats" from "is eaten"."""

    words: tuple[str, ...]
    frames: frozenset[str]
    said: str = ""
    gist: tuple[str, ...] = ()  # Every word that matters, in order, which keeps who does what to whom.

    @property
    def surface(self) -> frozenset[str]:
        """The words as typed, to settle ties."""
        return frozenset(self.said.split()) - _UNSAID

    @property
    def text(self) -> str:
        """The same for every wording that reduces to this, and fit for the encoder."""
        return " ".join([*(frame for frame in _FRAMES if frame in self.frames), *self.words])

    @property
    def key(self) -> tuple[str, ...]:
        """Two clauses with the same key ask the same thing."""
        return self.gist[:-1] if self.gist[-1:] == ("it",) else self.gist

    @property
    def sentence(self) -> str:
        return " ".join(word for word in self.gist if word != DONE_TO)


def phrase_of(clause: Sequence[str]) -> Phrase:
    tokens = [sys.intern(token) for token in _plainer(" ".join(clause)).split()]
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
        elif token in ("for", "from", "about"):
            frames.add("for" if token == "about" else token)
        elif token == "with" and following in _IT:
            frames.add("for")
        elif token in ("have", "has", "got", "possess") or (token == "with" and "you" not in frames):
            frames.update(["have"] if not words and "been" not in tokens else [])
        elif token in ("a", "an") and not words and not frames:
            frames.add("a")
        elif token not in _PADDING and token not in _JOINING and not (token == "one" and words and not following):
            base = base_form(token)
            if not words and not frames and base != token and (token in PARTICIPLES or token.endswith("ed")):
                frames.add("you")
            words.append(base)
    return Phrase(tuple(words), _shared(frozenset(frames)), " ".join(clause), _gist(tokens))


@cache
def _shared(frames: frozenset[str]) -> frozenset[str]:
    """One copy for all the phrases that have these frames, of which there are many thousands."""
    return frames


def _gist(tokens: Sequence[str]) -> tuple[str, ...]:
    gist: list[str] = []
    is_passive = bool(tokens) and tokens[0] in ("is", "are", "was")
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token == "one" and gist[1:] and (not following or following in _PLACES):
            gist.append("it")  # "Do you keep one in the car?"
        elif token in ("have", "has", "got", "possess"):
            gist += ["have"] * (gist[-1:] != ["have"])
        elif token in _ITSELF or token in _SOMETHING:
            # As the subject they go without saying.
            is_doer = token in _SOMETHING and tokens[0] in ("does", "do", "can", "would")  # "Does anything hunt it?"
            gist += [("it" if token in _ITSELF else "something")] if gist or is_doer else []
        elif token in ("a", "an") and not gist:
            gist.append("a")
        elif token in _PEOPLE:
            gist.append("you")
        elif token not in _PADDING and not (token in ("to", "of") and not gist):
            base = base_form(token)
            is_participle = base != token and (token in PARTICIPLES or token.endswith("ed"))
            if is_participle or (is_passive and not gist and token in _PLAIN_PARTICIPLES):
                gist.append(DONE_TO)
            gist.append(_NUMBER_WORDS.get(base, base))
    return tuple(gist)


def key_words(words: Iterable[str]) -> frozenset[str]:
    """Those that decide which fact is meant."""
    return frozenset(words) - _FILLER_WORDS
