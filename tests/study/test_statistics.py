import numpy as np
import pytest
from scipy import stats as scipy_stats

from ai_inkblot.study import stats
from ai_inkblot.study.people.agreement import Guesses, People
from ai_inkblot.study.people.naming import naming
from ai_inkblot.study.people.responses import Response
from tests.study.studies import LABELS, rows, study

ANIMALS = ["ant", "bat", "cat", "dog", "eel", "fox", "gnu"]
NAMES = [*ANIMALS, "zorb"]


def answers_of(said):
    """`said` holds each image's answers, as "name" or "participant:name"."""
    return [
        Response(line, answer.rpartition(":")[0], image, answer, answer.rpartition(":")[2])
        for image, some in said.items()
        for line, answer in enumerate(some.split())
    ]


def people_of(said, labels=ANIMALS):
    return People(answers_of(said), list(said), NAMES, labels, frozenset(said), seed=0)


def guesses_of(said, scores):
    own = [scores[row, NAMES.index(name)] for row, some in enumerate(said.values()) for name in sorted({*some.split()})]
    return Guesses(np.argsort(-scores[:, : len(ANIMALS)])[:, :5], np.array(own), scores, scores[:, 0])


def test_naming_agreement_of_a_worked_example():
    found = naming(answers_of({"a": "bat " * 5 + "moth " * 3 + "owl fox"}))
    assert (found.answers, found.names, found.commonest[0], found.name_agreement) == (10, 4, ("bat", 5), 0.5)
    assert found.pair_agreement == pytest.approx((10 + 3) / 45)
    assert found.entropy == pytest.approx(scipy_stats.entropy([5, 3, 1, 1], base=2))


@pytest.mark.parametrize("people", [2, 3, 20])
def test_pair_agreement_does_not_drift_when_each_person_gives_several_answers(people):
    said = {"a": " ".join(f"p{n}:bat p{n}:moth" for n in range(people))}
    assert naming(answers_of(said)).pair_agreement == 0.5


def test_one_person_neither_agrees_nor_disagrees():
    said = {"a": "p:ant p:bat", "b": "p:ant q:ant", "c": "p:ant p:bat q:ant", "d": "p:cat p:cat p:cat q:dog"}
    found = [naming(answers_of({image: some})).pair_agreement for image, some in said.items()]
    assert found == pytest.approx([np.nan, 1, 0.5, 0], nan_ok=True)
    guesses = Guesses(None, None, None, entropy=np.array([0.0, 1, 2, 3]))
    assert people_of(said).ambiguity(guesses, 100)[:2] == pytest.approx((3, 1))


def test_a_model_and_its_baselines_in_a_worked_example():
    said = {"a": "ant ant ant bat zorb", "b": "bat bat gnu", "c": "bat gnu gnu gnu"}
    ranks = np.array([[7, 6, 5, 4, 3, 2, 1, 0], [1, 7, 6, 5, 4, 3, 2, 0], [7, 1, 2, 3, 4, 5, 6, 0]], float)
    people, guesses = people_of(said), guesses_of(said, ranks)
    model, shuffled = people.model(guesses), people.shuffled(guesses)
    assert people.coverage == pytest.approx(11 / 12)
    assert model["top_1"] == pytest.approx([3 / 4, 2 / 3, 0])
    assert model["top_5"] == pytest.approx([1, 2 / 3, 3 / 4])
    assert model["commonest_in_top_5"] == pytest.approx([1, 1, 1])
    assert shuffled["top_1"] == pytest.approx([(1 / 4 + 3 / 4) / 2, 0, (0 + 1 / 4) / 2])
    # Without a, gnu leads; without b, the three tie; without c, ant and bat do.
    assert people.blind["top_1"][0] == 0
    assert people.blind["top_5"][1:] == pytest.approx([1, 1])


def test_picking_out_is_the_mann_whitney_share():
    random = np.random.default_rng(1)
    said = {str(image): " ".join(random.choice(NAMES, 6)) for image in range(12)}
    scores = random.integers(5, size=(12, len(NAMES))).astype(float)

    def share(image, name):
        column = scores[:, NAMES.index(name)]
        return scipy_stats.mannwhitneyu(column[[image]], np.delete(column, image)).statistic / 11

    expected = [np.mean([share(int(image), name) for name in some.split()]) for image, some in said.items()]
    assert people_of(said).model(guesses_of(said, scores))["pick_out"] == pytest.approx(expected)


