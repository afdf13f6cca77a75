"""Sharing 3 cubes among guesses by how close each is."""

from collections.abc import Sequence

from ai_inkblot.language.answers.verdict import RIGHT

_EQUAL = 1e-6
_NEAR = 0.45  # A runner-up this close to the secret has earned a cube.
_BARE_LEAD = 0.04
_SLIGHT_LEAD = 0.2


def share_cubes(closeness: Sequence[float], draw: Sequence[int]) -> tuple[int, ...]:
    """The cubes for each guess. Right guesses take them all. Among equals, the lower in `draw` comes first."""
    right = [guess for guess, near in enumerate(closeness) if near >= RIGHT]
    order = sorted(right or range(len(closeness)), key=lambda guess: (-round(closeness[guess] / _EQUAL), draw[guess]))
    first, second, third = [*(closeness[guess] for guess in order), -1.0, -1.0][:3]
    if first - third < _EQUAL:
        shares = [1, 1, 1]
    elif first - second < _EQUAL:
        shares = [2, 1]
    elif second - third < _EQUAL:  # One cube cannot be split between equal runners-up.
        shares = [1, 1, 1] if first - second < _BARE_LEAD else [3]
    else:
        shares = [2, 1] if second >= _NEAR or first - second < _SLIGHT_LEAD else [3]
    cubes = dict(zip(order, shares, strict=False))
    return tuple(cubes.get(guess, 0) for guess in range(len(closeness)))
