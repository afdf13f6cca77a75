"""Bending one shape smoothly on to another, and judging the result."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ai_inkblot.drawings.marks import Points
from ai_inkblot.drawings.shape import Shape

Floats = NDArray[np.float64]

_KNOT_LINE = np.linspace(-0.5, 0.5, 5)
_KNOTS = len(_KNOT_LINE) ** 2
# Each weight's twin across the middle, by which a symmetrical thing is kept from leaning.
_MIRROR_ORDER = np.array([0, 1, 2, 3, *(4 + np.arange(_KNOTS).reshape(5, 5)[::-1].ravel())])
_MIRROR_SIGNS = np.array([1, -1, 1, 1, *[1] * _KNOTS])
_KNOT_REACH = 0.2
_MOST_FIRST_STRETCH = 1.35
_MOST_FIRST_STRETCH_IF_SUPPLE = 1.7
_SWEEP = 3  # Its place among the weights.
_MOST_FIRST_SWEEP = 0.6
# Each round pairs up the two outlines and moves one towards the other. The first rounds are too stiff to bend it.
_STIFFNESS = (30, 10, 3, 1, 0.3, 0.1, 0.05, 0.03, 0.02, 0.02)
_STRETCH_STIFFNESS = 0.012
_FACING = 0.075  # Two points whose outlines face a radian apart count as this much further apart.
_STRAY = 0.09  # A point further than this from the other outline hardly pulls.
_NEAR = 0.05  # Outlines this close run together.
_CUT_CREDIT = 0.3
# The strain that costs nothing, and the cost of any more.
_RIGID_STRAIN = (0.24, 1.6)
_SUPPLE_STRAIN = (0.4, 0.9)


@dataclass(frozen=True, eq=False)
class Bend:
    """A smooth map from one shape's frame to another's."""

    weights: Points
    agreement: float  # How much of both outlines runs together, from 0 to 1.
    overlap: float  # The area that they share, over the area of either.
    strain: float  # How far the shape was squashed and swollen: 0 for not at all, and about 0.5 for melted.
    is_supple: bool

    def __call__(self, points: Points) -> Points:
        return np.asarray(_basis(points) @ self.weights)

    @property
    def quality(self) -> float:
        """About 1 for the shape itself. Any two lumps overlap, so the outline counts for more."""
        free_strain, cost = _SUPPLE_STRAIN if self.is_supple else _RIGID_STRAIN
        return 0.8 * self.agreement + 0.2 * self.overlap - cost * max(self.strain - free_strain, 0)


def bend_onto(shape: Shape, target: Shape, *, is_supple: bool = False) -> Bend:
    """Iterated closest points in both directions, so that limbs reach for ink and ink draws limbs to it."""
    basis, first = _basis(shape.outline), _first_guess(shape, target, is_supple)
    goals, is_real = _with_facing(target.outline, target.normals), ~target.is_cut
    weights = first
    for stiffness in _STIFFNESS:
        gaps = _squared_gaps(_with_facing(basis @ weights, shape.normals), goals)
        nearest_goal, nearest_point = gaps.argmin(axis=1), gaps.argmin(axis=0)
        rows = np.concatenate([basis, basis[nearest_point]])
        wanted = np.concatenate([target.outline[nearest_goal], target.outline])
        pull = np.concatenate([_pull(gaps.min(axis=1)), _pull(gaps.min(axis=0)) * is_real]) / len(rows)
        restraint = np.diag([1e-6, _STRETCH_STIFFNESS, _STRETCH_STIFFNESS, *[stiffness] * (1 + _KNOTS)])
        weighted = rows.T * pull
        weights = first + np.linalg.solve(weighted @ rows + restraint, weighted @ (wanted - rows @ first))
        if shape.is_mirrored and target.is_mirrored:
            weights = (weights - _MIRROR_SIGNS * weights[_MIRROR_ORDER].conjugate()) / 2

    gaps = _squared_gaps(_with_facing(basis @ weights, shape.normals), goals)
    # Where the target was cut out of more ink, a viewer has no edge to see.
    on_edges = np.mean(_nearness(gaps.min(axis=1)) * is_real[gaps.argmin(axis=1)])
    explained = np.mean(np.where(is_real, _nearness(gaps.min(axis=0)), _CUT_CREDIT))
    unswept = weights.copy()
    unswept[_SWEEP] -= first[_SWEEP]  # Lifting its wings does not melt a creature.
    agreement = float(np.sqrt(on_edges * explained))
    return Bend(weights, agreement, _overlap(shape, target, weights), _strain(shape, unswept), is_supple)


def _basis(points: Points) -> Floats:
    """[points, weights]: a shift, a stretch each way, a sweep of both wings, and a bump at each knot."""
    across, down = (
        np.exp(-((axis[:, None] - _KNOT_LINE) ** 2) / (2 * _KNOT_REACH**2)) for axis in (points.real, points.imag)
    )
    bumps = (across[:, :, None] * down[:, None, :]).reshape(len(points), _KNOTS)
    return np.column_stack([np.ones(len(points)), points.real, points.imag, np.abs(points.real), bumps])


def _first_guess(shape: Shape, target: Shape, is_supple: bool) -> Points:
    """The same centre and spread, as far as the shape's proportions allow. A creature also lifts or drops its wings."""
    sweeps = is_supple and all(each.is_mirrored and _is_wide(each) for each in (shape, target))
    own_slope, slope = (_wing_slope(each) if sweeps else 0 for each in (shape, target))
    across = target.inner.real.std() / shape.inner.real.std()
    down = _level(target, slope).std() / _level(shape, own_slope).std()
    size, most = np.sqrt(across * down), _MOST_FIRST_STRETCH_IF_SUPPLE if is_supple else _MOST_FIRST_STRETCH
    stretch = np.sqrt(np.clip(across / down, 1 / most, most))
    across, down = size * stretch, size / stretch
    sweep = np.clip(slope * across - own_slope * down, -_MOST_FIRST_SWEEP * across, _MOST_FIRST_SWEEP * across)
    weights = np.zeros(4 + _KNOTS, complex)
    weights[1:4] = across, 1j * down, 1j * sweep
    weights[0] = target.inner.mean() - np.mean(_basis(shape.inner) @ weights)
    return weights


