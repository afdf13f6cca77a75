"""Whether a blind viewer can name the drawings.

`python benchmarks/drawings.py FOLDER --draw` writes numbered sheets of them, shuffled. Viewers write files named
names-*.txt there, with lines such as "7: teapot". `python benchmarks/drawings.py FOLDER` then lists the misses.
"""

import json
import random
import sys
from pathlib import Path

from PIL import Image, ImageDraw

import ai_inkblot
from ai_inkblot.drawings.library import library
from ai_inkblot.training.drawing_sheet import portrait

COLUMNS, ROWS, SIDE = 6, 5, 210


def draw(folder: Path) -> None:
    drawings = [drawing for some in library().values() for drawing in some]
    random.Random(0).shuffle(drawings)
    folder.mkdir(parents=True)
    for page, start in enumerate(range(0, len(drawings), COLUMNS * ROWS), 1):
        sheet = Image.new("RGB", (COLUMNS * SIDE, ROWS * SIDE), "white")
        for cell, drawing in enumerate(drawings[start : start + COLUMNS * ROWS]):
            left, top = cell % COLUMNS * SIDE, cell // COLUMNS * SIDE
            sheet.paste(portrait(drawing, SIDE - 16)[0], (left + 16, top + 16))
            ImageDraw.Draw(sheet).text((left + 4, top + 2), str(start + cell), "navy", font_size=17)
        sheet.save(folder / f"sheet{page:02}.png")
    folder.with_suffix(".json").write_text(json.dumps([drawing.name for drawing in drawings]))


def score(folder: Path) -> None:
    mind, key = ai_inkblot.load(corrections=False), json.loads(folder.with_suffix(".json").read_text())
    lines = [line.split(":") for path in folder.glob("names-*.txt") for line in path.read_text().splitlines() if line]
    said = [(key[int(number)], text.strip()) for number, text in lines]
    misses = [(name, text) for name, text in said if name not in text and mind.closeness(name, text) < 0.9]
    print("; ".join(f"{name}: {text}" for name, text in sorted(misses)))
    print(f"Named by its own name or a synonym: {len(said) - len(misses)} of {len(said)}")


if __name__ == "__main__":
    (draw if "--draw" in sys.argv else score)(Path(sys.argv[1]))
