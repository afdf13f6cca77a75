"""Runs solo games for one player. Each call opens the record, makes its moves, and saves them together."""

import random
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from ai_inkblot.cards import CATEGORIES, full_deck
from ai_inkblot.cards.deck import shipped_suits
from ai_inkblot.engine import Action, IllegalActionError, InvalidActionError, Table
from ai_inkblot.games.solo.rules import DOCTOR, Puzzle, Solo
from ai_inkblot.hosts.minds import Minds
from ai_inkblot.hosts.solo import lessons, schedule, turns
from ai_inkblot.hosts.solo.codes import challenge_of
from ai_inkblot.hosts.solo.database import opened
from ai_inkblot.hosts.solo.record import Game, NoSuchGameError, Record, is_for_the_streak
from ai_inkblot.hosts.solo.replies import as_meant
from ai_inkblot.hosts.solo.room import Room, discard_if_unused, is_own_picture, remove_game
from ai_inkblot.hosts.solo.statistics import statistics
from ai_inkblot.hosts.solo.summary import Json, friends_result, listed_lessons, summary, tidy_name

if TYPE_CHECKING:
    from ai_inkblot.language.knowledge.corrections import Notebook
    from ai_inkblot.mind import Mind

_MOVED_ON = "This game has moved on in another window; look again."
_FIRST_WORDS, _FRIENDS = 8, 20


