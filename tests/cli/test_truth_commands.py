"""`ai-inkblot truth` through pipes, against the real AI players."""

import json
import subprocess
import sys

import pytest

from ai_inkblot.engine import read_log
from ai_inkblot.games.truth import Answer, Mark, Truth, Wait
from tests.games.truth_tables import check_summary

# Whatever the prompt, one of these is a move.
ANY_MOVES = ["1", "a", "y", "pass"] * 100


def moves(home, seat=0):
    (path,) = home.glob("truth/*.jsonl")
    return [move.action for move in read_log(path, Truth()).moves if move.seat == seat]


@pytest.mark.parametrize("options", [(3,), (6, "--house-rule", 600), (12, "--house-rule", "round", "--level", "hard")])
def test_simulate_prints_one_line_that_adds_up(piped, options):
    command = ("truth", "simulate", "--rounds", 8, "--seed", 4, "--json", "--players", *options)
    ran = piped(*command)
    (line,) = ran.out.splitlines()
    day = json.loads(line)
    check_summary(day)
    assert (ran.status, ran.err, len(day["rounds"]), len(day["scores"])) == (0, "", 8, options[0])
    assert day["lab_fire_guesses"]["hits"] == sum(each["holder"] == each["lab_fire"] for each in day["rounds"])
    assert piped(*command).out == ran.out


def test_simulate_claims_no_more_than_its_interval_shows(piped):
    assert "is better than chance" in piped("truth", "simulate", "--rounds", 100).out
    assert "not distinguishable from chance" in piped("truth", "simulate", "--rounds", 1).out


def test_the_truth_needs_no_model(home):
    script = (
        "import sys, atexit; atexit.register(lambda: print({'torch', 'open_clip', 'onnxruntime'} & set(sys.modules)));"
        "from ai_inkblot.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "truth", "play", "--rounds", "1"]
    ran = subprocess.run(command, input="\n".join(ANY_MOVES), capture_output=True, text=True, check=True)
    assert "ai-inkblot replay" in ran.stdout and ran.stdout.endswith("set()\n")


def test_a_whole_day_and_its_replay(piped):
    played = piped("truth", "play", "--seed", 3, lines=["help", "scores", "why", *ANY_MOVES])
    assert (played.status, played.err) == (0, "") and played.out.isascii()
    assert "Federico Donner" in played.out and "How to play" in played.out and played.out.count("the reveal") == 3
    day = json.loads(piped("replay", "--json").out)
    check_summary(day)
    assert f"{day['winners'][0]} " in played.out.rpartition("the reveal")[2]
    assert "held The Truth." in piped("replay").out


def test_stopping_after_every_move_gives_the_same_day(piped, home):
    piped("truth", "play", "--seed", 5, "--rounds", 1, "--house-rule", 900, lines=ANY_MOVES)
    whole = piped("replay", "--json").out
    assert Wait() in moves(home)
    assert "truth play --resume" in piped("truth", "play", "--seed", 5, "--rounds", 1, "--house-rule", 900).out
    for line in ANY_MOVES:
        if "ai-inkblot replay" in piped("truth", "play", "--resume", lines=[line]).out:
            break
    assert piped("replay", "--json").out == whole
    assert "no unfinished game" in piped("truth", "play", "--resume").err


def test_an_unfinished_round_keeps_its_secrets(piped):
    played = piped("truth", "play", "--seed", 3, lines=["3", "pass"]).out.partition("Round 1")[2]
    replayed = piped("replay").out
    assert "Carmine approached Cobalt." in played and "Carmine approached Cobalt." in replayed
    for secret in ("Lab Fire", "dealt", "held The Truth.", "Right"):
        assert secret not in played + replayed
    assert "Scientist" not in replayed and json.loads(piped("replay", "--json").out)["rounds"] == []


def test_your_own_questions_stay_with_the_save_and_the_asker_decides(piped, home):
    (quiz := home / "quiz.txt").write_text("Q: Which [b]colour\x1b[2J?\nA: mauve\n")
    assert "1 question: 0 multiple-choice, 1 free." in piped("truth", "questions", quiz).out
    piped("truth", "play", "--seed", 3, "--questions", quiz)
    quiz.unlink()
    played = piped("truth", "play", "--resume", lines=["Mauve!", "1", "maybe", "n"]).out
    assert "Which [b]colour" in played and "\x1b" not in played and "You answered Sable rightly" in played
    assert "By the bank that is right" in played and "type y or n" in played
    assert Answer("Mauve!") in moves(home) and Mark(False) in moves(home)


def test_people_who_share_a_keyboard_can_ask_aloud(piped, home):
    played = piped(
        "truth", "play", "-n", "Ann", "-n", "Bo", "-n", "Cy", "--ai", 0, "--rounds", 1, lines=["1", "y"] * 13
    )
    assert "aloud" in played.out and "won the day" in played.out
    assert len(json.loads(piped("replay", "--json").out)["rounds"][0]["approaches"]) == 12


def test_each_game_resumes_its_own_saves(piped, home):
    piped("play")
    piped("truth", "play")
    assert piped("play", "--resume").status == 0
    assert "other than inkblot" in piped("play", "--resume", *home.glob("truth/*")).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate --players 2", "3 to 50 players"),
        ("simulate --players 1000000000", "3 to 50 players"),
        ("simulate --rounds 0", "1 to 10000"),
        ("simulate --minutes nan", "--minutes"),
        ("simulate --house-rule soon", "seconds, round or off"),
        ("play --ai 1", "3 to 50 players"),
        ("play -n Ann -n ann", "Two players"),
        ("play --questions missing.csv", "Cannot read missing.csv"),
        ("play --resume --rounds 2", "drop --resume"),
        ("play --resume", "no unfinished game"),
    ],
)
def test_bad_input_is_one_sentence(piped, home, arguments, message):
    ran = piped("truth", *arguments.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1) and message in ran.err
    assert not list(home.glob("truth/*"))
