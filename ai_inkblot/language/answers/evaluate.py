"""The chance that a meaning is true of each of some things, and how to say what was asked."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike

from ai_inkblot.language.answers.closeness import Closeness
from ai_inkblot.language.answers.guesser import Guesser
from ai_inkblot.language.knowledge.facts import COLOURS, fact_columns
from ai_inkblot.language.knowledge.knowledge import Knowledge
from ai_inkblot.language.knowledge.things import KILOS, LEGS, METRES, SPEED, Floats, Things, bulk, logit, sigmoid
from ai_inkblot.language.knowledge.traits import traits_of
from ai_inkblot.language.questions.letters import spelling_test
from ai_inkblot.language.questions.meanings import (
    Always,
    Both,
    Count,
    Either,
    Exceeds,
    Has,
    Kind,
    Leaf,
    Listed,
    Loose,
    Meaning,
    Not,
    PictureQuestion,
    Resembles,
    Spelling,
)
from ai_inkblot.language.questions.understanding import Understanding
from ai_inkblot.language.questions.wordings import shipped_wordings

Picture = Callable[[PictureQuestion], ArrayLike]
_TWO_WHEELED = dict.fromkeys(("bicycle", "motorcycle", "scooter", "chariot"), 2)
# How many of a part a thing has, if it has any: the fact, the usual number, and the kinds that differ.
PARTS: dict[str, tuple[str, int, dict[str, int]]] = {
    "wheel": ("wheels", 4, {"unicycle": 1, "wheelbarrow": 1, "tricycle": 3, "truck": 6, "train": 16} | _TWO_WHEELED),
    "wing": ("wings", 2, {"butterfly": 4, "moth": 4, "dragonfly": 4, "bee": 4}),
    "arm": ("arms", 2, {"octopus": 8, "starfish": 5}),
    "tentacle": ("tentacles", 8, {"squid": 10, "jellyfish": 20}),
    "eye": ("eyes", 2, {"spider": 8, "cyclops": 1}),
    "head": ("head", 1, {"hydra": 7, "cerberus": 3}),
    "horn": ("horns", 2, {"unicorn": 1, "narwhal": 1, "triceratops": 3}),
    "tail": ("tail", 1, {}),
    "ear": ("ears", 2, {}),
    "hand": ("hands", 2, {}),
}
ASPECTS = {
    "color": COLOURS,
    "shape": (
        "round",
        "long",
        "flat",
        "pointed",
        "rectangular",
        "cylindrical",
        "triangular",
        "star_shaped",
        "coiled",
        "ring_shaped",
    ),
}
_STEEPNESS = {"size": 5.0, "height": 5.0, "length": 5.0, "weight": 2.0, "speed": 3.0, "legs": 2.0}
_SURE = 0.97
_NEAREST_HEARD, _GUESSERS_WEIGHT = 4, 0.3


class Evaluator:
    def __init__(self, knowledge: Knowledge, closeness: Closeness) -> None:
        self._knowledge, self._closeness = knowledge, closeness
        self._covered = cache(self._covered_by_traits)

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self._knowledge, shipped_wordings())

    def chances(self, meaning: Meaning, things: Things, picture: Picture | None = None) -> Floats:
        """Minimum and maximum stand for "and" and "or", so a compound's answer follows from its parts' answers."""
        match meaning:
            case Not(part):
                return 1 - self.chances(part, things, picture)
            case Always(part):
                return self.chances(part, things, picture) ** 2.2
            case Both(parts) | Either(parts):
                each = np.array([self.chances(part, things, picture) for part in parts])
                joined: Floats = each.min(0) if isinstance(meaning, Both) else each.max(0)
                return joined
        chances = np.array(np.broadcast_to(self._leaf(meaning, things, picture), len(things)), np.float64)
        # An even chance would make a question and its negation both "no".
        return np.where(abs(chances - 0.5) < 1e-7, 0.5 - 1e-7, chances)

    def best_guess(self, asked: Understanding, things: Things, picture: Picture | None) -> Floats:
        """For a question that is not known: the guesser's chances, drawn towards those of the nearest questions."""
        nearest = asked.nearest[:_NEAREST_HEARD]
        weights = np.array([_GUESSERS_WEIGHT, *(match.chance for match in nearest)])
        each = [self.chances(meaning, things, picture) for meaning in (asked.meaning, *(m.meaning for m in nearest))]
        guess: Floats = weights @ each / weights.sum()
        return guess

    def _leaf(self, leaf: Leaf, things: Things, picture: Picture | None) -> ArrayLike:
        match leaf:
            case Has(fact):
                return _fact(things, fact)
            case Listed():
                return self._listed(leaf, things)
            case Kind(noun):
                return np.where(
                    things.of_kind(self._knowledge.kind_keys(noun)), _SURE, np.where(things.estimated, 0.1, 0.03)
                )
            case Resembles(noun, aspect) if aspect:
                return _shares(things, self._knowledge.thing(noun), ASPECTS[aspect])
            case Resembles(noun):
                return sigmoid(12 * (self._closeness.between(things, self._knowledge.thing(noun))[:, 0] - 0.5))
            case Exceeds():
                return self._exceeds(leaf, things)
            case Count():
                return _count(leaf, things)
            case Spelling():
                test = spelling_test(leaf)
                sure = 0.8 if leaf.test in ("syllables", "rhymes with") else 0.99
                return np.where([test(name) for name in things.names], sure, 1 - sure)
            case Loose(anchor=anchor):
                if anchor is None:
                    return self._guesser.chances(leaf, things)
                rest = self._guesser.chances(leaf, things, self.chances(anchor, self._knowledge.things))
                return np.minimum(self.chances(anchor, things), rest)
            case PictureQuestion():
                return (
                    self._unseen(leaf, things)
                    if picture is None
                    else np.clip(np.nan_to_num(picture(leaf), nan=0.5), 0, 1)
                )

    def _covered_by_traits(self, category: str) -> Things:
        named = self._knowledge.row_named
        return self._knowledge.things.take([named[name] for name in sorted(traits_of(category).covered & named.keys())])

    def _listed(self, leaf: Listed, things: Things) -> Floats:
        """As its file says, but less surely where like things differ. For anything else, as like things have it."""
        trait = traits_of(leaf.category).traits[leaf.number]
        covered = self._covered(leaf.category)
        names = covered.names.tolist()
        stated = np.array([trait.stated_for(name) for name in names])
        is_same = things.rows[:, None] == covered.rows
        likeness = self._closeness.between(things, covered)
        weights = np.where(is_same, 0, np.exp(18 * likeness))
        expected, own = weights @ stated / weights.sum(axis=1), is_same @ stated
        listed = np.select(
            [own == 1, own > 0], [0.93 + 0.06 * expected, 0.58 + 0.14 * expected], 0.02 + 0.25 * expected
        )
        # A new word that is a kind of something in the file takes after it.
        parents = np.array([any(name in kinds for name in trait.yes) for kinds in things.kinds])
        return np.where(is_same.any(axis=1), listed, np.where(parents, 0.75, 0.12 + 0.7 * expected))

    def _unseen(self, question: PictureQuestion, things: Things) -> ArrayLike:
        """With no picture to look at, what the thing is apt to look like."""
        if question.kind != "looks":
            return 0.5
        apt = self._guesser.chances(Loose(question.argument, question.argument), things, None)
        return 0.5 + 0.3 * (apt - 0.5)

    def _exceeds(self, leaf: Exceeds, things: Things) -> Floats:
        other = (
            np.log([leaf.other])
            if isinstance(leaf.other, float)
            else _amount(self._knowledge.thing(leaf.other), leaf.measure)
        )
        gap = (_amount(things, leaf.measure) - other) * _STEEPNESS.get(leaf.measure, 0.5)
        # Nothing is bigger than itself, nor smaller.
        score = 2.5 - abs(gap) if leaf.direction == 0 else leaf.direction * gap - 0.05
        return np.clip(sigmoid(score * np.where(things.estimated, 0.6, 1)), 0.02, 0.98)


