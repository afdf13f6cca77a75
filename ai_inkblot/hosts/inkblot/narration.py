"""Moves and sightings in words."""

from collections.abc import Sequence

from ai_inkblot.engine import Move, Seat
from ai_inkblot.games.inkblot import (
    Answer,
    Ask,
    CantSay,
    Correct,
    Guess,
    HandOver,
    Pass,
    Question,
    Reveal,
    TakeBack,
    TakeToken,
    TimeOut,
    Write,
)

_UNANSWERED_SHOWN = 12


def narration(mover: Seat, move: Move) -> str:
    """A move as everyone at the table perceives it."""
    name = mover.name
    match move.action:
        case Write():
            return f"{name} settled which way up the card lies, and wrote a secret answer."
        case Ask(text):
            return f"{name} asked: {text}"
        case Pass():
            return f"{name} passed."
        case Answer(yes, wording, hedge):
            reworded = f" took that as “{wording}” and" if wording else ""
            return f"{name}{reworded} answered: {answer_word(yes, hedge)}"
        case CantSay(offers) if mover.is_ai:
            instead = f" It can answer {' or '.join(f'“{offer}”' for offer in offers)}" if offers else ""
            return f"{name} doesn't know, so that cost no turn.{instead}"
        case CantSay():
            return f"{name} can't say, so that cost no turn."
        case TakeBack():
            return f"{name} took the question back."
        case Correct(yes):
            return f"{name} corrected the last answer to {'yes' if yes else 'no'}."
        case TakeToken():
            return f"{name} called “I know it!” and took the token."
        case Guess():
            return f"{name} wrote a guess."
        case TimeOut():
            return f"{name} ran out of time, so the table made the move."
        case HandOver(to):
            return f"{to.name} took over from {name}."
    return f"{name} gave out the cubes."


def answer_word(yes: bool, hedge: str | None) -> str:
    return {None: ("no", "yes"), "probably": ("probably not", "probably")}.get(hedge, ("no", "sometimes"))[yes]


def already_answered(earlier: Question) -> str:
    """What a repeated question gets."""
    answer = answer_word(bool(earlier.yes), earlier.hedge)
    return f"That has been answered, so it cost no turn. “{earlier.answered}”: {answer}."


def unanswered(dropped: Sequence[Question]) -> list[Question]:
    """The latest questions that got "I don't know". They are free, so there may be any number."""
    return [each for each in dropped if each.yes is None][-_UNANSWERED_SHOWN:]


def with_unanswered(questions: Sequence[Question], dropped: Sequence[Question]) -> list[Question]:
    """The round's history: its questions, and in their places those that were not answered."""
    history = list(questions)
    for each in reversed(unanswered(dropped)):
        history.insert(each.dropped_after or 0, each)
    return history


def what_and_where(reveal: Reveal) -> tuple[str, str]:
    """A person's answer stays as they wrote it."""
    if not reveal.place:
        return reveal.secret, ""
    from ai_inkblot.players.inkblot.wording import sighting_parts
    from ai_inkblot.vision.places import Place

    return sighting_parts(reveal.secret, Place.parse(reveal.place))
