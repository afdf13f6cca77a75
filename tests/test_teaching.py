"""Lessons: whose they are, what they change, and that they cost no second model."""

import gc
import json
import weakref

import numpy as np
import pytest

import ai_inkblot
from ai_inkblot.language import Language
from ai_inkblot.language.knowledge import corrections
from ai_inkblot.language.knowledge.corrections import Lesson, Notebook
from ai_inkblot.language.knowledge.word_lists import read_word_list
from ai_inkblot.language.lesson_tables import export_lessons
from ai_inkblot.language.teaching import NoWordError, lessons_from
from ai_inkblot.readings import category_odds, has_drawing

CHURRO = {"Is it a fruit?": False, "Is it sweet?": True, "Is it round?": False}


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    return Notebook.of_machine()


def flies(mind, thing="owl"):
    return mind.answer(thing, "Can it fly?", category="animal").yes


def test_a_lesson_holds_in_any_wording_until_it_is_undone(minds, machine):
    assert minds.taught() is minds.untaught()
    (lesson,) = minds.teach(machine, "Owls", "animal", {"can it fly": False, "Does it have feathers?": True})
    assert lesson == Lesson("owl", "animal", "can it fly", False)
    assert json.loads(machine.path.read_bytes())["version"] == 1
    assert minds.taught() is minds.taught()
    assert minds.taught().answer("owls", "Is it flightless?").yes
    assert [flies(minds.taught()), flies(minds.taught(), "bat"), flies(minds.untaught())] == [False, True, True]
    assert machine.undo(lesson.number) == [lesson]
    assert machine.undo(lesson.number) == []
    assert flies(minds.taught())


def test_a_browsers_lessons_are_its_own_and_lie_over_the_machines(minds, machine, tmp_path):
    ann, bob = (Notebook.of_browser(tmp_path, key) for key in ("ann", "../bob"))
    minds.teach(machine, "bat", "animal", {"Can it fly?": False})
    minds.teach(ann, "owl", "animal", {"Can it fly?": False})
    assert [flies(minds.taught(each)) for each in (ann, bob, machine)] == [False, True, True]
    assert not flies(minds.taught(ann), "bat")
    bob.take_over(ann)
    assert not flies(minds.taught(bob))
    assert [each.thing for each in machine.lessons()] == ["bat"]


def test_a_browser_keeps_only_so_many(tmp_path, monkeypatch):
    monkeypatch.setattr(corrections, "MOST_BROWSERS", 1)
    ann = Notebook.of_browser(tmp_path, "ann")
    ann.add(Lesson(f"word {n}", "animal") for n in range(corrections.MOST_FOR_A_BROWSER))
    with pytest.raises(ai_inkblot.InkblotError, match="undo some"):
        ann.add([Lesson("more", "animal")])
    assert len(ann.lessons()) == corrections.MOST_FOR_A_BROWSER
    with pytest.raises(ai_inkblot.InkblotError, match="no room"):
        Notebook.of_browser(tmp_path, "bob").add([Lesson("more", "animal")])


@pytest.mark.parametrize("word", ["churro", "chery", "snörfle", "dancing cherry"])
def test_a_new_word_is_kept_as_typed_and_leaves_its_neighbour_alone(minds, machine, word):
    lessons = minds.teach(machine, f"A {word.title()}!", "food", CHURRO)
    assert {each.thing for each in lessons} == {word}
    mind = minds.taught()
    assert {question: mind.answer(word, question, category="food").yes for question in CHURRO} == CHURRO
    assert mind.answer("cherry", "Is it a fruit?", category="food").yes
    assert mind.closeness(word, f"a {word}", category="food") == 1 > mind.closeness(word, "cherry", category="food")
    questions, table = mind.language.question_bank()
    assert table[questions.index("Is it sweet?"), mind.names.index(word)] > 0.9
    assert word in [each.text for each in mind.rank(mind.look_at_card("ink1:27")[0], "food")]
    machine.undo(lessons[0].number)
    assert machine.lessons() == ()


