"""Files of responses that would be easy to read wrongly without anyone noticing."""

import json

import openpyxl
import pytest

from ai_inkblot import InkblotError
from ai_inkblot.study.labels import with_labels_listed
from ai_inkblot.study.people.responses import read_responses
from ai_inkblot.study.settings import Settings
from tests.study.test_exports import records, table

IMAGES = ["ink1.png", "ink2.png"]


@pytest.fixture
def read(tmp_path):
    def read(text, **columns):
        (tmp_path / "said.txt").write_text(text, encoding="utf-8")
        return read_responses(tmp_path / "said.txt", IMAGES, columns, verbatim=False)

    return read


def said(responses):
    return [f"{trial.participant} {trial.image[3]} {trial.text}" for trial in responses.trials]


def told(responses):
    return " ".join(responses.understood())


@pytest.mark.parametrize(
    ("heading", "mark", "cells", "times", "unit", "remark"),
    [
        ("rt", ",", ["2,150", "850"], ["2150", "850"], "", "Took 2,150 to be 2150, and not 2.15"),
        ("rt (s)", ",", ["2,150", "3,400"], ["2.150", "3.400"], "s", "Took 2,150 to be 2.15, and not 2150"),
        ("rt (ms)", ";", ["2.150", "3.400"], ["2150", "3400"], "ms", "Took 2.150 to be 2150"),
        ("rt", ",", ["2,150.5", "1.2e+03"], ["2150.5", "1200"], "", ""),
        ("rt", ";", ["2 150,5", "0,5"], ["2150.5", "0.5"], "", ""),
        ("rt", ",", ["2,150 ms", "850 ms"], ["2150", "850"], "ms", "Took 2,150"),
        ("rt", ",", ["0:02.1", "0:01"], ["0:02.1", "0:01"], "", "count as missing (0:02.1, 0:01)"),
    ],
)
def test_a_columns_times_are_read_together(read, heading, mark, cells, times, unit, remark):
    rows = [["ann", image, "owl", cell] for image, cell in zip(IMAGES, cells, strict=True)]
    responses = read(table(["id", "image", "response", heading], *rows, mark=mark))
    assert [(trial.time, trial.time_unit) for trial in responses.trials] == [(time, unit) for time in times]
    assert remark in told(responses) and ("Took" in told(responses)) == ("Took" in remark)


def test_times_in_two_units_are_refused_and_the_cure_works(read):
    text = "image,response,rt\nink1,owl,2 s\nink2,owl,900 ms"
    with pytest.raises(InkblotError, match=r"both seconds and milliseconds.*--column time="):
        read(text)
    assert [trial.time for trial in read(text, time="").trials] == ["", ""]


@pytest.mark.parametrize(("mark", "cell", "people"), [(",", "1,000", 1000), (";", "1.200", 1200), (",", "3.000", 3)])
def test_a_count_may_have_a_thousands_mark(read, mark, cell, people):
    assert len(read(table(["image", "response", "count"], ["ink1", "owl", cell], mark=mark)).trials) == people


@pytest.mark.parametrize("forms", ["json csv csv", "csv json csv", "csv csv json"])
def test_jatos_joins_runs_of_json_and_of_csv(read, forms):
    text = ""
    for who, form in zip(("ann", "bo", "cy"), forms.split(), strict=True):
        run = [
            {"trial_type": "survey-text", "trial_index": n, "subject": who, "image": image, "response": {"Q0": "owl"}}
            for n, image in enumerate(IMAGES)
        ]
        text += f"{json.dumps(run)}\n" if form == "json" else records(run)
    responses = read(f"{text}finished\n")
    assert said(responses) == [f"{who} {n} owl" for who in ("ann", "bo", "cy") for n in (1, 2)]
    assert "1 row (neither JSON nor jsPsych's CSV): line 8" in told(responses)


@pytest.mark.parametrize("header", ["hospital_no,redcap_event_name", "Record ID,Event Name"])
def test_a_record_with_several_visits_is_one_person(read, header):
    responses = read(f"{header},ink1,ink2\n7,intake,,\n7,day 1,owl,vase\n7,day 9,crab,vase\n8,day 1,,mask")
    assert said(responses) == ["7 1 owl", "7 2 vase", "7 1 crab", "7 2 vase", "8 1 ", "8 2 mask"]
    assert "1 row (no answers, from a person who has them in another row): line 2" in told(responses)


