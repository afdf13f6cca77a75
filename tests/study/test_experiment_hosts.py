"""No answer is lost or doubled, whatever the host, the network or the participant does."""

import shutil

import pytest

from ai_inkblot.study.experiment import write_experiment
from tests.study.mock_hosts import jatos, pavlovia
from tests.study.participants import (
    THREE,
    answer,
    answer_all,
    begin,
    collecting,
    download,
    press,
    responses_in,
    said_in,
    shown,
)
from tests.study.studies import write_blots


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    write_experiment(write_blots(folder / "blots", 3), folder / "out", rotations="0,180")
    return folder / "out"


@pytest.fixture(scope="module")
def server(written):
    with collecting(written) as url:
        yield url


@pytest.fixture
def out(written):
    """The experiment, with no answers yet."""
    shutil.rmtree(written / "data", ignore_errors=True)
    return written


def take(page, texts=THREE):
    begin(page)
    answer_all(page, texts)


def has_code(page):
    page.locator(".code").wait_for()
    return True


def is_offered_only_the_download(page):
    page.get_by_text("not saved yet").wait_for()
    return page.get_by_text("Download your answers").is_visible() and not page.locator(".code").count()


def test_the_code_waits_for_the_network_and_a_rescued_download_counts_once(out, server, visit):
    begin(page := visit(f"{server}/?participant=p1"))
    with page.expect_response("**/trial"):
        answer_all(page, ["bat"])
    page.route("**/trial", lambda route: route.abort())
    answer_all(page, ["moth", "crab"], first=2)
    assert is_offered_only_the_download(page)
    download(page, out / "data")
    assert said_in(out) == {"p1": THREE}

    page.unroute("**/trial")
    page.evaluate("dispatchEvent(new Event('online'))")
    assert has_code(page)
    assert said_in(out) == {"p1": THREE}
    assert [each.reason for each in responses_in(out).account.left_out if each.kind == "row"] == ["sent twice"] * 3


def test_a_save_that_hangs_blocks_no_other_and_is_made_again(out, server, visit):
    page, hanging = visit(f"{server}/?participant=p1"), []
    page.clock.install()
    page.route("**/trial", lambda route: route.continue_() if hanging else hanging.append(route))
    begin(page)
    answer_all(page, ["bat", "moth"])
    with page.expect_response(lambda reply: "crab" in (reply.request.post_data or "")):
        answer_all(page, ["crab"], first=3)
    assert said_in(out) == {"p1": ["moth", "crab"]}
    assert not page.locator(".code").count()
    page.clock.run_for(15_000)
    assert has_code(page)
    assert said_in(out) == {"p1": THREE}


def test_a_sign_in_page_that_answers_every_request_is_no_save(out, server, visit):
    page = visit(server)
    page.route("**/trial", lambda route: route.fulfill(status=200, body="Please sign in"))
    take(page)
    assert is_offered_only_the_download(page)


def test_the_page_believes_the_server_and_sends_again_what_it_lacks(out, server, visit):
    begin(page := visit(f"{server}/?participant=p1"))
    with page.expect_response("**/trial"):
        answer_all(page, ["bat"])
    shutil.rmtree(out / "data")
    answer_all(page, ["moth", "crab"], first=2)
    assert has_code(page)
    assert said_in(out) == {"p1": THREE}
    shutil.rmtree(out / "data")
    page.reload()
    assert has_code(page)
    assert said_in(out) == {"p1": THREE}


def test_an_address_that_is_passed_on_makes_another_person(out, server, visit):
    begin(first := visit(server))
    answer_all(first, ["bat"])
    shown(first, 2)
    assert first.url == f"{server}/"
    take(second := visit(first.url), ["owl", "cat", "fox"])
    first.reload()
    press(first, "Go on")
    answer_all(first, ["moth", "crab"], first=2)
    assert has_code(first) and has_code(second)
    assert sorted(said_in(out).values()) == [THREE, ["owl", "cat", "fox"]]


def test_two_people_at_once_under_one_id_both_keep_their_answers(out, server, visit):
    pages = [visit(f"{server}/?participant=p1") for _ in range(2)]
    for page in pages:
        begin(page)
    for page, texts in zip(pages, (THREE, ["owl", "cat", "fox"]), strict=True):
        answer_all(page, texts)
        assert has_code(page)
    assert sorted(said_in(out)["p1"]) == sorted([*THREE, "owl", "cat", "fox"])
    assert any("may be two people" in line and "p1" in line for line in responses_in(out).understood())


