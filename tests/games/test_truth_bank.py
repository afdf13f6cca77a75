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
    return load_bank(text.encode(encoding), "quiz.csv", encoding)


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
        (
            "Question,Answer 1,Answer 2,Answer 3,Correct\nGames?,2,3,5,2\nPoints?,3,2,1,1",
            r"row 2: the answer 2 may be the choice “2” or the position of “3”; write “A\) 2” or “B\) 3”",
        ),
        ("question,choices,answer\nWhich vitamin?,C|A|D,A", "row 2: the answer A may be the choice “A” or the letter"),
        ("question,choices,answer index\nWho?,Ann|Bo,1", "row 2: the question has no answer"),
        ("Who deals?\tAnn\trules\nWho cuts?\tBo\trules", "row 2: “rules” may be another right answer or a topic"),
        ("#separator:tab\n#tags column:3\nWho?\tAnn\trules", "is an Anki export"),
        ("Who? {=Ann ~Bo}", "GIFT"),
        ("Ink is wet. {T}", "GIFT"),
        ("Who? {\n=Ann\n~Bo\n}", "GIFT"),
        ("MC\tWho?\tAnn\tcorrect\tBo\tincorrect", "Blackboard"),
        ('[{"question": "Who?", "answer": "Ann"}]', "is JSON"),
        ("- question: Who?\n  answer: Ann", "is YAML"),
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
        ("Iceland", ["Icelnad", "iceland"], ["Ireland"]),
        ("nitrate", ["nitrates", "nitrat"], ["nitrite"]),
        ("Monet", ["monet"], ["Manet"]),
        ("Kowalska", ["kowalska"], ["Kowalski"]),
        ("Shakespeare", ["Shakespear"], []),
        ("penalty", ["penalties"], []),
        ("news", ["the news"], ["new"]),
        ("Łódź", ["Lodz"], []),
        ("A+", ["a+", "A +"], ["A-", "A", "+"]),
        ("A-", ["a-", "A−"], ["A+", "A"]),
        ("C++", ["c++"], ["C#", "C", "C+"]),
        ("F♯", ["F#"], ["F", "F♭"]),
        ("$5.00", ["$5", "5", "five dollars", "5$"], ["£5", "5%", "$50", "-$5"]),
        ("50%", ["50", "50 percent", "fifty per cent"], ["$50"]),
        ("1,000", ["1000", "1 000", "one thousand", "a thousand"], ["1", "1.000", "100"]),
        ("16", ["sixteen", "16.0"], ["sixty", "1 6", "one six"]),
        ("2121", ["two thousand one hundred and twenty-one"], ["twenty-one twenty-one"]),
        ("0.5", [".5", "0,5", "0.50"], ["5"]),
        ("1/2", ["½", "1 / 2"], ["1-2", "12"]),
        ("10²", ["10^2"], ["102"]),
        ("x ≠ y", ["x≠y"], ["x = y"]),
        ("Rule 1.10", ["rule 1.10"], ["rule 1.1"]),
        ("Adams", ["adams"], ["Adam"]),
        ("Wales", ["wales"], ["wale"]),
        ("Cards", ["card"], []),
        ("vitamin A deficiency", ["Vitamin a deficiency"], ["vitamin deficiency"]),
        ("R&D", ["R and D"], []),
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


@pytest.mark.parametrize(
    ("keys", "last"),
    [(("2", "1", "2"), "3"), (("Bo", "Cy", "2"), "2"), (("B", "A", "B) 3"), "3"), (("2", "1", "A) 2"), "2")],
)
def test_a_key_that_reads_two_ways_follows_the_rest_of_its_sheet(keys, last):
    bank = read("question,choices,answer\nWho?,Al|Bo,{}\nWho else?,Cy|Di,{}\nHow many?,2|3|5,{}".format(*keys))
    assert [each.answers for each in bank] == [("Bo",), ("Cy",), (last,)]


@pytest.mark.parametrize(
    "text",
    [
        "No.,Question,Answer,Seconds\n1,Who?,Ann,20\n2,,,20\n3,,,",
        "1,Who?,Ann\n2,,\n3,,",
        "1. Who? Ann\n2.\n3.",
        "question,answer\nWho?,Ann\nWhen?,#REF!\n#N/A,now",
    ],
)
def test_spare_and_broken_rows_are_skipped_and_named(text):
    bank = read_bank(text.encode())
    assert bank.questions == (Question("Who?", ("Ann",)),)
    assert sum(each.startswith(("row", "line")) for each in bank.skipped) == 2


def test_a_hidden_row_is_skipped_and_named():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Quiz=[["Q", "Answer"], ["Old?", "no"], ["New?", "yes"]])))
    book.active.row_dimensions[2].hidden = True
    book.save(saved := io.BytesIO())
    bank = read_bank(saved.getvalue())
    assert ([each.text for each in bank.questions], bank.skipped) == (["New?"], ("row 2: it is hidden",))


@pytest.mark.parametrize(
    "cell",
    [
        """['A loss, at once', "Ann's turn"]""",
        """["A loss, at once","Ann\\u0027s turn"]""",
        """['A loss, at once' 'Ann&#039;s turn']""",
        """c("A loss, at once", "Ann's turn")""",
        "<ul><li>A loss, at once</li><li>Ann&apos;s turn</li></ul>",
    ],
)
def test_a_programs_lists_and_markup_give_clean_choices(cell):
    quoted = cell.replace('"', '""')
    (only,) = read(f'question,correct_answer,incorrect_answers\nWhat is a &quot;<b>bye</b>&quot;?,A win,"{quoted}"')
    assert (only.text, set(only.choices)) == ('What is a "bye"?', {"A win", "A loss, at once", "Ann's turn"})


def test_markup_that_is_asked_about_stays():
    bank = read("question,answer\nWhich tag is bold?,<b>\nHow is & escaped?,&amp;")
    assert [each.answers for each in bank] == [("<b>",), ("&amp;",)]


def test_a_cell_that_could_mean_two_things_says_which_was_taken():
    bank = read_bank(b"question,answer\nIts name?,cube; token\nName the two roles.,Doctor; Patient\nWho?,Al | Bo")
    assert [each.answers for each in bank.questions] == [("cube", "token"), ("Doctor; Patient",), ("Al", "Bo")]
    assert [re.findall(r"^row \d|put \S+", each) for each in bank.remarks] == [
        ["row 2", "put commas"],
        ["row 3", "put |"],
    ]


def test_a_letter_is_yes_or_no_only_where_that_is_asked():
    assert Question("May you pass?", ("N",)).accepts("no") and Question("Ink is wet.", ("True",)).accepts("t")
    assert not Question("What is nitrogen's symbol?", ("N",)).accepts("No")


def test_capitals_count_in_a_symbol():
    question = Question("What is cobalt's symbol?", ("Co",))
    assert [reply for reply in ("Co", "co", "CO") if question.accepts(reply)] == ["Co", "co"]


@pytest.mark.parametrize(("last", "is_told"), [("2", True), ("3", False)])
def test_positions_that_could_count_from_0_are_told(last, is_told):
    bank = read_bank(f"question,choices,answer\nWho?,Al|Bo|Cy,1\nWho else?,Di|Ed|Flo,{last}".encode())
    assert bank.questions[0].answers == ("Al",)
    assert any("if they count from 0" in remark for remark in bank.remarks) == is_told
