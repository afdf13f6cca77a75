"""The terminal and the browser call the same hosts, so the same moves leave the same record."""

import json
import sqlite3
from contextlib import closing
from dataclasses import asdict, replace
from datetime import date
from functools import partial

from ai_inkblot.engine import read_log
from ai_inkblot.games.truth import Truth
from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.web.inkblot.game import InkblotGame
from ai_inkblot.web.limits import Limits, Rate
from ai_inkblot.web.truth.game import TruthGame
from tests.solo.test_piped import piped
from tests.web import doubles
from tests.web.serving import Served, eventually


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


def test_a_round_of_the_truth_leaves_the_same_log(tmp_path, monkeypatch):
    """Only the times differ. The test starts each of the AI's approaches, which a web table spreads over an hour."""
    table = ["-n", "Ann", "-n", "Ben", "--ai", "1", "--rounds", "1", "--seed", "5", "--plain", "--pause", "0"]
    lines = ["", "3", "A", "y", "", "1", "2"] * 100
    piped(tmp_path, "truth", "play", *table, "--save", tmp_path / "typed.jsonl", lines=lines)
    typed = read_log(tmp_path / "typed.jsonl", Truth())

    for module in ("web.game", "web.truth.game"):
        monkeypatch.setattr(f"ai_inkblot.{module}.new_seed", lambda: 5)
    server = Served([TruthGame()], tmp_path / "tables", Limits(messages=Rate(1000, 1000)), 0)
    try:
        ann, ben = server.gather("Ann", "Ben", ai=1, game="truth", rounds=1)
        live, played = server.rooms.live[ann.code], server.table(ann.code)
        for count, move in enumerate(typed.moves, 1):
            kind = move.action.kind
            if kind in ("start_round", "time_up"):
                ann.act(kind)
            elif move.seat == 2 and kind == "approach":
                server.run(live.change(partial(played.act, 2, move.action, move.reason)))
            elif move.seat in (0, 1):  # The table may have drawn a question for them already.
                person = (ann, ben)[move.seat]
                person.reply(person.post("act", move={"action": kind, **asdict(move.action)}))
            eventually(lambda count=count: len(played.moves) >= count)
    finally:
        server.stop()

    tapped = read_log(next((tmp_path / "tables/games").glob("*.jsonl")), Truth())
    assert tapped.setup == typed.setup
    assert [replace(move, at=None) for move in tapped.moves] == [replace(move, at=None) for move in typed.moves]
    assert {(2, "answer"), (2, "mark"), (0, "mark")} <= {(move.seat, move.action.kind) for move in tapped.moves}
    assert played.is_over


def recorded(folder):
    with closing(sqlite3.connect(folder / "solo.sqlite")) as database:
        return database.execute("SELECT day, puzzle, moves FROM games").fetchall()


def test_a_daily_blot_leaves_the_same_record(tmp_path):
    piped(
        tmp_path, "daily", "--date", "2026-12-07", lines=["Is it a palace?", "Is it big?", "hint", "church", "palace"]
    )

    server = Served([doubles.inkblot()], tmp_path / "tables", Limits(), 0)
    try:

        def ask(**fields):
            message = {"today": date.today().isoformat(), **fields}
            return server.http.post("/api/solo", json=message).json()

        server.http.get("/daily")  # It sets the cookie.
        game = ask(do="daily", day="2026-12-07")["id"]
        refusal = ask(do="move", id=game, move={"action": "ask", "text": "Is it a palace?"})
        for action, text in (("ask", "Is it big?"), ("hint", ""), ("guess", "church"), ("guess", "palace")):
            shown = ask(do="move", id=game, move={"action": action, "text": text})
    finally:
        server.stop()

    assert refusal["did_you_mean"]["guess"] == "palace"
    assert shown["is_won"]
    assert recorded(tmp_path / "tables") == recorded(tmp_path)
