"""Questions about the picture's parts, on a card that is a drawing's own silhouette."""

import pytest
from PIL import Image, ImageOps

from ai_inkblot.drawings.fitting import drawing_mask
from ai_inkblot.drawings.library import library
from ai_inkblot.vision.places import Place


def silhouette_of(name):
    drawing = next(each for each in library()[name] if each.view == "front")
    return ImageOps.invert(Image.fromarray(drawing_mask(drawing)).convert("L")).resize((384, 384))


@pytest.mark.parametrize(
    ("secret", "question", "yes"),
    [
        ("bat", "are the pointy bits ears?", True),
        ("bat", "are the pointy bits horns?", False),
        ("bat", "are the big things on the sides its wings", True),
        ("bat", "are the bits at the bottom its ears", False),
        ("bat", "is the middle part the body", True),
        ("bat", "is the white bit its eyes?", False),
        ("bat", "is this its wing? (at the left of the card)", True),
        ("bat", "is this its head? (at the left of the card)", False),
        ("bat", "can you see its feet", True),
        ("bat", "is it just the head", False),
        ("tiger", "is it just the head", True),
        ("tiger", "can you see its tail", False),
        ("tiger", "are those ears at the top", True),
    ],
)
def test_the_drawing_says_which_bit_is_which(mind, secret, question, yes):
    answer = mind.answer(secret, question, silhouette_of(secret), place=Place(), category="animal")
    assert (answer.known, answer.yes, answer.hedge) == (True, yes, None)


def test_a_hole_in_the_ink_is_the_part_drawn_there(mind):
    look = mind.look(silhouette_of("tiger"))
    fit = look.ink.good_fit(library()["tiger"], Place())
    card = look.card.copy()
    for mark in (mark for mark in fit.marks if mark.part == "eyes"):
        for eye in (card.width * outline.mean() for outline in mark.outlines):
            card.paste(255, (int(eye.real) - 5, int(eye.imag) - 5, int(eye.real) + 5, int(eye.imag) + 5))
    answers = [mind.answer("tiger", f"are the white bits its {part}", card, place=Place()) for part in ("eyes", "ears")]
    assert [answer.yes for answer in answers] == [True, False]


def test_a_guess_cannot_be_passed_off_as_a_part(mind):
    assert "is a guess" in mind.screen("is the big bit a cat", "animal")
    assert mind.screen("is the big bit a head", "animal") is None
