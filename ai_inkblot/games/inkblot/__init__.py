"""Inkblot, designed by Chris Backe. Rule numbers in this package are those of docs/rules.md."""

from ai_inkblot.engine import HandedBackError
from ai_inkblot.games.inkblot.actions import (
    Answer,
    Arrange,
    Ask,
    Award,
    CantSay,
    Correct,
    Guess,
    HandOver,
    Pass,
    Sight,
    TakeBack,
    TakeToken,
    TimeOut,
    Write,
)
from ai_inkblot.games.inkblot.rules import Inkblot
from ai_inkblot.games.inkblot.setup import Card, Setup
from ai_inkblot.games.inkblot.state import Phase, Question, Reveal, State, Verdict
from ai_inkblot.games.inkblot.summary import summarise
from ai_inkblot.games.inkblot.view import View

__all__ = [
    "Answer",
    "Arrange",
    "Ask",
    "Award",
    "CantSay",
    "Card",
    "Correct",
    "Guess",
    "HandOver",
    "HandedBackError",
    "Inkblot",
    "Pass",
    "Phase",
    "Question",
    "Reveal",
    "Setup",
    "Sight",
    "State",
    "TakeBack",
    "TakeToken",
    "TimeOut",
    "Verdict",
    "View",
    "Write",
    "summarise",
]
