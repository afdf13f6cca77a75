"""Everything known about things: the tables, the user's words, and estimates for any other noun."""

import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import astuple, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import Encoder, telling_words, unit
from ai_inkblot.language.english.words import words_of
from ai_inkblot.language.knowledge import estimator
from ai_inkblot.language.knowledge.cache import Arrays, Store, content_of, key_of
from ai_inkblot.language.knowledge.concept_files import SOMETIMES, Row
from ai_inkblot.language.knowledge.facts import all_facts, derived_facts, fact_columns, rule_values, settle_opposites
from ai_inkblot.language.knowledge.lexicon import (
    NO_SENSE,
    Concept,
    ancestors,
    inherit,
    link_senses,
    shipped_rows,
    state,
)
from ai_inkblot.language.knowledge.nouns import Noun, Nouns
from ai_inkblot.language.knowledge.profiles import profile_files, profiles
from ai_inkblot.language.knowledge.things import (
    KILOS,
    LEGS,
    METRES,
    SPEED,
    Floats,
    Things,
    bulk,
    join,
    objects,
    sigmoid,
)

USUAL_FAMILIARITY = 3
_LEG_COUNTS = np.array([0, 2, 4, 6, 8])
_STEPS = 255  # A chance is kept in one byte, and so is never exactly even.


