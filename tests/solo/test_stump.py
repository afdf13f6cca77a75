"""Stump the AI, with the shipped model."""

from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from ai_inkblot.cards.deck import shipped_suits
from ai_inkblot.engine import RefusedError
from ai_inkblot.games.inkblot import Answer, CantSay, Write
from ai_inkblot.games.solo.rules import DOCTOR, Begin, GiveUp, Judge, Undo
from ai_inkblot.hosts.solo.keepsakes import keepsake
from ai_inkblot.hosts.solo.room import Room, keep_picture


@pytest.fixture
def picture(tmp_path):
    blot = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(blot).ellipse((60, 110, 240, 200), fill="black")
    blot.save(path := tmp_path / "mine.png")
    return path


def play(host, picture, word, answer):
    """Returns the game when the guessing is over, and every question that was asked. Every guess is denied."""
    game, asked = host.play(host.stump(keep_picture(host.folder, picture), "animal").id, Begin(0, word)), []
    while {"answer", "judge"} & set((shown := host.shown(game))["can"]):
        last = shown["steps"][-1]
        asked += [last["text"]] * (not last["is_guess"])
        game = host.play(game.id, Judge("wrong") if last["is_guess"] else answer(last["text"]))
    return game, asked


def whimsically(question):
    return Answer(len(question) % 2 == 0)


def test_it_finds_a_locked_word_despite_a_wrong_answer_and_one_not_given_and_cannot_be_denied(host, picture, mind):
    replies = iter([lambda _: CantSay(), lambda yes: Answer(not yes)])

    def answer(question):
        return next(replies, Answer)(mind.answer("elephant", question, category="animal").yes)

    game, asked = play(host, picture, "An elephant", answer)
    assert game.table.state.is_found
    assert len(set(asked)) == len(asked)


def test_it_learns_what_stumped_it_as_it_was_typed_and_guesses_that_next_time(host, picture):
    game, _ = play(host, picture, "a Snorfle", whimsically)
    shown = host.shown(game)
    assert shown["is_won"]
    assert shown["review"] == ["It had never heard of “snorfle”."]
    assert shown["learned"][0]["text"].startswith("snorfle (animal): a new word, with ")
    assert play(host, picture, "snorfle", whimsically)[0].table.state.is_found
    picture.unlink()  # The gallery has its own copy.
    assert keepsake(game).image().width > 500


def test_the_end_says_which_answers_it_did_not_expect(host, picture, mind):
    game, asked = play(host, picture, "owl", lambda text: Answer(not mind.answer("owl", text, category="animal").yes))
    assert asked[0] in host.shown(game)["review"][0]
    assert keepsake(game).lines[0][0] == "I saw an owl."


def test_a_game_with_no_locked_word_asks_for_it_at_the_end(host, picture):
    game, _ = play(host, picture, None, whimsically)
    with pytest.raises(RefusedError, match="not the name of a thing"):
        host.play(game.id, Write("I don't know"))
    assert host.shown(host.play(game.id, Write("snorfle", place="in the middle")))["yours"] == "snorfle (in the middle)"


def test_the_ai_cannot_see_the_word_an_answer_is_undone_and_an_abandoned_game_does_not_count(host):
    game = host.play(host.stump(None, "animal").id, Begin(0, "snorfle"))
    assert "snorfle" not in repr(game.table.view(DOCTOR))
    before = host.shown(game)
    host.play(game.id, Answer(True))
    after = host.shown(host.play(game.id, Undo()))
    assert (after["steps"], after["wondering"]) == (before["steps"], before["wondering"])
    assert host.play(game.id, GiveUp()).outcome == "abandoned"
    assert (host.statistics()["stumps"], host.gallery()) == (0, [])


def test_a_game_is_resumed_only_if_it_is_the_one_asked_for(host, picture):
    animal = host.play(host.stump(None, "animal").id, Begin(0, "owl"))
    own = host.play(host.stump(keep_picture(host.folder, picture)).id, Begin(0, "egg"))
    plant = host.stump(None, "plant").puzzle
    assert plant.category == "plant"
    assert "plant" in shipped_suits(plant.face)
    assert host.stump(None, "animal").id == animal.id
    assert host.stump(keep_picture(host.folder, picture)).id == own.id


def test_looking_at_cards_leaves_one_row(host):
    game = host.stump()
    assert host.stump().id == game.id
    for _ in range(3):
        game = host.stump(instead_of=game.id)
    with host.record() as record:
        assert record.size() == 1


def test_a_picture_past_the_limit_is_not_kept_and_removing_one_makes_room(host, picture):
    host, other = replace(host, room=Room(pictures_each=1)), Image.radial_gradient("L")
    first = host.play(host.stump(keep_picture(host.folder, picture), "toy").id, Begin(0, "ball"))
    with pytest.raises(RefusedError, match="remove one"):
        host.stump(keep_picture(host.folder, other), "toy")
    assert len(list(host.folder.glob("pictures/*"))) == 1
    host.remove_picture(first.id)
    face = host.stump(keep_picture(host.folder, other), "toy").puzzle.face
    assert list(map(str, host.folder.glob("pictures/*"))) == [face]
