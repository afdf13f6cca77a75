"""Which puzzle each day has. It is data, so that it is the same on every machine and in every release."""

import random
from collections.abc import Container
from datetime import date, timedelta
from functools import cache

from ai_inkblot.cards import full_deck
from ai_inkblot.engine import InvalidActionError
from ai_inkblot.games.solo.rules import Kind, Puzzle
from ai_inkblot.language.knowledge.cache import shipped_table

_DAYS_UNSPOILED = 30


@cache
def _rows() -> list[dict[str, str]]:
    return shipped_table("daily.csv")


@cache
def _rows_of_the_deck() -> list[dict[str, str]]:
    faces = {card.face for card in full_deck()}
    return [row for row in _rows() if row["face"] in faces]


def puzzle_of(kind: Kind, row: dict[str, str], day: str | None = None) -> Puzzle:
    return Puzzle(
        kind, row["face"], row["category"], row["secret"], int(row["turn"]), row["place"], day, int(row["par"])
    )


def local_date() -> date:
    return date.today()


def first_day() -> date:
    return date.fromisoformat(_rows()[0]["date"])


def parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InvalidActionError(f"{text[:20]!r} is not a date; write it as YYYY-MM-DD, such as 2026-12-07.") from None


def daily_puzzle(day: date) -> Puzzle:
    """Outside its dates the schedule goes round again, through its cards of today's deck."""
    rows, repeated = _rows(), _rows_of_the_deck()
    number = (day - first_day()).days
    row = rows[number] if 0 <= number < len(rows) else repeated[(number - len(rows)) % len(repeated)]
    return puzzle_of("daily", row, day.isoformat())


def check_day(day: date, today: date) -> None:
    """Refuses any day whose puzzle would give away today's, or one that is to come."""
    if day == today:
        return
    if day > today:
        raise InvalidActionError(f"The blot of {day} is not out yet; give a day up to {today}.")
    if day < first_day():
        raise InvalidActionError(f"The daily blot began on {first_day()}; give that day or a later one.")
    past = daily_puzzle(day)
    if any((each.face, each.secret) == (past.face, past.secret) for each in _coming(today)):
        raise InvalidActionError(f"The blot of {day} comes round again within a month; give another day.")


def _coming(today: date) -> list[Puzzle]:
    return [daily_puzzle(today + timedelta(ahead)) for ahead in range(_DAYS_UNSPOILED)]


def coming_faces(today: date) -> set[str]:
    """No other game deals these, since a reveal shows every reading of its card."""
    return {puzzle.face for puzzle in _coming(today)}


def practice_puzzle(today: date, played: Container[str]) -> Puzzle:
    """One whose card has not been `played`, if any is left. None of them is ever a daily blot."""
    coming = coming_faces(today)
    rows = [row for row in shipped_table("practice.csv") if row["face"] not in coming]
    return puzzle_of("practice", random.choice([row for row in rows if row["face"] not in played] or rows))


def par_on_schedule(puzzle: Puzzle) -> int | None:
    """For a daily blot that was begun before there were pars."""
    if puzzle.day is None:
        return None
    listed = daily_puzzle(date.fromisoformat(puzzle.day))
    return listed.par if (listed.face, listed.secret) == (puzzle.face, puzzle.secret) else None
