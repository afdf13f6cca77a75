"""The joint model: a linear regression on all factors at once, which respects figures and participants.

As in a split-plot analysis, each term is estimated in the narrowest stratum that it varies in. A factor that varies
within people is compared within them, by giving each person an intercept, and likewise for figures. Random intercepts
would let differences between people leak into an effect whenever the design is unbalanced.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse, special
from scipy.sparse.linalg import splu
from statsmodels.regression.linear_model import OLS

from ai_inkblot.study.effects.clusters import Clusters, summing
from ai_inkblot.study.effects.factors import Factor, Sample
from ai_inkblot.study.effects.terms import Contrast, Point, Term, terms_of
from ai_inkblot.study.stats import Doubles, Numbers, student

_LEAST_WITHIN = 0.1  # The share of a term's variance that must lie within people or figures, to be compared there.
_LEAST_FREEDOM = 1.5
_MOST_CLUSTERS = 500  # More are merged, which costs no accuracy and bounds the memory.


class Value(NamedTuple):
    """`se` and `df` are NaN where there are too few figures or people, or nothing varies."""

    estimate: float
    se: float
    df: float

    @property
    def interval(self) -> tuple[float, float]:
        reach = student(self.df) * self.se
        return self.estimate - reach, self.estimate + reach

    @property
    def p(self) -> float:
        return float(2 * special.stdtr(self.df, -abs(self.estimate) / self.se))


class OverallTest(NamedTuple):
    f: float
    df1: float
    df2: float

    @property
    def p(self) -> float:
        return float(special.fdtrc(self.df1, self.df2, self.f))


class Stratum:
    """The regression with an intercept for each member of the `absorbed` units, which are swept out of its columns."""

    def __init__(self, columns: Doubles, absorbed: Sequence[Numbers], clusterings: Sequence[Numbers]) -> None:
        self._clusterings = clusterings
        self._members = sparse.vstack(list(map(summing, absorbed)), format="csr") if absorbed else None
        if self._members is not None:
            # Figures' and people's intercepts share a constant. A trace on the diagonal settles who gets it.
            counts = self._members @ self._members.T + 1e-9 * sparse.eye_array(self._members.shape[0])
            self._intercepts = splu(counts.tocsc(), permc_spec="MMD_AT_PLUS_A")
        self.columns = self._swept(columns)
        self.columns[:, 0] = 1  # The mean stays, since it uses up one cluster.

    def _swept(self, values: Doubles) -> Doubles:
        if self._members is None:
            return values.copy()
        left: Doubles = values - self._members.T @ self._intercepts.solve(self._members @ values)
        return left

    @cached_property
    def _basis(self) -> tuple[Doubles, Doubles, Numbers]:
        """An orthonormal basis, the matrix from its coordinates to coefficients, and the columns that span it."""
        basis, triangle, order = linalg.qr(self.columns, mode="economic", pivoting=True)
        rank = int((np.abs(np.diag(triangle)) > 1e-6 * np.sqrt(len(basis))).sum())
        to_coefficients = np.zeros((self.columns.shape[1], rank))
        to_coefficients[order[:rank]] = np.linalg.inv(triangle[:rank, :rank])
        return basis[:, :rank], to_coefficients, order[:rank]

    @cached_property
    def _clusters(self) -> list[Clusters]:
        return [Clusters(self._basis[0], clusters) for clusters in self._clusterings]

    @cached_property
    def compact(self) -> Doubles:
        """A few rows whose columns have the same lengths and angles as the real ones."""
        return np.asarray(np.linalg.qr(self.columns, mode="r"))

    def fit(self, outcome: Doubles, cells: sparse.csr_array | None) -> tuple[Doubles, list[Doubles]]:
        """The coefficients, and the scores on them of each figure, each person, and each of the `cells`."""
        basis, to_coefficients, kept = self._basis
        fitted = OLS(self._swept(outcome), self.columns[:, kept], hasconst=True).fit()
        coefficients = np.zeros(self.columns.shape[1])
        coefficients[kept] = fitted.params
        by_row = basis * fitted.resid[:, None]
        scores = [clusters.scores(by_row) for clusters in self._clusters] + ([] if cells is None else [cells @ by_row])
        return coefficients, [some @ to_coefficients.T for some in scores]

    def freedom(self, weights: Doubles) -> Doubles:
        """By figures, and by people."""
        return np.array([clusters.freedom(self._basis[1].T @ weights) for clusters in self._clusters])


class JointModel:
    """Everything that follows from the design alone. No factor may be constant or have an unknown value."""

    def __init__(self, factors: Sequence[Factor], sample: Sample) -> None:
        self.sample = sample
        self.terms, self.left_out = terms_of(factors, sample)
        self._columns = np.hstack([np.ones((len(sample), 1)), *(term.columns for term in self.terms)])
        ends = np.cumsum([1, *(term.width for term in self.terms)]).tolist()
        self._places = {term.name: slice(ends[n], ends[n + 1]) for n, term in enumerate(self.terms)}
        self._clusterings = [unit % _MOST_CLUSTERS for unit in sample.units]
        self._cells = None  # The rows that share both a figure and a person.
        if len(self._clusterings) == 2:
            figures, people = self._clusterings
            self._cells = summing(np.unique(figures * _MOST_CLUSTERS + people, return_inverse=True)[1])
        self._strata: dict[tuple[int, ...], Stratum] = {}
        self.within = {term.name: self._narrowest(term) for term in self.terms}  # As places in sample.units.
        self.own_share = {term.name: self._own_share(term, self.terms) for term in self.terms}
        self._freedoms: dict[tuple[tuple[int, ...], bytes], Doubles] = {}

    @cached_property
    def estimable(self) -> list[Term]:
        """Without the terms that cannot be told apart from others."""
        return [term for term in self.terms if self.own_share[term.name] > 1e-8]

    def rivals(self, term: Term) -> list[Term]:
        """The other factors that vary with this one."""
        others = [other for other in self.terms if other is not term and len(other.factors) == 1]
        return [other for other in others if self._own_share(term, [other]) < 0.8]

    def fit(self, outcome: Doubles) -> "Fit":
        coefficients, scores = self._stratum(()).fit(outcome, self._cells)
        for absorbed in dict.fromkeys(filter(None, self.within.values())):
            theirs, their_scores = self._stratum(absorbed).fit(outcome, self._cells)
            for place in (self._places[name] for name in self.within if self.within[name] == absorbed):
                coefficients[place] = theirs[place]
                for joint, some in zip(scores, their_scores, strict=True):
                    joint[:, place] = some[:, place]
        return Fit(self, coefficients, [some.T @ some for some in scores], float(np.abs(outcome).max()))

    def weights(self, by_term: dict[str, Doubles]) -> Doubles:
        """As a column over all the coefficients, or as several."""
        weights = np.zeros((self._columns.shape[1], np.column_stack([next(iter(by_term.values()))]).shape[1]))
        for name, some in by_term.items():
            weights[self._places[name]] = np.column_stack([some])
        return weights

    def freedom(self, weights: Doubles, absorbed: tuple[int, ...]) -> Doubles:
        if (key := (absorbed, weights.tobytes())) not in self._freedoms:
            self._freedoms[key] = self._stratum(absorbed).freedom(weights)
        return self._freedoms[key]

    def _stratum(self, absorbed: tuple[int, ...]) -> Stratum:
        if absorbed not in self._strata:
            units = [self.sample.units[place] for place in absorbed]
            self._strata[absorbed] = Stratum(self._columns, units, self._clusterings)
        return self._strata[absorbed]

    def _narrowest(self, term: Term) -> tuple[int, ...]:
        place = self._places[term.name]
        for absorbed in [(0, 1), (1,), (0,)] if len(self.sample.units) == 2 else [(0,)]:
            if _least_share(self._stratum(absorbed).columns[:, place], term.columns) >= _LEAST_WITHIN:
                return absorbed
        return ()

    def _own_share(self, term: Term, others: Sequence[Term]) -> float:
        """How much of the term's variance is left once the others have explained what they can."""
        compact = self._stratum(self.within[term.name]).compact
        own = compact[:, self._places[term.name]]
        rest = np.hstack([compact[:, :1], *(compact[:, self._places[t.name]] for t in others if t is not term)])
        return _least_share(own - rest @ np.linalg.lstsq(rest, own, rcond=1e-7)[0], own)


