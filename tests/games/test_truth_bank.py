"""Question files as people save them, and typed answers as people type them."""

import io
import re
from datetime import date, time
from pathlib import Path

import openpyxl
import pytest

from ai_inkblot.errors import InkblotError
from ai_inkblot.games.truth import Question
from ai_inkblot.games.truth.bank import load_bank, read_bank

FREE = Question("How many cubes, in all?", ("3", "three cubes"))
CHOICE = Question("Who scores nothing?", ("The Patient",), ("A Doctor", "The Patient", "Zoë"))


def read(text, encoding="utf-8"):
    return load_bank(text.encode(encoding), "quiz.csv")


def test_the_bank_that_ships():
    bank = load_bank()
    assert len(bank) >= 60 and 20 < sum(bool(each.choices) for each in bank) < len(bank) - 20
    for each in bank:
        assert each.note and all(map(each.accepts, each.answers))
        assert sum(map(each.accepts, each.choices)) == bool(each.choices)
    cited = {int(number) for each in bank for number in re.findall(r"\d+", each.note.partition(":")[0])}
    assert cited >= set(range(1, 20))


@pytest.mark.parametrize(
    "text",
    [
        'question,answer,accepted,choices\n"How many cubes, in all?",3,three cubes,\n'
        "Who scores nothing?,The Patient,,A Doctor|The Patient|Zoë",
        "Judge quiz;;\r\n\r\nNo.;Question;Option A;Option B;Option C;Correct Answer;Also accept\r\n"
        "1;How many cubes, in all?;;;;3;three cubes\r\n;;;\r\n2;Who scores nothing?;A Doctor;The Patient;Zoë;b;\r\n",
        "Question\tA\tB\tC\tD\tAnswer\nHow many cubes, in all?\t\t\t\t\t3; three cubes\n"
        "Who scores nothing?\tA Doctor\t\tThe Patient\tZoë\tC",
        "answer;option_c;option_b;option_a;question\n3|three cubes;;;;How many cubes, in all?\n"
        "B;Zoë;The Patient;A Doctor;Who scores nothing?",
        'Q,Answer 1,Answer 2,Answer 3,Correct\n"How many cubes, in all?",,,,3|three cubes\n'
        "Who scores nothing?,A Doctor,The Patient,Zoë,2",
        'Question,Options,Answer\n"How many cubes, in all?",,3 / three cubes\n'
        'Who scores nothing?,"a) A Doctor\nb) The Patient\nc) Zoë",B) The Patient',
        'question,choices,answer\n"How many cubes, in all?",,3|three cubes\n'
        'Who scores nothing?,"A Doctor, *The Patient, Zoë",',
        '"How many cubes, in all?",3,three cubes\nWho scores nothing?,A Doctor,The Patient,Zoë,B',
        "How many cubes, in all? | 3 | three cubes\nWho scores nothing? | The Patient | A Doctor | The Patient | Zoë",
        "Rules quiz\n\nQ: How many cubes, in all?\nA: 3\nAlso: three cubes\n\n"
        "Q: Who scores nothing?\nA) A Doctor\nB) The Patient\nC) Zoë\nAnswer: B",
        "1. How many cubes,\n   in all?\n   Answer: 3; three cubes\n2. Who scores nothing?\n"
        "   a. A Doctor\n  *b. The Patient\n   c. Zoë",
        "Questions\n# Scoring\nHow many cubes, in all? - 3; three cubes\n"
        "Who scores nothing?\n- A Doctor\n- The Patient (correct)\n- Zoë",
        "Question 1\nHow many cubes, in all?\n3 | three cubes\n\n"
        "**Question 2:** Who scores nothing?\n(a) A Doctor (b) The Patient (c) Zoë\nANSWER: the patient",
        "Q. How many cubes, in all?\nA. 3|three cubes\n"
        "Q. Who scores nothing?\n1) A Doctor\n2) The Patient\n3) Zoë\nA: 2",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_the_same_two_questions_however_they_are_written(text, encoding):
    assert read(text, encoding) == (FREE, CHOICE)


def test_a_workbook_with_a_cover_sheet_numbers_and_booleans():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Questions"])
    sheet = book.create_sheet()
    for row in (["Question", "Answer", "Explanation"], ["How many?", 3.0, "Rule 9."], ["May you pass?", True]):
        sheet.append(row)
    book.save(saved)
    count, may = load_bank(saved.getvalue(), "quiz.xlsx")
    assert count == Question("How many?", ("3",), note="Rule 9.") and may.accepts("yes") and not may.accepts("no")


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_every_tab_is_read_and_all_that_is_skipped_is_named():
    tabs = {
        "Start": [["Read me first"]],
        "Deck": [["Spring quiz"], ["Question", "Answer", "Set by"], ["Size?", 60, "Al"], ["# Later"], ["Size?", 60]],
        "Clock": [["Right answer", "The question"], [50, "Minutes?"]],
        "Old": [["Question", "Answer"], ["Gone?", "yes"]],
    }
    bank = read_bank(workbook(**tabs), "quiz.xlsx")
    assert [(each.text, *each.answers) for each in bank.questions] == [("Size?", "60"), ("Minutes?", "50")]
    assert bank.places == ("sheet “Deck”, row 3", "sheet “Clock”, row 2")
    assert sorted(each.partition(":")[0] for each in bank.skipped) == [
        "sheet “Deck”, column “Set by”",
        *(f"sheet “Deck”, row {row}" for row in (1, 4, 5)),
        *("sheet “Old”", "sheet “Start”"),
    ]
    tabs["Clock"].append([None, "Seconds?"])
    with pytest.raises(InkblotError, match="sheet “Clock”, row 3: the question has no answer"):
        read_bank(workbook(**tabs), "quiz.xlsx")


@pytest.mark.parametrize(
    "text",
    [
        "Room,Question,Answer\n#deck,# of cards?,60\n#clock,How long?,50",
        "Question,Answer\n# of cards?,60\nHow long?,50",
        "Question type,Trivia question,Model answer\nDeck,# of cards?,60\nClock,How long?,50",
        "Deck,# of cards?,60\nThe clock,How long?,50",
    ],
)
def test_a_topic_is_no_comment_and_no_part_of_the_question(text):
    assert read(text) == (Question("# of cards?", ("60",)), Question("How long?", ("50",)))


@pytest.mark.parametrize("cell", ["Stop\nLook\nListen", "1. Stop\n2. Look\n3. Listen", "Stop; Look; Listen"])
def test_an_answer_in_several_parts_needs_them_all(cell):
    (only,) = read(f'question,answer\n"Give the drill, in order.","{cell}"')
    assert only.accepts("stop, look, listen") and not only.accepts("Stop")


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("Statement,True/False,Why\nInk is wet.,True,Try it", "Ink is wet.", "True"),
        ("Thing wanted,Reply\nOne?,1\nTwo?,2", "One?", "1"),
        ("Question,Old answer,Answer (2027)\nFine?,10,20", "Fine?", "20"),
        ("Scenario,Question,Answer\nBo is late.,What now?,Wait", "Bo is late. What now?", "Wait"),
        ("Topic,Question,Answer\nBasics\nInk,Its colour and state?,black; wet", "Its colour and state?", "black; wet"),
        ("Question,Answer\nThe score?,2 / 2", "The score?", "2 / 2"),
        ("Question,Answer 1,Answer 2\nName the two roles.,Patient,Doctor", "Name the two roles.", "Patient, Doctor"),
        ("1. Who writes? a) Doctor b) Patient\nAnswer: B (rule 3)", "Who writes?", "Patient"),
        ("Question - max 120,Answer 1 - max 75,Answer 2 - max 75,Correct answer(s) - pick\nWho?,Al,Bo,2", "Who?", "Bo"),
    ],
)
def test_a_teams_own_ways_give_one_whole_answer(text, question, answer):
    assert (read(text)[0].text, read(text)[0].answers) == (question, (answer,))


