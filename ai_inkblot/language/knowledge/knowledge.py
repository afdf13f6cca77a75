"""Everything known about things: the tables, the user's words, and estimates for any other noun."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.english import wordnet
from ai_inkblot.language.english.encoder import Encoder, Vectors, content_words, unit
from ai_inkblot.language.english.words import words_of
from ai_inkblot.language.knowledge import estimator
from ai_inkblot.language.knowledge.cache import ArrayCache, Arrays, content_of, key_of
from ai_inkblot.language.knowledge.concept_files import SOMETIMES, Row
from ai_inkblot.language.knowledge.facts import all_facts, derived_facts, fact_columns, rule_values, settle_opposites
from ai_inkblot.language.knowledge.lexicon import (
    NO_SENSE,
    Concept,
    ancestors,
    apply_row,
    inherit,
    link_senses,
    shipped_rows,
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
_MOST_WORDS_UNCACHED = 50
_STEPS = 255  # A chance is kept in one byte, and so is never exactly even.


class Knowledge:
    """`entries` and `things` run in step, and hold the answers and the rows that are only kinds."""

    def __init__(self, encoder: Encoder, progress: Callable[[str], None], cache: ArrayCache | None = None) -> None:
        self.encoder, self.cache = encoder, cache or ArrayCache()
        tables = [*sorted(DATA_DIR.glob("concepts/*.csv")), DATA_DIR / "speeds.csv", DATA_DIR / "senses.csv"]
        contents = key_of(*map(content_of, [*tables, wordnet.WORDNET_FILE]))
        listed = json.loads(self.cache.arrays("entries", contents, _listed)["json"].tobytes())
        self.entries = [
            Concept(name, tuple(synonyms), tuple(categories), familiar, tuple(kinds))
            for name, synonyms, categories, familiar, kinds in listed["entries"]
        ]
        self.senses: list[int] = listed["senses"]
        self._shipped, names = len(self.entries), [entry.name for entry in self.entries]
        self.nouns = Nouns(self.entries, self.senses)
        self.row_named = {name: row for row, name in enumerate(names)}
        kinds = objects(list(map(frozenset, listed["kinds"])))
        self._described = self.cache.vectors("names", encoder, listed["texts"]).reshape(len(names), 2, -1)
        self._key = key_of(contents, [(fact.name, fact.excludes, fact.rule) for fact in all_facts()])
        self._model = self.cache.arrays("facts", self._key, lambda: self._learn(shipped_rows(), kinds, progress))
        self.things = Things(
            objects(names),
            self._model["chances"] / np.float32(_STEPS),
            self._model["measures"],
            kinds,
            objects(list(map(frozenset.union, _unpack(self._model["named"]), _unpack(self._model["glosses"])))),
            unit(self._described.sum(1)),
            np.zeros(len(names), bool),
            np.arange(len(names)),
            self.cache.arrays("profiles", key_of(contents, *map(content_of, profile_files())), self._profiles)["steps"]
            / np.float32(127),
        )
        self._twins: dict[int, int] = {}  # For a listed word that is another name of a thing, that thing's row.
        self.added: frozenset[str] = frozenset()  # The names in the user's lists.
        self.thing = lru_cache(maxsize=2048)(self._thing)

    def kind_keys(self, noun: Noun) -> frozenset[str | int]:
        """What marks a thing as being of this kind."""
        if noun.row is None:
            return frozenset([noun.name, *wordnet.senses(noun.name, wordnet.CONCRETE)[:2], noun.sense or noun.name])
        row = self._twins.get(noun.row, noun.row)
        return frozenset[str | int]([self.entries[row].name, self.senses[row]]) - {NO_SENSE}

    def add_words(self, rows: list[Row], progress: Callable[[str], None] = lambda _: None) -> None:
        """Takes in the user's lists. A word that is already known keeps what is known and gains the rest."""
        by_name = {row.name: row for row in rows}
        own = {name: replace(r, kind_of=r.kind_of if r.kind_of in by_name else "") for name, r in by_name.items()}
        nouns = {name: self.nouns.exact(words_of(name)) for name in by_name}
        found = {name: noun.row for name, noun in nouns.items() if noun and noun.row is not None and noun.sense is None}
        known = {name: row for name, row in found.items() if words_of(name) == words_of(self.entries[row].name)}
        # "Jaws" and "automobile" stay as they were typed, as twins of the jaw and the car.
        twins = {name: row for name, row in found.items() if name not in known and not by_name[name].kind_of}
        new = [row for row in rows if row.name not in known]
        as_spelt = self.nouns.sparing(word for row in new for word in words_of(row.name))
        sources = {
            row.name: self.nouns.read(row.kind_of) if row.kind_of else nouns[row.name] or as_spelt.read(row.name)
            for row in reversed(new)
            if row.kind_of not in by_name
        }
        guessed, named = self._estimate_new_words(list(sources.values()), [row.name for row in new], progress)
        places: dict[str, int] = {}
        parts = [self.things.take([row]) for row in range(len(self.things))]
        generations = defaultdict(list)
        for row in rows:
            generations[len(ancestors(own[row.name], own))].append(row)
        for _, generation in sorted(generations.items()):
            for row in generation:
                if (place := places.get(row.name, known.get(row.name))) is None:
                    place = len(parts)
                    noun = sources.get(row.name) or self.nouns.read(row.kind_of)
                    parent = parts[places[row.kind_of]] if row.kind_of in places else guessed.get(noun)
                    parts.append(_new_word(row.name, parent or self.thing(noun), named[row.name]))
                    self._enter(row.name, parts, places)
                    if row.name in twins:
                        self._twins[place] = parts[place].rows[0] = twins[row.name]
                places[row.name], old = place, self.entries[place]
                self.entries[place] = replace(
                    old,
                    synonyms=tuple(dict.fromkeys(old.synonyms + row.synonyms)),
                    categories=tuple(dict.fromkeys(old.categories + row.categories)),
                    familiar=row.familiar or old.familiar,
                )
            _apply_rows([(row, parts[places[row.name]]) for row in generation if row.facts or row.measures])
        self.things = join(parts)
        self.added |= {self.entries[place].name for place in places.values()}
        self.nouns = Nouns(self.entries, self.senses, self._twins)
        self.thing.cache_clear()

    def _enter(self, name: str, parts: list[Things], places: dict[str, int]) -> None:
        """Lists the last of the parts."""
        kinds = [kind for kind in parts[-1].kinds[0] if isinstance(kind, str) and kind != name]
        kinds.sort(key=lambda kind: (-len(parts[places.get(kind, self.row_named.get(kind, 0))].kinds[0]), kind))
        self.entries.append(Concept(name, (), (), USUAL_FAMILIARITY, tuple(kinds)))
        self.senses.append(NO_SENSE)

    def _estimate_new_words(
        self, sources: list[Noun], names: list[str], progress: Callable[[str], None]
    ) -> tuple[dict[Noun, Things], dict[str, Vectors]]:
        """Estimates for those of the nouns that no table has, and the names' vectors. A long list's are kept."""
        nouns = [noun for noun in dict.fromkeys(sources) if noun.row is None]

        def study() -> Arrays:
            if is_long:
                progress(f"Learning {len(names):,} new words (once)...")
            return {"names": self.encoder.encode(names), **(self._guesses(nouns) if nouns else {})}

        is_long = len(names) > _MOST_WORDS_UNCACHED
        key = key_of(self._key, [(noun.name, noun.sense) for noun in nouns], names)
        arrays = self.cache.arrays(f"words-{self.encoder.name}", key, study) if is_long else study()
        things = self._estimates(nouns, arrays) if nouns else None
        guessed = {noun: things.take([row]) for row, noun in enumerate(nouns) if things}
        return guessed, dict(zip(names, arrays["names"], strict=True))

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
        named = [content_words(" ".join([entry.name, *entry.synonyms, *entry.kinds[:2]])) for entry in self.entries]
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

        return self.cache.arrays(f"regression-{self.encoder.name}", self._key, fit)

    def _thing(self, noun: Noun) -> Things:
        thing = self._estimates([noun], self._guesses([noun])) if noun.row is None else self.things.take([noun.row])
        return replace(thing, names=objects([noun.name]))

    def _guesses(self, nouns: Sequence[Noun]) -> Arrays:
        """The slow part of estimating."""
        senses = [_sense_of(noun) for noun in nouns]
        texts = estimator.descriptions([noun.name for noun in nouns], senses)
        described = self.encoder.encode(texts).reshape(len(nouns), 2, -1)
        likeness = self._likeness.to_rows(described, senses)
        return {
            "guess": likeness @ self._regression["weights"] + self._regression["mean"],
            "usual": self._regression["mean"],
            "vectors": unit(described.sum(1)),
            "nearest": np.argsort(-likeness)[:, :4],
        }

    def _kinds_of(self, noun: Noun) -> frozenset[str | int]:
        line = wordnet.lineage(noun.sense) if noun.sense is not None else ()
        relatives = [row for kind in line if (row := self.nouns.row_of_sense(kind)) is not None]
        return frozenset[str | int]([noun.name, *line]).union(*(self.things.kinds[row] for row in relatives[:1]))

    def _estimates(self, nouns: Sequence[Noun], guesses: Arrays) -> Things:
        kinds, guess = objects(list(map(self._kinds_of, nouns))), guesses["guess"]
        count = len(all_facts())
        usual = guesses["usual"][:count]
        # The regression shrinks towards the average, and so would deny most rare facts.
        facts = sigmoid(9 * (guess[:, :count] - (0.17 + 0.5 * usual)))
        measures = np.zeros((len(nouns), 4), np.float32)
        measures[:, [METRES, KILOS]] = guess[:, count : count + 2]
        measures[:, LEGS] = _LEG_COUNTS[guess[:, count + 2 :].argmax(1)]
        measures[:, SPEED] = _usual_speed(facts, measures)
        for column, fact in derived_facts():
            derived = rule_values(fact, facts, measures, _kind_test(kinds))
            measured = fact.rule.startswith(("bulk", "metres", "kilos", "legs"))
            facts[:, column] = derived if measured else np.maximum(facts[:, column], derived - 0.05)
        facts = settle_opposites(np.clip(facts, 0.05, 0.92).astype(np.float32))
        words = objects([estimator.gloss_words(_sense_of(noun)).union(content_words(noun.name)) for noun in nouns])
        return Things(
            objects([noun.name for noun in nouns]),
            facts,
            measures,
            kinds,
            words,
            guesses["vectors"],
            np.ones(len(nouns), bool),
            np.full(len(nouns), -1),
            0.8 * unit(self.things.profiles[guesses["nearest"]].sum(1)),
        )


