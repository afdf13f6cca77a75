"""People who drop out, come back, arrive late or are removed."""

import random

import pytest

from tests.web import doubles
from tests.web.rounds import PHASES, is_finished, next_move, play_on, play_until, steps, three
from tests.web.serving import RefusalError, eventually


def test_a_new_connection_gets_the_same_seat_and_view_in_every_phase(server):
    people = three(server)
    for _ in steps(*people):
        for person in people:
            again = server.connect(person.code, person.key)
            assert (again.you, again.play) == (person.caught_up().you, person.play)
            again.close()


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("absent", range(3), ids=["host and Patient", "Doctor", "Lead Doctor"])
def test_the_game_goes_on_whoever_vanishes_and_when(serve, phase, absent):
    game = doubles.inkblot()
    game.host_patience = 0.05
    people = three(serve(game))
    play_until(people, phase)
    people.pop(absent).close()
    host = people[0]
    host.until(lambda state: state["you"]["is_host"] and state["people"][absent]["is_away"])
    host.send("hand_over", person=absent)
    assert host.state["seats"][absent]["is_ai"]
    play_on(people, lambda state: state["play"]["round"] == 3)


def test_someone_who_comes_back_takes_their_seat_back_at_once(serve):
    server = serve(pace=1000)
    ann, ben, cat = people = three(server)
    play_until(people, "guess")
    ann.send("hand_over", person=2)
    assert (cat.caught_up().you["seat"], cat.play["own_guess"], cat.play["held"]) == (None, None, 2)
    with pytest.raises(RefusalError, match="watching"):
        cat.act("take_token")
    cat.send("sit", seat=2)
    assert (cat.you["seat"], cat.play["own_guess"]) == (2, "Quagga Guess")
    assert ben.caught_up().state["seats"][2]["name"] == "Cat"


def test_a_late_arrival_gets_a_seat_from_the_host_when_the_round_ends(server):
    ann = server.open("Ann", alone=True)
    ann.until(lambda state: "ask" in state["play"]["can"])
    cat, dan = server.join(ann.code, "Cat"), server.join(ann.code, "Dan")
    for seat in (0, 7, -1):
        with pytest.raises(RefusalError, match="Someone else has that seat"):
            cat.send("sit", seat=seat)
    for person in (cat, dan):
        person.send("sit", seat=ann.play["patient"])
    with pytest.raises(RefusalError, match="Only the host"):
        cat.act("answer_claim", person=1, seat=2, agree=True)
    ann.act("answer_claim", person=1, seat=2, agree=True)
    assert [claim["is_agreed"] for claim in cat.caught_up().play["claims"]] == [True, False]
    assert cat.you["seat"] is None and not any("vampire" in message for message in cat.heard)
    play_on([ann], lambda state: state["play"]["phase"] == "reveal")
    cat.until(lambda state: state["you"]["seat"] == 2)
    assert cat.play["reveal"]["patient"] != "Cat"


def test_a_leavers_seat_is_kept_for_their_key_and_not_for_their_name(serve):
    server = serve(pace=1000)
    ann, ben, _ = server.gather("Ann", "Ben", "Cat", ai=1, first="Ben")
    ben.act("write", text="zebra")
    ben.post("leave")
    ben.closed()
    assert server.join(ann.code, "Ben").farewell["why"] == "unconfirmed"
    dan = server.join(ann.code, "Dan")
    dan.send("sit")
    assert (dan.you["seat"], dan.play["claims"]) == (None, [{"person": 3, "seat": 3, "is_agreed": None}])
    server.stop()
    server = serve(pace=1000)
    back = server.come_back(ben)
    assert (back.you["seat"], back.play["secret"]) == (1, "zebra")
    back.send("hand_over", person=1)
    with pytest.raises(RefusalError, match="Your own seat is kept"):
        back.send("sit", seat=3)


@pytest.mark.parametrize("is_rematch", [False, True])
def test_an_ai_that_stood_in_has_no_seat_beside_its_player_in_the_next_game(server, is_rematch):
    ann, *_ = people = server.gather("Ann", "Ben", "Cat", ai=1)
    chosen = ann.state["seats"]
    ann.send("hand_over", person=1)
    if is_rematch:
        play_on(people, is_finished)
    ann.send("start" if is_rematch else "lobby")
    assert ann.state["seats"] == chosen


def test_watchers_see_the_result_if_the_only_player_leaves_at_the_last_reveal(server):
    ann = server.open("Ann", alone=True)
    watcher = server.join(ann.code, "Ben")
    play_on([ann], lambda state: state["play"].get("is_last"))
    ann.post("leave")
    assert watcher.until(is_finished)["play"]["winners"]


def test_a_watcher_plays_in_the_rematch(server):
    people = three(server)
    dan = server.join(people[0].code, "Dan")
    play_on(people, is_finished)
    people[0].send("start")
    assert dan.caught_up().you["seat"] == 3


def test_a_removed_player_is_told_and_their_key_stops_working(serve):
    server = serve()
    ann, ben, _ = three(server)
    ann.send("remove", person=1)
    assert "removed you" in ben.closed()["reason"]
    assert ann.state["seats"][1]["is_ai"]
    server.stop()
    again = serve().connect(ben.code, ben.key)
    assert again.state is None
    assert "removed you" in again.closed()["reason"]


def test_a_host_who_leaves_passes_the_job_on_and_the_last_one_out_closes_the_table(server):
    ann = server.open("Ann")
    ben, screen = server.join(ann.code, "Ben"), server.connect(ann.code)
    ann.post("leave")
    ben.until(lambda state: state["you"]["is_host"])
    ben.post("leave")
    assert "closed" in screen.closed()["reason"]


def test_a_game_played_alone_waits_while_the_phone_is_locked(serve):
    server = serve(pace=1000)
    ann = server.open("Ann", alone=True)
    room = server.rooms.live[ann.code].room
    assert room.cues
    ann.close()
    eventually(lambda: not room.cues)


@pytest.mark.parametrize("seed", range(3))
def test_a_game_ends_however_people_come_and_go(server, seed):
    chance = random.Random(seed)
    host, *guests = server.gather("Ann", "Ben", "Cat", ai=2, laps=2)
    for step in range(150):
        person = chance.choice([host, *guests]).caught_up()
        roll = chance.random()
        if roll < 0.05 and person is not host:
            guests.remove(person)
            host.send("remove", person=person.you["id"])
            host.send("set_door", door="open")
            guests.append(server.join(host.code, f"Guest {step}"))
        elif roll < 0.15:
            person.reply(person.post("hand_over", person=person.you["id"]))
        elif roll < 0.4:
            person.reply(person.post("sit", seat=chance.randrange(5)))
        else:
            person.reply(person.post("act", move=next_move(person.state) or {"action": "take_token"}))
        seats = [each["seat"] for each in person.state["people"] if each["seat"] is not None]
        assert len(seats) == len(set(seats))
    play_on([host, *guests], is_finished)
    assert max(host.play["scores"]) >= 10
