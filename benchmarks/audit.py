"""A blind audit of the AI Patient's answers.

`python benchmarks/audit.py FOLDER SEED` draws 60 rounds of default play for two viewers. For each round one of them
gets the real answer and the other a random one from the category. Each viewer writes a/marks.txt or b/marks.txt, with
lines such as "7: at once", "8: when shown" and "9: no". `python benchmarks/audit.py FOLDER` then scores them.
"""

import json
import random
import sys
from collections import Counter
from itertools import count, islice
from pathlib import Path

from PIL import Image, ImageDraw

import ai_inkblot
from ai_inkblot.cards import draw_face, turned
from ai_inkblot.players.inkblot.self_play import Entrant, play_game
from ai_inkblot.players.inkblot.sightings import category_odds

ROUNDS, SIDE = 60, 290


def draw(folder: Path, seed: int) -> None:
    mind, chance, key = ai_inkblot.load(), random.Random(seed), {}
    games = (play_game(mind, [Entrant()] * 4, (seed, number)) for number in count())
    rounds = list(islice((done for game in games for done in game.state.history), ROUNDS))
    real_for = chance.sample("ab" * (ROUNDS // 2), ROUNDS)
    for viewer in "ab":
        (folder / viewer).mkdir(parents=True)
        sheets = [Image.new("RGB", (4 * SIDE, 3 * (SIDE + 30)), "white") for _ in range(ROUNDS // 12)]
        for number, done in enumerate(rounds):
            others = [
                name for name, odds in zip(mind.names, category_odds(mind, done.category), strict=True) if odds == 0
            ]
            key[f"{viewer}{number}"] = is_real = real_for[number] == viewer
            answer = done.secret if is_real else chance.choice([name for name in others if name != done.secret])
            sheet, left, top = sheets[number // 12], number % 4 * SIDE, number % 12 // 4 * (SIDE + 30)
            sheet.paste(turned(draw_face(done.face, SIDE), done.turn), (left, top))
            caption = f"{number}. {done.category}: {answer}"
            ImageDraw.Draw(sheet).text((left + 8, top + SIDE - 4), caption, "navy", font_size=16)
        for number, sheet in enumerate(sheets):
            sheet.save(folder / viewer / f"sheet{number}.png")
    (folder / "key.json").write_text(json.dumps(key))


def score(folder: Path) -> None:
    key, marks = json.loads((folder / "key.json").read_text()), Counter()
    for viewer in "ab":
        for line in (folder / viewer / "marks.txt").read_text().splitlines():
            number, mark = line.split(":")
            marks[key[viewer + number.strip()], mark.strip()] += 1
    for is_real, name in ((True, "The Patient's answers"), (False, "Random answers")):
        print(f"{name}: {', '.join(f'{marks[is_real, mark]} {mark}' for mark in ('at once', 'when shown', 'no'))}")


if __name__ == "__main__":
    draw(Path(sys.argv[1]), int(sys.argv[2])) if sys.argv[2:] else score(Path(sys.argv[1]))
