"""The review of the deck, in which viewers say which of the model's readings they can see."""

import random
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw

from ai_inkblot.cards import draw_face, turned
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.readings import ENOUGH_READINGS
from ai_inkblot.training.picking import Candidate

_COLUMNS, _ROWS, _SIDE, _CAPTION = 4, 3, 300, 130
_DECOYS = 5


@cache
def seen_readings() -> dict[str, frozenset[str]]:
    """For each reviewed card, the things that a viewer could see in it."""
    return {row["face"]: frozenset(row["seen"].split("|")) for row in shipped_table("deck_review.csv")}


@cache
def _vague_categories() -> dict[str, list[str]]:
    """For each reviewed card, the categories in which a viewer could also see things that were picked at random."""
    return {row["face"]: row["vague"].split("|") for row in shipped_table("deck_review.csv")}


def as_reviewed(card: Candidate) -> Candidate:
    """With only what a viewer saw, in the categories that are left with enough and are not vague."""
    seen, kept = seen_readings().get(card.face, ()), {}
    for category, readings in card.readings.items():
        passed = {reading: clarity for reading, clarity in readings.items() if reading.name in seen}
        if len(passed) >= ENOUGH_READINGS and category not in _vague_categories()[card.face]:
            kept[category] = passed
    return replace(card, readings=kept)


def write_sheets(cards: Sequence[Candidate], folder: Path, words: Mapping[str, Sequence[str]]) -> None:
    """Every card in every turn that it may be played in, over its readings and some `words` picked at random."""
    cells: dict[tuple[str, int], set[str]] = {}
    for card in cards:
        for reading in (reading for readings in card.readings.values() for reading in readings):
            cells.setdefault((card.face, reading.turn), set()).add(reading.name)
        for category, readings in card.readings.items():
            decoys = random.Random(card.face).sample(words[category], _DECOYS)
            cells[card.face, next(iter(readings)).turn].update(decoys)
    folder.mkdir(parents=True, exist_ok=True)
    listed = list(cells.items())
    for page, start in enumerate(range(0, len(listed), _COLUMNS * _ROWS), 1):
        sheet = Image.new("RGB", (_COLUMNS * _SIDE, _ROWS * (_SIDE + _CAPTION)), "white")
        for number, ((face, turn), names) in enumerate(listed[start : start + _COLUMNS * _ROWS]):
            left, top = number % _COLUMNS * _SIDE, number // _COLUMNS * (_SIDE + _CAPTION)
            sheet.paste(turned(draw_face(face, _SIDE), turn), (left, top))
            caption = textwrap.fill(f"{face.partition(':')[2]}: {', '.join(sorted(names))}", 38)
            ImageDraw.Draw(sheet).text((left + 4, top + _SIDE - 6), caption, "navy", font_size=15, spacing=1)
        sheet.save(folder / f"sheet{page:03}.png")
