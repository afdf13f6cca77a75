import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import ai_inkblot
from ai_inkblot import InkblotError
from ai_inkblot.cards import make_blot
from ai_inkblot.vision.places import Place


def drawn(*polygons):
    image = Image.new("L", (200, 200), 255)
    for corners in polygons:
        ImageDraw.Draw(image).polygon(corners, fill=0)
    return image


FIR = drawn([(100, 5), (140, 60), (120, 60), (160, 115), (135, 115), (180, 170), (110, 170), (110, 195), (90, 195),
             (90, 170), (20, 170), (65, 115), (40, 115), (80, 60), (60, 60)])  # fmt: skip
FISH = drawn([(10, 100), (40, 70), (80, 60), (120, 72), (150, 95), (190, 65), (180, 100), (190, 135), (150, 105),
              (120, 128), (80, 140), (40, 130)])  # fmt: skip
BOOT = drawn([(50, 15), (115, 15), (112, 120), (180, 150), (185, 180), (95, 180), (90, 172), (80, 180), (48, 180)])


def test_importing_the_package_and_its_help_load_no_torch():
    script = "import sys, ai_inkblot, ai_inkblot.cli.app; print(sorted({'torch', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_it_loads_and_sees_with_no_network(mind, no_network, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_OFFLINE", "1" if mind.notices else "")
    assert ai_inkblot.load().similarity([FIR], ["tree"]).shape == (1, 1)
    assert not no_network


def test_it_tells_shapes_apart(mind):
    scores = mind.similarity([FIR, FISH, BOOT], ["a pine tree", "fish", "boot", "guitar", "horse", "umbrella"])
    assert scores.argmax(axis=1).tolist() == [0, 1, 2]


def test_a_score_does_not_depend_on_its_company(mind):
    together = mind.similarity([FIR, FISH, make_blot(3, 200)], ["bat", "two bears dancing", "fish"])
    np.testing.assert_allclose(mind.similarity([FISH], ["fish"]), together[1:2, 2:], atol=1e-5)
    assert mind.similarity([], ["bat"]).shape == (0, 1)
    assert mind.similarity([FIR], []).shape == (1, 0)


def test_the_same_blot_saved_in_other_ways_reads_the_same(mind, tmp_path):
    blot = make_blot(27, 400)
    transparent = Image.new("RGBA", blot.size)
    transparent.putalpha(ImageOps.invert(blot))
    forms = {
        "plain.png": blot,
        "clear.png": transparent,
        "tinted.jpg": ImageOps.colorize(blot, "navy", "wheat"),
        "wide.webp": ImageOps.expand(blot, (300, 80), 255),
    }
    for name, image in forms.items():
        image.save(tmp_path / name)
    plain, *others = ({each.text: each.probability for each in mind.rank(tmp_path / name, "animal")} for name in forms)
    for other in others:
        assert other == pytest.approx(plain, abs=0.01)
        assert next(iter(other)) in list(plain)[:2]  # Its two best readings are all but tied.


def test_rank_holds_every_candidate_best_first(mind):
    readings = mind.rank(FISH, "sea creature")
    chances = [reading.probability for reading in readings]
    assert sorted(reading.text for reading in readings) == sorted(mind.concepts("sea creature"))
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1)
    assert readings[0].place == Place()


def test_clues_find_the_thing_despite_one_wrong_answer(mind):
    clues = [
        ("Is it a mammal?", True),
        ("Can it fly?", True),
        ("Does it have wings?", True),
        ("Has it feathers?", False),
    ]
    assert mind.rank(None, "animal", clues)[0].text == "bat"
    assert "bat" in [reading.text for reading in mind.rank(None, "animal", [*clues, ("Is it green?", True)])[:3]]


@pytest.mark.parametrize(
    ("question", "opposite"),
    [
        ("Is it the whole blot?", "Is it only part of the blot?"),
        ("Does it look angry?", "Does it not look angry?"),
        ("Is its head at the top?", "Is its head not at the top?"),
        ("Are they facing each other?", "Are they not facing each other?"),
    ],
)
def test_answers_about_the_picture_never_contradict(mind, question, opposite):
    for seed in range(4):
        look = mind.look(make_blot(seed, 200))
        for place in look.places:
            yes, again, no = (
                mind.answer("bear", q, look, place=place).yes for q in (question, question.upper(), opposite)
            )
            assert yes == again != no


def test_a_count_is_that_of_the_patients_own_sighting(mind):
    look = mind.look(make_blot(14, 200))
    assert [mind.answer("bear", "are there two?", look, place=place).yes for place in look.places[:2]] == [False, True]


def test_clip_answers_come_from_similarity_alone(mind, monkeypatch):
    monkeypatch.setattr(mind, "answers", "clip")
    monkeypatch.setattr(mind.language, "answer", None)
    assert mind.answer("fish", "Is it a shark?", FISH).yes
    assert not mind.answer("fish", "Is it not a shark?", FISH).yes
    assert not mind.answer("boot", "Is it a shark?", BOOT).yes
    assert mind.answer("fish", "Is it unable to swim?").yes != mind.answer("fish", "Is it able to swim?").yes


def test_bad_arguments_are_named(mind):
    with pytest.raises(InkblotError, match="no category 'beast'; choose from animal"):
        mind.rank(None, "beast")
    with pytest.raises(InkblotError, match="list of texts"):
        mind.similarity([FIR], "tree")
    with pytest.raises(InkblotError, match="facts or clip"):
        ai_inkblot.load(answers="guess")


def test_the_category_picks_a_words_sense(mind):
    assert mind.fits("bat", "toy")
    assert mind.answer("bat", "Is it alive?", category="animal").yes
    assert not mind.answer("bat", "Is it alive?", category="toy").yes
    assert mind.closeness("baseball bat", "bat", category="toy") == 1


def test_a_sighting_has_one_posture_and_none_that_its_thing_cannot_take(mind):
    for seed in range(4):
        look = mind.look(make_blot(seed, 200))
        assert sum(mind.answer("dog", f"Is it {doing}?", look).yes for doing in ("sitting", "standing", "running")) <= 1
        assert not mind.answer("dog", "Is it flying?", look).yes
        assert not mind.answer("teapot", "Does it look angry?", look).yes
