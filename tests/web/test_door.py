"""Who may open a table, and who may sit down at one."""

import re

import pytest
from playwright.sync_api import expect

from ai_inkblot.web.limits import Rate
from tests.web.pages import button, join, open_table
from tests.web.serving import RefusalError, eventually


def knock(server, host, name):
    """The key, and the request as the host has it."""
    key = server.http.post(f"/api/tables/{host.code}/join", json={"name": name}).json()["key"]
    request = host.caught_up().state["comebacks"][-1]
    assert server.connect(host.code, key).closed()["why"] == "unconfirmed"
    return key, {"name": request["name"], "number": request["number"]}


def test_a_word_for_opening_tables_cannot_be_found_by_trying(serve):
    server = serve(opening_word="Heron", misses=Rate(3, 0.001))
    host = server.open(word=" heron ")
    assert server.join(host.code, "Bo").you["name"] == "Bo"
    for word, reason in (("", "needs a word"), *[("egret", "not the word")] * 3, ("heron", "too many wrong words")):
        with pytest.raises(RefusalError, match=reason):
            server.open(word=word)


def test_the_host_answers_each_arrival_or_locks_the_table(server):
    ann, bo = (host := server.open()), server.join(host.code, "Bo")
    with pytest.raises(RefusalError, match="Only the host"):
        bo.send("set_door", door="locked")
    ann.send("set_door", door="ask")
    (cy, request), (di, _) = knock(server, ann, "Cy"), knock(server, ann, "Di")
    assert len(ann.state["people"]) == 2 and bo.caught_up().state["comebacks"] == []
    ann.send("answer_comeback", agree=True, **request)
    assert server.connect(ann.code, cy).you["name"] == "Cy"
    ann.send("set_door", door="locked")
    assert server.connect(ann.code, di).closed()["why"] == "gone"
    with pytest.raises(RefusalError, match="locked"):
        server.join(ann.code, "Ed")
    assert "locked" in server.connect(ann.code).closed()["reason"]
    assert server.connect(ann.code, bo.key).you["name"] == "Bo"


def test_opening_the_door_lets_in_whoever_is_waiting(server):
    ann = server.open()
    ann.send("set_door", door="ask")
    key, _ = knock(server, ann, "Bo")
    ann.send("set_door", door="open")
    assert server.connect(ann.code, key).you["name"] == "Bo"


def test_a_removed_player_needs_the_hosts_consent_under_any_name(server):
    ann, bo = (host := server.open()), server.join(host.code, "Bo")
    ann.send("remove", person=bo.you["id"])
    knock(server, ann, "Not Bo")
    ann.send("set_door", door="locked")
    with pytest.raises(RefusalError, match="locked"):
        server.join(ann.code, "Bo")
    ann.send("set_door", door="open")
    key, request = knock(server, ann, "BO\u200d")
    assert server.join(ann.code, "Cy").you["name"] == "Cy"
    ann.send("answer_comeback", agree=True, **request)
    assert server.connect(ann.code, key).you


@pytest.mark.parametrize("name", [*"\u3164\u2800\ufe0f\u034f\u115f\uffa0\u0301", "\u3164 \u2800\u200d", "\U000e0100"])
def test_a_name_that_shows_as_nothing_is_refused(server, name):
    for enter in (server.open, lambda name: server.join(server.open().code, name)):
        with pytest.raises(RefusalError, match=r"shows as nothing|is empty"):
            enter(name)


def test_a_name_that_shows_as_anothers_is_refused_and_real_ones_are_not(server):
    code = server.open("Ann").code
    for name in ("Ann\u200d", "An\u034fn", "Ann\u3164", "\u0410nn", "Ａｎｎ", "𝐀𝐧𝐧", "ann\ufe0f"):
        with pytest.raises(RefusalError, match="already called"):
            server.join(code, name)
    for name in (
        "Änn",
        "Анна",
        "李",
        "민수",
        "अनु",
        "अन",
        "مهر\u200cناز",
        "น้ำ",
        "👩\u200d💻",
        "❤️",
        "🇳🇴",
        "1️⃣",
        "⠁",
        "Amie",
        "Arnie",
    ):
        assert server.join(code, name).you["name"] == name


def test_the_door_in_browsers(serve, visit):
    server = serve(opening_word="heron")
    host = visit(server.url)
    host.get_by_label("The word for opening tables").fill("Heron")
    guest = join(visit(url := open_table(host, "Ann")), "Bo")
    button(host, "Remove: Bo").click()
    expect(guest.get_by_text("The host has removed you")).to_be_visible()
    guest = visit(url)
    guest.get_by_label("Your name").fill("Bob")
    button(guest, "Join").click()
    expect(guest.get_by_text("to let you in")).to_be_visible()
    button(host, "Let in").click()
    expect(button(guest, "Rules")).to_be_visible()
    button(host, re.compile("^Table")).click()
    host.get_by_role("dialog").get_by_label("Locked").click()
    eventually(lambda: server.rooms.live[url[-4:]].room.record.door == "locked")
    host.wait_for_timeout(500)
    with host.context.expect_page() as screen:
        host.get_by_role("link", name="Open a shared screen").click()
    expect(screen.value.get_by_text("Table code")).to_be_visible()
    expect(visit(url.replace("/t/", "/screen/")).get_by_text("is locked")).to_be_visible()
