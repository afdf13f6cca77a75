"""Makes the daily blots: `python -m ai_inkblot.training.daily_schedule`. A date that has one keeps it for good."""

from datetime import date, timedelta
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer

import ai_inkblot
from ai_inkblot.cards import CATEGORIES, full_deck
from ai_inkblot.errors import InkblotError
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.mind import Mind, normalised
from ai_inkblot.players.inkblot.sightings import GOOD, category_odds, strengths

_FIRST_DAY, _DAYS = date(2026, 12, 1), 770
_GAPS = {"secret": 91, "face": 120, "category": 3}  # Days before one may come again.
_OBVIOUS = 0.4  # A reading that has this share of its category, with its near kin, would be the first guess.
_KIN = 0.6
_CLEAR_ENOUGH = 1.5


class Sighting(NamedTuple):
    face: str
    category: str
    secret: str
    turn: int
    place: str


def sightings(mind: Mind) -> dict[Sighting, float]:
    """Each reviewed reading that is not obvious, and how clear and well known it is."""
    found, kin = {}, mind.language.closeness_matrix(range(len(mind.names))) >= _KIN
    for card in full_deck():
        looks = mind.look_at_card(card.face)
        offered, plausible = strengths(mind, looks, card.face), strengths(mind, looks)
        for word in np.flatnonzero(offered.max(axis=0) >= GOOD).tolist():
            turn, concept = int(offered[:, word].argmax()), mind.language.concepts[word]
            for category in (each for each in CATEGORIES if category_odds(mind, each)[word] == 0):
                share = normalised(np.where(mind.members(category), plausible[turn], -np.inf))[kin[word]].sum()
                # Guessing "mermaid" should not hang on its being a sea creature today.
                if share < _OBVIOUS and category in concept.categories[:1]:
                    sighting = Sighting(card.face, category, concept.name, turn, looks[turn].place_of(word).code)
                    found[sighting] = min(offered[turn, word] - GOOD, _CLEAR_ENOUGH) + 0.7 * min(concept.familiar, 4)
    return found


def daily_schedule(out: Annotated[Path, typer.Option(help="The file to write.")] = DATA_DIR / "daily.csv") -> None:
    """Write two years of daily blots."""
    if out.exists():
        raise InkblotError(f"{out} already exists, and players rely on it; choose another --out.")
    merits, days = sightings(ai_inkblot.load(corrections=False)), list[Sighting]()
    luck = dict(zip(merits, np.random.default_rng(0).gumbel(0, 0.8, len(merits)), strict=True))
    for day in range(_DAYS):
        # The schedule goes round, so its end keeps clear of its start too.
        near = {
            field: {getattr(each, field) for each in (*days[-gap:], *days[: max(day + gap - _DAYS + 1, 0)])}
            for field, gap in _GAPS.items()
        }
        free = [each for each in merits if all(getattr(each, field) not in taken for field, taken in near.items())]
        days.append(max(free, key=lambda each: merits[each] + luck[each]))
        merits[days[-1]] -= 10
    rows = ((_FIRST_DAY + timedelta(number), *sighting) for number, sighting in enumerate(days))
    write_csv(out, ("date", *Sighting._fields), rows)


if __name__ == "__main__":
    typer.run(daily_schedule)
