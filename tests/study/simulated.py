"""Simulated studies whose true effects are known. benchmarks/effects.py runs many more of them than the tests do."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import special

from ai_inkblot.files.csv_writer import write_csv
from ai_inkblot.study import stats
from ai_inkblot.study.effects.curves import balance_of
from ai_inkblot.study.effects.factors import Sample, factor_of
from ai_inkblot.study.effects.model import JointModel
from ai_inkblot.study.people.agreement import Guesses, People
from ai_inkblot.study.people.consensus import agreement_pulls, entropy_pulls
from ai_inkblot.study.people.naming import agreement_in
from ai_inkblot.study.people.trials import Response, Trial
from ai_inkblot.study.seeing.conditions import Condition

EFFECT = 0.15


class Design(NamedTuple):
    """`real` changes the outcome by EFFECT a unit, and `null` does not. `lean` is what else moves a row's outcome."""

    figure: np.ndarray
    person: np.ndarray
    real: np.ndarray
    null: np.ndarray
    lean: np.ndarray | float = 0
    scale: float = 1  # What the whole outcome is multiplied by.


def crossed(random, figures, people):
    """Everyone sees each figure in 2 by 3 forms."""
    return Design(*np.indices((figures, people, 2, 3)).reshape(4, -1))


def between(random, figures, people):
    """One factor differs between figures, and the other between people."""
    figure, person = np.indices((figures, people)).reshape(2, -1)
    return Design(figure, person, figure % 2, person % 2)


