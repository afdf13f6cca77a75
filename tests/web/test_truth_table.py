"""The Truth through the server's own sockets."""

import json
import time

import pytest

from ai_inkblot.engine import read_log
from ai_inkblot.games.truth import Card, Truth, summarise
from ai_inkblot.games.truth import rules as truth_rules
from ai_inkblot.games.truth.actions import Deal
from ai_inkblot.hosts.truth import pacing
from ai_inkblot.web.truth.game import TruthGame
from tests.games.truth_tables import check_summary
from tests.web.serving import RefusalError, eventually

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")


@pytest.fixture
def server(serve):
    return serve(TruthGame())


def begin(server, count=5, **settings):
    """The host, and everyone in the order: The Truth, the Lab Fire, the Scientists."""
    people = server.gather(*NAMES[:count], game="truth", **settings)
    people[0].act("start_round")
    order = ["truth", "lab_fire", "scientist"]
    return people[0], sorted(people, key=lambda each: order.index(card(each)))


def card(client):
    return client.caught_up().play["card"]["kind"]


def seat(client):
    return client.you["seat"]


def meet(asker, target):
    asker.act("approach", player=seat(target))
    target.act("confirm")


def quiz(asker, target, right=True):
    meet(asker, target)
    asker.act("mark", right=right)


def finish(host, lab_fire, accused):
    host.act("time_up")
    lab_fire.act("accuse", player=seat(accused))


def playing(client):
    return {each["name"]: each["points"] for each in client.caught_up().play["standings"] if each["is_in"]}


def test_a_day_from_the_deal_to_the_standings(server):
    host, (holder, fire, one, two, _) = begin(server)
    assert host.play["ends_at"] == pytest.approx(host.state["now"] + 3600, abs=60)
    quiz(one, holder)
    meet(two, one)
    two.act("draw")
    key = two.play["approach"]["key"]
    assert one.caught_up().play["approach"]["question"] == key["text"] and key["note"] not in "".join(one.heard)
    one.act("answer", text=key["answers"][0])
    assert two.caught_up().play["approach"]["is_a_match"]
    two.act("mark", right=True)
    assert (card(holder), card(one), card(two)) == ("scientist", "scientist", "truth")
    finish(host, fire, two)
    names = [each.you["name"] for each in (holder, one, two, fire)]
    assert [step["name"] for step in holder.caught_up().play["reveal"]["path"]] == names
    host.act("end_day")
    assert host.state["stage"] == "finished" and host.play["result"] == f"{names[-1]} won the day!"
    (log,) = server.folder.glob("games/*.jsonl")
    assert read_log(log, Truth()).moves == tuple(server.table(host.code).moves)
    host.send("start")
    assert set(playing(host).values()) == {0}


def test_no_message_to_anyone_else_depends_on_a_card_or_a_mark(server, monkeypatch):
    """Two rounds in which Ed holds a Scientist and sees the same approaches, and all else differs."""
    chance, heard = Truth.chance, []
    for cards, right in (("truth lab_fire scientist scientist", True), ("scientist scientist lab_fire truth", False)):
        deal = Deal((*map(Card, cards.split()), Card.SCIENTIST, None))
        monkeypatch.setattr(Truth, "chance", lambda *a, deal=deal: deal if isinstance(due := chance(*a), Deal) else due)
        ann, bo, cy, di, ed = server.gather(*NAMES, game="truth", house_rule=1)
        others = [ed, server.connect(ann.code), server.join(ann.code, "Flo")]
        others[-1].act("sit_out")
        starts = [len(each.caught_up().heard) for each in others]
        moves = [(ann, "start_round", {})]
        for asker, target in ((cy, ann), (bo, di)):
            moves += [(asker, "approach", {"player": seat(target)}), (target, "confirm", {}), (asker, "draw", {})]
            moves += [(target, "answer", {"text": str(right)}), (asker, "mark", {"right": right})]
        for mover, action, fields in [*moves, (ann, "time_up", {})]:
            mover.act(action, **fields)
            for each in others:
                each.caught_up()
        heard.append([[timeless(text) for text in each.heard[n:]] for each, n in zip(others, starts, strict=True)])
    assert heard[0] == heard[1] and all(len(messages) > 12 for messages in heard[0])


def timeless(text):
    def blank(fields):
        varying = ("now", "code", "match", "ends_at", "guess_by", "latest", "when")
        return {name: value for name, value in fields.items() if name not in varying}

    return json.loads(text, object_hook=blank)


