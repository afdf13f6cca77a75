"""Ruling 21, the traits, corrections, and the award by meaning."""

import pytest

from ai_inkblot.cards import CATEGORIES, full_deck
from ai_inkblot.engine import IllegalActionError, Seat, Table
from ai_inkblot.games.inkblot import Answer, Ask, CantSay, Card, Inkblot, Pass, Setup, TakeBack, TakeToken, Write
from ai_inkblot.language.knowledge.traits import traits_of
from ai_inkblot.players import AIPlayer
from ai_inkblot.vision.places import Place

OBSCURE = "would a medieval notary bequeath it"


@pytest.mark.parametrize(
    ("secret", "question", "yes"),
    [
        ("oak", "does it grow from a bulb", False),
        ("tulip", "does it grow from a bulb", True),
        ("helicopter", "does it need a runway", False),
        ("violin", "do you hold it under your chin", True),
        ("flamingo", "does it stand on one leg", True),
        ("lobster", "does it turn red when cooked", True),
        ("lobster", "does it not turn red when cooked", False),
    ],
)
def test_what_is_typical_of_a_thing_is_known(mind, secret, question, yes):
    answer = mind.answer(secret, question)
    assert (answer.known, answer.yes) == (True, yes)


@pytest.mark.parametrize("category", CATEGORIES)
def test_the_traits_name_only_members(mind, category):
    table = traits_of(category)
    assert table.covered <= set(mind.concepts(category))
    assert all(trait.yes | trait.sometimes <= table.covered for trait in table.traits)


@pytest.mark.parametrize(
    "question", [OBSCURE, "does it hang around in big groups", "can it fly", "is it a big swimmer"]
)
def test_knowing_and_rewording_never_depend_on_the_secret(mind, question):
    answers = [
        mind.answer(secret, question, category="animal") for secret in ("bat", "eel", "marmoset", "zorbix", "cup")
    ]
    assert len({(answer.known, answer.wording) for answer in answers}) == 1


def table_of(mind, ai, level="normal"):
    seats = [Seat(name, name, level) if n in ai else Seat(name) for n, name in enumerate(("Sepia", "Teal", "Ochre"))]
    players = {n: AIPlayer(mind, seats[n].name, level) for n in ai}
    return Table(Inkblot(mind.screen), Setup(seats, [Card(full_deck()[0].face, "animal")] * 2, 1), players)


def test_not_knowing_costs_no_turn_and_nothing_far_off_is_offered(mind):
    table = table_of(mind, [0])
    table.step()
    table.act(1, Ask(OBSCURE))
    assert isinstance(table.step().action, CantSay)
    view = table.view(1)
    assert (view.turns, view.questions, view.can(Ask)) == (0, (), True)
    assert not view.offers


def test_a_reworded_question_can_be_taken_back_twice(mind):
    table = table_of(mind, [])
    table.act(0, Write("bat"))
    for _ in range(3):
        table.act(1, Ask("Is it a night owl type?"))
        table.act(0, Answer(True, "Is it awake at night?"))
        assert table.view().clues == (("Is it awake at night?", True),)
        if len(table.view().dropped) < 2:
            table.act(1, TakeBack())
            assert table.view().turns == 0
    with pytest.raises(IllegalActionError, match="stands"):
        table.act(1, TakeBack())


def test_an_ai_doctor_asks_something_else_of_a_person_who_cannot_say(mind):
    table = table_of(mind, [1])
    table.act(0, Write("bat"))
    first = table.step().action
    table.act(0, CantSay())
    assert table.step().action != first


def test_no_ai_takes_the_token_before_a_person_has_had_three_turns(mind):
    table = table_of(mind, [0, 1])
    turns = 0
    while not any(isinstance(move.action, TakeToken) for move in table.moves) and table.run().round:
        if table.view(2).can(Ask):
            assert table.view().lead is None or turns >= 3
            table.act(2, Pass())
            turns += 1
        else:
            break
    assert turns >= 3


def test_where_is_answered_from_the_patients_place(mind):
    look, top = mind.look_at_card("ink1:27")[0], Place("part", (0, 0, 1, 0.3))
    answers = [
        mind.answer("bat", f"Is any of it at the {cell} of the card?", look, place=top)
        for cell in ("top", "bottom left")
    ]
    assert answers[1].yes is False
    assert answers[0].yes or mind.answer("bat", "is it in the top left", look, place=top).yes


@pytest.mark.parametrize(
    ("secret", "better", "worse"),
    [("two men playing drums", "two drummers", "two men playing chess"), ("Darth Vader", "a villain", "a dart")],
)
def test_the_award_goes_by_meaning(mind, secret, better, worse):
    if mind.notices:
        pytest.skip(mind.notices[0])
    assert mind.closeness(secret, better) > mind.closeness(secret, worse)
