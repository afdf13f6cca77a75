"""The Truth on phones and a shared screen."""

import re

from playwright.sync_api import expect

from ai_inkblot.web.truth.game import TruthGame
from tests.web import doubles
from tests.web.pages import assert_usable, button, join, open_table, page_of, tap

QUIZ = "Question,A,B,Answer,Note\n&lt;b&gt;Which&lt;/b&gt; penalty comes first?,A game loss,A warning,B,Rule 3\n"


def look(page):
    """The card's name. It is in the page only while the card is face up."""
    card = page.locator(".role")
    expect(card).to_contain_text("Your card")
    assert_names_no_card(page)
    card.click()
    name = card.locator("b").inner_text()
    assert_usable(page)
    card.click()
    return name


def assert_names_no_card(page):
    assert not re.search("Scientist|Lab Fire|(?<!whoever took )The Truth", page.locator("main").inner_html())


def pick(page, name):
    """Under the house rule, and for the guess, the card has to be up."""
    page.locator(".role.down").click()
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
    expect(button(seeker, "Got it")).to_be_visible()
    assert_names_no_card(seeker)
    button(seeker, "See what came of it").click()
    expect(seeker.locator(".slip").get_by_text(f"No swap, so {names['Lab Fire']} is the Lab Fire!")).to_be_visible()
    button(seeker, "Got it").click()
    seeker.locator(".role").click()
    another_tab = seeker.context.new_page()
    another_tab.add_init_script("window.setTimeout = () => 0")  # So that it waits for the first tab's answer.
    another_tab.goto(url)
    button(another_tab, re.compile("^Go on here")).click()
    expect(another_tab.get_by_text("whom you approach")).to_be_visible()
    another_tab.close()

    holder.locator(".role").click()
    pick(seeker, names["The Truth"])
    expect(holder.locator(".role")).to_contain_text("Your card")
    button(holder, "Confirm").click()
    button(seeker, "Draw a question from the bank").click()
    expect(holder.get_by_text("<b>Which</b> penalty comes first?")).to_be_visible()
    holder.reload()
    assert_usable(seeker)
    assert "Rule 3" not in seeker.locator("main").inner_html()
    button(seeker, "Show the right answer").click()
    expect(seeker.get_by_text("Rule 3")).to_be_visible()
    button(holder, "B A warning").click()
    expect(seeker.get_by_text("That matches the bank")).to_be_visible()
    button(seeker, "Right").click()
    expect(button(seeker, "Got it")).to_be_visible()
    button(holder, "Got it").click()
    assert (look(seeker), look(holder)) == ("The Truth", "Scientist")
    after_a_tap = set()
    for player in holder.locator(".player").all():
        tap(holder, player)
        after_a_tap.add(holder.locator(".task").inner_text() + holder.locator(".toast").inner_text())
    assert len(after_a_tap) == 1 and "Tap your card first" in after_a_tap.pop()
    pick(holder, names["Scientist"])
    expect(holder.locator(".player.closed")).to_contain_text("took The Truth from you")
    expect(screen.locator(".seen li")).to_have_count(2)
    assert not re.search(r"rightly|Scientist|Lab Fire|penalty", screen.locator("main").inner_html())

    button(host, "End the round now").click()
    for page in phones.values():
        expect(page.get_by_text("Everyone, tap your card")).to_be_visible()
        assert_names_no_card(page)
    pick(fire, names["The Truth"])
    for page in (*phones.values(), screen):
        expect(page.locator(".path b")).to_have_text([names["The Truth"], names["Scientist"]])
        expect(page.locator(".standings li").first).to_have_text(re.compile(f"^{names['Scientist']}.*2$"))
    assert_usable(host)
    button(host, "End the day").click()
    expect(screen.get_by_role("heading", name=f"{names['Scientist']} won the day!")).to_be_visible()


def test_a_card_hides_by_itself_and_the_mark_is_in_reach_on_a_small_phone(serve, visit):
    server = serve(TruthGame())
    ann, bo, _ = (host := server.open("Ann", "truth")), server.join(host.code, "Bo"), server.join(host.code, "Cy")
    page = page_of(visit, server, ann)
    page.set_viewport_size({"width": 320, "height": 568})

    def upload(text):
        page.get_by_label("Questions").set_input_files(
            {"name": "q.csv", "mimeType": "text/csv", "buffer": text.encode()}
        )

    page.clock.install()
    upload("question,answer\nBlank?,\n")
    expect(refusal := page.get_by_text("q.csv row 2: the question has no answer")).to_be_visible()
    page.clock.run_for(9000)
    expect(refusal).to_be_visible()
    upload(f"question,answer,choices\n# Long ones\n{'Which of these is it? ' * 12},B,one|two|three|four\n")
    for _ in range(2):
        expect(page.get_by_text("1 question read")).to_be_visible()
        expect(page.locator(".bank")).to_contain_text(["row 2: “# Long ones” is a comment", re.compile("row 3.*two")])
        page.reload()
    ann.send("start")
    ann.act("start_round")
    for wait in (page.reload, lambda: page.clock.run_for(8500)):
        page.wait_for_timeout(500)
        page.locator(".role").click()
        expect(page.locator(".role")).not_to_contain_text("Your card")
        wait()
        expect(page.locator(".role")).to_contain_text("Your card")
    ann.act("approach", player=1)
    bo.act("confirm")
    ann.act("draw")
    expect(page.locator(".asked")).to_be_visible()
    for name in ("Right", "Wrong"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
