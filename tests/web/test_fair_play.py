"""The timer and leaving the table neither cost nor pay."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, page_of
from tests.web.rounds import three
from tests.web.serving import RefusalError


def test_whoever_leaves_and_comes_back_is_offered_only_their_own_seat(serve):
    server = serve(pace=1000)
    ann, ben, cat = server.gather("Ann", "Ben", "Cat", ai=1, first="Ben")
    ben.act("write", text="zebra")
    ben.post("leave")
    cat.until(lambda state: state["seats"][1]["is_ai"])
    back = server.join(ann.code, "Ben")
    assert back.play["open_seats"] == [1]
    with pytest.raises(RefusalError, match="not yours to take"):
        back.send("sit", seat=3)
    disguised = server.join(ann.code, "Dan")
    disguised.send("sit", seat=3)
    assert disguised.you["seat"] is None  # Not until the round is over.


def test_the_timer_plays_what_was_typed_and_says_so(server):
    ann, ben, _ = three(server)
    ann.send("consult", move={"action": "draft", "secret": "half a zeb", "turn": 1})
    server.rooms.live[ann.code].room.record.settings["turn_seconds"] = 1
    server.connect(ann.code)
    ann.until(lambda state: state["play"]["secret"])
    assert (ann.play["secret"], ann.play["turn"]) == ("half a zeb", 1)
    assert ann.play["time_outs"] == ["Ann ran out of time. What they had so far was played."]
    assert "half a zeb" not in "".join(ben.caught_up().heard)


def test_back_and_forward_keep_the_draft(server, visit):
    ann, *_ = three(server)
    page = page_of(visit, server, ann)
    page.get_by_label("What you see").fill("teap")
    page.reload()
    page.go_back()
    expect(button(page, "Play alone")).to_be_visible()
    page.go_forward()
    expect(page.get_by_label("What you see")).to_have_value("teap")
