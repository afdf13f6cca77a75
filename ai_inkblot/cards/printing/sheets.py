"""Where things lie on the two sides of a sheet. Lengths are in points, from the bottom left corner."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

Drawing = Callable[[Canvas, float, float], None]
"""Fills a width and a height, round an origin in the middle."""

_MARGIN = 9 * mm  # What home printers cannot reach, and room for the cut marks.


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Piece(NamedTuple):
    box: Box
    front: Drawing
    back: Drawing | None


class Duplex(NamedTuple):
    """Adds sheets to a PDF, each as an odd page and the even page that is printed behind it."""

    canvas: Canvas
    width: float
    height: float
    flip: str
    shift: tuple[float, float]

    def grid(self, width: float, height: float) -> list[Box]:
        """As many boxes as fit, in reading order. They touch, so that one cut serves two."""
        columns, rows = int((self.width - 2 * _MARGIN) // width), int((self.height - 2 * _MARGIN) // height)
        return self.block(columns, rows, width, height, (self.height + rows * height) / 2)

    def block(self, columns: int, rows: int, width: float, height: float, top: float) -> list[Box]:
        left = (self.width - columns * width) / 2
        return [
            Box(left + column * width, top - (row + 1) * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]

    def add(self, caption: str, pieces: Sequence[Piece], *, outlined: bool) -> None:
        for piece in pieces:
            self._draw(piece.front, piece.box)
        self._mark_cuts([piece.box for piece in pieces], outlined)
        self.canvas.setFont("Times-Italic", 7)
        self.canvas.drawString(min(piece.box.x for piece in pieces) + 2 * mm, 6 * mm, caption)
        self.canvas.showPage()
        self.turn_over()
        for box, _, back in pieces:
            if back:
                self._draw(back, box._replace(x=self.width - box.x - box.width))
        self.canvas.showPage()

    def turn_over(self) -> None:
        """Starts a back, on which what is at x on the front lies at `width - x`, whichever way the paper is turned."""
        if self.flip == "short":
            self.canvas.translate(self.width, self.height)
            self.canvas.rotate(180)
        self.canvas.translate(*self.shift)

    def _draw(self, drawing: Drawing, box: Box) -> None:
        self.canvas.saveState()
        self.canvas.translate(box.x + box.width / 2, box.y + box.height / 2)
        drawing(self.canvas, box.width, box.height)
        self.canvas.restoreState()

    def _mark_cuts(self, boxes: Sequence[Box], outlined: bool) -> None:
        """Cards get no outline, since a cut that strayed from it would mark one side as the bottom."""
        canvas = self.canvas
        canvas.setLineWidth(0.3)
        canvas.setStrokeGray(0.5)
        if outlined:
            for box in boxes:
                canvas.rect(*box)
            return
        corners = sorted(
            {(box.x + i * box.width, box.y + j * box.height) for box in boxes for i in (0, 1) for j in (0, 1)}
        )
        for x, y in corners:
            canvas.lines([(x - mm, y, x + mm, y), (x, y - mm, x, y + mm)])
        across, up = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
        near, far = 1.5 * mm, 6 * mm
        canvas.setStrokeGray(0)
        for x in across:
            canvas.lines([(x, up[0] - near, x, up[0] - far), (x, up[-1] + near, x, up[-1] + far)])
        for y in up:
            canvas.lines([(across[0] - near, y, across[0] - far, y), (across[-1] + near, y, across[-1] + far, y)])
