"""The generator ink3."""

import hashlib
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from ai_inkblot.cards import CATEGORIES, draw_face, make_blot
from ai_inkblot.cards.blends.layouts import category_of, lay_out
from ai_inkblot.cards.blends.stock import STOCK_FILE, Pose

PINNED = {
    0: [255, 218, 211, 87, 212, 71, 235, 176],
    1: [205, 209, 150, 83, 244, 102, 255, 180],
    2: [255, 252, 205, 107, 158, 160, 242, 250],
    3: [199, 214, 185, 213, 217, 190, 255, 239],
    4: [254, 211, 197, 68, 179, 84, 229, 196],
    7: [254, 138, 252, 116, 255, 176, 255, 168],
    11: [255, 162, 253, 116, 255, 186, 255, 158],
    22: [255, 243, 196, 107, 217, 148, 255, 251],
    33: [252, 222, 180, 134, 147, 157, 234, 161],
    54: [228, 183, 162, 110, 209, 155, 221, 192],
}


def levels(blot):
    return np.asarray(blot.resize((4, 4), Image.Resampling.BOX), float)[:, :2].ravel()


@pytest.mark.parametrize("seed", PINNED)
@pytest.mark.parametrize("size", [192, 640])
def test_a_seed_keeps_its_picture_at_any_size(seed, size):
    assert levels(draw_face(f"ink3:{seed}", size)) == pytest.approx(PINNED[seed], abs=3)


def test_the_stock_never_changes():
    assert hashlib.sha256(STOCK_FILE.read_bytes()).hexdigest()[:16] == "8b50938a09373fb5"


def test_a_blot_is_three_to_five_things_of_one_category_in_every_kind_of_place(mind):
    seen = Counter()
    for seed in range(400):
        groups = lay_out(seed)
        names = {figure.name for group in groups for figure in group.figures}
        assert 3 <= len(names) <= 5
        assert names <= set(mind.concepts(category_of(seed)))
        seen.update(
            [category_of(seed), len(groups), *(figure.pose.name for group in groups for figure in group.figures)]
        )
        seen["white"] += groups[-1].is_white
    assert all(seen[each] for each in (*CATEGORIES, *Pose.__members__, 1, 2, "white"))


@pytest.mark.parametrize("seed", [*range(20), -1, 10**30])
def test_a_blot_is_nearly_mirrored_and_stays_on_the_card(seed):
    ink = np.asarray(make_blot(seed, 192, "solid", generator="ink3")) < 200
    assert 0.05 < ink.mean() < 0.75
    assert 0.85 < (ink & ink[:, ::-1]).sum() / ink.sum() < 1
    assert not ink[[0, -1]].any()
    assert not ink[:, [0, -1]].any()
