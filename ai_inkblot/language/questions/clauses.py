"""The meaning of one clause: a question with no "and" or "or" left in it."""

import re

from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.words import GRAMMAR, base_form, word_set
from ai_inkblot.language.knowledge.nouns import Nouns
from ai_inkblot.language.questions.explain import question_of
from ai_inkblot.language.questions.fallback import by_affix, read_loosely
from ai_inkblot.language.questions.letters import read_spelling
from ai_inkblot.language.questions.meanings import (
    Always,
    Both,
    Either,
    Has,
    Kind,
    Listed,
    Meaning,
    PictureQuestion,
    Resembles,
    combine,
    looseness,
    negate,
)
from ai_inkblot.language.questions.phrases import Phrase, phrase_of
from ai_inkblot.language.questions.picture import may_be_about_the_thing, read_picture
from ai_inkblot.language.questions.quantities import read_age, read_comparison, read_part_count
from ai_inkblot.language.questions.sentences import AUXILIARIES
from ai_inkblot.language.questions.wordings import Wordings

NEGATIONS = word_set("not no never neither nor rarely seldom hardly")
_BROAD_HEADS = word_set("animal creature mammal plant vehicle")
BEING = re.compile(
    r"^(?:(?:is|are|was) (?:it|they)\b|(?:it|they) (?:is|are)|(?:could|would|might|can) it be|"
    r"is (?:the|your) (?:word|name)|is its name|would you (?:call|consider) it|does it count as|"
    r"does it belong to|(?=an? |the ))\s*"
    r"(?:(?:just|really|actually|maybe|perhaps|also|considered|called|classed as|classified as|technically|in) )*"
)
_KIND_OF = re.compile(
    r"^(?:an? |some |any )?(?:kind|type|sort|species|breed|form|variety|member|piece) of "
    r"(?:an? |the )?(.+?)(?: family)?$|"
    r"^(?:part of )?the (.+) family$"
)
_LIKE = re.compile(r"\b(?:(?:looks?|is it|something|anything|bit|more) like|resembles?|similar to) (.+)|(\w+) like$")
# A ship is found at sea but does not live there, though a spoon may be said to live in the kitchen.
_LIVES_OUT_THERE = re.compile(
    r"(?:does|can|would) it (?:\w+ly )?live (?:above|below|under\w*|outside|outdoors|on land|"
    r"(?:in|on|near) (?:an? |the )?(?:water|sea|ocean|river|lake|pond|forest|woods|jungle|desert|wild|mountain|tree))"
)
_ASPECT = re.compile(r"\b(?:(color|shape) (?:of|as)|(color|shape)e?d like) (.+)|\b(\w+) (shape|color)e?d$")


