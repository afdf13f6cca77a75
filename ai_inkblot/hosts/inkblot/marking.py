"""Marking one of an AI Patient's answers wrong at the reveal."""

from ai_inkblot.games.inkblot import Question, Reveal, Write


def markable(reveal: Reveal) -> tuple[Question, ...]:
    """A person's answers are their own affair."""
    return reveal.questions if reveal.authors(Write)[0].is_ai else ()
