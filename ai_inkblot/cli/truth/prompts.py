"""What the table says to people, and how it reads what they type."""

from ai_inkblot.cli.terminal.screen import Key, Prompt
from ai_inkblot.cli.terminal.text import ACCENT, BLANK, BOLD, Line, line, padded
from ai_inkblot.cli.truth import scenes
from ai_inkblot.engine import InvalidActionError
from ai_inkblot.games.truth import Card, View
from ai_inkblot.games.truth.view import OpenApproach

_ALWAYS = (Key("c-r", "scores", "scores"), Key("f1", "help", "help"))
_RIGHT_WRONG = (Key(None, "y", "right"), Key(None, "n", "wrong"))
_KEYS = (
    ("", "2, or a name", "approach that player or, as the Lab Fire, guess them"),
    ("Ctrl-P", "pass", "approach nobody this turn"),
    ("Ctrl-R", "scores", "the day's standings"),
    ("Tab", "why", "after a round, every approach and the AI's reasons"),
    ("Ctrl-C", "quit", "leave; every move is saved"),
)


def help_page(view: View) -> list[Line]:
    keys = (line((BOLD, padded(key, 9) + padded(typed, 14)), does, hang=23) for key, typed, does in _KEYS)
    return [line((ACCENT, "How to play")), *scenes.rules(view), BLANK, line((ACCENT, "Press    or type")), *keys]


def go_on(advice: str = "", meaning: str = "go on", *others: Key, seconds: float | None = None) -> Prompt:
    return Prompt("", advice, [Key("enter", "", meaning), *others, *_ALWAYS], is_optional=True, seconds=seconds)


def after_reveal(view: View) -> Prompt:
    return go_on("", "see the result" if view.winners else "next round", Key("tab", "why", "read their minds"))


def turn(view: View) -> Prompt:
    advice = "Your turn. Type a player's number or name, or pass."
    if not view.history and view.card is Card.TRUTH:
        advice += " An approach may cost you The Truth, but keeping quiet may give you away."
    elif not view.history and view.card is Card.LAB_FIRE:
        advice += " You can lose nothing, but a right answer shows the other your card."
    elif not view.history:
        advice += " Whoever has gone quiet may be session on The Truth."
    return Prompt("Approach", advice, [Key("c-p", "pass", "pass"), *_ALWAYS])


def aloud_or_drawn(other: str) -> Prompt:
    advice = f"Ask {other} a question of your own aloud and mark the answer, or press Enter to draw one."
    return Prompt("Right? (y/n)", advice, [Key("enter", "", "draw a question"), *_RIGHT_WRONG, *_ALWAYS])


def answer(approach: OpenApproach) -> Prompt:
    return Prompt("Your answer", "Type its letter." if approach.choices else "Type it in a word or two.", _ALWAYS)


def mark(approach: OpenApproach, other: str) -> Prompt:
    if approach.is_a_match is None:
        return Prompt("Right? (y/n)", f"Read it out, and mark {other}'s answer.", [*_RIGHT_WRONG, *_ALWAYS])
    verdict = "right" if approach.is_a_match else "wrong"
    advice = f"The asker decides. By the bank that is {verdict}; press Enter to agree."
    return Prompt("Right? (y/n)", advice, [Key("enter", "", f"mark it {verdict}"), *_RIGHT_WRONG, *_ALWAYS])


def accuse() -> Prompt:
    return Prompt("Who holds The Truth?", "Time is up, and you have one guess. Type a number or a name.", _ALWAYS)


def rematch() -> Prompt:
    return Prompt("Play again? (y/n)", "", [Key(None, "y", "yes"), Key(None, "n", "no"), *_ALWAYS], is_optional=True)


def named_player(view: View, reply: str) -> int:
    """By number on the screen, by name, or by the start of just one name."""
    typed = reply.casefold().strip()
    by_number = [seat for number, seat in enumerate(view.others, 1) if typed == str(number)]
    by_name = [seat for seat in view.present if view.seats[seat].name.casefold() == typed]
    by_start = [seat for seat in view.others if typed and view.seats[seat].name.casefold().startswith(typed)]
    if len(found := by_number or by_name or by_start) != 1:
        raise InvalidActionError(f"That names no one player; type a number from 1 to {len(view.others)}, or a name.")
    return found[0]
