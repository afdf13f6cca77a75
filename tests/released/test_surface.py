"""Programs written against an earlier release keep working. stored/surface.json was made by 52fae71."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.released import surface

RELEASED = json.loads((Path(__file__).parent / "stored/surface.json").read_bytes())


def test_every_call_takes_what_it_took():
    now = surface.calls()
    for name, before in RELEASED["calls"].items():
        old, new = before.split(), now[name].split()
        in_order = [[each.strip("=") for each in side if each[0] != "*"] for side in (old, new)]
        assert in_order[1][: len(in_order[0])] == in_order[0], name
        assert {each.strip("*=") for each in old} <= {each.strip("*=") for each in new}, name
        assert {each for each in new if each[-1] != "="} <= set(old), name


def test_every_command_keeps_its_flags():
    now = surface.commands()
    for command, flags in RELEASED["commands"].items():
        assert set(flags.split()) <= set(now[command].split()), command


def test_every_module_can_still_be_imported():
    assert [name for name in RELEASED["modules"] if find_spec(name) is None] == []
    from ai_inkblot.spreadsheets import read_sheet
    from ai_inkblot.web.hall import Hall

    assert Hall.open_table
    assert read_sheet(b"a,b", most_bytes=9).rows[0].cells == ("a", "b")


def test_an_entry_point_that_has_moved_still_runs():
    ran = subprocess.run([sys.executable, "-m", "ai_inkblot.language.build_wordnet"], capture_output=True, text=True)
    assert "FOLDER" in ran.stderr.upper()
    assert "No module" not in ran.stderr


@pytest.mark.parametrize("cached", [False, True])
def test_raw_embeddings(mind, cached):
    from ai_inkblot.cards import make_blot

    images, texts = mind.eye.clip.embed_images([make_blot(1, 64)], cached=cached), mind.eye.clip.embed_texts(["bat"])
    assert images.shape == texts.shape == (1, mind.eye.clip.width)
