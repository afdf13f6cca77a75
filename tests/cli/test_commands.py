import subprocess
import sys
from importlib.metadata import version

import pytest

from ai_inkblot.cli.options import Level
from ai_inkblot.hosts.inkblot import replies
from ai_inkblot.players import LEVELS


@pytest.mark.parametrize("arguments", [["--help"], ["play", "--help"], ["deck", "export", "--help"]])
def test_help_imports_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "ai_inkblot", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rsplit("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "Usage: ai-inkblot" in result.stdout and "typer" in imported
    assert not imported & {"torch", "numpy", "rich", "PIL", "prompt_toolkit"}


def test_version(piped):
    assert piped("--version").out == f"ai-inkblot {version('ai-inkblot')}\n"


def test_every_level_is_offered():
    assert [level.value for level in Level] == list(LEVELS)


def test_export_is_seeded_and_overwrites_only_when_asked(piped, home):
    command = ["deck", "export", home / "cards", "--count", 2, "--seed", 5, "--size", 32]
    assert "Wrote 2 cards" in piped(*command).out
    first, _ = sorted((home / "cards").iterdir())
    drawn = first.read_bytes()
    first.write_bytes(b"mine")
    assert "--overwrite" in piped(*command).err and first.read_bytes() == b"mine"
    piped(*command, "--overwrite")
    assert first.read_bytes() == drawn


@pytest.mark.parametrize(
    ("reply", "guess"),
    [
        ("!", ""),
        ("I know it!", ""),
        ("i know it.", ""),
        ("I KNOW", ""),
        ("! a bat", "a bat"),
        ("I know it: a bat", "a bat"),
        ("I know it is big, but can it fly?", None),
        ("Is it big!", None),
    ],
)
def test_calling_i_know_it(reply, guess):
    assert replies.claim(reply) == guess


@pytest.mark.parametrize(
    ("reply", "cubes"),
    [
        ("2", (0, 3, 0)),
        ("3 1", (1, 0, 2)),
        ("3,1,2", (1, 1, 1)),
        ("122", (1, 2, 0)),
        ("", None),
        ("4", None),
        ("3 0 0", None),
        ("1 2 3 1", None),
        ("-1", None),
        ("²", None),
    ],
)
def test_reading_an_award(reply, cubes):
    assert replies.cubes(reply, 3) == cubes
