"""A solo game at the keyboard, and as many more as are wanted."""

import re
from contextlib import suppress
from dataclasses import replace

from ai_inkblot.cli.options import Graphics
from ai_inkblot.cli.solo import keyboard, prompts, scenes
from ai_inkblot.cli.solo.keyboard import is_word
from ai_inkblot.cli.terminal import commands
from ai_inkblot.cli.terminal.printing import print_lines
from ai_inkblot.cli.terminal.screen import Prompt, QuitError, Screen
from ai_inkblot.cli.terminal.session import on_screen
from ai_inkblot.cli.terminal.slides import Slides
from ai_inkblot.engine import Action, InvalidActionError, RefusedError
from ai_inkblot.files.paths import user_dir
from ai_inkblot.games.inkblot import Answer, Ask, CantSay, Guess, TakeBack, Write
from ai_inkblot.games.solo.rules import DOCTOR, Begin, FirstLook, GiveUp, Hint, Judge, Undo
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.solo import schedule
from ai_inkblot.hosts.solo.host import SoloHost
from ai_inkblot.hosts.solo.record import Game
from ai_inkblot.hosts.solo.replies import DidYouMeanError, doctors_move, first_move
from ai_inkblot.hosts.solo.room import is_own_picture
from ai_inkblot.hosts.solo.summary import Json


def local_host() -> SoloHost:
    return SoloHost(user_dir(), "", schedule.local_date(), Minds())


def play(host: SoloHost, game: Game, graphics: Graphics, category: str | None = None) -> None:
    """`category` is the one asked for in Stump the AI, which later cards keep to."""
    session = _Session(host, game, category)
    try:
        with suppress(QuitError):
            on_screen(graphics, session.run, after_full_screen=session.print_result)
    finally:
        if not session.game.table.is_over:
            print(f"\nEvery move is saved. To go on: {_command_for(session.game)}")


def _command_for(game: Game) -> str:
    puzzle = game.puzzle
    if puzzle.day and puzzle.day != schedule.local_date().isoformat():
        return f"ai-inkblot daily --date {puzzle.day}"
    if is_own_picture(puzzle.face):
        return "the same command, with the same picture"
    words = {
        "practice": "daily --practice",
        "challenge": f"challenge {puzzle.code}",
        "stump": f'stump --category "{puzzle.category}"',
    }
    return f"ai-inkblot {words.get(puzzle.kind, puzzle.kind)}"


