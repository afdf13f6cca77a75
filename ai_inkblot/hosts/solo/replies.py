"""What a Doctor's words mean in a solo game. They cost only what was meant, and in doubt they cost nothing."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from ai_inkblot.engine import Action, InvalidActionError
from ai_inkblot.games.inkblot import Ask, Guess, HandedBackError, TakeBack
from ai_inkblot.games.solo.rules import FirstLook, GiveUp, Hint, View
from ai_inkblot.hosts.inkblot.narration import answer_word
from ai_inkblot.hosts.inkblot.replies import claim
from ai_inkblot.hosts.questions import Asked, Named, Repeated, Unusable, read_typed
from ai_inkblot.language.questions.sentences import AUXILIARIES

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind

_COMMANDS = {"hint": Hint(), "give up": GiveUp(), "back": TakeBack(), "take back": TakeBack()}


class DidYouMeanError(HandedBackError):
    """The words were not played, but they can be as a `guess`, as a `question`, or as either."""

    def __init__(self, guess: str | None, question: str | None) -> None:
        super().__init__("That names a thing, so it was not asked." if guess else "That is a question, not a name.")
        self.guess, self.question = guess, question


def doctors_move(reply: str, view: View, mind: Callable[[], "Mind"]) -> Action:
    """For a keyboard, where one line may be anything. The mind is loaded only if the line needs it."""
    if action := _COMMANDS.get(reply.casefold().strip("/.! ")):
        return action
    if first_look := re.fullmatch(r"(?i)first(?: look)?:\s*(.*)", reply):
        return FirstLook(first_look[1])
    if offer := dict(zip("12", view.offers or (), strict=False)).get(reply):
        return Ask(offer)
    if not reply or reply.casefold().strip(".! ") in ("yes", "no"):
        raise InvalidActionError("Type a question, or a thing to guess.")
    guess = claim(reply) or re.sub(r"(?i)^guess\b:?\s*", "", reply)
    if guess != reply:
        return Guess(guess)
    typed = read_typed(mind(), reply, view.category)
    if not isinstance(typed, Named) or _is_put_as_a_question(reply):
        return Ask(reply)
    is_of_the_category = mind().fits(typed.name, view.category)
    if typed.question and view.questions_left > 0 and not is_of_the_category:
        raise DidYouMeanError(typed.name, typed.question)
    return Guess(typed.name)


def first_move(reply: str, view: View, mind: Callable[[], "Mind"]) -> Action:
    """For the line that answers "What do you see?". Someone in a hurry may ask, or guess with "!", instead."""
    is_a_move = reply.casefold().strip("/.! ") in _COMMANDS or claim(reply) or reply.casefold().startswith("first")
    return doctors_move(reply, view, mind) if is_a_move or _is_put_as_a_question(reply) else FirstLook(reply)


def as_meant(action: Action, view: View, mind: "Mind") -> Action:
    """Refuses a question that is a guess or has had its answer, and a guess that is a question."""
    if isinstance(action, FirstLook) and _is_put_as_a_question(action.text):
        typed = read_typed(mind, action.text, view.category)
        if isinstance(typed, Asked):
            raise DidYouMeanError(None, typed.text)
        return FirstLook(typed.name) if isinstance(typed, Named) else action
    if isinstance(action, Guess) and _is_put_as_a_question(action.text):
        match read_typed(mind, action.text, view.category):
            case Named(name):
                return Guess(name)
            case Asked(text):
                raise DidYouMeanError(None, text if view.questions_left > 0 else None)
            case Unusable(reason):
                raise HandedBackError(reason)
    if isinstance(action, Ask):
        match read_typed(mind, action.text, view.category, view.questions):
            case Asked(text):
                return Ask(text)  # With a tap on the card put into words.
            case Named(name, question):
                raise DidYouMeanError(name, question if view.questions_left > 0 else None)
            case Repeated(earlier):
                said = answer_word(bool(earlier.yes), earlier.hedge)
                raise HandedBackError(f"You have asked that, so it was free: “{earlier.answered}” {said.capitalize()}.")
            case Unusable(reason):
                raise HandedBackError(reason)
    return action


def _is_put_as_a_question(text: str) -> bool:
    """A can opener is not."""
    first, second, *_ = (*re.findall(r"\w+", text.casefold()), "", "")
    return text.endswith("?") or (first in AUXILIARIES and second in ("it", "they", "you", "there", "that", "this"))
