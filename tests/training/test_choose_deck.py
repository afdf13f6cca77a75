from itertools import combinations

import numpy as np

from ai_inkblot.cards import full_deck
from ai_inkblot.cards.deck import CardReading, shipped_readings, shipped_suits
from ai_inkblot.language.answers.verdict import ALSO_RIGHT
from ai_inkblot.readings import ENOUGH_READINGS, GOOD, KIN, category_odds, drawn_readings
from ai_inkblot.training.deck_review import seen_readings
from ai_inkblot.training.picking import Candidate, merit, pick
from ai_inkblot.training.survey import survey


def readings(names, lead=2.0):
    return {CardReading(name, 0, "whole"): GOOD + lead for name in names}


def candidate(number, names, outline, lead=2.0):
    return Candidate(str(number), {"animal": readings(names, lead)}, np.eye(60)[outline])


def test_the_best_cards_are_picked_but_not_their_twins():
    cards = [candidate(0, "abcd", 0), candidate(1, "efg", 0), candidate(2, "hi", 1), candidate(3, "j", 2)]
    assert [card.face for card in pick(cards, 2)] == ["0", "2"]


def test_three_fair_readings_beat_one_that_leaves_no_doubt():
    assert merit(readings("abc", 1)) > merit(readings("a", 9))


def test_favourite_readings_give_way_to_new_ones():
    same = [candidate(n, "abc", n, 2.5) for n in range(30)]
    new = [candidate(n, [f"{n}{each}" for each in "abc"], n) for n in range(30, 60)]
    assert sum(int(card.face) < 30 for card in pick(same + new, 30)) < 5


def test_the_decks_readings_were_seen_in_the_review_and_differ_in_kind(mind):
    for card in full_deck():
        for category in shipped_suits(card.face):
            names = [reading.name for reading in shipped_readings(card.face, category)]
            assert len(names) >= ENOUGH_READINGS
            assert set(names) <= seen_readings()[card.face]
            # A circus tent counts as a right guess for a tent, which says nothing of how alike they are.
            closeness = {mind.closeness(*pair) for pair in combinations(reversed(names), 2)} - {ALSO_RIGHT}
            assert all(each < KIN for each in closeness)


def test_the_decks_readings_are_the_models_own(mind):
    listed, found_again = 0, 0
    for card in full_deck()[::30]:
        category = next(iter(shipped_suits(card.face)))
        found = drawn_readings(mind, mind.look_at_card(card.face), category_odds(mind, category) == 0, 40)
        listed += len(shipped := shipped_readings(card.face, category))
        found_again += sum(reading in found for reading in shipped)
    assert found_again > 0.9 * listed  # The shipped embeddings are rounded to bytes.


def test_a_survey_goes_on_without_looking_again(mind, monkeypatch):
    faces = ["ink1:3", "ink2:4"]
    first = list(survey(mind.eye, faces, [3, 2], ""))
    monkeypatch.setattr("ai_inkblot.training.survey.draw_face", None)
    for before, after in zip(first, survey(mind.eye, faces, [3, 2], ""), strict=True):
        assert [views.places for views in before] == [views.places for views in after]
        np.testing.assert_array_equal(before[1].vectors, after[1].vectors)
