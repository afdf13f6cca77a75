"""Who sees which pictures, in which rotation and order."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mean, pstdev

import pytest
from PIL import Image

from ai_inkblot import InkblotError
from ai_inkblot.study.experiment import write_experiment


def write_forms(folder, figures, forms):
    """Pictures named FIGURE-FORM.png, and a table that says so."""
    folder.mkdir()
    lines = ["image,figure,form"]
    for figure in range(figures):
        for form in range(forms):
            Image.new("L", (8, 8), figure * forms + form).save(folder / f"{figure}-{form}.png")
            lines.append(f"{figure}-{form}.png,f{figure},form {form}")
    (table := folder.parent / "factors.csv").write_text("\n".join(lines))
    return table


@pytest.fixture
def dealt(tmp_path, visit):
    def deal(figures, forms, people=None, **options):
        table = write_forms(tmp_path / "blots", figures, forms)
        design = write_experiment(tmp_path / "blots", tmp_path / "out", factors=table, **options)
        page = visit((tmp_path / "out/index.html").as_uri())
        return design, page.evaluate(f"[...Array({people or 2 * design['balanced_after']}).keys()].map(trialsOf)")

    return deal


def places(lists, *keys):
    found = defaultdict(list)
    for trial in (trial for trials in lists for trial in trials):
        found[tuple(trial[key] for key in keys)].append(trial["trial"])
    return found


def test_no_image_is_always_early_or_late_among_the_first_people(dealt):
    _, lists = dealt(12, 4, people=20, rotations="0,180")
    assert {mean(each) for each in places(lists, "image", "rotation").values()} == {24.5}
    assert all(min(each) <= 12 and max(each) > 36 for each in places(lists, "image").values())
    for people in range(2, 20):
        # Independent shuffles would scatter the mean places by 13.9 / sqrt(people).
        assert pstdev(map(mean, places(lists[:people], "image").values())) < 1.25 * 13.9 / people**0.5
    neighbours = Counter((a["image"], b["image"]) for trials in lists for a, b in pairwise(trials))
    assert max(neighbours.values()) <= 4


@pytest.mark.parametrize(
    ("figures", "forms", "options", "count", "balanced_after"),
    [
        (5, 1, {"rotations": "0,90,180"}, 5, 3),
        (8, 4, {"one_form": True, "rotations": "0,180"}, 8, 8),
        (12, 1, {"per_person": 4, "rotations": "0,180"}, 4, 6),
        (7, 3, {"one_form": True, "per_person": 3, "rotations": "0,180"}, 3, 14),
    ],
)
def test_every_image_comes_equally_often_in_every_rotation(dealt, figures, forms, options, count, balanced_after):
    design, lists = dealt(figures, forms, **options)
    assert design["balanced_after"] == balanced_after
    assert all(len({trial["image"].split("-")[0] for trial in trials}) == len(trials) == count for trials in lists)
    cells = figures * forms * len(design["rotations"])
    for people in range(1, len(lists) + 1):
        times = [len(each) for each in places(lists[:people], "image", "rotation").values()]
        times += [0] * (cells - len(times))
        assert max(times) - min(times) <= (people % balanced_after > 0)
    assert {mean(each) for each in places(lists, "image", "rotation").values()} == {(count + 1) / 2}


def test_each_person_gets_their_share_of_each_form_and_rotation_and_subsets_mix(dealt):
    _, lists = dealt(24, 2, people=24, one_form=True, per_person=8, rotations="0,180")
    for trials in lists:
        assert list(Counter((trial["image"][-5], trial["rotation"]) for trial in trials).values()) == [2] * 4
    assert len({frozenset(trial["image"].split("-")[0] for trial in trials) for trials in lists}) == 12


def test_checks_are_spread_through_the_list(dealt):
    _, lists = dealt(9, 1, people=30, checks=3)
    checks = [[trial["trial"] for trial in trials if "check" in trial] for trials in lists]
    assert [sorted(set(each)) for each in zip(*checks, strict=True)] == [[2, 3, 4], [6, 7, 8], [10, 11, 12]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"one_form": True}, "known to be forms of one figure"),
        ({"per_person": 0}, "--per-person 1 to 4"),
        ({"per_person": 5}, "--per-person 1 to 4"),
        ({"checks": 5}, "give 0 to 4"),
        ({"checks": 1, "allowed_failures": 2}, "allow 0 to 1"),
        ({"exposure": 200}, "seconds"),
        ({"fixation": float("nan")}, "seconds"),
    ],
)
def test_what_cannot_be_dealt_is_refused(options, message, tmp_path):
    write_forms(tmp_path / "blots", 2, 2)
    with pytest.raises(InkblotError, match=message):
        write_experiment(tmp_path / "blots", tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()
