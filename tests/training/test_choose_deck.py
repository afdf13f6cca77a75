from collections import Counter

import numpy as np

from ai_inkblot.cards import CATEGORIES, full_deck
from ai_inkblot.cards.deck import shipped_suits
from ai_inkblot.training.picking import MOST_FIRST_CHOICES, Candidate, appraise, pick
from ai_inkblot.training.survey import survey


def candidate(number, merit, first_choice, shape):
    return Candidate(str(number), merit, np.array([first_choice] + [-1] * (len(CATEGORIES) - 1)), np.eye(60)[shape])


def test_the_best_cards_are_picked_but_not_their_twins():
    cards = [candidate(0, 3, 0, 0), candidate(1, 2.9, 1, 0), candidate(2, 2, 2, 1), candidate(3, 0, 3, 2)]
    assert [card.face for card in pick(cards, 2)] == ["0", "2"]


def test_a_favourite_answer_is_capped_however_strong():
    cards = [candidate(n, 9, 0, n) for n in range(30)] + [candidate(n, 0, n, n) for n in range(30, 60)]
    assert sum(card.first_choices[0] == 0 for card in pick(cards, 30)) == MOST_FIRST_CHOICES


def test_the_decks_first_choices_are_varied_known_to_a_child_and_as_listed(mind):
    deck = [appraise(mind, card.face, mind.look_at_card(card.face), None, is_reviewed=True) for card in full_deck()]
    assert all(card.suits == list(shipped_suits(card.face)) for card in deck)
    firsts = Counter((n, first) for card in deck for n, first in enumerate(card.first_choices) if first >= 0)
    assert max(firsts.values()) <= 15
    assert min(mind.language.concepts[number].familiar for _, number in firsts) >= 3


def test_a_survey_goes_on_without_looking_again(mind, monkeypatch):
    faces = ["ink1:3", "ink2:4"]
    first = list(survey(mind.eye, faces, [3, 2], ""))
    monkeypatch.setattr("ai_inkblot.training.survey.draw_face", None)
    for before, after in zip(first, survey(mind.eye, faces, [3, 2], ""), strict=True):
        assert [views.places for views in before] == [views.places for views in after]
        np.testing.assert_array_equal(before[1].vectors, after[1].vectors)
