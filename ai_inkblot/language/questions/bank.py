"""The questions that an AI Doctor chooses from: only those that a child understands and a family is happy to hear."""

from collections.abc import Callable, Iterable

import numpy as np

from ai_inkblot.language.english.words import NUMBERS, with_article
from ai_inkblot.language.knowledge.facts import all_facts
from ai_inkblot.language.knowledge.nouns import Nouns
from ai_inkblot.language.knowledge.things import Floats
from ai_inkblot.language.questions.meanings import Count, Exceeds, Has, Kind, Meaning, PictureQuestion

_SIZES = ("coin", "apple", "shoe", "cat", "dog", "person", "horse", "car", "bus", "house")
_COMPARISONS = (
    ("bigger", "size", _SIZES),
    ("heavier", "weight", ("apple", "cat", "person")),
    ("taller", "height", ["person"]),
)
_COUNTS = {"leg": ("two", "four", "six", "eight"), "wheel": ("two", "four")}
_KINDS = """aircraft, athlete, big cat, bird of prey, body of water, brass instrument, citrus fruit, continent,
    frozen dessert, garden tool, keyboard instrument, leafy vegetable, monument, power tool, rodent, root vegetable,
    sauce, songbird, spacecraft, water bird, woodwind instrument"""
PICTURE_QUESTIONS = {
    "Is it the whole blot?": PictureQuestion("whole"),
    "Are there two of them?": PictureQuestion("count", "==2"),
    **{f"Is any of it at the {cell} of the card?": PictureQuestion("covers", cell) for cell in ("top", "bottom")},
}


def stock_questions(nouns: Nouns) -> dict[str, Meaning]:
    """The AI players' own questions with their meanings, so that a game among them needs no parser."""
    stock: dict[str, Meaning] = {fact.question: Has(fact.name) for fact in all_facts()}
    for word, measure, names in _COMPARISONS:
        for name in names:
            stock[f"Is it {word} than {with_article(name)}?"] = Exceeds(measure, 1, nouns.read(name))
    for part, counts in _COUNTS.items():
        stock |= {f"Does it have {count} {part}s?": Count(part, NUMBERS[count], NUMBERS[count]) for count in counts}
    for name in map(str.strip, _KINDS.split(",")):
        stock.setdefault(f"Is it {with_article(name)}?", Kind(nouns.read(name)))
    return stock | PICTURE_QUESTIONS


def question_bank(stock: Iterable[str], chances: Callable[[str], Floats]) -> tuple[tuple[str, ...], Floats]:
    """Those about the thing that get a yes of something, and the chance of that: [questions, things]."""
    unasked = {*PICTURE_QUESTIONS, *(fact.question for fact in all_facts() if not fact.doctor_asks)}
    rows = {question: chances(question).astype(np.float32) for question in stock if question not in unasked}
    questions = tuple(question for question, row in rows.items() if row.max() > 0.5)
    matrix = np.array([rows[question] for question in questions])
    matrix.flags.writeable = False
    return questions, matrix
