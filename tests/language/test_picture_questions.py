import numpy as np
import pytest

from ai_inkblot.language import PictureQuestion


@pytest.mark.parametrize(
    ("question", "kind", "argument", "yes"),
    [
        ("does it use the entire card", "whole", "", True),
        ("Is it just part of the blot?", "whole", "", False),
        ("is it in the white bits", "white_space", "", True),
        ("are there 2 of them", "count", "==2", True),
        ("Is it a pair?", "count", "==2", True),
        ("Are there several?", "count", ">1", True),
        ("Is there only one?", "count", ">1", False),
        ("Is it in the lower half?", "region", "bottom", True),
        ("is it in the centre of the card", "region", "middle", True),
        ("Are its legs near the bottom?", "part_region", "leg:bottom", True),
        ("does it seem furious", "looks", "angry", True),
        ("Are they dancing?", "looks", "dancing", True),
        ("are they facing one another", "facing", "each other", True),
        ("Is it looking at me?", "facing", "viewer", True),
        ("Is it not upside-down?", "upside_down", "", False),
    ],
)
def test_is_put_to_the_picture(lang, question, kind, argument, yes):
    asked = []
    answer = lang.answer("bear", question, lambda leaf: asked.append(leaf) or 0.9)
    assert asked == [PictureQuestion(kind, argument)]
    assert (answer.yes, answer.confidence) == (yes, pytest.approx(0.9))


@pytest.mark.parametrize("question", ["Is it living?", "Does it have a pointy top?", "Does it hang upside down?"])
def test_questions_about_the_thing_are_not(lang, question):
    assert "fact table" in lang.answer("bear", question, lambda _: 0.9).understood


def test_a_picture_may_answer_for_every_concept(lang):
    seen = np.linspace(0.1, 0.4, len(lang.concepts))
    assert np.array_equal(lang.chances("Is it the whole blot?", lambda _: seen), seen)


def test_with_no_picture_geometry_is_a_toss_up(lang):
    assert lang.chances("Is it on the left?") == pytest.approx(0.5, abs=1e-5)
