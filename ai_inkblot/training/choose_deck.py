"""Chooses the deck, and records what `best` saw: `python -m ai_inkblot.training.choose_deck`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from tqdm import tqdm

import ai_inkblot
from ai_inkblot.cards import CATEGORIES
from ai_inkblot.cards.blends.layouts import category_of
from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.deck import PRINTED_CARDS, generated_seed, with_backs
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.knowledge.profiles import write_looks
from ai_inkblot.mind import Mind
from ai_inkblot.readings import ENOUGH_READINGS, Clarities, category_odds, drawn_readings, good_only, strengths
from ai_inkblot.training.deck_review import as_reviewed, seen_readings, write_sheets
from ai_inkblot.training.picking import Candidate, outline_of, pick
from ai_inkblot.training.screening import screened
from ai_inkblot.training.survey import survey
from ai_inkblot.vision.deck_sight import DECK_SIGHT, CardViews, deck_sight, write_deck_sight
from ai_inkblot.vision.evidence import Look
from ai_inkblot.vision.reveal import ink_of_card

_VIEWS = (4, 1, 1)  # In each turn.
_CATEGORIES_TRIED, _CATEGORIES_KEPT = 4, 2
_TRIES = 36
_MOST_READINGS = 6
_WORTH_REVIEWING = -10.0  # A clarity. It is below what play asks of a new blot, since viewers will check each reading.


def look_at(mind: Mind, faces: Sequence[str]) -> dict[str, CardViews]:
    return dict(zip(faces, map(CardViews, survey(mind.eye, faces, _VIEWS, "Looking")), strict=True))


def appraise(mind: Mind, face: str, views: CardViews) -> Candidate:
    """The card's good readings, in the categories that have enough of them."""
    looks = []
    for turn, (places, evidence) in enumerate(views.evidence(mind.eye.vocabulary)[:3]):
        card, vectors = ink_of_card(face, turn).card, views.turns[turn].vectors
        looks.append(Look(places, evidence - mind.eye.favourite_penalty, card.copy, vectors.copy, (face, turn)))
    strongest = strengths(looks).max(axis=0)
    allowed = {category: category_odds(mind, category) == 0 for category in CATEGORIES}
    by_strength = sorted(CATEGORIES, key=lambda category: -np.sort(strongest[allowed[category]])[-5:].sum())
    # Any lump is some food or some piece of nature, so the category that the card was made for goes first.
    seed = generated_seed(face, "ink3")
    first = [] if seed is None else [category_of(seed)]
    found: dict[str, Clarities] = {}
    for category in dict.fromkeys([*first, *by_strength[:_CATEGORIES_TRIED]]):
        readings = good_only(drawn_readings(mind, looks, allowed[category], _TRIES), _WORTH_REVIEWING)
        if len(readings) >= ENOUGH_READINGS:
            found[category] = dict(list(readings.items())[:_MOST_READINGS])
        if len(found) == _CATEGORIES_KEPT:
            break
    return Candidate(face, found, outline_of(ink_of_card(face, 0).card))


def write_deck(mind: Mind, deck: Sequence[Candidate], views: dict[str, CardViews]) -> None:
    if mind.names != deck_sight().names:
        write_looks(mind.names, mind.eye.words)
    chosen = {card.face: views[card.face] for card in deck}
    write_deck_sight(DECK_SIGHT, mind.names, mind.eye.vocabulary, mind.eye.typical, chosen)
    chance, faces = Chance(1, "deck"), list(chosen)
    cards = [*with_backs(faces[:PRINTED_CARDS], chance), *with_backs(faces[PRINTED_CARDS:], chance)]
    write_csv(DATA_DIR / "deck.csv", ("face", "category"), map(astuple, cards))
    rows = (
        (card.face, category, *astuple(reading))
        for card in deck
        for category, readings in card.readings.items()
        for reading in readings
    )
    write_csv(DATA_DIR / "readings.csv", ("face", "category", "name", "turn", "place"), rows)


def choose_deck(
    sheets: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Search for new cards, and draw them here for a review.")
    ] = None,
    blots: Annotated[int, typer.Option(min=100, help="How many to generate and screen.")] = 12000,
    finalists: Annotated[int, typer.Option(min=1, help="How many of those `best` looks at.")] = 1500,
    cards: Annotated[int, typer.Option(min=PRINTED_CARDS, help="How many to keep, at most.")] = 700,
) -> None:
    """Choose the deck among the reviewed cards, or with --sheets find cards to review. A stopped run goes on."""
    faces = [each.face for each in pick(screened(blots), finalists)] if sheets else list(seen_readings())
    mind = ai_inkblot.load("best", corrections=False)
    views = look_at(mind, faces)
    candidates = [appraise(mind, face, views[face]) for face in tqdm(faces, "Fitting drawings", disable=None)]
    if sheets:
        words = {each: np.array(mind.names)[category_odds(mind, each) == 0].tolist() for each in CATEGORIES}
        write_sheets([each for each in candidates if each.face not in seen_readings()], sheets, words)
        return
    deck = pick([each for each in map(as_reviewed, candidates) if each.readings], cards)
    write_deck(mind, deck, views)
    print(f"{len(deck)} cards: {dict(Counter(category for card in deck for category in card.readings))}")


if __name__ == "__main__":
    typer.run(choose_deck)
