from collections import Counter

import pytest

from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.knowledge.concept_files import read_rows
from ai_inkblot.language.knowledge.facts import all_facts, fact_columns, rule_kinds
from ai_inkblot.language.knowledge.lexicon import shipped_rows


def test_every_category_is_well_stocked(lang):
    counts = Counter(category for concept in lang.concepts for category in concept.categories)
    assert len(lang.concepts) >= 1200
    assert len(counts) == 16
    assert min(counts.values()) >= 40


def test_every_concept_is_found_by_its_name(lang):
    assert [concept.name for concept in lang.concepts if lang.find(concept.with_article) != concept] == []


def test_the_data_files_name_only_rows_and_facts_that_exist():
    named = {kind for fact in all_facts() for kind in rule_kinds(fact)}
    for file in ("speeds.csv", "senses.csv", "short_names.csv"):
        named |= {row.name for row in read_rows(DATA_DIR / file)}
    assert named <= {row.name for row in shipped_rows()}
    assert {fact.excludes for fact in all_facts()} <= {"", *fact_columns()}


def test_each_fact_is_what_its_own_question_means(lang):
    for fact in all_facts():
        assert lang.answer("owl", fact.question).understood == f'"{fact.question}": from the fact table'


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Two Bears dancing", "bear"),
        ("I think it's a crab!", "crab"),
        ("butterflys", "butterfly"),
        ("big red firetruck", "fire truck"),
        ("a man riding a horse", "man"),
        ("geese", "goose"),
        ("a piece of cake", "cake"),
    ],
)
def test_finds_the_thing_in_a_phrase(lang, text, name):
    assert lang.find(text).name == name


def test_a_real_word_is_not_taken_for_a_typo(lang):
    assert lang.find("moat") is None


@pytest.mark.parametrize(
    ("name", "plural", "with_article"),
    [
        ("wolf", "wolves", "a wolf"),
        ("unicorn", "unicorns", "a unicorn"),
        ("scissors", "scissors", "scissors"),
        ("dynamite", "dynamite", "dynamite"),
        ("whipped cream", "whipped cream", "whipped cream"),
        ("gear", "gears", "a gear"),
        ("pajamas", "pajamas", "pajamas"),
        ("triceratops", "triceratops", "a triceratops"),
        ("ukulele", "ukuleles", "a ukulele"),
        ("woodlouse", "woodlice", "a woodlouse"),
        ("bow and arrow", "bows and arrows", "a bow and arrow"),
        ("italy", "italy", "Italy"),
        ("eiffel tower", "eiffel towers", "the Eiffel Tower"),
        ("moon", "moons", "the moon"),
        ("letter s", "letter s's", "the letter S"),
    ],
)
def test_names_bend_as_english_does(lang, name, plural, with_article):
    assert (lang.find(name).plural, lang.find(name).with_article) == (plural, with_article)
