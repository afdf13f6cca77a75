"""Questions with a number or a yardstick in them: counts, comparisons and what fits where."""

import math
import re
from collections.abc import Callable

from ai_inkblot.language.english.words import NUMBERS, base_adjectives, base_form, number_of, word_pairs
from ai_inkblot.language.knowledge.nouns import Noun, Nouns
from ai_inkblot.language.questions.meanings import Count, Exceeds, Has, Meaning, Not, negate

_NUMBER = rf"(?:[0-9]+(?:\.[0-9]+)?|{'|'.join(NUMBERS)})"
_COMPARATIVES = {
    "size": ("bigger larger huger greater wider broader fatter thicker", "smaller littler tinier narrower thinner"),
    "height": ("taller higher", "shorter lower"),
    "length": ("longer", ""),
    "weight": ("heavier", "lighter"),
    "speed": ("faster quicker speedier", "slower"),
}
_MEASURE_OF = {
    word: (measure, direction)
    for measure, pair in _COMPARATIVES.items()
    for words, direction in zip(pair, (1, -1), strict=True)
    for word in words.split()
}
_COMPARATIVE_OF = word_pairs(
    "big:bigger large:larger small:smaller little:smaller tiny:smaller tall:taller high:taller short:shorter "
    "long:longer wide:wider heavy:heavier light:lighter fast:faster quick:faster slow:slower"
)
_UNITS = {
    "length": "mm:0.001 millimeter:0.001 cm:0.01 centimeter:0.01 m:1 meter:1 km:1000 kilometer:1000 inch:0.0254 "
    "foot:0.3048 ft:0.3048 yard:0.9144 mile:1609",
    "weight": "g:0.001 gram:0.001 kg:1 kilo:1 kilogram:1 ounce:0.028 oz:0.028 pound:0.4536 lb:0.4536 lbs:0.4536 "
    "ton:1000 tonne:1000",
    "speed": "mph:1.609 kph:1 kmh:1",
}
_UNIT_SIZES = {
    unit: (measure, float(size)) for measure, text in _UNITS.items() for unit, size in word_pairs(text).items()
}
# Yardsticks that people use and nobody sees in a blot, as metres of bulk.
_YARDSTICKS = {
    "breadbox": 0.33,
    "bread box": 0.33,
    "bread bin": 0.33,
    "shoebox": 0.22,
    "shoe box": 0.22,
    "matchbox": 0.045,
    "palm": 0.1,
    "room": 4.0,
    "doorway": 1.3,
    "grain of rice": 0.005,
    "grain of sand": 0.001,
}
_HEIGHTS = {"ankle": 0.1, "knee": 0.5, "hip": 0.9, "waist": 1.0, "chest": 1.3, "shoulder": 1.45}
_ROOM_INSIDE = _YARDSTICKS | {
    "car": 1.1,
    "trunk": 0.7,
    "house": 4.0,
    "backpack": 0.35,
    "bag": 0.33,
    "box": 0.4,
    "suitcase": 0.5,
    "hand": 0.12,
    "mouth": 0.045,
    "door": 1.3,
    "drawer": 0.3,
    "garage": 4.0,
}
VOCABULARY = [*_MEASURE_OF, *_UNIT_SIZES, *NUMBERS, "breadbox", "shoebox", "than", "weigh", "legs"]


def read_count(text: str) -> tuple[float, float] | None:
    """The least and the most that a phrase such as "at least four" allows."""
    if re.fullmatch(r"several|multiple|a few", text):
        return 2, math.inf
    if re.fullmatch(r"many|lots|a lot", text):
        return 3, math.inf
    found = re.fullmatch(
        rf"(?:(more than|over|at least|fewer than|less than|under|at most|up to|exactly|only|just|about) )?"
        rf"(?:a )?({_NUMBER})"
        r"( or more| or fewer| or less)?",
        text,
    )
    if not found or (number := number_of(found[2])) is None:
        return None
    bound = (found[1] or found[3] or "").strip()
    if bound in ("more than", "over"):
        return number + 1, math.inf
    if bound in ("at least", "or more"):
        return number, math.inf
    if bound in ("fewer than", "less than", "under"):
        return 0, number - 1
    if bound in ("at most", "up to", "or fewer", "or less"):
        return 0, number
    return number, number


