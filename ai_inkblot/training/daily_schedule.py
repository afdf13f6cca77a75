"""Makes the daily blots from a day on: `python -m ai_inkblot.training.daily_schedule DATE`. Earlier days are kept."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Annotated

import numpy as np
import typer

import ai_inkblot
from ai_inkblot.cards import full_deck
from ai_inkblot.cards.deck import CardReading, shipped_readings, shipped_suits
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.mind import Mind
from ai_inkblot.training.picking import outline_of
from ai_inkblot.vision.reveal import ink_of_card

NEAR_TWINS = 0.9  # Of the cosine between two outlines.
_DAYS = 730
_SECRET_GAP, _FACE_GAP, _TWIN_GAP, _CATEGORY_GAP = 91, 180, 61, 3  # Days before one may come again.


@dataclass(frozen=True)
class Option:
    card: int  # Its number in the deck.
    category: str
    reading: CardReading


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


def schedule(mind: Mind, earlier_secrets: list[str]) -> list[Option]:
    merits = options(mind)
    luck = dict(zip(merits, np.random.default_rng(0).gumbel(0, 0.8, len(merits)), strict=True))
    outlines = np.stack([outline_of(ink_of_card(card.face, 0).card) for card in full_deck()])
    are_twins = outlines @ outlines.T >= NEAR_TWINS
    days: list[Option] = []
    times_dealt = np.zeros(len(outlines))

    def within(gap: int) -> list[Option]:
        """The schedule goes round, so its end keeps clear of its start too."""
        return [*days[-gap:], *days[: max(len(days) + gap - _DAYS + 1, 0)]]

    while len(days) < _DAYS:
        secrets = {each.reading.name for each in within(_SECRET_GAP)}
        secrets.update(earlier_secrets[::-1][: max(_SECRET_GAP - len(days), 0)])
        categories = {each.category for each in within(_CATEGORY_GAP)}
        is_barred = are_twins[[each.card for each in within(_TWIN_GAP)]].sum(axis=0) > 0
        is_barred[[each.card for each in within(_FACE_GAP)]] = True
        free = [
            each
            for each in merits
            if not (is_barred[each.card] or each.reading.name in secrets or each.category in categories)
        ]
        days.append(max(free, key=lambda each: merits[each] + luck[each] - 2 * times_dealt[each.card]))
        times_dealt[days[-1].card] += 1
        del merits[days[-1]]
    return days


def daily_schedule(start: Annotated[datetime, typer.Argument(formats=["%Y-%m-%d"], help="The first new day.")]) -> None:
    """Write two years of daily blots."""
    first, kept = start.date(), shipped_table("daily.csv")
    kept = [row for row in kept if row["date"] < first.isoformat()]
    if first <= date.today() or kept[-1]["date"] != (first - timedelta(1)).isoformat():
        raise InkblotError("That would change a day that has begun, or leave a gap; give a later day of the schedule.")
    days = schedule(ai_inkblot.load(corrections=False), [row["secret"] for row in kept])
    rows: list[tuple[object, ...]] = [tuple(row.values()) for row in kept]
    for number, day in enumerate(days):
        face, reading = full_deck()[day.card].face, day.reading
        rows.append((first + timedelta(number), face, day.category, reading.name, reading.turn, reading.place))
    write_csv(DATA_DIR / "daily.csv", tuple(kept[0]), rows)


if __name__ == "__main__":
    typer.run(daily_schedule)
