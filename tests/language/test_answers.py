import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai_inkblot.errors import InkblotError

# A question, a thing that gets a yes, and a thing that gets a no.
TRUTHS = """
Does it lay eggs?|hen|cow
DOES IT HAVE HORNS!!!|goat|pig
does it have fethers|owl|fox
dose it liv in teh ocean|whale|camel
Has it got a shell?|snail|slug
ok so um, could I pick it up?|apple|house
I was wondering whether it might be able to swim|otter|rock
It's not an animal, right?|tree|fox
Isn't it alive?|fox|spoon
Is it something that can't move?|rock|fox
Is it hornless?|pig|goat
is it neither a plant nor an animal|spoon|oak
Does it have wings but not feathers?|bee|owl
is it red, green or yellow|banana|crow
Is it a bird that can't fly?|penguin|eagle
Is it a farm animal?|sheep|tractor
Is it a small furry animal?|hamster|bear
Can you eat it?|pear|tiger
Does it eat?|tiger|pear
Can you climb it?|mountain|squirrel
Can it climb?|squirrel|mountain
Is it something to wear?|scarf|farmer
Can it be bent?|rope|brick
Is it small enough to hold?|pear|horse
Is it too big to fit in a car?|giraffe|cat
Are its ears big?|elephant|frog
If you dropped it would it break?|vase|pillow
Does it make a noise when you shake it?|maracas|sock
Is it a marsupial?|koala|bear
Is it a kind of boat?|canoe|bus
Is it heavier than me?|cow|hen
is it bigegr then a hosue|mountain|cup
Is a dog bigger than it?|mouse|horse
Is it over six feet tall?|giraffe|cat
Does it weigh less than 2 kg?|pear|piano
Is it faster than a horse?|jet|snail
Is it about the size of a cat?|rabbit|whale
Is it between a cat and a horse in size?|sheep|ant
Is it bigger than a sloop or a bus?|mountain|ant
Does it have at least six legs?|ant|cat
Does it have two or four legs?|hen|ant
Does it have more legs than a dog?|crab|hen
Does it have two wheels?|bicycle|car
Is it the same colour as a banana?|lemon|crow
Was it invented after 1950?|laptop|sword
Does its name end in t?|goat|cow
Does it start with a vowel?|owl|hen
Does it have a u in its name?|duck|hen
Is the first letter between a and m?|hen|owl
Is it more than 5 letters?|giraffe|cow
Do you use it while writing?|pencil|spoon
Would you need it when you clean?|broom|piano
Does it live in the sea?|whale|ship
Does it live in the kitchen?|spoon|tractor
Is it furry / feathery?|owl|frog
Does it have leg(s)?|hen|snake
Is it found in a kitchen or forest?|spoon|whale
Do you use it while eating?|spoon|pear
Can you drink out of it?|cup|fork
Does it grow in bunches?|banana|pumpkin
Does it make something we eat?|bee|wolf
Does it keep you dry?|car|bicycle
would my mum scream if she saw it|spider|trumpet
Could my little brother lift it?|apple|house
does it live where its cold|polar bear|ice cream
Does it live in a place where it snows?|penguin|parrot
does it live somewhere hot|camel|oven
Do you wear it when it's cold?|scarf|swimsuit
is it dead|ghost|dog
is it dead|zombie|spoon
Is it alive?|dog|ghost
Is it made of paper?|newspaper|circle
Does it sleep?|baby|elbow
Would you find it in a kitchen?|spoon|skirt
"""


@pytest.mark.parametrize("line", TRUTHS.strip().splitlines())
def test_tells_the_truth(lang, line):
    question, yes, no = line.split("|")
    assert lang.screen(question) is None
    assert (lang.answer(yes, question).yes, lang.answer(no, question).yes) == (True, False)


@pytest.mark.parametrize(
    ("question", "same", "opposite"),
    [
        ("Is it real?", "does it exist in real life", "Is it imaginary?"),
        ("Is it big?", "would you say it's large", "Is it not big?"),
        ("Can it fly?", "is it capable of flight", "Is it flightless?"),
        ("Does it have legs?", "has it got any legs", "Does it have no legs?"),
        ("Does it have a wick?", "has it got wicks", "Does it lack a wick?"),
        ("Is it upside down?", "is it inverted", "Is it the right way up?"),
    ],
)
def test_rewordings_agree_and_negations_disagree(lang, question, same, opposite):
    chances = lang.chances(question)
    assert np.array_equal(chances, lang.chances(same))
    assert np.array_equal(chances > 0.5, lang.chances(opposite) < 0.5)


