"""What may be typed at any prompt of a solo game."""

from ai_inkblot.cli.terminal import commands
from ai_inkblot.cli.terminal.pictures import Picture, open_picture
from ai_inkblot.cli.terminal.screen import Key, Prompt, QuitError, Screen
from ai_inkblot.cli.terminal.text import line
from ai_inkblot.hosts.solo.summary import SCORING

OPEN = Key("c-o", "open", "open picture")
HELP = Key("f1", "help", "help")
YES_NO = (Key(None, "y", "yes"), Key(None, "n", "no"))
CANT_SAY = Key(None, "s", "can't say")
TURNS = (Key("left", "turn", "turn"), Key("right", "turn back", "turn back"))
ANOTHER = Key(None, "another", "card")

_RULES = (
    "Someone sees something in this blot. Ask yes-or-no questions, such as “Can it fly?” or “Is any of it at the top?”",
    "To guess, type just the thing, or put ! before it. A wrong guess is cold, cool, warm or hot, in meaning.",
    f"{SCORING} Par is what AI Doctors scored on this card.",
    "hint outlines the thing. back takes back a question that was answered in other words. give up shows the answer.",
    "At the end, wrong 2 marks the second answer wrong, and undo makes the AI forget that again.",
    "In Stump the AI you see something, and answer y, n, or s if you can't say. undo withdraws your last answer, and "
    "abandon ends the game.",
    "open shows the card at full size. Every move is saved, so you can leave with Ctrl-C and come back.",
)


def ask(screen: Screen, prompt: Prompt, picture: Picture | None) -> str:
    while True:
        reply = screen.ask(prompt) or ""
        match commands.command(reply):
            case "quit":
                raise QuitError
            case "help":
                screen.page([line(text, hang=2) for text in _RULES])
            case "open" if picture:
                screen.notify(f"The full picture is in {open_picture(picture)}")
            case _:
                return reply


def is_word(reply: str, *words: str) -> bool:
    return reply.casefold().strip("/.! ") in words
