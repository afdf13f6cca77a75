"""Saying in plain English how a question was understood."""

import math
import re

from ai_inkblot.language.english.words import plural_of, with_article
from ai_inkblot.language.knowledge.facts import all_facts, fact_columns
from ai_inkblot.language.knowledge.nouns import Noun
from ai_inkblot.language.questions.meanings import (
    Always,
    Both,
    Count,
    Either,
    Exceeds,
    Has,
    Kind,
    Leaf,
    Listed,
    Loose,
    Meaning,
    Not,
    PictureQuestion,
    Resembles,
    Spelling,
    negate,
)

_COMPARED = {
    "size": ("about the size of", "bigger than", "smaller than", "m"),
    "height": ("about as tall as", "taller than", "less tall than", "m"),
    "length": ("about as long as", "longer than", "less long than", "m"),
    "weight": ("about as heavy as", "heavier than", "lighter than", "kg"),
    "speed": ("about as fast as", "faster than", "slower than", "km/h"),
}
_PICTURED = {
    "whole": "Is it the whole blot?",
    "white_space": "Is it in the white space?",
    "upside_down": "Is it upside down?",
    "region": "Is it at the {} of the card?",
    "covers": "Is any of it at the {} of the card?",
    "looks": "On the card, is it {}?",
    "facing": "Is it facing {}?",
    "shows": "Can its {} be seen on the card?",
    "head_only": "Does the card show only its head?",
}


def explained(meaning: Meaning) -> str:
    match meaning:
        case Not(part):
            return f"the opposite of {_grouped(part)}"
        case Always(part):
            return f"{_grouped(part)}, always"
        case Both(parts):
            return " and ".join(map(_grouped, parts))
        case Either(parts):
            return " or ".join(map(_grouped, parts))
        case Loose(said=said):
            return f'roughly "{said}"'
    return f'"{question_of(meaning)}"'


def as_question(meaning: Meaning) -> str:
    """The meaning as one question that a player can read, and that is understood the same way if it is typed."""
    match meaning:
        case Not(Both(parts)):
            return as_question(Either(tuple(map(negate, parts))))
        case Not(Either(parts)):
            return as_question(Both(tuple(map(negate, parts))))
        case Not(part):
            return _after_subject(as_question(part), "not")
        case Always(part):
            return _after_subject(as_question(part), "always")
        case Both(parts) | Either(parts):
            first, *rest = (as_question(part).removesuffix("?") for part in parts)
            link = ", and " if isinstance(meaning, Both) else ", or "
            return link.join([first, *(each[0].lower() + each[1:] for each in rest)]) + "?"
        case Loose(said=said):
            return said.capitalize() + "?"
    return question_of(meaning)


def _after_subject(question: str, word: str) -> str:
    return re.sub(r"^\w+(?: (?:it|you|people|there|they|someone)\b)?", rf"\g<0> {word}", question)


def _grouped(meaning: Meaning) -> str:
    return f"({explained(meaning)})" if isinstance(meaning, Both | Either) else explained(meaning)


def _span(least: float, most: float) -> str:
    return f"{least:g}" if least == most else f"{least:g} or more" if most == math.inf else f"{most:g} or fewer"


def question_of(leaf: Has | Listed | Kind | Resembles | Exceeds | Count | Spelling | PictureQuestion) -> str:
    match leaf:
        case Has(fact):
            return all_facts()[fact_columns()[fact]].question
        case Listed(question=question):
            return question
        case Kind(noun):
            return f"Is it a kind of {noun.name}?"
        case Resembles(noun, aspect):
            return f"Is it like {with_article(noun.name)}{aspect and f' in {aspect}'}?"
        case Exceeds("legs", direction, Noun(name)):
            return f"Does it have {'more' if direction > 0 else 'fewer'} legs than {with_article(name)}?"
        case Exceeds(measure, direction, other):
            quality = measure.replace("_", " ")
            *ways, unit = _COMPARED.get(measure, ("", f"more '{quality}' than", f"less '{quality}' than", ""))
            yardstick = f"{other:.3g} {unit}" if isinstance(other, float) else with_article(other.name)
            return f"Is it {ways[direction]} {yardstick}?"
        case Count(part, least, most):
            return f"Does it have {_span(least, most)} {part if least == most == 1 else plural_of(part)}?"
        case Spelling("letters" | "words" | "syllables" as unit, span):
            return f"Does its name have {_span(*map(float, span.split()))} {unit}?"
        case Spelling(test, letters):
            return f"Its name {test} {' and '.join(letters) if test == 'starts between' else letters}".strip() + "?"
        case PictureQuestion("count", amount):
            return f"Does the card show {amount.replace('==', 'exactly ').replace('>', 'more than ')}?"
        case PictureQuestion("part_region", where):
            return "Is its {} at the {} of the card?".format(*where.split(":"))
        case PictureQuestion("part_is", argument):
            part, look, where = argument.split(":")
            place = f"at the {where.removeprefix('cell ')}" if where else ""
            return " ".join(filter(None, ["Is the", look.replace(" ", "-"), "bit", place, f"its {part}?"]))
        case PictureQuestion(kind, argument):
            return _PICTURED[kind].format(argument.replace("viewer", "you"))


def source(leaf: Leaf, estimated: bool, seen: bool) -> str:
    """Where the answer to one part of a question came from."""
    if isinstance(leaf, PictureQuestion):
        return "from the picture" if seen else "a guess, with no picture to look at"
    if isinstance(leaf, Spelling):
        return "from the written word"
    if isinstance(leaf, Loose):
        return "a guess from related words"
    return "estimated from similar things" if estimated else "from the fact table"
