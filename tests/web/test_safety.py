"""Secrets, other sites, nonsense and limits."""

import asyncio
import json
import re

import pytest
from starlette.websockets import WebSocket
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ai_inkblot.web.limits import Rate
from tests.web import doubles
from tests.web.rounds import play_on, play_until, steps, three
from tests.web.serving import RefusalError, eventually

FEW = Rate(3, 0.001)


def test_no_message_holds_a_secret_the_seed_or_the_deck(server):
    ann, ben, cat = people = three(server)
    onlookers = [server.join(ann.code, "Dan"), server.connect(ann.code)]
    table = server.table(ann.code)
    for phase in steps(*people):
        for client in (*people, *onlookers):
            again = server.connect(client.code, client.key)
            heard = "".join(client.caught_up().heard + again.heard)
            again.close()
            hidden = [str(table.state.setup.seed), "ink1", "stack", "order", "key_hash", *(each.key for each in people)]
            for owner, secret in ((ann, "Zebra"), (ben, "Okapi"), (cat, "Quagga")):
                if client is not owner and phase not in ("award", "reveal"):
                    hidden += [secret, secret.lower()]
            assert [secret for secret in hidden if secret in heard] == []
    assert all(secret in heard for secret in ("Zebra", "Okapi", "Quagga"))


def test_before_the_award_nobody_can_tell_who_wrote_which_guess(server):
    """Two games that differ only in who wrote what look the same, apart from the shuffle."""
    seen = []
    for guesses in (("Moth", "owl"), ("owl", "Moth")):
        ann, *doctors = three(server, laps=1)
        ann.act("write", text="bat")
        for doctor in doctors:
            doctor.act("pass")
        for doctor, guess in zip(doctors, guesses, strict=True):
            doctor.act("guess", text=guess)
        for client in (ann.caught_up(), server.connect(ann.code)):
            seen.append(client.play | {"picture": "", "category": "", "guesses": sorted(client.play["guesses"])})
    assert seen[:2] == seen[2:]
    assert seen[0]["guesses"] == ["moth", "owl"]


def test_a_picture_can_be_fetched_only_once_the_table_has_seen_it(server):
    ann = server.open("Ann", alone=True)
    ann.until(lambda state: "ask" in state["play"]["can"])

    def can_fetch(ending):
        return server.http.get(f"/api/tables/{ann.code}/pictures/{ann.state['match']}-{ending}.jpg").is_success

    assert [can_fetch(each) for each in ("1", "1-seen-0", "2")] == [True, False, False]
    play_on([ann], lambda state: state["play"]["phase"] == "reveal")
    assert [can_fetch(each) for each in ("1", "1-seen-0", "2")] == [True, True, False]
    assert "category" not in ann.play


def test_keys_are_long_and_are_not_kept(server):
    ann = server.open("Ann")
    assert re.fullmatch(r"[\w-]{32}", ann.key)
    assert ann.key not in (server.folder / f"{ann.code}.json").read_text()
    for key in ("", ann.key[:-1], server.open("Ben").key):
        stranger = server.connect(ann.code, key)
        assert (stranger.state, stranger.farewell["why"]) == (None, "gone")


@pytest.mark.parametrize("origin", ["http://elsewhere.invalid", "null", "http://127.0.0.1:1", ""])
def test_another_sites_page_is_refused(server, origin):
    ann = server.open("Ann")
    joining = server.http.post(f"/api/tables/{ann.code}/join", json={"name": "Ben"}, headers={"origin": origin})
    assert joining.status_code == 403
    assert server.http.get(f"/api/tables/{ann.code}", headers={"sec-fetch-site": "cross-site"}).status_code == 403
    with pytest.raises(InvalidStatus):
        server.connect(ann.code, ann.key, origin=origin)
    assert server.connect(ann.code, ann.key, origin=server.url).you["name"] == "Ann"


def test_a_name_that_is_not_the_servers_is_refused(server):
    def status(host):
        return server.http.get("/", headers={"host": host, "origin": f"http://{host}"}).status_code

    assert [status(host) for host in ("elsewhere.invalid", "localhost:1;x", "localhost:80", "[::1]")] == [
        403,
        403,
        200,
        200,
    ]
    assert "default-src 'none'; script-src 'self';" in server.http.get("/").headers["content-security-policy"]


