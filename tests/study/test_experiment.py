import json
from collections import Counter

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from ai_inkblot import InkblotError
from ai_inkblot.study import run_study
from ai_inkblot.study.experiment import write_experiment
from tests.study.participants import answer, answer_all, begin, collecting, download, press, responses_in, shown
from tests.study.studies import rows, write_blots

NAMES = ["00.png", "01.png", "02.png"]


@pytest.fixture
def blots(tmp_path):
    return write_blots(tmp_path / "blots", 3)


def trials_in(path):
    return responses_in(path).trials


def test_a_trial_is_saved_as_it_comes_with_its_rating_and_its_place(blots, tmp_path, visit):
    (tmp_path / "consent.txt").write_text("The café <b>study</b>’s terms\r\n\r\nSecond part", encoding="cp1252")
    options = {"consent": tmp_path / "consent.txt", "rotations": [90], "rating": True, "mark": True, "code": "C0DE"}
    write_experiment(blots, out := tmp_path / "out", **options)
    with collecting(out) as url:
        page = visit(f"{url}/?PROLIFIC_PID=../5f3a")
        assert page.locator(".text").all_inner_texts() == ["The café <b>study</b>’s terms", "Second part"]
        begin(page)
        assert shown(page, 1)[1] == 90
        answer(page, "a bat")
        width = page.locator(".frame").bounding_box()["width"]
        page.locator(".frame").click(position={"x": width * 0.25, "y": width * 0.1})
        press(page, "Next")
        with page.expect_response("**/trial"):
            press(page, "6")
        (trial,) = trials_in(out)
        assert (trial.participant, trial.text, trial.condition.rotation) == ("../5f3a", "a bat", 90)
        assert (trial.ratings, trial.time_unit) == (("6",), "ms")
        # Turned to the left, the picture's right edge is at the top.
        assert list(map(float, trial.mark)) == pytest.approx([0.9, 0.25], abs=0.01)
        page.reload()
        press(page, "Go on")
        for number in (2, 3):
            shown(page, number)
            answer(page, "nothing")
        assert page.locator(".code").inner_text() == "C0DE"
        assert httpx.get(f"{url}/data/{next((out / 'data').glob('*.jsonl')).name}").status_code == 404
    assert sorted(trial.image for trial in trials_in(out)) == NAMES
    with pytest.raises(InkblotError, match="holds people's answers"):
        write_experiment(blots, out, overwrite=True)


def test_someone_who_declines_leaves_no_trace(blots, tmp_path, visit):
    write_experiment(blots, out := tmp_path / "out")
    with collecting(out) as url:
        press(page := visit(url), "I do not agree")
        page.get_by_text("Nothing was recorded").wait_for()
    assert not list((out / "data").iterdir())


def test_with_no_server_a_time_limit_keeps_what_was_typed_and_the_answers_download(blots, tmp_path, visit):
    write_experiment(blots, out := tmp_path / "out", time_limit=30)
    page = visit((out / "index.html").as_uri() + "?participant=p1")
    page.clock.install()
    begin(page)
    for number, text in enumerate(("ba", "", "owl"), 1):
        shown(page, number)
        page.fill("#answer", text)
        page.clock.run_for(30_000)
    page.get_by_text("Download your answers").wait_for()
    assert not page.locator(".code").count()
    trials = trials_in(download(page, tmp_path))
    assert [(trial.participant, trial.text) for trial in trials] == [("p1", text) for text in ("ba", "", "owl")]
    assert {dict(trial.details)["timed_out"] for trial in trials} == {"True"}
    assert page.locator(".code").is_visible()


def centre(page, name):
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(("mark", "is_television"), [(False, False), (True, False), (False, True)])
def test_the_second_half_of_a_slow_double_click_hits_nothing(mark, is_television, blots, tmp_path, visit):
    write_experiment(blots, out := tmp_path / "out", rating=True, mark=mark)
    begin(page := visit((out / "index.html").as_uri(), is_television))
    shown(page, 1)
    page.fill("#answer", "bat")
    for pressed, following in [("Next", "All of it"), ("All of it", "7")] if mark else [("Next", "7")]:
        page.mouse.click(*(place := centre(page, pressed)))
        expect(page.get_by_role("button", name=following)).to_be_enabled()
        assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).tagName", place) != "BUTTON"
        page.mouse.click(*place)
    expect(page.get_by_role("button", name="7")).to_be_in_viewport(ratio=1)


def test_a_reload_asks_only_what_is_still_open(blots, tmp_path, visit):
    write_experiment(blots, out := tmp_path / "out", rating=True, mark=True, per_person=1)
    begin(page := visit((out / "index.html").as_uri()))
    answer_all(page, ["bat"])
    page.locator(".frame").click()
    press(page, "Next")
    page.get_by_text("How clearly").wait_for()
    page.reload()
    press(page, "Go on")
    page.get_by_text("“bat”").wait_for()
    press(page, "5")
    (trial,) = trials_in(download(page, tmp_path))
    assert (trial.text, trial.ratings, dict(trial.details)["reloaded"]) == ("bat", ("5",), "True")
    assert list(map(float, trial.mark)) == pytest.approx([0.5, 0.5], abs=0.01)


