import csv
import datetime
import io
import random
import zipfile

import numpy as np
import openpyxl
import pytest

from ai_inkblot.errors import InkblotError
from ai_inkblot.files.csv_writer import write_csv, write_rows
from ai_inkblot.files.decoding import decoded, decoding
from ai_inkblot.files.numbers import plain_numbers
from ai_inkblot.files.sheets import read_sheet

COLUMNS = {"image": ["image", "file name"], "response": ["response", "answer"], "who": ["participant", "id"]}
TABLE = "image,response\nA.png,Crème brûlée\nB.png,“Moth”\n"
PAIRS = [("A.png", "Crème brûlée"), ("B.png", "“Moth”")]


def read(content, most_bytes=100_000):
    data = content.encode() if isinstance(content, str) else content
    return read_sheet(data, COLUMNS, required=["image", "response"], most_bytes=most_bytes, name="f")


def pairs(content):
    return [(row["image"], row["response"]) for row in read(content).rows]


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


SAVED = {
    **{code: TABLE.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    **{f"separator {mark!r}": TABLE.replace(",", mark) for mark in (";", "\t", "|", " , ")},
    **{f"ending {end!r}": TABLE.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", ",,\n")},
    "sep line": "sep=:\r\n" + TABLE.replace(",", ":"),
    "titles": 'Responses\n"Study 2, wave 1\nImage,all\n,\n' + TABLE,
    "repeated header": TABLE.replace("B.png", " ,\n\ufeffimage,response\nB.png"),
    "spellings": TABLE.replace("image,response", " FILE_NAME ,Answer (free text)"),
    "control codes": TABLE.replace("Moth", "\x1b[31mMo\0th\u202e\x07").replace(" ", "\xa0 "),
    "markdown": "```\n| image | response |\n|---|:---|\n| A.png | Crème brûlée |\n| B.png | “Moth” |\n```",
    "qualtrics": TABLE.replace("A.png", 'Which?,What?\n"{""ImportId"":""Q1""}",x\nA.png'),
    "xlsx": workbook(data=[["Study"], [], ["image", "response"], *PAIRS]),
    "later sheet": workbook(notes=[["Hello"]], blank=[["image", "response"]], data=[["image", "response"], *PAIRS]),
    "hidden sheet": workbook(
        lambda book: setattr(book["old"], "sheet_state", "hidden"),
        data=[["image", "response"], *PAIRS],
        old=[["image", "response", "id"], ["x", "y", 1]],
    ),
    "open sheet": workbook(
        lambda book: setattr(book, "active", 1),
        old=[["image", "response"], ["x", "y"]],
        data=[["image", "response"], *PAIRS],
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(how):
    assert pairs(SAVED[how]) == PAIRS


def test_rows_know_the_line_that_they_start_on(tmp_path):
    (path := tmp_path / "r.csv").write_text('sep=;\nTitle\nimage;response\n\na;"bat\r\nmoth"\nb;x, y\n', newline="")
    rows = read_sheet(path, COLUMNS, most_bytes=1000).rows
    assert [(row.where, row["response"]) for row in rows] == [
        (f"{path} line 5", "bat\nmoth"),
        (f"{path} row 6", "x, y"),
    ]
    assert [row.line for row in read(SAVED["xlsx"]).rows] == [4, 5]


def test_the_best_spelling_wins_and_numbered_columns_are_gathered():
    sheet = read("id,Participant,image,Answer 1,notes,Answer 2,Answer 3\n7,Ann,a,bat,,,moth\n8,,b")
    assert sheet.columns == ("who", "who", "image", "response", "", "response", "response")
    assert [(row["who"], row.all("response")) for row in sheet.rows] == [("Ann", ["bat", "moth"]), ("", [])]


def test_a_file_with_no_header_gives_every_row_and_line():
    sheet = read_sheet(b'"Big bat\n\nimage\nsalt, pepper\n', COLUMNS, most_bytes=100)
    assert sheet.header == ()
    assert [row.cells for row in sheet.rows] == [('"Big bat',), ("image",), ("salt", "pepper")]
    assert sheet.lines() == [(1, '"Big bat'), (3, "image"), (4, "salt, pepper")]
    assert read(workbook(a=[], b=[["bat"], [], ["moth"]])).lines() == [(1, "bat"), (3, "moth")]
    assert read("").rows == []
    assert [row.line for row in read('a","\n' * 5000).rows] == list(range(1, 5001))


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (-0.00001, "General", "-0.00001"),
        (True, "General", "TRUE"),
        (7, "000", "007"),
        (2.5, "0.00", "2.50"),
        (2.5, "0", "3"),
        (0.25, "0%", "25%"),
        (1200, "#,##0", "1200"),
        (5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "$5.00"),
        (datetime.date(2024, 2, 1), "dd/mm/yyyy", "01/02/2024"),
        (-1200.5, "[$€-407]#,##0.00", "-€1200.50"),
        (1.005, "0.00", "1.01"),
        (2.5, "0.0##", "2.5"),
        (2.0, "#.##", "2"),
        (0.1255, "0.0%", "12.6%"),
        (-1.5, "# ?/?", "-1 1/2"),
        (3, '0.0 "kg"', "3.0 kg"),
        (datetime.date(2024, 2, 1), "d-mmm-yy", "1-Feb-24"),
        (datetime.date(2024, 2, 1), r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", "Thursday, February 01, 2024"),
        (datetime.date(2024, 2, 4), 'ddd "the" d"th of" mmmm;@', "Sun the 4th of February"),
        (datetime.datetime(2024, 2, 1, 9, 30), "mmm d yyyy h:mm AM/PM", "Feb 1 2024 9:30 AM"),
        (datetime.time(9, 30), "h:mm", "9:30"),
        (datetime.date(2024, 2, 1), "mm-dd-yy", "2024-02-01"),
        (datetime.date(2027, 1, 2), "m/d", "1/2"),
        (datetime.date(2027, 3, 4), r'[$-C0A]d\ "de"\ mmmm\ "de"\ yyyy;@', "4 de marzo de 2027"),
        (datetime.date(2027, 3, 4), "[$-de-DE]dddd, d. mmmm", "Donnerstag, 4. März"),
        (datetime.date(2027, 3, 4), "[$-415]d mmmm yyyy", "2027-03-04"),
        (datetime.date(2027, 3, 4), 'yyyy"年"m"月"d"日"', "2027年3月4日"),
        (datetime.timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
        (datetime.time(0, 1, 2, 500_000), "m:ss.0", "1:02.5"),
        (5550199, "000-0000", "555-0199"),
        (0.0001, "0.00E+00", "1.00E-04"),
        (0.5, "# ?/4", "2/4"),
        (1.5, "?/?", "3/2"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (5, "#,##0.00\\ [$€-407]", "5.00 €"),
        (4, '"Rule "General', "Rule 4"),
        (1200, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$1200"),
        ("=1+1", "General", "#NOT CALCULATED"),
    ],
)
def test_a_workbook_cell_is_the_text_that_was_shown(value, number_format, shown):
    rows = [["image", "response"], ["a", value]]
    assert pairs(workbook(lambda book: setattr(book["s"]["B2"], "number_format", number_format), s=rows)) == [
        ("a", shown)
    ]


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


REFUSED = {
    "old Excel": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "a PDF": b"%PDF-1.7",
    "a web page": b"\n<HTML><table>",
    "not text": random.Random(0).randbytes(3000),
    "not an xlsx workbook": zipped("content.xml", "<a/>"),
    "a zip archive, so unzip it": zipped("survey.csv", "image,response"),
    "damaged": SAVED["xlsx"][:2000],
    "is over 0.1 MB": b"a\n" * 60_000,
    "unpacks": zipped("xl/sharedStrings.xml", " " * 5_000_000),
    "unpacks to a table of over 0.1 MB": workbook(s=[["x" * 30_000]] * 5),
    "line 2 has a quotation mark": 'image,response\na,"bat\nb,moth\n',
    "line 3 has a quotation mark": 'image,response\na,b\nc,"bat\nd,moth\ne,"owl" or so\n',
    "no column headed response": "image,participant\na,1\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unreadable_file_is_refused_with_its_cause(cause):
    with pytest.raises(InkblotError, match=f"^f .*{cause}|^f {cause}"):
        read(REFUSED[cause])


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InkblotError, match="Cannot read"):
        read_sheet(tmp_path / "absent.csv", most_bytes=10)


def written(*cells):
    write_rows(file := io.StringIO(newline=""), [cells])
    return file.getvalue()


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1", "\0=1", 'a;"=1', "a\n=1"])
def test_no_text_becomes_a_formula_under_any_separator(text):
    for mark in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(written("x", text)), delimiter=mark) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_numbers_and_plain_text_are_written_as_they_are():
    numbers = written(-3, -0.5, np.float32(-0.25), np.float64(-1e-7), np.int64(-2), "-1.50", None, float("nan"), True)
    assert numbers == "-3,-0.5,-0.25,-1e-07,-2,-1.50,,,True\n"
    assert written("yo-yo", "a, b", "é") == 'yo-yo,"a, b",é\n'


def test_a_table_appears_whole_or_not_at_all(tmp_path):
    def failing():
        yield ["b"]
        raise KeyboardInterrupt

    write_csv(tmp_path / "t.csv", ["name"], iter([["a"]]))
    with pytest.raises(KeyboardInterrupt):
        write_csv(tmp_path / "t.csv", ["name"], failing())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["name\na\n"]
    with pytest.raises(InkblotError, match="Cannot write"):
        write_csv(tmp_path / "absent" / "t.csv", ["name"], [])


def test_a_cell_that_is_merged_downwards_is_in_each_of_its_rows():
    def merge(book):
        for cells in ("A1:B2", "A4:A6", "B8:B9", "A10:A1000"):
            book["s"].merged_cells.add(cells)

    answers = [["a", "bat"], [None, "moth"], [], [None, "owl"], ["b", "crab"], ["c"], ["d", "elk"]]
    data = workbook(merge, s=[["Pilot"], [], ["image", "response"], *answers])
    assert pairs(data) == [("a", "bat"), ("a", "moth"), ("", "owl"), ("b", "crab"), ("c", "crab"), ("d", "elk")]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1251", ["летучая мышь", "бабочка", "два медведя"]), ("shift_jis", ["こうもり", "ちょうちょ", "踊る二人"])],
)
def test_other_alphabets_read_as_typed(encoding, words):
    data = "".join(f"a.png,{word}\r\n" for word in ["response", *words]).encode(encoding)
    assert [row.cells[1] for row in read_sheet(data, most_bytes=999).rows][1:] == words


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1250", "Łódź"), ("cp1252", "déjà"), ("mac-roman", "Renée"), ("cp1254", "Ağrı")]
)
def test_a_guessed_encoding_is_told_with_a_word_and_can_be_overruled(encoding, word, capsys):
    data = f"who,where\nAnn,{word}\n".encode(encoding)
    with decoding(None) as guesses:
        taken = decoded(data, "f.csv").split(",")[-1].strip()
    (guess,) = guesses
    assert f"{guess.readings[0].encoding}, which reads “{taken}”" in guess.remark and "--encoding" in guess.remark
    offered = next(reading.encoding for reading in guess.readings if reading.words == word)
    for stated in (encoding, offered):
        with decoding(stated) as guesses:
            assert decoded(data, "f.csv").endswith(f"{word}\n") and not guesses
    assert not capsys.readouterr().err
    decoded(data, "f.csv")
    assert capsys.readouterr().err.strip() == guess.remark


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("stated", [None, "cp1251"])
def test_unicode_is_certain(encoding, stated):
    with decoding(stated) as guesses:
        assert decoded("é +AOk- ~{".encode(encoding), "f") == "é +AOk- ~{" and not guesses


@pytest.mark.parametrize(
    ("stated", "message"), [("klingon", "no encoding 'klingon'"), ("hex", "no encoding"), ("utf-8", "f line 2 cannot")]
)
def test_an_encoding_that_does_not_fit_is_refused(stated, message):
    with pytest.raises(InkblotError, match=message), decoding(stated):
        decoded(b"word\n\xe9t\xe9", "f")


@pytest.mark.parametrize(
    ("column", "delimiter", "plain", "is_remarked"),
    [
        ("1,250|900|n/a", ",", "1250|900|n/a", True),
        ("1,250|2", ",", "1.250|2", True),
        ("1,250|0,5", ",", "1.250|0.5", False),
        ("1,250|1,000,000", ";", "1250|1000000", False),
        ("1.250|900", ";", "1250|900", True),
        ("1.250|900", ",", "1.250|900", False),
        ("1.250|2.500,5", ",", "1250|2500.5", False),
        ("1,250|2,500|999", ";", "1.250|2.500|999", True),
        ("1 250|1'250.5|1.25e+03|4,0E0|−3|.5", ",", "1250|1250.5|1250|4.0|-3|0.5", False),
    ],
)
def test_a_columns_numbers_are_read_together(column, delimiter, plain, is_remarked):
    cells, remark = plain_numbers(column.split("|"), delimiter)
    assert ("|".join(cells), bool(remark)) == (plain, is_remarked)
