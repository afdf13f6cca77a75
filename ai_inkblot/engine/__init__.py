"""What every game shares: seats, moves, the log, and the table that runs a game."""

from ai_inkblot.engine.clock import Alarm, TimedTable
from ai_inkblot.engine.errors import (
    HandedBackError,
    IllegalActionError,
    InvalidActionError,
    RefusedError,
    SaveError,
    SetupError,
)
from ai_inkblot.engine.game import Action, Decision, Move, Player, Rules
from ai_inkblot.engine.log import GameLog, Record, read_log
from ai_inkblot.engine.seats import Seat
from ai_inkblot.engine.table import Table

__all__ = [
    "Action",
    "Alarm",
    "Decision",
    "GameLog",
    "HandedBackError",
    "IllegalActionError",
    "InvalidActionError",
    "Move",
    "Player",
    "Record",
    "RefusedError",
    "Rules",
    "SaveError",
    "Seat",
    "SetupError",
    "Table",
    "TimedTable",
    "read_log",
]