def test_it_is_told_when_each_row_is_taken_for_a_person(read):
    text = "Kennung,ink1,ink2\nann,owl,vase\nann,crab,vase"
    assert "each row counts as a person" in told(read(text))
    assert read(text, participant="Kennung").counts["participants"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "id,ink1,ink1[other],ink2,ink2[other]\n1,Owl,,-oth-,vase\n2,Other,crab,Mask,",
        "id,ink1,ink2,ink1_other,ink2_other\n1,Owl,Other (please specify),,vase\n2,,Mask,crab,",
        "id,ink1,Bitte angeben,ink2,Bitte angeben\n1,Owl,,Sonstiges:,vase\n2,Sonstiges:,crab,Mask,",
        "id,image,response,if other\n1,ink1,Owl,\n1,ink2,other,vase\n2,ink1,other,crab\n2,ink2,Mask,",
        "ResponseId,StartDate,Q1,Q1_4_TEXT,Q2,Q2_4_TEXT\n"
        "Response ID,Start Date,ink1 - Selected Choice,ink1 - Other - Text,ink2 - Selected Choice,ink2 - Other - Text\n"
        "1,May,Owl,,Other,vase\n2,May,Other,crab,Mask,",
        "Respondent ID,Collector ID,ink1,,ink2,\n,,Response,Other (please specify),Response,Other (please specify)\n"
        "1,5,Owl,,Other (please specify),vase\n2,5,Other (please specify),crab,Mask,",
    ],
)
def test_what_was_typed_takes_the_place_of_other(read, text):
    responses = read(text)
    assert said(responses) == ["1 1 Owl", "1 2 vase", "2 1 crab", "2 2 Mask"]
    assert "in place of the choice Other" in told(responses)


def test_other_is_one_of_several_ticks(read):
    responses = read('id,ink1,ink1_other,ink2\n1,"Owl,Other",crab,vase')
    assert [answer.name for answer in responses.answers] == ["owl", "crab", "vase"]


@pytest.mark.parametrize(
    "summary", [["Total", 2, 2], ["TOTAL:", "2 answers"], ["Mean", None, None, 31.5], ["N", 2, 2], [None, "Total", 4]]
)
def test_hidden_rows_and_totals_are_left_out_and_named(tmp_path, summary):
    book = openpyxl.Workbook()
    for row in (["id", "ink1", "ink2", "age"], ["SD", "mean", "owl", 30], ["me", "test", "test"], summary):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["A"].hidden = True
    book.create_sheet("Pilot").sheet_state = "hidden"
    book.save(tmp_path / "said.xlsx")
    responses = read_responses(tmp_path / "said.xlsx", IMAGES, {}, verbatim=False)
    assert said(responses) == ["SD 1 mean", "SD 2 owl"]
    lines = ("have it counted): line 3", "(a total or a mean): line 4", "(hidden): Pilot", "like any others: id")
    assert all(line in told(responses) for line in lines)


def screen(name, start, seconds, has_key=True):
    key = {f"{name}_k.started": start, f"{name}_k.rt": seconds} if has_key else {}
    return {f"{name}.started": start, f"{name}.stopped": start + seconds, **key}


@pytest.mark.parametrize(
    ("cells", "time", "is_guessed"),
    [
        ({**screen("a", 0, 1.5), **screen("b", 1.5, 4.0), "box.started": 1.52, **screen("c", 5.5, 2.0)}, 4, False),
        ({**screen("a", 0, 1.5), **screen("b", 1.5, 4.0, False), "box.started": 1.5, **screen("c", 5.5, 2)}, 4, False),
        ({"a.started": 0, "a.rt": 1.5, "box.started": 1.52, "b.started": 1.52, "b.rt": 4}, 4, False),
        ({"a.keys": "space", "a.rt": 1.5, "b.keys": "return", "b.rt": 4, "c.keys": "y", "c.rt": 2}, 4, True),
        ({"view_key.rt": 1.5, "box_key.rt": 4, "rate_key.rt": 2}, 4, True),
    ],
)
def test_a_psychopy_time_is_that_of_the_answers_screen(read, cells, time, is_guessed):
    own = {"participant": "ann", "expName": "ink", "psychopyVersion": "2024", "thisRow.t": 0}
    text = records([{"image": image, **cells, "box.text": "owl", **own} for image in IMAGES])
    responses = read(text)
    assert [(float(trial.time), trial.time_unit) for trial in responses.trials] == [(time, "s")] * 2
    assert ("as the time of the answer" in told(responses)) == is_guessed
    first = next(heading for heading in cells if heading.endswith(".rt"))
    assert read(text, time=first).trials[0].time == "1.5"


def test_answers_in_another_language_are_told(read):
    responses = read("id,image,response\n1,ink1,un gato\n2,ink1,un pájaro\n3,ink1,a cat")
    assert [(answer.name, answer.content) for answer in responses.answers] == [
        *(("un gato", None), ("un pájaro", None)),
        ("cat", "animal"),
    ]
    assert "not English are kept whole and left uncoded (un gato, un pájaro)" in told(responses)
    assert "may be coded wrongly" not in told(responses)


def test_hidden_and_broken_labels_are_left_out_and_named(tmp_path):
    book, notes = openpyxl.Workbook(), []
    for label in ("label", "owl", "draft", "#REF!", "vase"):
        book.active.append([label])
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "labels.xlsx")
    settings = Settings.model_construct(labels=str(tmp_path / "labels.xlsx"))
    assert with_labels_listed(settings, None, notes).labels == ["owl", "vase"]
    assert notes == ["Left out rows of labels.xlsx that are hidden or hold a spreadsheet error: 3, 4."]


def test_names_that_differ_only_in_capitals_are_told(read):
    lines = told(read("id,image,response,group\nann,ink1,owl,Wet\nAnn,ink2,owl,wet\nbo,ink1,owl,dry"))
    assert "counted apart: Ann, ann." in lines and "counted apart: Wet, wet." in lines
