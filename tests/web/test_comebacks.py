"""People who have lost their browser, and ask for their place from another."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from ai_inkblot.games.truth import NoGuess
from ai_inkblot.web.truth.game import TruthGame
from tests.web.pages import assert_usable, button, page_of
from tests.web.rounds import play_until, three
from tests.web.serving import RefusalError, eventually


def dealt(server):
    people = server.gather("Ann", "Bo", "Cy", game="truth")
    people[0].act("start_round")
    return [person.caught_up() for person in people]


def end_the_round(server, host):
    host.act("time_up")
    table = server.table(host.code)
    server.run(server.rooms.live[host.code].change(lambda: table.announce(NoGuess(is_absent=True))))


def vanish(person, host):
    person.close()
    host.until(lambda state: state["people"][person.you["id"]]["is_away"])


def ask(server, host, name):
    """The new key, which is shown nothing yet, and the request as the host has it."""
    waiting = server.join(host.code, name)
    (request,) = host.caught_up().state["comebacks"]
    assert (waiting.state, waiting.farewell["why"]) == (None, "unconfirmed")
    assert str(request["number"]) in waiting.farewell["reason"]
    return waiting.key, request


def test_a_place_goes_to_another_browser_only_when_the_round_has_ended(serve):
    server = serve(TruthGame())
    ann, bo, cy = dealt(server)
    vanish(bo, ann)
    key, request = ask(server, ann, "BO")
    with pytest.raises(RefusalError, match="Only the host"):
        cy.send("answer_comeback", agree=True, **request)
    server.stop()
    server = serve(TruthGame())
    ann = server.connect(ann.code, ann.key)
    ann.send("answer_comeback", agree=True, **request)
    assert "when this round ends" in server.connect(ann.code, key).closed()["reason"]
    assert ann.state["comebacks"] == []
    end_the_round(server, ann)
    assert server.connect(ann.code, key).you == bo.you
    assert key not in "".join(ann.heard)
    assert "another browser" in server.connect(bo.code, bo.key).closed()["reason"]


def test_someone_who_left_in_mid_round_is_back_in_it(serve):
    server = serve(TruthGame())
    ann, bo, _ = dealt(server)
    bo.post("leave")
    bo.closed()
    ann.send("set_door", door="locked")
    back = server.come_back(bo).play
    assert back["card"]["kind"] == bo.play["card"]["kind"].replace("truth", "scientist") and "approach" in back["can"]
    assert back["departures"] == ["Bo left, and is back."]


def test_a_request_ends_if_it_is_refused_or_the_owner_returns(server):
    ann, ben, cat = people = three(server)
    play_until(people, "guess")
    with pytest.raises(RefusalError, match="already called Ben"):
        server.join(ben.code, "Ben")
    vanish(cat, ann)
    refused, request = ask(server, ann, "Cat")
    with pytest.raises(RefusalError, match="no longer stands"):
        ann.send("answer_comeback", agree=True, name="Cat", number=request["number"] + 1)
    ann.send("answer_comeback", agree=False, **request)
    farewell = server.connect(ann.code, refused).closed()
    assert (farewell["why"], farewell["reason"][:16]) == ("gone", "The host refused")
    overtaken, request = ask(server, ann, "Cat")
    assert server.connect(cat.code, cat.key).play["own_guess"] == "Quagga Guess"
    with pytest.raises(RefusalError, match="no longer stands"):
        ann.send("answer_comeback", agree=True, **request)
    assert server.connect(ann.code, overtaken).closed()["why"] == "gone"


def test_the_waiting_page_goes_in_by_itself(serve, visit):
    server = serve(TruthGame())
    ann, bo, _ = dealt(server)
    host, page = page_of(visit, server, ann), visit(f"{server.url}/t/{ann.code}")
    vanish(bo, ann)
    page.get_by_label("Your name").fill("Bo")
    button(page, "Join").click()
    expect(page.get_by_text("show Ann")).to_be_visible()
    expect(page.get_by_role("heading")).to_have_text("The Truth")
    button(page, "Join under another name").click()
    button(page, "Join").click()
    number = re.search(r"\d{4}", page.get_by_text("show Ann").inner_text())[0]
    expect(host.locator(".banner")).to_contain_text(number)
    assert_usable(host)
    button(host, "Let in").click()
    expect(page.get_by_text("The host has agreed")).to_be_visible()
    end_the_round(server, ann)
    expect(page.locator(".standings")).to_contain_text("Bo you")


def test_someone_playing_alone_who_comes_straight_back_is_not_sent_to_a_host(serve):
    server = serve(pace=1000, away_seconds=600)
    ann = server.open("Ann", alone=True)
    ann.close()

    def rejoin():
        with contextlib.suppress(RefusalError):  # Until the server has seen the socket close.
            return server.join(ann.code, "Ann")

    assert "Nobody else is there" in eventually(rejoin).farewell["reason"]
