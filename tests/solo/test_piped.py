"""The solo games through a pipe, with the shipped model."""

import os
import re
import subprocess
import sys


def piped(home, *arguments, lines):
    done = subprocess.run(
        [sys.executable, "-m", "ai_inkblot", *arguments],
        input="".join(f"{line}\n" for line in lines),
        env={**os.environ, "AI_INKBLOT_HOME": str(home)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "\x1b" not in done.stdout
    return done.stdout


def test_a_bare_thing_is_a_guess_and_the_end_of_input_leaves_the_day_saved(tmp_path):
    out = piped(tmp_path, "daily", "--date", "2026-12-07", lines=["church", "is it big", "Is it a palace?"])
    assert "(10 questions, 2 guesses left)" in out
    assert "is it big: yes  (9 questions, 2 guesses left)" in out
    assert 'Type y to guess "palace"' in out
    assert "You saw it too" in piped(tmp_path, "daily", "--date", "2026-12-07", lines=["!palace"])
    assert "You: palace" in piped(tmp_path, "gallery", lines=[])


def test_a_plain_reveal_says_the_parts_where_they_are_and_what_else_it_could_have_been(tmp_path):
    out = piped(tmp_path, "daily", "--practice", lines=["give up", "next"])
    assert re.search(r"(hese are|his is) its [\w -]+, (at the|in the|on each)", out)
    assert out.count("It could also have been") == 2


def test_an_offered_guess_is_made_with_y_and_an_answer_is_marked_wrong_and_undone(tmp_path):
    lines = ["first: crown", "Is it big?", "Is it a palace?", "y", "wrong 1", "undo"]
    out = piped(tmp_path, "daily", "--date", "2026-12-07", lines=lines)
    assert "Your first look: crown" in out
    assert "score 1, 3 under par" in out
    assert "It has learned: palace (building): Is it big? no" in out
    assert "none yet" in piped(tmp_path, "corrections", lines=[])


def test_a_challenge_made_in_one_home_is_played_in_another(tmp_path):
    made = piped(tmp_path / "mine", "challenge", lines=["turn", "an owl", ""])
    program, *arguments = made.splitlines()[-1].split()
    assert program == "ai-inkblot"
    out = piped(tmp_path / "theirs", *arguments, lines=["Can it fly?", "owl"])
    assert "Can it fly? yes" in out
    assert "Your friend saw an owl." in out


def test_a_pipe_is_not_told_to_press_a_key(tmp_path):
    out = piped(tmp_path, "play", "--seed", "1", lines=["Is it alive?", "Is it big?"])
    assert "Type ! and your guess" in out
    assert "Press !" not in out