def test_nonsense_is_refused_and_changes_nothing(server):
    ann, *_ = three(server)
    before, moves = ann.play, len(server.table(ann.code).moves)
    odd = [None, True, 1.5, -1, "\ud800", [], {}, [[]], {"action": []}]
    messages = ["", "{", "[]", "[" * 3000, b"\xff", {"do": 1}, {"do": "transact"}, {"do": "leave", "room": 1}]
    messages += [{"do": do, "move": each} for do in ("act", "consult") for each in odd]
    messages += [{"do": do, "person": each} for do in ("remove", "hand_over", "make_host") for each in odd]
    messages += [{"do": "act", "move": {"action": "write", "text": each}} for each in [*odd, "x" * 61]]
    messages += [{"do": "act", "move": {"action": "write", "text": "bat", "turn": each}} for each in odd]
    messages += [
        {"do": "act", "move": {"action": kind, "to": {"name": "X"}}} for kind in ("deal", "hand_over", "time_out")
    ]
    for message in messages:
        ann.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        assert ann.reply(None)["type"] == "refused", message
    assert (ann.caught_up().play, len(server.table(ann.code).moves)) == (before, moves)


@pytest.mark.parametrize("settings", [{"laps": 0}, {"laps": "2"}, {"level": "god"}, {"seed": 1}, {"first": "\ud800"}])
def test_a_bad_setting_is_refused(server, settings):
    with pytest.raises(RefusalError, match="setting"):
        server.open().send("configure", settings=settings)


@pytest.mark.parametrize("content", [b"", b"[]", b'{"name": 3}', b'{"name": "A", "game": "chess"}', b"x" * 5000])
def test_a_bad_request_gets_a_sentence(server, content):
    response = server.http.post("/api/tables", content=content)
    assert response.is_client_error
    assert response.json()["error"].endswith(".")
    assert not server.rooms.live


def test_a_message_over_the_size_limit_ends_only_that_connection(server):
    ann, ben, _ = three(server)
    with pytest.raises(ConnectionClosed, match="1009"):
        ben.act("guess", text="x" * 5000)
    ann.act("write", text="bat")


def test_messages_are_rate_limited_for_each_person(serve):
    server = serve(messages=FEW)
    ann = server.open("Ann")
    assert [ann.reply(ann.post("ping"))["type"] for _ in range(4)] == ["done"] * 3 + ["refused"]
    with pytest.raises(RefusalError, match="too many messages"):
        server.connect(ann.code, ann.key).send("ping")
    server.join(ann.code, "Ben").send("ping")


def test_joins_and_new_tables_are_rate_limited(serve):
    server = serve(joins=FEW, opens=FEW)
    code, *_ = [server.open().code for _ in range(3)]
    with pytest.raises(RefusalError, match="many tables"):
        server.open()
    for name in "BCD":
        server.join(code, name)
    response = server.http.post(
        f"/api/tables/{code}/join", json={"name": "E"}, headers={"x-forwarded-for": "127.0.0.2"}
    )
    assert response.status_code == 429


def test_trying_codes_is_rate_limited_but_a_key_still_works(serve):
    server = serve(misses=FEW)
    ann = server.open("Ann")
    codes = ("AAAA", "EEEE", "IIII", "OOOO", ann.code)
    assert [server.http.get(f"/api/tables/{code}").status_code for code in codes] == [404] * 3 + [429] * 2
    assert server.connect(ann.code, ann.key).you["name"] == "Ann"


def test_tables_people_screens_and_windows_are_limited(serve):
    server = serve(tables=1, watchers=1, screens=1, windows=1)
    ann = server.open("Ann")
    with pytest.raises(RefusalError, match="already has 1 tables"):
        server.open()
    for number in range(10):
        server.join(ann.code, f"P{number}")
    with pytest.raises(RefusalError, match="table is full"):
        server.join(ann.code, "Late")
    assert [server.connect(ann.code).state is None for _ in range(2)] == [False, True]
    server.connect(ann.code, ann.key)
    assert ann.closed()["why"] == "replaced"


def test_an_idle_table_closes_and_its_game_is_kept(serve):
    server = serve(sweep_seconds=0.02)
    ann, *_ = people = three(server)
    busy = server.open("Dan")
    play_until(people, "ask")
    room = server.rooms.live[ann.code].room
    room.active_at -= doubles.inkblot().idle_seconds
    assert "nobody was playing" in ann.closed()["reason"]
    eventually(lambda: list(server.rooms.live) == [busy.code])
    assert (room.path.exists(), room.log_path.exists()) == (False, True)


def test_a_stalled_page_delays_nobody_and_is_dropped(serve, monkeypatch):
    send_text = WebSocket.send_text

    async def send_unless_stalled(socket, text):
        await (asyncio.Future() if "x-stalled" in socket.headers and "Has it got" in text else send_text(socket, text))

    monkeypatch.setattr(WebSocket, "send_text", send_unless_stalled)
    server = serve(stall_seconds=2)
    people = three(server)
    stalled = server.connect(people[0].code, additional_headers={"x-stalled": "yes"})
    play_until(people, "reveal")
    with pytest.raises(ConnectionClosed):
        stalled.until(lambda state: state["play"]["phase"] == "reveal")
