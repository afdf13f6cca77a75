import pytest

from ai_inkblot.language.answers.verdict import RIGHT
from ai_inkblot.language.knowledge.cache import shipped_table


@pytest.mark.parametrize(
    ("secret", "category", "guess"),
    [
        ("child", "person", "children"),
        ("skull and crossbones", "symbol", "skull & crossbones"),
        ("armor", "clothing", "suit of armour"),
        ("crescent moon", "nature", "crescent"),
        ("maple", "plant", "maple leaf"),
        ("angel", "fantasy creature", "guardian angel"),
        ("sailboat", "vehicle", "yacht"),
        ("letter u", "symbol", "U"),
        ("letter a", "symbol", "a capital A"),
        ("number eight", "symbol", "a figure 8"),
        ("dog", "animal", "a poodle"),
        ("bear", "animal", "polar bears"),
        ("wolf", "animal", "a wolf's head"),
        ("cat", "animal", "the face of a cat"),
        ("crocodile", "animal", "aligator"),
        ("lion", "animal", "a lion cub"),
        ("seal", "animal", "a spotted seal"),
        ("giraffe", "animal", "giraff"),
        ("tongue", "body part", "tounge"),
    ],
)
def test_right(lang, secret, category, guess):
    assert lang.closeness(secret, guess, category) >= RIGHT
    assert "the same thing" in lang.relation(secret, guess, category)


@pytest.mark.parametrize(
    ("secret", "category", "guess"),
    [
        ("owl", "animal", "bird"),
        ("bird", "animal", "owl"),
        ("lion", "animal", "sea lion"),
        ("dog", "animal", "hot dog"),
        ("palace", "building", "castle"),
        ("house", "building", "castle"),
        ("fox", "animal", "fox tail"),
        ("mouse", "animal", "moose"),
        ("wolf", "animal", "wolf spider"),
        ("horse", "animal", "unicorn"),
        ("horse", "animal", "seahorse"),
        ("letter u", "symbol", "V"),
        ("number eight", "symbol", "number 3"),
        ("sailboat", "vehicle", "yacht or submarine"),
        ("handprint", "symbol", "coffee stain"),
    ],
)
def test_not_right(lang, secret, category, guess):
    assert lang.closeness(secret, guess, category) < RIGHT


def test_the_secrets_own_name_beats_another_right_one(lang):
    assert lang.closeness("sailboat", "sail boat") > lang.closeness("sailboat", "yacht")


def test_the_table_names_only_concepts(lang):
    assert {row["name"] for row in shipped_table("also_right.csv")} <= {concept.name for concept in lang.concepts}
