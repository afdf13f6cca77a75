"""The Truth, by Federico Donner. Rule numbers in this package are those of docs/truth.md."""

from ai_inkblot.games.truth.actions import (
    Accuse,
    Answer,
    Approach,
    CallOff,
    Card,
    Configure,
    Confirm,
    Depart,
    Draw,
    EndDay,
    Join,
    Leave,
    Mark,
    NoGuess,
    Return,
    StartRound,
    TimeUp,
    Wait,
)
from ai_inkblot.games.truth.questions import Question
from ai_inkblot.games.truth.rules import Truth
from ai_inkblot.games.truth.setup import Setup
from ai_inkblot.games.truth.state import Ending, Meeting, Phase, Reveal, State
from ai_inkblot.games.truth.summary import summarise
from ai_inkblot.games.truth.view import View

__all__ = [
    "Accuse",
    "Answer",
    "Approach",
    "CallOff",
    "Card",
    "Configure",
    "Confirm",
    "Depart",
    "Draw",
    "EndDay",
    "Ending",
    "Join",
    "Leave",
    "Mark",
    "Meeting",
    "NoGuess",
    "Phase",
    "Question",
    "Return",
    "Reveal",
    "Setup",
    "StartRound",
    "State",
    "TimeUp",
    "Truth",
    "View",
    "Wait",
    "summarise",
]
