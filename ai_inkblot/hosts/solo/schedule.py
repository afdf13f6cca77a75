"""Which puzzle each day has. It is data, so that it is the same on every machine and in every release."""

import random
from collections.abc import Container
from datetime import date
from functools import cache

from ai_inkblot.cards import full_deck
from ai_inkblot.errors import InkblotError
from ai_inkblot.games.solo.rules import Puzzle
from ai_inkblot.language.knowledge.cache import shipped_table


@cache
def _rows() -> list[dict[str, str]]:
    return shipped_table("daily.csv")


@cache
def _rows_of_the_deck() -> list[dict[str, str]]:
    faces = {card.face for card in full_deck()}
    return [row for row in _rows() if row["face"] in faces]


def parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise InkblotError(f"{text[:20]!r} is not a date; write it as YYYY-MM-DD, such as 2027-01-31.") from None


def daily_puzzle(day: date) -> Puzzle:
    """Outside its dates the schedule goes round again, through its cards of today's deck."""
    rows, repeated = _rows(), _rows_of_the_deck()
    number = (day - date.fromisoformat(rows[0]["date"])).days
    row = rows[number] if 0 <= number < len(rows) else repeated[(number - len(rows)) % len(repeated)]
    return Puzzle("daily", row["face"], row["category"], row["secret"], int(row["turn"]), row["place"], day.isoformat())


def practice_puzzle(today: date, played: Container[str]) -> Puzzle:
    """One whose card has not been `played`, if any is left, and is no daily blot in the month to come."""
    soon = {daily_puzzle(date.fromordinal(today.toordinal() + ahead)).face for ahead in range(30)}
    rows = [row for row in _rows_of_the_deck() if row["face"] not in soon]
    row = random.choice([row for row in rows if row["face"] not in played] or rows)
    return Puzzle("practice", row["face"], row["category"], row["secret"], int(row["turn"]), row["place"])
