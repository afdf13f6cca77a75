import numpy as np
import pytest
from PIL import Image, ImageDraw

from ai_inkblot.cards import draw_face, make_blot, turned
from ai_inkblot.language import PictureQuestion
from ai_inkblot.vision.places import Place, highlight
from ai_inkblot.vision.reveal import shown_card
from ai_inkblot.vision.sighting import geometry_says
from ai_inkblot.vision.views import views_of

PAIR = Place("pair", (0.1, 0.05, 0.4, 0.35))


def ring():
    card = Image.new("L", (192, 192), 255)
    ImageDraw.Draw(card).ellipse((30, 20, 161, 171), outline=0, width=30)
    return card


def test_every_place_survives_as_its_code():
    for seed in range(12):
        for view in views_of(turned(make_blot(seed, 192), seed), 64):
            assert Place.parse(view.place.code) == view.place
            assert view.picture.getextrema()[0] < 128


@pytest.mark.parametrize("code", [None, "", "pair:1,1,0,0", "pair:nan,0,1,1", "moon:0,0,1,1"])
def test_a_strange_code_means_the_whole_card(code):
    assert Place.parse(code) == Place()


def test_a_folded_blot_is_a_pair_upright_and_a_reflection_on_its_side():
    blot = make_blot(14, 192)
    assert [views_of(turned(blot, turn), 64)[1].place.kind for turn in range(4)] == ["pair", "reflected"] * 2


def test_a_picture_that_is_mostly_ink_is_not_taken_for_a_folded_one():
    cells = np.random.default_rng(0).random((16, 16)) > 0.85
    picture = Image.fromarray(cells).convert("L").resize((192, 192), Image.Resampling.NEAREST)
    assert {view.place.kind for view in views_of(picture, 64)}.isdisjoint({"pair", "reflected"})


def test_the_hole_in_a_ring_is_seen_as_a_shape_and_marked():
    (hole,) = [view for view in views_of(ring(), 64) if view.place.kind == "white"]
    assert (hole.picture.getpixel((32, 32)), hole.picture.getpixel((2, 2))) == (0, 255)
    marked = highlight(ring(), hole.place)
    assert marked.getpixel((96, 96)) != marked.getpixel((2, 2)) == (255, 255, 255)
    assert hole.place.phrase == "the white space in the middle"


def test_both_of_a_pair_are_marked_and_the_rest_fades():
    marked = highlight(Image.new("L", (100, 100), 0), PAIR)
    red, green, _ = marked.getpixel((25, 20))
    assert red > 2 * green
    assert marked.getpixel((75, 20))[2] > 2 * marked.getpixel((75, 20))[0]
    assert marked.getpixel((50, 80)) == (205, 205, 205)
    assert PAIR.phrase == "one on each side at the top"


@pytest.mark.parametrize(
    ("kind", "argument", "of_pair", "of_whole"),
    [
        ("whole", "", False, True),
        ("count", "==2", True, False),
        ("count", ">1", True, False),
        ("region", "top", True, False),
        ("region", "side", True, False),
        ("region", "middle", False, True),
        ("looks", "angry", None, None),
    ],
)
def test_geometry(kind, argument, of_pair, of_whole):
    question = PictureQuestion(kind, argument)
    assert (geometry_says(PAIR, question), geometry_says(Place(), question)) == (of_pair, of_whole)


def test_the_outline_follows_the_ink_and_not_the_box():
    card = Image.new("L", (256, 256), 255)
    card.paste(0, (40, 40, 100, 100))
    card.paste(0, (110, 110, 250, 250))  # Only its corner is in the box.
    marked = highlight(card, Place("part", (0.1, 0.1, 0.5, 0.5)))
    assert marked.getpixel((38, 70)) == (235, 45, 45)
    assert marked.getpixel((30, 30)) == (255, 255, 255)
    assert marked.getpixel((118, 118)) == marked.getpixel((200, 200)) == (205, 205, 205)


def test_a_main_figure_is_outlined_without_the_ink_that_clings_to_it():
    face, place = "ink2:9", Place(is_figure=True)
    assert Place.parse(place.code) == place
    faded = [
        (np.asarray(shown_card(draw_face(face, 256), face, 0, each.code), int)[..., 2] < 150).mean()
        for each in (place, Place())
    ]
    assert 0.3 * faded[1] < faded[0] < 0.95 * faded[1]
