"""What the reveals of the deck show."""

import pytest

from ai_inkblot.cards import draw_face, full_deck, turned
from ai_inkblot.cards.deck import shipped_readings, shipped_suits
from ai_inkblot.cli.terminal.slides import Slides
from ai_inkblot.games.inkblot import Sight
from ai_inkblot.hosts.inkblot.exhibits import candidates, exhibits
from ai_inkblot.vision.reveal import shown_card


def sights(face):
    category = next(iter(shipped_suits(face)))
    return [Sight(each.name, each.turn, each.place) for each in shipped_readings(face, category)]


@pytest.mark.parametrize("card", full_deck()[::40], ids=lambda card: card.face)
def test_every_reading_is_drawn_at_the_table_and_through_the_api(mind, card):
    answer, *others = sights(card.face)
    shown = exhibits(card.face, candidates(answer, others, []))
    assert [each.sight for each in shown] == [answer, *others]
    assert all(" its " in each.caption for each in shown)
    for sight in (answer, *others):
        assert mind.draw(turned(draw_face(card.face, 384), sight.turn), sight.text, sight.place)


def test_a_guess_is_drawn_if_it_fits_and_is_something_new():
    face = next(card.face for card in full_deck() if {(s.turn, s.place) for s in sights(card.face)} == {(0, "whole")})
    answer, other, *_ = sights(face)
    shown = exhibits(face, candidates(answer, [], ["democracy", answer.text.upper(), other.text]))
    assert [(each.number, each.role) for each in shown] == [(0, "answer"), (3, "guess")]


def test_an_answer_with_no_drawing_is_outlined_and_placed_in_words():
    sight = Sight("weather", 0, "pair:0.100,0.050,0.400,0.350")
    (shown,) = exhibits("ink1:27", candidates(sight, [], []))
    assert shown.caption == "There is one on each side at the top."
    card = draw_face("ink1:27", 128)
    assert shown_card(card, "ink1:27", 0, sight.place, sight.text) == shown_card(card, "ink1:27", 0, sight.place)
    assert shown_card(card, "ink1:27", 0, None, sight.text) == card


def test_the_arrow_keys_go_through_the_drawings_and_the_bare_ink():
    face = full_deck()[0].face
    answer, *others = sights(face)
    slides, things = Slides.of(face, candidates(answer, others, [])), []
    for _ in range(len(others) + 3):
        things.append(slides.picture.thing)
        slides = slides.after("next drawing")
    assert things == [answer.text, *(other.text for other in others), None, answer.text]
    assert slides.after("quit") is None
