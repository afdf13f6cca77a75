import pytest

from ai_inkblot.study.coding import words
from ai_inkblot.study.people.answers import answers_in, code_of


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("dog", "animal", ["a dog's head", "dog face", "the face of a dog", "two dogs’ heads", "dog skin", "big dog"]),
        ("face", "human", ["a face", "human face", "an angry face", "face in a tree"]),
        ("monster", "other", ["monster face", "a scary monster with big feet"]),
        ("tree", "other", ["A big tree", "dead tree", "top of a tree", "a tree next to a house", "tree, I think"]),
        ("bird", "animal", ["a flying bird", "a bird flying", "a big black bird", "bird upside down"]),
        (
            "bat",
            "animal",
            ["a bat on top of a tree", "nothing but a bat", "not sure, maybe a bat", "a bat, not a moth"],
        ),
        ("man", "human", ["old man", "a man with no head", "shadow of a man", "a man with a dog's head"]),
        ("polar bear", "animal", ["a polar bear"]),
        ("animal skin", "animal", ["animal hide"]),
        ("white", "other", ["white"]),
        ("story", "other", ["toy story"]),
        ("", None, ["I don't see anything really", "nothing comes to mind", "no face", "I don't see a face"]),
        (
            "",
            None,
            ["can't think of anything", "I see nothing in this one", "no idea, sorry", "it's not a bat or a moth"],
        ),
    ],
)
def test_an_answer_counts_as_the_thing_that_it_is_about(name, content, texts):
    for text in texts:
        assert [code_of(each, verbatim=False)[:2] for each in answers_in(text)] == [(name, content)], text


def test_guesswork_is_marked_as_doubtful():
    doubts = [code_of(text, verbatim=False).doubt for text in ("zorblat", "gorrilla", "no face", "cat and mouse")]
    assert all(doubts)
    assert not any(code_of(text, verbatim=False).doubt for text in ("Two bats", "a flying crane", "don't know"))


def test_coding_a_name_again_changes_nothing():
    names = {words().name_of(concept.name) for concept in words().concepts}
    assert [name for name in names if words().name_of(name) != name] == []