@pytest.mark.parametrize(
    "pair", [("big", "small"), ("male", "female"), ("hard", "soft"), ("fast", "slow"), ("young", "old")]
)
def test_nothing_is_both_of_two_opposites(lang, pair):
    assert not (lang.chances(f"Is it {pair[0]} and {pair[1]}?") > 0.5).any()


@pytest.mark.parametrize("question", ["Can it swim?", "Does it juggle?", "Is it taller than a cow or not alive?"])
def test_the_doctor_expects_what_the_patient_answers(lang, question):
    for concept, chance in list(zip(lang.concepts, lang.chances(question), strict=True))[::7]:
        assert lang.answer(concept.name, question).yes == (chance > 0.5), concept.name


@pytest.mark.parametrize(
    ("noun", "yes", "no"),
    [("sloop", "Does it float?", "Is it alive?"), ("marmoset", "Does it have fur?", "Is it made of metal?")],
)
def test_estimates_nouns_that_no_table_holds(lang, noun, yes, no):
    assert lang.find(noun) is None
    assert (lang.answer(noun, yes).yes, lang.answer(noun, no).yes) == (True, False)
    assert "estimated" in lang.answer(noun, yes).understood


@pytest.mark.parametrize(
    ("question", "apt", "inapt"),
    [("Does it have a keel?", "ship", "cow"), ("Does it have a stamen?", "tulip", "chair")],
)
def test_unmatched_words_get_a_less_sure_answer_that_depends_on_the_thing(lang, question, apt, inapt):
    chances = dict(zip((concept.name for concept in lang.concepts), lang.chances(question), strict=True))
    assert chances[apt] > chances[inapt]
    assert "a guess" in lang.answer(apt, question).understood
    assert not lang.answer(apt, question).known
    assert lang.answer(apt, question).confidence < lang.answer("fox", "Does it have a tail?").confidence


@pytest.mark.parametrize(
    "question",
    [
        "would my sister sing if she saw it",
        "would a goat nibble it",
        "do worms eat it",
        "do insects eat it",
        "does it live where it is quiet",
        "does it live somewhere green",
    ],
)
def test_what_another_does_or_a_place_is_like_is_not_read_as_a_fact_of_the_thing(lang, question):
    assert lang.answer("cat", question).understood.startswith("roughly")


def test_says_how_it_understood(lang):
    assert lang.answer("owl", "is it flightless").understood == 'the opposite of "Can it fly?": from the fact table'


def test_the_written_details_count(lang):
    assert lang.answer("a pink elephant", "Is it pink?").yes
    assert not lang.answer("a pink elephant", "Is it gray?").yes
    assert lang.answer("flying pig", "Can it fly?").yes
    assert lang.answer("two bears dancing", "Are there two of them?").yes


def test_the_category_settles_a_word_with_two_senses(lang):
    assert lang.answer("bat", "Is it alive?", category="animal").yes
    assert not lang.answer("bat", "Is it alive?", category="toy").yes


def test_an_empty_question_is_refused(lang):
    with pytest.raises(InkblotError, match="empty"):
        lang.answer("owl", " ")


WORDS = """is it does can you a an the not no and or but , ? than bigger 4 two legs wings with in of to that have
    like kind dog red animal start letter its top flying too enough if always feet fit as size between more"""
soup = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12).map(" ".join)


@settings(derandomize=True, max_examples=250, deadline=None)
@given(question=soup | st.text(min_size=1).filter(str.strip), secret=soup | st.text(min_size=1).filter(str.strip))
def test_anything_typed_gets_a_printable_answer(lang, question, secret):
    answer = lang.answer(secret, question)
    assert 0.5 <= answer.confidence <= 1
    assert answer.understood.isprintable()
    assert (lang.screen(question, "animal") or "").isprintable()
    assert 0 <= lang.closeness(secret, question) <= 1
    assert lang.relation(secret, question).isprintable()
