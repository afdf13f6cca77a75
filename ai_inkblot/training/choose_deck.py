"""Chooses the deck, and records what `best` saw: `python -m ai_inkblot.training.choose_deck`."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from PIL import Image, ImageChops, ImageDraw, ImageOps

import ai_inkblot
from ai_inkblot.cards import CATEGORIES, draw_face, turned
from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.deck import PRINTED_CARDS, draw_figure, with_backs
from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.knowledge.profiles import write_looks
from ai_inkblot.mind import Mind
from ai_inkblot.players.inkblot.sightings import GOOD, category_odds, strengths, unseen_readings
from ai_inkblot.training.picking import Candidate, appraise, pick
from ai_inkblot.training.screening import is_one_figure, promising_faces
from ai_inkblot.training.survey import survey
from ai_inkblot.vision.deck_sight import DECK_SIGHT, CardViews, DeckSight, write_deck_sight
from ai_inkblot.vision.evidence import Look, Scores, Vocabulary
from ai_inkblot.vision.eye import typical_blots
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.views import picture_of

_FINALISTS = 1.35  # For each card of the deck.
_CLOSE_LOOK = (6, 2, 4)  # Views in each turn.
_SHEET = (6, 4, 250)  # Columns, rows, and the side of a card.


def first_look(mind: Mind, faces: Sequence[str]) -> Iterator[Candidate]:
    for most in (1, 2):
        some = [face for face in faces if is_one_figure(face) == (most == 1)]
        for face, (views,) in zip(some, survey(mind.eye, some, [most], "First look"), strict=True):
            # As if the views that a close look adds were there, so that strengths mean the same in both.
            evidence = mind.eye.evidence(views) + np.float32(np.log(sum(views.weights) / 2.4))
            yield appraise(mind, face, [_look(face, 0, views.places, evidence)], views.vectors[0], is_reviewed=False)


def close_look(mind: Mind, faces: Sequence[str]) -> dict[str, CardViews]:
    cards = {}
    for face, turns in zip(faces, survey(mind.eye, faces, _CLOSE_LOOK, "Close look"), strict=True):
        cards[face] = CardViews(turns)
        if mask := draw_figure(face):
            card = draw_face(face, mind.eye.card_size)
            alone = ImageChops.lighter(card, ImageOps.invert(mask.resize(card.size)))
            place = Place() if is_one_figure(face) else Place("pair", (0, 0, 0.5, 1))
            picture = picture_of(alone, place, mind.eye.clip.traits.image_size)
            cards[face] = CardViews(turns, mind.eye.clip.embed_images([picture], cached=True)[0], place.kind == "pair")
    return cards


def looks_of(face: str, card: CardViews, vocabulary: Vocabulary, penalty: Scores) -> list[Look]:
    return [
        _look(face, turn, places, evidence - penalty)
        for turn, (places, evidence) in enumerate(card.evidence(vocabulary))
    ]


def _look(face: str, turn: int, places: tuple[Place, ...], evidence: Scores) -> Look:
    return Look(places, evidence, lambda: turned(draw_face(face, _SHEET[2]), turn), lambda: np.empty(0, np.float32))


def good_readings(mind: Mind, face: str, looks: Sequence[Look]) -> dict[str, int]:
    """Each word that a Patient might choose, the strongest first, with the turn in which it would lay the card."""
    by_turn = strengths(mind, looks, face)
    odds = by_turn.max(axis=0) + np.max([category_odds(mind, category) for category in CATEGORIES], axis=0)
    return {mind.names[word]: int(by_turn[:, word].argmax()) for word in np.argsort(-odds)[: (odds >= GOOD).sum()]}


def write_sheets(mind: Mind, looks: dict[str, list[Look]], path: Path) -> None:
    """Every card in every turn that it may be played in, with its good readings."""
    cells, (columns, rows, side) = [], _SHEET
    for face, turns in looks.items():
        readings = good_readings(mind, face, turns)
        for turn in sorted(set(readings.values())):
            cells.append((face, turns[turn].card, [word for word in readings if readings[word] == turn]))
    for page, start in enumerate(range(0, len(cells), columns * rows), 1):
        sheet = Image.new("RGB", (columns * side, rows * (side + 80)), "white")
        for number, (face, card, words) in enumerate(cells[start : start + columns * rows]):
            left, top = number % columns * side, number // columns * (side + 80)
            sheet.paste(card, (left, top))
            text = "\n".join([face, *textwrap.wrap(", ".join(words), 36)])
            ImageDraw.Draw(sheet).text((left + 6, top + side - 8), text, "navy", font_size=14, spacing=2)
        sheet.save(path if page == 1 else path.with_stem(f"{path.stem}-{page}"))


def choose_deck(
    blots: Annotated[int, typer.Option(min=400, help="How many to generate and look at.")] = 8168,
    cards: Annotated[int, typer.Option(min=PRINTED_CARDS, help="How many to keep, at most.")] = 480,
    out: Annotated[Path, typer.Option(help="The deck file to write.")] = DATA_DIR / "deck.csv",
    sheet: Annotated[
        Path | None, typer.Option(help="Also draw the cards with their readings, on several pages.")
    ] = None,
    reviewed: Annotated[bool, typer.Option("--reviewed", help="Choose among the cards that were reviewed.")] = False,
) -> None:
    """Choose the deck. A run that is stopped goes on where it was. With --out, the embeddings go beside that file."""
    mind = ai_inkblot.load("best", corrections=False)
    clip = mind.eye.clip
    clip.shipped_texts = {}  # They are what is being made.
    clip.shipped_typical = clip.remembered("typical blots 200x2", lambda: typical_blots(clip, 200, 2))
    finalists = list(unseen_readings())
    if not reviewed:
        faces = promising_faces(ai_inkblot.load(corrections=False).eye, blots)
        finalists = [each.face for each in pick(list(first_look(mind, faces)), round(_FINALISTS * cards))]
    views = close_look(mind, [face for face in finalists if "*" not in unseen_readings().get(face, ())])
    looks = {
        face: looks_of(face, card, mind.eye.vocabulary, mind.eye.favourite_penalty) for face, card in views.items()
    }
    deck = pick(
        [appraise(mind, face, looks[face], views[face].turns[0].vectors[0], is_reviewed=True) for face in views], cards
    )

    chosen = {card.face: views[card.face] for card in deck}
    path = DECK_SIGHT if out == DATA_DIR / "deck.csv" else out.with_suffix(".npz")
    write_deck_sight(path, mind.names, mind.eye.vocabulary, mind.eye.typical, chosen)

    if path == DECK_SIGHT:
        write_looks(mind.names, mind.eye.words)

    # Rounding to bytes moves a few readings across the bar, so the list is made from what was written.
    sight = DeckSight(path)
    looks = {face: looks_of(face, sight.card(face), sight.vocabulary, sight.penalty) for face in chosen}
    deck = [appraise(mind, card.face, looks[card.face], card.shape, is_reviewed=True) for card in deck]
    deck = [card for card in deck if card.suits]
    chance, faces = Chance(1, "deck"), [card.face for card in deck]
    backs = [*with_backs(faces[:PRINTED_CARDS], chance), *with_backs(faces[PRINTED_CARDS:], chance)]
    rows = ((card.face, back.category, "|".join(card.suits)) for card, back in zip(deck, backs, strict=True))
    write_csv(out, ("face", "category", "suits"), rows)
    for category, firsts in zip(CATEGORIES, np.stack([card.first_choices for card in deck]).T, strict=True):
        counts = Counter(mind.names[first] for first in firsts if first >= 0)
        print(f"{category}: {counts.total()} cards, {len(counts)} first choices, such as {dict(counts.most_common(4))}")
    if sheet:
        write_sheets(mind, looks, sheet)


if __name__ == "__main__":
    typer.run(choose_deck)
