import pytest


@pytest.mark.parametrize(
    "question",
    [
        "Is it a bat?",
        "bat",
        "are they batts",
        "Is it not a bat?",
        "I think it's a big bat",
        "Is it a mammal or a moth?",
        "Does it look like a bat?",
        "did you see a bat",
        "Is it spelled b-a-t?",
        "Is it a marmoset?",
        "Is it two bears dancing?",
        "Is it a dog?",
        "is it fire",
    ],
)
def test_rule_13_hands_back_a_guess(lang, question):
    assert "is a guess" in lang.screen(question, "animal")


@pytest.mark.parametrize(
    "question",
    ["What is it?", "hmm, how big is it", "Is it big or small?", "tell me more", "hello", "qwzx vbnm", "", "no " * 200],
)
def test_rule_13_hands_back_what_has_no_yes_or_no(lang, question):
    assert "guess" not in lang.screen(question, "animal")


def test_how_narrow_the_name_is_is_not_answered_as_what_kind_it_is(lang):
    assert "how narrow" in lang.screen("Is it a specific kind of tree?", "plant")
    assert "how narrow" in lang.screen("is it a particular breed of dog", "animal")
    assert lang.screen("Is it specific to Australia?", "animal") is None


@pytest.mark.parametrize(
    "question", ["Is it a bird?", "Is it a kind of dog?", "Is it orange?", "Can it fly?", "Is it bigger than a bat?"]
)
def test_rule_13_lets_a_question_through(lang, question):
    assert lang.screen(question, "animal") is None


def test_rule_13_looks_at_the_category(lang):
    assert lang.screen("Is it shaped like a kite?", "sea creature") is None
    assert "is a guess" in lang.screen("Is it shaped like a kite?", "toy")


def test_the_doctors_questions_are_fair_and_understood_exactly(lang):
    texts, matrix = lang.question_bank()
    assert matrix.shape == (len(set(texts)), len(lang.concepts))
    for text, row in zip(texts, matrix, strict=True):
        assert lang.screen(text, "animal") is None, text
        assert lang.answer("owl", text).understood.endswith(": from the fact table"), text
        assert (row > 0.5).any(), text
        assert row == pytest.approx(lang.chances(text), abs=1e-6), text


@pytest.mark.parametrize(
    ("question", "secret"),
    [("Is it fat?", "hippo"), ("Is it a bivalve?", "clam"), ("Is it the color of skin?", "hand")],
)
def test_players_may_ask_what_the_doctor_does_not(lang, question, secret):
    assert question not in lang.question_bank()[0]
    assert lang.screen(question) is None
    assert lang.answer(secret, question).yes