def _least_share(part: Doubles, whole: Doubles) -> float:
    """The share of the whole's variance that the part keeps, in the direction in which it keeps least."""
    return float(linalg.eigvalsh(part.T @ part, whole.T @ whole)[0])


class Fit:
    """The model of one outcome."""

    def __init__(self, model: JointModel, coefficients: Doubles, covariances: list[Doubles], size: float) -> None:
        self._model, self._coefficients = model, coefficients
        self._covariances = covariances  # By figures and, for people's outcomes, by people and by cells.
        self._rounding = (1e-7 * size) ** 2

    def effect(self, term: Term, contrast: Contrast) -> Value:
        weights = self._model.weights({term.name: contrast.weights})
        return self._value(weights, self._model.within[term.name], contrast.is_repeated)

    def mean(self, term: Term, point: Point) -> Value:
        """The outcome at a level, with the other factors as they are on average."""
        weights = self._model.weights(point.columns)
        weights[0] = 1
        # A mean is the grand mean plus an effect, and has an interval only where both could have one.
        effect = self._model.weights({term.name: point.columns[term.name]})
        has_freedom = (self._model.freedom(effect, self._model.within[term.name]) >= _LEAST_FREEDOM).all()
        return self._value(weights, (), point.is_repeated and bool(has_freedom or not effect.any()))

    def overall(self, term: Term) -> OverallTest:
        """Whether the term matters at all: an F test whose freedom shrinks as Greenhouse and Geisser's does."""
        weights = self._model.weights({term.name: np.eye(term.width)})
        variance, freedom = self._variance(weights, self._model.within[term.name])
        if np.isnan(variance) or not all(point.is_repeated for point in term.points):
            return OverallTest(np.nan, np.nan, np.nan)
        covariance = weights.T @ sum(self._covariances[:2]) @ weights
        df1 = float(np.trace(covariance) ** 2 / (covariance**2).sum())
        return OverallTest(
            float(((self._coefficients @ weights) ** 2).sum() / variance), df1, freedom * df1 / term.width
        )

    def _value(self, weights: Doubles, absorbed: tuple[int, ...], is_repeated: bool) -> Value:
        variance, freedom = self._variance(weights, absorbed) if is_repeated else (np.nan, np.nan)
        return Value(float(self._coefficients @ weights[:, 0]), float(np.sqrt(variance)), freedom)

    def _variance(self, weights: Doubles, absorbed: tuple[int, ...]) -> tuple[float, float]:
        """Clustered both ways, and never less than by figures or people alone; and its degrees of freedom."""
        freedoms = self._model.freedom(weights, absorbed)
        parts = np.array([np.trace(weights.T @ covariance @ weights) for covariance in self._covariances])
        each, counted_twice = parts[:2], parts[2:].sum()
        variance = max(each.sum() - counted_twice, *each)
        if not (freedoms >= _LEAST_FREEDOM).all() or variance <= self._rounding * (weights**2).sum():
            return np.nan, np.nan
        # Figures and people each bring their own freedom, in proportion to their part of the variance.
        return float(variance), float(each.sum() / (each / freedoms).sum())
