"""The solo games in a browser, with the shipped model."""

import io
from dataclasses import replace
from datetime import date, datetime, timedelta

from PIL import Image
from playwright.sync_api import expect

from ai_inkblot.games.solo.rules import GiveUp
from ai_inkblot.hosts.records import hashed
from ai_inkblot.hosts.solo.host import SoloHost
from tests.web.pages import assert_usable, button, tap

PALACE = "/daily?date=2026-12-07"
NARROW = {"viewport": {"width": 320, "height": 568}}


def say(page, text, how, until):
    page.get_by_label("Your question or guess").fill(text)
    button(page, how).click()
    expect(page.locator("main")).to_contain_text(until)


def skip_first_look(page):
    button(page, "Skip").click()
    return page


def test_a_daily_blot_outlives_a_reload_keeps_its_secret_and_goes_to_the_gallery(server, visit, tmp_path, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    page, heard = visit(server.url + PALACE, **NARROW), []
    page.on("response", lambda reply: reply.url.endswith("/api/solo") and heard.append(reply.text()))
    page.get_by_label("What you see first").fill("crown")
    button(page, "Go on").click()
    say(page, "Is it big?", "Ask", "9 questions")
    say(page, "<b>dog", "Guess", "<b>dog")
    page.reload()
    expect(page.locator(".standing")).to_have_text("Score 3 · par 49 questions · 2 guesses")

    page.get_by_label("Your question or guess").fill("is this its roof?")
    page.locator(".easel .card").tap(position={"x": 110, "y": 20})
    expect(page.get_by_label("Your question or guess")).to_have_value("is this its roof?")
    say(page, "", "Ask", "8 questions")
    expect(page.locator(".steps li").first).to_contain_text("at the top")
    assert_usable(page)
    assert heard
    assert "palace" not in "".join(heard) + page.content()

    say(page, "is it a palace?", "Ask", "It cost nothing")
    button(page, "Guess “palace”").click()
    expect(page.locator(".share")).to_contain_text(f"score 4, level with par\n⬜⬛⬜🟩\n{server.url}/daily")
    expect(page.locator(".compared")).to_contain_text("crown")
    button(page, "Mark the answer to “Is it big?” wrong").click()
    expect(page.locator(".lessons")).to_contain_text("palace (building): Is it big? no")
    assert_usable(page)
    page.locator(".lessons button").click()
    expect(page.locator(".lessons")).to_have_count(0)

    page.get_by_role("link", name="Gallery").click()
    expect(page.locator(".cards li")).to_contain_text("palace")
    assert_usable(page)
    page.locator(".cards a").click()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the result").click()
    assert Image.open(saved.value.path()).width > 500


def test_the_ink_turns_into_the_drawing_and_back_and_into_what_else_it_could_have_been(server, visit):
    page = skip_first_look(visit(server.url + "/practice"))
    say(page, "democracy", "Guess", "2 guesses")
    game = page.url.rpartition("=")[2]
    button(page, "Give up").click()
    drawing = page.locator(".drawing")
    expect(drawing).to_have_css("opacity", "1")
    expect(page.locator(".caption")).to_contain_text(" its ")
    assert_usable(page)
    tap(page, button(page, "Just the ink"))
    expect(drawing).to_have_css("opacity", "0")
    tap(page, page.locator(".chips", has_text="It could also have been").get_by_role("button").first)
    expect(page.locator(".caption")).to_contain_text("It could also have been")
    expect(drawing.locator("img")).to_have_attribute("src", f"/api/solo/{game}/drawing-1.jpg")
    expect(drawing).to_have_css("opacity", "1")


def test_every_answer_and_verdict_is_whole_and_on_one_line_at_320_pixels(server, visit):
    answers = ["yes", "no", "probably", "probably not", "sometimes", "doesn't know", "can't say", "taken back"]
    verdicts = ["right", "hot", "warm", "cool", "cold", "wrong"]
    text = "Is it something that you might find in an unreasonably long question?"

    def with_every_reply(route):
        steps = [{"text": text, "reply": reply, "is_guess": reply in verdicts} for reply in answers + verdicts]
        route.fulfill(json=route.fetch().json() | {"steps": steps})

    page = visit(server.url, **NARROW)
    page.route("**/api/solo", with_every_reply)
    page.goto(server.url + PALACE)
    expect(page.locator(".answer")).to_have_count(len(answers + verdicts))
    clipped = page.locator(".answer").evaluate_all(
        """(answers) => answers.filter((answer) => {
          const range = document.createRange();
          range.selectNodeContents(answer);
          const [box, lines] = [answer.getBoundingClientRect(), range.getClientRects()];
          return lines.length > 1 || lines[0].left < box.left || lines[0].right > Math.min(box.right, innerWidth);
        }).map((answer) => answer.textContent)"""
    )
    assert not clipped


def test_a_move_whose_reply_is_lost_shows_waiting_and_is_charged_once(server, visit):
    page = skip_first_look(visit(server.url + PALACE))

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/api/solo", lose_the_reply)
    page.get_by_label("Your question or guess").fill("dog")
    button(page, "Guess").click()
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    expect(page.get_by_text("The server does not answer")).to_be_visible()
    page.unroute("**/api/solo")
    button(page, "Guess").click()
    expect(page.locator(".left")).to_have_text("10 questions · 2 guesses")


def test_a_tab_from_yesterday_asks_for_today(server, visit):
    page = skip_first_look(visit(server.url + "/daily"))
    say(page, "democracy", "Guess", "2 guesses")
    assert page.url == server.url + "/daily"
    button(page, "Give up").click()
    expect(page.locator(".result")).to_be_visible()
    page.clock.set_fixed_time(datetime.now() + timedelta(1))
    with page.expect_request("**/api/solo") as sent:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert sent.value.post_data_json["do"] == "daily"
    assert sent.value.post_data_json["today"] == (date.today() + timedelta(1)).isoformat()


def test_an_old_key_is_carried_over_and_the_whole_record_moves_to_another_device(server, visit, minds):
    old_key = "1abc-2def-3ghi-4jkl-5mno-6pqr"
    host = SoloHost(server.folder, hashed(old_key), date.today(), minds)
    for day in range(1, 27):
        then = replace(host, today=date(2026, 12, day))
        then.play(then.daily().id, GiveUp())
    page = visit(server.url)
    page.route("**/small.jpg", lambda route: route.abort())  # They are slow to paint, and beside the point.
    page.evaluate("(key) => localStorage.setItem('solo key', JSON.stringify(key))", old_key)
    page.goto(server.url + "/gallery")
    expect(page.locator(".played li")).to_have_count(24)
    page.evaluate("localStorage.clear()")  # As Safari does.
    page.reload()
    button(page, "Show more").click()
    expect(page.locator(".played li")).to_have_count(26)

    page.get_by_label("A past day").press_sequentially("12072")
    assert page.url.endswith("/gallery")
    page.get_by_text("Play on another device").click()
    other = visit(page.locator(".share").inner_text())
    other.route("**/small.jpg", lambda route: route.abort())
    button(other, "Use it here").click()
    expect(other.locator(".figures")).to_contain_text("0/26")
    manifest = other.request.get(server.url + other.locator("link[rel=manifest]").get_attribute("href")).json()
    assert other.request.get(server.url + manifest["icons"][0]["src"]).ok


def test_a_friend_plays_a_challenge_and_its_maker_sees_how_they_did(server, visit):
    maker = visit(server.url + "/challenge", **NARROW)
    maker.get_by_label("What you see").fill("owl")
    maker.get_by_label("Your name").fill("Ann")
    maker.locator(".easel .card").tap()
    assert_usable(maker)
    button(maker, "Get a link").click()
    expect(maker.get_by_text("an owl in the middle")).to_be_visible()
    assert_usable(maker)

    friend = skip_first_look(visit(maker.locator(".share").first.inner_text()))
    expect(friend.get_by_text("Ann sees something here")).to_be_visible()
    say(friend, "owl", "Guess", "Ann saw an owl")
    friend.get_by_label("Your name, for your friends to see").fill("Ben")
    button(friend, "Sign").click()
    expect(friend.get_by_text("as Ben’s")).to_be_visible()
    maker.reload()
    expect(maker.locator(".friends")).to_contain_text("Ben: score 0")


def test_the_ai_is_stumped_on_a_picture_of_ones_own(server, visit, tmp_path, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    page = visit(server.url + "/stump")
    page.get_by_text("Use your own picture").click()
    page.get_by_label("Your picture").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"words"})
    expect(page.get_by_text("That picture cannot be read")).to_be_visible()
    Image.radial_gradient("L").save(picture := io.BytesIO(), "PNG")
    dealt = page.url
    page.get_by_label("Your picture").set_input_files(
        {"name": "b.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    page.wait_for_url(lambda url: url != dealt)
    page.get_by_label("Your word").fill("snorfle")
    button(page, "Lock it in").click()
    button(page, "Yes").click()
    button(page, "Undo").click()
    expect(page.locator(".steps li")).to_have_count(answered := 0)
    assert_usable(page)
    while button(page, "No").count():
        button(page, "No").click()
        expect(page.locator(".steps li")).to_have_count(answered := answered + 1)
    expect(page.locator(".result")).to_contain_text("You stumped the AI")
    expect(page.locator(".review")).to_contain_text("never heard of “snorfle”")
