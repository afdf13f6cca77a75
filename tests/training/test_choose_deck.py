from collections import Counter

import numpy as np

from ai_inkblot.cards import load_deck
from ai_inkblot.training.choose_deck import MOST_FIRST_CHOICES, Candidate, Judge, pick


def candidate(number, merit, first_choice, shape):
    return Candidate(str(number), merit, np.array([first_choice]), np.eye(60)[shape])


def test_the_best_cards_are_picked_but_not_their_twins():
    cards = [candidate(0, 3, 0, 0), candidate(1, 2.9, 1, 0), candidate(2, 2, 2, 1), candidate(3, 0, 3, 2)]
    assert [card.face for card in pick(cards, 2)] == ["0", "2"]


def test_a_favourite_answer_is_capped_however_strong():
    cards = [candidate(n, 9, 0, n) for n in range(30)] + [candidate(n, 0, n, n) for n in range(30, 60)]
    assert sum(card.first_choices[0] == 0 for card in pick(cards, 30)) == MOST_FIRST_CHOICES


def test_the_decks_first_choices_are_varied_and_known_to_a_child(mind):
    judge = Judge(mind)
    firsts = np.stack([judge.appraise(card.face, turns=4).first_choices for card in load_deck()])
    assert max(max(Counter(category).values()) for category in firsts.T) <= 15
    assert min(mind.language.concepts[number].familiar for number in firsts.ravel()) >= 3