@dataclass(frozen=True)
class SoloHost:
    folder: Path
    player: str
    today: date
    minds: Minds
    browsers_notebook: "Notebook | None" = None  # Without one, lessons are the machine's.
    site: str | None = None  # The server's address, for links.
    room: Room = field(default_factory=Room)

    @property
    def notebook(self) -> "Notebook":
        from ai_inkblot.language.knowledge.corrections import Notebook  # Slow, and the first card comes first.

        return self.browsers_notebook or Notebook.of_machine()

    def record(self, *, to_write: bool = False) -> AbstractContextManager[Record]:
        return opened(self.folder, self.player, to_write=to_write)

    def daily(self, day: date | None = None) -> Game:
        day = day or self.today
        with self.record(to_write=True) as record:
            game = record.of_day(day.isoformat())
            if game and game.table.moves:
                return game
            schedule.check_day(day, self.today)
            if game and game.puzzle == schedule.daily_puzzle(day) and game.begun <= self.today.isoformat():
                return game
            if game:  # It was only looked at, before its day or under an earlier schedule.
                record.remove(game)
            if not (day == self.today and record.results()):  # No streak ends for lack of room.
                self.room.make_room(record, self.today)
            return record.add(schedule.daily_puzzle(day), self.today.isoformat())

    def practice(self) -> Game:
        with self.record(to_write=True) as record:
            for game in record.unfinished("practice"):
                return game
            return self._add(record, schedule.practice_puzzle(self.today, record.faces()))

    def challenge(self, code: str) -> Game:
        puzzle = challenge_of(code).puzzle
        with self.record(to_write=True) as record:
            return record.of_code(puzzle.code or "") or self._add(record, puzzle)

    def stump(self, picture: str | None = None, category: str | None = None, instead_of: str | None = None) -> Game:
        """Goes on with the latest game that fits, but for the one with the id `instead_of`.

        `picture` is from `room.keep_picture`. A category asks for a card of the deck, unless there is a picture.
        """
        try:
            check_category(category)
            with self.record() as record:
                unfinished = record.unfinished("stump")
            for game in unfinished:
                if game.id != instead_of and _is_wanted(game.puzzle, picture, category):
                    return game
            puzzle = self._picture_puzzle(picture, category) if picture else _deck_puzzle(category)
            with self.record(to_write=True) as record:
                unbegun = [game for game in record.unfinished("stump") if not game.table.moves]
                if picture:
                    self.room.make_room_for_picture(record, picture, self.today)
                dealt = self._add(record, puzzle)
                for game in unbegun:
                    remove_game(record, game)
                return dealt
        finally:
            if picture:
                with self.record(to_write=True) as record:
                    discard_if_unused(record, picture)

    def game(self, game_id: str) -> Game:
        with self.record() as record:
            return record.game(game_id)

    def mind_for(self, game: Game) -> "Mind":
        """A daily blot and a challenge are the same for everyone, so nobody's own lessons play a part in them."""
        if game.puzzle.code:
            return self.minds.with_lessons(lessons.lessons_of_challenge(challenge_of(game.puzzle.code)))
        return self.minds.untaught() if game.puzzle.kind == "daily" else self.minds.taught(self.notebook)

    def play(self, game_id: str, action: Action, seen: int | None = None) -> Game:
        """The person's move and the AI's reply. `seen` is how many moves the person had been shown.

        With `seen`, a move is safe to repeat: if it has been made, the game is given back as it stands.
        """
        game = self.game(game_id)
        seen = len(game.table.moves) if seen is None else seen
        if not 0 <= seen <= len(game.table.moves):
            raise IllegalActionError(_MOVED_ON)
        mind = self.mind_for(game)
        as_seen = Table(Solo(), game.puzzle, moves=game.table.moves[:seen])
        action = as_meant(action, as_seen.view(DOCTOR), mind)
        if len(game.table.moves) == seen:
            # The AI thinks outside the transaction, so that it keeps nobody else waiting.
            turns.take_turn(game, action, mind, self.minds)
            if self._saved(game, seen):
                if "review" in game.notes:
                    lessons.learn_from_stump(self.minds, self.notebook, game)
                return game
            game = self.game(game_id)
        if game.table.moves[seen].action != action:
            raise IllegalActionError(_MOVED_ON)
        return game

    def forget(self, *numbers: int) -> None:
        """Undoes lessons, by their numbers in this player's notebook."""
        self.notebook.undo(*numbers)

    def mark_wrong(self, game_id: str, number: int) -> Game:
        game = self.game(game_id)
        lessons.mark_wrong(self.minds, self.notebook, game, number)
        return game

    def sign(self, game_id: str, name: str) -> Game:
        """The name under which others see this player's result in a challenge."""
        with self.record(to_write=True) as record:
            game = record.game(game_id)
            game.notes["name"] = tidy_name(name)
            record.save(game)
        return game

    def pictures(self) -> list[str]:
        """For each picture of the player's own, the id of a game on it."""
        with self.record() as record:
            return list(record.own_pictures().values())

    def remove_picture(self, game_id: str) -> None:
        """Removes that game's picture, and all this player's games on it. A card of the deck stays."""
        with self.record(to_write=True) as record, suppress(NoSuchGameError):
            face = record.game(game_id).puzzle.face
            if is_own_picture(face):
                record.remove_games_on(face)
                discard_if_unused(record, face)

    def take_over(self, other: "SoloHost") -> None:
        """Adds another player's record and lessons to this one's."""
        if other.player == self.player:
            return
        if self.notebook != other.notebook:
            self.notebook.take_over(other.notebook)
        with self.record(to_write=True) as record:
            record.take_over(other.player)

    def statistics(self) -> Json:
        with self.record() as record:
            return statistics(record.results(), self.today)

    def gallery(self, most: int = -1, skip: int = 0) -> list[Game]:
        """Finished games, the latest first."""
        with self.record() as record:
            return record.finished(most, skip)

    def shown(self, game: Game) -> Json:
        """The game's summary, and what the rest of the record adds to it."""
        puzzle, is_over = game.puzzle, game.table.is_over
        shown = summary(game, self.site) | {"today": self.today.isoformat()}
        with self.record() as record:
            if puzzle.day:
                shown["waiting_day"] = self._waiting_day(record, game)
            if puzzle.code:
                shown["maker"], _ = record.maker(puzzle.code)
            if is_over:
                shown["statistics"] = statistics(record.results(), self.today)
                shown["crowd"] = record.first_words(puzzle.day, _FIRST_WORDS) if puzzle.day else []
                friends = record.friends_games(puzzle.code, _FRIENDS) if puzzle.code else []
                shown["friends"] = list(map(friends_result, friends))
        if is_over:
            shown["can_mark"] = lessons.can_be_marked(game)
            shown["learned"] = listed_lessons(lessons.learned_about(self.notebook, game))
        return shown

    def _waiting_day(self, record: Record, game: Game) -> str | None:
        """Another day that the streak hangs on: yesterday if it was left half played, or else today."""
        today, yesterday = self.today.isoformat(), (self.today - timedelta(1)).isoformat()
        left = record.of_day(yesterday) if game.puzzle.day != yesterday else None
        if left and left.table.moves and not left.outcome and is_for_the_streak(yesterday, left.begun):
            return yesterday
        todays = record.of_day(today)
        return None if game.puzzle.day == today or (todays and todays.outcome) else today

    def _saved(self, game: Game, seen: int) -> bool:
        """False if another window, or the same move sent twice, got there first."""
        with self.record(to_write=True) as record:
            stored = record.game(game.id)
            if len(stored.table.moves) != seen:
                return False
            game.notes.update(stored.notes)
            record.save(game)
            return True

    def _add(self, record: Record, puzzle: Puzzle) -> Game:
        self.room.make_room(record, self.today)
        return record.add(puzzle, self.today.isoformat())

    def _picture_puzzle(self, face: str, category: str | None) -> Puzzle:
        if category is None:
            suits = self.minds.untaught().suits(face)
            category = max(CATEGORIES, key=suits.__getitem__)
        return Puzzle("stump", face, category)


def check_category(category: str | None) -> None:
    if category not in (None, *CATEGORIES):
        raise InvalidActionError(f"There is no category {str(category)[:30]!r}; choose from {', '.join(CATEGORIES)}.")


def _is_wanted(puzzle: Puzzle, picture: str | None, category: str | None) -> bool:
    if picture is None and category is None:
        return True
    is_that_card = puzzle.face == picture if picture else not is_own_picture(puzzle.face)
    return is_that_card and category in (None, puzzle.category)


def _deck_puzzle(category: str | None) -> Puzzle:
    """A card and a category in which it has good readings."""
    suited = [(card.face, suit) for card in full_deck() for suit in shipped_suits(card.face) or ()]
    return Puzzle("stump", *random.choice([each for each in suited if category in (None, each[1])]))
