"""A team's day of The Truth: people who leave, settings that change, and answers that must not get about."""

import pytest

from ai_inkblot.engine import read_log
from ai_inkblot.games.truth import Truth, summarise
from ai_inkblot.study.game_tables import export_games
from ai_inkblot.web.truth.game import TruthGame
from tests.web.serving import RefusalError
from tests.web.test_truth_table import NAMES, begin, card, finish, meet, playing, seat


@pytest.fixture
def server(serve):
    return serve(TruthGame())


def leave(person):
    person.post("leave")
    person.closed()


def host_of(people):
    return next(each for each in people if each.caught_up().you["is_host"])


def test_the_truth_stays_in_play_when_its_holder_leaves_in_an_approach(server, tmp_path):
    _, (holder, *others) = begin(server)
    fire, one, *_ = others
    meet(holder, one)
    gone, name = seat(holder), holder.you["name"]
    leave(holder)
    for person in others:
        play = person.caught_up().play
        assert play["departures"][0].startswith(f"{name} has left") and play["approach"] is None
        assert gone not in [each["seat"] for each in play["players"]]
    with pytest.raises(RefusalError, match="not in this round"):
        one.act("approach", player=gone)
    with pytest.raises(RefusalError, match="in no approach"):
        one.act("mark", right=True)
    (heir,) = (each for each in others if card(each) == "truth")
    assert [each for each in others if each.play["inherited"]] == [heir] != [fire]
    finish(host_of(others), fire, next(each for each in others if each not in (heir, fire)))
    heir.until(lambda state: state["seats"][gone] is None)
    assert playing(heir)[heir.you["name"]] == 2 and name not in playing(heir)
    assert "by lot" in heir.play["reveal"]["path"][1]["how"]
    (log,) = server.folder.glob("games/*.jsonl")
    assert read_log(log, Truth()).moves == tuple(server.table(heir.code).moves)
    assert summarise(server.table(heir.code).state)["rounds"][0]["path"] == [name, heir.you["name"]]
    assert export_games(log, tmp_path / "tables out").games == [log]


def test_a_round_with_nobody_left_to_hold_the_truth_is_called_off(server):
    _, (holder, fire, scientist) = begin(server, 3)
    leave(holder)
    leave(scientist)
    assert fire.caught_up().play["is_misdeal"] and (fire.play["phase"], fire.play["round"]) == ("between", 0)


def test_ai_players_finish_a_round_that_a_person_left(serve):
    server = serve(TruthGame())
    ann, bo = server.gather("Ann", "Bo", ai=3, game="truth", seconds=5)
    ann.act("start_round")
    leave(bo)
    ann.until(lambda state: state["play"]["phase"] != "approaches")
    if "accuse" in ann.play.get("can", ()):
        ann.act("accuse", player=2)
    assert ann.until(lambda state: state["play"]["phase"] == "between")["play"]["reveal"]["holder"] != 1


def test_an_answer_is_kept_from_all_but_its_asker_until_the_day_is_over(server):
    host, (holder, fire, one, two, three) = begin(server)
    meet(one, two)
    one.act("draw")
    key = one.play["approach"]["key"]
    two.act("answer", text="my own words")
    one.act("mark", right=True)
    finish(host, fire, holder)
    assert key["note"] not in "".join(two.caught_up().heard) and "my own words" not in "".join(three.caught_up().heard)
    host.act("end_day")
    assert three.caught_up().play["asked"] == [key]


def test_settings_change_between_rounds_and_the_points_stay(server):
    host, (holder, fire, one, *_) = begin(server)
    with pytest.raises(RefusalError):
        host.send("configure", settings={"seconds": 120})
    finish(host, fire, one)
    host.act("add_ai")
    with pytest.raises(RefusalError, match="Round 1 has been played"):
        host.send("configure", settings={"rounds": 1})
    host.send("configure", settings={"seconds": 120, "rounds": 2, "house_rule": "round", "level": "hard"})
    route, as_host = f"/api/tables/{host.code}/upload?name=q.csv", {"authorization": f"Bearer {host.key}"}
    assert server.http.post(route, content=b"question,answer\nNew?,yes", headers=as_host).json()["rows"] == ["row 2"]
    guest = next(each for each in (holder, fire) if each is not host)
    assert server.http.get(route, headers={"authorization": f"Bearer {guest.key}"}).is_error
    host.act("start_round")
    play, state = host.play, server.table(host.code).state
    assert (play["seconds"], play["rounds"], play["questions"], state.seats[-1].level) == (120, 2, 1, "hard")
    assert "until the round ends" in play["house_rule"] and playing(host)[holder.you["name"]] == 1
    (log,) = server.folder.glob("games/*.jsonl")
    assert read_log(log, Truth()).moves == tuple(server.table(host.code).moves)


def test_the_usual_length_goes_by_who_is_there_at_the_deal(server):
    (ann,) = server.gather("Ann", ai=2, game="truth")
    assert ann.play["seconds"] == 240
    server.join(ann.code, "Bo")
    assert ann.caught_up().play["seconds"] == 3600
    ann.act("start_round")
    assert ann.play["ends_at"] == pytest.approx(ann.state["now"] + 3600, abs=60)


@pytest.mark.parametrize("way", [["start"], ["lobby", "start"]])
def test_whoever_sat_out_stays_out_of_a_rematch_until_they_ask(server, way):
    host, people = begin(server)
    finish(host, people[1], people[0])
    (resting := next(each for each in people if each is not host)).act("sit_out")
    host.act("end_day")
    for command in way:
        host.send(command)
    assert set(playing(host)) == set(NAMES) - {resting.you["name"]}
    resting.act("sit_in")
    assert set(playing(host)) == set(NAMES)
