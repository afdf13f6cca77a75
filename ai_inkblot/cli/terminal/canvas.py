"""The card's corner of a full screen."""

import os

from prompt_toolkit.output import ColorDepth, Output

from ai_inkblot.cli.options import Graphics
from ai_inkblot.cli.terminal import graphics
from ai_inkblot.cli.terminal.layout import Rows, card_box
from ai_inkblot.cli.terminal.pictures import Picture, half_blocks

_MOST_PIXELS = 768  # Kitty and iTerm scale the picture themselves, and more would slow the first card.


def colour_depth() -> ColorDepth:
    is_true = os.environ.get("COLORTERM") in ("truecolor", "24bit")
    return ColorDepth.from_env() or (ColorDepth.TRUE_COLOR if is_true else ColorDepth.DEPTH_8_BIT)


class Canvas:
    """Half blocks are text like any other. A real picture is painted over cells that the text leaves blank."""

    def __init__(self, protocol: Graphics, output: Output) -> None:
        self._protocol = protocol
        self._output = output
        self._wanted: tuple[Picture, int, int, object] | None = None
        self._painted: tuple[Picture, int, int, object] | None = None

    def place(self, picture: Picture | None, columns: int, rows: int) -> tuple[Rows, int]:
        """The card's rows of text and its width, in a space of that size. Call before the text is drawn."""
        is_text = self._protocol is Graphics.BLOCKS
        cell_width, cell_height = (None if is_text else graphics.cell_size()) or graphics.USUAL_CELL
        width, height = card_box(columns, rows, cell_height / cell_width) if picture else (0, 0)
        self._wanted = (picture, width, height, (columns, rows)) if picture and height and not is_text else None
        if self._wanted != self._painted:
            self.erase()
        if picture and height and is_text:
            return half_blocks(picture, width, height, colour_depth() is not ColorDepth.MONOCHROME), width
        return [], width

    def paint(self) -> None:
        """Call after the text is drawn."""
        if self._wanted and self._wanted != self._painted:
            picture, width, height, _ = self._painted = self._wanted
            cell_width, cell_height = graphics.cell_size() or graphics.USUAL_CELL
            size = min(width * cell_width, height * cell_height)
            image = picture.image(min(size, _MOST_PIXELS))
            if self._protocol is Graphics.SIXEL:
                image = image.resize((size, size))
            self._at_corner(graphics.escape_code(self._protocol, image, width, height))

    def erase(self) -> None:
        if self._painted:
            _, width, height, _ = self._painted
            blanks = "".join(f"\x1b[{row + 1}H\x1b[{width}X" for row in range(height))
            self._at_corner(graphics.KITTY_ERASE if self._protocol is Graphics.KITTY else blanks)
            self._painted = None

    def _at_corner(self, code: str) -> None:
        self._output.write_raw(f"\x1b7\x1b[H{code}\x1b8")
        self._output.flush()
