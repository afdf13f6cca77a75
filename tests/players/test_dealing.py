from dataclasses import replace
from functools import partial
from itertools import count, islice

import numpy as np
import pytest

import ai_inkblot
from ai_inkblot.cards import CATEGORIES, draw_face, fresh_deck, full_deck
from ai_inkblot.cards.blends.layouts import category_of
from ai_inkblot.cards.deck import CardReading, shipped_readings, shipped_suits
from ai_inkblot.engine import GameLog, IllegalActionError, Move, Seat, Table, read_log
from ai_inkblot.games.inkblot import Arrange, Card, Inkblot, Setup
from ai_inkblot.players import AIPlayer
from ai_inkblot.players.inkblot.dealer import arrange
from ai_inkblot.players.inkblot.self_play import Entrant, play_game
from ai_inkblot.readings import GOOD_FIT, readings_of
from ai_inkblot.vision.deck_sight import DECK_SIGHT, deck_sight
from ai_inkblot.vision.reveal import fit_on_card

SEATS = tuple(Seat(name, name, "hard") for name in ("Sepia", "Indigo", "Sable"))


def table_for(seed, deck=None, suits=shipped_suits, deal="suited", **options):
    setup = Setup(SEATS, deck or full_deck(), seed, deal=deal)
    return Table(Inkblot(arrange=partial(arrange, suits)), setup, **options)


@pytest.fixture(scope="module")
def rounds(mind):
    games = (play_game(mind, [Entrant("hard")] * 4, seed) for seed in count())
    return list(islice((done for game in games for done in game.state.history), 200))


def test_the_shipped_deck_is_large_and_its_embeddings_small_and_complete(mind):
    assert len(full_deck()) >= 600
    assert DECK_SIGHT.stat().st_size <= 15_000_000
    assert all(card.face in deck_sight() for card in full_deck())
    assert deck_sight().names == mind.concepts()
    assert {category for card in full_deck() for category in shipped_suits(card.face)} == set(CATEGORIES)


def test_200_rounds_are_varied(rounds):
    assert len(rounds) == 200
    assert len({done.category for done in rounds}) >= 12
    assert len({done.face for done in rounds}) >= 140
    assert len({done.secret for done in rounds}) >= 100


def test_every_secret_is_one_of_three_or_more_readings_and_the_others_are_logged(rounds):
    for done in rounds:
        readings = shipped_readings(done.face, done.category)
        assert CardReading(done.secret, done.turn, done.place) in readings
        assert len(done.others) == len(readings) - 1 >= 2
    assert {done.place.partition(":")[0] for done in rounds} >= {"whole", "pair", "part"}
    assert {done.turn for done in rounds} >= {0, 2}


def test_on_a_new_blot_the_patient_sees_with_the_model_and_not_the_recipe(mind, tmp_path):
    face, category = "ink3:100001", category_of(100001)
    draw_face(face, 512).save(path := tmp_path / "anonymous.png")
    by_seed, by_picture = (readings_of(mind, each, category) for each in (face, str(path)))
    assert {each.name for each in by_seed} & {each.name for each in by_picture}
    assert all(fit_on_card(face, each.turn, each.name, each.place).quality >= GOOD_FIT for each in by_seed)


def test_a_new_blend_first_meets_the_category_that_it_was_made_for():
    views = [table_for(seed, fresh_deck(seed, 100, "ink3")).view() for seed in range(9)]
    assert all(view.category == category_of(int(view.face.removeprefix("ink3:"))) for view in views)


def test_a_random_deal_is_the_plain_shuffle():
    table = table_for(1, deal="random")
    shuffle, _ = (move.action for move in table.moves)
    assert (table.view().face, table.view().category) == (
        full_deck()[shuffle.order[0]].face,
        full_deck()[shuffle.order[1]].category,
    )


def test_the_arrangement_is_logged_and_replays_without_a_dealer(tmp_path):
    setup = table_for(2).state.setup
    with GameLog.create(tmp_path / "game.jsonl", Inkblot(), setup) as log:
        played = table_for(2, log=log)
    record = read_log(tmp_path / "game.jsonl", Inkblot())
    assert isinstance(record.moves[1].action, Arrange)
    assert Table(Inkblot(), record.setup, moves=record.moves).state == played.state


@pytest.mark.parametrize("cards", [(0, 0), (0, 9999)])
def test_an_arrangement_takes_two_cards_of_the_stack_between_rounds(cards):
    table, rules = table_for(1), Inkblot()
    with pytest.raises(IllegalActionError):
        rules.apply(rules.apply(rules.start(table.state.setup), table.moves[0]), Move(None, Arrange(*cards)))
    with pytest.raises(IllegalActionError):
        table.announce(Arrange(*table.state.stack[:2]))


def test_a_blot_that_nobody_has_seen_meets_an_easy_category():
    assert {table_for(seed, fresh_deck(seed)).view().category for seed in range(9)} == {"animal", "fantasy creature"}


def test_fresh_blots_are_dealt_by_what_the_loaded_model_sees(mind):
    def fit(deal, seed):
        view = table_for(seed, fresh_deck(seed, 40, "ink3"), mind.suits, deal).view()
        return mind.suits(view.face)[view.category]

    assert np.mean([fit("suited", seed) - fit("random", seed) for seed in range(4)]) > 0.5


def test_the_players_own_categories_still_come_up():
    deck = [replace(card, category="dinosaur") if n % 3 == 0 else card for n, card in enumerate(full_deck())]
    assert 10 < [table_for(seed, deck).view().category for seed in range(60)].count("dinosaur") < 30


def test_a_word_that_was_not_shipped_is_seen_by_the_chosen_model(mind, tmp_path):
    (tmp_path / "weather vanes.txt").write_text("gizmotron\nwhirligig\n")
    own, face = ai_inkblot.load(words=[tmp_path / "weather vanes.txt"]), full_deck()[0].face
    evidence, plain = (each.look_at_card(face)[0].evidence for each in (own, mind))
    np.testing.assert_array_equal(evidence[:, [own.names.index(name) for name in mind.names]], plain)
    assert np.isfinite(evidence).all()
    table = table_for(0, [Card(face, "weather vanes")] * 2, players={0: AIPlayer(own, "Sepia")})
    assert table.step().action.text in ("gizmotron", "whirligig")


def test_a_model_asked_for_by_name_uses_its_own_eye(mind):
    face = full_deck()[0].face
    assert mind.has_seen(face)
    assert not ai_inkblot.load("InkCLIP").has_seen(face)
