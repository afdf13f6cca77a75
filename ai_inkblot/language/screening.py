"""Rule 13: which questions are handed back. Nothing here can see the secret."""

import re

from ai_inkblot.language import wordnet
from ai_inkblot.language.english import GRAMMAR, is_english, with_article
from ai_inkblot.language.knowledge import Knowledge
from ai_inkblot.language.meanings import Either, Exceeds, Kind, Leaf, Meaning, Resembles, Spelling, leaves, negate
from ai_inkblot.language.nouns import Noun
from ai_inkblot.language.parser import Parser
from ai_inkblot.language.sentences import ASKING_WORDS, LONGEST_QUESTION

_ORDERS = re.compile(r"^(describe|name|give|list|explain|show|spell|say|guess|about|in (what|which)|on (what|which))\b")
# An answer with this many kinds below it is broad enough to ask about.
_BROAD = 20


def reason_to_hand_back(question: str, category: str | None, parser: Parser, knowledge: Knowledge) -> str | None:
    if len(question) > LONGEST_QUESTION:
        return f"That is over {LONGEST_QUESTION} characters, so ask something shorter."
    words = parser.words(question)
    if not any(is_english(word) and word not in GRAMMAR for word in words) and not _understood(parser.parse(question)):
        return "That is not a question I can read, so ask one in English, such as 'Can it fly?'"
    if (words and words[0] in ASKING_WORDS) or _ORDERS.match(" ".join(words)):
        return "That cannot be answered yes or no, so ask something like 'Is it bigger than a cat?'"
    meaning = parser.parse(question)
    if _is_a_choice(meaning):
        return "That asks for a choice and not a yes or no, so ask about just one of them."
    for leaf in leaves(meaning):
        if name := _guessed(leaf, category, knowledge):
            return f"Naming {with_article(name)} is a guess, so ask what it is like or save that for your guess."
    return None


def _understood(meaning: Meaning) -> bool:
    return not any(hasattr(leaf, "anchor") for leaf in leaves(meaning))


def _is_a_choice(meaning: Meaning) -> bool:
    """ "Is it big or small?" is always true, so it must be asking which."""
    if not isinstance(meaning, Either):
        return False
    compared = {(part.measure, part.other, part.direction) for part in meaning.parts if isinstance(part, Exceeds)}
    opposed = any(direction and (measure, other, -direction) in compared for measure, other, direction in compared)
    facts = {getattr(part, "fact", None) for part in meaning.parts}
    return (
        opposed
        or any(negate(part) in meaning.parts for part in meaning.parts)
        or any(pair <= facts for pair in _CHOICES)
    )


_CHOICES = [{"male", "female"}, {"manmade", "natural"}, {"indoors", "outdoors"}, {"hard", "soft"}, {"fast", "slow"},
            {"hot", "cold"}, {"young", "old"}, {"rough", "smooth"}, {"wild", "tame"}, {"animal", "vegetable", "mineral"}]  # fmt: skip


def _guessed(leaf: Leaf, category: str | None, knowledge: Knowledge) -> str | None:
    if isinstance(leaf, Spelling) and leaf.test in ("is spelled", "starts with") and len(leaf.argument) > 2:
        noun = knowledge.nouns.exact([leaf.argument])
        return leaf.argument if leaf.test == "is spelled" or (noun and noun.row is not None) else None
    if isinstance(leaf, Kind | Resembles) and _is_specific(
        leaf.noun, getattr(leaf, "broadly", False), category, knowledge
    ):
        return leaf.noun.name
    return None


def _is_specific(noun: Noun, broadly: bool, category: str | None, knowledge: Knowledge) -> bool:
    below = [
        entry
        for entry, within in zip(knowledge.entries, knowledge.things.of_kind(knowledge.kind_keys(noun)), strict=True)
        if within and entry.categories
    ]
    if noun.row is None:
        return len(below) < 2 and noun.sense is not None and wordnet.sense(noun.sense).part == wordnet.CONCRETE
    entry = knowledge.entries[noun.row]
    if not entry.categories:
        return False
    if category in entry.categories:
        below = [other for other in below if category in other.categories]
    return len(below) < (3 if broadly else _BROAD if entry.familiar > 3 else 5)