def test_approaches_that_race_for_one_person_neither_copy_nor_lose_a_card(server):
    host, people = begin(server)
    for _ in range(8):
        target = next(each for each in people if card(each) == "truth")
        askers = [each for each in people if each is not target]
        sent = [each.post("act", move={"action": "approach", "player": seat(target)}) for each in askers]
        (winner,) = [each for each, n in zip(askers, sent, strict=True) if each.reply(n)["type"] == "done"]
        target.act("confirm")
        twice = [winner.post("act", move={"action": "mark", "right": True}) for _ in range(2)]
        assert sorted(winner.reply(n)["type"] for n in twice) == ["done", "refused"]
        assert sorted(map(card, people)) == ["lab_fire", *["scientist"] * 3, "truth"]
    assert len(host.play["sightings"]) == 8


def test_a_late_tap_does_not_confirm_the_next_approach(server):
    _, (holder, _, one, two, _) = begin(server)
    one.act("approach", player=seat(holder))
    one.act("call_off")
    two.act("approach", player=seat(holder))
    with pytest.raises(RefusalError, match="another has begun"):
        holder.act("confirm", approach=1)
    with pytest.raises(RefusalError, match="earlier round"):
        holder.act("confirm", round=7)


def test_the_house_rule_is_a_setting(server):
    _, (holder, _, one, *_) = begin(server, house_rule="round")
    quiz(one, holder)
    with pytest.raises(RefusalError, match="house rule"):
        holder.act("approach", player=seat(one))
    for settings in ({"house_rule": "soon"}, {"seconds": 1}, {"rounds": 0}):
        with pytest.raises(RefusalError, match="setting"):
            server.gather(*NAMES, game="truth", **settings)


def test_an_hours_clock_the_cards_and_an_open_approach_survive_a_restart(serve, server):
    _, (holder, _, one, two, _) = begin(server, house_rule=600)
    quiz(one, holder)
    meet(two, one)
    two.act("draw")
    before = [each.caught_up().play for each in (holder, one, two)]
    server.stop()
    again = serve(TruthGame())
    back = [again.connect(each.code, each.key) for each in (holder, one, two)]
    assert [each.play for each in back] == before
    back[2].act("mark", right=True)
    assert card(back[2]) == "truth"


def test_a_clock_that_ran_out_while_the_server_was_down_voids_the_open_approach(serve, server):
    host, (holder, _, one) = begin(server, 3)
    meet(one, holder)
    server.stop()
    (log,) = server.folder.glob("games/*.jsonl")
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    log.write_text(
        "".join(json.dumps(line | {"at": time.time() - 3601} if "at" in line else line) + "\n" for line in lines)
    )
    back = serve(TruthGame()).connect(host.code, holder.key)
    back.until(lambda state: state["play"]["phase"] == "guess")
    assert card(back) == "truth" and "ran out of time" in back.play["encounters"][0]["text"]


def test_people_join_leave_and_sit_out_between_rounds(server):
    host, people = begin(server)
    holder, fire, scientist = people[:3]
    flo = server.join(host.code, "Flo")
    assert flo.play["card"] is None
    with pytest.raises(RefusalError, match="watching"):
        flo.act("approach", player=0)
    finish(host, fire, scientist)
    flo.until(lambda state: state["you"]["seat"] == 5)
    name = holder.you["name"]
    host.send("make_host", person=flo.you["id"])
    host = flo
    holder.post("leave")
    eventually(lambda: name not in playing(flo))
    scientist.act("sit_out")
    host.act("add_ai")
    assert len(playing(flo)) == 5 and scientist.you["seat"] is None
    host.act("leave", player=6)
    scientist.act("sit_in")
    assert server.join(host.code, name.upper()).farewell["why"] == "unconfirmed" and name not in playing(flo)
    server.come_back(holder)
    assert playing(flo) == dict.fromkeys((*NAMES, "Flo"), 0) | {name: 1}
    host.act("start_round")
    assert card(flo)


def test_only_the_host_runs_the_day_and_nobody_deals(server):
    ann, bo, _ = server.gather(*NAMES[:3], game="truth")
    for action in ("start_round", "time_up", "no_guess", "end_day", "add_ai", "leave"):
        with pytest.raises(RefusalError, match="Only the host"):
            bo.act(action, player=0)
    for move in ({"action": "deal"}, {"action": "approach", "player": "1"}, {"action": ["mark"]}, {}):
        with pytest.raises(RefusalError, match="does not understand"):
            ann.send("act", move=move)


