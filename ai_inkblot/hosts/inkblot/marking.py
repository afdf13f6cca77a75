"""Marking one of an AI Patient's answers wrong at the reveal."""

from ai_inkblot.games.inkblot import Question, Reveal, Write
from ai_inkblot.language.knowledge.corrections import Lesson, Notebook


def markable(reveal: Reveal) -> tuple[Question, ...]:
    """A person's answers are their own affair."""
    return reveal.questions if reveal.authors(Write)[0].is_ai else ()


def keep_correction(reveal: Reveal, number: int) -> str:
    """Teach the opposite answer, and say what was taught."""
    question = markable(reveal)[number]
    Notebook.of_machine().add([Lesson(reveal.secret, reveal.category, question.answered, not question.yes)])
    return f"For {reveal.secret}, “{question.answered}” is {'no' if question.yes else 'yes'}."
