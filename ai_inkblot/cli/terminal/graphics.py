"""Real pictures in the terminals that can show them: finding the protocol, and speaking it."""

import base64
import io
import os
import re
import struct
import sys
from collections.abc import Callable, Mapping

import numpy as np
from PIL import Image

from ai_inkblot.cli.options import Graphics

KITTY_ERASE = "\x1b_Ga=d,d=A,q=2\x1b\\"
USUAL_CELL = (10, 20)
_KITTY_CHUNK = 4096
_SIXEL_COLOURS = 32
_REPLY_SECONDS = 0.15


def detect(environ: Mapping[str, str], reports_sixel: Callable[[], bool]) -> Graphics:
    term, program = environ.get("TERM", ""), environ.get("TERM_PROGRAM", "")
    # A multiplexer inherits the outer terminal's variables, but does not pass its pictures on.
    if {"TMUX", "STY", "ZELLIJ"} & environ.keys() or term.startswith(("tmux", "screen")):
        return Graphics.BLOCKS
    if term in ("xterm-kitty", "xterm-ghostty"):
        return Graphics.KITTY
    if program in ("iTerm.app", "WezTerm", "mintty") or (not program and environ.get("LC_TERMINAL") == "iTerm2"):
        return Graphics.ITERM
    # Over a slow link the terminal's reply would come late, and be taken for typing.
    if term.startswith(("foot", "mlterm")) or ("SSH_CONNECTION" not in environ and reports_sixel()):
        return Graphics.SIXEL
    return Graphics.BLOCKS


def reports_sixel() -> bool:
    """Ask the terminal for its device attributes, among which 4 means sixel."""
    if sys.platform == "win32" or cell_size() is None:
        return False
    import select
    import termios
    import tty

    keyboard = sys.stdin.fileno()
    before, reply = termios.tcgetattr(keyboard), b""
    try:
        tty.setcbreak(keyboard)
        print("\x1b[c", end="", flush=True)
        while not reply.endswith(b"c") and select.select([keyboard], [], [], _REPLY_SECONDS)[0]:
            reply += os.read(keyboard, 64) or b"c"
    finally:
        termios.tcsetattr(keyboard, termios.TCSANOW, before)
    return re.search(rb"\[\?[\d;]*;4[;c]", reply) is not None


def cell_size() -> tuple[int, int] | None:
    """A character's width and height in pixels, if the terminal tells."""
    if sys.platform == "win32":
        return None
    import fcntl
    import termios

    try:
        rows, columns, width, height = struct.unpack("4H", fcntl.ioctl(sys.stdout, termios.TIOCGWINSZ, bytes(8)))
    except OSError:
        return None
    return (width // columns, height // rows) if 0 < columns <= width and 0 < rows <= height else None


def escape_code(protocol: Graphics, image: Image.Image, columns: int, rows: int) -> str:
    """Draws the image at the cursor, in a box of that many cells. Sixel draws it pixel for pixel."""
    if protocol is Graphics.SIXEL:
        return _sixel(image)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    data = base64.b64encode(png.getvalue()).decode()
    if protocol is Graphics.ITERM:
        return f"\x1b]1337;File=inline=1;size={png.tell()};width={columns};height={rows}:{data}\a"
    codes = []
    for start in range(0, len(data), _KITTY_CHUNK):
        end = start + _KITTY_CHUNK
        first = f"a=T,f=100,C=1,c={columns},r={rows}," if start == 0 else ""
        codes.append(f"\x1b_G{first}q=2,m={int(end < len(data))};{data[start:end]}\x1b\\")
    return "".join(codes)


def _sixel(image: Image.Image) -> str:
    height = image.height - image.height % 6  # Whole bands only: a part band would spill into the row below.
    indexed = (
        image.convert("RGB").crop((0, 0, image.width, height)).quantize(_SIXEL_COLOURS, Image.Quantize.MAXCOVERAGE)
    )
    palette = np.reshape(indexed.getpalette() or [], (-1, 3)) * 100 // 255
    colours = "".join(f"#{number};2;{red};{green};{blue}" for number, (red, green, blue) in enumerate(palette))
    bands = []
    for band in np.asarray(indexed).reshape(-1, 6, image.width):
        layers = []
        for colour in np.unique(band):
            sixels = (np.packbits(band == colour, axis=0, bitorder="little") + 63).tobytes().decode().rstrip("?")
            layers.append(f"#{colour}" + re.sub(r"(.)\1{3,}", lambda run: f"!{len(run[0])}{run[1]}", sixels))
        bands.append("$".join(layers))
    return f'\x1bP0;1q"1;1;{image.width};{height}{colours}{"-".join(bands)}\x1b\\'
