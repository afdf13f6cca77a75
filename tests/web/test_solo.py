"""The solo games in a browser, with the shipped model."""

import io

import httpx
from PIL import Image
from playwright.sync_api import expect

from tests.web.pages import assert_usable, button, tap

PALACE = "/daily?date=2026-12-07"


def say(page, text, how, until):
    page.get_by_label("Your question or guess").fill(text)
    button(page, how).click()
    expect(page.locator("main")).to_contain_text(until)


def test_a_daily_blot_outlives_a_reload_keeps_its_secret_and_goes_to_the_gallery(server, visit):
    page, heard = visit(server.url + PALACE), []
    page.on("response", lambda reply: reply.url.endswith("/api/solo") and heard.append(reply.text()))
    say(page, "Is it big?", "Ask", "9 questions")
    say(page, "<b>dog", "Guess", "<b>dog")
    assert_usable(page)
    page.reload()
    expect(page.locator(".left")).to_have_text("9 questions · 2 guesses")
    assert heard
    assert "palace" not in "".join(heard) + page.content()
    say(page, "palace", "Guess", "You saw it too")
    assert_usable(page)
    expect(visit(server.url + PALACE).locator(".left")).to_have_text("10 questions · 3 guesses")
    page.get_by_role("link", name="Gallery").click()
    expect(page.locator(".cards li")).to_contain_text("palace")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as a picture").click()
    assert Image.open(saved.value.path()).width > 500


def test_the_ink_turns_into_the_drawing_and_back_and_into_what_else_it_could_have_been(server, visit):
    page = visit(server.url + "/practice")
    say(page, "democracy", "Guess", "2 guesses")
    game = page.url.rpartition("=")[2]
    early, bare = (httpx.get(f"{server.url}/api/solo/{game}/{name}").content for name in ("drawing-1.jpg", "card.jpg"))
    assert early == bare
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


def test_the_ai_is_stumped_on_a_picture_of_ones_own(server, visit, tmp_path, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    page = visit(server.url + "/stump")
    page.get_by_text("Use your own picture").click()
    page.get_by_label("Your picture").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"words"})
    expect(page.get_by_text("That picture")).to_be_visible()
    Image.radial_gradient("L").save(picture := io.BytesIO(), "PNG")
    dealt = page.url
    page.get_by_label("Your picture").set_input_files(
        {"name": "b.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    page.wait_for_url(lambda url: url != dealt)
    button(page, "I see something").click()
    expect(page.get_by_text("It is wondering about")).to_be_visible()
    assert_usable(page)
    answered = 0
    while button(page, "No").count():
        button(page, "No").click()
        expect(page.locator(".questions li")).to_have_count(answered := answered + 1)
    page.get_by_label("What you saw").fill("snorfle")
    button(page, "Tell it").click()
    expect(page.locator(".result")).to_contain_text("You stumped the AI")
