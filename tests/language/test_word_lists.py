import time

import openpyxl
import pytest

import ai_inkblot
from ai_inkblot.errors import InkblotError
from ai_inkblot.language import Language
from ai_inkblot.language.knowledge import knowledge
from ai_inkblot.language.knowledge.word_lists import read_word_list

TABLE = "name,category,kilos\ncrème brûlée,puddings,0.2\ntrifle,puddings,1.5\n"


def read_rows(path):
    return read_word_list(path, "cp1252").rows


def written(folder, content, name="words.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode("utf-8-sig"),
        TABLE.encode("cp1252"),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace("\n", "\r\n").upper(),
        TABLE.replace(",", ";").replace(".", ","),
        "Our favourites,,\n,,\n" + TABLE + ",,\n",
        'Notes, Kilos, Word, Category\nyum, 0.2, "Crème brûlée", Puddings\n, 1.5, a trifle, puddings',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    rows = read_rows(written(tmp_path, content))
    assert [(row.name, row.categories, row.measures) for row in rows] == [
        ("crème brûlée", ("puddings",), {"kilos": 0.2}),
        ("trifle", ("puddings",), {"kilos": 1.5}),
    ]


def test_a_workbook_is_a_table_too(tmp_path):
    book = openpyxl.Workbook()
    for row in (["My pets"], ["Word", "Kilos"], ["Hamster", 0.125], ["Yak", 1200]):
        book.active.append(row)
    book.active["B4"].number_format = "#,##0"
    book.save(tmp_path / "pets.xlsx")
    rows = read_rows(tmp_path / "pets.xlsx")
    assert [(row.name, row.measures["kilos"]) for row in rows] == [("hamster", 0.125), ("yak", 1200)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no words"),
        ("name,category\n", "no words"),
        (b"PK\x03\x04\x00", "not an xlsx workbook"),
        ("name,kilos\nyak,heavy", "line 2 has kilos 'heavy'"),
        ('name,kilos\nyak,"1,200"', "reads two ways"),
        ("name,category\n,pets", "line 2 has no name"),
        ("name,category\nyak,pets,cattle", "more cells than the header"),
        ("yak,pets\nemu,pets", "no header"),
        ("cat,dog,fox\nowl,bat,elk\nant", "if each is a category.*else add a first line"),
        ("Film,Year\nJaws,1975\nAlien,1979", "no header"),
        ("category,kilos\npets,2", "no column headed name"),
        ("name;kilos\nyak;1.200", "reads two ways"),
        ("yak\n" * 2001, "at most 2000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_an_unreadable_list_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InkblotError, match=cause):
        read_rows(written(tmp_path, content))


@pytest.mark.parametrize(
    ("content", "cause"),
    [("name,yes\nyak,wigns", "unknown fact 'wigns'"), ("name,kind_of\nzib,zob\nzob,zib", "a kind of itself")],
)
def test_a_list_that_makes_no_sense_is_refused_with_its_cause(load_offline, tmp_path, content, cause):
    with pytest.raises(InkblotError, match=cause):
        load_offline(written(tmp_path, content))


def test_a_missing_list_is_refused(load_offline, tmp_path):
    with pytest.raises(InkblotError, match="Cannot read"):
        load_offline(tmp_path / "absent.txt")


def test_a_plain_list_makes_categories_of_known_and_new_words(load_offline, tmp_path):
    lang = load_offline(written(tmp_path, "Sloop\ncanoe\n\nPets:\n- marmoset\n- \x1b[31mowls\n", "my_boats.txt"))
    assert {concept.name for concept in lang.concepts if "my boats" in concept.categories} == {"sloop", "canoe"}
    assert {concept.name for concept in lang.concepts if "pets" in concept.categories} == {"marmoset", "owls"}
    assert "vehicle" in lang.find("canoe").categories
    assert lang.answer("marmoset", "Does it have fur?").yes


def test_a_table_adds_things_and_corrects_facts(load_offline, tmp_path):
    table = "name,kind_of,synonyms,kilos,yes,no\nzorbling,zorb,,,,\nzorb,cat,zorbo,900,wings,tail\nyak,,,,pink,\n"
    lang = load_offline(written(tmp_path, table))
    assert lang.find("zorbos").kinds[0] == "cat"
    assert lang.find("zorbling").kinds[:2] == ("zorb", "cat")
    assert lang.answer("zorbling", "Is it heavy and does it have fur and wings but no tail?").yes
    assert lang.answer("yak", "Is it pink?").yes
    assert not lang.answer("cat", "Does it have wings?").yes


@pytest.mark.parametrize("cell", ["1,200.5", "1.200,5", "1 200,5", "1'200.5", "1200.5"])
def test_a_number_with_thousands_marked(tmp_path, cell):
    assert read_rows(written(tmp_path, f'name,kilos\nyak,"{cell}"'))[0].measures == {"kilos": 1200.5}


def test_a_long_list_is_learned_once_and_as_its_words_would_be_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(knowledge, "_MOST_WORDS_UNCACHED", 2)
    path = written(tmp_path, f"name,kilos\nquokka,\ntrebuchet,9000\nspinnaker,\nzorb {time.time_ns()},")
    said = [], []
    first, again = (Language.load([path], lines.append) for lines in said)
    assert [sum("new words" in line for line in lines) for lines in said] == [1, 0]
    for word in ("quokka", "spinnaker"):
        alone = Language.load([written(tmp_path, word, "one.txt")])
        for question in ("Is it alive?", "Does it have fur?", "Is it man-made?"):
            assert first.answer(word, question) == again.answer(word, question)
            assert first.answer(word, question).yes == alone.answer(word, question).yes
    assert again.answer("trebuchet", "Is it heavier than a car?").yes


def test_too_many_words_are_refused_before_any_model_is_looked_for(tmp_path):
    path = written(tmp_path, "\n".join(f"zorb {number}" for number in range(2001)), "many.txt")
    with pytest.raises(InkblotError, match="at most 2000"):
        ai_inkblot.load("./no such model", words=[path])


@pytest.mark.parametrize(
    "text",
    [
        "Pets,Boats\ncat,sloop\ndog,canoe",
        "My lists\n\npets;boats\ncat;sloop\ndog;canoe",
        "PETS\t\tBOATS\nCat\t\tSloop\nDog\t\tCanoe",
        "pets:,boats:\ncat,sloop\ndog,canoe",
        "Pets: cat, dog\nBoats: sloop, canoe",
        "Pets:\ncat, dog\nBoats:\nsloop, canoe",
        "Pets:\n1. cat\n2. a dog\nBoats:\nsloop\ncanoe",
    ],
)
def test_categories_however_they_are_laid_out(tmp_path, text):
    rows = read_rows(written(tmp_path, text))
    assert [(*row.categories, row.name) for row in rows] == [
        *(("pets", "cat"), ("pets", "dog")),
        *(("boats", "sloop"), ("boats", "canoe")),
    ]


def test_listed_words_stay_as_typed(load_offline, tmp_path):
    films = ["Jaws", "Mission: Impossible", "The Matrix", "Monsters, Inc.", "Alien", "automobile", "churro"]
    lang = load_offline(written(tmp_path, "\n".join(films), "films.txt"))
    assert {each.name for each in lang.concepts if "films" in each.categories} == set(map(str.lower, films))
    assert lang.find("matrix").with_article == "the matrix"
    assert lang.answer("automobile", "Does it have wheels?").yes
    assert lang.closeness("automobile", "a car", "films") == lang.closeness("car", "automobile", "vehicle") == 1
    assert lang.answer("car", "Is it an automobile?").yes


def test_what_is_guessed_or_left_out_is_told(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Word", "Owner"], ["yak", "Al"], ["emu", "Bo"], ["#REF!"], ["Total", 2]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.create_sheet("Boats").append(["sloop"])
    book.save(tmp_path / "pets.xlsx")
    found = read_word_list(tmp_path / "pets.xlsx")
    assert [row.name for row in found.rows] == ["yak"]
    told = ("row 3, hidden", "row 4, a spreadsheet error", "row 5, a total", "(Owner)", "give Boats")
    assert all(text in " ".join(found.remarks) for text in told)


def test_a_guessed_encoding_is_told_before_any_model_is_looked_for(tmp_path):
    path, said = written(tmp_path, "sloop\ndéjà vu".encode("cp1252")), []
    for encoding in (None, "cp1252"):
        with pytest.raises(InkblotError, match="no such model"):
            ai_inkblot.load("./no such model", words=[path], progress=said.append, encoding=encoding)
    assert len(said) == 1 and "encoding was guessed" in said[0]


@pytest.mark.parametrize(
    ("text", "kilos"),
    [
        ('name,kilos\nyak,"1,900.5"\nemu,"2,500"', [1900.5, 2500]),
        ("name;kilos\nyak;1.900,5\nemu;2.500", [1900.5, 2500]),
        ("name;kilos\nyak;0,5\nemu;2,500", [0.5, 2.5]),
        ("name,kilos\nyak,１９．５\nemu,2", [19.5, 2]),
    ],
)
def test_a_columns_other_numbers_settle_one_that_reads_two_ways(tmp_path, text, kilos):
    assert [row.measures["kilos"] for row in read_rows(written(tmp_path, text))] == kilos


def test_a_colon_inside_a_name_is_told(tmp_path):
    found = read_word_list(written(tmp_path, "Rocky\nAlien: Covenant", "films.txt"))
    assert [row.name for row in found.rows] == ["rocky", "alien: covenant"]
    assert "line 2 is taken as one name, “Alien: Covenant”" in found.remarks[0]
