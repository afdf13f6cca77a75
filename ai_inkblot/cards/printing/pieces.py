"""What is drawn on the cards, the tokens and the slips. Each drawing has its origin in the middle."""

import io
from functools import partial

from reportlab.lib.units import inch, mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from ai_inkblot.cards.deck import draw_face
from ai_inkblot.cards.printing.sheets import Drawing, Duplex, Piece

_DOTS_PER_INCH = 300
_MOST_PIXELS = 1200  # The generator has no finer detail than this.
_PLAYERS = _POINTS = 10


def face(name: str, canvas: Canvas, side: float, _: float) -> None:
    pixels = min(round(side / inch * _DOTS_PER_INCH), _MOST_PIXELS)
    draw_face(name, pixels).save(jpeg := io.BytesIO(), "JPEG", quality=85, optimize=True)
    jpeg.seek(0)
    canvas.drawImage(ImageReader(jpeg), -side / 2, -side / 2, side, side)


def back(category: str, number: int, canvas: Canvas, side: float, _: float) -> None:
    """Nothing comes near the edge, where a printer's drift would show."""
    canvas.setLineWidth(side / 250)
    canvas.roundRect(-0.35 * side, -0.35 * side, 0.7 * side, 0.7 * side, 0.04 * side)
    _words(canvas, category.title().split(), "Times-Bold", 0.14 * side, 0.62 * side)
    canvas.setFillGray(0.35)
    canvas.setFont("Times-Roman", 0.035 * side)
    canvas.drawCentredString(0, -0.31 * side, str(number))
    canvas.setFont("Times-Italic", 0.06 * side)
    for _ in range(4):  # The stack lies in the middle of the table, and is read from every side.
        canvas.drawCentredString(0, -0.415 * side, category)
        canvas.rotate(90)


def tokens(duplex: Duplex) -> list[Piece]:
    top = duplex.height / 2 + 124 * mm
    large: list[Drawing] = [partial(_disc, ["I know", "it!"], True), partial(_disc, ["Patient"], False), _bottom_marker]
    boxes = duplex.block(3, 1, 60 * mm, 60 * mm, top)
    cubes = duplex.block(10, 4, 18 * mm, 18 * mm, top - 66 * mm)
    (scores,) = duplex.block(1, 1, 180 * mm, 104 * mm, top - 144 * mm)
    return [
        *(Piece(box, drawing, drawing) for box, drawing in zip(boxes, large, strict=True)),
        *(Piece(box, _cube, _cube) for box in cubes),
        Piece(scores, _scores, _scores),
    ]


def slips(duplex: Duplex) -> list[Piece]:
    """Their backs are bare, so that shuffled guesses look alike."""
    boxes = duplex.block(3, 9, 60 * mm, 28 * mm, duplex.height / 2 + 126 * mm)
    return [
        Piece(box, partial(_slip, "Patient: I see..." if place < 6 else "Doctor: my guess is..."), None)
        for place, box in enumerate(boxes)
    ]


def _words(canvas: Canvas, lines: list[str], font: str, size: float, room: float) -> None:
    widest = max((canvas.stringWidth(line, font, size) for line in lines), default=0)
    size *= room / max(room, widest)
    canvas.setFont(font, size)
    for place, line in enumerate(lines):
        canvas.drawCentredString(0, ((len(lines) - 1) / 2 - place) * 1.1 * size - 0.3 * size, line)


def _disc(lines: list[str], is_dark: bool, canvas: Canvas, side: float, _: float) -> None:
    canvas.setLineWidth(1.5)
    canvas.circle(0, 0, 0.43 * side, fill=is_dark)
    canvas.setFillGray(is_dark)
    canvas.setStrokeGray(is_dark)
    canvas.setLineWidth(0.6)
    canvas.circle(0, 0, 0.395 * side)
    _words(canvas, lines, "Times-BoldItalic", 0.2 * side, 0.66 * side)


def _bottom_marker(canvas: Canvas, side: float, _: float) -> None:
    _polygon(canvas, [(0, 0.38), (0.26, 0.08), (-0.26, 0.08)], side, 0)
    canvas.translate(0, -0.16 * side)
    _words(canvas, ["This side is", "the bottom"], "Times-BoldItalic", 0.14 * side, 0.8 * side)


def _cube(canvas: Canvas, side: float, _: float) -> None:
    _polygon(canvas, [(0, 0), (0.87, 0.5), (0, 1), (-0.87, 0.5)], 0.33 * side, 0.85)
    _polygon(canvas, [(0, 0), (-0.87, 0.5), (-0.87, -0.5), (0, -1)], 0.33 * side, 0.5)
    _polygon(canvas, [(0, 0), (0.87, 0.5), (0.87, -0.5), (0, -1)], 0.33 * side, 0.15)


def _polygon(canvas: Canvas, corners: list[tuple[float, float]], scale: float, grey: float) -> None:
    path = canvas.beginPath()
    for place, (x, y) in enumerate(corners):
        (path.lineTo if place else path.moveTo)(x * scale, y * scale)
    path.close()
    canvas.setFillGray(grey)
    canvas.drawPath(path, stroke=False, fill=True)


def _scores(canvas: Canvas, width: float, height: float) -> None:
    left, top, row = -width / 2 + 6 * mm, height / 2 - 14 * mm, 8.4 * mm
    boxes = [left + (48 + 10 * point) * mm for point in range(_POINTS + 1)]
    canvas.setLineWidth(0.4)
    canvas.grid([left, *boxes, -left], [top - player * row for player in range(_PLAYERS + 1)])
    canvas.setFont("Times-Bold", 12)
    canvas.drawString(left, top + 2.5 * mm, "Scores")
    for point, x in enumerate(boxes[:-1], 1):
        canvas.drawCentredString(x + 5 * mm, top + 2.5 * mm, str(point))
    canvas.drawCentredString((boxes[-1] - left) / 2, top + 2.5 * mm, "Total")


def _slip(prompt: str, canvas: Canvas, width: float, height: float) -> None:
    canvas.setFont("Times-Italic", 10)
    canvas.drawString(-width / 2 + 4 * mm, height / 2 - 6 * mm, prompt)
    canvas.setLineWidth(0.3)
    canvas.line(-width / 2 + 4 * mm, -height / 2 + 5 * mm, width / 2 - 4 * mm, -height / 2 + 5 * mm)
