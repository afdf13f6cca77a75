import csv
import re
import sys
from dataclasses import replace

import pytest

from ai_inkblot.cli import main
from ai_inkblot.engine import GameLog, Seat, Table, TimedTable
from ai_inkblot.errors import InkblotError
from ai_inkblot.games import truth
from ai_inkblot.games.inkblot import Answer, Ask, Card, Correct, Guess, HandOver, Inkblot, TakeToken, TimeOut, Write
from ai_inkblot.study.game_tables import export_games
from ai_inkblot.study.game_tables.names import Aliases
from tests.games.inkblot_tables import award, make_setup, random_players

SEPIA, TEAL = Seat("Sepia", "Sepia", "easy"), Seat("Teal", "Teal", "hard")


@pytest.fixture
def logs(tmp_path):
    """A round of each game. Zoë hands her seat to an AI, and Bo runs out of time."""
    deck = [Card(f"/home/ann/{number}.png", "animal") for number in range(3)]
    setup = replace(make_setup(), seats=[Seat("Ann Lee"), Seat("Zoë"), Seat("Bo"), SEPIA], deck=deck)
    with GameLog.create(tmp_path / "logs/1 ann.jsonl", Inkblot(), setup, {"model": "/home/ann/clip"}) as log:
        table = Table(Inkblot(), setup, log=log)
        table.act(0, Write("ZOE's cat"))
        table.act(1, Ask("=Is it Ann's, or a bonobo?"))
        table.act(0, Answer(False))
        table.act(0, Correct(True))
        table.act(1, HandOver(TEAL))
        table.act(3, TakeToken())
        table.act(3, Guess("cat"), "Zoë asked about\nLee.")
        for seat in (2, 3):
            table.act(seat, Ask("Can it fly?"))
            table.act(0, Answer(False))
        table.act(1, Guess("dog"))
        table.act(2, TimeOut())
        table.act(2, Guess("owl"))
        award(table, {"cat": 2, "dog": 1})
        table.act(2, HandOver(Seat("Cy")))

    setup = truth.Setup([Seat("zoë"), Seat("Di"), SEPIA], [truth.Question("Who is Di?", ["a judge"])], seed=1)
    with GameLog.create(tmp_path / "logs/more/2.jsonl", truth.Truth(), setup) as log:
        day = TimedTable(truth.Truth(), setup, clock=iter(range(10**9, 2 * 10**9)).__next__, log=log)
        for action in (truth.Join(Seat("Ed")), truth.StartRound()):
            day.announce(action)
        day.act(2, truth.Approach(1), "Di met Ed.")
        for seat, action in ((1, truth.Confirm()), (2, truth.Draw()), (1, truth.Answer("Bo")), (2, truth.Mark(False))):
            day.act(seat, action)
        for action in (truth.TimeUp(), truth.NoGuess(is_absent=True), truth.Leave(0)):
            day.announce(action)
    return tmp_path / "logs"


def columns(export, table, names):
    with export.files[f"{table}.csv"].open(encoding="utf-8", newline="") as file:
        return ["|".join(row[name] for name in names.split()) for row in csv.DictReader(file)]


def test_each_move_is_put_down_to_whoever_made_it(logs, tmp_path):
    export = export_games(logs, tmp_path / "out")
    assert columns(export, "inkblot-questions", "doctor doctor_type question yes corrected") == [
        "Zoë|person|'=Is it Ann's, or a bonobo?|True|True",
        "Bo|person|Can it fly?|False|False",
        "Sepia|ai|Can it fly?|False|False",
    ]
    assert sorted(columns(export, "inkblot-guesses", "doctor doctor_type guess cubes bonus")) == [
        "Bo|stand-in|owl|0|0",
        "Sepia|ai|cat|2|1",
        "Teal|ai|dog|1|0",
    ]
    assert columns(export, "inkblot-rounds", "patient patient_type lead lead_type") == ["Ann Lee|person|Sepia|ai"]
    players = columns(export, "players", "game seat player player_type level first_move last_move")
    assert {"1|2|Zoë|person||1|7", "1|2|Teal|ai|hard|8|20", "1|3|Cy|person|||", "2|4|Ed|person||2|13"} <= {*players}
    assert "1|hand_over|Zoë|Teal|ai" in columns(export, "moves", "round action player other other_type")
    assert columns(export, "games", "kind finished rounds people ai") == ["inkblot|False|1|4|2", "truth|False|1|3|1"]


