import numpy as np
import pypdfium2 as pdfium
import pytest

from ai_inkblot.cards import CATEGORIES, Card, blot_face, draw_face, load_deck
from ai_inkblot.cards.printing import print_deck
from ai_inkblot.errors import InkblotError

MM = 72 / 25.4
# Every back differs, so one behind the wrong blot is noticed. They fill a sheet and part of a row.
CARDS = [Card(blot_face(seed), category) for seed, category in enumerate(CATEGORIES[:14])]


def printed(folder, cards=CARDS, **options):
    sheets = print_deck(cards, folder / "deck.pdf", **options)
    pages = list(pdfium.PdfDocument((folder / "deck.pdf").read_bytes()))
    assert len(pages) == 2 * sheets
    return pages


def objects(page, kind):
    return list(page.get_objects([kind]))


def pictures(page):
    return objects(page, pdfium.raw.FPDF_PAGEOBJ_IMAGE)


def text_of(page, box=()):
    return " ".join(page.get_textpage().get_text_bounded(*box).split())


def behind(box, page, flip):
    (left, bottom, right, top), (width, height) = box, page.get_size()
    return (
        (width - right, bottom, width - left, top) if flip == "long" else (left, height - top, right, height - bottom)
    )


def frames(page):
    boxes = [path.get_bounds() for path in objects(page, pdfium.raw.FPDF_PAGEOBJ_PATH)]
    return np.array(boxes).reshape(-1, 2, 2).mean(1)


@pytest.mark.parametrize(
    ("paper", "size", "flip"),
    [("a4", (210, 297), "long"), ("letter", (215.9, 279.4), "long"), ("a4", (210, 297), "short")],
)
def test_each_blot_has_its_own_category_behind_it(tmp_path, paper, size, flip):
    pages = printed(tmp_path, paper=paper, flip=flip)
    assert np.allclose([page.get_size() for page in pages], np.array(size) * MM, atol=0.01)
    faces = np.array([draw_face(card.face, 32) for card in CARDS], float)
    found = []
    for front, back in zip(pages[2:-4:2], pages[3:-4:2], strict=True):
        for picture in pictures(front):
            seen = np.array(picture.get_bitmap().to_pil().convert("L").resize((32, 32)), float)
            found.append(CARDS[abs(faces - seen).sum((1, 2)).argmin()])
            box = np.reshape(behind(picture.get_bounds(), back, flip), (2, 2))
            assert np.allclose(box[1] - box[0], 63.5 * MM, atol=0.01)
            assert text_of(back, box.ravel()).count(found[-1].category) == 4
            assert abs(frames(back) - box.mean(0)).max(1).min() < 0.05 * MM
    assert found == CARDS


def test_cut_marks_lie_in_line_with_the_edges_of_the_cards(tmp_path):
    page = printed(tmp_path, paper="letter")[2]
    is_ink = page.render(scale=4, grayscale=True).to_numpy().squeeze()[::-1] < 160
    boxes = np.rint(np.array([picture.get_bounds() for picture in pictures(page)]) * 4).astype(int)
    outside = round(3 * MM * 4)
    for left, bottom, right, top in boxes:
        assert all(is_ink[boxes[:, 3].max() + outside, x - 2 : x + 2].any() for x in (left, right))
        assert all(is_ink[y - 2 : y + 2, boxes[:, 0].min() - outside].any() for y in (bottom, top))


def test_backs_can_be_shifted_for_a_printer_that_drifts(tmp_path):
    plain = frames(printed(tmp_path, CARDS[:1])[3])
    shifted = frames(printed(tmp_path, CARDS[:1], shift_backs=(1.5, -1), overwrite=True)[3])
    assert np.allclose(shifted - plain, [1.5 * MM, -MM], atol=0.01)


def test_the_whole_game_is_in_one_small_file(tmp_path):
    rules, _, *cards, tokens, token_backs, slips, slip_backs = printed(tmp_path, load_deck(), paper="letter")
    assert sum(len(pictures(page)) for page in cards) == 100
    assert all(words in text_of(rules) for words in ("Chris Backe", "cut-throat", "10 points", "psychological claim"))
    assert "I know it!" in text_of(tokens) and "I know it!" in text_of(token_backs)
    assert "my guess" in text_of(slips) and not text_of(slip_backs)
    assert (tmp_path / "deck.pdf").stat().st_size < 8_000_000


def test_a_file_is_not_replaced_unasked(tmp_path):
    (tmp_path / "deck.pdf").write_text("mine")
    with pytest.raises(InkblotError, match="--overwrite"):
        printed(tmp_path)
    assert (tmp_path / "deck.pdf").read_text() == "mine"


@pytest.mark.parametrize(
    "options",
    [{"paper": "a3"}, {"flip": "up"}, {"card_mm": 200}, {"card_mm": np.nan}, {"shift_backs": (9, 0)}, {"cards": []}],
)
def test_an_impossible_layout_is_refused(tmp_path, options):
    with pytest.raises(InkblotError):
        printed(tmp_path, **options)
    assert not list(tmp_path.iterdir())
