"""What a line typed by the Doctor of a solo game means."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from ai_inkblot.engine import Action, InvalidActionError
from ai_inkblot.games.inkblot import Ask, Guess, HandedBackError
from ai_inkblot.games.solo.rules import GiveUp, Hint, View
from ai_inkblot.hosts.inkblot.replies import claim
from ai_inkblot.hosts.questions import NamedGuessError, check_question
from ai_inkblot.language.questions.sentences import ASKING_WORDS, AUXILIARIES

if TYPE_CHECKING:
    from ai_inkblot.mind import Mind


def doctors_move(reply: str, view: View, mind: Callable[[], "Mind"]) -> Action:
    """The mind is loaded only if the line could be either a question or a guess."""
    if action := {"hint": Hint(), "give up": GiveUp()}.get(reply.casefold().strip("/.! ")):
        return action
    reply = dict(zip("12", view.offers or (), strict=False)).get(reply, reply)
    if not reply or (reply.isdigit() and view.category != "symbol"):
        raise InvalidActionError("Type a question, or a thing to guess.")
    guess = claim(reply) or re.sub(r"(?i)^guess\b:?\s*", "", reply)
    if guess != reply:
        return Guess(guess)
    words = set(re.findall(r"\w+", reply.casefold()))
    if "?" in reply or words & (AUXILIARIES | ASKING_WORDS | {"it"}):
        return Ask(reply)
    if view.questions_left <= 0 or _names_a_thing(mind(), reply, view.category):
        return Guess(reply)
    last_word = mind().language.find(reply.split()[-1], view.category)
    if last_word and view.category in last_word.categories:
        raise InvalidActionError("Is that a guess? Put ! before it to guess, or ? after it to ask.")
    return Ask(reply)


def _names_a_thing(mind: "Mind", text: str, category: str) -> bool:
    if mind.language.find(text, category):
        return True
    try:
        check_question(mind, text, category)
    except HandedBackError as refusal:
        return isinstance(refusal, NamedGuessError)
    return False
