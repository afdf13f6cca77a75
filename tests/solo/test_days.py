"""The schedule, which days can be opened, and the streak."""

import hashlib
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from statistics import fmean

import numpy as np
import pytest

from ai_inkblot.cards.deck import CardReading, shipped_readings
from ai_inkblot.engine import RefusedError
from ai_inkblot.games.inkblot import Guess
from ai_inkblot.games.solo.rules import Hint
from ai_inkblot.hosts.solo.schedule import daily_puzzle
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.players.solo.par import panel_scores, par_of
from ai_inkblot.training.daily_schedule import NEAR_TWINS
from ai_inkblot.training.picking import outline_of
from ai_inkblot.vision.reveal import ink_of_card
from ai_inkblot.web.solo.messages import believed_date

MONDAY = date(2027, 1, 4)


def puzzles(first, count):
    return [daily_puzzle(first + timedelta(days)) for days in range(count)]


def later(host, days):
    return replace(host, today=host.today + timedelta(days))


def solve(host, day=None):
    """Returns the streak."""
    game = host.daily(day)
    return host.shown(host.play(game.id, Guess(game.puzzle.secret)))["statistics"]["streak"]


def test_days_that_have_been_played_keep_their_cards():
    as_released = repr(puzzles(date(2026, 12, 1), 31))
    for puzzle in puzzles(date(2026, 12, 1), 31):
        as_released = as_released.replace(f", par={puzzle.par}, code=None", "")
    assert hashlib.sha256(as_released.encode()).hexdigest()[:16] == "902b7ec0f9b28d9a"


def test_every_secret_is_known_and_none_returns_within_ninety_days(mind):
    days = puzzles(date(2026, 12, 7), 900)  # Past the point where it goes round.
    assert all(mind.language.find(each.secret, each.category) for each in days)
    for start, puzzle in enumerate(days):
        assert puzzle.secret not in [each.secret for each in days[start + 1 : start + 91]]


def test_later_days_are_readings_of_the_deck_with_no_near_twin_within_sixty_days():
    days = puzzles(date(2027, 1, 1), 800)
    for each in days:
        assert CardReading(each.secret, each.turn, each.place) in shipped_readings(each.face, each.category)
    outlines = np.stack([outline_of(ink_of_card(each.face, 0).card) for each in days[:100]])
    assert np.tril(np.triu(outlines @ outlines.T, 1), 60).max() < NEAR_TWINS


def test_the_week_runs_from_easy_to_hard_even_after_the_schedule_goes_round():
    for first in (MONDAY, MONDAY + timedelta(weeks=104)):
        days = puzzles(first, 7 * 50)
        pars = [fmean(each.par for each in days[weekday::7]) for weekday in range(7)]
        assert pars == sorted(pars)
        assert pars[6] > pars[0] + 2


def test_par_is_near_what_the_panel_scores_today(mind):
    """If not, run `python -m ai_inkblot.training.pars`."""
    week = puzzles(MONDAY + timedelta(weeks=100), 7)
    assert fmean(abs(par_of(panel_scores(mind, each)) - each.par) for each in week) < 1.5


def test_no_practice_card_is_a_daily_blot():
    dailies, practice = (
        {(row["face"], row["secret"]) for row in shipped_table(f"{n}.csv")} for n in ("daily", "practice")
    )
    assert len(practice) > 100
    assert not dailies & practice


@pytest.mark.parametrize(
    ("today", "day", "reason"),
    [
        ("2026-12-07", "2026-12-08", "not out yet"),
        ("2026-12-07", "2026-11-30", "began on 2026-12-01"),
        ("2026-12-07", "0002-12-01", "began on 2026-12-01"),
        ("2029-01-05", "2027-01-08", "comes round again"),
    ],
)
def test_a_day_that_would_spoil_another_is_refused_and_leaves_no_trace(host, today, day, reason):
    with pytest.raises(RefusedError, match=reason):
        replace(host, today=date.fromisoformat(today)).daily(date.fromisoformat(day))
    with host.record() as record:
        assert record.size() == 0


def test_only_days_played_on_the_day_make_a_streak(host):
    assert [solve(later(host, days)) for days in (0, 1, 2, 6)] == [1, 2, 3, 1]
    assert solve(later(host, 6), host.today + timedelta(5)) == 1
    figures = later(host, 7).statistics()
    assert (figures["streak"], figures["best_streak"], figures["solved"]) == (1, 3, 4)
    assert later(host, 8).statistics()["streak"] == 0


def test_a_start_with_the_clock_ahead_stops_no_counting(host):
    later(host, 2).daily()
    solve(later(host, 300))
    assert [solve(later(host, days)) for days in range(3)] == [1, 2, 3]


def test_a_game_that_runs_past_midnight_is_pointed_out_and_counts_for_its_own_day(host):
    game, tomorrow = host.play(host.daily().id, Hint()), later(host, 1)
    assert tomorrow.shown(tomorrow.daily())["waiting_day"] == "2026-12-07"
    shown = tomorrow.shown(tomorrow.play(game.id, Guess("palace")))
    assert (shown["statistics"]["streak"], shown["waiting_day"]) == (1, "2026-12-08")


@pytest.mark.parametrize(("hour", "claimed", "believed"), [(9, 8, 7), (10, 8, 8), (11, 6, 6), (12, 6, 7), (23, 20, 7)])
def test_a_server_believes_only_a_date_that_it_is_somewhere(hour, claimed, believed):
    now = datetime(2026, 12, 7, hour, tzinfo=UTC)
    assert believed_date(date(2026, 12, claimed), now) == date(2026, 12, believed)
