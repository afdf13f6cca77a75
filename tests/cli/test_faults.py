"""Full disks, moved folders and Ctrl-C, met by the real command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ai_inkblot.engine import read_log
from ai_inkblot.games.inkblot import Inkblot
from tests.study.studies import write_blots

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They use /dev/full and ulimit.")
GAME = Path(__file__).parents[1] / "released/stored/inkblot.jsonl"


@pytest.fixture
def run(tmp_path):
    def run(*arguments, before=":", **options):
        command = ["sh", "-c", f'{before}; exec "$0" -m ai_inkblot "$@"', sys.executable, *map(str, arguments)]
        options = {"stdout": subprocess.PIPE, "input": "", **options}
        environment = os.environ | {"AI_INKBLOT_HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.run(command, env=environment, stderr=subprocess.PIPE, text=True, check=False, **options)

    return run


def test_a_game_that_cannot_be_saved_leaves_no_stub_and_a_damaged_one_hides_no_other(run, tmp_path):
    (games := tmp_path / "games").mkdir()
    (games / "good.jsonl").write_bytes(b"".join(GAME.read_bytes().splitlines(keepends=True)[:30]))
    refused = run("play", before="ulimit -f 1")
    assert refused.returncode == 1 and "free some space and start again" in refused.stderr
    assert [path.name for path in games.iterdir()] == ["good.jsonl"]
    (games / "torn.jsonl").write_bytes(GAME.read_bytes()[:512])
    for command in (["replay"], ["play", "--resume"]):
        done = run(*command)
        assert done.returncode == 0 and "good.jsonl" in done.stdout
        assert "Passed over a save" in done.stderr and "torn.jsonl" in done.stderr
        (games / "torn.jsonl").touch()


@pytest.mark.parametrize("command", [["replay", GAME, "--json"], ["replay", GAME], ["--help"], ["truth", "questions"]])
def test_output_to_a_full_disk_is_one_sentence(run, command):
    with Path("/dev/full").open("w") as full:
        done = run(*command, stdout=full)
    assert done.returncode == 1
    assert done.stderr == "Cannot write the output (No space left on device); free some space, or send it elsewhere.\n"


def test_a_game_follows_its_pictures_to_a_new_folder(run, tmp_path):
    log = tmp_path / "game.jsonl"
    run("play", "--images", write_blots(tmp_path / "old", 3), "--save", log, input="Is it alive?\n")
    before = read_log(log, Inkblot())
    new = shutil.move(tmp_path / "old", tmp_path / "new")
    assert "add --images and its new place" in run("play", "--resume", log).stderr
    assert run("play", "--resume", log, "--images", new, input="Is it big?\n").returncode == 0
    after = read_log(log, Inkblot())
    assert len(after.moves) > len(before.moves) and after.moves[: len(before.moves)] == before.moves
    assert [card.face for card in after.setup.deck] == [card.face.replace("old", "new") for card in before.setup.deck]
    assert run("play", "--resume", log).returncode == 0


@pytest.mark.parametrize("module", ["typer", "ai_inkblot.cli.app", "numpy"])
def test_ctrl_c_while_it_starts_is_no_traceback(module, tmp_path):
    script = f"""
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
def hook(event, about):
    if event == "import" and about[0] == {module!r}:
        os.kill(os.getpid(), signal.SIGINT)
sys.addaudithook(hook)
from ai_inkblot.cli import main
main()"""
    done = subprocess.run([sys.executable, "-c", script, "look", "x.png"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.strip()) == (130, "")