def _fact(things: Things, name: str) -> Floats:
    return things.facts[:, fact_columns()[name]]


def _shares(things: Things, other: Things, facts: Sequence[str]) -> Floats:
    """Whether each thing has the other's most marked colours, or its shape."""
    mine, theirs = (np.stack([_fact(side, name) for name in facts], 1) for side in (things, other))
    marked = theirs[0] >= theirs.max() - 0.1
    shared: Floats = mine[:, marked].max(1) if facts == COLOURS else 0.1 + 0.75 * mine[:, marked].mean(1)
    return shared


def _amount(things: Things, measure: str) -> Floats:
    if measure == "size":
        return bulk(things.measures)
    if measure == "height":
        standing = (
            np.max([_fact(things, name) for name in ("tall", "human", "plant", "building", "long_neck")], 0) > 0.5
        )
        lying = (np.maximum(_fact(things, "long"), _fact(things, "flat")) > 0.75) | (_fact(things, "vehicle") > 0.5)
        share = np.select([standing, things.measures[:, LEGS] == 4, lying], [1, 0.6, 0.33], 0.75)
        height: Floats = things.measures[:, METRES] + np.log(share)
        return height
    columns = {"length": METRES, "weight": KILOS, "speed": SPEED, "legs": LEGS}
    return things.measures[:, columns[measure]] if measure in columns else logit(_fact(things, measure))


def _count(leaf: Count, things: Things) -> Floats:
    if leaf.part == "leg":
        counts = things.measures[:, LEGS]
    else:
        fact, usual, unusual = PARTS[leaf.part]
        counts = np.where(_fact(things, fact) > 0.5, usual, 0)
        for kind, count in unusual.items():
            counts = np.where(things.of_kind(frozenset([kind])), count, counts)
    sure = np.where(things.estimated, 0.8, 0.95 if leaf.part == "leg" else 0.88)
    return np.where((leaf.least <= counts) & (counts <= leaf.most), sure, 1 - sure)