class Knowledge:
    """`entries` and `things` run in step, and hold the answers and the rows that are only kinds."""

    def __init__(self, encoder: Encoder, progress: Callable[[str], None], store: Store | None = None) -> None:
        self.encoder, self.store = encoder, store or Store()
        tables = [*sorted(DATA_DIR.glob("concepts/*.csv")), DATA_DIR / "speeds.csv", DATA_DIR / "senses.csv"]
        contents = key_of(*map(content_of, [*tables, wordnet.WORDNET_FILE]))
        listed = json.loads(self.store.arrays("entries", contents, _listed)["json"].tobytes())
        self.entries = [
            Concept(name, tuple(synonyms), tuple(categories), familiar, tuple(kinds))
            for name, synonyms, categories, familiar, kinds in listed["entries"]
        ]
        self.senses: list[int] = listed["senses"]
        self._shipped, names = len(self.entries), [entry.name for entry in self.entries]
        self.nouns = Nouns(self.entries, self.senses)
        self.row_named = {name: row for row, name in enumerate(names)}
        kinds = objects(list(map(frozenset, listed["kinds"])))
        self._described = self.store.vectors("names", encoder, listed["texts"]).reshape(len(names), 2, -1)
        self._key = key_of(contents, [(fact.name, fact.excludes, fact.rule) for fact in all_facts()])
        self._model = self.store.arrays("facts", self._key, lambda: self._learn(shipped_rows(), kinds, progress))
        self.things = Things(
            objects(names),
            self._model["chances"] / np.float32(_STEPS),
            self._model["measures"],
            kinds,
            objects(list(map(frozenset.union, _unpack(self._model["named"]), _unpack(self._model["glosses"])))),
            unit(self._described.sum(1)),
            np.zeros(len(names), bool),
            np.arange(len(names)),
            self.store.arrays("profiles", key_of(contents, *map(content_of, profile_files())), self._profiles)["steps"]
            / np.float32(127),
        )
        self.added: frozenset[str] = frozenset()  # The names in the user's lists.
        self.thing = lru_cache(maxsize=2048)(self._thing)

    def kind_keys(self, noun: Noun) -> frozenset[str | int]:
        """What marks a thing as being of this kind."""
        if noun.row is None:
            return frozenset([noun.name, *wordnet.senses(noun.name, wordnet.CONCRETE)[:2], noun.sense or noun.name])
        return frozenset[str | int]([self.entries[noun.row].name, self.senses[noun.row]]) - {NO_SENSE}

    def add_words(self, rows: list[Row]) -> None:
        """Takes in the user's lists. A word that is already known keeps what is known and gains the rest."""
        by_name = {row.name: row for row in rows}
        own = {name: replace(r, kind_of=r.kind_of if r.kind_of in by_name else "") for name, r in by_name.items()}
        places: dict[str, int] = {}
        parts = [self.things.take([row]) for row in range(len(self.things))]
        for row in sorted(rows, key=lambda row: len(ancestors(own[row.name], own))):
            noun = self.nouns.exact(words_of(row.name))
            # "Owls" and "automobile" are things already known, under other names.
            same = noun.row if noun and noun.sense is None else None
            place = places.get(row.name, same)
            if place is None:
                place = len(parts)
                parts.append(self._new_word(row, noun, parts[places[row.kind_of]] if row.kind_of in places else None))
                kinds = [kind for kind in parts[place].kinds[0] if isinstance(kind, str) and kind != row.name]
                kinds.sort(key=lambda kind: (-len(parts[places.get(kind, self.row_named.get(kind, 0))].kinds[0]), kind))
                self.entries.append(Concept(row.name, (), (), USUAL_FAMILIARITY, tuple(kinds)))
                self.senses.append(NO_SENSE)
            places[row.name], old = place, self.entries[place]
            self.entries[place] = replace(
                old,
                synonyms=tuple(dict.fromkeys(old.synonyms + row.synonyms)),
                categories=tuple(dict.fromkeys(old.categories + row.categories)),
                familiar=row.familiar or old.familiar,
            )
            self._restate(row, parts[place])
        self.things = join(parts)
        self.added |= {self.entries[place].name for place in places.values()}
        self.nouns = Nouns(self.entries, self.senses)
        self.thing.cache_clear()

    def _new_word(self, row: Row, noun: Noun | None, parent: Things | None) -> Things:
        if parent is None:
            parent = self.thing(self.nouns.read(row.kind_of) if row.kind_of else noun or self.nouns.read(row.name))
        thing = parent.take([0])
        vectors = unit(thing.vectors + self.encoder.encode([row.name]))
        return replace(
            thing,
            names=objects([row.name]),
            kinds=objects([thing.kinds[0] | {row.name}]),
            vectors=vectors,
            rows=np.array([-1]),
        )

    def _restate(self, row: Row, thing: Things) -> None:
        """Writes a user's row over the thing, and moves the facts that follow from what changed."""
        before = thing.take([0])
        stated = np.full(len(all_facts()), np.nan)
        state(row, stated, thing.measures[0])
        if not (row.facts or row.measures):
            return
        thing.facts[0] = np.where(np.isnan(stated), thing.facts[0], np.clip(stated, 0.03, 0.97))
        for column, fact in derived_facts():
            if np.isnan(stated[column]):
                old, new = (rule_values(fact, t.facts, t.measures, _kind_test(t.kinds)) for t in (before, thing))
                if (old > 0.5) != (new > 0.5):
                    thing.facts[:, column] = np.clip(new, 0.03, 0.97)

    def _profiles(self) -> Arrays:
        names, parents = zip(*((entry.name, entry.kinds) for entry in self.entries), strict=True)
        categories = sorted({category for entry in self.entries for category in entry.categories})
        return {"steps": np.rint(127 * profiles(names, parents, categories)).astype(np.int8)}

    def _learn(self, rows: list[Row], kinds: NDArray[np.object_], progress: Callable[[str], None]) -> Arrays:
        progress("Learning the changed tables (once)...")
        stated, measures = inherit(rows)
        facts = np.nan_to_num(stated)
        usual = np.array([0, 0, 0, np.nan])
        measures = np.where(np.isnan(measures), usual, measures).astype(np.float32)
        for column, fact in derived_facts():
            derived = np.maximum(facts[:, column], rule_values(fact, facts, measures, _kind_test(kinds)))
            facts[:, column] = np.where(stated[:, column] == 0, 0, derived)
        measures[:, SPEED] = np.where(np.isnan(measures[:, SPEED]), _usual_speed(facts, measures), measures[:, SPEED])

        glosses = [estimator.gloss_words(sense) for sense in self.senses]
        kernel = estimator.Likeness(self._described, self.senses, glosses).to_rows(self._described, self.senses)
        chances = settle_opposites(_calibrate(facts, estimator.held_out(kernel, facts)))
        named = [telling_words(" ".join([entry.name, *entry.synonyms, *entry.kinds[:2]])) for entry in self.entries]
        return {
            "stated": np.rint(facts * _STEPS).astype(np.uint8),
            "chances": np.rint(chances * _STEPS).astype(np.uint8),
            "measures": measures,
            "named": _pack(named),
            "glosses": _pack(glosses),
        }

    @cached_property
    def _likeness(self) -> estimator.Likeness:
        return estimator.Likeness(self._described, self.senses[: self._shipped], _unpack(self._model["glosses"]))

    @cached_property
    def _regression(self) -> Arrays:
        """Too big to ship, and not needed until a player names something that the tables lack."""

        def fit() -> Arrays:
            measures = self._model["measures"]
            legs = abs(measures[:, [LEGS]] - _LEG_COUNTS).argmin(1)[:, None] == np.arange(len(_LEG_COUNTS))
            sizes = np.clip(measures[:, [METRES, KILOS]], [-7, -14], [7, 18])
            targets = np.hstack([self._model["stated"] / np.float32(_STEPS), sizes, legs], dtype=np.float32)
            kernel = self._likeness.to_rows(self._described, self.senses[: self._shipped])
            return {"mean": targets.mean(0), "weights": estimator.fit(kernel, targets)}

        return self.store.arrays(f"regression-{self.encoder.name}", self._key, fit)

    def _thing(self, noun: Noun) -> Things:
        thing = self._estimate(noun) if noun.row is None else self.things.take([noun.row])
        return replace(thing, names=objects([noun.name]))

    def _estimate(self, noun: Noun) -> Things:
        sense = NO_SENSE if noun.sense is None else noun.sense
        line = wordnet.lineage(sense) if noun.sense is not None else ()
        relatives = [row for kind in line if (row := self.nouns.row_of_sense(kind)) is not None]
        kinds = objects([frozenset([noun.name, *line]).union(*(self.things.kinds[row] for row in relatives[:1]))])

        described = self.encoder.encode(estimator.descriptions([noun.name], [sense]))[None]
        likeness = self._likeness.to_rows(described, [sense])
        guess = likeness @ self._regression["weights"] + self._regression["mean"]
        count = len(all_facts())
        usual = self._regression["mean"][:count]
        # The regression shrinks towards the average, and so would deny most rare facts.
        facts = sigmoid(9 * (guess[:, :count] - (0.17 + 0.5 * usual)))
        measures = np.zeros((1, 4), np.float32)
        measures[:, [METRES, KILOS]] = guess[:, count : count + 2]
        measures[:, LEGS] = _LEG_COUNTS[guess[:, count + 2 :].argmax(1)]
        measures[:, SPEED] = _usual_speed(facts, measures)
        for column, fact in derived_facts():
            derived = rule_values(fact, facts, measures, _kind_test(kinds))
            measured = fact.rule.startswith(("bulk", "metres", "kilos", "legs"))
            facts[:, column] = derived if measured else np.maximum(facts[:, column], derived - 0.05)
        facts = settle_opposites(np.clip(facts, 0.05, 0.92).astype(np.float32))
        words = objects([estimator.gloss_words(sense).union(telling_words(noun.name))])
        return Things(
            objects([noun.name]),
            facts,
            measures,
            kinds,
            words,
            unit(described.sum(1)),
            np.ones(1, bool),
            np.array([-1]),
            0.8 * unit(self.things.profiles[np.argsort(-likeness[0])[:4]].sum(0, keepdims=True)),
        )


