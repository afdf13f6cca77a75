"""The timer and a slip neither cost nor pay."""

from playwright.sync_api import expect

from tests.web.pages import button, page_of
from tests.web.rounds import play_on, play_until, three
from tests.web.serving import eventually


def run_out_of_time(server, person):
    """Only for the move that the table is waiting for."""
    live = server.rooms.live[person.code]
    person.until(lambda state: state["play"]["clock"])
    key, cue = next((key, cue) for key, cue in live.room.cues.items() if cue.is_deadline)
    server.run(live._follow(key, cue, 0))


def test_a_patient_who_timed_out_is_not_credited_with_the_ais_words(server):
    ann, ben, _ = people = three(server, turn_seconds=600)
    run_out_of_time(server, ann)
    assert ben.caught_up().play["news"][-1]["text"].startswith("Ann's AI stand-in settled")
    play_on(people, lambda state: state["play"]["phase"] == "reveal")
    assert (ben.play["reveal"]["patient"], ben.play["reveal"]["awarded_by"]) == ("Ann's AI stand-in", "Ann")


def test_time_outs_do_not_push_the_controls_off_a_phone(server, visit):
    ann, ben, cat = people = three(server, turn_seconds=600)
    play_until(people, "ask")
    page = page_of(visit, server, ben)
    for _ in range(4):
        run_out_of_time(server, ben)
        cat.act("ask", text="Has it got stripes?")
        ann.act("answer", yes=True)
    expect(page.locator(".record li")).to_have_count(4)
    expect(page.locator(".banner")).to_have_text(["Ben ran out of time. The turn was passed."])
    expect(button(page, "Ask")).to_be_in_viewport(ratio=1)
    ben.act("pass")
    expect(page.locator(".banner")).to_have_count(0)


def test_a_time_out_after_a_restart_plays_the_secret_that_is_still_in_the_field(serve, visit):
    def has_draft():
        return any(draft.get("secret") == "teapot" for draft in server.rooms.games["inkblot"]._drafts.values())

    server = serve()
    ann, *_ = three(server, turn_seconds=600)
    page = page_of(visit, server, ann)
    page.get_by_label("What you see").fill("teapot")
    eventually(has_draft)
    server.stop()
    server = serve(port=server.port)
    eventually(has_draft)
    run_out_of_time(server, server.connect(ann.code, ann.key))
    expect(page.locator(".secret")).to_have_text("Your secret: teapot")


def test_the_timer_plays_what_was_typed_and_says_so(server):
    ann, ben, _ = three(server)
    ann.send("consult", move={"action": "draft", "secret": "half a zeb", "turn": 1})
    server.rooms.live[ann.code].room.record.settings["turn_seconds"] = 1
    server.connect(ann.code)
    ann.until(lambda state: state["play"]["secret"])
    assert (ann.play["secret"], ann.play["turn"]) == ("half a zeb", 1)
    assert ann.play["time_out"] == "Ann ran out of time. What they had so far was played."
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