def test_the_truth_has_tables_of_its_own(logs, tmp_path):
    export = export_games(logs, tmp_path / "out")
    approach = columns(export, "truth-approaches", "game asker_type target target_type question answer ending swapped")
    assert approach == ["2|ai|Di|person|Who is Di?|Bo|wrong|False"]
    assert columns(export, "truth-rounds", "round players accused points") == ["1|4||1"]


def test_a_whole_game_adds_up(tmp_path):
    with GameLog.create(tmp_path / "game.jsonl", Inkblot(), make_setup()) as log:
        table = Table(Inkblot(), make_setup(), random_players(), log=log)
        state = table.run()
    export = export_games([tmp_path / "game.jsonl", tmp_path], tmp_path / "out")
    scores = dict.fromkeys((seat.name for seat in state.setup.seats), 0)
    for doctor, cubes, bonus in (row.split("|") for row in columns(export, "inkblot-guesses", "doctor cubes bonus")):
        scores[doctor] += int(cubes) + int(bonus)
    assert tuple(scores.values()) == state.scores
    assert columns(export, "players", "seat_score seat_won") == [f"{n}|{n == max(state.scores)}" for n in state.scores]
    assert len(columns(export, "moves", "move")) == len(table.moves)


def test_names_are_replaced_everywhere(logs, tmp_path):
    export = export_games(logs, tmp_path / "out", replace_names=True)
    assert export.aliases == {"Ann Lee": "P1", "Zoë": "P2", "Bo": "P3", "Cy": "P4", "Di": "P5", "Ed": "P6"}
    everything = "".join(path.read_text("utf-8") for path in (tmp_path / "out").iterdir())
    assert not re.findall(r"(?i)\b(ann|lee|zo[eë]|bo|cy|di|ed|home|1000000\d+)\b", everything)
    assert columns(export, "inkblot-questions", "doctor question")[0] == "P2|'=Is it P1's, or a bonobo?"
    assert "Sepia|P2's cat|P2 asked about\nP1." in columns(export, "inkblot-guesses", "doctor secret reason")
    assert columns(export, "truth-approaches", "question answer reason") == ["Who is P5?|P3|P5 met P6."]
    assert "2|P2" in columns(export, "players", "game player")


@pytest.mark.parametrize(
    ("names", "text", "scrubbed"),
    [
        (["Ann", "Ann Lee"], "ann lee, anns dog and a canny ann_1", "P2, P1s dog and a canny P1_1"),
        (["You", "A"], "Can you eat a bat?", "Can you eat a bat?"),
        (["Player 1", "Bo"], "player 1 or player 12", "P1 or player 12"),
        (["P2", "Bo"], "Bo and P2", "P2 and P1"),
        (["小明", "C++ (x)"], "是小明的猫 c++ (x)", "是P1的猫 P2"),
        (["Bo", "Cy"], "a rose for Rose, says Sepia", "a rose for P3, says Sepia"),
    ],
)
def test_a_name_is_found_however_it_is_typed_and_other_words_are_kept(names, text, scrubbed):
    seats = [*map(Seat, names), SEPIA]
    assert Aliases([*seats, Seat("Rose"), Seat("Sepia")]).scrubber(seats)(text) == scrubbed


def test_unreadable_logs_are_reported_and_the_rest_go_on(logs, tmp_path, monkeypatch, capsys):
    good = (logs / "1 ann.jsonl").read_text()
    bad = {"empty": "", "torn": good.replace('"ask"', "?"), "newer": good.replace('"version": 1', '"version": 9')}
    for name, text in (bad | {"chess": good.replace('"inkblot"', '"chess"')}).items():
        (logs / f"{name}.jsonl").write_text(text)
    monkeypatch.setenv("AI_INKBLOT_HOME", str(logs))
    options = ["--out", str(tmp_path / "out"), "--replace-names", "--key", str(tmp_path / "key.csv")]
    monkeypatch.setattr(sys, "argv", ["ai-inkblot", "export-games", *options])
    with pytest.raises(SystemExit, match="0"):
        main()
    out, err = capsys.readouterr()
    assert "Wrote 2 games" in out and err.count("Skipped:") == 4 and "damaged at line 5" in err
    assert (tmp_path / "key.csv").read_text("utf-8").startswith("name,alias\nAnn Lee,P1\n")


def test_nothing_is_overwritten_or_written_from_nothing(logs, tmp_path):
    export_games(logs, tmp_path / "out")
    with pytest.raises(InkblotError, match="--overwrite"):
        export_games(logs, tmp_path / "out")
    for source, cause in ((tmp_path / "out", "no saved game"), (tmp_path / "absent.jsonl", "Cannot read")):
        with pytest.raises(InkblotError, match=cause):
            export_games(source, tmp_path / "other")
    assert not (tmp_path / "other").exists()
