"""What a solo game asks at the keyboard. Each is made from the game's summary."""

from ai_inkblot.cli.solo.keyboard import ANOTHER, CANT_SAY, HELP, OPEN, TURNS, YES_NO
from ai_inkblot.cli.terminal.screen import Key, Prompt
from ai_inkblot.cli.terminal.slides import Slides
from ai_inkblot.hosts.solo.replies import DidYouMeanError
from ai_inkblot.hosts.solo.summary import Json

WHAT_DID_YOU_SEE = Prompt("What did you see?", "You win! Tell it, and it will know next time.")
WHERE = Prompt("Where?", "In a few words, or just press Enter.")


def first_look() -> Prompt:
    """A script is not asked, so that each of its lines stays one move. It can send "first: owl"."""
    advice = "First, what do you see? It is not a guess and costs nothing. You will compare at the end."
    return Prompt("I see", advice, [Key("enter", "", "skip"), OPEN, HELP], is_optional=True)


def ask_or_guess(shown: Json) -> Prompt:
    can, keys = shown["can"], []
    advice = "Ask, or type a thing to guess it." if "ask" in can else "No questions left. What is it?"
    if not shown["steps"]:
        seer = "Your friend" if shown["kind"] == "challenge" else "The AI"
        advice = f"{seer} sees something here, in all of the blot or a part. Ask “Is it big?”, or type your guess."
    if shown["offers"] is not None and "ask" in can:
        offers = "".join(f" Type {number} for “{offer}”" for number, offer in enumerate(shown["offers"], 1))
        advice = f"It doesn't know, so that was free.{offers}"
    if "take_back" in can:
        advice = f"It answered “{shown['steps'][-1]['text']}” If you meant something else, type back. That is free."
        keys.append(Key(None, "back", "take it back"))
    if "hint" in can:
        keys.append(Key(None, "hint", f"-{shown['hint_cost']} questions"))
    return Prompt("Ask or guess", advice, [*keys, Key(None, "give up", ""), OPEN, HELP])


def did_you_mean(doubt: DidYouMeanError) -> Prompt:
    offer = f"guess “{doubt.guess}”" if doubt.guess else f"ask “{doubt.question}”"
    advice = f"{doubt} It cost nothing. Type y to {offer}, or type something else."
    keys = [*YES_NO]
    if doubt.guess and doubt.question:
        advice += f" To ask “{doubt.question}”, type ask."
        keys.append(Key(None, "ask", "ask it"))
    return Prompt(f"{offer[0].upper()}{offer[1:]}", advice, [*keys, OPEN])


def lock_in(shown: Json) -> Prompt:
    advice = (
        f"Find something here that fits “{shown['category']}”, and lock it in. The AI cannot see your word, and you "
        "win if it cannot guess it."
    )
    return Prompt("Your word", advice, [*TURNS, ANOTHER, OPEN])


def yes_or_no(shown: Json) -> Prompt:
    last = shown["steps"][-1]
    asked = f"It guesses: {last['text']}. Is that it?" if last["is_guess"] else last["text"]
    keys = [*YES_NO] if last["is_guess"] else [*YES_NO, CANT_SAY]
    if "undo" in shown["can"]:
        keys.append(Key(None, "undo", ""))
    advice = f"It is wondering about {shown['wondering']}.\n{asked}"
    return Prompt("Yes or no?", advice, [*keys, Key(None, "abandon", ""), OPEN])


def another_one(shown: Json, slides: Slides) -> Prompt:
    keys = [*YES_NO, *slides.keys]
    advice = []
    if shown["can_mark"] and any("number" in step for step in shown["steps"]):
        advice.append("If an answer was wrong, type wrong and its number.")
    if shown["learned"]:
        advice.append("Type undo to make the AI forget what it learned.")
    return Prompt("Another one? (y/n)", " ".join(advice), [*keys, OPEN])
