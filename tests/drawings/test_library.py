import pytest

from ai_inkblot.cards import CATEGORIES
from ai_inkblot.drawings.library import library, read_drawings
from ai_inkblot.drawings.naming import drawings_of
from ai_inkblot.errors import InkblotError
from ai_inkblot.readings import category_odds

ALL = [drawing for some in library().values() for drawing in some]


def test_every_drawing_is_of_a_possible_secret_and_every_category_has_20_from_both_views(mind):
    secrets = set()
    for category in CATEGORIES:
        known = {name for name, odds in zip(mind.names, category_odds(mind, category), strict=True) if odds == 0}
        assert len(known & library().keys()) >= 20, category
        assert {drawing.view for drawing in ALL if drawing.name in known} == {"front", "side"}, category
        secrets |= known
    assert len(library()) >= 400
    assert library().keys() <= secrets


def test_every_drawing_has_inner_detail_and_the_parts_that_it_points_at():
    for drawing in ALL:
        assert len(drawing.marks) >= 3, drawing.name
        assert len(drawing.pointed_at) >= 2, drawing.name
        assert set(drawing.pointed_at) <= {mark.part for mark in drawing.marks}, drawing.name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Two Butterflies!", "butterfly"),
        ("a pair of scissors", "scissors"),
        ("T-shirt", "t-shirt"),
        ("puppy", "dog"),
        ("aeroplane", "airplane"),
        ("chocolate", None),
        ("", None),
    ],
)
def test_a_players_words_find_the_drawing(text, name):
    assert {drawing.name for drawing in drawings_of(text)} == {name} - {None}


@pytest.mark.parametrize("line", ["ear | mauve | oval 1 2 3", "ear | red | square 1 2", "ear | red", "- | red | fill"])
def test_a_bad_line_is_named(line, tmp_path):
    (tmp_path / "new.txt").write_text(f"[cat, front] ear\n{line}\n")
    (drawing,) = read_drawings(tmp_path / "new.txt")
    with pytest.raises(InkblotError, match="The drawing of cat cannot be read"):
        _ = drawing.marks
