"""Moves and sightings in words."""

from ai_inkblot.engine import Move, Seat
from ai_inkblot.games.inkblot import Answer, Ask, Correct, Guess, HandOver, Pass, Reveal, TakeToken, TimeOut, Write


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
        case Answer(yes):
            return f"{name} answered: {'yes' if yes else 'no'}"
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


def what_and_where(reveal: Reveal) -> tuple[str, str]:
    """A person's answer stays as they wrote it."""
    if not reveal.place:
        return reveal.secret, ""
    from ai_inkblot.cards.deck import pair_faces_fold
    from ai_inkblot.players.inkblot.wording import sighting_parts
    from ai_inkblot.vision.places import Place

    return sighting_parts(reveal.secret, Place.parse(reveal.place), pair_faces_fold(reveal.face))
