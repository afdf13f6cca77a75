"""Lessons written out as a table that `--words` reads back."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.language.knowledge.corrections import Lesson
from ai_inkblot.language.knowledge.word_lists import MOST_WORDS
from ai_inkblot.language.language import Language
from ai_inkblot.language.questions.meanings import Meaning, Not
from ai_inkblot.language.teaching import NoWordError, is_about_the_card, word_of


def export_lessons(language: Language, lessons: Sequence[Lesson], path: Path) -> list[Lesson]:
    """Returns the lessons that a table cannot hold. It has no order, so it gets only the last lesson on each matter."""
    rows: dict[tuple[str, str], dict[Meaning, tuple[str, bool]]] = {}
    left_out = []
    for each in lessons:
        name, question = _name_cell(each.thing), _question_cell(language, each)
        if name is None or question is None:
            left_out.append(each)
            continue
        category = " ".join(re.sub(r"[;,|]", " ", each.category).split())  # Those marks part a cell's categories.
        answers = rows.setdefault((name, category), {})
        if question:
            meaning = language.understand(question, each.category).meaning
            answers[meaning.part if isinstance(meaning, Not) else meaning] = question, each.yes
    if not rows:
        raise InkblotError("None of the corrections is a fact about a thing, so there is nothing to export.")
    if len(rows) > MOST_WORDS:
        raise InkblotError(f"--words reads {MOST_WORDS} things at most, and you have taught {len(rows)}; undo some.")
    cells = ((*key, _joined(answers.values(), True), _joined(answers.values(), False)) for key, answers in rows.items())
    write_csv(path, ("name", "category", "yes to", "no to"), cells, for_excel=True)
    return left_out


def _joined(answers: Iterable[tuple[str, bool]], wanted: bool) -> str:
    return "; ".join(question for question, yes in answers if yes == wanted)


def _name_cell(thing: str) -> str | None:
    """Earlier releases kept whatever was typed, such as "???" or "#1 fan", which a table would refuse or skip."""
    try:
        word_of(thing)
    except NoWordError:
        return None
    return re.sub(r"^[#=+@\s-]+", "", thing)


def _question_cell(language: Language, lesson: Lesson) -> str | None:
    """A semicolon parts the questions in a cell, so one within a question gives way to a mark that means the same."""
    if not lesson.question:
        return ""
    if is_about_the_card(language, lesson.question, lesson.category):
        return None
    meaning = language.understand(lesson.question, lesson.category).meaning
    spellings = (lesson.question.replace(";", mark) for mark in "?, ")
    return next((each for each in spellings if language.understand(each, lesson.category).meaning == meaning), None)
