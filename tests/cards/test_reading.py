import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from ai_inkblot.cards import ImageError, read_blot
from ai_inkblot.cards.chance import Chance
from ai_inkblot.cards.fields import clouds, resampled


def ink_box(image):
    return ImageChops.invert(image).getbbox()


def with_margins(blot):
    page = Image.new("L", (1700, 1100), 255)
    page.paste(blot, (1100, 150))
    return page


def with_dust(blot):
    page = with_margins(blot)
    page.paste(0, (100, 900, 104, 904))
    return page


def under_a_lamp(blot):
    y, x = np.mgrid[-1:1:400j, -1:1:400j]
    light = 0.92 - 0.15 * (x - 0.3) ** 2 - 0.1 * y**2
    return Image.fromarray((np.asarray(blot)[..., None] * light[..., None] * (1, 0.93, 0.8)).astype(np.uint8))


CHANGES = {
    "red ink": lambda blot: ImageOps.colorize(blot, "red", "white"),
    "yellow ink": lambda blot: ImageOps.colorize(blot, "yellow", "white"),
    "faded ink": lambda blot: ImageOps.colorize(blot, "#999", "white"),
    "blue on cream": lambda blot: ImageOps.colorize(blot, "navy", "#f0e0b8"),
    "yellow paper": lambda blot: ImageOps.colorize(blot, "black", "#ffe805"),
    "grey paper": lambda blot: ImageOps.colorize(blot, "black", "#888"),
    "white on black": ImageOps.invert,
    "chalk on a board": lambda blot: ImageOps.colorize(blot, "#eee", "#1d3a2a"),
    "lamp": under_a_lamp,
    "wide margins": with_margins,
    "dust": with_dust,
    "no margins": lambda blot: blot.crop(ink_box(blot)),
    "scanner's edge": lambda blot: ImageOps.expand(blot, 3, 0),
    "large": lambda blot: blot.resize((2400, 2400)),
    "read already": lambda blot: read_blot(blot, 300),
}


@pytest.mark.parametrize("change", CHANGES)
def test_ink_paper_and_margins_do_not_change_the_reading(change, blot, difference):
    changed = CHANGES[change](blot)
    assert difference(blot, changed) < 4
    assert read_blot(changed, 64).getpixel((4, 32)) == read_blot(blot, 64).getpixel((4, 32))


@pytest.mark.parametrize(
    "scene",
    [
        {},
        {"table": (20, 20, 20), "grain": 2},
        {"table": (200, 180, 140), "grain": 8},
        {"table": (252, 252, 252), "grain": 1},
        {"table": (150, 150, 150), "grain": 50},
        {"spin": -35, "distance": 2},
        {"tilt": 40},
        {"distance": 3.3},
        {"shadow": 0.35},
        {"shift": 0.52},
        {"distance": 1.0, "spin": 12, "tilt": 10},
        {"distance": 0.95, "spin": 2, "tilt": 0},
    ],
    ids=str,
)
def test_a_photographed_card_is_found(scene, blot, photograph, difference):
    assert difference(blot, photograph(ImageOps.expand(blot, 20, 255), **scene)) < 12  # A missed card is over 50.


@pytest.mark.parametrize(("table", "paper"), [("black", "white"), ("white", "#e8dcc0"), ("#553311", "#eee")])
def test_a_scanned_card_is_found_on_a_plain_ground(table, paper, blot, difference):
    card = ImageOps.colorize(ImageOps.expand(blot, (120, 20), 255), "black", paper)
    assert difference(blot, ImageOps.expand(card, 90, table)) < 5


def pattern(seed):
    return resampled(clouds(Chance(seed, "test"), 3 + seed % 4, 3 + seed % 4, 2 + seed % 5, 0.55), 184, 184)


def likeness_to_whole(picture):
    return np.corrcoef(np.asarray(read_blot(picture, 200))[8:-8, 8:-8].ravel(), np.asarray(picture).ravel())[0, 1]


@pytest.mark.parametrize("black", [0.4, 0.6, 0.85])
def test_a_pattern_that_is_ink_to_its_edges_is_kept_whole(black):
    for seed in range(30):
        field = pattern(seed)
        picture = Image.fromarray(field > np.quantile(field, black)).convert("L")
        assert likeness_to_whole(picture) > 0.99, seed


def test_a_cloudy_pattern_is_not_taken_for_uneven_light():
    for seed in range(30):
        assert likeness_to_whole(Image.fromarray(np.clip(128 + 50 * pattern(seed), 0, 255).astype(np.uint8))) > 0.9, (
            seed
        )


@pytest.mark.parametrize("has_spot", [False, True])
def test_black_that_does_not_run_all_round_is_ink(has_spot):
    picture = Image.new("L", (184, 184), 0)
    picture.paste(255, (70, 0, 184, 184))
    if has_spot:
        ImageDraw.Draw(picture).ellipse((85, 70, 125, 110), fill=0)
    assert likeness_to_whole(picture) > 0.99


@pytest.mark.parametrize(("spot", "is_inverted"), [((85, 80, 105, 100), True), ((60, 60, 125, 125), False)])
def test_a_white_disc_on_black_is_a_figure_unless_it_is_paper_with_a_blot_on_it(spot, is_inverted):
    picture = Image.new("L", (184, 184), 0)
    ImageDraw.Draw(picture).ellipse((20, 20, 164, 164), fill=255)
    ImageDraw.Draw(picture).ellipse(spot, fill=0)
    assert (read_blot(picture, 200).getpixel((100, 45)) < 128) == is_inverted


def test_a_silhouette_is_centred_unharmed_and_unstretched():
    frame = Image.new("L", (184, 92), 0)
    frame.paste(255, (30, 15, 150, 77))
    frame.paste(0, (70, 30, 100, 60))
    reading = read_blot(ImageOps.expand(frame, (10, 200, 90, 40), 255), 200)
    assert (reading.mode, reading.size, ink_box(reading)) == ("L", (200, 200), (8, 54, 192, 146))
    assert reading.crop(ink_box(reading)).tobytes() == frame.tobytes()


BLANKS = {
    "white": lambda: Image.new("RGB", (300, 200), "white"),
    "black": lambda: Image.new("L", (300, 200)),
    "yellow": lambda: Image.new("RGB", (300, 200), "yellow"),
    "clear": lambda: Image.new("RGBA", (300, 200)),
    "one pixel": lambda: Image.new("1", (1, 1)),
    "lamp": lambda: under_a_lamp(Image.new("L", (400, 400), 255)),
    "grainy": lambda: Image.fromarray(np.random.default_rng(0).normal(220, 4, (300, 300, 3)).astype(np.uint8)),
}


@pytest.mark.parametrize("kind", BLANKS)
def test_a_blank_file_is_named(kind, tmp_path):
    BLANKS[kind]().save(tmp_path / "empty.png")
    with pytest.raises(ImageError, match=r"empty\.png is blank"):
        read_blot(tmp_path / "empty.png", 64)


@pytest.mark.parametrize("shape", [(2, 2), (1, 900), (900, 3), (17, 17)])
def test_an_odd_shape_is_still_read(shape):
    stripes = (np.arange(shape[0] * shape[1]).reshape(shape) % 4 * 80).astype(np.uint8)
    assert read_blot(Image.fromarray(stripes), 32).getextrema()[0] < 255


@pytest.mark.parametrize("size", [1, 2, 13, 45, 1025])
def test_a_reading_has_exactly_the_size_asked_for(size, blot):
    for picture in (blot, blot.resize((400, 9)), blot.resize((33, 400))):
        assert read_blot(picture, size).size == (size, size)
