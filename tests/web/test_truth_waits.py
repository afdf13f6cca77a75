"""Nobody at The Truth waits long for someone who has gone."""

import pytest
from playwright.sync_api import expect

from ai_inkblot.hosts.truth import waits
from ai_inkblot.web.truth.game import TruthGame
from tests.web.pages import assert_usable, button, page_of, tap
from tests.web.serving import RefusalError
from tests.web.test_truth_table import begin, card, meet


def answer_a_question(asker, target):
    meet(asker, target)
    asker.act("draw")
    target.act("answer", text="three")


def test_each_way_out_counts_down_from_under_thirty_seconds(serve, visit):
    server = serve(TruthGame())
    host, people = begin(server, 3)
    player, other = (each for each in people if each is not host)
    page = page_of(visit, server, player)
    answer_a_question(other, player)
    assert 0 < player.play["mark_by"] - player.state["now"] < 30
    with pytest.raises(RefusalError, match="The answer is given"):
        player.act("call_off")
    expect(page.locator(".slip").get_by_role("timer")).to_be_visible()
    host.act("time_up")
    host.close()
    state = player.until(lambda state: state["take_over_at"])
    assert max(state["take_over_at"], state["play"]["guess_by"]) - state["now"] < 30
    with pytest.raises(RefusalError, match="not been away long enough"):
        player.send("take_over")
    expect(page.get_by_role("timer")).to_have_count(2)
    assert_usable(page)


def test_the_asker_closes_the_page_and_then_a_host_who_is_the_lab_fire_does(serve, visit, monkeypatch):
    monkeypatch.setattr(waits, "PATIENCE_SECONDS", 1)
    server = serve(TruthGame(), take_over_seconds=1)
    host, (holder, fire, asker) = begin(server, 3)
    host.send("make_host", person=fire.you["id"])
    page = page_of(visit, server, holder)
    answer_a_question(asker, holder)
    asker.close()
    expect(page.locator(".slip").get_by_text("to mark it")).to_be_visible()
    tap(page, button(page, "Call it off"))
    expect(page.locator(".slip").get_by_text("ran out of time")).to_be_visible()
    assert card(holder) == "truth"

    fire.act("time_up")
    fire.close()
    tap(page, button(page, "Take over as host"))
    tap(page, button(page, "Go on without the guess"))
    expect(button(page, "Deal round 2")).to_be_visible()
