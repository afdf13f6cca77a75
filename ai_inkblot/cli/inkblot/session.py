"""One sitting at the keyboard: opening the save, choosing the screen, rematches, and saying goodbye."""

import os
import shlex
import sys
from dataclasses import asdict
from pathlib import Path

from ai_inkblot.cli.inkblot import saves, scenes
from ai_inkblot.cli.inkblot.host import Host
from ai_inkblot.cli.inkblot.new_game import NewGame, rematch
from ai_inkblot.cli.inkblot.opponents import MindOptions, Opponents
from ai_inkblot.cli.options import Graphics
from ai_inkblot.cli.terminal import graphics
from ai_inkblot.cli.terminal.plain import PlainScreen
from ai_inkblot.cli.terminal.printing import is_capable_terminal, print_lines
from ai_inkblot.cli.terminal.screen import QuitError, Screen
from ai_inkblot.cli.terminal.text import printable
from ai_inkblot.engine import GameLog, Move, SaveError, Table
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.inkblot import Inkblot, Setup
from ai_inkblot.hosting.new_game import with_categories


class Sitting:
    def __init__(self, opponents: Opponents, is_fresh: bool) -> None:
        self._opponents = opponents
        self._is_fresh = is_fresh
        self._rules = Inkblot(opponents.screen)
        self._is_new = False

    def begin(self, setup: Setup, path: Path | None = None) -> None:
        options = {**asdict(self._opponents.options), "fresh": self._is_fresh}
        self.go_on(GameLog.create(path or saves.new_save(), self._rules, setup, options), setup, ())
        self._is_new = True

    def go_on(self, log: GameLog, setup: Setup, moves: tuple[Move, ...]) -> None:
        self._log = log
        self._table = Table(self._rules, setup, log=log, moves=moves)

    def play(self, protocol: Graphics, pause: float) -> None:
        try:
            self._play_on(_usable(protocol), pause)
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

    def _play_on(self, protocol: Graphics, pause: float) -> None:
        if protocol is Graphics.PLAIN:
            self._games(PlainScreen(), pause)
            return
        from ai_inkblot.cli.terminal.fullscreen import FullScreen

        screen = FullScreen(protocol)
        try:
            screen.run(lambda: self._games(screen, pause))
        finally:
            if self._table.is_over:  # The full screen has taken the result away with it.
                print_lines(scenes.ending(self._table.view()).transcript, is_styled=True)

    def _games(self, screen: Screen, pause: float) -> None:
        while Host(self._table, self._opponents, screen, pause).play():
            self._log.close()
            self.begin(rematch(self._table.state.setup, self._is_fresh))

    def _say_goodbye(self) -> None:
        path = printable(shlex.quote(str(self._log.path)))
        if self._table.is_over:
            print(f"See the whole game again: ai-inkblot replay {path}")
        else:
            print(f"Every move is saved. To go on:\n  ai-inkblot play --resume {path}")


def started(wanted: NewGame, options: MindOptions) -> Sitting:
    setup, opponents = wanted.setup(), Opponents(options)
    if options.words:  # The deck needs their categories, so this once the model comes before the first card.
        print("Reading your word lists...", file=sys.stderr)
        mind = opponents.load(PlainScreen().progress).result()
        setup = with_categories(setup, mind.categories())
    sitting = Sitting(opponents, wanted.fresh)
    sitting.begin(setup, wanted.save)
    return sitting


def resumed(path: Path | None, options: MindOptions) -> Sitting:
    path = path or saves.latest_unfinished_save()
    log, record = GameLog.reopen(path, Inkblot())
    try:
        if Table(Inkblot(), record.setup, moves=record.moves).is_over:
            raise SaveError(f"The game in {path} is over; see it with `ai-inkblot replay`, or start a new one.")
        sitting = Sitting(Opponents(options.over(record.options)), bool(record.options.get("fresh")))
    except SaveError:
        log.close()
        raise
    sitting.go_on(log, record.setup, record.moves)
    return sitting


def _usable(protocol: Graphics) -> Graphics:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return Graphics.PLAIN
    if protocol is not Graphics.AUTO:
        return protocol
    if not is_capable_terminal():
        return Graphics.PLAIN
    return graphics.detect(os.environ, graphics.reports_sixel)
