import openpyxl
import pytest

from ai_inkblot import InkblotError
from ai_inkblot.study.coding import words
from ai_inkblot.study.people.answers import answers_in, is_sighting
from ai_inkblot.study.people.responses import ImageNames, read_responses
from tests.study.studies import rows, study

IMAGES = ["01.png", "Blöt two.jpg", "twin.png", "twin.jpg"]
SAID = [("p1", "01.png", "bat"), ("p1", "01.png", "moth"), ("p2", "Blöt two.jpg", "crab")]


def read(tmp_path, text, encoding="utf-8", columns=(), verbatim=False):
    (tmp_path / "said.csv").write_bytes(text.encode(encoding))
    return read_responses(tmp_path / "said.csv", IMAGES, dict(columns), verbatim=verbatim)


def said(responses):
    return [(answer.participant, answer.image, answer.name) for answer in responses.answers]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("image,response,participant\n01.png,bat,p1\n01.png,moth,p1\nBlöt two.jpg,crab,p2\n", "utf-8-sig"),
        (
            "Pilot\r\n\r\nSubject ID;Stimulus;Answer\r\np1;1;Bats, <b>moth</b>\r\n;;\r\np2;blöt two;crab\r\n",
            "cp1252",
        ),
        ("PID\tFile name\tWhat do you see?\np1\tC:\\x\\01.PNG\tbat|moth\np2\tBl%C3%B6t%20two.jpg\tcrab\n", "utf-16"),
        ("id,name,image,Answer 1,Answer 2,Response (ms)\np1,Ann,01,bat,moth,812\np2,Bo,Blöt two,,crab,90\n", "utf-8"),
        ("participant,image,response\np1,01.jpg,bat,moth\np2,Blöt two.jpg,two crabs fighting\n", "utf-8"),
        ("participant,image,Q7\np1,01.png,\"['bat', 'moth']\"\np2,Blöt two.jpg,crab\n", "utf-8"),
        ("Timestamp,Participant,What is it? [01.png],Blöt two\n9:00,p1,bat; moth,\n9:05,p2,,crab\n", "utf-8"),
        (
            'ResponseId,Q1,Q2\nResponse ID,01.png,See - Blöt two\n"{""ImportId"":""r""}",{},{}\n'
            "p1,bat/moth,\np2,,crab\n",
            "utf-8",
        ),
    ],
)
def test_tables_as_people_save_them_read_alike(text, encoding, tmp_path):
    responses = read(tmp_path, text, encoding)
    assert (said(responses), responses.unmatched) == (SAID, [])


def test_a_workbook_with_a_title_and_numbers_for_names(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["Pilot"],
        [],
        ["Participant", "Image", "Response"],
        ["p1", 1, "bat\nmoth"],
        ["p2", "Blöt two", "crab"],
    ]:
        book.active.append(row)
    book.save(tmp_path / "said.xlsx")
    assert said(read_responses(tmp_path / "said.xlsx", IMAGES, {}, verbatim=False)) == SAID


