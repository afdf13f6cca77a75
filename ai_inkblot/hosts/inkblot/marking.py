"""Marking one of an AI Patient's answers wrong at the reveal."""

from ai_inkblot.games.inkblot import Reveal


def correction_for(reveal: Reveal, number: int) -> tuple[str, str, str, bool]:
    """The thing, its category, the question, and the answer that it should have had."""
    question = reveal.questions[number]
    return reveal.secret, reveal.category, question.answered, not question.yes


def save_correction(thing: str, category: str, question: str, yes: bool) -> None:
    from ai_inkblot.language.knowledge.corrections import add_corrections

    add_corrections(thing, category, {question: yes})


def correction_in_words(thing: str, _: str, question: str, yes: bool) -> str:
    return f"For {thing}, “{question}” is {'yes' if yes else 'no'}."