def one_form(random, figures, people):
    """Each person sees one of a figure's four forms."""
    figure, person = np.indices((figures, people)).reshape(2, -1)
    form = (figure + person) % 4
    return Design(figure, person, form % 2, form // 2)


def unbalanced(random, figures, people):
    """People who lean towards the outcome see more of the lower level, so raw means have the wrong sign."""
    figure, person, real, null = np.indices((figures, people, 2, 2)).reshape(4, -1)
    is_seen = random.random(len(figure)) < np.where(real == person % 2, 0.95, 0.2)
    return Design(*(each[is_seen] for each in (figure, person, real, null, 0.15 - 0.3 * (person % 2))))


def confounded(random, figures, people):
    """Two measures of each figure's two forms, correlated at about 0.9."""
    figure, person, form = np.indices((figures, people, 2)).reshape(3, -1)
    real = random.random((figures, 2))
    null = real + random.normal(0, 0.14, real.shape)
    return Design(figure, person, real[figure, form], null[figure, form])


def confounded_between(random, figures, people):
    """The same, with one form of each figure."""
    figure, person = np.indices((figures, people)).reshape(2, -1)
    real = random.random(figures)
    return Design(figure, person, real[figure], (real + random.normal(0, 0.14, figures))[figure])


def rare(random, figures, people):
    """As `crossed`, with an outcome that comes in one trial of twenty."""
    return crossed(random, figures, people)._replace(scale=0.1)


DESIGNS = crossed, between, one_form, unbalanced, confounded, confounded_between, rare


def model_of(design):
    sample = Sample((design.figure, design.person)).only(np.ones(len(design.figure), bool))
    cells = {"real": design.real, "null": design.null}
    return JointModel([factor_of(name, list(map(str, cells[name])), sample) for name in cells], sample)


def outcome_of(random, design, is_share):
    """Figures and people differ in their level, and in how each factor and the interaction act on them."""
    real, null = ((x - x.mean()) / np.ptp(x) for x in (design.real, design.null))
    chance = 0.5 + EFFECT * (design.real - design.real.mean()) + design.lean
    for unit in (design.figure, design.person):
        own = random.normal(0, 0.05, (4, unit.max() + 1))[:, unit]
        chance = chance + own[0] + own[1] * real + own[2] * null + own[3] * real * null
    chance = chance * design.scale
    return (
        (random.random(len(chance)) < chance).astype(float) if is_share else chance + random.normal(0, 0.1, len(chance))
    )


def simulate(make_design, figures, people, designs, runs, seed=0):
    """Lists by name: the `error` of the real effect, and whether each interval held or each test rejected.

    Half of the outcomes are yes or no, and half are continuous, where figures and people are most of the noise.
    """
    random, found = np.random.default_rng([seed, figures, people]), defaultdict(list)
    for _ in range(designs):
        model = model_of(design := make_design(random, figures, people))
        for run in range(runs):
            fit = model.fit(outcome_of(random, design, is_share=run % 2))
            for term in model.estimable:
                for contrast in term.contrasts:
                    value, truth = fit.effect(term, contrast), 0
                    if term.name == "real":
                        truth = EFFECT * (
                            float(contrast.level) - float(contrast.reference) if contrast.reference else 1
                        )
                        truth *= design.scale
                        found["error"].append(value.estimate - truth)
                    if np.isfinite(value.se):
                        found[f"held: {term.name}"].append(value.interval[0] <= truth <= value.interval[1])
                if np.isfinite(p := fit.overall(term).p):
                    found[f"rejected: {term.name}"].append(p < 0.05)
            for point in model.terms[0].points:
                truth = 0.5 + EFFECT * (float(point.levels[0]) - design.real.mean()) + np.mean(design.lean)
                low, high = fit.mean(model.terms[0], point).interval
                found["held: means"] += [low <= truth * design.scale <= high] if np.isfinite(low) else []
    return found


def simulate_peers(figures, runs, seed=0):
    """Whether a null was rejected: 18 people and 6 agree equally well among themselves, each with their own words."""
    random, found = np.random.default_rng([seed, figures]), defaultdict(list)
    figure, person = np.indices((figures, 24)).reshape(2, -1)
    site, sample = (person >= 18).astype(int), Sample((figure, person))
    model, peers = JointModel([factor_of("site", list(map(str, site)), sample)], sample), 2 * figure + site
    for _ in range(runs):
        habits = random.dirichlet(np.full(8, 0.4), 2 * figures).cumsum(axis=1)
        names = (random.random((len(peers), 1)) > habits[peers]).sum(axis=1)
        said = [Response(0, f"p{p}", "", "", str(name)) for p, name in zip(person, names, strict=True)]
        trials = [Trial("", 0, answer.participant, "", "", Condition(), answers=(answer,)) for answer in said]
        agreement, entropy = agreement_pulls(agreement_in(trials, peers), peers), entropy_pulls(trials, peers)[0]
        for name, values in (("agreement", agreement), ("entropy", entropy)):
            found[name].append(model.fit(values).overall(model.terms[0]).p < 0.05)
    return found


def agreement_study(random, figures, forms, skill):
    """Twelve people name each image, with favourite names, and a model knows their habits as far as its `skill`."""
    names, images = [f"name {n:02}" for n in range(30)], list(map(str, range(figures * forms)))
    figure = np.arange(figures).repeat(forms)
    habits = random.normal(size=(figures, 30))[figure] + random.normal(0, 0.5, (len(images), 30))
    habits *= random.uniform(0.5, 2.5, (figures, 1))[figure]
    chances = special.softmax(habits - np.log(np.arange(1, 31)), axis=1)
    said = np.array([random.choice(30, 12, p=row) for row in chances])
    scores = skill * habits + random.normal(size=(figures, 30))[figure]
    answers = [Response(0, f"p{p}", str(i), "", names[name]) for (i, p), name in np.ndenumerate(said)]
    own = np.concatenate([row[np.unique(some)] for row, some in zip(scores, said, strict=True)])
    entropy = special.entr(special.softmax(scores, axis=1)).sum(axis=1)
    people = People(answers, images, names, names, frozenset(images), 0, figure)
    return people, Guesses(np.argsort(-scores)[:, :5], own, scores, entropy), figure


def agreement_of(random, figures, forms, skill):
    """Each estimate of the model's agreement with people, and of its lead over a baseline, by name."""
    people, guesses, figure = agreement_study(random, figures, forms, skill)
    model = people.model(guesses)
    found = {measure: stats.mean(values, figure) for measure, values in model.items()}
    shuffled = people.shuffled(guesses)
    baselines = {
        "shuffled": (shuffled, people.shuffled_variance(guesses, shuffled)),
        "blind": (people.blind, people.blind_variance),
    }
    for source, (baseline, added) in baselines.items():
        for measure in added:
            found[f"{source} {measure}"] = stats.mean(baseline[measure], figure, added=added[measure])
            lead = stats.difference(model[measure], baseline[measure], figure, added[measure])
            found[f"lead over {source} in {measure}"] = lead
    return found | {"ambiguity": people.ambiguity(guesses, 100)}


def simulate_agreement(figures, forms, skill, runs, seed=0):
    """Whether each interval held the truth. That is the mean of all runs, as a baseline depends on their size."""
    random, found = np.random.default_rng([seed, figures, forms]), defaultdict(list)
    for _ in range(runs):
        for name, value in agreement_of(random, figures, forms, skill).items():
            found[name] += [value] if value else []
    truths = {name: np.mean([value.estimate for value in values]) for name, values in found.items()}
    return {name: [value.low <= truths[name] <= value.high for value in found[name]] for name in found}


def simulate_balance(figures, people, runs, seed=0):
    """People choose along a continuum of 7 steps. Each person, and each figure, has a balance of its own near 0.4."""
    random, found = np.random.default_rng([seed, figures, people]), defaultdict(list)
    figure, person, step = np.indices((figures, people, 7)).reshape(3, -1)
    for _ in range(runs):
        of_figure = random.normal(0, 0.06, figures)[figure] if figures > 1 else 0
        lean = step / 6 - 0.4 - random.normal(0, 0.08, people)[person] - of_figure
        chosen = random.random(len(step)) < special.expit(8 * lean)
        fit = balance_of(step / 6, chosen.astype(float), (figure, person))
        found["error"].append(fit.balance - 0.4)
        found["held"].append(fit.low <= 0.4 <= fit.high)
    return found


def write_null_trials(path, random, figures, people):
    """A trials.csv of the design in docs/study.md. Factors act on each person and figure, but not on average."""
    figure, person, *factors = np.indices((figures, people, 2, 2)).reshape(4, -1)
    factors.append(random.permutation(len(figure)) % 2)
    lean = 0
    for unit in (figure, person):
        own = random.normal(0, 0.6, (4, unit.max() + 1))[:, unit]
        lean = lean + own[0] + sum(slope * (factor - 0.5) for slope, factor in zip(own[1:], factors, strict=True))
    animal = (random.random(len(figure)) < special.expit(lean)).astype(int)
    levels = np.where(factors[0], 1, 0.6), np.where(factors[1], 4, 1), 180 * factors[2]
    header = "figure", "participant", "asked_symmetry", "asked_fragmentation", "rotation", "animal"
    write_csv(path, header, zip(figure, person, *levels, animal, strict=True))


def r_example():
    return re.search(r"```r\n(.*?)```", (Path(__file__).parents[2] / "docs/study.md").read_text("utf-8"), re.DOTALL)[1]
