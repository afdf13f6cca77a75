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
    out = piped(tmp_path, "daily", "--date", "2026-12-07", lines=["tomb", "is it big", "Is it a palace?"])
    assert "(10 questions, 2 guesses left)" in out
    assert "is it big: yes  (9 questions, 2 guesses left)" in out
    assert "That is a guess" in out
    assert "You saw it too" in piped(tmp_path, "daily", "--date", "2026-12-07", lines=["!palace"])
    assert "You: palace" in piped(tmp_path, "gallery", lines=[])


def test_a_plain_reveal_says_the_parts_where_they_are_and_what_else_it_could_have_been(tmp_path):
    out = piped(tmp_path, "daily", "--practice", lines=["give up", "next"])
    assert re.search(r"(hese are|his is) its [\w -]+, (at the|in the|on each)", out)
    assert out.count("It could also have been") == 2