@pytest.mark.parametrize("text", ["", "  ", "I don't know", "i dont know!", "idk", "no idea", "???", "a", "x" * 61])
def test_these_are_no_word(mind, text):
    with pytest.raises(NoWordError):
        lessons_from(mind.language, text, "food", CHURRO)


def test_an_answer_about_the_card_is_no_fact_about_the_thing(mind):
    places = ["Is any of it at the top left of the card?", "is it the whole blot", "are there two of them?"]
    for yes in (True, False):
        assert lessons_from(mind.language, "owl", "animal", dict.fromkeys(places, yes)) == []
    stored_earlier = mind.with_lessons([Lesson("owl", "animal", places[1], True)])
    assert np.array_equal(stored_earlier.chances(places[1], category="animal"), mind.chances(places[1], None, "animal"))


def test_a_challenges_lessons_are_its_own(minds, machine):
    minds.teach(machine, "owl", "animal", {"Can it fly?": False})
    mind = minds.with_lessons(lessons_from(minds.untaught().language, "snorfle", "animal", {"Can it fly?": True}))
    assert flies(mind, "snorfle")
    assert flies(mind, "owl")
    assert len(machine.lessons()) == 1


def test_a_lesson_loads_nothing_and_frees_the_mind_before_it(minds, machine):
    minds.teach(machine, "snorfle", "animal", {"Can it fly?": True})
    first = minds.taught()
    has_drawing(first), category_odds(first, "animal"), first.language.question_bank(), first.look_at_card("ink1:27")
    assert first.eye is minds.untaught().eye
    gone = weakref.ref(first), weakref.ref(first.language)
    del first
    minds.teach(machine, "wug", "animal", {"Can it fly?": True})
    gc.disable()  # It must go at once, and not at the next full collection.
    try:
        minds.taught()
        assert [each() for each in gone] == [None, None]
    finally:
        gc.enable()


def test_what_is_exported_reads_back_with_the_same_answers(minds, machine, tmp_path):
    minds.teach(machine, "churro", "food", CHURRO | {"hmm; is it hot, or warm?": True})
    minds.teach(machine, "=Crème, brûlée", "food", {"Is it hot?": True})
    minds.teach(machine, "owl", "animal", {"Can it fly?": False})
    minds.teach(machine, "owl", "animal", {"is it able to fly": True})
    minds.teach(machine, "owl", "toy", {"Is it soft?": True})
    taught, lessons = minds.taught().language, machine.lessons()
    export_lessons(minds.untaught().language, lessons, tmp_path / "mine.csv")
    read_back = Language.load([tmp_path / "mine.csv"], corrections=False)
    asked = [(each.thing, each.question, each.category) for each in lessons if each.question]
    asked += [(thing, question, "food") for thing in ("churro", "cherry") for question in ("Is it red?", *CHURRO)]
    for thing, question, category in asked:
        assert (
            read_back.answer(thing, question, None, category).yes == taught.answer(thing, question, None, category).yes
        )
    assert read_back.answer("owl", "Can it fly?", category="animal").yes


def test_whatever_an_earlier_release_kept_loads_and_its_export_reads_back(mind, tmp_path):
    junk = [Lesson(thing, "animal") for thing in ("???", "n/a", "total", "i don't know")]
    junk.append(Lesson("owl", "animal", "Is it the whole blot?"))
    facts = [Lesson("#1 fan", "films, old"), Lesson("#1 fan", "films, old", "Can it fly?")]
    assert flies(mind.with_lessons(junk + facts), "#1 fan")
    assert export_lessons(mind.language, junk + facts, tmp_path / "mine.csv") == junk
    (row,) = read_word_list(tmp_path / "mine.csv").rows
    assert (row.name, row.categories, row.answers) == ("1 fan", ("films old",), {"can it fly?": True})


def test_damaged_corrections_are_refused_and_left_alone(machine):
    machine.path.write_text("{cut")
    with pytest.raises(ai_inkblot.InkblotError, match="move it away"):
        machine.add([Lesson("bat", "animal")])
    assert machine.path.read_text() == "{cut"
