"""Makes the daily blots from a day on, and the practice cards: `python -m ai_inkblot.training.daily_schedule DATE`.

Earlier days are kept. AI Doctors play each puzzle, which takes about four minutes in all.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import fmean
from typing import Annotated

import numpy as np
import typer

import ai_inkblot
from ai_inkblot.cards import full_deck
from ai_inkblot.cards.deck import CardReading, shipped_readings, shipped_suits
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.games.solo.rules import Puzzle
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.mind import Mind
from ai_inkblot.players.solo.par import MISSED, panel_scores, par_of
from ai_inkblot.training.picking import outline_of
from ai_inkblot.vision.reveal import ink_of_card

NEAR_TWINS = 0.9  # Of the cosine between two outlines.
_WEEKS, _PRACTICE_CARDS = 104, 200
# Weeks before one may come again. Whatever their days of the week, that is over 90, 180 and 60 days.
_SECRET_GAP, _FACE_GAP, _TWIN_GAP = 14, 27, 10
_MOST_OF_A_CATEGORY = 2  # In a week.
_EASIEST, _HARDEST = 4.0, 11.0  # The panel's mean score.
_COLUMNS = ("face", "category", "secret", "turn", "place", "par")


@dataclass(frozen=True)
class Option:
    card: int  # Its number in the deck.
    category: str
    reading: CardReading

    @property
    def cells(self) -> tuple[str, str, str, int, str]:
        return full_deck()[self.card].face, self.category, self.reading.name, self.reading.turn, self.reading.place


def options(mind: Mind) -> dict[Option, float]:
    """Each reading of the deck, and its merit: well known, and not the one that a person would guess first."""
    found = {}
    for number, card in enumerate(full_deck()):
        for category in shipped_suits(card.face) or ():
            for rank, reading in enumerate(shipped_readings(card.face, category)):
                concept = mind.language.concepts[mind.names.index(reading.name)]
                # Guessing "crab" should not hang on its being a food today.
                if category in (concept.categories[0], "sea creature"):
                    found[Option(number, category, reading)] = 0.7 * min(concept.familiar, 4) - (0 if rank else 0.5)
    return found


class Stock:
    """The options that have not been used, and what the panel scored on those that have."""

    def __init__(self, mind: Mind) -> None:
        merits = options(mind)
        luck = np.random.default_rng(0).gumbel(0, 0.8, len(merits))
        self.unused = {option: merits[option] + its_luck for option, its_luck in zip(merits, luck, strict=True)}
        self.scores: dict[Option, list[int]] = {}
        self._mind, self._times_dealt = mind, np.zeros(len(full_deck()))

    def take(self, allowed: Iterable[Option]) -> Option:
        """The best that the panel neither sees at once nor fails on."""
        for option in sorted(allowed, key=lambda each: 2 * self._times_dealt[each.card] - self.unused[each]):
            del self.unused[option]
            scores = panel_scores(self._mind, Puzzle("daily", *option.cells))
            if _EASIEST <= fmean(scores) <= _HARDEST and MISSED not in scores:
                self.scores[option] = scores
                self._times_dealt[option.card] += 1
                return option
        raise InkblotError("The deck has too few good readings to fill the schedule; choose a larger deck.")

    def row(self, option: Option) -> tuple[object, ...]:
        return *option.cells, par_of(self.scores[option])


def weeks_of(stock: Stock, earlier: list[dict[str, str]]) -> list[list[Option]]:
    """Each from its easiest puzzle to its hardest. `earlier` are the rows that are kept."""
    faces = [card.face for card in full_deck()]
    outlines = np.stack([outline_of(ink_of_card(face, 0).card) for face in faces])
    are_twins = outlines @ outlines.T >= NEAR_TWINS
    weeks: list[list[Option]] = []

    def within(gap: int) -> list[Option]:
        """The schedule goes round, so its end keeps clear of its start too."""
        near = [*weeks[-gap:], *weeks[: max(len(weeks) - 1 + gap - _WEEKS, 0)]]
        return [option for week in near for option in week]

    def kept_within(gap: int) -> list[dict[str, str]]:
        return earlier[::-1][: max(7 * (gap - len(weeks) + 1), 0)]

    def cards_within(gap: int) -> list[int]:
        kept = [faces.index(row["face"]) for row in kept_within(gap) if row["face"] in faces]
        return [*kept, *(each.card for each in within(gap))]

    def allowed() -> list[Option]:
        secrets = {each.reading.name for each in within(_SECRET_GAP)}
        secrets.update(row["secret"] for row in kept_within(_SECRET_GAP))
        categories = [each.category for each in weeks[-1]]
        is_barred = are_twins[cards_within(_TWIN_GAP)].sum(axis=0) > 0
        is_barred[cards_within(_FACE_GAP)] = True
        fresh = (each for each in stock.unused if not is_barred[each.card] and each.reading.name not in secrets)
        return [each for each in fresh if categories.count(each.category) < _MOST_OF_A_CATEGORY]

    for _ in range(_WEEKS):
        weeks.append([])
        for _ in range(7):
            weeks[-1].append(stock.take(allowed()))
        weeks[-1].sort(key=lambda option: fmean(stock.scores[option]))
    return weeks


def daily_schedule(start: Annotated[datetime, typer.Argument(formats=["%Y-%m-%d"], help="The first new day.")]) -> None:
    """Write two years of daily blots, and the practice cards."""
    first, kept = start.date(), shipped_table("daily.csv")
    kept = [row for row in kept if row["date"] < first.isoformat()]
    if first <= date.today() or kept[-1]["date"] != (first - timedelta(1)).isoformat():
        raise InkblotError("That would change a day that has begun, or leave a gap; give a later day of the schedule.")
    stock = Stock(ai_inkblot.load(corrections=False))
    days = [option for week in weeks_of(stock, kept) for option in week]
    days = days[first.weekday() :] + days[: first.weekday()]  # So that each Monday has a week's easiest.
    rows: list[tuple[object, ...]] = [tuple(row.values()) for row in kept]
    rows += [(first + timedelta(number), *stock.row(option)) for number, option in enumerate(days)]
    taken = {(each.card, each.reading.name) for each in days}  # A reading may be listed under two categories.
    practice = []
    for _ in range(_PRACTICE_CARDS):
        spare = [each for each in stock.unused if (each.card, each.reading.name) not in taken]
        practice.append(stock.row(stock.take(spare)))
    write_csv(DATA_DIR / "daily.csv", ("date", *_COLUMNS), rows)
    write_csv(DATA_DIR / "practice.csv", _COLUMNS, practice)


if __name__ == "__main__":
    typer.run(daily_schedule)
