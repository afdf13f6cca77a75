"""Typed lines, taps and lessons at a table, with the shipped model."""

import asyncio
import time

import pytest
from playwright.sync_api import expect

from ai_inkblot.engine import Decision
from ai_inkblot.games.inkblot import Answer, Write
from ai_inkblot.games.inkblot.state import Round
from ai_inkblot.hosts.inkblot.thinker import Thinker
from ai_inkblot.language.knowledge.corrections import Notebook
from ai_inkblot.web.inkblot import take_backs
from ai_inkblot.web.inkblot.workers import RemoteThinker
from tests.web import doubles
from tests.web.pages import assert_usable, button, page_of, tap
from tests.web.rounds import play_on
from tests.web.serving import RefusalError

FLIES = "Can it fly?"
LOOSE, REWORDED = "Is it sort of nocturnal?", "Does it come out at night?"


class OwlThinker(RemoteThinker):
    """The real thinker, in this process. Its Patient always sees an owl, and always rewords one question."""

    def __init__(self, minds):
        super().__init__(minds.options, worker=None)
        self._minds = minds

    async def choose(self, table, seat, seed, view):
        if view.can(Write):
            return Decision(Write("owl", 1, "whole"), "I saw an owl.")
        if view.can(Answer) and view.pending.text == LOOSE:
            return Decision(Answer(True, REWORDED))
        return await super().choose(table, seat, seed, view)

    async def _think(self, method, *arguments):
        return await asyncio.to_thread(method, Thinker(self._minds, self._notebook), *arguments)


