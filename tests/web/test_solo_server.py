"""The solo games' routes, without a browser."""

import asyncio
import io
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import httpx
import pytest
from PIL import Image

from ai_inkblot.cards import full_deck
from ai_inkblot.web.limits import Limits, Rate
from ai_inkblot.web.solo.queues import FairQueue
from tests.web.serving import PATIENCE

TODAY = date.today().isoformat()


class Browser:
    def __init__(self, server):
        # As through a proxy, so that it is a visitor and not the server's owner.
        headers = {"x-forwarded-for": "192.0.2.1"}
        self.http = httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=PATIENCE, headers=headers)
        self.http.get("/daily")

    def ask(self, do, **fields):
        return self.http.post("/api/solo", json={"do": do, "today": TODAY, **fields}).json()

    def move(self, game, action, **fields):
        return self.ask("move", id=game["id"], seen=game["moves"], move={"action": action, **fields})

    def upload(self, picture):
        picture.save(encoded := io.BytesIO(), "PNG")
        return self.http.post(f"/api/solo/picture?today={TODAY}&category=toy", content=encoded.getvalue()).json()


def test_sixty_players_behind_one_address_all_get_in_and_move(serve):
    server = serve(messages=Limits().messages)

    def arrive(_):
        browser = Browser(server)
        game = browser.ask("daily")
        assert browser.http.get(f"/api/solo/{game['id']}/ink.jpg").status_code == 200
        return browser.move(game, "ask", text="Is it big?")["moves"]

    with ThreadPoolExecutor(60) as pool:
        assert list(pool.map(arrive, range(60))) == [2] * 60


def test_no_picture_comes_before_it_is_due_and_a_links_preview_is_the_bare_card(server):
    browser = Browser(server)
    game = browser.ask("daily")
    for name in ("hint.jpg", "drawing-0.jpg", "small.jpg", "answer.jpg", "result.jpg"):
        assert browser.http.get(f"/api/solo/{game['id']}/{name}").status_code == 400
    assert browser.http.get(f"/api/solo/{game['id']}/exhibits").json() == []

    def preview(word):
        made = browser.ask("make_challenge", draft={"face": full_deck()[0].face, "word": word})
        page = httpx.get(made["link"], trust_env=False).text
        assert word not in page.replace(made["code"], "")
        return httpx.get(re.search(r'og:image" content="([^"]+)', page)[1], trust_env=False).content

    assert preview("giraffe") == (picture := preview("penguin"))
    assert Image.open(io.BytesIO(picture)).size == (1200, 630)


def test_a_huge_picture_is_refused_and_no_reply_names_a_file_of_the_server(server):
    browser = Browser(server)
    assert "over 2 million pixels" in browser.upload(Image.new("1", (8000, 8000)))["error"]
    assert browser.upload(Image.new("L", (50, 50), 255))["error"].startswith("That picture is blank")
    game = browser.upload(Image.radial_gradient("L"))
    (kept,) = server.folder.glob("pictures/*")
    kept.unlink()
    replies = [game, browser.http.get(f"/api/solo/{game['id']}/ink.jpg").json()]
    (server.folder / "solo.sqlite").write_text("not a database, " * 20)
    replies.append(browser.ask("daily"))
    assert all("tell whoever runs it" in reply["error"] for reply in replies[1:])
    assert server.folder.name not in repr(replies)


def test_an_address_that_has_begun_too_many_games_can_still_play_them(serve):
    browser = Browser(serve(solo_games=Rate(1, 1e-6)))
    game = browser.ask("stump")
    assert browser.ask("stump")["id"] == game["id"]
    assert "Many games have been begun" in browser.ask("practice")["error"]


def test_a_browser_without_its_cookie_is_told_why(server):
    assert "allow cookies" in server.http.post("/api/solo", json={"do": "daily", "today": TODAY}).json()["error"]


@pytest.mark.parametrize("newcomer", [("address", "another browser"), ("another address", "browser")])
def test_a_newcomer_does_not_wait_behind_a_flood(newcomer):
    async def order_served():
        queue, served = FairQueue(at_once=1, per_address=1, most_waiting=100), []

        async def job(*sender):
            async with queue.turn(*sender):
                await asyncio.sleep(0)
                served.append(sender)

        await asyncio.gather(*(job("address", "browser") for _ in range(50)), job(*newcomer))
        return served

    assert asyncio.run(order_served()).index(newcomer) == 1
