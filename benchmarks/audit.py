"""A blind audit of 60 rounds of default play, from both sides: can the secret be guessed, and can it be seen?

`python benchmarks/audit.py FOLDER SEED` draws sheets for five viewers, each in a folder with its task. None of them
should know the drawings, or another's task. Each writes marks.txt there. `python benchmarks/audit.py FOLDER` then
scores them.

For each round, one of two viewers gets the Patient's answer and the other a random thing of the category. A
random drawing is forced on to the Patient's place in the same way, however badly it fits.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count, islice
from pathlib import Path

from PIL import Image, ImageDraw

import ai_inkblot
from ai_inkblot.cards import draw_face, turned
from ai_inkblot.drawings.library import library
from ai_inkblot.drawings.painting import painted
from ai_inkblot.games.inkblot import Reveal
from ai_inkblot.players.inkblot.self_play import Entrant, play_game
from ai_inkblot.players.solo.patient import warmth_of
from ai_inkblot.readings import category_odds
from ai_inkblot.vision.places import Place
from ai_inkblot.vision.reveal import ink_of_card

ROUNDS, SIDE, CAPTION = 60, 320, 30
TASKS = {
    "guess": "Someone sees a thing of the given category in each blot, or in a part of it. Give your three best "
    'guesses, best first, as in "7: bat, moth, eagle".',
    "word": "Can you see the named thing in the blot as it lies, in all of it or in a part? Write one of "
    '"7: at once", "7: when told" (you can point to its features) and "7: no".',
    "drawing": "Each blot is shown bare, and then with a thing drawn over it. Is that thing really there in the shape "
    'of the ink, or was it forced on? Write "7: yes" if it is there, and "7: no" if not.',
}

Cell = tuple[Sequence[Image.Image], str]


def write_sheets(folder: Path, task: str, cells: Sequence[Cell]) -> None:
    folder.mkdir(parents=True)
    (folder / "task.txt").write_text(TASKS[task])
    columns = 4 // len(cells[0][0])
    for page, start in enumerate(range(0, len(cells), 3 * columns)):
        sheet = Image.new("RGB", (4 * SIDE, 3 * (SIDE + CAPTION)), "white")
        for number, (pictures, caption) in enumerate(cells[start : start + 3 * columns]):
            left, top = number % columns * len(pictures) * SIDE, number // columns * (SIDE + CAPTION)
            for offset, picture in enumerate(pictures):
                sheet.paste(picture, (left + offset * SIDE, top))
            ImageDraw.Draw(sheet).text((left + 8, top + SIDE), f"{start + number}. {caption}", "navy", font_size=17)
        sheet.save(folder / f"sheet{page}.png")


def bare(done: Reveal) -> Image.Image:
    return turned(draw_face(done.face, SIDE), done.turn)


def forced(done: Reveal, name: str) -> Image.Image:
    fit = ink_of_card(done.face, done.turn).best_fit(library()[name], Place.parse(done.place))
    assert fit is not None
    return painted(bare(done), fit)


def decoy(done: Reveal, words: Iterable[str], chance: random.Random) -> str:
    return chance.choice([name for name in words if name != done.secret])


def draw(folder: Path, seed: int) -> None:
    mind, chance = ai_inkblot.load(corrections=False), random.Random(seed)
    games = (play_game(mind, [Entrant()] * 4, (seed, number)) for number in count())
    rounds = list(islice((done for game in games for done in game.state.history), ROUNDS))
    write_sheets(folder / "guess", "guess", [([bare(done)], done.category) for done in rounds])
    real_for = chance.sample("ab" * (ROUNDS // 2), ROUNDS)
    for viewer in "ab":
        words, drawings = [], []
        for done, real in zip(rounds, real_for, strict=True):
            odds = category_odds(mind, done.category)
            known = [name for name, its_odds in zip(mind.names, odds, strict=True) if its_odds == 0]
            word = done.secret if real == viewer else decoy(done, known, chance)
            drawn = done.secret if real == viewer else decoy(done, filter(library().get, known), chance)
            words.append(([bare(done)], word))
            drawings.append(([bare(done), forced(done, drawn)], drawn))
        write_sheets(folder / f"word-{viewer}", "word", words)
        write_sheets(folder / f"drawing-{viewer}", "drawing", drawings)
    key = [(done.secret, done.category, real) for done, real in zip(rounds, real_for, strict=True)]
    (folder / "key.json").write_text(json.dumps(key))


def marks_in(folder: Path) -> dict[int, str]:
    lines = (line.split(":") for line in (folder / "marks.txt").read_text().splitlines() if line)
    return {int(number): mark.strip() for number, mark in lines}


def score(folder: Path) -> None:
    mind, key = ai_inkblot.load(corrections=False), json.loads((folder / "key.json").read_text())
    hits = [
        [warmth_of(mind, *key[number][:2], guess.strip()) == "right" for guess in guesses.split(",")]
        for number, guesses in marks_in(folder / "guess").items()
    ]
    print(f"Of {len(hits)}, the first guess was right in {sum(each[0] for each in hits)},", end=" ")
    print(f"and one of three in {sum(map(any, hits))}")
    for task in ("word", "drawing"):
        tallies = {True: Counter[str](), False: Counter[str]()}
        for viewer in "ab":
            for number, mark in marks_in(folder / f"{task}-{viewer}").items():
                tallies[key[number][2] == viewer][mark] += 1
        print(f"Given the {task}: the Patient's {dict(tallies[True])}; a random one {dict(tallies[False])}")


if __name__ == "__main__":
    draw(Path(sys.argv[1]), int(sys.argv[2])) if sys.argv[2:] else score(Path(sys.argv[1]))