def _is_wide(shape: Shape) -> bool:
    return bool(shape.inner.real.std() > shape.inner.imag.std())


def _wing_slope(shape: Shape) -> float:
    """How far the shape drops for each step out from its middle."""
    return float(np.polyfit(np.abs(shape.inner.real), shape.inner.imag, 1)[0])


def _level(shape: Shape, slope: float) -> Floats:
    return shape.inner.imag - slope * np.abs(shape.inner.real)


def _with_facing(points: Points, normals: Points) -> Floats:
    return np.column_stack([points.real, points.imag, _FACING * normals.real, _FACING * normals.imag])


def _squared_gaps(some: Floats, others: Floats) -> Floats:
    return np.asarray((some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T)


def _pull(squared_gaps: Floats) -> Floats:
    return 1 / (1 + squared_gaps / _STRAY**2)


def _nearness(squared_gaps: Floats) -> Floats:
    return np.exp(-squared_gaps / _NEAR**2)


def _slopes(shape: Shape, weights: Points) -> tuple[Points, Points]:
    """Where a step across and a step down are taken, at each inner point."""
    step = 1e-3
    moved = _basis(shape.inner) @ weights
    across, down = ((_basis(shape.inner + way * step) @ weights - moved) / step for way in (1, 1j))
    return across, down


def _swell(across: Points, down: Points) -> Floats:
    """Of area."""
    return np.maximum((across.conjugate() * down).imag, 1e-3)


def _overlap(shape: Shape, target: Shape, weights: Points) -> float:
    swell = _swell(*_slopes(shape, weights))
    shared = min(shape.area * np.mean(swell * target.holds(_basis(shape.inner) @ weights)), target.area)
    return float(shared / (shape.area * swell.mean() + target.area - shared))


def _strain(shape: Shape, weights: Points) -> float:
    across, down = _slopes(shape, weights)
    squash = (across + 1j * down) / (across - 1j * down)  # How far a small circle is flattened, and which way.
    # A thing that is wider or taller all over still looks like itself, so only half of that counts.
    uneven_squash = np.mean(np.abs(2 * squash - squash.mean()) ** 2)
    return float(np.sqrt(uneven_squash + np.log(_swell(across, down)).var() / 2))
