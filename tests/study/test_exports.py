"""Files in the shapes that survey and experiment platforms export."""

import csv
import io
import json
import re
import shlex
import zipfile

import openpyxl
import pytest

from ai_inkblot import InkblotError
from ai_inkblot.study.people.responses import read_responses

IMAGES = ["ink-07.png", "ink-12.png"]
SAID = {"ann": ("owl", "vase"), "bo": ("crab", "mask")}
RIGHT = [(image, text) for texts in SAID.values() for image, text in zip(IMAGES, texts, strict=True)]


def table(*rows, mark=","):
    csv.writer(file := io.StringIO(), delimiter=mark).writerows(rows)
    return file.getvalue()


def records(some):
    header = list(dict.fromkeys(key for record in some for key in record))
    cell = lambda value: json.dumps(value) if isinstance(value, dict) else value  # noqa: E731
    return table(header, *([cell(record.get(key, "")) for key in header] for record in some))


def qualtrics(questions, cells, has_ids=True):
    """`questions` are each column's tag and wording."""
    tags, wordings = zip(*questions, strict=True)
    return table(
        ["StartDate", "Status", "ResponseId", *tags, "Q99"],
        ["Start Date", "Response Type", "Response ID", *wordings, "Any comments?"],
        *[['{"ImportId":"x"}'] * (len(tags) + 4)] * has_ids,
        ["1 May", "Survey Preview", "me", *cells("test", "test"), ""],
        *(["1 May", "0", who, *cells(*texts), "fun"] for who, texts in SAID.items()),
        ["1 May", "8", "bot", *cells("spam", "spam"), ""],
    )


def jspsych(who, trial):
    screens = [
        {"trial_type": "instructions", "stimulus": "<p>Hello</p>"},
        {"trial_type": "survey-text", "response": {"prolific_id": who}},
        {"trial_type": "survey-text", "stimulus": IMAGES[0], "response": {"Q0": "warm"}, "phase": "practice"},
        *(screen for image, text in zip(IMAGES, SAID[who], strict=True) for screen in trial(f"img/{image}", text)),
        {"trial_type": "survey-text", "response": {"Q0": "a nice study"}},
    ]
    return [screen | {"trial_index": number, "rt": 700} for number, screen in enumerate(screens)]


def show_then_ask(image, text):
    return [
        {"trial_type": "image-keyboard-response", "stimulus": image, "response": "f"},
        {"trial_type": "image-keyboard-response", "stimulus": "img/mask.png"},
        {"trial_type": "survey-text", "response": {"Q0": text}},
        {"trial_type": "html-slider-response", "stimulus": "How clear?", "response": 4},
    ]


def at_once(image, text):
    return [{"trial_type": "survey-text", "stimulus": f'<img src="{image}">', "response": {"Q0": text}}]


def two_questions(image, text):
    return [{"trial_type": "survey-text", "stimulus": image, "response": {"Q0": text, "Q1": "at the top"}}]


def buttons(image, text):
    return [{"trial_type": "image-button-response", "stimulus": image, "response": 1, "choice": text}]


def psychopy(who):
    own = {"participant": who, "expName": "ink", "psychopyVersion": "2024"}
    trials = (
        {"imageFile": f"stim\\{image}", "answer": "bat", "box.text": f"{text}\n", "key.rt": 700, "slider.response": 4}
        for image, text in zip(IMAGES, SAID[who], strict=True)
    )
    practice = {"imageFile": IMAGES[0], "box.text": "warm", "practice.thisN": 0}
    return "\ufeff" + records([each | own for each in ({"welcome.rt": 3}, practice, *trials)])


def gorilla():
    zones = [
        ("fixation", ""),
        ("response_text_entry", None),
        ("response_slider_value", 2),
        ("response_slider_endValue", 4),
    ]
    people = [(who, "complete", texts) for who, texts in SAID.items()] + [("bot", "rejected", ("spam", "spam"))]
    return table(
        ["Event Index", "Participant Private ID", "Participant Status", "Zone Name", "Zone Type", "Reaction Time",
         "Response", "ANSWER", "pic"],
        *(
            [1, who, status, zone[:12], zone, 700, cell or text * (cell is None), "bat", image]
            for who, status, texts in people
            for image, text in zip(IMAGES, texts, strict=True)
            for zone, cell in zones
        ),
        ["END OF FILE"],
    )  # fmt: skip


