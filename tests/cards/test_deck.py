from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from ai_inkblot.cards import (
    CATEGORIES,
    Card,
    blot_face,
    deck_from_images,
    draw_face,
    export_deck,
    fresh_deck,
    image_files,
    load_deck,
    make_blot,
    turned,
)
from ai_inkblot.errors import InkblotError


@pytest.mark.parametrize("make_deck", [load_deck, lambda: fresh_deck(4)])
def test_a_deck_has_100_different_faces_and_every_category(make_deck):
    deck = make_deck()
    backs = Counter(card.category for card in deck)
    assert len(deck) == len({card.face for card in deck}) == 100
    assert set(backs) == set(CATEGORIES)
    assert min(backs.values()) >= 4
    assert draw_face(deck[-1].face, 44).getextrema()[0] < 128


def test_fresh_decks_follow_their_seed():
    assert fresh_deck(1) == fresh_deck(1)
    assert not {card.face for card in fresh_deck(1)} & {card.face for card in fresh_deck(2)}
    assert len({card.category for card in fresh_deck(1, 10)}) == 10
    assert len(fresh_deck(1, 250)) == 250
    with pytest.raises(InkblotError, match="at least 1"):
        fresh_deck(1, 0)


def test_a_face_names_its_generator_and_seed():
    assert blot_face(12) == "ink1:12"
    assert draw_face("ink1:12", 64) == make_blot(12, 64)


@pytest.mark.parametrize("face", ["ink4:12", "ink1:twelve", "ink1:"])
def test_an_unknown_face_is_refused(face):
    with pytest.raises(InkblotError, match="cannot draw the card"):
        draw_face(face, 64)


def test_turns_go_counter_clockwise():
    image = Image.frombytes("L", (2, 2), bytes([1, 2, 3, 4]))
    assert list(turned(image, 1).tobytes()) == [2, 4, 1, 3]
    assert turned(image, -1) == turned(turned(image, 1), 2)
    assert turned(image, 4) == image


def test_one_image_makes_a_playable_deck(blot, tmp_path, monkeypatch):
    blot.save(tmp_path / "mine.png")
    monkeypatch.chdir(tmp_path)
    deck = deck_from_images(".", seed=3)
    assert deck == deck_from_images(".", seed=3)
    assert {card.category for card in deck} == set(CATEGORIES)
    assert Path(deck[0].face).is_absolute()
    assert draw_face(deck[0].face, 50).size == (50, 50)


def test_a_bad_image_stops_the_deck_at_once(blot, tmp_path):
    blot.save(tmp_path / "good.png")
    (tmp_path / "bad.png").write_text("no picture")
    with pytest.raises(InkblotError, match=r"bad\.png"):
        deck_from_images(tmp_path, seed=0)


def test_a_folder_lists_only_its_images_in_natural_order(tmp_path):
    for name in ("10.png", "2.JPG", "IMG.HEIC", "._2.JPG", "Thumbs.db", "notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "folder.png").mkdir()
    assert [path.name for path in image_files(tmp_path)] == ["2.JPG", "10.png", "IMG.HEIC"]
    with pytest.raises(InkblotError, match="no images"):
        image_files(tmp_path / "folder.png")
    with pytest.raises(InkblotError, match="Cannot open the folder"):
        image_files(tmp_path / "missing")


def test_export_writes_each_face(tmp_path):
    paths = export_deck([Card("ink1:1", "animal"), Card("ink1:2", "sea creature")], tmp_path / "new", size=64)
    assert [path.name for path in paths] == ["001-animal.png", "002-sea-creature.png"]
    with Image.open(paths[1]) as saved:
        assert saved.tobytes() == make_blot(2, 64).tobytes()
    with pytest.raises(InkblotError, match="Cannot write"):
        export_deck(load_deck(), paths[0])