def _sense_of(noun: Noun) -> int:
    return NO_SENSE if noun.sense is None else noun.sense


def _new_word(name: str, parent: Things, vector: Vectors) -> Things:
    thing = parent.take([0])
    kinds, vectors = objects([thing.kinds[0] | {name}]), unit(thing.vectors.astype(np.float32) + vector)
    return replace(thing, names=objects([name]), kinds=kinds, vectors=vectors, rows=np.array([-1]))


def _apply_rows(pairs: list[tuple[Row, Things]]) -> None:
    """Writes users' rows over their things, and moves the facts that follow from what changed."""
    if not pairs:
        return
    things = list({id(thing): thing for _, thing in pairs}.values())
    numbers = {id(thing): number for number, thing in enumerate(things)}
    before, after = join(things), join(things)
    stated = np.full(after.facts.shape, np.nan)
    for row, thing in pairs:
        apply_row(row, stated[numbers[id(thing)]], after.measures[numbers[id(thing)]])
    after.facts[:] = np.where(np.isnan(stated), after.facts, np.clip(stated, 0.03, 0.97))
    for column, fact in derived_facts():
        old, new = (rule_values(fact, each.facts, each.measures, _kind_test(each.kinds)) for each in (before, after))
        is_moved = np.isnan(stated[:, column]) & ((old > 0.5) != (new > 0.5))
        after.facts[is_moved, column] = np.clip(new[is_moved], 0.03, 0.97)
    for thing, facts, measures in zip(things, after.facts, after.measures, strict=True):
        thing.facts[0], thing.measures[0] = facts, measures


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
