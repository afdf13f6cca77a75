"""The words that mean the same at any prompt of any game."""

_COMMANDS = {
    "help": ("help", "?", "rules"),
    "quit": ("quit", "exit"),
    "open": ("open",),
    "why": ("why",),
    "scores": ("scores", "history"),
    "fix": ("fix",),
    "pass": ("pass", "i pass"),
    "can't say": ("s", "can't say", "can’t say", "cant say", "don't know", "dont know", "i don't know", "idk"),
    "take back": ("back", "take back", "take it back"),
    "undo": ("undo",),
    "ask": ("ask", "ask it"),
    "next drawing": ("next", "next drawing"),
    "previous drawing": ("previous", "previous drawing"),
    "turn": ("turn",),
    "turn back": ("turn back",),
}


def command(reply: str) -> str | None:
    words = " ".join(reply.casefold().removeprefix("/").rstrip(".!").split())
    return next((name for name, spellings in _COMMANDS.items() if words in spellings), None)


def quarter_turn(reply: str) -> int:
    """How far the reply turns the card, counter-clockwise; 0 for any other reply."""
    return {"turn": 1, "turn back": -1}.get(command(reply) or "", 0)


def yes_or_no(reply: str) -> bool | None:
    word = reply.casefold().strip(" .!")
    return True if word in ("y", "yes", "yeah", "yep") else False if word in ("n", "no", "nope") else None
