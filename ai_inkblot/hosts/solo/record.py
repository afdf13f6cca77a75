"""One player's games in the database. Lists and figures come from columns, so only the games shown are replayed."""

import json
import secrets
import sqlite3
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ai_inkblot.engine import Move, RefusedError, Table
from ai_inkblot.engine.codec import decode_move, encode_move
from ai_inkblot.games.solo.rules import Kind, Puzzle, Solo, State, View
from ai_inkblot.hosts.solo.schedule import par_on_schedule

Outcome = Literal["found", "missed", "abandoned"]
_IS_FINISHED = "outcome IN ('found', 'missed')"
_IS_OWN_PICTURE = "face NOT GLOB 'ink[0-9]:*'"


class NoSuchGameError(RefusedError):
    def __init__(self, reason: str = "There is no such game in your record; start another.") -> None:
        super().__init__(reason)


@dataclass(frozen=True)
class Game:
    id: str  # Too long to guess, so that it can stand in a picture's address.
    begun: str  # The player's own date.
    table: Table[Puzzle, State, View]
    notes: dict[str, Any] = field(default_factory=dict)  # What the AI made of it, and the name it was signed with.
    is_new: bool = False  # It was dealt by the call that gave it.

    @property
    def puzzle(self) -> Puzzle:
        return self.table.state.puzzle

    @property
    def outcome(self) -> Outcome | None:
        """Whether the Doctor found the thing, once the game is over."""
        state = self.table.state
        if not self.table.is_over:
            return None
        if state.is_stump and state.has_given_up:
            return "abandoned"
        return "found" if state.is_found else "missed"


class Result(NamedTuple):
    kind: Kind
    day: str | None
    begun: str
    outcome: Outcome
    score: int
    par: int | None