def test_someone_else_can_take_over_a_used_link(out, server, visit):
    begin(page := visit(f"{server}/?participant=p1"))
    with page.expect_response("**/trial"):
        answer_all(page, ["owl"])
    page.reload()
    press(page, "I am someone else")
    take(page)
    assert has_code(page)
    said = said_in(out)
    assert said.pop("p1") == ["owl"]
    assert [(who[:3], texts) for who, texts in said.items()] == [("p1~", THREE)]


def test_half_an_emoji_does_not_stop_a_trial_from_being_saved(out, server, visit):
    begin(page := visit(f"{server}/?participant=p1"))
    shown(page, 1)
    page.evaluate("document.querySelector('#answer').value = 'bat \\ud83e'")
    page.press("#answer", "Enter")
    answer_all(page, ["moth", "crab"], first=2)
    assert has_code(page)
    assert said_in(out) == {"p1": THREE}


def test_each_jatos_run_in_one_browser_is_a_person_with_the_next_list(out, visit, tmp_path):
    with jatos(out) as host:
        take(page := visit(f"{host.url}/publix/70/start"))
        assert has_code(page)
        page.goto(f"{host.url}/publix/92/start")
        # Someone else arrives while this page is reading the consent form.
        begin(other := visit(f"{host.url}/publix/95/start?PROLIFIC_PID=5f3a"))
        with other.expect_response("**/save"):
            answer(other, "vase")
        take(page, ["owl"])
        shown(page, 2)
        page.reload()
        press(page, "Go on")
        with page.expect_response("**/end"):
            answer_all(page, ["cat", "fox"], first=2)
        assert has_code(page)
    results = host.results(tmp_path / "results.txt")
    assert said_in(results) == {"jatos-70": THREE, "5f3a": ["vase"], "jatos-92": ["owl", "cat", "fox"]}
    responses = responses_in(results)
    lists = {trial.participant: dict(trial.details)["list"] for trial in responses.trials}
    assert lists == {"jatos-70": "0", "5f3a": "1", "jatos-92": "2"}
    assert (responses.unfinished, responses.procedure.trials) == ({"5f3a": 1}, 3)


def test_jatos_is_not_told_of_the_end_until_it_has_every_trial(out, visit, tmp_path):
    with jatos(out) as host:
        host.failing = {"save", "session"}
        take(page := visit(f"{host.url}/publix/70/start"))
        assert is_offered_only_the_download(page)
        assert not host.posted["end"]
        with page.expect_response("**/end"):
            host.failing = set()
        assert has_code(page)
    assert said_in(results := host.results(tmp_path / "results.txt")) == {"jatos-70": THREE}
    assert dict(responses_in(results).trials[0].details)["list"] == "70"


def test_a_failed_upload_to_pavlovia_gives_no_code_until_it_is_made_again(out, visit, tmp_path):
    with pavlovia(out) as host:
        host.failing = {"save"}
        take(page := visit(f"{host.url}/run/blots/index.html?pavlovia&participant=7"))
        assert is_offered_only_the_download(page)
        page.reload()
        assert is_offered_only_the_download(page)
        download(page, tmp_path / "data")
        host.failing = set()
        press(page, "Try again")
        assert has_code(page)
        page.reload()
        assert has_code(page)
    assert (len(host.posted["open"]), len(host.posted["save"])) == (2, 1)
    assert said_in(host.export(tmp_path / "alone")) == said_in(host.export(tmp_path / "data")) == {"7": THREE}


def test_an_upload_to_pavlovia_that_hangs_can_be_made_again(out, visit, tmp_path):
    with pavlovia(out) as host:
        page, hanging = visit(f"{host.url}/run/blots/index.html?pavlovia&participant=7"), []
        page.clock.install()
        page.route("**/save", lambda route: route.continue_() if hanging else hanging.append(route))
        with page.expect_request("**/save"):
            take(page)
        page.clock.run_for(11_000)
        assert is_offered_only_the_download(page)
        press(page, "Try again")
        assert has_code(page)
    assert said_in(host.export(tmp_path / "data")) == {"7": THREE}


def test_nobody_starts_where_pavlovia_opens_no_session(out, visit):
    with pavlovia(out) as host:
        host.failing = {"open"}
        press(page := visit(f"{host.url}/run/blots/index.html?pavlovia"), "I agree")
        page.get_by_text("could not be reached").wait_for()
        assert not page.get_by_role("button").count()
