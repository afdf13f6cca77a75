"""Cards and panels as terminals receive them."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image
from rich.cells import cell_len

from ai_inkblot.cli.inkblot import scenes
from ai_inkblot.cli.options import Graphics
from ai_inkblot.cli.terminal.graphics import detect, escape_code
from ai_inkblot.cli.terminal.layout import card_box, panel_rows
from ai_inkblot.cli.terminal.pictures import Picture, half_blocks
from ai_inkblot.cli.terminal.text import line, wrap
from tests.games.inkblot_tables import ask, started

PICTURE = Picture("ink1:7", 1)


def texts(rows):
    return ["".join(text for _, text in row) for row in rows]


@pytest.mark.parametrize(
    ("environ", "has_sixel", "protocol"),
    [
        ({"TERM": "xterm-kitty"}, False, "kitty"),
        ({"TERM": "xterm-kitty", "TMUX": "1"}, True, "blocks"),
        ({"TERM": "screen-256color", "LC_TERMINAL": "iTerm2"}, True, "blocks"),
        ({"TERM_PROGRAM": "iTerm.app"}, True, "iterm"),
        ({"TERM": "foot"}, False, "sixel"),
        ({"TERM": "xterm"}, True, "sixel"),
        ({"TERM": "xterm", "SSH_CONNECTION": "1"}, True, "blocks"),
        ({}, False, "blocks"),
    ],
)
def test_choosing_graphics(environ, has_sixel, protocol):
    assert detect(environ, lambda: has_sixel) == protocol


@pytest.mark.parametrize(
    ("protocol", "payload"), [(Graphics.KITTY, r";([^\x1b]{1,4096})\x1b"), (Graphics.ITERM, ":(.*)\a")]
)
def test_png_protocols_carry_the_picture(protocol, payload):
    image = PICTURE.image(300)
    data = "".join(re.findall(payload, escape_code(protocol, image, 44, 22)))
    assert Image.open(io.BytesIO(base64.b64decode(data))).tobytes() == image.tobytes()


def test_sixel_carries_the_picture():
    image = PICTURE.image(120)
    code = re.sub(r"!(\d+)(.)", lambda run: run[2] * int(run[1]), escape_code(Graphics.SIXEL, image, 12, 6))
    greys = {number: int(red) * 2.55 for number, red in re.findall(r"#(\d+);2;(\d+)", code)}
    decoded = np.full((120, 120), -255.0)
    for band, layers in enumerate(code.split("-")):
        for number, sixels in re.findall(r"#(\d+)([?-~]+)", layers):
            for bit in range(6):
                decoded[6 * band + bit, [x for x, c in enumerate(sixels) if ord(c) - 63 >> bit & 1]] = greys[number]
    assert np.abs(decoded - np.asarray(image)).max() < 16


def test_half_blocks_paint_both_pixels_of_every_cell():
    rows = half_blocks(PICTURE, 44, 22)
    upper = [[int(style[-2:], 16) for style, _ in row] for row in rows]
    lower = [[int(style[1:3], 16) for style, _ in row] for row in rows]
    expected = np.asarray(PICTURE.close_up(44, 44), dtype=int)
    assert np.abs(expected[::2] - upper).max() < 8 and np.abs(expected[1::2] - lower).max() < 8
    assert set("".join(texts(half_blocks(PICTURE, 44, 22, has_colour=False)))) == set(" ▄▀█")


def test_the_card_takes_the_whole_height_of_a_standard_terminal():
    assert card_box(80, 22) == (44, 22)


def test_wrapping_counts_cells_and_disarms_escape_codes():
    assert texts(wrap([line("ab 蝙蝠蝙蝠蝙 \x1bc", hang=2)], 8)) == ["ab 蝙蝠", "  蝙蝠蝙", "  c"]


@pytest.mark.parametrize(("width", "height"), [(34, 22), (24, 10), (72, 50), (12, 2)])
def test_a_long_history_fits_and_scrolls(width, height):
    table = started(seats=10)
    for seat in [*range(1, 10)] * 5:
        ask(table, seat, yes=table.view().turns > 0)
    scene, footer = scenes.table(table.view()), [line("Your turn.")]
    newest, oldest = (texts(panel_rows(scene, footer, width, height, scroll)[0]) for scroll in (0, -999))
    for rows in (newest, oldest):
        assert len(rows) == height and max(map(cell_len, rows)) <= width and rows[-1] == "Your turn."
    if height > 20:
        assert "no  Can it fly?" in oldest and "no  Can it fly?" not in newest
