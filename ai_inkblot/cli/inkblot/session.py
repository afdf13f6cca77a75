"""A session of Inkblot: a new or a resumed game, and its rematches."""

import sys
from collections.abc import Sequence
from pathlib import Path

from ai_inkblot.cli.inkblot import scenes
from ai_inkblot.cli.inkblot.keyboard import Keyboard
from ai_inkblot.cli.inkblot.new_game import NewGame
from ai_inkblot.cli.inkblot.opponents import Opponents
from ai_inkblot.cli.saves import Saves
from ai_inkblot.cli.terminal.plain import PlainScreen
from ai_inkblot.cli.terminal.screen import Screen
from ai_inkblot.cli.terminal.session import Session
from ai_inkblot.cli.terminal.text import Line
from ai_inkblot.engine import GameLog, Move, Record, SaveError, Table
from ai_inkblot.games.inkblot import Inkblot, Setup
from ai_inkblot.games.registry import GAMES
from ai_inkblot.hosts.inkblot.host import InkblotTable
from ai_inkblot.hosts.inkblot.new_game import is_missing, rematch, with_pictures_found
from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.hosts.minds import MindOptions

SAVES = Saves(GAMES["inkblot"])


class InkblotSession(Session):
    command = SAVES.game.command
    _table: InkblotTable

    def __init__(self, opponents: Opponents) -> None:
        self._opponents, self._host = opponents, opponents.host

    def begin(self, setup: Setup, path: Path | None = None) -> None:
        log = GameLog.create(path or SAVES.new_path(), self._host.rules, setup, self._host.log_options)
        self.go_on(log, setup, ())
        self._is_new = True

    def go_on(self, log: GameLog, setup: Setup, moves: tuple[Move, ...]) -> None:
        self._log = log
        self._table = Table(self._host.rules, setup, log=log, moves=moves)

    def _games(self, screen: Screen, pause: float) -> None:
        while Keyboard(self._table, self._opponents, screen, pause).play():
            self._log.close()
            self.begin(rematch(self._table.state.setup, self._host.options.fresh))

    def _result(self) -> Sequence[Line]:
        return scenes.ending(self._table.view()).transcript


def _check_pictures(setup: Setup, record: Record[Setup], images: Path | None) -> None:
    """A few that are gone may never be dealt, so they are reported only if they are."""
    own = [card.face for card in setup.deck if Path(card.face).is_absolute()]
    if images and not own:
        raise SaveError("That game is not played with your own pictures; drop --images.")
    now = Table(Inkblot(), setup, moves=record.moves).state.round
    if now and is_missing(now.face):
        gone = images / Path(now.face).name if images else now.face
        raise SaveError(f"There is no picture {gone}; if the folder has moved, add --images and its new place.")


def started(wanted: NewGame, options: MindOptions) -> Session:
    table, opponents = wanted.table(), Opponents(InkblotOptions(options, wanted.fresh))
    if options.words:  # The deck needs their categories, so this once the model comes before the first card.
        print("Reading your word lists...", file=sys.stderr)
        opponents.host.categories = opponents.load(PlainScreen().progress).result()
    session = InkblotSession(opponents)
    session.begin(opponents.host.new_setup(*table), wanted.save)
    return session


def resumed(path: Path | None, options: MindOptions, images: Path | None = None) -> Session:
    log, record = SAVES.reopen(path)
    try:
        session = InkblotSession(
            Opponents(InkblotOptions(options.over(record.options), bool(record.options.get("fresh"))))
        )
        setup = with_pictures_found(record.setup, images)
        _check_pictures(setup, record, images)
        if setup != record.setup:
            log.amend(setup)
    except SaveError:
        log.close()
        raise
    session.go_on(log, setup, record.moves)
    return session
