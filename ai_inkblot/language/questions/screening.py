"""Rule 13: which questions are handed back. Nothing here can see the secret."""

import re

from ai_inkblot.language.english.words import GRAMMAR, is_english, with_article
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.nouns import Noun
from ai_inkblot.language.questions.meanings import (
    Either,
    Exceeds,
    Has,
    Kind,
    Leaf,
    Listed,
    Loose,
    Meaning,
    PictureQuestion,
    Resembles,
    Spelling,
    leaves,
    negate,
)
from ai_inkblot.language.questions.sentences import ASKING_WORDS, is_fragment
from ai_inkblot.language.questions.understanding import Understanding

_NOT_YES_OR_NO = re.compile(
    rf"^((in|on|at|for|of|from) )?({'|'.join(sorted(ASKING_WORDS))}|describe|name|list|explain|tell me)\b|"
    r"^((can|could|will|would) you )?(give me|show me|describe|explain)\b"
)
# "Is it a specific kind of tree?" is not "Is it a tree?", and no fact says how narrow a name is.
_HOW_NARROW = re.compile(r"^is (it|this|that|the \w+) (a|one|some|any) (more |very )?(specific|particular|certain)\b")
_CHOICES = [
    {Has(fact) for fact in facts.split()}
    for facts in (
        *("male female", "manmade natural", "indoors outdoors", "hard soft", "fast slow", "hot cold", "young old"),
        *("big small", "rough smooth", "wild tame", "alive dead", "animal vegetable mineral"),
    )
]
# How many answers must lie below a word for it to be a kind and not a guess. "Dog" has many, and is still a guess.
_BELOW_KIND_OF, _BELOW_UNFAMILIAR, _BELOW_FAMILIAR = 3, 5, 26


class NamedGuess(str):
    """The reason for handing back a question that names a thing. Callers tell it from the others by its type."""


def reason_to_hand_back(
    words: list[str], parsed: Meaning, asked: Understanding, category: str | None, knowledge: Knowledge
) -> str | None:
    """`parsed` is the reading without any category's traits, which must not let a named guess through."""
    if _NOT_YES_OR_NO.match(" ".join(words)):
        return "That cannot be answered yes or no, so ask something like 'Is it bigger than a cat?'"
    if _HOW_NARROW.match(" ".join(words)):
        return "That asks how narrow the name is, which is left to your guess, so ask what the thing is like."
    if isinstance(asked.meaning, Loose):
        readable = sum(is_english(word) and word not in GRAMMAR for word in words)
        if readable < (2 if is_fragment(words) else 1):
            return "That could not be read as a question, so ask one such as 'Can it fly?'"
    names_a_thing = isinstance(parsed, Kind) and parsed.noun.row is not None
    if isinstance(asked.meaning, Has | Listed) and not (names_a_thing and _is_rival(parsed, category, knowledge)):
        return None
    return reason_against(parsed if names_a_thing else asked.meaning, category, knowledge)


def _is_rival(named: Meaning, category: str | None, knowledge: Knowledge) -> bool:
    """Whether it names something that could be this round's answer."""
    if not isinstance(named, Kind) or named.noun.row is None:
        return False
    return category is None or category in knowledge.entries[named.noun.row].categories


def reason_against(meaning: Meaning, category: str | None, knowledge: Knowledge) -> str | None:
    if _is_a_choice(meaning):
        return "That asks for a choice and not a yes or no, so ask about just one of them."
    for leaf in leaves(meaning):
        if name := _guessed(leaf, category, knowledge):
            advice = "so ask what it is like and save the name for your guess"
            return NamedGuess(f"Naming {with_article(name)} is a guess, {advice}.")
    return None


def _is_a_choice(meaning: Meaning) -> bool:
    """A question such as "Is it big or small?" is always true, so it must be asking which."""
    if not isinstance(meaning, Either):
        return False
    parts = set(meaning.parts)
    opposites = {negate(part) for part in parts}
    opposites |= {Exceeds(p.measure, -p.direction, p.other) for p in parts if isinstance(p, Exceeds) and p.direction}
    return bool(parts & opposites) or any(choice <= parts for choice in _CHOICES)


def _guessed(leaf: Leaf, category: str | None, knowledge: Knowledge) -> str | None:
    match leaf:
        case Spelling("is spelled", word):
            return word
        case Spelling("starts with", start) if len(start) > 2:
            named = knowledge.nouns.exact([start])
            return start if named and named.row is not None else None
        case PictureQuestion("part_is" | "shows", argument):
            part = knowledge.nouns.exact([argument.partition(":")[0]])
            is_rival = part and part.row is not None and category in knowledge.entries[part.row].categories
            return part.name if part and is_rival else None
        case Resembles(noun, aspect) if aspect:
            # "Shaped like a ball" describes an animal, but all but names a toy.
            rival = noun.row is not None and category in knowledge.entries[noun.row].categories
            return noun.name if rival and aspect == "shape" else None
        case Resembles(noun):
            return noun.name if _is_specific(noun, True, category, knowledge) else None
        case Kind(noun, broadly):
            return noun.name if _is_specific(noun, broadly, category, knowledge) else None
    return None


def _is_specific(noun: Noun, broadly: bool, category: str | None, knowledge: Knowledge) -> bool:
    within = knowledge.things.of_kind(knowledge.kind_keys(noun))
    below = [entry for entry, inside in zip(knowledge.entries, within, strict=True) if inside and entry.categories]
    if noun.row is None:
        return len(below) < 2
    entry = knowledge.entries[noun.row]
    if not entry.categories:
        return False
    if category in entry.categories:
        below = [other for other in below if category in other.categories]
    return len(below) < (_BELOW_KIND_OF if broadly else _BELOW_FAMILIAR if entry.familiar > 3 else _BELOW_UNFAMILIAR)