class _Session:
    def __init__(self, host: SoloHost, game: Game, category: str | None) -> None:
        self._host, self.game, self._category, self._turn = host, game, category, 0
        self._first_finished: Game | None = None
        self._has_had_first_look = False
        self._doubt: DidYouMeanError | None = None  # About the line that was typed last.

    def run(self, screen: Screen) -> None:
        self._screen = screen
        self._host.minds.progress = screen.progress
        while True:
            while not self.game.table.is_over:
                self._move()
            self._first_finished = self._first_finished or self.game
            if not self._reveal():
                return
            self._host = replace(self._host, today=schedule.local_date())  # It may be past midnight.
            self.game, self._turn, self._has_had_first_look = self._next_game(), 0, False

    def print_result(self) -> None:
        if game := self._first_finished:
            print_lines(scenes.scene(game, self._host.shown(game), 0).transcript, is_styled=True)

    def _next_game(self) -> Game:
        if self.game.puzzle.kind == "stump":
            return self._host.stump(None, self._category)
        waiting = self._host.shown(self.game).get("waiting_day")
        return self._host.daily(schedule.parse_day(waiting)) if waiting else self._host.practice()

    def _reveal(self) -> bool:
        """Returns whether another game is wanted."""
        slides = scenes.slides_of(self.game)
        while True:
            shown = self._show(slides)
            reply = self._ask(prompts.another_one(shown, slides))
            if (again := commands.yes_or_no(reply)) is not None:
                return again
            if moved := slides.after(commands.command(reply)):
                slides = moved
                self._screen.narrate(slides.caption)
            elif wrong := re.fullmatch(r"(?i)/?wrong\s*(\d{0,3})", reply):
                self._mark_wrong(int(wrong[1] or 0))
            elif is_word(reply, "undo") and shown["learned"]:
                self._host.forget(*(lesson["number"] for lesson in shown["learned"]))
                self._screen.notify("It has forgotten that.")

    def _mark_wrong(self, number: int) -> None:
        try:
            self._host.mark_wrong(self.game.id, number)
        except RefusedError as refusal:
            self._screen.notify(str(refusal), is_problem=True)
            return
        self._screen.narrate(" ".join(map(str, scenes.learned(self._host.shown(self.game)))))

    def _show(self, slides: Slides | None = None) -> Json:
        shown = self._host.shown(self.game)
        self._scene = scenes.scene(self.game, shown, self._turn, slides)
        self._screen.show(self._scene)
        return shown

    def _move(self) -> None:
        shown = self._show()
        try:
            action = self._as_patient(shown) if shown["kind"] == "stump" else self._as_doctor(shown)
            if action is not None:
                self.game = self._host.play(self.game.id, action, shown["moves"])
                self._report(action, self._host.shown(self.game))
        except DidYouMeanError as doubt:
            self._doubt = doubt
        except RefusedError as refusal:
            self._screen.notify(str(refusal), is_problem=True)
            self.game = self._host.game(self.game.id)

    def _report(self, action: Action, after: Json) -> None:
        if isinstance(action, Hint):
            self._screen.notify(after["hint"])
        elif isinstance(action, Ask | Guess | TakeBack):
            self._screen.narrate(f"{scenes.step(after['steps'][-1])}  ({scenes.left(after)})")
        elif isinstance(action, FirstLook):
            self._screen.narrate(f"Your first look: {action.text}")
        elif isinstance(action, Undo):
            self._screen.narrate("Your last answer is withdrawn.")

    def _as_doctor(self, shown: Json) -> Action | None:
        view, mind = self.game.table.view(DOCTOR), self._host.minds.untaught
        doubt, self._doubt = self._doubt, None
        if doubt:
            return self._settle(doubt)
        if "first_look" in shown["can"] and not (shown["moves"] or self._has_had_first_look):
            reply = self._ask(prompts.first_look())
            self._has_had_first_look = not reply
            return first_move(reply, view, mind) if reply else None
        return doctors_move(self._ask(prompts.ask_or_guess(shown)), view, mind)

    def _settle(self, doubt: DidYouMeanError) -> Action | None:
        if not (doubt.guess or doubt.question):
            raise InvalidActionError("You have no questions left; make a guess.")
        reply = self._ask(prompts.did_you_mean(doubt))
        is_yes = commands.yes_or_no(reply)
        if is_yes and doubt.guess:
            return Guess(doubt.guess)
        if doubt.question and (is_yes or is_word(reply, "ask", "ask it")):
            return Ask(doubt.question)
        if is_yes is False or not reply:
            return None
        return doctors_move(reply, self.game.table.view(DOCTOR), self._host.minds.untaught)

    def _as_patient(self, shown: Json) -> Action | None:
        if "begin" in shown["can"]:
            return self._lock_in(self._ask(prompts.lock_in(shown)))
        if "write" in shown["can"]:
            seen = Write(self._ask(prompts.WHAT_DID_YOU_SEE))
            return replace(seen, place=self._ask(prompts.WHERE) or None)
        is_guess = shown["steps"][-1]["is_guess"]
        reply = self._ask(prompts.yes_or_no(shown))
        if is_word(reply, "undo", "back"):
            return Undo()
        if is_word(reply, "abandon", "give up"):
            return GiveUp()
        if commands.command(reply) == "can't say" and not is_guess:
            return CantSay()
        if (yes := commands.yes_or_no(reply)) is None:
            raise InvalidActionError("Type y or n.")
        return Judge("right" if yes else "wrong") if is_guess else Answer(yes)

    def _lock_in(self, reply: str) -> Action | None:
        if quarter := commands.quarter_turn(reply):
            self._turn = (self._turn + quarter) % 4
            return None
        if is_word(reply, "another", "another card", "abandon"):
            self.game, self._turn = self._host.stump(None, self._category, instead_of=self.game.id), 0
            return None
        if not (reply or self._screen.is_scripted):  # A script may name its thing at the end instead.
            raise InvalidActionError("Type what you see, in a word or two.")
        return Begin(self._turn, reply or None)

    def _ask(self, prompt: Prompt) -> str:
        return keyboard.ask(self._screen, prompt, self._scene.picture)
