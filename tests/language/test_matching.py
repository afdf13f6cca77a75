"""A question is answered as it was asked, or the asker is shown what was answered."""

import numpy as np
import pytest

from ai_inkblot.language.english.encoder import DefinitionEncoder
from ai_inkblot.language.knowledge.cache import ArrayCache
from ai_inkblot.language.knowledge.traits import traits_of
from ai_inkblot.language.questions.matcher import MATCHER_DIR
from ai_inkblot.language.questions.network import score
from ai_inkblot.language.questions.pairs import Comparer, pairs_of
from ai_inkblot.language.questions.shortlist import Shortlist
from ai_inkblot.language.questions.wordings import phrase_of_text


@pytest.mark.parametrize(
    ("secret", "question", "yes"),
    [
        ("violin", "is it somthing u play", True),
        ("hammer", "is it hit by something", False),
        ("nail", "is it hit by something", True),
        ("apple", "does it grow underground or on a vine", False),
        ("fountain", "would i find it in asia", True),
        ("mouse", "do cats eat it", True),
        ("tooth", "do people have it", True),
        ("fountain", "is there water involved", True),
        ("lighthouse", "has it got anything to do with the sea", True),
        ("letter u", "is it part of the alphabet", True),
        ("bat", "dose it fly at nite", True),
        ("antlers", "is it slimey", False),
        ("desk", "can you put a laptop on it", True),
        ("chair", "is it commonly used for sitting at dinner", True),
        ("broom", "is it small", False),
        ("cowboy", "is it a man", True),
        ("pig", "is it taller than my knee", True),
        ("lantern", "does it have a handle on top", True),
        ("magic wand", "is it shaped like a stick", True),
        ("plunger", "is part of it rubber", True),
    ],
)
def test_is_answered_rightly(mind, secret, question, yes):
    answer = mind.answer(secret, question)
    assert (answer.known, answer.yes) == (True, yes)


@pytest.mark.parametrize(
    ("padded", "plain"),
    [
        ("is it currently commonly found in kitchens", "is it in a kitchen"),
        ("would there be one in an ordinary kitchen", "is it in a kitchen"),
        ("can u see thru it", "can you see through it"),
        ("do ppl sit on it", "do you sit on it"),
    ],
)
def test_padding_and_chat_spellings_make_no_difference(lang, padded, plain):
    assert lang.understand(padded, "household object") == lang.understand(plain, "household object")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("does it eat cats", "do cats eat it"),
        ("does it eat fish", "do fish eat it"),
        ("does it eat people", "do people eat it"),
        ("does it hunt", "is it hunted"),
        ("does it have claws", "does it have claws for typing"),
    ],
)
def test_who_does_what_and_a_narrowing_phrase_are_never_lost_in_silence(lang, one, other):
    first, second = lang.understand(one, "animal"), lang.understand(other, "animal")
    assert first.meaning != second.meaning or second.wording


def test_a_fragment_is_completed_and_shown(lang):
    assert lang.screen("webbed feet?", "animal") is None
    assert lang.answer("duck", "webbed feet?").yes
    assert not lang.answer("fox", "webbed feet?").yes


@pytest.mark.parametrize("category", ["animal", "building", "symbol"])
def test_a_question_that_is_shown_can_be_typed_back(lang, category):
    for trait in traits_of(category).traits[::25]:
        assert lang.understand(trait.question, category).is_known, trait.question


def test_offers_are_near_and_can_be_answered(mind):
    if mind.notices:
        pytest.skip(mind.notices[0])
    offers = mind.language.offers("does it dig snorfly burrows", "animal")
    assert offers and all("dig" in offer or "burrow" in offer or "tunnel" in offer for offer in offers)
    assert all(mind.answer("mole", offer, category="animal").known for offer in offers)


def test_the_network_gives_the_scores_that_it_was_trained_to():
    torch = pytest.importorskip("torch")
    from ai_inkblot.training.matcher import Network

    encoder, asked = DefinitionEncoder(), phrase_of_text("do you strum its strings")
    shortlist, comparer = Shortlist("instrument", encoder, ArrayCache()), Comparer(encoder)
    rows = shortlist.near(asked, encoder.encode([asked.sentence])[0])
    comparison = comparer.compare(asked, shortlist, {row: shortlist.phrases[row] for row in rows})
    pairs = pairs_of([comparison], comparer.words)
    weights = {name: array.astype(np.float32) for name, array in np.load(MATCHER_DIR / "wordnet.npz").items()}
    network = Network()
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
    assert score(weights, pairs) == pytest.approx(network(pairs).detach().numpy(), abs=1e-3)
