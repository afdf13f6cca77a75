"""What 52fae71 saved opens whole. Nothing in stored/ is ever made again."""

import csv
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from ai_inkblot.engine import GameLog, Table, read_log
from ai_inkblot.games import inkblot, truth
from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.hosts.records import hashed
from ai_inkblot.language.knowledge.cache import shipped_table
from ai_inkblot.players import AIPlayer
from ai_inkblot.study import run_study
from ai_inkblot.study.coding import words
from ai_inkblot.web.limits import Limits
from ai_inkblot.web.registry import all_games
from tests.web import doubles
from tests.web.serving import Served

STORED = Path(__file__).parent / "stored"


def holds(new, old):
    """Whether everything that was there still is."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize(("game", "rules"), [(inkblot, inkblot.Inkblot()), (truth, truth.Truth())])
def test_a_log_replays_to_the_same_result(game, rules):
    record = read_log(STORED / f"{rules.name}.jsonl", rules)
    summary = json.dumps(game.summarise(Table(rules, record.setup, moves=record.moves).state))
    assert holds(json.loads(summary), json.loads((STORED / f"{rules.name}.json").read_bytes()))


def test_a_game_goes_on_with_its_own_cards(mind, tmp_path):
    path, rules = tmp_path / "game.jsonl", inkblot.Inkblot()
    path.write_bytes(b"".join((STORED / "inkblot.jsonl").read_bytes().splitlines(keepends=True)[:30]))
    log, record = GameLog.reopen(path, rules)
    with log:
        players = {seat: AIPlayer(mind, "Sepia") for seat in range(4)}
        played = Table(rules, record.setup, players, log=log, moves=record.moves).run().history
    stored = json.loads((STORED / "inkblot.json").read_bytes())["rounds"]
    assert len(played) > 2
    assert all((a.face, a.category) == (b["face"], b["category"]) for a, b in zip(played, stored, strict=False))


def test_web_tables_go_on(tmp_path):
    places = json.loads((STORED / "places.json").read_bytes())
    folder = shutil.copytree(STORED / "tables", tmp_path / "tables")
    for path in folder.rglob("*"):
        path.touch()
    server = Served([doubles.inkblot(), all_games(InkblotOptions())[1]], folder, Limits(), 0)
    try:
        _, ben, _ = people = [server.connect(places["inkblot"]["code"], key) for key in places["inkblot"]["keys"]]
        assert holds([person.play for person in people], places["inkblot"]["plays"])
        ben.act("guess", text="okapi")
        assert ben.caught_up().play["phase"] == "award"
        ann = server.connect(places["truth"]["code"], places["truth"]["keys"][0])
        assert ann.you["name"] == "Ann"
        assert holds(ann.play, {key: places["truth"]["plays"][0][key] for key in ("round", "seconds", "questions")})
    finally:
        server.stop()


def test_a_web_table_still_keeps_out_whom_it_did(tmp_path):
    """The fields are as df86556 wrote them after a removal, in the same version of the format."""
    folder = shutil.copytree(STORED / "tables", tmp_path / "tables")
    path, place = folder / "FRXZ.json", json.loads((STORED / "places.json").read_bytes())["inkblot"]
    later = {"arrivals": 4, "removed": [hashed("Dan's key")], "barred": ["Dan"], "door": "open", "screen_pass": "x"}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | later))
    server = Served([doubles.inkblot()], folder, Limits(), 0)
    try:
        assert "removed you" in server.connect("FRXZ", "Dan's key").closed()["reason"]
        waiting, ann = server.join("FRXZ", "Dan"), server.connect("FRXZ", place["keys"][0])
        assert waiting.farewell["why"] == "unconfirmed"
        assert [each["name"] for each in ann.state["removed"] + ann.state["comebacks"]] == ["Dan", "Dan"]
        assert server.join("FRXZ", "Eve").you["seat"] is None
    finally:
        server.stop()


def test_a_study_repeats_given_the_lexicon_that_it_had(tmp_path, monkeypatch):
    """A score is measured against the whole lexicon, which had no sightings.csv when this study ran."""
    added = {row["name"] for row in shipped_table("concepts/sightings.csv")}
    lexicon = SimpleNamespace(concepts=[concept for concept in words().concepts if concept.name not in added])
    monkeypatch.setattr("ai_inkblot.study.seeing.observer.words", lambda: lexicon)

    def cells(path):
        with path.open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    again = run_study(config=STORED / "study/results/run.json", out=tmp_path / "again")
    for table in (STORED / "study/results").glob("*.csv"):
        for old, new in zip(cells(table), cells(again.files[table.name]), strict=True):
            for column, cell in old.items():
                if column in ("low", "high"):  # Three figures no longer get an interval.
                    continue
                assert new[column] == cell or float(new[column]) == pytest.approx(float(cell), abs=1e-3)
