"""The lobby and a game, through the sockets."""

import asyncio
import time

import pytest

from ai_inkblot.cards import full_deck
from ai_inkblot.cli.export_games import export_games
from ai_inkblot.cli.replay import replay
from ai_inkblot.engine import Table, read_log
from ai_inkblot.games.inkblot import Inkblot
from ai_inkblot.hosts.minds import MindOptions
from tests.web import doubles
from tests.web.rounds import PHASES, is_finished, play_on, play_until, three
from tests.web.serving import RefusalError


def test_the_host_seats_ai_players_and_chooses_the_settings(server):
    ann = server.open("Ann")
    ben = server.join(ann.code.lower(), "Ben")
    with pytest.raises(RefusalError, match="needs 3 players"):
        ann.send("start")
    for _ in range(8):
        ann.send("add_ai")
    with pytest.raises(RefusalError, match="only 10 seats"):
        ann.send("add_ai")
    for seat in ann.state["seats"][3:]:
        ann.send("remove_ai", name=seat["name"])
    ann.send("configure", settings={"level": "hard", "variant": "cutthroat", "first": "Ben", "laps": 2})
    ann.send("start")
    setup = server.table(ann.code).state.setup
    assert [seat.level for seat in setup.seats] == [None, None, "hard"]
    assert (setup.cutthroat, setup.first_patient, setup.max_laps) == (True, 1, 2)
    assert ben.caught_up().play["can"] == ["write"]


def test_a_person_comes_before_an_ai_at_a_full_table(server):
    ann = server.open("Ann")
    for _ in range(9):
        ann.send("add_ai")
    seats = server.join(ann.code, "Ben").state["seats"]
    assert [seat["is_ai"] for seat in seats] == [False] * 2 + [True] * 8


@pytest.mark.parametrize("name", ["", "  ", "x" * 21, "ANN", "\u202e"])
def test_a_bad_name_is_refused(server, name):
    ann = server.open("Ann")
    with pytest.raises(RefusalError, match=r"name"):
        server.join(ann.code, name)
    assert len(ann.caught_up().state["people"]) == 1


def test_only_the_host_has_the_hosts_powers(server):
    ann = server.open("Ann")
    ben, screen = server.join(ann.code, "Ben"), server.connect(ann.code)
    powers = {do: {} for do in ("start", "lobby", "add_ai", "drop_upload")}
    powers |= {do: {"person": 0} for do in ("remove", "make_host", "hand_over")}
    for do, fields in (powers | {"configure": {"settings": {}}, "remove_ai": {"name": "Sepia"}}).items():
        with pytest.raises(RefusalError, match="Only the host"):
            ben.send(do, **fields)
        with pytest.raises(RefusalError, match="only watches"):
            screen.send(do, **fields)


def test_one_person_plays_alone_to_a_recap_and_a_rematch(server):
    ann = server.open("Ann", alone=True)
    assert [seat["is_ai"] for seat in ann.state["seats"]] == [False, True, True, True]
    play_on([ann], is_finished)
    first = server.table(ann.code).state
    assert [each["round"] for each in ann.play["rounds"]] == list(range(1, len(first.history) + 1))
    assert (ann.play["rounds"][0]["what"], ann.play["winners"]) == ("two vampire bats", list(first.winners))
    for name in (ann.play["rounds"][0]["drawn"], ann.play["rounds"][-1]["picture"]):
        assert server.http.get(f"/api/tables/{ann.code}/pictures/{name}").headers["content-type"] == "image/jpeg"
    ann.send("start")
    again = server.table(ann.code).state.setup
    assert (again.seats, again.first_patient) == (first.setup.seats, first.setup.first_patient + 1)


def test_of_two_grabs_for_the_token_one_wins_and_the_other_is_told(server):
    ann, *doctors = three(server)
    ann.act("write", text="bat")
    sent = [doctor.post("act", move={"action": "take_token"}) for doctor in doctors]
    replies = [doctor.reply(number) for doctor, number in zip(doctors, sent, strict=True)]
    lead = ann.caught_up().play["lead"]
    assert replies[lead - 1]["type"] == "done"
    assert replies[2 - lead]["reason"] == f"{doctors[lead - 1].you['name']} took the token first."


def test_guesses_at_the_same_instant_are_all_taken(server):
    ann, *doctors = server.gather(*(f"P{number}" for number in range(10)), first="P0", laps=1)
    ann.act("write", text="bat")
    for doctor in doctors:
        doctor.act("pass")
    sent = [doctor.post("act", move={"action": "guess", "text": doctor.you["name"]}) for doctor in doctors]
    assert {doctor.reply(number)["type"] for doctor, number in zip(doctors, sent, strict=True)} == {"done"}
    assert sorted(ann.caught_up().play["guesses"]) == [f"p{number}" for number in range(1, 10)]