def read_part_count(words: list[str]) -> Meaning | None:
    line = re.sub(
        r"\b(a )?biped(al)?$", "two legs", re.sub(r"\b(a )?quadruped(al)?$|\ball fours$", "four legs", " ".join(words))
    )
    found = re.fullmatch(
        r"(?:(?:is|does|do|has|can|it|they|have|got|walks?|stands?|runs?|moves?|on|with|a|an|usually|are|there) )*?"
        r"((?:more than |over |at least |fewer than |less than |under |at most |exactly |only |just )?\w+(?: or \w+)?) "
        r"(legs?|legged|feet|footed|paws|wheels?|wheeled|wings?|arms?|tentacles?|eyes?|eyed|heads?|headed|horns?|tails?|ears?|hands?)"
        r"( or more| or fewer| or less)?",
        line,
    )
    if not found or not re.search(_NUMBER, found[1]):
        return None
    span = read_count(found[1] + (found[3] or ""))
    if not span:
        return None
    part = {"legged": "leg", "footed": "leg", "foot": "leg", "paw": "leg", "eyed": "eye"}.get(found[2]) or base_form(
        found[2]
    )
    part = "leg" if part in ("foot", "paw") else part
    if part == "leg" and span in ((0, 0), (1, math.inf)):
        return negate(Has("legged"), span == (0, 0))
    return Count(part, *span)


def read_age(words: list[str]) -> Meaning | None:
    """Questions about when such things came to be, which the tables know to within a few centuries."""
    line = " ".join(words)
    if not re.search(r"\b(exist\w*|around|invented|older|newer|have it|have them)\b", line):
        return None
    if dated := re.search(r"\b(?:before|after|since|in|by) (?:the )?([12]\d{3})\b", line):
        years = 2025.0 - int(dated[1])
    elif span := re.search(r"\b(?:(\w+) )?(hundred|thousand|million|centur|year)\w*( of)?( years)?( ago| old)?$", line):
        scale = {"hundred": 100, "centur": 100, "thousand": 1000, "million": 10**6, "year": 1}[span[2]]
        years = (number_of(span[1] or "") or (1 if span[1] == "a" else 3)) * scale
    else:
        return None
    since = re.search(r"\b(after|since|last|past|newer|less than)\b|invented in", line)
    return negate(Has("century_old" if years <= 130 else "ancient"), bool(since))


