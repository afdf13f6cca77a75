"""Two browsers and two AI seats, with the real model and the real cards."""

import re
import time

from playwright.sync_api import expect

from ai_inkblot.engine import Table, read_log
from ai_inkblot.games.inkblot import Inkblot
from ai_inkblot.hosts.inkblot.awards import awards
from ai_inkblot.hosts.inkblot.options import InkblotOptions
from ai_inkblot.web.inkblot.game import InkblotGame
from tests.web.pages import assert_usable, button, join, open_table, tap

TASKS = {
    "write": "#field-secret",
    "answer": "button.verdict",
    "guess": "#field-guess",
    "ask": ".pass:not(.idle)",
    "award": "button.slip",
    "ready": ".reveal .dock .primary",
}


def take_turn(page):
    """Do whatever the page asks for, by the quickest way through a round."""
    task = page.evaluate("(tasks) => Object.keys(tasks).find((name) => document.querySelector(tasks[name]))", TASKS)
    if task is None:
        return
    assert_usable(page)
    control = page.query_selector(TASKS[task])
    if task == "write":
        control.fill("a moth with a hat")
        button(page, "Write").click()
        page.wait_for_selector(".warning, .secret")
        if button(page, "Keep it").count():
            button(page, "Keep it").click()
    elif task == "guess":
        control.fill("butterfly")
        control.press("Enter")
    elif task == "award":
        tap(page, control)
        for _ in range(2):
            control.tap()
        tap(page, button(page, "Give the cubes"))
    elif task == "ask":  # An AI may take the token at any moment, and the button goes with the questions.
        page.evaluate("(selector) => document.querySelector(selector)?.click()", TASKS[task])
        return
    else:
        tap(page, control)
    control.wait_for_element_state("hidden")


def test_a_whole_game_with_a_token_race_and_a_reload(serve, visit):
    server = serve(InkblotGame(InkblotOptions()), away_seconds=60)
    ann = visit(server.url)
    ben = join(visit(open_table(ann, "Ann")), "Ben")
    code = ann.url[-4:]
    for count in (3, 4):
        button(ann, "Add an AI player").click()
        expect(ben.locator(".roster li")).to_have_count(count)
    ann.get_by_label("First Patient").select_option(index=4)  # The last AI, so that Ann asks first.
    ann.get_by_label("Questions").select_option(index=0)
    ann.get_by_label("Hard").check()
    expect(ben.get_by_label("Hard")).to_be_checked()
    assert_usable(ann)
    button(ann, "Start the game").click()

    expect(ann.locator("main").get_by_text("Your turn to ask")).to_be_visible(
        timeout=600_000
    )  # The model may be on its first run.
    ann.wait_for_function("() => document.querySelector('.card img').naturalWidth >= 1000")
    expect(ann.locator(".chip").first).to_have_text(re.compile(r"\?$"))
    ann.get_by_label("Your question").fill("What colour is it?")
    button(ann, "Ask").click()
    expect(ann.get_by_role("alert")).to_contain_text("yes")

    moment = time.time() * 1000 + 300
    for page in (ann, ben):
        page.evaluate(
            "(at) => setTimeout(() => document.querySelector('.token').click(), at - Date.now())",
            moment,
        )
    ann.wait_for_selector(".holder, #field-guess")
    lead = server.table(code).view().lead
    winner, loser = (ann, ben) if lead == 0 else (ben, ann)
    expect(loser.get_by_role("alert")).to_have_text(f"{['Ann', 'Ben'][lead]} took the token first.")
    expect(winner.get_by_label("Your guess")).to_be_focused()

    winner.get_by_label("Your guess").fill("half a gue")
    card = winner.locator(".card img").get_attribute("src")
    winner.reload()
    expect(winner.get_by_label("Your guess")).to_have_value("half a gue")
    expect(winner.locator(".card img")).to_have_attribute("src", card)

    deadline = time.monotonic() + 600
    while not ann.locator(".winner").count():
        assert time.monotonic() < deadline
        take_turn(ann)
        take_turn(ben)
        ann.wait_for_timeout(20)

    record = read_log(server.rooms.live[code].room.log_path, Inkblot())
    state = Table(Inkblot(), record.setup, moves=record.moves).state
    assert max(state.scores) >= 10
    for page in (ann, ben):
        expect(page.locator(".score")).to_have_text([str(score) for score in sorted(state.scores, reverse=True)])
        expect(page.locator(".recap .card img")).to_have_count(len(state.history))
        expect(page.locator(".recap .sighting").last).to_contain_text(state.setup.seats[state.history[-1].patient].name)
        expect(page.locator(".awards li")).to_have_count(len(awards(state.history)))
        assert_usable(page)
    expect(ben.locator(".recap img").first).to_have_attribute("src", re.compile("-seen"))

    button(ann, "Rematch").click()
    expect(ben.locator("main").get_by_text("Round 1")).to_be_visible()
    again = server.table(code).state.setup
    assert (again.seats, again.max_laps, again.first_patient) == (state.setup.seats, 1, 3)
    assert again.seed != state.setup.seed
