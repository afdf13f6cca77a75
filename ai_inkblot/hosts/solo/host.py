"""Runs solo games for one player. Each call opens the record, makes its moves, and saves them together."""

import hashlib
import random
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ai_inkblot.cards import CATEGORIES, full_deck, read_blot
from ai_inkblot.cards.deck import shipped_suits
from ai_inkblot.cards.files import Source
from ai_inkblot.engine import Action, IllegalActionError
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.atomic import replacing
from ai_inkblot.games.inkblot import Ask, Write
from ai_inkblot.games.solo.rules import DOCTOR, PATIENT, Puzzle, State
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.questions import check_question
from ai_inkblot.hosts.solo import schedule
from ai_inkblot.hosts.solo.record import Game, opened
from ai_inkblot.hosts.solo.summary import Json, statistics, summary
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.language.teaching import NoWordError

_KEPT_PIXELS = 768


@dataclass(frozen=True)
class SoloHost:
    """A puzzle is played with the untaught mind, so that it is the same everywhere. Only Stump the AI learns."""

    folder: Path
    player: str
    today: date
    minds: Minds
    may_teach: bool = True

    def daily(self, day: date | None = None) -> Game:
        with opened(self.folder, self.player) as record:
            return record.add(schedule.daily_puzzle(day or self.today), self.today.isoformat())

    def practice(self) -> Game:
        with opened(self.folder, self.player) as record:
            games = record.games()
            played = {game.table.state.puzzle.face for game in games}
            return _unfinished(games, "practice") or record.add(
                schedule.practice_puzzle(self.today, played), self.today.isoformat()
            )

    def stump(self, picture: Source | None = None, category: str | None = None) -> Game:
        """A picture is kept with the record, so that the gallery outlives the file."""
        if category not in (None, *CATEGORIES):
            raise InkblotError(f"There is no category {str(category)[:30]!r}; choose from {', '.join(CATEGORIES)}.")
        if picture is None:
            suited = [card.face for card in full_deck() if category in (None, *(shipped_suits(card.face) or ()))]
            face = random.choice(suited)
            category = category or random.choice(list(shipped_suits(face) or CATEGORIES))
        else:
            face = self._kept(picture)
        with opened(self.folder, self.player) as record:
            begun = None if picture else _unfinished([game for game in record.games() if game.table.moves], "stump")
            return begun or record.add(Puzzle("stump", face, category or CATEGORIES[0]), self.today.isoformat())

    def game(self, game_id: str) -> Game:
        with opened(self.folder, self.player) as record:
            return record.game(game_id)

    def play(self, game_id: str, action: Action, seen: int | None = None) -> Game:
        """The person's move and the AI's reply. `seen` is how many moves the person has been shown."""
        from ai_inkblot.players.solo.doctor import Doctor
        from ai_inkblot.players.solo.patient import Patient

        game = self.game(game_id)
        table, before = game.table, len(game.table.moves)
        puzzle, is_stump = table.state.puzzle, table.state.puzzle.kind == "stump"
        if seen not in (None, before):
            raise IllegalActionError("This game has moved on in another window; look again.")
        mind = self.minds.taught() if is_stump else self.minds.untaught()
        table.act(PATIENT if is_stump else DOCTOR, action)
        if isinstance(action, Ask):
            check_question(mind, action.text, puzzle.category)
        table.players = {DOCTOR: Doctor(mind)} if is_stump else {PATIENT: Patient(mind)}
        table.run()
        # The AI thinks outside the transaction, so that it keeps nobody else waiting.
        with opened(self.folder, self.player) as record:
            if len(record.game(game_id).table.moves) != before:
                raise IllegalActionError("This game has moved on in another window; look again.")
            record.save(game)
        if isinstance(action, Write) and self.may_teach:
            _learn(self.minds, table.state, action.text)
        return game

    def statistics(self) -> Json:
        with opened(self.folder, self.player) as record:
            return statistics(record.games(), self.today)

    def gallery(self) -> list[Game]:
        """Finished games, the latest first."""
        with opened(self.folder, self.player) as record:
            return [game for game in reversed(record.games()) if game.table.is_over]

    def shown(self, game: Game) -> Json:
        return summary(game) | {
            "statistics": self.statistics() if game.table.is_over else None,
            "learns": self.may_teach,
        }

    def _kept(self, picture: Source) -> str:
        card = read_blot(picture, _KEPT_PIXELS)
        path = self.folder.absolute() / "pictures" / f"{hashlib.sha256(card.tobytes()).hexdigest()[:20]}.png"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                card.save(draft)
        except OSError as error:
            raise InkblotError(f"Cannot keep the picture ({error.strerror}); free some space and try again.") from None
        return str(path)


def _unfinished(games: list[Game], kind: str) -> Game | None:
    return next((game for game in games if game.table.state.puzzle.kind == kind and not game.table.is_over), None)


def _learn(minds: Minds, state: State, seen: str) -> None:
    with suppress(NoWordError):
        minds.teach(Notebook.of_machine(), seen, state.puzzle.category, {q.text: bool(q.yes) for q in state.questions})
