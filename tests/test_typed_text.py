"""What a Doctor's typed line is taken to mean."""

import pytest

from ai_inkblot.games.inkblot import Question
from ai_inkblot.hosts.questions import Asked, Named, Repeated, Unusable, read_typed

FLIES = Question(0, "Can it fly?", True)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("is it a moth?", "moth"),
        ("hmm, is it maybe a vampire bat??", "vampire bat"),
        ("i think it's a crab", "crab"),
        ("does it look like a moth", "moth"),
        ("is it a churro", "churro"),
        ("is it a snorfle?", "snorfle"),
        ("moth", "moth"),
        ("hmm, i think fly", "fly"),
        ("probably a duck", "duck"),
        ("bat or moth", "bat or moth"),
        ("A moth?", "moth"),
        ("bird", "bird"),
        ("wings", "wings"),
        ("flying bat", "flying bat"),
        ("two bears dancing", "two bears dancing"),
        ("man on a horse", "man on a horse"),
    ],
)
def test_a_name_is_offered_as_a_guess_as_it_was_spelt(mind, text, name):
    assert read_typed(mind, text, "animal").name == name


@pytest.mark.parametrize(("name", "category"), [("banana", "food"), ("castle", "building"), ("car", "vehicle")])
def test_a_question_mark_does_not_make_a_guess_cost_a_turn(mind, name, category):
    assert read_typed(mind, f"{name}?", category).name == name


def test_a_broad_noun_can_be_asked_after_all(mind):
    assert read_typed(mind, "wings", "animal") == Named("wings", "Does it have wings?")
    assert read_typed(mind, "moth", "animal") == Named("moth", None)
    assert read_typed(mind, "wings?", "animal") == Asked("Does it have wings?")
    assert read_typed(mind, "hammer!", "tool") == Named("hammer", None)


@pytest.mark.parametrize(
    "text",
    ["made of bone", "lives in water", "bird?", "furry", "lays eggs", "in the sea", "bigger than a cat"],
)
def test_these_are_questions(mind, text):
    assert read_typed(mind, text, "animal", [FLIES]) == Asked(text)


@pytest.mark.parametrize("text", ["made of zinc", "goes to school"])
def test_a_clipped_question_that_no_table_knows_is_still_a_question(mind, text):
    assert isinstance(read_typed(mind, text, "person"), Asked)


@pytest.mark.parametrize("text", ["1", "12?", "??", "", "no", "hmm", "I don't know", "what is it", "big " * 200])
def test_these_cost_nothing_and_do_nothing(mind, text):
    assert isinstance(read_typed(mind, text, "animal"), Unusable)


def test_a_figure_is_a_guess_among_symbols(mind):
    assert read_typed(mind, "8", "symbol") == Named("8")


@pytest.mark.parametrize("text", ["can it FLY", "is it able to fly", "is it flightless?"])
def test_a_repeat_gets_the_earlier_answer(mind, text):
    assert read_typed(mind, text, "animal", [FLIES]) == Repeated(FLIES)


def test_a_person_is_asked_whatever_is_not_plainly_a_repeat(mind):
    assert read_typed(mind, "can it fly", "animal", [FLIES], is_patient_ai=False) == Repeated(FLIES)
    assert read_typed(mind, "is it flightless?", "animal", [FLIES], is_patient_ai=False) == Asked("is it flightless?")


TAP = "(at the top left of the card)"


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        *((text, "Is any of it at the top left of the card?") for text in ("", "is it here?", "is this part of it")),
        ("is this its head", f"is this its head {TAP}"),
        ("are these ears?", f"are these ears? {TAP}"),
        ("ears?", f"Are these its ears? {TAP}"),
        ("its head", f"Is this its head? {TAP}"),
        ("is the tail here?", f"Is this its tail? {TAP}"),
        ("can it fly?", "can it fly?"),
        ("is it red", "is it red"),
        ("furry", "furry"),
    ],
)
def test_a_tap_is_part_of_a_question_that_points(mind, text, asked):
    assert read_typed(mind, f"{text} {TAP}", "animal") == Asked(asked)
    assert read_typed(mind, asked, "animal") == Asked(asked)
    assert mind.language.understand(asked, "animal").is_known


@pytest.mark.parametrize("text", ["moth", "is it a moth?", "is this a moth"])
def test_a_name_with_a_tap_is_still_a_guess(mind, text):
    assert read_typed(mind, f"{text} {TAP}", "animal").name == "moth"