@pytest.mark.parametrize(
    "text", ["Question,Answer,,Question,Answer\nA?,1,,B?,2", "Q,Answer\nA?,1\nQ,A,B,Answer\nB?,x,y,A"]
)
def test_two_tables_on_one_sheet_are_refused(text):
    with pytest.raises(InkblotError, match="give each table a sheet"):
        read(text)


def test_a_cell_is_read_as_excel_shows_it():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Question", "Answer"])
    cells = {"mmmm yyyy": date(2024, 3, 1), "# ?/?": 1.5, "mm:ss": time(0, 50), '0 "min"': 3}
    for row, (number_format, value) in enumerate(cells.items(), 2):
        book.active.append([f"Number {row}?", value])
        book.active.cell(row, 2).number_format = number_format
    book.save(saved)
    assert [each.answers[0] for each in load_bank(saved.getvalue())] == ["March 2024", "1 1/2", "50:00", "3 min"]


def test_a_fault_is_named_by_its_row_in_a_spreadsheet_not_its_line():
    with pytest.raises(InkblotError, match=r"row 4: .*row 6"):
        read('Quiz\nquestion,answer\n"Two\nlines?",yes\nBlank?,\n\n,orphan')


def test_wrong_answers_become_choices_and_the_right_one_is_not_always_first():
    bank = read(
        "question,correct answer,wrong 1,wrong 2\n" + "".join(f"Which {n}?,this,that,other\n" for n in range(20))
    )
    assert {frozenset(each.choices) for each in bank} == {frozenset(["this", "that", "other"])}
    assert {each.choices.index("this") for each in bank} == {0, 1, 2}