def test_a_cross_comes_first_and_a_brief_picture_is_shown_once_with_its_time_and_size(blots, tmp_path, visit):
    write_experiment(blots, out := tmp_path / "out", fixation=0.5, exposure=0.2, per_person=2, rotations=[45])
    page = visit((out / "index.html").as_uri(), device_scale_factor=2)
    page.clock.install(time=0)
    page.clock.pause_at(3600)

    def showing():
        return [name for name in (".cross", "img", "#answer") if page.locator(name).count()]

    begin(page)
    width = page.locator(".frame").bounding_box()["width"]
    for milliseconds, expected in ((480, [".cross"]), (100, ["img"]), (120, ["img"]), (60, ["#answer"])):
        page.clock.run_for(milliseconds)
        assert showing() == expected
    answer(page, "bat")
    page.clock.run_for(250)
    page.get_by_text("2 of 2").wait_for()
    page.clock.run_for(600)
    assert showing() == ["img"]
    page.clock.resume()
    page.reload()
    press(page, "Go on")
    page.locator("#answer").wait_for()
    assert showing() == ["#answer"]
    answer(page, "moth")
    first, second = (dict(trial.details) for trial in trials_in(download(page, tmp_path)))
    assert int(first["exposure_ms"]) == pytest.approx(200, abs=8)
    assert (first["shown_px"], first["pixel_ratio"], first["reloaded"]) == (str(round(width / 2**0.5)), "2", "False")
    assert (second["exposure_ms"], second["reloaded"]) == ("", "True")


def test_a_study_excludes_and_lists_those_who_fail_too_many_checks(blots, tmp_path, visit):
    write_experiment(blots, out := tmp_path / "out", checks=2, allowed_failures=1, per_person=2)
    with collecting(out) as url:
        for person, typed in {"good": ["“Monday”.", "seven"], "slip": ["bat", "ｓeven"], "bad": ["bat", "7"]}.items():
            begin(page := visit(f"{url}/?participant={person}"))
            for number, text in enumerate(("owl", typed[0], "cat", typed[1]), 1):
                page.get_by_text(f"{number} of 4").wait_for()
                assert page.get_by_text("type the word").count() == (number % 2 == 0)
                answer(page, text)
            page.locator(".code").wait_for()
    responses = responses_in(out)
    assert responses.excluded == {"bad": "failed 2 of 2 attention checks, typing 'bat' for 'monday', '7' for 'seven'"}
    assert "Excluded 1 of 3 participants for failing attention checks: bad." in responses.understood()
    assert "anyone who failed more than 1 was excluded" in responses.procedure.sentences()[-1]

    options = {"responses": out, "labels": "responses", "progress": False}
    done = run_study(blots, tmp_path / "results", **options)
    kept = [(row["participant"], row["trial"], row["list"], row["timed_out"]) for row in rows(done.files["trials.csv"])]
    assert kept == [(who, trial, place, "False") for who, place in (("good", "0"), ("slip", "1")) for trial in "13"]
    reasons = Counter(row["reason"][:18] for row in rows(done.files["left-out.csv"]) if row["kind"] == "row")
    assert reasons == {"an attention check": 4, "bad failed 2 of 2 ": 4}


def test_a_table_that_another_program_saved_again_still_matches_a_download(tmp_path):
    trial = {"inkblot_format": 2, "experiment": "e", "participant": "p", "trial": 1, "image": "00.png", "rt": 900}
    (tmp_path / "p.jsonl").write_text(json.dumps(trial | {"response": "bat"}))
    heading = "INKBLOT_FORMAT,EXPERIMENT,PARTICIPANT,TRIAL,IMAGE,RT,RESPONSE"
    (tmp_path / "host.csv").write_text(f"{heading}\n2.0,e,p,1.0,00.png,900.0,bat\n2.0,e,p,2.0,01.png,800.0,owl\n")
    kept = [(trial.text, dict(trial.details)["trial"]) for trial in trials_in(tmp_path)]
    assert kept == [("bat", "1"), ("owl", "2")]


def test_the_seed_fixes_the_design_and_any_picture_becomes_one_that_browsers_show(blots, tmp_path):
    Image.new("L", (3000, 1500)).save(blots / "big #1.tiff")
    designs = [write_experiment(blots, tmp_path / str(n), seed=seed) for n, seed in enumerate((1, 1, 2))]
    assert designs[0] == designs[1] != designs[2]
    (file,) = (image["file"] for image in designs[0]["images"] if image["name"] == "big #1.tiff")
    assert Image.open(tmp_path / "0" / file).size == (1024, 512)
    assert "Joshua R. de Leeuw" in (tmp_path / "0/jspsych/LICENSE.txt").read_text()


def test_the_server_takes_only_trials_of_its_own_and_each_once(blots, tmp_path):
    design = write_experiment(blots, out := tmp_path / "out")
    trial = {"participant": "p", "experiment": design["id"], "list": 0, "trial": 1, "image": "01.png", "rotation": 0}
    trial |= {"response": "bat", "rt": 5, "timed_out": False}
    with collecting(out) as url, httpx.Client(base_url=url, trust_env=False) as client:
        assert [client.post("/arrive", json={"participant": who}).json()["list"] for who in "pqp"] == [0, 1, 0]
        changes = {}, {"response": "again"}, {"image": "x.png"}, {"trial": 4}, {"response": "x" * 30_000}
        assert [client.post("/trial", json=trial | c).status_code for c in changes] == [204, 204, 422, 422, 413]
        assert client.post("/trial", content=json.dumps(trial)).status_code == 415
    with collecting(out) as url:
        assert httpx.post(f"{url}/arrive", json={"participant": "p"}, trust_env=False).json() == {
            "list": 0,
            "done": [1],
            "held": [{"trial": 1, "run": None}],
        }
    assert [trial.text for trial in trials_in(out)] == ["bat"]


def test_a_folder_of_the_users_own_is_not_written_over(blots, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InkblotError, match="would be lost"):
        write_experiment(blots, tmp_path, overwrite=True)
