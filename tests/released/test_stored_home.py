"""The solo record and the corrections that df86556 saved open whole. Nothing in stored/ is ever made again."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ai_inkblot.language import Language

STORED = Path(__file__).parent / "stored"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path / "home"))
    return shutil.copytree(STORED / "home", tmp_path / "home")


def run(*arguments, lines=()):
    command = [sys.executable, "-X", "utf8", "-m", "ai_inkblot", *map(str, arguments)]
    typed = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_gallery_has_the_finished_games_and_their_figures():
    out = " ".join(run("gallery").split())
    assert "best 1. Solved 1 of 1 days. You stumped the AI in 1 of 1." in out
    assert "1 2026-12-30 daily You: crescent AI: two crescents, one on each side" in out
    assert "2 2026-12-30 stump You: crème mouse (at the top) AI: puppy" in out
    assert "2026-12-07" not in out


def test_a_finished_daily_keeps_its_moves_and_its_hint():
    out = run("daily", "--date", "2026-12-30")
    assert "You saw it too, after 2 questions!" in out
    assert "Inkblot 2026-12-30: score 6, 1 under par, with the hint\n⬜⬜💡⬛🟩" in out


def test_a_daily_under_way_goes_on_with_its_own_secret():
    out = run("daily", "--date", "2026-12-07", lines=["!palace"])
    assert "Category: building\n9 questions, 2 guesses left\nScore 3, par 4" in out
    assert "tomb: warm\nis it big: yes" in out
    assert "Inkblot 2026-12-07: score 3, 1 under par\n🟨⬜🟩" in out


def test_playing_on_leaves_the_other_games_as_they_were(home):
    def others(folder):
        with closing(sqlite3.connect(folder / "solo.sqlite")) as record:
            return record.execute("SELECT puzzle, moves FROM games WHERE day IS NOT '2026-12-07'").fetchall()

    before = others(home)
    run("daily", "--date", "2026-12-07", lines=["give up"])
    assert len(before) == 2
    assert others(home) == before


def test_the_record_becomes_version_2_and_keeps_all_that_it_held(home):
    def held(folder):
        with closing(sqlite3.connect(folder / "solo.sqlite")) as record:
            rows = record.execute("SELECT id, player, day, begun, puzzle, moves FROM games ORDER BY rowid").fetchall()
            return record.execute("PRAGMA user_version").fetchone()[0], rows

    version, rows = held(home)
    run("gallery")
    assert (version, held(home)) == (1, (2, rows))


@pytest.mark.parametrize("number", [1, 2])
def test_a_finished_game_can_be_saved_as_a_picture(number, tmp_path):
    run("gallery", number, "--out", tmp_path / "card.png")
    assert (tmp_path / "card.png").read_bytes().startswith(b"\x89PNG")


def test_corrections_are_listed_and_exported_as_they_were(tmp_path):
    listed = run("corrections").splitlines()
    assert [int(line.split()[0]) for line in listed] == list(range(1, 11))
    assert listed[7].endswith("snörkelbeast (animal): a new word")
    run("corrections", "export", tmp_path / "words.csv")
    now, then = (path.read_text("utf-8-sig") for path in (tmp_path / "words.csv", STORED / "corrections.csv"))
    assert now == then


@pytest.mark.parametrize("source", [{}, {"words": [STORED / "corrections.csv"], "corrections": False}])
def test_corrections_and_their_export_still_teach(source):
    language = Language.load(**source)
    assert language.find("snörkelbeast").categories == ("animal",)
    taught = json.loads((STORED / "home/corrections.json").read_bytes())["corrections"]
    answers = {(each["thing"], each["question"]): each["yes"] for each in taught if each["question"]}
    assert len(answers) == 9
    assert {asked: language.answer(*asked, category="animal").yes for asked in answers} == answers
