"""One round of The Truth on three phones and a shared screen."""

import re

from playwright.sync_api import expect

from ai_inkblot.web.truth.game import TruthGame
from tests.web import doubles
from tests.web.pages import assert_usable, button, join, open_table

QUIZ = "Question,A,B,Answer\n<b>Which</b> penalty comes first?,A game loss,A warning,B\n"


def look(page):
    """The card's name. It is in the page only while the card is face up."""
    card = page.locator(".role")
    expect(card).to_contain_text("Your card")
    assert "Scientist" not in page.locator("main").inner_html() and "Lab Fire" not in page.locator("main").inner_html()
    card.click()
    name = card.locator("b").inner_text()
    assert_usable(page)
    card.click()
    return name


def pick(page, name):
    page.locator(".players").get_by_role("button", name=re.compile(f"^{name}")).click()


def test_one_round(serve, visit):
    server = serve(doubles.inkblot(), TruthGame())
    host = visit(server.url)
    host.get_by_label("The Truth").check()
    url = open_table(host, "Ann")
    phones = {"Ann": host, "Bo": join(visit(url), "Bo"), "Cy": join(visit(url), "Cy")}
    screen = visit(url.replace("/t/", "/screen/"), is_television=True)
    host.get_by_label("House rule").select_option(label="Until the round ends")
    host.get_by_label("Questions").set_input_files(
        {"name": "ours.csv", "mimeType": "text/csv", "buffer": QUIZ.encode()}
    )
    expect(phones["Bo"].get_by_text("ours.csv")).to_be_visible()
    assert_usable(host)
    button(host, "Start the game").click()
    button(host, "Deal round 1").click()

    names = {look(page): name for name, page in phones.items()}
    holder, fire, seeker = (phones[names[card]] for card in ("The Truth", "Lab Fire", "Scientist"))
    expect(screen.get_by_role("timer")).to_have_text(re.compile(r"^[45]\d:\d\d$"))

    pick(fire, names["Scientist"])
    button(seeker, "Confirm").click()
    button(fire, "Right").click()
    expect(seeker.get_by_text(f"No swap, so {names['Lab Fire']} is the Lab Fire!")).to_be_visible()
    button(seeker, "Got it").click()

    holder.locator(".role").click()
    pick(seeker, names["The Truth"])
    expect(holder.locator(".role")).to_contain_text("Your card")
    button(holder, "Confirm").click()
    button(seeker, "Draw a question from the bank").click()
    expect(holder.get_by_text("<b>Which</b> penalty comes first?")).to_be_visible()
    holder.reload()
    assert_usable(seeker)
    button(holder, "B A warning").click()
    expect(seeker.get_by_text("That matches the bank")).to_be_visible()
    button(seeker, "Right").click()
    expect(seeker.get_by_text("You took The Truth!")).to_be_visible()
    button(holder, "Got it").click()
    assert (look(seeker), look(holder)) == ("The Truth", "Scientist")
    pick(holder, names["Scientist"])
    expect(holder.locator(".toast")).to_contain_text("house rule")
    expect(screen.locator(".seen li")).to_have_count(2)
    assert not re.search(r"rightly|Scientist|Lab Fire|penalty", screen.locator("main").inner_html())

    button(host, "End the round now").click()
    expect(seeker.get_by_text("The Lab Fire is guessing")).to_be_visible()
    pick(fire, names["The Truth"])
    for page in (*phones.values(), screen):
        expect(page.locator(".path b")).to_have_text([names["The Truth"], names["Scientist"]])
        expect(page.locator(".standings li").first).to_have_text(re.compile(f"^{names['Scientist']}.*2$"))
    assert_usable(host)
    button(host, "End the day").click()
    expect(screen.get_by_role("heading", name=f"{names['Scientist']} won the day!")).to_be_visible()
