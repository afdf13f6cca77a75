"""One session at the keyboard, whatever the game: choosing the screen, closing the save, and saying goodbye."""

import os
import shlex
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ai_inkblot.cli.options import Graphics
from ai_inkblot.cli.terminal import graphics
from ai_inkblot.cli.terminal.plain import PlainScreen
from ai_inkblot.cli.terminal.printing import is_capable_terminal, print_lines
from ai_inkblot.cli.terminal.screen import QuitError, Screen
from ai_inkblot.cli.terminal.text import Line, printable
from ai_inkblot.engine import GameLog, Table
from ai_inkblot.errors import InkblotError


class Session(ABC):
    """A game's own session sets `_log` and `_table` for each game that it begins or goes on with."""

    command: str
    _log: GameLog
    _table: Table[Any, Any, Any]
    _is_new = False

    @abstractmethod
    def _games(self, screen: Screen, pause: float) -> None:
        """Play the game, and any rematches."""

    @abstractmethod
    def _result(self) -> Sequence[Line]: ...

    def play(self, protocol: Graphics, pause: float) -> None:
        try:
            on_screen(protocol, lambda screen: self._games(screen, pause), self._print_result)
        except QuitError:
            pass
        except KeyboardInterrupt:
            print()  # The cursor may be in the middle of a prompt.
            self._say_goodbye()
            raise
        except InkblotError:
            if self._is_new and all(move.seat is None for move in self._table.moves):
                self._log.close()
                self._log.path.unlink()  # A game that could not start is not one to resume.
            raise
        finally:
            self._log.close()
        self._say_goodbye()

    def _print_result(self) -> None:
        if self._table.is_over:
            print_lines(self._result(), is_styled=True)

    def _say_goodbye(self) -> None:
        if self._table.is_over:
            print(f"See the whole game again: ai-inkblot replay {quoted(self._log.path)}")
        else:
            print(f"Every move is saved. To go on:\n  {self.command} --resume {quoted(self._log.path)}")


def on_screen(protocol: Graphics, game: Callable[[Screen], None], after_full_screen: Callable[[], None]) -> None:
    """A full screen takes the result away with it, so `after_full_screen` can print that again."""
    if (protocol := _usable(protocol)) is Graphics.PLAIN:
        game(PlainScreen())
        return
    from ai_inkblot.cli.terminal.fullscreen import FullScreen

    screen = FullScreen(protocol)
    try:
        screen.run(lambda: game(screen))
    finally:
        after_full_screen()


def quoted(path: Path) -> str:
    return printable(shlex.quote(str(path)))


def _usable(protocol: Graphics) -> Graphics:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return Graphics.PLAIN
    if protocol is not Graphics.AUTO:
        return protocol
    if not is_capable_terminal():
        return Graphics.PLAIN
    return graphics.detect(os.environ, graphics.reports_sixel)
