"""A player's streak, and how their scores stand against par."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from ai_inkblot.hosts.solo.record import Result, is_for_the_streak

_BARS = ("3+ under", "1-2 under", "par", "1-2 over", "3+ over", "not solved")
_MOST_IN_BAR = (-3, -1, 0, 2)


def statistics(results: Sequence[Result], today: date) -> dict[str, Any]:
    days = {
        date.fromisoformat(each.day): each for each in results if each.day and is_for_the_streak(each.day, each.begun)
    }
    runs: dict[date, int] = {}
    for day in sorted(day for day, result in days.items() if result.outcome == "found"):
        runs[day] = runs.get(day - timedelta(1), 0) + 1
    # Tomorrow's is a traveller's. A day further on was played with a wrong clock, and waits for its date.
    latest = [today, today - timedelta(1)]
    if today in runs:
        latest.insert(0, today + timedelta(1))
    last = next((day for day in latest if day in days), None)
    bars = [bar_of(each.outcome == "found", each.score, each.par) for each in results if each.kind != "stump"]
    stumps = [each for each in results if each.kind == "stump"]
    return {
        "played": len(days),
        "solved": len(runs),
        "streak": runs.get(last, 0) if last else 0,
        "best_streak": max(runs.values(), default=0),
        "histogram": [{"label": label, "count": bars.count(label)} for label in _BARS],
        "stumps": len(stumps),
        "stumped": sum(each.outcome == "missed" for each in stumps),
    }


def bar_of(is_solved: bool, score: int, par: int | None) -> str | None:
    """Its label in the histogram. A game from before there were pars has none."""
    if par is None:
        return None
    return _BARS[bisect_left(_MOST_IN_BAR, score - par)] if is_solved else _BARS[-1]
