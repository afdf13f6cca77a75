from dataclasses import replace

import pytest

from ai_inkblot.engine import Seat, Table
from ai_inkblot.games.inkblot import (
    Answer,
    Ask,
    Award,
    CantSay,
    Card,
    Guess,
    Inkblot,
    Setup,
    TakeBack,
    TakeToken,
    Write,
    summarise,
)
from ai_inkblot.players import PERSONALITIES, AIPlayer
from ai_inkblot.players.inkblot.self_play import Entrant, estimate, play_game
from ai_inkblot.players.inkblot.talk import Voice
from ai_inkblot.players.inkblot.wording import sighting_in_words
from ai_inkblot.readings import shapeless_words, suitability
from ai_inkblot.vision.places import Place


def table_of(mind, ai_seats, category="animal", seed=1, seats=3):
    """Seat 0 is the Patient."""
    names = [personality.name for personality in PERSONALITIES[:seats]]
    sitters = [Seat(name, name, "hard") if n in ai_seats else Seat(name) for n, name in enumerate(names)]
    deck = [Card("ink1:27", category)] * 2
    players = {n: AIPlayer(mind, names[n], "hard", seed) for n in ai_seats}
    return Table(Inkblot(mind.screen), Setup(sitters, deck, seed), players)


@pytest.fixture(scope="module")
def games(mind):
    return [play_game(mind, [Entrant()] * count, count, cutthroat=count == 5) for count in (3, 4, 5, 10)]


def test_games_end_with_a_winner_and_every_secret_fits(mind, games):
    for game in games:
        assert max(game.state.scores) >= 10
        assert all(done.secret in mind.concepts(done.category) for done in game.state.history)


def test_the_same_seed_plays_the_same_game(mind, games):
    assert summarise(play_game(mind, [Entrant()] * 3, 3).state) == summarise(games[0].state)


def test_no_question_is_asked_twice_and_every_move_has_a_reason(games):
    for done in (done for game in games for done in game.state.history):
        assert len({question.text for question in done.questions}) == len(done.questions)
        assert all(move.reason for move in done.moves)
        assert len(done.reasons(Award)[0].splitlines()) == len(done.guesses)


def test_reasons_are_sentences_with_no_figures(games):
    reasons = {move.reason for game in games for done in game.state.history for move in done.moves}
    for sentence in (line for reason in reasons for line in reason.splitlines()):
        assert "%" not in sentence and "{" not in sentence
        assert sentence[0].isupper() and sentence.rstrip('"')[-1] in ".!?"


@pytest.mark.parametrize(
    ("chances", "said"),
    [
        ((0.9, 0.0), "By then it was plainly an owl."),
        ((0.5, 0.2), "Most likely an owl. Possibly a sheep."),
        ((0.3, 0.3), "Could have been an owl. Could have been a sheep."),
        ((0.05, 0.05), "I had nothing much. Perhaps an owl."),
    ],
)
def test_a_doctor_sounds_as_sure_as_it_is(chances, said):
    assert Voice("dry").ideas(list(zip(("owl", "sheep"), chances, strict=True))) == said


def test_the_same_card_does_not_always_get_the_same_answer(mind):
    assert len({table_of(mind, [0], seed=seed).step().action.text for seed in range(12)}) > 1


def test_a_doctor_with_no_take_backs_left_is_offered_the_rewording_and_not_held_to_it(mind, monkeypatch):
    reworded = replace(mind.answer("owl", "Can it fly?"), wording="Can it fly?")
    table = table_of(mind, [0])
    table.step()
    monkeypatch.setattr(type(mind), "answer", lambda *_, **__: reworded)
    for _ in range(2):
        table.act(1, Ask("Does it flap about?"))
        assert table.step().action.wording == "Can it fly?"
        table.act(1, TakeBack())
    table.act(1, Ask("Does it flap about?"))
    assert table.step().action == CantSay(("Can it fly?",))
    assert table.view().turns == 0


def test_the_patient_prefers_a_word_with_a_shape_to_point_at(mind):
    odds = dict(zip(mind.concepts(), suitability(mind, mind.members("building")), strict=True))
    assert odds["castle"] > odds["ceiling"] > odds["bat"]
    assert shapeless_words() <= set(mind.concepts())


def test_a_part_or_a_belonging_is_not_offered_as_the_thing_on_the_card(mind):
    assert not {"propeller", "anchor", "tire", "traffic cone"} & set(mind.concepts("vehicle"))
    assert not {"umbrella", "wallet"} & set(mind.concepts("clothing"))


def test_the_patient_answers_about_its_own_secret_and_favours_the_right_guess(mind):
    table = table_of(mind, [0])
    secret = table.step().action.text
    table.act(1, Ask(f"Does it start with the letter {secret[0]}?"))
    assert table.step().action == Answer(True)
    table.act(2, Ask("Is it made of metal?"))
    assert table.step().action == Answer(False)
    table.act(1, TakeToken())
    table.act(1, Guess("teapot"))
    table.act(2, Guess(f"A {secret.upper()}"))
    table.step()
    assert table.view().scores == (0, 0, 3)


def round_against_a_person(mind, secret, wrong_answer_at=None):
    table = table_of(mind, [1, 2, 3], seats=4)
    table.act(0, Write(secret))
    while (view := table.run() and table.view(0)).pending:
        is_wrong = len(view.questions) == wrong_answer_at
        table.act(0, Answer(mind.answer(secret, view.pending.text).yes != is_wrong))
    return max(mind.closeness(secret, guess) for guess in view.guesses)


@pytest.mark.parametrize("wrong_answer_at", [None, 2])
def test_doctors_close_in_on_a_persons_secret_even_after_a_wrong_answer(mind, wrong_answer_at):
    secrets = ["cow", "owl", "shark", "snake", "bee", "frog"]
    assert sum(round_against_a_person(mind, secret, wrong_answer_at) for secret in secrets) / len(secrets) > 0.6


def test_doctors_get_close_to_a_secret_outside_their_lexicon(mind):
    assert "grebe" not in mind.concepts()
    assert round_against_a_person(mind, "grebe") > mind.closeness("grebe", "dog")


def test_a_doctor_does_not_repeat_another_players_question_in_other_words(mind):
    table = table_of(mind, [2])
    table.act(0, Write("bat"))
    first_choice = table.players[2].doctor._think(table.view(2)).questions[0]
    table.act(1, Ask(f"hmm {first_choice.lower().rstrip('?')}"))
    table.act(0, Answer(True))
    assert first_choice not in table.players[2].doctor._think(table.view(2)).questions


def test_the_interval_is_students_when_each_game_has_one_value():
    found = estimate([[1], [2], [3], [6]])
    assert (found.mean, found.margin) == (3, pytest.approx(3.182446 * (14 / 3) ** 0.5 / 2))
    assert estimate([[1, 2]]).margin is None


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("bear", "pair:0,0,0.5,1", "two bears, one on each side"),
        ("scissors", "pair:0,0,0.4,0.4", "scissors on each side at the top"),
        ("owl", "whole", "an owl"),
        ("rocket", "white:0.4,0.4,0.6,0.6", "a rocket in the white space in the middle"),
        ("crab", "part:0,0.6,1,1", "a crab at the bottom"),
    ],
)
def test_a_sighting_reads_as_english(name, code, words):
    assert sighting_in_words(name, Place.parse(code)) == words