def test_the_ceiling_of_worked_examples():
    unanimous, _ = people_of({"a": "ant ant ant ant", "b": "bat bat"}).ceiling
    assert all(values == pytest.approx([1, 1]) for values in unanimous.values())
    # Of three splits of ant ant bat bat, one gives no hit and two give half.
    assert people_of({"a": "ant ant bat bat", "b": "cat cat"}).ceiling[0]["top_1"][0] == pytest.approx(1 / 3, abs=0.08)


def test_a_participant_is_never_in_both_halves():
    by_image, _ = people_of({"a": "p:ant p:ant q:bat q:bat", "b": "p:cat q:dog"}).ceiling
    assert by_image["top_1"] == pytest.approx([0, 0])
    assert people_of({"a": "p:ant p:bat", "b": "p:cat"}).ceiling == ({}, None)


def test_intervals_and_correlations_match_scipy():
    random = np.random.default_rng(2)
    x = random.beta(2, 3, size=200)
    y = x + random.normal(0, 0.3, size=200)
    expected = scipy_stats.ttest_1samp(x, 0).confidence_interval()
    assert stats.mean(np.append(x, np.nan), np.arange(201)) == pytest.approx((200, x.mean(), *expected), abs=0.002)
    expected = scipy_stats.pearsonr(*scipy_stats.rankdata([x, y], axis=-1))
    found = stats.correlation(x, y, np.arange(200), 2000, 0)
    assert found.estimate == pytest.approx(expected.statistic)
    assert found[2:] == pytest.approx(tuple(expected.confidence_interval()), abs=0.015)


def test_a_studys_agreement_follows_from_its_scores(blot_folder, small_model, tmp_path, monkeypatch):
    monkeypatch.setattr("ai_inkblot.study.plan._SIGHTS_AT_ONCE", 4)
    random, labels = np.random.default_rng(3), LABELS[:7]
    said = {f"{image:02}.png": list(random.choice(labels, 4 + image)) for image in (4, 0, 5, 1, 3)}
    lines = [f"{image},A {name}" for image, names in said.items() for name in names]
    (tmp_path / "said.csv").write_text("\n".join(["image,response", *lines, "nowhere.png,<owl>"]))
    options = {"models": small_model, "labels": "responses", "rotations": [0, 90], "prompts": ["{}", "some {}"]}
    done = study(blot_folder, tmp_path / "out", responses=tmp_path / "said.csv", **options)

    def chosen(table):
        return [
            row for row in rows(done.files[table]) if (row["condition"], row["prompt"]) == ("rotated 90", "some {}")
        ]

    score = {(row["image"], row["label"]): float(row["score"]) for row in chosen("scores.csv")}
    summary = {row["image"]: row for row in chosen("summary.csv")}
    found = {
        row["measure"]: float(row["estimate"]) for row in chosen("people-agreement.csv") if row["source"] == "model"
    }
    beats = [[score[i, n] > score[other, n] for n in said[i] for other in said if other != i] for i in said]
    spread = [1 - naming(answers_of({"a": " ".join(names)})).pair_agreement for names in said.values()]
    assert found["top_1"] == pytest.approx(
        np.mean([np.mean(np.array(said[i]) == summary[i]["top"]) for i in said]), 1e-5
    )
    assert found["pick_out"] == pytest.approx(np.mean(list(map(np.mean, beats))), 1e-5)
    entropies = [float(summary[image]["entropy"]) for image in said]
    assert found["ambiguity"] == pytest.approx(scipy_stats.spearmanr(entropies, spread).statistic, abs=1e-5)
    assert [row["answers"] for row in rows(done.files["people.csv"])] == ["4", "5", "0", "7", "8", "9"]
    page = done.files["report.html"].read_text(encoding="utf-8")
    assert all(text in page for text in ("nowhere.png", "Ceiling: other people", "Baseline: a guess"))


def test_models_are_not_said_to_share_a_top_5_of_five_labels(blot_folder, small_model, tmp_path):
    done = study(blot_folder, tmp_path, models=["InkCLIP", small_model], labels=LABELS[:5], look="plain")
    assert [row["measure"] for row in rows(done.files["model-agreement.csv"])] == ["same_top", "rank_correlation"]