class Record:
    """Made by `database.opened`."""

    def __init__(self, database: sqlite3.Connection, player: str) -> None:
        self._database, self._player = database, player

    def game(self, game_id: str, *, of_anyone: bool = False) -> Game:
        for game in self._select("id = ? AND (player = ? OR ?)", game_id, self._player, of_anyone):
            return game
        raise NoSuchGameError

    def of_day(self, day: str) -> Game | None:
        return next(iter(self._select("player = ? AND day = ?", self._player, day)), None)

    def of_code(self, code: str) -> Game | None:
        return next(iter(self._select("code = ? AND player = ?", code, self._player)), None)

    def unfinished(self, kind: Kind) -> list[Game]:
        """The latest few, the latest first."""
        return self._select("player = ? AND kind = ? AND outcome IS NULL", self._player, kind, most=30)

    def finished(self, most: int = -1, skip: int = 0) -> list[Game]:
        """The latest first."""
        return self._select(f"player = ? AND {_IS_FINISHED}", self._player, most=most, skip=skip)

    def results(self) -> list[Result]:
        query = f"SELECT {', '.join(Result._fields)} FROM games WHERE player = ? AND {_IS_FINISHED}"
        return list(map(Result._make, self._database.execute(query, [self._player]).fetchall()))

    def faces(self) -> set[str]:
        return {face for (face,) in self._database.execute("SELECT face FROM games WHERE player = ?", [self._player])}

    def own_pictures(self) -> dict[str, str]:
        """The id of a game on each, by its face."""
        query = f"SELECT face, id FROM games WHERE player = ? AND kind = 'stump' AND {_IS_OWN_PICTURE} ORDER BY rowid"
        return dict(self._database.execute(query, [self._player]).fetchall())

    def add(self, puzzle: Puzzle, today: str) -> Game:
        game = Game(secrets.token_hex(12), today, Table(Solo(), puzzle), is_new=True)
        row = (game.id, self._player, puzzle.day, today, json.dumps(asdict(puzzle)), "[]")
        self._database.execute("INSERT INTO games (id, player, day, begun, puzzle, moves) VALUES (?,?,?,?,?,?)", row)
        self.index(game)
        return game

    def save(self, game: Game) -> None:
        moves = json.dumps([_as_row(move) for move in game.table.moves])
        self._database.execute(
            "UPDATE games SET moves = ?, notes = ? WHERE id = ?", (moves, json.dumps(game.notes), game.id)
        )
        self.index(game)

    def index(self, game: Game) -> None:
        """Fills the columns that follow from the puzzle, the moves and the notes."""
        puzzle, first_word = game.puzzle, game.notes.get("first_word")
        self._database.execute(
            "UPDATE games SET kind = ?, face = ?, code = ?, par = ?, outcome = ?, score = ?, first_word = ? "
            "WHERE id = ?",
            (
                puzzle.kind,
                puzzle.face,
                puzzle.code,
                puzzle.par,
                game.outcome,
                game.table.state.score,
                first_word,
                game.id,
            ),
        )

    def remove(self, game: Game) -> None:
        self._database.execute("DELETE FROM games WHERE id = ?", [game.id])

    def remove_games_on(self, face: str) -> None:
        self._database.execute("DELETE FROM games WHERE player = ? AND face = ?", (self._player, face))

    def take_over(self, other: str) -> None:
        """Gives this player another's games. Of two games on one day, the one that is worth more is kept."""
        both = "SELECT day FROM games WHERE player = ? INTERSECT SELECT day FROM games WHERE player = ? AND day NOTNULL"
        for (day,) in self._database.execute(both, (self._player, other)).fetchall():
            self.remove(min(self._select("player IN (?, ?) AND day = ?", self._player, other, day), key=_worth))
        for table in ("games", "challenges"):
            self._database.execute(f"UPDATE {table} SET player = ? WHERE player = ?", (self._player, other))

    # The rest concern other players too.

    def first_words(self, day: str, most: int) -> list[tuple[str, int]]:
        """The known words that others saw first in that day's card, with how many saw each."""
        query = (
            "SELECT first_word, count(*) FROM games WHERE day = ? AND first_word IS NOT NULL AND player != ? "
            "GROUP BY first_word ORDER BY count(*) DESC, first_word LIMIT ?"
        )
        return self._database.execute(query, (day, self._player, most)).fetchall()

    def add_challenge(self, code: str, today: str, name: str) -> None:
        self._database.execute("INSERT OR IGNORE INTO challenges VALUES (?,?,?,?)", (code, self._player, today, name))

    def challenges(self, most: int) -> list[tuple[str, str, int]]:
        """This player's, the latest first: the code, the day it was made, and how many others have finished it."""
        query = (
            "SELECT code, made, (SELECT count(*) FROM games WHERE games.code = challenges.code AND "
            f"games.player != challenges.player AND {_IS_FINISHED}) "
            "FROM challenges WHERE player = ? ORDER BY rowid DESC LIMIT ?"
        )
        return self._database.execute(query, (self._player, most)).fetchall()

    def maker(self, code: str) -> tuple[str, bool]:
        """The name that a challenge was signed with, and whether this player made it."""
        query = "SELECT name, player = ? FROM challenges WHERE code = ?"
        name, is_own = self._database.execute(query, (self._player, code)).fetchone() or ("", False)
        return name, bool(is_own)

    def friends_games(self, code: str, most: int) -> list[Game]:
        """Finished games of a challenge, but for this player's and its maker's."""
        others = "player != ? AND player NOT IN (SELECT player FROM challenges WHERE code = ?)"
        return self._select(f"code = ? AND {_IS_FINISHED} AND {others}", code, self._player, code, most=most)

    def size(self) -> int:
        query = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM challenges)"
        return int(self._database.execute(query).fetchone()[0])

    def is_in_use(self, face: str) -> bool:
        return self._database.execute("SELECT 1 FROM games WHERE face = ? LIMIT 1", [face]).fetchone() is not None

    def left_unbegun(self, before: str, *, only_pictures: bool = False) -> list[Game]:
        """Some of anyone's games that were dealt before that day, and in which no move was ever made."""
        return self._select(
            f"moves = '[]' AND begun < ? AND ({_IS_OWN_PICTURE} OR NOT ?)", before, only_pictures, most=50
        )

    def _select(self, where: str, *values: object, most: int = -1, skip: int = 0) -> list[Game]:
        query = f"SELECT id, begun, puzzle, moves, notes FROM games WHERE {where} ORDER BY rowid DESC LIMIT ? OFFSET ?"
        return [_game(*row) for row in self._database.execute(query, (*values, most, skip)).fetchall()]


def _worth(game: Game) -> tuple[bool, bool, int]:
    is_solved = game.outcome == "found"
    return is_solved and is_for_the_streak(game.puzzle.day, game.begun), is_solved, len(game.table.moves)


def is_for_the_streak(day: str | None, begun: str) -> bool:
    """A daily blot counts unless it was begun after its day. No other game, and no other date, plays a part."""
    return day is not None and begun <= day


def _game(game_id: str, begun: str, stored_puzzle: str, stored_moves: str, notes: str) -> Game:
    puzzle = Puzzle(**json.loads(stored_puzzle))
    if puzzle.par is None:
        puzzle = replace(puzzle, par=par_on_schedule(puzzle))
    moves = [_from_row(*row) for row in json.loads(stored_moves)]
    return Game(game_id, begun, Table(Solo(), puzzle, moves=moves), json.loads(notes))


def _as_row(move: Move) -> list[Any]:
    """The record keeps a move's fields apart from its seat, its kind and its reason."""
    fields = encode_move(move)
    seat, kind, reason = fields.pop("seat"), fields.pop("action"), fields.pop("reason", "")
    return [seat, kind, fields, reason]


def _from_row(seat: int, kind: str, fields: dict[str, Any], reason: str) -> Move:
    return decode_move({**fields, "seat": seat, "action": kind, "reason": reason}, Solo.action_types)
