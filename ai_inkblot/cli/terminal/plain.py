"""A game as a scrolling transcript: for pipes, screen readers and terminals that cannot redraw."""

import getpass
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import wait

from ai_inkblot.cli.terminal.pictures import Picture
from ai_inkblot.cli.terminal.printing import as_ascii, print_lines, print_picture
from ai_inkblot.cli.terminal.screen import Prompt, QuitError, Scene
from ai_inkblot.cli.terminal.text import BLANK, Line, line, printable
from ai_inkblot.errors import InkblotError

MAX_LINE = 10_000
MAX_USELESS_LINES = 1000
_PATIENCE_SECONDS = 1


class PlainScreen:
    def __init__(self) -> None:
        self.is_scripted = sys.stdin is None or not sys.stdin.isatty()
        self._moment: object = None
        self._picture: Picture | None = None
        self._advice = ""
        self._lines_since_news = 0

    def show(self, scene: Scene) -> None:
        picture = scene.picture and Picture(scene.picture.face, scene.picture.turn)
        if picture and picture != self._picture:
            print_picture(picture)
        if scene.moment != self._moment and scene.transcript:
            print_lines([BLANK, *scene.transcript, BLANK])
        self._picture, self._moment = picture or self._picture, scene.moment

    def narrate(self, text: str) -> None:
        self._lines_since_news = 0
        print_lines([line(text)])

    def notify(self, text: str, *, is_problem: bool = False) -> None:
        print_lines([line(text)])

    def progress(self, text: str) -> None:
        print(printable(text), file=sys.stderr)

    def page(self, lines: Sequence[Line]) -> None:
        print_lines([BLANK, *lines, BLANK])

    def conceal(self) -> None:
        if sys.stdout.isatty():
            print("\n" * shutil.get_terminal_size().lines)

    def ask(self, prompt: Prompt) -> str | None:
        if prompt.until is not None:
            if not wait([prompt.until], _PATIENCE_SECONDS).done:
                self.progress(as_ascii(prompt.advice))
            wait([prompt.until])
            return None
        if prompt.is_optional and (self.is_scripted or prompt.seconds is not None):
            return None
        if prompt.advice and prompt.advice != self._advice:
            self._advice = prompt.advice
            print_lines(map(line, prompt.advice.splitlines()))
        options = ", ".join(key.command or f"Enter to {key.meaning}" for key in prompt.keys)
        return self._read(
            as_ascii((f"{prompt.label} [{options}]> " if options else f"{prompt.label}> ").lstrip()), prompt.is_secret
        )

    def _read(self, label: str, is_secret: bool) -> str:
        if is_secret and not self.is_scripted:
            try:
                return getpass.getpass(label)
            except EOFError:
                raise QuitError from None
        print(label, end="", flush=True)
        reply = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        if self.is_scripted or not reply:
            print("" if is_secret else printable(reply)[:200].strip())
        if not reply:
            raise QuitError
        if len(reply) == MAX_LINE:
            raise InkblotError(f"A line of input is over {MAX_LINE} characters; send one reply to a line.")
        self._lines_since_news += 1
        if self._lines_since_news > MAX_USELESS_LINES:
            raise InkblotError(f"{MAX_USELESS_LINES} lines of input in a row made no move; send what the prompt asks.")
        return reply.lstrip("\ufeff").strip()