def test_sheets_and_columns_that_give_no_responses_are_named(blot_folder, small_model, tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Group B")):
        for row in (["Subject", "01", "02", "blot 99"], ["p1", "bat", "moth", "owl"]):
            sheet.append(row)
    book.create_sheet("Empty")
    book.save(tmp_path / "said.xlsx")
    done = study(blot_folder, tmp_path / "out", models=small_model, responses=tmp_path / "said.xlsx")
    assert [(row["kind"], row["which"]) for row in rows(done.files["left-out.csv"])] == [
        ("sheet", "Group B"),
        ("column", "blot 99"),
    ]
    assert all(text in " ".join(done.notes) for text in ("Group B", "blot 99"))


def test_people_may_give_the_very_name_of_an_image_under_its_heading(tmp_path):
    (path := tmp_path / "said.csv").write_text("id,bat.png,What is it? [owl.png]\np1,bat,owl\np2,bat,bat\n")
    found = said(read_responses(path, ["bat.png", "owl.png"], {}, verbatim=False))
    assert [(image, name) for _, image, name in found] == [
        ("bat.png", "bat"),
        ("owl.png", "owl"),
        ("bat.png", "bat"),
        ("owl.png", "bat"),
    ]


def test_columns_can_be_named(tmp_path):
    text = "who,trial,response,typed\np1,01,y,bat|moth\np2,Blöt two,n,crab\n"
    assert said(read(tmp_path, text, columns={"image": "trial", "response": "typed", "participant": "who"})) == SAID


def test_every_row_is_accounted_for(tmp_path):
    responses = read(tmp_path, "image,response\n01,bat\n01,\n01,N/A\n99.png,owl\n,fox\ntwin,cat\ntwin.jpg,dog\n")
    assert [(row.line, row.text, reason) for row, reason in responses.unmatched] == [
        (5, "owl", "no such image"),
        (6, "fox", "no image named"),
        (7, "cat", "it could be twin.png or twin.jpg"),
    ]
    counts = responses.counts
    assert [counts[kind] for kind in ("rows", "answers", "blank", "no_sighting", "unmatched")] == [7, 2, 1, 1, 3]


def test_a_count_stands_for_so_many_people(tmp_path):
    answers = read(tmp_path, "image,response,frequency\n01,bat,3\n01,moth,1\n").answers
    assert [answer.name for answer in answers] == ["bat"] * 3 + ["moth"]
    assert len({answer.rater for answer in answers}) == 4


def test_two_columns_need_no_header_and_verbatim_keeps_the_words(tmp_path):
    assert said(read(tmp_path, "01.png,Two  Bats\n", verbatim=True)) == [("", "01.png", "two bats")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("image,response\n", "holds no answers"),
        ("a,b,c\nfox,bat,x\n", "no column headed image"),
        ("a,b,c\n01.png,bat,x\n", 'no column headed response.*--column "response=b"'),
        ("image,q1,q2\n01.png,bat,x\n", "no column headed response"),
        ("image,response\nx.png,bat\n", "it has 'x.png' where they are named like '01.png'"),
        ('image,response\n01,"bat\n01,moth\n', "line 2 has a quotation mark"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(text, message, tmp_path):
    with pytest.raises(InkblotError, match=message):
        read(tmp_path, text)


def test_a_folder_tells_two_images_of_one_name_apart():
    names = ImageNames(["a/1.png", "b/1.png"])
    assert [names.find(typed) for typed in ("data\\b\\1", "1.png")] == [["b/1.png"], ["a/1.png", "b/1.png"]]


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        ("bat or moth", 2),
        ("bat, moth, and a crab", 3),
        ("tall, skinny man", 1),
        ("a man in a hat, riding", 1),
        ("n/a", 1),
        ("1. bat 2. tall man", 2),
        ("(1) bat, (2) moth, (3) crab", 3),
        ("the number 2. upside down", 1),
        ("1.5 bats", 1),
    ],
)
def test_a_comma_parts_answers_only_in_a_list(cell, count):
    assert len(answers_in(cell)) == count


def test_answers_are_named_with_care():
    texts = ["Two rabbits kissing", "gorrilla", "faces", "swordfight", "돌고래", "🦋"]
    assert list(map(words().name_of, texts)) == ["rabbit", "gorilla", "face", "swordfight", "돌고래", "🦋"]
    assert all(map(is_sighting, texts))
    assert not any(map(is_sighting, ["Nothing!", "I don't know", "?", "-99", "NA", "not a bat", "It's not an owl"]))


def test_content_is_known_beyond_the_lexicon():
    texts = ["wing", "nose", "a cartographer", "marmoset", "sextant", "dragon", "xyzzy"]
    assert list(map(words().content_of, texts)) == ["animal", "human", "human", "animal", "object", "other", "other"]
