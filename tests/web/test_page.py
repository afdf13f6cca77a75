"""The page in a real browser, against scripted AI players."""

import math

from playwright.sync_api import expect

from tests.web.pages import assert_usable, button, join, open_table, page_of, tap
from tests.web.rounds import play_on, play_until, three

MARKUP = "<img src=x><b>!"


def test_one_person_plays_a_round_by_keyboard_alone(server, visit):
    page = visit(server.url, is_television=True)
    press = page.keyboard.press
    button(page, "Play alone").press("Enter")
    expect(page.locator(".prompt")).to_contain_text("Your turn to ask")
    expect(page.get_by_role("log")).to_contain_text("Your turn to ask")
    expect(page.get_by_label("Your question")).to_be_focused()
    expect(page.locator(".chip")).to_have_count(2)
    while not page.locator(".token:focus").count():
        press("Tab")
    press("Enter")
    expect(page.get_by_label("Your guess")).to_be_focused()
    page.keyboard.type("bat\n")
    expect(page.get_by_label("Your question")).to_be_focused()
    press("Tab")
    press("Tab")
    press("Enter")  # Pass.
    expect(page.locator(".sighting")).to_contain_text("two vampire bats, one on each side")
    expect(page.get_by_role("log")).to_contain_text("Player guessed bat: 4 cubes.")
    press("Tab")
    expect(button(page, "Next round")).to_be_focused()


def test_the_patient_turns_the_card_by_touch_and_is_warned_of_a_misfit(server, visit):
    ann, *_ = three(server)
    page = page_of(visit, server, ann)
    box, touch = page.locator(".card").bounding_box(), page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 8]):  # Half a turn.
        x, y = (
            box[edge] + box["width"] * (0.5 + 0.35 * wave(step * math.pi / 8))
            for edge, wave in (("x", math.cos), ("y", math.sin))
        )
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.get_by_alt_text("upside down")).to_be_visible()
    page.locator(".card").tap()
    expect(page.get_by_alt_text("a quarter left")).to_be_visible()
    page.get_by_label("What you see").fill("teapot")
    page.reload()
    button(page, "Write").click()
    expect(page.get_by_text("That may not fit")).to_be_visible()
    button(page, "Keep it").click()
    ann.until(lambda state: state["play"]["secret"] == "teapot")
    assert ann.play["turn"] == 1
    screen = visit(f"{server.url}/screen/{ann.code}", is_television=True)
    expect(screen.locator(".card")).to_have_css("rotate", "-90deg")
    assert "teapot" not in screen.content()


def test_typing_and_focus_outlive_updates_and_a_restart(serve, visit):
    server = serve()
    ann, ben, cat = people = three(server)
    play_until(people, "ask")
    page = page_of(visit, server, cat)
    field = page.get_by_label("Your question")
    field.press_sequentially("Is it ")
    ben.act("ask", text="Is it big?")
    ann.act("answer", yes=False)
    expect(page.locator(".prompt")).to_have_text("Your turn to ask Ann.")
    server.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    server = serve(port=server.port)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    page.keyboard.type("wet?\n")
    expect(field).to_have_value("")
    assert server.table(ann.code).view().pending.text == "Is it wet?"


def test_players_words_stay_text_and_long_ones_fit(server, visit):
    names = [MARKUP, *(f"{'W' * 19}{number}" for number in range(9))]
    ann, *doctors = server.gather(*names, first=MARKUP, laps=1)
    page = page_of(visit, server, ann)
    ann.act("write", text=MARKUP)
    for doctor in doctors:
        doctor.act("ask", text=MARKUP + "W" * 180)
        ann.act("answer", yes=True)
    for doctor in doctors:
        doctor.act("guess", text=MARKUP + "W" * 45)
    page.locator("button.slip").nth(8).tap()
    tap(page, page.locator("button.slip").first)
    page.locator("button.slip").first.tap()  # A slip counts quick taps.
    tap(page, page.locator(".less").first)
    tap(page, page.locator("button.slip").nth(4))
    assert_usable(page)
    tap(page, button(page, "Give the cubes"))
    expect(page.locator(".sighting")).to_have_text(f"{MARKUP} saw {MARKUP}")
    assert [guess["cubes"] for guess in ann.caught_up().play["reveal"]["guesses"]] == [1, 0, 0, 0, 1, 0, 0, 0, 1]
    assert_usable(page)
    assert page.locator("img[src=x]").count() == 0


def test_the_host_replaces_an_absent_player_and_a_latecomer_takes_the_seat(serve, visit):
    server = serve()
    ann, ben, cat = three(server)
    host = page_of(visit, server, ann)
    ben.close()
    button(host, "Hand the seat to an AI").click()
    late = visit(server.url)
    late.get_by_label("Have a code?").fill(ann.code.lower())
    button(late, "Join").click()
    late.wait_for_url(f"**/t/{ann.code}")
    join(late, "Dan").get_by_role("button", name="Ask for the seat kept for Ben").tap()
    expect(host.locator(".banner")).to_contain_text("which is kept for Ben")
    assert_usable(host)
    tap(host, button(host, "Agree"))
    expect(late.get_by_text("when this round ends")).to_be_visible()
    play_on([ann, cat], lambda state: state["play"]["phase"] == "reveal")
    expect(button(late, "Next round")).to_be_visible()

    late.close()  # The key outlives the tab.
    late, other = late.context.new_page(), late.context.new_page()
    late.goto(host.url)
    expect(button(late, "Next round")).to_be_visible()
    button(host, f"Table {ann.code}").click()
    assert_usable(host)
    button(host, "Make host: Cat").click()
    expect(button(host, "Remove: Dan")).to_be_hidden()
    cat.send("make_host", person=0)
    button(host, "Remove: Dan").click()
    expect(late.locator("main").get_by_role("alert")).to_have_text("The host has removed you from this table.")
    other.goto(host.url)
    expect(other.get_by_label("Your name")).to_be_visible()


def test_a_second_tab_may_be_another_person_and_is_told_if_its_name_is_taken(server, visit):
    ann = visit(server.url)
    address = open_table(ann, "Ann")
    ben = ann.context.new_page()
    ben.add_init_script("window.setTimeout = () => 0")  # So that it waits for the first tab, however slow the machine.
    ben.goto(address)
    expect(button(ben, "Go on here as Ann")).to_be_visible()
    ben.get_by_label("Your name").fill("ann")
    button(ben, "Join").click()
    expect(ben.get_by_role("alert")).to_contain_text("already called ann")
    join(ben, "Ben")
    expect(ann.locator(".roster li")).to_have_count(2)
