import pytest

from ai_inkblot.language.english.words import plural_of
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
        ("owl", "animal", ["no doubt an owl", "an owl, no question", "none other than an owl", "an owl, actually"]),
        ("owl", "animal", ["crab? no, an owl", "crab, no wait, owl", "a crab... actually an owl", "no wait an owl"]),
        ("", None, ["a crab? no", "no, nothing", "nichts", "no veo nada", "je ne sais pas"]),
        ("profile", "human", ["female profile", "a male profile"]),
        ("male", "human", ["a male"]),
        ("lion", "animal", ["male lion"]),
        ("cadaver", "human", ["a cadaver"]),
        ("child", "human", ["child", "children playing"]),
        ("bat", "animal", ["bat lol"]),
        ("llama", "animal", ["llama"]),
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
    assert code_of("trunk", verbatim=False).doubt == "has several meanings"


def test_what_follows_a_rule_is_not_doubtful():
    plain = ["Two bats", "a flying crane", "don't know", "sea horse", "wolf head", "a man with a hat", "uterus"]
    plain += ["chaos", "white", "t-rex", "x-ray", "no doubt a bat"]
    assert [text for text in plain if code_of(text, verbatim=False).doubt] == []


def test_a_plural_has_the_name_of_its_singular():
    things = [concept.name for concept in words().concepts if concept.categories[0] in ("person", "animal")]
    ones = [name for name in things if not name.endswith("s") and name not in ("people", "children")]
    assert [name for name in ones if words().name_of(plural_of(name)) != words().name_of(name)] == []


@pytest.mark.parametrize(
    "text", ["un gato", "un pie", "un chat", "zwei Bären", "papillon", "una farfalla, un cane", "бабочка", "こうもり"]
)
def test_another_language_is_kept_whole_and_uncoded(text):
    assert [code_of(each, verbatim=False) for each in answers_in(text)] == [(text.casefold(), None, "not English")]


@pytest.mark.parametrize("cell", ["[]", '[""]', "{}", "NA", "null", "-99", "character(0)"])
def test_what_a_program_writes_for_no_answer_is_blank(cell):
    assert answers_in(cell) == []


def test_coding_a_name_again_changes_nothing():
    names = {words().name_of(concept.name) for concept in words().concepts}
    assert [name for name in names if words().name_of(name) != name] == []
