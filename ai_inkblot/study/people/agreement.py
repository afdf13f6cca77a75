"""How far a model agrees with people, beside baselines and ceilings. docs/study-files.md defines each measure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ai_inkblot.study.people.baselines import added_by_guessing, added_by_shuffling
from ai_inkblot.study.people.bounds import hit_bounds
from ai_inkblot.study.people.naming import own_pairs
from ai_inkblot.study.people.trials import Response
from ai_inkblot.study.seeing.readings import TOP
from ai_inkblot.study.stats import NUMBERS_AT_ONCE, Doubles, Estimate, Numbers, correlation, numbered, ratio, spearman

MEASURES = ("top_1", "top_5", "commonest_in_top_5", "pick_out", "ambiguity")
_SPLITS = 100
_MOST_SHUFFLES = 500
_NO_NAME = -1

ByImage = dict[str, Doubles]  # For each measure, a value for each image, or NaN.


@dataclass(frozen=True)
class Guesses:
    """What a model made of the images that people named, in one condition and with one prompt."""

    tops: Numbers  # [images, TOP], as numbers of labels.
    own: NDArray[np.floating]  # Its score for each name that each image was given, in the order of both.
    reference: NDArray[np.floating]  # Its scores for every name: [reference images, names].
    entropy: Doubles


class People:
    """Sightings as counts. `images` are those with a sighting; `reference` are those that others are compared with.

    `figures` gives each image a number, which the forms of one figure share.
    """

    def __init__(
        self,
        answers: Sequence[Response],
        images: Sequence[str],
        names: Sequence[str],
        labels: Sequence[str],
        reference: frozenset[str],
        seed: int,
        figures: Numbers | None = None,
    ) -> None:
        self._seed, self._shape = seed, (len(images), len(names))
        self._figure = np.arange(len(images)) if figures is None else numbered(figures.tolist())
        image_numbers, name_numbers = ({name: n for n, name in enumerate(some)} for some in (images, names))
        # Sorted, so that the order of a file's rows changes as little as it can.
        answers = sorted(answers, key=lambda a: (image_numbers[a.image], a.participant))
        self._image = np.array([image_numbers[answer.image] for answer in answers], np.int64)
        self._name = np.array([name_numbers[answer.name] for answer in answers], np.int64)
        raters = [(answer.image, answer.rater) for answer in answers]
        numbers = {rater: number for number, rater in enumerate(dict.fromkeys(raters))}
        self._rater = np.array([numbers[rater] for rater in raters], np.int64)
        self._own_pairs = own_pairs(answers)
        self._name_of_label = np.array([name_numbers.get(label, _NO_NAME) for label in labels], np.int64)
        self._is_label = np.isin(np.arange(len(names)), self._name_of_label)
        self._is_reference = np.array([image in reference for image in images], bool)
        self._has_choice = len(set(labels)) > TOP
        self._counts = self._tally(np.ones(len(answers), bool))
        self.coverage = float(self._is_label[self._name].mean())

    def model(self, guesses: Guesses) -> ByImage:
        picked = self._pick_out(guesses.own, guesses.reference, self._counts)
        return self._hits(self._named(guesses.tops)) | {"pick_out": picked}

    def shuffled(self, guesses: Guesses) -> ByImage:
        """What the model earns with its readings of other figures."""
        return _mean(hits for _, hits in self._shuffles(guesses)) | self._chance if self._figure.any() else {}

    def shuffled_variance(self, guesses: Guesses, shuffled: ByImage) -> dict[str, float]:
        """For each measure, what the values of `shuffled` do not show."""
        by_reading = _mean({m: np.roll(hits[m], -shift) for m in hits} for shift, hits in self._shuffles(guesses))
        return {m: added_by_shuffling(shuffled[m], by_reading[m], self._figure) for m in by_reading if m in shuffled}

    def _shuffles(self, guesses: Guesses) -> Iterator[tuple[int, ByImage]]:
        tops = self._named(guesses.tops)
        for shift in 1 + np.random.default_rng(self._seed).permutation(len(tops) - 1)[:_MOST_SHUFFLES]:
            is_other = np.roll(self._figure, shift) != self._figure
            hits = self._hits(np.roll(tops, shift, axis=0))
            yield shift, {measure: np.where(is_other, hits[measure], np.nan) for measure in hits}

    @cached_property
    def blind_variance(self) -> dict[str, float]:
        """For each measure, what the values of `blind` do not show."""
        return added_by_guessing(self._labelled, self._figure, self._seed)

    @cached_property
    def blind(self) -> ByImage:
        """What is earned by giving, without looking, the labels that people gave most often to the other figures."""
        return self._hits(self._popular) | self._chance if self._figure.any() else {}

    @cached_property
    def _by_figure(self) -> sparse.csr_array:
        """For each image, the labels that people gave to any form of its figure."""
        images = np.arange(self._shape[0])
        return (sparse.csr_array((np.ones(len(images)), (self._figure, images))) @ self._labelled)[self._figure]

    def _elsewhere(self, images: Numbers, names: Numbers) -> Doubles:
        elsewhere: Doubles = self._totals[names] - _at(self._by_figure, images, names)
        return elsewhere

    @cached_property
    def _totals(self) -> Doubles:
        return np.asarray(self._labelled.sum(axis=0), float)

    @cached_property
    def _popular(self) -> Numbers:
        counts, tops = self._by_figure, np.full((self._shape[0], TOP), _NO_NAME)
        # Ties go by lot. A name that only this image was given can then be hit only as often as any other label.
        lots = np.random.default_rng(self._seed).random(len(self._name_of_label)) / 2
        unsaid = np.sort(lots[self._name_of_label == _NO_NAME])[-TOP:]
        merit = np.where(self._is_label, self._totals, -np.inf)
        said, first = np.unique(self._name_of_label, return_index=True)
        merit[said[said >= 0]] += lots[first[said >= 0]]
        for image, (start, end) in enumerate(pairwise(counts.indptr)):
            others = np.concatenate([merit, unsaid])
            others[counts.indices[start:end]] -= counts.data[start:end]
            best = np.argpartition(-others, min(TOP, len(others)) - 1)[:TOP]
            best = best[np.argsort(-others[best])]
            tops[image, : len(best)] = np.where(best < len(merit), best, _NO_NAME)
        return tops

    def _commonest(self, half: sparse.csr_array, random: np.random.Generator) -> Numbers:
        """Ties and empty places go as in the blind guess, or a few people's answers would do worse than none."""
        rows, places = np.nonzero(self._popular != _NO_NAME)
        filler = sparse.csr_array((np.full(len(rows), 0.25), (rows, self._popular[rows, places])), self._shape)
        candidates = half + filler
        entries, tops = candidates.tocoo(), np.full((self._shape[0], TOP), _NO_NAME)
        elsewhere = self._elsewhere(entries.row, entries.col)
        order = np.lexsort((random.random(entries.nnz), -elsewhere, -np.floor(entries.data), entries.row))
        ranks = np.arange(entries.nnz) - candidates.indptr[entries.row]
        tops[entries.row[ranks < TOP], ranks[ranks < TOP]] = entries.col[order][ranks < TOP]
        return tops

    @cached_property
    def ceiling(self) -> tuple[ByImage, Estimate | None]:
        """One half of each image's people in the model's place, against the other half; and the same for ambiguity."""
        random = np.random.default_rng(self._seed)
        image_of = self._image[np.unique(self._rater, return_index=True)[1]]
        sizes = np.bincount(image_of, minlength=self._shape[0])
        if sizes.max() < 2:
            return {}, None
        place = np.arange(len(image_of)) - (np.cumsum(sizes) - sizes)[image_of]
        correlations, counted = [], []

        def splits() -> Iterator[ByImage]:
            for _ in range(_SPLITS):
                is_first = np.empty(len(image_of), bool)
                is_first[np.lexsort((random.random(len(image_of)), image_of))] = place < (sizes[image_of] + 1) // 2
                first, second = self._tally(is_first[self._rater]), self._tally(~is_first[self._rater])
                spreads = self._spread(is_first[self._rater]), self._spread(~is_first[self._rater])
                known = np.isfinite(spreads[0] + spreads[1])
                correlations.append(float(spearman(spreads[0][known], spreads[1][known])))
                counted.append(known.sum())
                shares = sparse.csr_array(first / first.sum(axis=1)[:, None])
                entries = second.tocoo()
                own, reference = _at(shares, entries.row, entries.col), shares[self._is_reference].toarray()
                hits = _Hits(self._among_labels(second), self._has_choice)
                tops = self._commonest(self._among_labels(first), random)
                yield hits(tops) | {"pick_out": self._pick_out(own, reference, second)}

        by_image = _mean(splits())
        known = [rho for rho in correlations if np.isfinite(rho)]
        return by_image, Estimate(int(np.median(counted)), float(np.mean(known)), np.nan, np.nan) if known else None

    @cached_property
    def bounds(self) -> tuple[ByImage, ByImage]:
        """The lower and upper noise ceiling: each person foretold by all the others, and by all with themselves."""
        split_half = self.ceiling[0]
        if not split_half:
            return {}, {}
        ends = np.searchsorted(self._image, np.arange(self._shape[0] + 1))
        hits = np.array([self._hit_bounds(image, slice(*span)) for image, span in enumerate(pairwise(ends))])
        picked = self._pick_out_bounds()
        lower, upper = ({"top_1": hits[:, n, 0], "top_5": hits[:, n, 1], "pick_out": picked[n]} for n in (0, 1))
        if not self._has_choice:
            del lower["top_5"], upper["top_5"]
            return lower, upper
        # One person has no commonest answer, so here half of the people stand in.
        half = split_half["commonest_in_top_5"]
        lower["commonest_in_top_5"], upper["commonest_in_top_5"] = half, np.where(np.isfinite(hits[:, 1, 0]), 1, np.nan)
        return lower, upper

    def _hit_bounds(self, image: int, answers: slice) -> Doubles:
        counted = self._is_label[self._name[answers]]
        popular = self._popular[image][self._popular[image] != _NO_NAME]
        names = np.union1d(self._name[answers][counted], popular)
        # Ties, and places that the others leave empty, go as in the blind guess.
        tie_break = (self._elsewhere(np.full(len(names), image), names) + 1) / (self._totals.sum() + 2)
        said = np.searchsorted(names, self._name[answers][counted])
        return hit_bounds(self._rater[answers][counted], said, tie_break, np.isin(names, popular))

    def _pick_out_bounds(self) -> list[Doubles]:
        counts, totals = _at(self._counts, self._image, self._name), self._counts.sum(axis=1)
        table = sparse.csr_array(self._counts / totals[:, None])
        reference, with_self = table[self._is_reference].toarray(), _at(table, self._image, self._name)
        without = ratio(counts - self._own_pairs[0], totals[self._image] - self._own_pairs[1])
        is_itself, found = self._is_reference[self._image], []
        for own in (without, with_self):
            cases, back = np.unique(np.stack([self._name, np.nan_to_num(own).round(12)]), axis=1, return_inverse=True)
            beaten = _beaten(cases[1], cases[0].astype(np.int64), reference.round(12))[back.ravel()]
            itself = (np.sign(np.nan_to_num(own).round(12) - with_self.round(12)) + 1) / 2
            shares = ratio(beaten - itself * is_itself, len(reference) - is_itself)
            found.append(np.bincount(self._image, np.where(np.isnan(own), 0.5, shares)) / totals)
        return found

    def ambiguity(self, guesses: Guesses, resamples: int) -> Estimate | None:
        """Whether the images that a model finds ambiguous are those that people disagree about."""
        spread = self._spread(np.ones(len(self._image), bool))
        known = np.isfinite(spread)
        return correlation(guesses.entropy[known], spread[known], self._figure[known], resamples, self._seed)

    def _tally(self, chosen: NDArray[np.bool_]) -> sparse.csr_array:
        counts = sparse.csr_array((np.ones(chosen.sum()), (self._image[chosen], self._name[chosen])), self._shape)
        counts.sum_duplicates()
        return counts

    def _spread(self, chosen: NDArray[np.bool_]) -> Doubles:
        """The chance that two people's answers to an image differ. Unlike entropy, it does not grow with the people."""
        counts = self._tally(chosen)
        own_same, own = (np.bincount(self._image, pairs * chosen, self._shape[0]) for pairs in self._own_pairs)
        return 1 - ratio((counts * counts).sum(axis=1) - own_same, counts.sum(axis=1) ** 2 - own)

    def _among_labels(self, counts: sparse.csr_array) -> sparse.csr_array:
        kept = counts.copy()
        kept.data *= self._is_label[kept.indices]
        kept.eliminate_zeros()
        return kept

    @cached_property
    def _labelled(self) -> sparse.csr_array:
        return self._among_labels(self._counts)

    @property
    def _chance(self) -> ByImage:
        return {"pick_out": np.full(self._shape[0], 0.5)}

    def _named(self, tops: Numbers) -> Numbers:
        """Two labels with one name, such as "eye" and "eyes", earn its answers once."""
        named: Numbers = self._name_of_label[tops]
        for place in range(1, named.shape[1]):
            named[(named[:, :place] == named[:, place, None]).any(axis=1), place] = _NO_NAME
        return named

    @cached_property
    def _hits(self) -> "_Hits":
        return _Hits(self._labelled, self._has_choice)

    def _pick_out(
        self, own: NDArray[np.floating], reference: NDArray[np.floating], counts: sparse.csr_array
    ) -> Doubles:
        """For each image, how often a name that it was given scores higher there than on another image."""
        entries = counts.tocoo()
        beaten, is_itself = _beaten(own, entries.col, reference), self._is_reference[entries.row]
        shares = ratio(beaten - is_itself / 2, len(reference) - is_itself)
        return ratio(np.bincount(entries.row, shares * entries.data, self._shape[0]), counts.sum(axis=1))


