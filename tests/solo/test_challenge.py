"""Challenges, with the shipped model."""

import base64
from dataclasses import replace

import pytest

from ai_inkblot.cards import full_deck
from ai_inkblot.engine import RefusedError
from ai_inkblot.games.inkblot import Ask, Guess
from ai_inkblot.games.solo.rules import Puzzle
from ai_inkblot.hosts.solo.challenges import Draft, makers_view, next_step, place_from_words
from ai_inkblot.hosts.solo.codes import Challenge, challenge_of, code_of
from ai_inkblot.hosts.solo.wording import secret_in_words

FACE = full_deck()[0].face
OWL = Puzzle("challenge", "ink3:2549", "animal", "owl", 2, "part:0.250,0.000,0.750,0.500", par=6)


def test_a_code_holds_the_puzzle_and_shows_neither_the_word_nor_its_length():
    code = code_of(Challenge(OWL))
    assert challenge_of(code).puzzle == replace(OWL, code=code)
    assert b"owl" not in base64.b32decode(code + "=" * (-len(code) % 8), casefold=True)
    assert len(code_of(Challenge(replace(OWL, secret="hippopotamus")))) == len(code)


def test_a_code_that_has_been_sent_still_opens():
    code = "ahvxrd43k47kcdstnpvhgbonjfbrnpjq3jtzrzws6lfjav5cal2wezwdjwwp7oas"
    assert challenge_of(code).puzzle == replace(OWL, code=code)


@pytest.mark.parametrize("pasted", ["https://party.test/c/{}?from=chat", " {}.\n", "ai-inkblot challenge {}"])
def test_a_code_is_read_however_it_is_pasted(pasted):
    code = code_of(Challenge(OWL))
    assert challenge_of(pasted.format(code.upper())).puzzle.code == code


@pytest.mark.parametrize(
    "spoil", [lambda code: code[:-3], lambda code: code[:9] + code[10:], lambda _: "é", lambda _: ""]
)
def test_a_damaged_code_is_refused(spoil):
    with pytest.raises(RefusedError, match="cut off or mistyped"):
        challenge_of(spoil(code_of(Challenge(OWL))))


def test_the_ai_answers_for_the_maker_who_then_sees_how_the_friend_did(host):
    made = next_step(host, Draft(FACE, "an Owl", place=place_from_words("at the top"), name="Ann"))
    assert (made["category"], made["seen"]) == ("animal", "an owl at the top")
    friend = replace(host, player="friend")
    game = friend.play(friend.challenge(made["code"]).id, Ask("Can it fly?"))
    shown = friend.shown(game)
    assert (shown["maker"], shown["par"], shown["steps"][0]["reply"]) == ("Ann", made["par"], "yes")
    assert "owl" not in repr({**shown, "code": ""})
    assert makers_view(friend, made["code"]) == {}
    friend.play(game.id, Guess("owl"))
    friend.sign(game.id, "Ben")
    (result,) = makers_view(host, made["code"])["friends"]
    assert (result["name"], result["squares"]) == ("Ben", "⬜🟩")


def test_of_a_word_that_it_does_not_know_the_ai_asks_enough_to_answer_and_keeps_nothing(host, mind):
    draft = Draft(FACE, "snorfle")
    assert next_step(host, draft)["needs"] == "category"
    draft = replace(draft, category="animal")
    while (step := next_step(host, draft))["needs"]:
        draft.answers[step["question"]] = mind.answer("fox", step["question"], category="animal").yes
    game = host.challenge(step["code"])
    for question, yes in list(draft.answers.items())[:3]:
        assert host.shown(host.play(game.id, Ask(question)))["steps"][-1]["yes"] == yes
    assert host.shown(host.play(game.id, Ask("Is it an insect?")))["steps"][-1]["yes"] is False
    assert not host.play(game.id, Guess("fox")).table.is_over
    assert host.play(game.id, Guess("Snorfle")).outcome == "found"
    assert not host.notebook.lessons()


def test_pointing_at_bare_paper_is_refused(host):
    with pytest.raises(RefusedError, match="no ink there"):
        next_step(host, Draft(FACE, "owl", place="part:0.000,0.000,0.020,0.020"))


@pytest.mark.parametrize(
    ("word", "place", "said"),
    [
        ("two bears dancing", "whole", "two bears dancing"),
        ("two bears dancing", "top", "two bears dancing, at the top"),
        ("owl", "each side", "two owls, one on each side"),
    ],
)
def test_a_makers_own_words_get_an_article_only_if_they_need_one(word, place, said):
    assert secret_in_words(replace(OWL, secret=word, place=place_from_words(place))) == said