@pytest.fixture
def server(serve, minds, tmp_path, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    monkeypatch.setattr("ai_inkblot.games.inkblot.rules.Round", _about_animals)
    return serve(doubles.inkblot(OwlThinker(minds)))


def _about_animals(patient, doctors, face, category):
    return Round(patient, doctors, face, "animal")


def seated(server, *browsers, laps=1):
    """An AI Patient, and a Doctor for each browser's key. The owner's browser is None, and the first is the host."""
    first = server.open("Ann")
    others = [server.join(first.code, name) for name in ("Ben", "Cat")[: len(browsers) - 1]]
    people = []
    for person, browser in zip([first, *others], browsers, strict=True):
        cookie = f"inkblot-{server.port}={browser}-is-the-key-here"
        visiting = {"x-forwarded-for": "192.0.2.1", "cookie": cookie} if browser else {}
        people.append(server.connect(person.code, person.key, additional_headers=visiting))
    first.send("add_ai")
    first.send("configure", settings={"first": first.caught_up().state["seats"][-1]["name"], "laps": laps})
    first.send("start")
    people[0].until(lambda state: state["play"] and "ask" in state["play"]["can"])
    return people


def answer_to(person, question):
    person.act("ask", text=question)
    person.until(lambda state: any(each["yes"] is not None for each in state["play"]["questions"][-1:]))
    return person.play["questions"][-1]["yes"]


def to_the_reveal(people):
    play_on(people, lambda state: state["play"]["phase"] == "reveal")


def lessons_of(person, **fields):
    return person.send("consult", move={"action": "lessons", **fields})["lessons"]


def test_a_visitors_lesson_follows_their_browser_and_reaches_nobody_else(server):
    ann, ben = people = seated(server, "ann", "ben")
    assert answer_to(ann, FLIES)
    to_the_reveal(people)
    ben.act("wrong", round=1, number=0)
    assert ann.caught_up().play["reveal"]["questions"][0]["is_marked"]
    assert [each["text"] for each in lessons_of(ben)] == ["owl (animal): Can it fly? no"]
    assert lessons_of(ann, undo=1) == []
    assert Notebook.of_machine().lessons() == ()
    assert answer_to(seated(server, "ann", "ben")[0], FLIES)
    assert not answer_to(seated(server, "ben", "ann")[0], FLIES)
    assert lessons_of(ben, undo=1) == []
    assert answer_to(seated(server, "ben", "ann")[0], FLIES)


def test_the_owners_lesson_is_the_machines_but_an_answer_about_the_card_is_no_lesson(server):
    ann, owner = people = seated(server, "ann", None)
    answer_to(ann, FLIES)
    answer_to(owner.caught_up(), "(at the top of the card)")
    to_the_reveal(people)
    with pytest.raises(RefusalError, match="this card alone"):
        owner.act("wrong", round=1, number=1)
    owner.act("wrong", round=1, number=0)
    assert [each.in_words for each in Notebook.of_machine().lessons()] == ["owl (animal): Can it fly? no"]
    assert not answer_to(seated(server, "ann", "ben")[0], FLIES)


def test_only_a_new_question_costs_a_turn_and_a_guess_may_be_put_as_one(server):
    ann, ben = seated(server, "ann", "ben")
    answer_to(ann, FLIES)
    for text, reason in (("moth", "a guess"), ("1", "Type a question"), ("is it able to fly", "“Can it fly\\?”: yes")):
        with pytest.raises(RefusalError, match=reason):
            ben.act("ask", text=text)
    ben.act("pass")
    with pytest.raises(RefusalError, match="not a question"):
        ben.act("guess", text="is it big?")
    ben.act("guess", text="is it a moth?")
    assert ben.caught_up().play["own_guess"] == "moth"


def test_the_next_doctor_waits_while_a_rewording_is_read(server, monkeypatch):
    monkeypatch.setattr(take_backs, "TAKE_BACK_SECONDS", 600)
    monkeypatch.setattr(take_backs, "cues", lambda match: ())
    ann, ben = seated(server, "ann", "ben")
    answer_to(ann, LOOSE)
    hasty = ben.post("act", move={"action": "pass"})
    time.sleep(0.3)
    ann.act("take_back")
    assert ben.reply(hasty)["type"] == "refused"
    assert "ask" in ann.caught_up().play["can"]


def test_a_round_on_a_phone(server, visit):
    ann, ben = seated(server, None, "ben", laps=3)
    page = page_of(visit, server, ann)
    page.set_viewport_size({"width": 320, "height": 640})
    field, record = page.get_by_label("Your question"), page.locator(".record")

    def enter(text):
        field.fill(text)
        field.press("Enter")

    enter("Does it frumble the wozzle?")
    expect(record.locator("li")).to_contain_text(["Don’t know"])
    enter(LOOSE)
    expect(page.locator(".offer")).to_contain_text(REWORDED)
    assert_usable(page)
    tap(page, button(page, "Not what I meant: take it back"))
    expect(page.locator(".prompt")).to_contain_text("Your turn to ask")

    field.fill("is this its head")
    page.wait_for_timeout(500)
    page.evaluate("scrollTo(0, 0)")
    card = page.locator(".easel").bounding_box()
    page.touchscreen.tap(card["x"] + 20, card["y"] + 20)
    mark = page.locator(".pointed i").bounding_box()  # The card is turned, and the mark is under the finger even so.
    assert (mark["x"], mark["y"]) == pytest.approx((card["x"], card["y"]), abs=2)
    field.press("Enter")
    expect(record).to_contain_text("is this its head (at the top left of the card)")
    expect(page.locator(".pointed")).to_be_hidden()
    ben.caught_up().until(lambda state: "ask" in state["play"]["can"])
    answer_to(ben, FLIES)

    enter("is it an owl?")
    expect(page.locator(".offer")).to_contain_text("“owl” is a guess")
    assert_usable(page)
    tap(page, button(page, "I know it: guess that"))
    play_on([ben], lambda state: state["play"]["phase"] == "reveal")
    expect(page.locator(".verdicts li").first).to_contain_text("owl Ann Token +1")

    tap(page, page.get_by_text("What the AI was thinking"))
    tap(page, button(page, "That was wrong").last)
    expect(page.get_by_text("Learned: the answer is no.")).to_be_visible()
    expect(page.get_by_text("What you have taught the AI (1)")).to_be_visible()
    assert_usable(page)
    tap(page, button(page, "Undo: owl (animal): Can it fly? no").first)
    expect(button(page, "That was wrong")).to_have_count(2)
    expect(page.get_by_text("Marked wrong.")).to_be_hidden()
    assert Notebook.of_machine().lessons() == ()