class _Hits:
    def __init__(self, counts: sparse.csr_array, has_choice: bool) -> None:
        self._counts, self._has_choice = counts, has_choice
        self._totals, self._most = counts.sum(axis=1), counts.max(axis=1).toarray().ravel()

    def __call__(self, tops: Numbers) -> ByImage:
        rows = np.repeat(np.arange(len(tops)), tops.shape[1])
        earned = _at(self._counts, rows, np.maximum(tops, 0).ravel()).reshape(tops.shape) * (tops != _NO_NAME)
        hits = {"top_1": ratio(earned[:, 0], self._totals)}
        if self._has_choice:
            hits["top_5"] = ratio(earned.sum(axis=1), self._totals)
            hits["commonest_in_top_5"] = np.where(self._totals > 0, earned.max(axis=1) == self._most, np.nan)
        return hits


def _beaten(own: NDArray[np.floating], names: Numbers, reference: NDArray[np.floating]) -> Doubles:
    """For each score, the reference images on which its name scores less. Ties count half."""
    beaten = np.empty(len(own))
    by_name, step = np.ascontiguousarray(reference.T), NUMBERS_AT_ONCE // max(len(reference), 1)
    for some in (slice(start, start + step) for start in range(0, len(own), step)):
        others, score = by_name[names[some]], own[some, None]
        beaten[some] = (np.count_nonzero(others < score, axis=1) + np.count_nonzero(others <= score, axis=1)) / 2
    return beaten


def _at(table: sparse.csr_array, rows: Numbers, columns: Numbers) -> Doubles:
    return np.asarray(table[rows, columns], float).ravel() if len(rows) else np.empty(0)


def _mean(rounds: Iterator[ByImage]) -> ByImage:
    sums: dict[str, Doubles] = {}
    for values in rounds:
        for measure, value in values.items():
            sums[measure] = sums.get(measure, 0) + np.stack([np.nan_to_num(value), np.isfinite(value)])
    return {measure: ratio(*both) for measure, both in sums.items()}
