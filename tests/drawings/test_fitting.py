"""Drawings on ink whose shape is known: the silhouettes of drawings, squashed, mirrored and cut out."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageOps

from ai_inkblot.drawings.fitting import Ink, drawing_mask
from ai_inkblot.drawings.library import library
from ai_inkblot.drawings.pointing import part_of, pointing_words
from ai_inkblot.vision.places import Place


def drawings(name, view):
    return [drawing for drawing in library()[name] if drawing.view == view]


def shadow(name, view, size):
    mask = Image.fromarray(drawing_mask(drawings(name, view)[0])).convert("L")
    return ImageOps.invert(mask.crop(mask.getbbox()).resize(size))


def card_of(name, size=(340, 300)):
    card = Image.new("L", (400, 400), 255)
    card.paste(shadow(name, "front", size), ((400 - size[0]) // 2, (400 - size[1]) // 2))
    return card


def two_rabbits(face_to_face):
    card, rabbit = Image.new("L", (400, 400), 255), shadow("rabbit", "side", (170, 200))
    card.paste(rabbit if face_to_face else ImageOps.mirror(rabbit), (20, 100))
    return ImageChops.darker(card, ImageOps.mirror(card))


def test_a_drawing_fits_its_own_shadow_and_not_another_things(mind):
    card = card_of("elephant")
    assert Ink(card).good_fit(library()["elephant"]).quality > 0.8
    assert mind.draw(card, "An elefant").size == card.size
    assert [mind.draw(card, text) for text in ("ladder", "giraffe", "democracy")] == [None] * 3


def test_a_made_thing_is_refused_where_it_would_melt():
    assert Ink(card_of("house", (300, 300))).good_fit(library()["house"], Place())
    assert not Ink(card_of("house", (360, 70))).good_fit(library()["house"], Place())


def test_the_patient_points_at_the_parts_where_they_are():
    fit = Ink(card_of("elephant")).good_fit(library()["elephant"])
    assert pointing_words(fit).startswith("These are its ears, on each side")
    assert "this is its trunk, at the bottom" in pointing_words(fit)
    (trunk,) = part_of(fit, "trunk").spots
    assert trunk.real == pytest.approx(0.5, abs=0.04)
    assert part_of(fit, "wheels") is None


def test_the_ink_shows_through_the_drawing_and_the_paper_stays_white(mind):
    card = card_of("ghost")
    card.paste(150, (150, 250, 200, 290))
    drawn = np.asarray(mind.draw(card, "ghost").convert("L"), int)
    assert drawn[270, 175] - drawn[270, 225] > 20
    assert drawn[-1, 0] == 255


@pytest.mark.parametrize("face_to_face", [True, False])
def test_a_pair_is_found_and_the_answers_agree_with_its_drawing(mind, face_to_face):
    look = mind.look(two_rabbits(face_to_face))
    fit = look.ink.good_fit(library()["rabbit"])
    assert (fit.place.kind, fit.faces_left) == ("pair", not face_to_face)
    assert len(fit.all_marks) == 2 * len(fit.marks)
    assert mind.answer("rabbit", "Are they facing each other?", look, place=fit.place).yes == face_to_face
    assert mind.answer("rabbit", "Are its ears at the top?", look, place=fit.place).yes
    assert not mind.answer("rabbit", "Are its feet at the top?", look, place=fit.place).yes
    assert mind.draw(look, "rabbits", fit.place.code) == mind.draw(look, "rabbit", fit.place) is not None


def test_a_thing_is_drawn_in_the_white_space():
    card = Image.new("L", (400, 400), 255)
    card.paste(0, (30, 30, 370, 370))
    card.paste(ImageOps.invert(shadow("bell", "front", (200, 200))), (100, 100))
    assert Ink(card).good_fit(library()["bell"]).place.kind == "white"


@pytest.mark.parametrize("code", ["part:0.000,0.000,0.020,0.020", "white:0.450,0.450,0.550,0.550"])
def test_a_place_with_nothing_in_it_gets_no_drawing(mind, code):
    assert mind.draw(card_of("elephant"), "elephant", code) is None
