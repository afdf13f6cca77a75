import json
from collections import Counter
from itertools import pairwise

import httpx
import pytest
from PIL import Image

from ai_inkblot import InkblotError
from ai_inkblot.study.experiment import write_experiment
from ai_inkblot.study.people.responses import read_responses
from tests.study.participants import answer, begin, collecting, press, shown
from tests.study.studies import write_blots

NAMES = ["00.png", "01.png", "02.png"]
JATOS = """window.saved = ""; window.jatos = {onLoad: (then) => then(), workerId: 4, studyResultId: 7,
    urlQueryParameters: {PROLIFIC_PID: "5f3a"}, appendResultData: async (text) => (saved += text),
    endStudyAjax: () => (window.ended = true)};"""
PAVLOVIA = """window.jsPsychPavlovia = class { static info = {name: "pavlovia", parameters: {command: {default: ""}}};
    constructor(jsPsych) { this.jsPsych = jsPsych; }
    trial(_, {command}) { if (command == "finish") window.saved = this.jsPsych.data.get().csv();
        this.jsPsych.finishTrial(); } };"""


@pytest.fixture
def blots(tmp_path):
    return write_blots(tmp_path / "blots", 3)


def trials_in(path):
    return read_responses(path, NAMES, {}, verbatim=False).trials


def take(page, texts=("bat", "moth", "crab")):
    begin(page)
    for number, text in enumerate(texts, 1):
        shown(page, number)
        answer(page, text)
    page.locator(".code").wait_for()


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


def test_answers_given_while_the_server_is_away_are_not_lost(blots, tmp_path, visit):
    write_experiment(blots, out := tmp_path / "out")
    with collecting(out) as url:
        page = visit(url)
        page.route("**/trial", lambda route: route.abort())
        take(page)
        assert page.get_by_text("not saved yet").is_visible()
        page.unroute("**/trial")
        press(page, "Try again")
        page.get_by_text("not saved yet").wait_for(state="detached")
    assert [trial.text for trial in trials_in(out)] == ["bat", "moth", "crab"]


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
    with page.expect_download() as download:
        page.get_by_text("Download your answers").click()
    download.value.save_as(tmp_path / "p1.jsonl")
    assert [(trial.participant, trial.text) for trial in trials_in(tmp_path / "p1.jsonl")] == [
        ("p1", text) for text in ("ba", "", "owl")
    ]


def test_jatos_is_given_each_trial(blots, tmp_path, visit):
    write_experiment(blots, out := tmp_path / "publix" / "out")
    (out / "jatos.js").write_text(JATOS)
    take(page := visit((out / "index.html").as_uri()))
    (tmp_path / "results.txt").write_text(page.evaluate("ended && saved"))
    assert [(t.participant, t.text) for t in trials_in(tmp_path / "results.txt")][1] == ("5f3a", "moth")


def test_pavlovia_is_given_everything_at_the_end(blots, tmp_path, visit):
    write_experiment(blots, out := tmp_path / "out")
    (out / "lib/vendors").mkdir(parents=True)
    (out / "lib/vendors/jquery-2.2.0.min.js").touch()
    (out / "lib/jspsych-7-pavlovia-2022.1.1.js").write_text(PAVLOVIA)
    take(page := visit((out / "index.html").as_uri() + "?pavlovia&participant=7"))
    (tmp_path / "results.csv").write_text(page.evaluate("saved"))
    assert [(t.participant, t.text) for t in trials_in(tmp_path / "results.csv")] == [
        ("7", text) for text in ("bat", "moth", "crab")
    ]


@pytest.mark.parametrize("count", [4, 5])
def test_order_and_rotation_are_counterbalanced(count, tmp_path, visit):
    write_experiment(write_blots(tmp_path / "blots", count), out := tmp_path / "out", rotations="0,180", seed=3)
    lists = visit((out / "index.html").as_uri()).evaluate(f"[...Array({4 * count}).keys()].map(trialsOf)")
    cells = Counter((trial["image"], trial["trial"], trial["rotation"]) for trials in lists for trial in trials)
    pairs = Counter((a["image"], b["image"]) for trials in lists for a, b in pairwise(trials))
    assert (len(cells), set(cells.values())) == (count * count * 2, {2})
    assert (len(pairs), set(pairs.values())) == (count * (count - 1), {4})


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
        }
    assert [trial.text for trial in trials_in(out)] == ["bat"]


def test_a_folder_of_the_users_own_is_not_written_over(blots, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InkblotError, match="would be lost"):
        write_experiment(blots, tmp_path, overwrite=True)
