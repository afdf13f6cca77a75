"""A session of The Truth: a new or a resumed day, and its rematches."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ai_inkblot.cli.saves import Saves
from ai_inkblot.cli.terminal.screen import Screen
from ai_inkblot.cli.terminal.session import Session
from ai_inkblot.cli.terminal.text import Line, line
from ai_inkblot.cli.truth import scenes
from ai_inkblot.cli.truth.keyboard import Keyboard
from ai_inkblot.engine import GameLog, Move, SaveError
from ai_inkblot.games.registry import GAMES
from ai_inkblot.games.truth import Setup, Truth
from ai_inkblot.hosts.seats import new_seed
from ai_inkblot.hosts.truth.at_keyboard import KeyboardDay

SAVES = Saves(GAMES["truth"])


class TruthSession(Session):
    command = SAVES.game.command
    remarks: Sequence[str] = ()  # About the user's file of questions.

    def begin(self, setup: Setup, path: Path | None = None) -> None:
        self._go_on(GameLog.create(path or SAVES.new_path(), Truth(), setup), setup, ())
        self._is_new = True

    def resume(self, path: Path | None) -> None:
        log, record = SAVES.reopen(path)
        if record.options.get("web"):  # Its clock is the real one, and its people come and go.
            log.close()
            raise SaveError(f"{log.path} is a day at the web table; go on with it with `ai-inkblot serve`.")
        self._go_on(log, record.setup, record.moves)

    def _go_on(self, log: GameLog, setup: Setup, moves: tuple[Move, ...]) -> None:
        self._log = log
        self._day = KeyboardDay(setup, log, moves)
        self._table = self._day.table

    def _games(self, screen: Screen, pause: float) -> None:
        if self.remarks:
            screen.page([line(remark) for remark in self.remarks])
        while Keyboard(self._day, screen, pause).play():
            self._log.close()
            self.begin(replace(self._day.table.state.setup, seed=new_seed()))

    def _result(self) -> Sequence[Line]:
        return scenes.ending(self._table.view()).transcript
