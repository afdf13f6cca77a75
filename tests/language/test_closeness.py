import pytest


@pytest.mark.parametrize(
    ("secret", "guess"),
    [("wolf", "The WOLVES!"), ("elephant", "an elefant"), ("car", "automobile"), ("human heart", "heart")],
)
def test_the_same_thing_costs_nothing_however_it_is_written(lang, secret, guess):
    assert lang.closeness(secret, guess) == 1
    assert lang.relation(secret, guess) == "the same thing"


@pytest.mark.parametrize(
    "ladder",
    [
        ["wolf", "fox", "lion", "frog", "teapot"],
        ["violin", "cello", "trumpet", "crab"],
        ["two bears dancing", "bear", "panda", "chair"],
        ["sloop", "sailboat", "bus", "carrot"],
    ],
)
def test_nearer_guesses_score_more(lang, ladder):
    scores = [lang.closeness(ladder[0], guess) for guess in ladder]
    assert scores == sorted(set(scores), reverse=True)


@pytest.mark.parametrize(
    "guess", ["bat, moth or crab", "bat moth crab", "bat/moth/crab", "a bat and a moth and a crab"]
)
def test_a_list_earns_less_than_picking_one_of_it_blindly(lang, guess):
    assert lang.closeness("bat", guess) < sum(lang.closeness("bat", one) for one in ("bat", "moth", "crab")) / 3
    assert "list of 3" in lang.relation("bat", guess)


def test_a_shared_word_is_not_the_same_thing(lang):
    assert lang.closeness("dog", "hot dog") < lang.closeness("dog", "cat")
    assert lang.closeness("bat", "baseball bat", "animal") < 0.5
    assert lang.closeness("bat", "baseball bat", "toy") == 1


def test_gives_a_reason(lang):
    assert lang.relation("eagle", "hawk") == "both are birds of prey"
    assert lang.relation("bird", "owls") == "an owl is a kind of bird"


def test_the_matrix_agrees_with_single_pairs(lang):
    names = ["owl", "hawk", "teapot"]
    matrix = lang.closeness_matrix([lang.concepts.index(lang.find(name)) for name in names])
    for row, secret in zip(matrix, names, strict=True):
        assert row == pytest.approx([lang.closeness(secret, guess) for guess in names], abs=1e-4)
