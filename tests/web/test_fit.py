"""Everything fits: each answer on the narrowest phone, and a full table on a television that nobody can scroll."""

from playwright.sync_api import expect

from ai_inkblot.games.inkblot import Answer
from ai_inkblot.web.truth.game import TruthGame
from tests.web.pages import assert_usable, button, page_of
from tests.web.rounds import is_finished, play_on, three
from tests.web.test_truth_table import begin, meet

NARROWEST = {"width": 320, "height": 568}
TELEVISION = {"width": 1280, "height": 720}
TEN = (
    "Alexandra",
    "Benedict",
    "Catherine",
    "Dominic",
    "Eleanor",
    "Frederick",
    "Georgina",
    "Harrison",
    "Isabella",
    "Jo",
)
ANSWERS = {
    "Yes": Answer(True),
    "No": Answer(False),
    "Probably": Answer(True, hedge="probably"),
    "Probably not": Answer(False, hedge="probably"),
    "Sometimes": Answer(True, hedge="sometimes"),
}


def assert_whole(page, selector, texts):
    """Each is on one line, inside its own box, and on the screen."""
    expect(page.locator(selector)).to_have_text(texts)
    cut = page.locator(selector).evaluate_all(
        """(marks) => marks.filter((mark) => {
          const range = document.createRange();
          range.selectNodeContents(mark);
          const [lines, box] = [range.getClientRects(), mark.getBoundingClientRect()];
          const isInside = lines[0].left >= Math.max(box.left, 0) && lines[0].right <= Math.min(box.right, innerWidth);
          return lines.length !== 1 || !isInside;
        }).map((mark) => mark.textContent)"""
    )
    assert not cut


def test_no_answer_or_verdict_of_inkblot_is_cut_at_320_pixels(server, visit):
    ann, ben, cat = people = three(server, laps=3)
    patient, doctor = page_of(visit, server, ann), page_of(visit, server, ben)
    for page in (patient, doctor):
        page.set_viewport_size(NARROWEST)
    ann.act("write", text="zebra")
    live = server.rooms.live[ann.code]
    for asker, (word, answer) in zip([ben, cat] * 3, ANSWERS.items(), strict=False):
        asker.act("ask", text="Does it have uncharacteristically long antennae on both sides?")
        assert_whole(patient, "button.verdict", ["Yes", "No"])
        server.run(live.change(lambda answer=answer: server.table(ann.code).act(0, answer)))
        assert_whole(doctor, ".latest .answer", [word])
    assert_whole(doctor, ".record .answer", list(ANSWERS)[::-1])
    ben.act("take_token")
    play_on(people, lambda state: state["play"]["phase"] == "reveal")
    doctor.locator(".thinking summary").tap()
    assert_whole(doctor, ".thinking .answer", list(ANSWERS))
    assert_whole(doctor, ".verdicts .tag", ["Token +1" if max(ben.play["scores"]) == 4 else "Token"])
    assert_usable(doctor)


def test_no_verdict_of_the_truth_is_cut_at_320_pixels(serve, visit):
    server = serve(TruthGame())
    _, (asker, target, _) = begin(server, 3)
    page = page_of(visit, server, asker)
    page.set_viewport_size(NARROWEST)
    meet(asker, target)
    assert_whole(page, "button.verdict", ["Right", "Wrong"])
    expect(button(page, "Wrong")).to_be_in_viewport(ratio=1)


def assert_fits(screen, text):
    expect(screen.locator("main")).to_contain_text(text)
    assert screen.evaluate("document.documentElement.scrollHeight") <= TELEVISION["height"], text


def test_ten_players_of_inkblot_fit_a_television(server, visit):
    ann = server.open(TEN[0])
    doctors = [server.join(ann.code, name) for name in TEN[1:]]
    screen = visit(f"{server.url}/screen/{ann.code}", is_television=True, viewport=TELEVISION)
    assert_fits(screen, "10 of 10")
    ann.send("configure", settings={"first": TEN[0], "laps": 1, "turn_seconds": 600})
    ann.send("start")
    assert_fits(screen, "is looking for something")
    ann.act("write", text="two dancing bears")
    for doctor in doctors:
        doctor.act("ask", text="Does it live in the water for most of the year?")
        ann.act("answer", yes=True)
    assert_fits(screen, "to guess")
    for doctor in doctors:
        doctor.act("guess", text="a pair of polar bears")
    assert_fits(screen, "giving out the cubes")
    for doctor in doctors[-4:]:
        doctor.send("hand_over", person=doctor.you["id"])
        doctor.send("sit")
    doctors[-1].close()
    ann.act("award", cubes=[1, 1, 1, 0, 0, 0, 0, 0, 0])
    assert_fits(screen, "These are its ears")
    doctors[-1] = server.connect(ann.code, doctors[-1].key)
    ann.act("go_on")
    doctors[0].close()
    expect(screen.locator(".banner")).to_be_visible()
    assert_fits(screen, "Benedict is looking")
    doctors[0] = server.connect(ann.code, doctors[0].key)
    screen.goto("about:blank")  # Drawing every move would only slow the test.
    play_on([ann, *doctors], is_finished)
    screen.go_back()
    assert_fits(screen, "Final scores")


def test_ten_players_of_the_truth_fit_a_television(serve, visit):
    server = serve(TruthGame())
    host, *_ = people = server.gather(*TEN, game="truth")
    screen = visit(f"{server.url}/screen/{host.code}", is_television=True, viewport=TELEVISION)
    assert_fits(screen, "How it goes")
    host.act("start_round")
    cards = {person: person.caught_up().play["card"]["kind"] for person in people}
    holder, fire = (next(each for each in people if cards[each] == kind) for kind in ("truth", "lab_fire"))
    for taker in [each for each in people if cards[each] == "scientist"] * 2:
        meet(taker, holder)
        taker.act("mark", right=True)
        holder = taker
    assert_fits(screen, "The hunt")
    host.act("time_up")
    assert_fits(screen, "Time is up")
    fire.act("accuse", player=holder.you["seat"])
    assert_fits(screen, "The Truth's path")
    host.act("end_day")
    assert_fits(screen, "won the day")