def read_comparison(words: list[str], nouns: Nouns, fact_of: Callable[[str], Meaning | None]) -> Meaning | None:
    line = " ".join(words)
    line = re.sub(r"\bweighs? (more|less)\b", lambda m: "heavier" if m[1] == "more" else "lighter", line)
    line = re.sub(r"\b(outruns?|outweighs?)\b", lambda m: "faster than" if "run" in m[1] else "heavier than", line)
    line = re.sub(r"\b(miles (per|an) hour)\b", "mph", re.sub(r"\b(km|kilometers) (per|an|or) h(our)?\b", "kph", line))
    if amount := _amount(line):
        return amount
    if found := re.search(r"\b(?:fits?(?: it)? (?:in|into|inside|through|on|under)|carry it in)(?: of)? (.+)", line):
        noun = nouns.read(found[1])
        room = _ROOM_INSIDE.get(_bare(found[1]), _ROOM_INSIDE.get(noun.name))
        return Exceeds("size", -1, room or noun) if room or noun.known else None
    if found := re.search(
        r"\b(?:(size|height|length|weight) (?:of|as|to)|(weighs?)(?: about)? (?:the same|as much) as) (.+)", line
    ):
        return _versus(found[1] or "weight", 0, found[3], nouns)
    if found := re.search(r"\b(\w+) sized?$", line):
        noun = nouns.read(found[1])
        return Exceeds("size", 0, noun) if noun.row is not None else None
    if found := re.search(r"\b(about |roughly |around )?as (\w+) as (.+)", line):
        if found[2] in _COMPARATIVE_OF:
            measure, direction = _MEASURE_OF[_COMPARATIVE_OF[found[2]]]
            if found[1]:
                return _versus(measure, 0, found[3], nouns)
            opposite = _versus(measure, -direction, found[3], nouns)
            return opposite and negate(opposite)
        return _in_fact(fact_of(found[2]), 1, found[3], nouns)
    if found := re.search(r"\b(more|fewer|less) legs than (.+)", line):
        return _versus("legs", 1 if found[1] == "more" else -1, found[2], nouns)
    if re.search(r"\b(live|last)s? longer\b", line):
        return fact_of("long lived" if "live" in line else "long lasting")
    if found := re.search(r"\b(?:(more|less) )?(\w+)(?: in size)? than (.+)", line):
        flip = -1 if found[1] == "less" else 1
        if word := _COMPARATIVE_OF.get(found[2]) or (found[2] in _MEASURE_OF and found[2]):
            measure, direction = _MEASURE_OF[word]
            # "Is a dog bigger than it?"
            if found[3] == "it" and (subject := line[: found.start()].partition(" ")[2]):
                return _versus(measure, -direction * flip, subject, nouns)
            return _versus(measure, direction * flip, found[3], nouns)
        adjectives = [found[2]] if found[1] else base_adjectives(found[2])
        return _in_fact(next(filter(None, map(fact_of, adjectives)), None), flip, found[3], nouns)
    return None


def _amount(line: str) -> Meaning | None:
    found = re.search(
        rf"\b(over|under|above|below|at least|at most|about|around|(\w+) than) "
        rf"(half )?(?:an? )?({_NUMBER} )?(hundred |thousand )?(\w+)"
        r"(?: (?:in )?(tall|high|height|long|length|wide|across|big|weight|size))?$",
        line,
    )
    if not found or not (unit := _UNIT_SIZES.get(found[6]) or _UNIT_SIZES.get(base_form(found[6]))):
        return None
    if re.search(r"\b(your|my) \w+$", line):
        return None
    measure, size = unit
    for factor in (found[4], found[5]):
        size *= (number_of(factor.strip()) or 1e-9) if factor else 1
    named, direction = _MEASURE_OF.get(found[2], ("", 1))
    if found[1] in ("under", "below", "at most", "less than"):
        direction = -1
    if measure == "length" and (named == "height" or found[7] in ("tall", "high", "height")):
        measure = "height"
    return Exceeds(measure, 0 if found[1] in ("about", "around") else direction, size / (2 if found[3] else 1))


def _bare(text: str) -> str:
    return re.sub(
        r"^((an?|the|my|your|average|typical|normal|standard|regular|ordinary) )+| (is|am|are|does|do|can)$", "", text
    )


def _yardstick(text: str, nouns: Nouns) -> Noun | None:
    text = re.sub(r"^(me|you|i|us|people|humans|most people)$", "person", _bare(text))
    noun = nouns.read(re.sub(r"^(loaf|slice|piece) of ", "", text))
    return noun if not text.startswith("it ") else None


def _versus(measure: str, direction: int, text: str, nouns: Nouns) -> Meaning | None:
    if measure == "height" and (height := _HEIGHTS.get(base_form(_bare(text)))):
        return Exceeds(measure, direction, height)
    if _bare(text) in _YARDSTICKS and measure in ("size", "height", "length"):
        return Exceeds(measure, direction, _YARDSTICKS[_bare(text)])
    noun = _yardstick(text, nouns)
    return Exceeds(measure, direction, noun) if noun else None


def _in_fact(meaning: Meaning | None, direction: int, text: str, nouns: Nouns) -> Meaning | None:
    if isinstance(meaning, Not):
        meaning, direction = meaning.part, -direction
    noun = _yardstick(text, nouns)
    return Exceeds(meaning.fact, direction, noun) if isinstance(meaning, Has) and noun else None