def _listed() -> Arrays:
    """All that is slow to read from the tables and from WordNet, as JSON."""
    rows = shipped_rows()
    by_name = {row.name: row for row in rows}
    entries = [Concept(r.name, r.synonyms, r.categories, r.familiar or 1, ancestors(r, by_name)) for r in rows]
    senses = dict(zip(by_name, link_senses(entries), strict=True))
    kinds = []
    for entry in entries:
        names = [entry.name, *entry.kinds]
        linked = [senses[name] for name in names if senses[name] != NO_SENSE]
        kinds.append([*names, *sorted({*linked, *(wordnet.lineage(linked[0]) if linked else ())})])
    texts = estimator.descriptions(list(senses), list(senses.values()))
    listed = {"entries": list(map(astuple, entries)), "senses": list(senses.values()), "kinds": kinds, "texts": texts}
    return {"json": np.frombuffer(json.dumps(listed).encode(), np.uint8)}


def _pack(sets: Iterable[Iterable[str]]) -> NDArray[np.bytes_]:
    return np.array([" ".join(sorted(words)).encode() for words in sets])


def _unpack(packed: NDArray[np.bytes_]) -> list[frozenset[str]]:
    return [frozenset(map(sys.intern, words.decode().split())) for words in packed.tolist()]


def _kind_test(kinds: NDArray[np.object_]) -> Callable[[list[str]], Floats]:
    return lambda names: np.array([not own.isdisjoint(names) for own in kinds], float)


def _calibrate(facts: Floats, expected: Floats) -> Floats:
    """The chance that a person says yes: on the table's side, but less sure where like things differ."""
    expected = np.clip(expected, 0, 1)
    chances = np.where(
        facts > 0.5, 0.5 + (facts - 0.5) * (0.7 + 0.26 * expected), facts + (0.5 - facts) * (0.05 + 0.7 * expected)
    )
    return np.where(np.isclose(facts, SOMETIMES), 0.52 + 0.2 * expected, chances).astype(np.float32)


def _usual_speed(facts: Floats, measures: Floats) -> Floats:
    """Log km/h for a thing that data/speeds.csv does not reach."""
    moves, fast, slow, flies, engine = (
        facts[:, fact_columns()[name]] for name in ("moves", "fast", "slow", "flies", "engine")
    )
    moving = 2.8 + 0.6 * np.clip(bulk(measures), -6, 0) + 0.9 * fast - 2 * slow + flies + engine
    return np.where(np.maximum(moves, fast) > 0.5, moving, -8)
