"""What each install can do, in a Python that cannot import the packages that it leaves out."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from ai_inkblot.cards import make_blot
from ai_inkblot.errors import InkblotError
from ai_inkblot.extras import EXTRAS, require_extras

PROGRAM = """
import sys
from importlib.machinery import PathFinder

absent = sys.argv[1:]

class Forgetful(PathFinder):
    @classmethod
    def find_spec(cls, name, *rest):
        return None if name in absent else super().find_spec(name, *rest)

sys.meta_path[sys.meta_path.index(PathFinder)] = Forgetful
import ai_inkblot.web.server
from ai_inkblot.cli import main
for command in sys.stdin.read().splitlines():
    sys.argv = ["ai-inkblot", *command.split()]
    try:
        main()
    except SystemExit as ending:
        print("ended", ending.code)
"""


def run(commands, folder, *, extras):
    """The commands' exit statuses, and what they said on standard error."""
    present = {module for extra in extras for module in EXTRAS[extra]}
    absent = [module for extra in EXTRAS for module in EXTRAS[extra] if module not in present]
    program = [sys.executable, "-c", PROGRAM, "timm", *absent]
    ran = subprocess.run(program, input="\n".join(commands), cwd=folder, capture_output=True, text=True)
    return [int(line.split()[-1]) for line in ran.stdout.splitlines() if "ended " in line], ran.stderr


def test_a_plain_install_plays_and_looks(tmp_path):
    make_blot(1, 200).save(tmp_path / "blot.png")
    commands = ["simulate --games 1", "look blot.png --out seen.png", "play --fresh --save a.jsonl", "replay a.jsonl"]
    commands += ["truth simulate --rounds 2", "deck print a.pdf --count 2", "export-games a.jsonl --out tables"]
    commands += ["experiment blot.png --out experiment"]
    statuses, said = run(commands, tmp_path, extras=[])
    assert statuses == [0] * len(commands), said


def test_the_study_extra_runs_the_research_kit_without_torch(tmp_path):
    (tmp_path / "people.csv").write_text("participant,image,response\np1,a.png,bat\np2,a.png,moth\np1,b.png,bat\n")
    (tmp_path / "blots").mkdir()
    for seed, name in enumerate("ab"):
        make_blot(seed, 128).save(tmp_path / "blots" / f"{name}.png")
    commands = [
        "study blots --responses people.csv --labels bat,moth --rotations 0,180 --resamples 100 --out results",
        "study --config results/run.json --out again",
        "stimuli --search --count 2 --size 128 --labels bat,moth --out found",
        "experiment blots --out experiment",
    ]
    statuses, said = run(commands, tmp_path, extras=["study"])
    assert statuses == [0] * len(commands), said
    assert "Every table is identical" in said
    assert json.loads((tmp_path / "results/run.json").read_text())["models"][0]["name"] == "InkCLIP"
    report = (tmp_path / "results/report.html").read_text("utf-8")
    assert "ONNX Runtime" in report
    assert "PyTorch" not in report


@pytest.mark.parametrize(
    ("extras", "command", "lacking"),
    [
        ([], "study --blots 2 --out results", "the study extra"),
        ([], "stimuli --out results", "the study extra"),
        ([], "stimuli --search --symmetry 1 --count 2 --out results", "the study extra"),
        ([], "study --blots 2 --model ink/small --out results", "the study extra and the torch extra"),
        ([], "look blot.png --model ViT-B-32:openai", "the torch extra"),
        ([], "look blot.png --model ink/small", "the torch extra"),
        (["study"], "study --blots 2 --config torch.toml --out results", "the torch extra"),
        (["study"], "study --blots 2 --format parquet --out results", "the parquet extra"),
    ],
)
def test_a_command_names_the_extra_that_it_lacks_before_any_work(tmp_path, monkeypatch, extras, command, lacking):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    make_blot(1, 64).save(tmp_path / "blot.png")
    (tmp_path / "torch.toml").write_text('runtime = "torch"')
    statuses, said = run([command], tmp_path, extras=extras)
    assert statuses == [1]
    assert re.fullmatch(rf".* needs {lacking}; run: .*pip install .*\n", said)
    assert not (tmp_path / "results").exists()


def test_the_cure_installs_into_this_python_even_if_it_has_no_pip(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/my env/python")
    for module in ("pip", "matplotlib"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InkblotError, match=r'run: uv pip install --python "/my env/python" matplotlib$'):
        require_extras("A study", "study")


@pytest.mark.parametrize("extra", EXTRAS)
def test_the_cure_names_the_packages_of_the_extra(extra):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    packages = {re.match(r"[\w.-]+", line)[0] for line in project["optional-dependencies"][extra]}
    assert packages - {"ai-inkblot"} == set(EXTRAS[extra].values())