def test_punctuation_in_a_long_answer_parts_nothing_and_a_repeated_row_counts_once():
    (only,) = read('question,answer\nThen?,"A warning the first time; then a game loss, always"\n' * 2)
    assert only.answers == ("A warning the first time; then a game loss, always",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("question,answer\nOne?,1\n\nTwo?,\n", "row 4: the question has no answer"),
        ("question,answer\n,1", "row 2: the question is empty"),
        ("question,answer\nHow many, in all?,3", "row 2: the row has more cells"),
        ("question,choices,answer\nWho?,Ann|Bo,Cy", "row 2: the answer “Cy” is not among"),
        ("question,choices,answer\nWho?,Ann|Bo,C", "row 2: the answer “C” is not among"),
        ("question,choices,answer\nWho?,Ann,Ann", "row 2: the question has only one choice"),
        ("question,choices,answer\nWho?,Ann|Bo,2\nHow many?,2|4|1,1", "row 3: the answer 1 may be"),
        ("question,answer\nOne?,1\none?,2", "row 3: row 2 asks the same question"),
        (f"question,answer\n{'x' * 601},1", "row 2: that question is too long"),
        ("question,answer\nA?,\nB?,\nC?,1\nD?,", r"row 2: .* \(see also row 3, row 5\)\.$"),
        ("Who?,Ann,Bo,Cy\nWhen?,now,then,never", "row 1: the cells after the answer"),
        ("Q: One?\nA: 1\n\nQ: Two?\n\nQ: Three?\nA: 3", "line 4: the question has no answer"),
        ("One? 1\nTwo?\nThree? 3", "line 2: the question has no answer"),
        ("One?\na) x\nc) y\nAnswer: a", "line 1: the choices are not lettered"),
        ("Q: One?\nA: 1\n\nA: 2", "line 4: this answer has no question"),
        ("question,topic\nOne?,cubes", "no column headed answer"),
        ("question,answer\n", "has no questions"),
        ("", "has no questions"),
        ("question,answer\n" + "".join(f"{n}?,1\n" for n in range(2001)), "over 2000 questions"),
        ("question,answer" + ",option" * 99, "100 columns"),
        ("x" * 2_000_001, "over 2 MB"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_row_is_named_by_its_line(text, message):
    with pytest.raises(InkblotError, match=rf"^quiz\.csv .*{message}"):
        read(text)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("3", ["3", "Three.", "3 cubes", "three cube"], ["4", "-3", "3.5", "3 or 4", "33", "3 laps"]),
        ("The Lead Doctor", ["lead doctor", "a Lead Docter!", "leaddoctor"], ["doctor", "not the lead doctor"]),
        ("Yes", ["y", "YES!", "true"], ["no", "yes and no"]),
        ("Cut-throat", ["cutthroat", "cut throat"], ["cut"]),
        ("Déjà vu", ["deja vu"], ["vu"]),
        ("legal", ["Legal"], ["illegal", "regal"]),
        ("Appendix A", ["appendix a"], ["appendix b", "appendix"]),
        ("2+1", ["2 + 1"], ["21"]),
        ("♠", ["♠"], ["♣"]),
        ("काल", ["काल"], ["कील"]),
    ],
)
def test_free_answers(answer, right, wrong):
    question = Question("How many cubes?", (answer,))
    assert [reply for reply in right + wrong if question.accepts(reply)] == right


def test_a_choice_is_named_by_letter_words_or_position_but_a_number_is_never_a_position():
    assert all(map(CHOICE.accepts, ["b", "(B)", "2", "patient"])) and not any(map(CHOICE.accepts, ["a", "1", "z", ""]))
    numbers = Question("How many?", ("1",), ("5", "1", "8"))
    assert numbers.accepts("1") and numbers.accepts("b") and not numbers.accepts("2")


def test_the_examples_in_the_docs():
    page = (Path(__file__).parents[2] / "docs/truth-questions.md").read_text(encoding="utf-8")
    _, table, text = re.findall(r"```(?:csv|text)\n(.*?)```", page, re.DOTALL)
    assert [each.answers for each in read(table)] == [("3", "exactly 3"), ("The Patient",)]
    assert [each.answers for each in read(text)] == [
        *(each.answers for each in read(table)),
        ("Yes",),
        ("Chris Backe", "Backe"),
    ]