def test_the_host_may_go_on_without_the_lab_fire_but_not_at_once(server, monkeypatch):
    host, (holder, *_) = begin(server)
    host.act("time_up")
    with pytest.raises(RefusalError, match="a minute"):
        host.act("no_guess")
    monkeypatch.setattr(truth_rules, "GUESS_SECONDS", 0)
    host.act("no_guess")
    assert playing(host)[holder.you["name"]] == 1 and "made no guess" in host.play["reveal"]["miss"]


@pytest.mark.parametrize("is_between_rounds", [True, False])
def test_a_wait_for_the_host_counts_while_every_phone_sleeps_only_between_rounds(server, is_between_rounds):
    ann, bo, cy = server.gather(*NAMES[:3], game="truth")
    room = server.rooms.live[ann.code].room
    if not is_between_rounds:
        ann.act("start_round")
    ann.close()
    first = eventually(lambda: room.cues.get("host 0")).not_before
    bo.close()
    cy.close()
    eventually(lambda: "host 0" not in room.cues)
    time.sleep(0.05)  # Longer than a tick of any system's clock.
    server.connect(bo.code, bo.key)
    assert (room.cues["host 0"].not_before == first) == is_between_rounds


def test_a_lab_fire_who_has_left_holds_nobody_up(server):
    host, (holder, fire, *_) = begin(server)
    host.act("time_up")
    fire.post("leave")
    holder.until(lambda state: state["play"]["phase"] == "between" and state["seats"][seat(fire)] is None)
    assert len(playing(holder)) == 4


def test_ai_seats_approach_each_other_and_guess_by_the_clock(server):
    (ann,) = server.gather("Ann", ai=4, game="truth", seconds=5, rounds=1)
    ann.act("sit_out")
    ann.act("start_round")
    ann.until(lambda state: state["stage"] == "finished")
    day = summarise(server.table(ann.code).state)
    check_summary(day)
    assert day["rounds"][0]["approaches"] and day["rounds"][0]["accused"] and ann.play["reveal"]["why"]


def test_a_person_asks_an_ai_from_the_teams_own_file(server):
    ann = server.open("Ann", "truth")

    def upload(content):
        headers = {"authorization": f"Bearer {ann.key}"}
        return server.http.post(f"/api/tables/{ann.code}/upload?name=ours.csv", content=content, headers=headers)

    assert upload(b"Question;Answer\nOne?;1\nTwo?;").json()["error"].startswith("ours.csv row 3: ")
    assert upload("Question;Answer\nWhich café?;Zoë's".encode("cp1252")).is_success
    for command in ("add_ai", "add_ai"):
        ann.send(command)
    ann.send("configure", settings={"seconds": 36000})
    ann.send("start")
    ann.act("start_round")
    ann.act("approach", player=1)
    approach = ann.until(lambda state: state["play"]["approach"]["answer"])["play"]["approach"]
    assert approach["question"] == "Which café?" and approach["is_a_match"] == (approach["answer"] == "Zoë's")


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_an_ai_asks_a_person_and_does_not_wait_for_ever(server, monkeypatch, is_confirmed):
    monkeypatch.setattr(pacing, "AI_PATIENCE", 60 if is_confirmed else 0)
    monkeypatch.setattr("ai_inkblot.players.truth.player._EAGERNESS", 1)
    monkeypatch.setattr("ai_inkblot.games.truth.View.approachable", lambda view, now: () if view.under_way else (0,))
    monkeypatch.setattr(
        pacing, "turns", lambda state: [pacing.Turn(state.round.started_at + n / 100, n) for n in (1, 2)]
    )
    (ann,) = server.gather("Ann", ai=2, game="truth")
    ann.act("start_round")
    if is_confirmed:
        ann.until(lambda state: "confirm" in state["play"]["can"])
        ann.act("confirm")
        ann.until(lambda state: "answer" in state["play"]["can"])
        ann.act("answer", text=server.table(ann.code).state.round.open[0].question.answers[0])
    first = ann.until(lambda state: state["play"]["encounters"])["play"]["encounters"][0]
    assert ("rightly" if is_confirmed else "called off") in first["text"]


def test_an_approach_left_open_lapses_by_itself(server, monkeypatch):
    monkeypatch.setattr(truth_rules, "LAPSE_SECONDS", 0.05)
    _, (holder, _, one) = begin(server, 3)
    one.act("approach", player=seat(holder))
    holder.until(lambda state: state["play"]["encounters"] and state["play"]["approach"] is None)
    assert "approach" in holder.play["can"]
