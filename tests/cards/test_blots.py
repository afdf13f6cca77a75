import hashlib
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from ai_inkblot.cards import TEXTURES, make_blot
from ai_inkblot.cards.shapes.medleys import all_motifs
from ai_inkblot.errors import InkblotError

# Mean grey in a 3 x 3 grid. If these move, saved games have lost their pictures: add a generator version instead.
FINGERPRINTS = {
    0: [255, 207, 255, 193, 97, 196, 252, 223, 252],
    1: [215, 247, 216, 183, 212, 182, 222, 168, 222],
    2: [245, 153, 246, 206, 104, 210, 255, 157, 255],
    3: [224, 197, 225, 203, 97, 204, 255, 211, 255],
    4: [223, 250, 223, 211, 163, 212, 246, 148, 246],
    5: [211, 234, 207, 186, 204, 188, 239, 194, 238],
    8: [255, 248, 255, 200, 141, 200, 255, 244, 255],
    9: [238, 254, 237, 193, 194, 188, 252, 228, 252],
    10: [206, 117, 206, 216, 145, 213, 255, 232, 255],
    11: [254, 173, 255, 220, 78, 219, 255, 173, 255],
    13: [232, 254, 232, 165, 164, 163, 255, 237, 255],
    17: [255, 230, 255, 162, 176, 161, 232, 219, 230],
    18: [231, 196, 230, 236, 112, 238, 238, 219, 240],
    19: [242, 191, 244, 228, 86, 226, 226, 126, 226],
    20: [244, 233, 243, 207, 225, 206, 226, 191, 225],
    22: [215, 188, 215, 199, 227, 193, 239, 232, 237],
    23: [245, 224, 244, 175, 125, 168, 250, 199, 250],
    32: [243, 169, 246, 222, 82, 223, 252, 160, 252],
    47: [255, 205, 255, 218, 99, 215, 212, 160, 211],
    49: [227, 244, 227, 205, 124, 206, 254, 197, 254],
}


def levels(image, size=None):
    return np.asarray(image.resize((size, size), Image.Resampling.BOX) if size else image, dtype=float)


@pytest.fixture(scope="module")
def blots():
    return [levels(make_blot(seed, 96)) for seed in range(80)]


@pytest.mark.parametrize("seed", FINGERPRINTS)
def test_a_seed_keeps_its_picture(seed):
    assert levels(make_blot(seed, 192), 3).ravel() == pytest.approx(FINGERPRINTS[seed], abs=2)


def test_a_seed_gives_the_same_pixels_twice():
    assert make_blot(5, 200).tobytes() == make_blot(5, 200).tobytes()


@pytest.mark.parametrize("texture", TEXTURES)
def test_a_seed_is_the_same_picture_at_any_size(texture):
    large = levels(make_blot(7, 528, texture), 44)
    for size in (44, 176, 264):
        assert np.abs(levels(make_blot(7, size, texture), 44) - large).mean() < 2


@pytest.mark.parametrize("size", [1, 45, 193])
def test_any_size_is_a_grey_square(size):
    image = make_blot(-(10**30), size)
    assert (image.mode, image.size) == ("L", (size, size))


def test_blots_are_nearly_but_not_perfectly_mirrored(blots):
    for blot in blots:
        ink = 255 - blot
        assert 0.01 < np.abs(ink - ink[:, ::-1]).sum() / ink.sum() < 0.3


def test_blots_have_ink_and_stay_on_the_card(blots):
    for blot in blots:
        assert 0.05 < (blot < 200).mean() < 0.6
        assert min(blot[[0, -1]].min(), blot[:, [0, -1]].min()) > 230


def test_blots_differ_in_outline(blots):
    shapes = [blot < 200 for blot in blots]
    assert max((one & other).sum() / (one | other).sum() for one, other in combinations(shapes, 2)) < 0.85
    aspects = [shape.any(axis=0).sum() / shape.any(axis=1).sum() for shape in shapes]
    assert min(aspects) < 0.7
    assert max(aspects) > 1.6


def test_textures_differ_on_one_shape():
    assert len(TEXTURES) >= 5
    for one, other in combinations([levels(make_blot(3, 256, texture)) for texture in TEXTURES], 2):
        both, either = (one < 200) & (other < 200), (one < 200) | (other < 200)
        assert both.sum() / either.sum() > 0.8
        assert np.abs(one - other)[both].mean() > 12


@pytest.mark.parametrize(
    ("options", "message"),
    [({"texture": "plaid"}, "one of solid, wash"), ({"size": 0}, "1 to 4096"), ({"size": 10**6}, "1 to 4096")],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(InkblotError, match=message):
        make_blot(1, **options)


def test_a_card_is_drawn_and_read_without_the_slow_imports():
    code = "import sys; from ai_inkblot.cards import *; read_blot(draw_face('ink3:1', 200), 64); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "ai_inkblot.cards" in loaded
    assert not {"scipy", "torch", "pi_heif"} & set(loaded)


MEDLEYS = {
    0: [250, 255, 250, 169, 118, 175, 251, 218, 251],
    1: [242, 250, 242, 210, 124, 208, 253, 236, 253],
    2: [250, 249, 250, 218, 130, 221, 255, 251, 255],
    3: [251, 219, 251, 212, 88, 213, 250, 199, 250],
    5: [219, 221, 216, 204, 155, 207, 252, 220, 252],
    9: [216, 255, 214, 235, 141, 232, 255, 217, 255],
    200: [196, 211, 195, 153, 100, 153, 255, 186, 255],
    210: [212, 255, 207, 164, 159, 166, 255, 223, 255],
    240: [246, 255, 245, 157, 162, 156, 240, 230, 239],
}


@pytest.mark.parametrize("seed", MEDLEYS)
def test_a_seed_of_ink2_keeps_its_picture(seed):
    assert levels(make_blot(seed, 192, generator="ink2"), 3).ravel() == pytest.approx(MEDLEYS[seed], abs=2)


def test_the_motifs_of_ink2_never_change():
    digest = hashlib.sha256(repr([(motif.pose, motif.marks) for motif in all_motifs()]).encode()).hexdigest()
    assert digest[:16] == "11290a46a84709b0"