def mturk(fields):
    people = [(who, "Approved", texts) for who, texts in SAID.items()] + [("bot", "Rejected", ("spam", "spam"))]
    return records(
        [
            {"HITId": "H", "Description": "Name it", "WorkerId": who, "AssignmentStatus": status} | each
            for who, status, texts in people
            for each in fields(texts)
        ]
    )


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


LOOP = [
    (f"{n}_{tag}", f"{image} - {words}")
    for n, image in enumerate(IMAGES, 1)
    for tag, words in (("Q1", "What is it?"), ("Q2", "Where?"), ("Q3", "How clear?"), ("Q4_Page Submit", "Timing"))
]
MONKEY = table(
    ["Respondent ID", "Collector ID", "Start Date", "What do you see?", "", "Your age"],
    ["", "", "", *IMAGES, "Open-Ended Response"],
    *([who, 1, "1 May", *texts, 30] for who, texts in SAID.items()),
)
# With each file, the rating and the time that its trials have.
FILES = {
    "Qualtrics, tags": (qualtrics([("ink_07", "What?"), ("ink_12", "What?")], lambda a, b: [a, b]), "", ""),
    "Qualtrics, two heading rows, UTF-16": (
        qualtrics([(f"Q{n}", f"What is {i}?") for n, i in enumerate(IMAGES)], lambda a, b: [a, b], False).encode(
            "utf-16"
        ),
        *("", ""),
    ),
    "Qualtrics, loop": (qualtrics(LOOP, lambda a, b: [a, "top", "Very", 700, b, "left", "Very", 700]), "Very", "700"),
    "Google Forms": (
        table(
            ["Timestamp", "Enter your participant number", "Name ink-07", "How sure?", "And ink-12?", "How sure?"],
            *(["1 May", who, a, 4, b, 4] for who, (a, b) in SAID.items()),
        ),
        *("4", ""),
    ),
    "SurveyMonkey": (MONKEY, "", ""),
    "a zip with a copy": (
        zipped({"CSV/a.csv": MONKEY, "CSV/b.csv": MONKEY, "a.pdf": "x", "__MACOSX/._a.csv": "x"}),
        "",
        "",
    ),
    "jsPsych, show then ask": (records([s for who in SAID for s in jspsych(who, show_then_ask)]), "4", "700"),
    "jsPsych, JSON from JATOS": ("\n".join(json.dumps(jspsych(who, at_once)) for who in SAID), "", "700"),
    "jsPsych, a file each": ({f"{who}/data.csv": records(jspsych(who, at_once)) for who in SAID}, "", "700"),
    "Pavlovia": (
        {f"{who}.csv": psychopy(who) for who in SAID}
        | {"ann.log": "x", "aborted.csv": "", "conditions.csv": f"imageFile,answer\n{IMAGES[0]},bat"},
        *("4", "700"),
    ),
    "Gorilla": (gorilla(), "4", "700"),
    "MTurk, two images a task": (
        mturk(
            lambda t: [
                {f"{kind}{n}": some[n] for kind, some in (("Input.url", IMAGES), ("Answer.a", t)) for n in (0, 1)}
            ]
        ),
        *("", ""),
    ),
    "MTurk, a form": (
        mturk(
            lambda texts: [
                {"Input.url": image, "Answer.taskAnswers": json.dumps([{"tag": text, "sure": {"3": False, "4": True}}])}
                for image, text in zip(IMAGES, texts, strict=True)
            ]
        ),
        *("4", ""),
    ),
    "by hand": ("who cares,id,pic,answer\n,ann,ink-07,owl\n,,ink-12,vase\n,bo,ink-07,crab\n,,ink-12,mask", "", ""),
}
UNCLEAR = {
    "Qualtrics, no names": qualtrics([("Q1", "What is it?"), ("Q2", "What is it?")], lambda a, b: [a, b]),
    "Qualtrics, links": qualtrics(
        [(f"{n}_Q1", f"What? - https://x.example/?IM=IM_{n}a{'b' * n}") for n in (1, 2)], lambda a, b: [a, b]
    ),
    "Google Forms": table(["Timestamp", "Image 1", "Image 2"], *(["1 May", *texts] for texts in SAID.values())),
    "jsPsych, two questions": records([s for who in SAID for s in jspsych(who, two_questions)]),
    "jsPsych, buttons": records([s for who in SAID for s in jspsych(who, buttons)]),
}


