"""Chooses the 100 cards from thousands of generated ones: `python -m ai_inkblot.training.choose_deck`."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray
from PIL import Image, ImageDraw

import ai_inkblot
from ai_inkblot.cards import CATEGORIES, blot_face, draw_face, load_deck, turned
from ai_inkblot.mind import Mind
from ai_inkblot.paths import DATA_DIR
from ai_inkblot.players.patient import odds_by_turn, suitability
from ai_inkblot.spreadsheets import write_csv
from ai_inkblot.vision.eye import Look
from ai_inkblot.vision.places import highlight

CARDS = 100
MOST_FIRST_CHOICES = 14  # Cards on which one answer may come first in one category.
_READINGS = 3
_FINALISTS = 0.3
_THUMBNAIL = 24


@dataclass(frozen=True)
class Candidate:
    face: str
    merit: float  # The mean strength of its best few readings, over the categories.
    first_choices: NDArray[np.intp]  # A concept for each category.
    shape: NDArray[np.float64]


class Judge:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._fit = np.stack([suitability(mind, mind.members(category)) for category in CATEGORIES])

    def odds(self, looks: list[Look]) -> NDArray[np.float64]:
        """[categories, concepts], as the Patient weighs them before its personality has a say."""
        odds: NDArray[np.float64] = odds_by_turn(self._mind, looks).max(axis=0) + self._fit
        return odds

    def appraise(self, face: str, turns: int) -> Candidate:
        card = draw_face(face, self._mind.eye.card_size)
        odds = self.odds(self._mind.eye.look([turned(card, turn) for turn in range(turns)], cached=False))
        shape = np.asarray(card.resize((_THUMBNAIL, _THUMBNAIL), Image.Resampling.BOX), float).ravel()
        shape -= shape.mean()
        return Candidate(
            face, float(np.sort(odds)[:, -_READINGS:].mean()), odds.argmax(1), shape / np.linalg.norm(shape)
        )


def pick(candidates: list[Candidate], count: int = CARDS) -> list[Candidate]:
    """One by one, the best card that is unlike those chosen, in its shape and in its first choices."""
    merit = np.array([candidate.merit for candidate in candidates])
    merit = (merit - merit.mean()) / (merit.std() + 1e-9)
    choices = np.stack([candidate.first_choices for candidate in candidates])
    shapes = np.stack([candidate.shape for candidate in candidates])
    shared, likeness, chosen = np.zeros(choices.shape), np.zeros(len(candidates)), []
    for _ in range(count):
        crowding = 0.3 * (shared / MOST_FIRST_CHOICES) ** 2 + 100 * (shared >= MOST_FIRST_CHOICES)
        best = int((merit - crowding.sum(axis=1) - 8 * np.maximum(likeness - 0.6, 0)).argmax())
        chosen.append(candidates[best])
        merit[best] = -np.inf
        shared += choices == choices[best]
        likeness = np.maximum(likeness, shapes @ shapes[best])
    return chosen


def answer_sheet(mind: Mind, faces: list[str], categories: list[str], cell: int = 150) -> Image.Image:
    """Each card with its first choice in a category, turned and marked as at the reveal."""
    judge, names, columns = Judge(mind), mind.concepts(), 10
    sheet = Image.new("RGB", (columns * cell, -(-len(faces) // columns) * cell), "white")
    for number, (face, category) in enumerate(zip(faces, categories, strict=True)):
        looks = mind.look_at_card(face)
        first = int(judge.odds(looks)[CATEGORIES.index(category)].argmax())
        look = looks[int(odds_by_turn(mind, looks)[:, first].argmax())]
        left, top = number % columns * cell, number // columns * cell
        sheet.paste(highlight(look.card, look.place_of(first)).resize((cell - 14,) * 2), (left + 7, top))
        ImageDraw.Draw(sheet).text(
            (left + 7, top + cell - 16), f"{face.split(':')[1]} {names[first]}", "black", font_size=13
        )
    return sheet


def choose_deck(
    blots: Annotated[int, typer.Option(min=400, help="How many to generate and look at.")] = 2500,
    out: Annotated[Path, typer.Option(help="The deck file to write.")] = DATA_DIR / "deck.csv",
    sheet: Annotated[Path | None, typer.Option(help="Also draw the cards with their first choices.")] = None,
) -> None:
    """Choose the deck's faces. The categories on the backs stay as they are."""
    mind = ai_inkblot.load()
    judge, backs = Judge(mind), [card.category for card in load_deck()]
    faces = [blot_face(seed) for seed in range(1, blots + 1)]
    with typer.progressbar(faces, label="Upright", file=sys.stderr) as bar:
        upright = [judge.appraise(face, turns=1) for face in bar]
    with typer.progressbar(pick(upright, int(_FINALISTS * blots)), label="All turns", file=sys.stderr) as finalists:
        deck = pick([judge.appraise(candidate.face, turns=4) for candidate in finalists])
    write_csv(out, ("face", "category"), zip((card.face for card in deck), backs, strict=True))
    for category, firsts in zip(CATEGORIES, np.stack([card.first_choices for card in deck]).T, strict=True):
        counts = np.bincount(firsts)
        favourite = mind.concepts()[counts.argmax()]
        print(f"{category}: {np.count_nonzero(counts)} first choices; {favourite} on {counts.max()}")
    if sheet:
        answer_sheet(mind, [card.face for card in deck], backs).save(sheet)


if __name__ == "__main__":
    typer.run(choose_deck)
