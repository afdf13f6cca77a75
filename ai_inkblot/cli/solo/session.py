"""A solo game at the keyboard, and as many more as are wanted."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from ai_inkblot.cli.options import Graphics
from ai_inkblot.cli.solo import scenes
from ai_inkblot.cli.terminal import commands
from ai_inkblot.cli.terminal.pictures import open_picture
from ai_inkblot.cli.terminal.printing import print_lines
from ai_inkblot.cli.terminal.screen import Key, Prompt, QuitError, Screen
from ai_inkblot.cli.terminal.session import on_screen
from ai_inkblot.cli.terminal.slides import Slides
from ai_inkblot.cli.terminal.text import line
from ai_inkblot.engine import Action, InvalidActionError, RefusedError
from ai_inkblot.files.paths import user_dir
from ai_inkblot.games.inkblot import Answer, Ask, CantSay, Guess, Write
from ai_inkblot.games.solo.rules import DOCTOR, Begin, Hint, Judge
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.questions import NamedGuessError
from ai_inkblot.hosts.solo.host import SoloHost
from ai_inkblot.hosts.solo.record import Game
from ai_inkblot.hosts.solo.replies import doctors_move
from ai_inkblot.hosts.solo.summary import Json

_OPEN = Key("c-o", "open", "open picture")
_YES_NO = (Key(None, "y", "yes"), Key(None, "n", "no"))
_NAMED_GUESS = "That is a guess, so it was not asked. To guess, type just the thing."
_HELP = (
    "The AI sees something in this blot. Ask yes-or-no questions, such as “Can it fly?” or “Is any of it at the top?”",
    "To guess, type just the thing, or put ! before it. A wrong guess is cold, cool, warm or hot, in meaning.",
    "hint outlines the thing, for two questions. give up shows the answer. open shows the card at full size.",
    "In Stump the AI it is the other way round: you see something, and answer y, n, or s if you can't say.",
    "Every move is saved, so you can leave with Ctrl-C and come back.",
)


def local_host() -> SoloHost:
    return SoloHost(user_dir(), "", date.today(), Minds())


def play(host: SoloHost, game: Game, graphics: Graphics) -> None:
    session = _Session(host, game)
    try:
        with suppress(QuitError):
            on_screen(graphics, session.run, after_full_screen=session.print_result)
    finally:
        if not session.game.table.is_over:
            print("\nEvery move is saved. The same command goes on.")


class _Session:
    def __init__(self, host: SoloHost, game: Game) -> None:
        self._host, self.game, self._turn = host, game, 0
        self._first_finished: Game | None = None

    def run(self, screen: Screen) -> None:
        self._screen = screen
        self._host.minds.progress = screen.progress
        while True:
            while not self.game.table.is_over:
                self._move()
            self._first_finished = self._first_finished or self.game
            if not self._reveal():
                return
            self._host = replace(self._host, today=date.today())  # It may be past midnight.
            self.game = self._host.stump() if self.game.table.state.puzzle.kind == "stump" else self._host.practice()
            self._turn = 0

    def print_result(self) -> None:
        if game := self._first_finished:
            print_lines(scenes.scene(game, self._host.shown(game), 0).transcript, is_styled=True)

    def _reveal(self) -> bool:
        """Returns whether another game is wanted."""
        slides = scenes.slides_of(self.game)
        while True:
            self._show(slides)
            reply = self._ask(Prompt("Another one? (y/n)", "", [*_YES_NO, *slides.keys, _OPEN]))
            if (again := commands.yes_or_no(reply)) is not None:
                return again
            if moved := slides.after(commands.command(reply)):
                slides = moved
                self._screen.narrate(slides.caption)

    def _show(self, slides: Slides | None = None) -> Json:
        shown = self._host.shown(self.game)
        self._scene = scenes.scene(self.game, shown, self._turn, slides)
        self._screen.show(self._scene)
        return shown

    def _move(self) -> None:
        shown = self._show()
        try:
            action = self._as_patient(shown) if shown["kind"] == "stump" else self._as_doctor(shown)
            if action is None:
                return
            self.game = self._host.play(self.game.id, action, shown["moves"])
        except RefusedError as refusal:
            is_guess = isinstance(refusal, NamedGuessError)
            self._screen.notify(_NAMED_GUESS if is_guess else str(refusal), is_problem=True)
            self.game = self._host.game(self.game.id)
            return
        after = self._host.shown(self.game)
        if isinstance(action, Ask) and after["offers"] is not None:
            offers = "".join(f" Type {number} for “{offer}”" for number, offer in enumerate(after["offers"], 1))
            self._screen.notify(f"It doesn't know, so that was free.{offers}")
        elif isinstance(action, Hint):
            self._screen.notify(after["hint"])
        elif isinstance(action, Ask | Guess):
            self._screen.narrate(f"{scenes.step(after['steps'][-1])}  ({scenes.left(after)})")

    def _as_doctor(self, shown: Json) -> Action | None:
        advice = "Ask, or type a thing to guess it." if "ask" in shown["can"] else "No questions left. What is it?"
        if not shown["moves"]:
            advice = "The AI sees something here, in all of the blot or a part. Ask “Is it big?”, or type your guess."
        keys = [Key(None, "hint", f"-{shown['hint_cost']} questions")] if "hint" in shown["can"] else []
        reply = self._ask(
            Prompt("Ask or guess", advice, [*keys, Key(None, "give up", ""), _OPEN, Key("f1", "help", "help")])
        )
        return doctors_move(reply, self.game.table.view(DOCTOR), self._host.minds.untaught)

    def _as_patient(self, shown: Json) -> Action | None:
        if "begin" in shown["can"]:
            advice = f"Think of something here that fits “{shown['category']}”. You win if the AI cannot guess it."
            keys = [
                Key("enter", "", "begin"),
                Key("left", "turn", "turn"),
                Key("right", "turn back", "turn back"),
                _OPEN,
            ]
            quarter = commands.quarter_turn(self._ask(Prompt("Ready?", advice, keys)))
            self._turn = (self._turn + quarter) % 4
            return None if quarter else Begin(self._turn)
        if "write" in shown["can"]:
            seen = Write(self._ask(Prompt("What did you see?", "You win! Tell it, and it will know next time.")))
            return replace(seen, place=self._ask(Prompt("Where?", "In a few words, or just press Enter.")) or None)
        last = shown["steps"][-1]
        asked = f"It guesses: {last['text']}. Is that it?" if last["is_guess"] else last["text"]
        advice = f"It is wondering about {shown['wondering']}.\n{asked}"
        reply = self._ask(
            Prompt(
                "Yes or no?",
                advice,
                [*_YES_NO, *([Key(None, "s", "can't say")] if not last["is_guess"] else []), _OPEN],
            )
        )
        if commands.command(reply) == "can't say" and not last["is_guess"]:
            return CantSay()
        if (yes := commands.yes_or_no(reply)) is None:
            raise InvalidActionError("Type y or n.")
        return Judge("right" if yes else "wrong") if last["is_guess"] else Answer(yes)

    def _ask(self, prompt: Prompt) -> str:
        while True:
            match commands.command(reply := self._screen.ask(prompt) or ""):
                case "quit":
                    raise QuitError
                case "help":
                    self._screen.page([line(text, hang=2) for text in _HELP])
                case "open" if self._scene.picture:
                    self._screen.notify(f"The full picture is in {open_picture(self._scene.picture)}")
                case _:
                    return reply
