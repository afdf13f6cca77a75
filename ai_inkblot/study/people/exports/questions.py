"""Which of the questions about a picture asks what is seen in it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice

from ai_inkblot.errors import InkblotError
from ai_inkblot.study.people.exports import headings
from ai_inkblot.study.people.exports.account import listed
from ai_inkblot.study.people.exports.tables import Column, Table

_CELLS_LOOKED_AT = 2000


@dataclass(eq=False)
class Question:
    """One column, or the columns that ask the same of each picture."""

    label: str
    columns: list[Column] = field(default_factory=list)
    asked: set[object] = field(default_factory=set)  # The trials that it comes in.


@dataclass
class Sorted:
    answers: list[Question]
    ratings: list[Question]
    times: list[Question]


def sort_questions(table: Table, questions: Sequence[Question], chosen: Collection[Column]) -> Sorted:
    """`chosen` are the columns that the user named as the answers. What is neither is left out, with why."""
    found = Sorted([], [], [])
    for question in questions:
        cells = list(islice((cell for column in question.columns for cell in table.cells(column)), _CELLS_LOOKED_AT))
        kind, is_scale = question.columns[0].kind, headings.is_scale(cells)
        if any(column in chosen for column in question.columns):
            found.answers.append(question)
        elif not cells and len(questions) > 1:
            table.leave_columns(question.columns, "empty")
        elif kind == "time" or (headings.is_time(question.label) and is_scale):
            found.times.append(question)
        elif kind == "rating" or is_scale or (headings.is_rating(question.label) and _is_closed(cells)):
            found.ratings.append(question)
        elif chosen:
            table.leave_columns(question.columns, "not named with --column response")
        else:
            found.answers.append(question)
    found.times.sort(key=lambda question: -len(question.asked))
    if not chosen:
        found.answers = _naming(table, found.answers)
    return found


def _is_closed(cells: Sequence[str]) -> bool:
    return len(set(cells)) <= 11


def _naming(table: Table, questions: list[Question]) -> list[Question]:
    """Several only if they are boxes of one question, or are never asked together."""
    kept = [question for question in questions if not headings.is_aside(question.label)] or questions
    if not _are_one(kept):
        kept = [question for question in kept if headings.is_naming(question.label) or not question.label] or kept
    table.leave_columns((c for q in questions if q not in kept for c in q.columns), "asks something else")
    questions = kept
    if not _are_one(questions):
        names = [flag_value(question) for question in questions]
        raise InkblotError(
            f"{table.file} has several questions about each picture ({listed(names, 6)}); say which asks what is seen, "
            f'as in --column "response={names[0]}", with + between several.'
        )
    return questions


def _are_one(questions: Sequence[Question]) -> bool:
    def are_boxes(first: str, second: str) -> bool:
        """ "Answer 1" and "Answer 2" are, but Q1 and Q2 may ask anything."""
        is_worded = headings.role_of(first.rpartition(".")[2])[0] == "response" or headings.is_naming(first)
        return (is_worded or not headings.stem(first)) and headings.stem(first) == headings.stem(second)

    return all(are_boxes(a.label, b.label) or a.asked.isdisjoint(b.asked) for a, b in combinations(questions, 2))


def flag_value(question: Question) -> str:
    """Words that pick this question in --column, and that a shell leaves alone between quotation marks."""
    text = question.columns[0].heading if len(question.columns) == 1 else question.label
    return " ".join("".join(c if c.isalnum() or c in "._-" else " " for c in text).split()).strip(" -")[:65]
