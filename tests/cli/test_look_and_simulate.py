import json

import pytest
from PIL import Image

import ai_inkblot
from ai_inkblot.cards import make_blot


@pytest.fixture
def run(mind, piped, monkeypatch):
    monkeypatch.setattr(ai_inkblot, "load", lambda *_, **__: mind)
    return piped


@pytest.fixture
def blot(tmp_path):
    make_blot(27, 300).save(tmp_path / "blot.png")
    return tmp_path / "blot.png"


def test_look_prints_what_rank_gives(run, mind, blot):
    rows = json.loads(run("look", blot, "--category", "animal", "--json").out)
    assert [(row["text"], row["probability"]) for row in rows] == [
        (reading.text, pytest.approx(reading.probability)) for reading in mind.rank(blot, "animal")[:10]
    ]
    assert rows[0]["text"] in run("look", blot, "--category", "animal").out.splitlines()[0]


def test_look_saves_the_marked_blot_but_never_over_a_file_unasked(run, blot):
    out = blot.with_name("seen.png")
    assert run("look", blot, "--out", out).status == 0
    assert Image.open(out).mode == "RGB"
    assert "--overwrite" in run("look", blot, "--out", blot).err
    assert Image.open(blot).mode == "L"


def test_simulate_prints_a_line_a_game_whose_cubes_add_up(run):
    games = [json.loads(line) for line in run("simulate", "--games", 2, "--players", 3, "--json").out.splitlines()]
    assert len(games) == 2
    for game in games:
        for name, score in game["scores"].items():
            assert score == sum(done["cubes"].get(name, 0) + (done["bonus"] == name) for done in game["rounds"])


def test_simulate_reports_each_level_with_an_interval(run):
    rows = run("simulate", "--games", 2, "--levels", "hard,easy,normal:blind").out.splitlines()[-3:]
    assert [row.split()[0] for row in rows] == ["hard", "easy", "normal:blind"]
    assert all(row.count("+/-") == 4 for row in rows)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "--players", 2], "3 to 10"),
        (["simulate", "--games", 0], "--games"),
        (["simulate", "--levels", "wizard"], "wizard"),
        (["look", "absent.png"], "absent.png"),
    ],
)
def test_bad_input_gets_one_sentence(run, arguments, cause):
    result = run(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err
