"""The error that front ends show as it is, without a traceback."""


class InkblotError(Exception):
    """Something the user can put right. The message is one sentence with the cause and the cure."""
