"""The questions that an AI Doctor chooses from: only those that a child understands and a family is happy to hear."""

from collections.abc import Callable

import numpy as np

from ai_inkblot.language.knowledge.facts import all_facts
from ai_inkblot.language.knowledge.things import Floats, Things

_SIZES = ("a coin", "an apple", "a shoe", "a cat", "a dog", "a person", "a horse", "a car", "a bus", "a house")
_KINDS = """an aircraft, an athlete, a big cat, a bird of prey, a body of water, a brass instrument, a citrus fruit,
    a continent, a frozen dessert, a garden tool, a keyboard instrument, a leafy vegetable, a monument, a power tool,
    a rodent, a root vegetable, a sauce, a sea creature, a songbird, a spacecraft, a water bird,
    a woodwind instrument"""
_OTHER_QUESTIONS = (
    *(f"Is it bigger than {thing}?" for thing in _SIZES),
    *(f"Is it heavier than {thing}?" for thing in ("an apple", "a cat", "a person")),
    *(f"Does it have {count} legs?" for count in ("two", "four", "six", "eight")),
    "Is it taller than a person?",
    "Does it have two wheels?",
    "Does it have four wheels?",
    *(f"Is it {kind.strip()}?" for kind in _KINDS.split(",")),
)


def question_bank(things: Things, chances: Callable[[str], Floats]) -> tuple[tuple[str, ...], Floats]:
    """Those that get a yes of something, and the chance of that: [questions, things]."""
    rows = {fact.question: things.facts[:, column] for column, fact in enumerate(all_facts()) if fact.doctor_asks}
    rows |= {question: chances(question) for question in _OTHER_QUESTIONS}
    questions = tuple(question for question, row in rows.items() if row.max() > 0.5)
    matrix = np.array([rows[question] for question in questions], np.float32)
    matrix.flags.writeable = False
    return questions, matrix
