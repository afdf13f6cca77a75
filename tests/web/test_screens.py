"""Shared screens, and people who have left or been removed, in real browsers."""

import re

from playwright.sync_api import expect

from tests.web.pages import assert_usable, button, page_of, tap
from tests.web.rounds import play_until, three


def open_sheet(page):
    tap(page, button(page, re.compile("^Table")))
    return page.get_by_role("dialog")


def test_removed_means_out_until_the_host_lets_them_back(server, visit):
    ann, ben, cat = three(server)
    screen_url = f"{server.url}/screen/{ann.code}"
    host, phone, television = page_of(visit, server, ann), page_of(visit, server, ben), visit(screen_url, True)
    (second_tab := phone.context.new_page()).goto(screen_url)
    expect(second_tab.locator(".card")).to_be_visible()
    expect(television.locator(".card")).to_be_visible()
    picture = server.url + television.locator(".card img").get_attribute("src")
    sheet = open_sheet(host)
    expect(sheet.get_by_text("In Ben’s browser")).to_be_visible()
    assert_usable(host)

    tap(host, button(host, "Remove: Ben"))
    expect(second_tab.get_by_text("closed this screen")).to_be_visible()
    number = re.search(r"\d{4}", television.get_by_text("Waiting for the host").inner_text())[0]  # It might be Ben's.
    tap(host, button(host, "Close"))
    expect(host.locator(".banner")).to_contain_text(number)
    tap(host, button(host, "Let in"))
    expect(television.locator(".card")).to_be_visible()
    assert (television.request.get(picture).status, phone.request.get(picture).status) == (200, 403)

    ann.send("set_door", door="open")
    cat.close()
    second_tab.reload()
    expect(second_tab.get_by_text("has removed you")).to_be_visible()
    for name in ("Ben", "Cat", "Zoe"):
        phone.reload()
        phone.get_by_label("Your name").fill(name)
        tap(phone, button(phone, "Join"))
        expect(phone.locator(".toast")).to_contain_text("only they can let you back")
    assert ann.caught_up().state["comebacks"] == []

    open_sheet(host)
    tap(host, button(host, f"Close screen {number}"))
    expect(television.get_by_text("closed this screen")).to_be_visible()
    television.reload()
    expect(television.get_by_text("Waiting for the host")).to_be_visible()
    ann.send("answer_screen", number=int(number), agree=False)
    expect(television.get_by_text("closed this screen")).to_be_visible()
    tap(host, button(host, "Let back: Ben"))
    ann.until(lambda state: state["left"])
    tap(phone, button(phone, re.compile("^Come back as")))
    expect(button(phone, "I know it!")).to_be_visible()


def test_a_patient_who_left_has_the_secret_back_and_a_doctor_who_types_their_name_does_not(serve, visit):
    server = serve(pace=1000)
    ann, ben, _ = people = three(server)
    play_until(people, "ask")
    patient, doctor = page_of(visit, server, ann), page_of(visit, server, ben)
    open_sheet(patient)
    tap(patient, button(patient, "Leave the table"))
    expect(patient.get_by_text("You have left")).to_be_visible()

    second_tab = doctor.context.new_page()
    second_tab.add_init_script("localStorage.clear()")
    second_tab.goto(doctor.url)
    second_tab.get_by_label("Your name").fill("Ann")
    tap(second_tab, button(second_tab, "Join"))
    tap(doctor, button(doctor, "Let in"))  # Ben is the host now, and even so he has to wait.
    expect(second_tab.get_by_text("when this round ends")).to_be_visible()
    assert "Zebra" not in second_tab.content()

    tap(patient, button(patient, "Come back"))
    tap(patient, button(patient, re.compile("^Come back as")))
    expect(patient.locator(".secret")).to_contain_text("Zebra Secret")
    expect(second_tab.get_by_text("no longer have a place")).to_be_visible()
