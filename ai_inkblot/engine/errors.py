"""The ways in which a game says no."""

from ai_inkblot.errors import InkblotError


class RefusedError(InkblotError):
    """An action was not taken, and the game is as it was."""


class InvalidActionError(RefusedError):
    """The action is malformed: no moment of any game would accept it."""


class IllegalActionError(RefusedError):
    """The action is well formed, but the rules do not allow it from this seat now."""


class HandedBackError(IllegalActionError):
    """The action goes back to its player at no cost, as a question does that is really a guess."""


class SetupError(InkblotError):
    """No game can be played with these seats, cards or settings."""


class SaveError(InkblotError):
    """A saved game cannot be read or written."""