def test_a_guess_asked_as_a_question_is_handed_back(server):
    _, ben, _ = people = three(server)
    play_until(people, "ask")
    with pytest.raises(RefusalError, match="That is a guess"):
        ben.act("ask", text="Is it a bat?")
    assert "ask" in ben.play["can"]


def test_a_late_tap_does_not_answer_the_next_question(server):
    ann, _, cat = people = three(server)
    play_until(people, "answer")
    ann.act("answer", yes=True, asked=1)
    cat.act("ask", text="Is it big?")
    with pytest.raises(RefusalError, match="has been answered"):
        ann.act("answer", yes=True, asked=1)


def test_the_reveal_waits_for_everyone_or_for_the_host(server):
    ann, ben, cat = people = three(server)
    play_until(people, "reveal")
    assert ann.play["reveal"]["points"] == [0, 0, 4]
    ben.act("ready")
    with pytest.raises(RefusalError, match="wait for the next card"):
        ben.act("write", text="too soon")
    with pytest.raises(RefusalError, match="Only the host"):
        cat.act("go_on")
    ann.act("go_on")
    assert (ben.caught_up().play["round"], ben.play["can"]) == (2, ["write"])


@pytest.mark.parametrize("phase", PHASES)
def test_a_turn_timer_moves_the_game_on(server, phase):
    ann, *_ = people = three(server)
    play_until(people, phase)
    assert ann.play["clock"] is None
    live, before = server.rooms.live[ann.code], len(server.table(ann.code).moves)
    live.room.record.settings["turn_seconds"] = 1  # From here on, so that a slow machine still gets this far.
    screen = server.connect(ann.code)
    deadline = screen.play["clock"]["ends_at"]
    assert (
        screen.until(lambda state: (state["play"]["clock"] or {}).get("ends_at") != deadline)["now"] >= deadline - 0.01
    )
    moves = read_log(live.room.log_path, Inkblot()).moves[before:]
    if phase == "reveal":
        assert screen.play["round"] == 2
    else:
        made = {"ask": "pass", "lead": "guess"}.get(phase, phase)
        assert [move.action.kind for move in moves[:2]] == ["time_out", made]


def test_ai_players_take_a_persons_time(serve):
    server = serve(pace=0.2)
    start = time.monotonic()
    server.open("Ann", alone=True).until(lambda state: state["play"]["phase"] == "questions")
    assert time.monotonic() - start > 0.6


def test_a_slow_ai_holds_up_neither_its_table_nor_another(serve):
    class Thinker(doubles.Thinker):
        stuck = None

        async def choose(self, table, *rest):
            self.stuck = self.stuck or table
            return await (asyncio.Future() if table == self.stuck else super().choose(table, *rest))

    server = serve(doubles.inkblot(Thinker()))
    slow, other = server.open("Ann", alone=True), server.open("Ben", alone=True)
    play_on([other], is_finished)
    slow.send("lobby")
    assert slow.state["stage"] == "lobby"


def test_replay_and_export_games_find_a_web_game_with_a_hand_over(server, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(server.folder.parent))
    ann, ben, cat = people = three(server)
    play_until(people, "reveal")
    for person in people:
        person.act("ready")
    cat.post("leave")
    cat.closed()
    play_on([ann, ben], is_finished)
    path = server.rooms.live[ann.code].room.log_path
    record = read_log(path, Inkblot())
    assert list(Table(Inkblot(), record.setup, moves=record.moves).state.scores) == ann.play["scores"]
    replay()
    export_games(tmp_path / "out")
    printed = capsys.readouterr().out
    assert "Cat: Quagga Guess" in printed
    assert f"{ann.state['seats'][2]['name']} took over from Cat." in printed
    assert "Quagga Guess" in (tmp_path / "out" / "inkblot-guesses.csv").read_text(encoding="utf-8")


def test_a_move_keeps_its_author_when_the_seat_changes_hands_in_the_round(serve, capsys):
    server = serve(pace=1000)
    ann, ben, cat = people = three(server)
    play_until(people, "award")
    for person in people:
        person.send("hand_over", person=person.you["id"])
    ann.send("sit", seat=0)
    assert ann.play["questions"][0]["name"] == "Ben"
    assert "Ben wrote a guess." in [each["text"] for each in ann.play["news"]]
    ann.act("award", cubes=[3, 0])
    shown = ben.caught_up().play["reveal"]
    assert {each["name"]: each["text"] for each in shown["guesses"]} == {"Ben": "Okapi Guess", "Cat": "Quagga Guess"}
    assert (shown["patient"], shown["questions"][0]["name"]) == ("Ann", "Ben")
    replay(server.rooms.live[cat.code].room.log_path)
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("Ben: Has it got stripes?", "Ben: Okapi Guess", "Cat passed."))


def test_word_lists_bring_their_categories(serve):
    server = serve(doubles.inkblot(mind=MindOptions(words=("dinosaurs.txt",))))
    deck = server.table(server.open(alone=True).code).state.setup.deck
    assert sum(card.category == "dinosaur" for card in deck) == len(full_deck()) // 3
