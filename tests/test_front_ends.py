"""The terminal and the browser call the same hosts, so the same moves leave the same record."""

import json
import sqlite3
from contextlib import closing
from datetime import date

from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.web.inkblot.game import InkblotGame
from ai_inkblot.web.limits import Limits
from tests.solo.test_piped import piped
from tests.web import doubles
from tests.web.serving import Served


def logged(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_a_round_of_inkblot_leaves_the_same_log(tmp_path, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    table = ["-n", "Ann", "-n", "Ben", "-n", "Cat", "--ai", "0", "--first", "Ann", "--laps", "1", "--seed", "5"]
    typed = ["turn", "zebra", "y", "Is it a zebra?", "Has it got stripes?", "y", "pass", "okapi", "quagga", "2 1"]
    piped(tmp_path, "play", *table, "--deal", "random", "--save", tmp_path / "typed.jsonl", lines=typed)

    monkeypatch.setattr("ai_inkblot.web.inkblot.game.new_seed", lambda: 5)
    server = Served([InkblotGame(InkblotOptions(), painter=doubles.Painter())], tmp_path / "tables", Limits(), 0)
    try:
        ann, ben, cat = server.gather("Ann", "Ben", "Cat", first="Ann", laps=1, deal="random")
        ann.act("write", text="zebra", turn=1, place="whole")
        assert ben.reply(ben.post("act", move={"action": "ask", "text": "Is it a zebra?"}))["type"] == "refused"
        ben.act("ask", text="Has it got stripes?")
        ann.act("answer", yes=True)
        cat.act("pass")
        ben.act("guess", text="okapi")
        cat.act("guess", text="quagga")
        ann.act("award", cubes=[1, 2])
    finally:
        server.stop()

    (tapped,) = (tmp_path / "tables/games").glob("*.jsonl")
    assert logged(tapped) == logged(tmp_path / "typed.jsonl")
    assert "award" in [line.get("action") for line in logged(tapped)]


def recorded(folder):
    with closing(sqlite3.connect(folder / "solo.sqlite")) as database:
        return database.execute("SELECT day, puzzle, moves FROM games").fetchall()


def test_a_daily_blot_leaves_the_same_record(tmp_path):
    piped(tmp_path, "daily", "--date", "2026-12-07", lines=["Is it a palace?", "Is it big?", "hint", "tomb", "palace"])

    server = Served([doubles.inkblot()], tmp_path / "tables", Limits(), 0)
    try:

        def ask(**fields):
            message = {"today": date.today().isoformat(), **fields}
            return server.http.post("/api/solo", json=message).json()

        server.http.get("/daily")  # It sets the cookie.
        game = ask(do="daily", day="2026-12-07")["id"]
        refusal = ask(do="move", id=game, move={"action": "ask", "text": "Is it a palace?"})
        for action, text in (("ask", "Is it big?"), ("hint", ""), ("guess", "tomb"), ("guess", "palace")):
            shown = ask(do="move", id=game, move={"action": action, "text": text})
    finally:
        server.stop()

    assert refusal["did_you_mean"]["guess"] == "palace"
    assert shown["is_won"]
    assert recorded(tmp_path / "tables") == recorded(tmp_path)