class Clauses:
    def __init__(self, nouns: Nouns, wordings: Wordings) -> None:
        self._nouns, self._wordings = nouns, wordings

    def read(self, words: list[str]) -> Meaning:
        words = [word for word in words if word != ","]
        if words[:1] in (["can"], ["could"]) and words[1:3] == ["it", "be"] and len(words) == 4:
            # "Can it be bent?" is about bending it, where "Is it bent?" is about its shape.
            match = self._wordings.match(phrase_of(["can", "you", base_form(words[3]), "it"]))
            if match and base_form(words[3]) != words[3]:
                return match
        plain = [word for word in words if word not in NEGATIONS]
        if len(plain) < len(words):
            if self._wordings.has_phrase(phrase_of(words), NEGATIONS.intersection(words)):
                return self._positive(words)
            for place, word in enumerate(words[1:], 1):
                # "An animal with no legs" is still an animal.
                if word in ("that", "which", "with") and (split := self._qualified(words, place)):
                    return split
            return negate(self.read(plain), (len(words) - len(plain)) % 2 == 1)
        if "always" in words and not self._wordings.has_phrase(phrase_of(words), {"always"}):
            return Always(self._positive([word for word in words if word != "always"]))
        meaning = self._positive(words)
        if _LIVES_OUT_THERE.match(" ".join(words)):
            return combine(Both, [meaning, Either((Has("alive"), Has("creature")))])
        return meaning

    def _positive(self, words: list[str]) -> Meaning:
        phrase = phrase_of(words)
        literal = self._wordings.literal(phrase)
        exact = literal if literal and not self._names_another_thing(words, literal) else None
        picture = read_picture(words)
        if exact and isinstance(picture, PictureQuestion) and may_be_about_the_thing(picture):
            picture = None
        # "Can it stand on two legs?" does not ask how many it has.
        count = None if exact and "have" not in phrase.frames and len(phrase.words) > 2 else read_part_count(words)
        if special := read_spelling(words) or picture or count:
            return special
        if exact:
            return _with_broad_kind(exact, phrase)
        if restated := self._restated(words) or read_age(words):
            return restated
        if owned := re.fullmatch(r"(?:is|are) (?:its|their|the) (\w+) (.+)", " ".join(words)):
            # "Are its ears big?"
            turned = self._wordings.match(phrase_of(["have", *owned[2].split(), owned[1]]))
            if turned or owned[1] in ("body", "skin", "fur", "surface", "color", "shape", "outside", "top"):
                return turned or self._positive(["is", "it", *owned[2].split()])
        return (
            read_comparison(words, self._nouns, self._fact_of)
            or self._likeness(words)
            or self._kind(words, bool(self._wordings.match(phrase)))
            or by_affix(self._wordings, phrase)
            or self._compound(words)
            or read_loosely(self._wordings, phrase)
        )

    def _restated(self, words: list[str]) -> Meaning | None:
        """To ask "Is it small enough to hold?" is to ask whether you can hold it. "Too big to" denies it."""
        found = re.search(r"\b(?:(too) \w+|enough)(?: for \w+)? to (\w+)(.*)", " ".join(words))
        if not found or re.search(r"\b(too|enough)\b", found[2] + found[3]):
            return None
        rest = found[3].split()
        yours = ["can", "you", found[2], *(rest if rest else ["it"])]
        own = ["can", "it", found[2], *rest]
        options = [own, yours] if found[2] in ("fit", "be", "fly", "kill", "hurt", "float") else [yours, own]
        return negate(min(map(self.read, options), key=looseness), bool(found[1]))

    def _fact_of(self, adjective: str) -> Meaning | None:
        return self._wordings.match(phrase_of(adjective.split()))

    def _names_another_thing(self, words: list[str], meaning: Meaning) -> bool:
        """Whether this is "is it glasses?" or "is it fire?", which only reduce to "glass" and "does it fire"."""
        being = BEING.match(" ".join(words))
        noun = self._nouns.exact(words[len(being[0].split()) :]) if being else None
        if not noun or noun.row is None or not isinstance(meaning, Has | Listed):
            return False
        about_being = question_of(meaning).startswith("Is it")
        return not (about_being and self._wordings.has_phrase(phrase_of(words), words[-1:]))

    def _likeness(self, words: list[str]) -> Meaning | None:
        line = " ".join(words)
        if found := _ASPECT.search(line):
            noun = self._nouns.read(found[3] or found[4])
            if noun.known and "something" not in words:
                return self._fact_of(found[4] or "") or Resembles(noun, found[1] or found[2] or found[5])
        if found := _LIKE.search(line):
            noun = self._nouns.read(found[1] or found[2])
            if noun.known:
                broad = self._wordings.match(phrase_of(["a", *noun.name.split()]))
                return broad or Resembles(noun)
        return None

    def _kind(self, words: list[str], matched: bool) -> Meaning | None:
        line = " ".join(words)
        if not (being := BEING.match(line)) and not AUXILIARIES.isdisjoint(words):
            return None
        said = line[being.end() :] if being else line
        if broadly := _KIND_OF.match(said):
            said = "a " + (broadly[1] or broadly[2])
        elif being and being[0].endswith("in "):
            return None
        name = re.sub(r"^(an?|the|some) ", "", said).split()
        noun = self._nouns.exact(name)
        if not noun:
            return None
        if broadly and (match := self._wordings.match(phrase_of(said.split()))):
            return match
        bare = len(name) == len(said.split())
        describes = wordnet.senses(" ".join(name), wordnet.ADJECTIVE) or name[-1].endswith(("ed", "ing"))
        if (bare and noun.row is None and (matched or describes)) or (matched and (not being or noun.row is None)):
            return None
        abstract = noun.sense is not None and wordnet.sense(noun.sense).part == wordnet.ABSTRACT
        return None if abstract and noun.row is None else Kind(noun, bool(broadly))

    def _qualified(self, words: list[str], place: int) -> Meaning | None:
        """Splits "Is it an animal that flies?" in two at this place, if it can."""
        if words[place - 1] == "not":
            place -= 1
        head = (
            self._positive(words[:place]) if BEING.match(" ".join(words)) and phrase_of(words[:place]).words else None
        )
        if (
            isinstance(head, Has | Listed | Kind)
            and NEGATIONS.isdisjoint(words[:place])
            and phrase_of(words[place:]).words
        ):
            tail = [word for word in words[place:] if word not in ("that", "which", "who")]
            return Both((head, self.read(["does", "it", *tail])))
        return None

    def _compound(self, words: list[str]) -> Meaning | None:
        """A noun with words that narrow it: "a big animal", "a tool for cutting", "two bears dancing"."""
        line = " ".join(words)
        if not (being := BEING.match(line)) and not AUXILIARIES.isdisjoint(words):
            return None
        if being and being[0].endswith("in "):
            return None
        start = len(being[0].split()) if being else 0
        for place in range(start + 1, len(words)):
            linking = words[place] in GRAMMAR - {"a", "an", "of", "the"} or words[place] in ("used", "found", "made")
            if linking and words[start] in ("a", "an") and (split := self._qualified(words, place)):
                return split
        said = words[start:]
        if not said or (said[0] in GRAMMAR and said[0] not in ("a", "an", "the", "some")):
            return None
        noun = self._nouns.read(" ".join(said))
        counted = said[0] in ("a", "an", "the", "some") or noun.count > 1
        if not noun.extras and noun.count == 1:
            return None
        if noun.name in ("thing", "object", "item", "one"):
            return self.read(["is", "it", *noun.extras]) if noun.extras else None
        if not (noun.row is not None and (counted or GRAMMAR.isdisjoint(said)) and (counted or self._fact_of(said[0]))):
            return None
        head = self._positive(["is", "it", "a", *noun.name.split()])
        narrowing = [word for word in said if base_form(word) in noun.extras]
        return combine(
            Both,
            [head, *(self._fact_of(word) or read_loosely(self._wordings, phrase_of([word])) for word in narrowing)],
        )


def _with_broad_kind(meaning: Meaning, phrase: Phrase) -> Meaning:
    """A tractor is on a farm, but it is no "farm animal"."""
    if "a" not in phrase.frames or "or" in phrase.surface or not phrase.words:
        return meaning
    heads = {phrase.words[-1], phrase.words[0] if "in" in phrase.frames else ""} & _BROAD_HEADS
    return combine(Both, [meaning, *map(Has, sorted(heads))])
