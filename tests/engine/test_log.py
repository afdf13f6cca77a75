import errno
import json
import os
import subprocess
import sys

import pytest

from ai_inkblot.engine import GameLog, SaveError, Table, read_log
from ai_inkblot.games.inkblot import Inkblot, Write
from tests.games.inkblot_tables import make_setup, random_players

RULES = Inkblot()
SETUP = make_setup(max_laps=1)


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "new folder" / "game.jsonl"
    with GameLog.create(path, RULES, SETUP, {"model": "mine"}) as log:
        table = Table(RULES, SETUP, random_players(), log=log)
        table.run()
    return path, table


def test_a_log_replays_without_players(saved):
    path, table = saved
    record = read_log(path, RULES)
    assert record.options == {"model": "mine"}
    assert Table(RULES, record.setup, moves=record.moves).state == table.state


def test_a_game_cut_off_at_any_byte_goes_on_to_the_same_log(saved):
    path, _ = saved
    whole = path.read_bytes()
    header_end, last_line = whole.index(b"\n"), whole.rindex(b"\n", 0, -1)
    for cut in [header_end, header_end + 1, header_end + 9, len(whole) // 2, last_line, last_line + 1, len(whole) - 2]:
        path.write_bytes(whole[:cut])
        log, record = GameLog.reopen(path, RULES)
        with log:
            Table(RULES, record.setup, random_players(), log=log, moves=record.moves).run()
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\n" + data.replace(b"\n", b" \n\n"),
        lambda data: data + b"\0" * 40,
    ],
)
def test_a_log_survives_editors_and_power_cuts(saved, resave):
    path, table = saved
    path.write_bytes(resave(path.read_bytes()))
    assert list(read_log(path, RULES).moves) == table.moves


@pytest.mark.parametrize(
    "line",
    ["{", "[]", '{"seat": 0, "action": "fly"}', '{"seat": 1, "action": "pass"}', '{"seat": 0, "action": "write"}'],
)
def test_damage_is_named_by_its_line_and_left_alone(saved, line):
    path, _ = saved
    lines = path.read_text().splitlines()
    damaged = "\n".join([*lines[:3], line, *lines[4:]])
    path.write_text(damaged)
    with pytest.raises(SaveError, match="line 4"):
        GameLog.reopen(path, RULES)
    assert path.read_text() == damaged


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "another version"),
        ({"rules": 2}, "another version"),
        ({"game": "chess"}, "other than inkblot"),
        ({"format": None}, "not a saved game"),
        ({"setup": {}}, "line 1"),
    ],
)
def test_other_files_are_refused(saved, change, message):
    path, _ = saved
    path.write_text(json.dumps(json.loads(path.read_text().splitlines()[0]) | change))
    with pytest.raises(SaveError, match=message):
        read_log(path, RULES)


def test_a_save_is_never_overwritten(saved):
    with pytest.raises(SaveError, match="already exists"):
        GameLog.create(saved[0], RULES, SETUP)


def test_one_process_writes_at_a_time_and_a_killed_one_lets_go(saved):
    path, table = saved
    script = (
        "import sys, pathlib; from ai_inkblot.engine import GameLog; from ai_inkblot.games.inkblot import Inkblot;"
        "held = GameLog.reopen(pathlib.Path(sys.argv[1]), Inkblot()); print(flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with pytest.raises(SaveError, match="another window"):
            GameLog.reopen(path, RULES)
        assert list(read_log(path, RULES).moves) == table.moves
        other.kill()
    GameLog.reopen(path, RULES)[0].close()


def test_a_move_that_cannot_be_saved_is_not_taken(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with GameLog.create(tmp_path / "game.jsonl", RULES, SETUP) as log:
        table = Table(RULES, SETUP, log=log)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            with pytest.raises(SaveError, match="No space"):
                table.act(0, Write("a very long answer"))
        table.act(0, Write("bat"))
    assert list(read_log(log.path, RULES).moves) == table.moves
