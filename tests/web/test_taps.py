"""A double tap is one tap, on every page."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, page_of, tap
from tests.web.rounds import play_until, three


def tap_twice(page, control, gap=150, between=lambda: None):
    """The touches carry their own times, so that a slow machine does not widen the gap."""
    control.scroll_into_view_if_needed()
    page.wait_for_timeout(500)
    box, touch = control.bounding_box(), page.context.new_cdp_session(page)
    point, now = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}, page.evaluate("Date.now()")
    for delay, then in ((0, between), (gap, lambda: None)):
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": (now + delay) / 1000}
            touch.send("Input.dispatchTouchEvent", event)
        page.wait_for_timeout(gap)
        then()


def lay_a_trap(page):
    """Covers the page with a button that lays another when it is pressed."""
    page.evaluate(
        """() => {
          const lay = () => document.body.append(Object.assign(document.createElement("button"), {
            className: "trap", onclick: lay, style: "position: fixed; inset: 0; z-index: 99",
          }));
          lay();
        }"""
    )


@pytest.mark.parametrize(("width", "height", "gap"), [(320, 568, 100), (768, 1024, 350)])
def test_a_double_tap_makes_one_move(server, visit, width, height, gap):
    ann, *_ = people = three(server)
    play_until(people, "answer")
    page = page_of(visit, server, ann)
    page.set_viewport_size({"width": width, "height": height})
    moves = len(server.table(ann.code).moves)
    tap_twice(page, page.locator("button.verdict.yes"), gap)
    expect(page.locator("button.verdict")).to_have_count(0)
    assert [move.action.kind for move in server.table(ann.code).moves[moves:]] == ["answer"]


def test_a_sheet_stays_open_and_its_close_button_does_not_reach_the_card(server, visit):
    ann, *_ = three(server)
    page = page_of(visit, server, ann)
    for name in ("Rules", f"Table {ann.code}"):
        tap_twice(page, button(page, name))
        assert page.get_by_role("dialog").is_visible()
        page.get_by_role("dialog").evaluate("sheet => (sheet.style.margin = '9rem auto')")  # Over the card.
        tap_twice(page, button(page, "Close"))
        assert page.get_by_role("dialog").is_hidden()
        assert page.get_by_alt_text("the way it was dealt").is_visible()
    button(page, "Rules").dblclick()
    assert page.get_by_role("dialog").is_visible()


def test_the_card_turns_once_but_a_counter_counts(server, visit):
    ann, *_ = three(server)
    page = page_of(visit, server, ann)
    tap_twice(page, page.locator(".card"))
    expect(page.get_by_alt_text("a quarter right")).to_be_visible()
    tap_twice(page, button(page, "Turn left"))
    expect(page.get_by_alt_text("a quarter left")).to_be_visible()


def test_a_tap_on_a_label_still_reaches_its_control(server, visit):
    page = page_of(visit, server, ann := server.open())
    tap(page, page.get_by_label("Hard"))
    ann.until(lambda state: state["settings"]["level"] == "hard")
    page.get_by_label("Easy").evaluate("radio => (radio.style.pointerEvents = 'none')")
    tap_twice(page, page.get_by_text("Easy"))
    ann.until(lambda state: state["settings"]["level"] == "easy")


def test_the_second_tap_reaches_nothing_on_the_solo_page_that_the_first_has_loaded(server, visit):
    page = visit(server.url)

    def arrive():
        expect(page.locator("main.gallery")).to_be_visible()
        lay_a_trap(page)

    tap_twice(page, page.locator("a[href='/gallery']"), between=arrive)
    assert page.locator(".trap").count() == 1
    tap_twice(page, page.locator(".trap"))
    assert page.locator(".trap").count() == 2