def read(tmp_path, content, columns=(), order=()):
    for name, data in content.items() if isinstance(content, dict) else [("", content)]:
        (path := tmp_path / "said" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_responses(tmp_path / "said", IMAGES, dict(columns), verbatim=False, order=order)


@pytest.mark.parametrize("kind", FILES)
def test_an_export_needs_no_flag(kind, tmp_path):
    content, rating, time = FILES[kind]
    trials = read(tmp_path, content).trials
    assert [(trial.image, trial.text) for trial in trials] == RIGHT
    assert [trial.participant for trial in trials] == ["ann", "ann", "bo", "bo"]
    assert {("".join(trial.ratings), trial.time) for trial in trials} == {(rating, time)}


@pytest.mark.parametrize("kind", UNCLEAR)
def test_an_unclear_export_asks_with_a_flag_that_works(kind, tmp_path):
    with pytest.raises(InkblotError) as refusal:
        read(tmp_path, UNCLEAR[kind])
    flag, value = shlex.split(re.search(r'--\S+ ".*?"', str(refusal.value))[0])
    options = {"order": value.split(",")} if flag == "--image-order" else {"columns": [value.split("=")]}
    assert [(trial.image, trial.text) for trial in read(tmp_path, UNCLEAR[kind], **options).trials] == RIGHT


def test_columns_can_be_given_their_images_one_by_one(tmp_path):
    trials = read(tmp_path, UNCLEAR["Qualtrics, no names"], {"ink-07.png": "Q1", "Q2": "ink-12"}).trials
    assert [(trial.image, trial.text) for trial in trials] == RIGHT


def test_a_column_for_each_person_and_images_by_number(tmp_path):
    trials = read(tmp_path, "image,ann,bo\n1,owl,crab\n2,vase,mask", {"participant": "each-column"}, IMAGES).trials
    assert [trial[2:5] for trial in sorted(trials, key=lambda trial: trial.participant)] == [
        (who, *pair) for who, pair in zip(("ann", "ann", "bo", "bo"), RIGHT, strict=True)
    ]


def test_everything_left_out_is_listed_with_why(tmp_path):
    left_out = [row[1:] for row in read(tmp_path, FILES["Qualtrics, loop"][0]).account.left_out]
    assert left_out == [
        *(("row", "2", "a heading row"), ("row", "3", "a heading row")),
        *(("row", "4", "a preview"), ("row", "7", "marked as spam")),
        *(("column", "1_Q2", "asks something else"), ("column", "2_Q2", "asks something else")),
        *(("column", "StartDate", "bookkeeping"), ("column", "Status", "bookkeeping")),
        ("column", "Q99", "about no image"),
    ]


def test_a_spreadsheets_errors_are_no_answers(tmp_path):
    book = openpyxl.Workbook()
    for row in (["image", "response"], [IMAGES[0], "owl"], [IMAGES[0], "#NAME?"], [IMAGES[1], "#VALUE!"]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    responses = read(tmp_path, file.getvalue())
    assert [answer.name for answer in responses.answers] == ["owl"]
    assert all(error in " ".join(responses.understood()) for error in ("#NAME?", "#VALUE!"))


@pytest.mark.parametrize(
    ("content", "columns", "rotations"),
    [
        ("image,response,orientation\nink-07,owl,upright\nink-12,cat,Upside down", {}, [0, 180]),
        ("image,response,condition\nink-07,owl,original\nink-12,cat,rotated 90", {}, [0, 90]),
        ("image,response,angle\nink-07,owl,-90\nink-12,cat,360", {}, [270, 0]),
        ("image,response,angle\nink-07,owl,90\nink-12,cat,180", {"clockwise": "angle"}, [270, 180]),
        ("image,box.text,ori,expName,frameRate\nink-07,owl,90,x,60", {}, [270]),
        ("id,ink-07_rot0,ink-07_rot90,ink-12_rot0,ink-12_rot90\nann,,owl,cat,", {}, [90, 0]),
    ],
)
def test_rotations_as_people_write_them(content, columns, rotations, tmp_path):
    assert [trial.condition.rotation for trial in read(tmp_path, content, columns).trials] == rotations


def test_a_files_name_does_not_change_how_it_is_read(tmp_path):
    path = tmp_path / "quotations.csv"
    path.write_text(table(["participant", "group", *IMAGES], *([who, "a", *texts] for who, texts in SAID.items())))
    responses = read_responses(path, IMAGES, {}, verbatim=False)
    assert [(answer.image, answer.name) for answer in responses.answers] == RIGHT


def test_a_quotation_mark_that_swallows_rows_is_refused(tmp_path):
    path = tmp_path / "said.csv"
    path.write_text('image,response\nink-07.png,"owl\nink-12.png,vase\n')
    with pytest.raises(InkblotError, match="line 2 has a quotation mark"):
        read_responses(path, IMAGES, {}, verbatim=False)
