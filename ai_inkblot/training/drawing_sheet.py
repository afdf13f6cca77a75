"""Shows a file of drawings: `python -m ai_inkblot.training.drawing_sheet FILE OUT.png`."""

from pathlib import Path
from typing import Annotated

import typer
from PIL import Image, ImageDraw, ImageOps

from ai_inkblot.drawings.library import Drawing, read_drawings
from ai_inkblot.drawings.pen import coloured, silhouette

_COLUMNS, _ROWS = 4, 4
_SIDE = 240
_SHADOW = 110
_SHARPNESS = 3


def portrait(drawing: Drawing, size: int) -> tuple[Image.Image, Image.Image]:
    """The drawing in colour, and its silhouette."""
    large = _SHARPNESS * size
    marks = drawing.moved(lambda points: (points + 5 + 5j) * large / 110)
    picture = Image.new("RGBA", (large, large), "white")
    picture.alpha_composite(coloured(marks, picture.size, max(large // 180, 1)))
    shadow = ImageOps.invert(silhouette(marks, picture.size))
    return picture.reduce(_SHARPNESS), shadow.reduce(_SHARPNESS)


def drawing_sheet(
    file: Path,
    out: Path,
    only: Annotated[str, typer.Option(help="Names parted by commas.")] = "",
) -> None:
    """Draw each drawing beside its silhouette, 16 to a page."""
    wanted = [name.strip() for name in only.split(",")]
    drawings = [drawing for drawing in read_drawings(file) if not only or drawing.name in wanted]
    for page, start in enumerate(range(0, len(drawings), _COLUMNS * _ROWS), 1):
        sheet = Image.new("RGB", (_COLUMNS * (_SIDE + _SHADOW), _ROWS * (_SIDE + 20)), "white")
        for number, drawing in enumerate(drawings[start : start + _COLUMNS * _ROWS]):
            left, top = number % _COLUMNS * (_SIDE + _SHADOW), number // _COLUMNS * (_SIDE + 20)
            picture, shadow = portrait(drawing, _SIDE)
            sheet.paste(picture, (left, top + 20))
            sheet.paste(shadow.resize((_SHADOW, _SHADOW)), (left + _SIDE, top + 80))
            label = f"{drawing.name}, {drawing.view}"
            ImageDraw.Draw(sheet).text((left + 6, top + 2), label, "navy", font_size=16)
        path = out.with_stem(f"{out.stem}-{page}")
        sheet.save(path)
        print(path)


if __name__ == "__main__":
    typer.run(drawing_sheet)
