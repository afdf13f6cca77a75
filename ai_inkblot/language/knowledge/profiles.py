"""A short vector for each thing, from its traits and from how it looks. Like things have like profiles."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ai_inkblot.files.paths import DATA_DIR
from ai_inkblot.language.english.encoder import Vectors, unit
from ai_inkblot.language.knowledge.traits import traits_of

LOOKS_FILE = DATA_DIR / "looks.npz"
_WIDTH = 128


def profile_files() -> list[Path]:
    return [*sorted(DATA_DIR.glob("traits/*.csv")), LOOKS_FILE]


def profiles(names: Sequence[str], parents: Sequence[Sequence[str]], categories: Sequence[str]) -> Vectors:
    """A thing that a file lacks takes after the nearest of its `parents` that it has."""
    columns = []
    for table in map(traits_of, categories):
        for trait in table.traits:
            rarity = np.log(len(table.covered) / (1 + min(len(trait.yes), len(table.covered) - 1))) ** 0.5
            shares = dict.fromkeys(trait.sometimes, 0.5) | dict.fromkeys(trait.yes, 1.0)
            columns.append([rarity * shares.get(name, 0.0) for name in names])
    with np.load(LOOKS_FILE) as file:
        seen = dict(zip(file["names"].tolist(), file["looks"].astype(np.float32), strict=True))
    looks = np.array([seen.get(name, np.zeros(_WIDTH, np.float32)) for name in names])
    halves = [_reduce_dimensions(unit(np.array(columns, np.float32).T)), unit(looks)]
    rows = {name: row for row, name in enumerate(names)}
    for half in halves:
        has_own = np.abs(half).max(axis=1) > 0
        for row in np.flatnonzero(~has_own).tolist():
            half[row] = next((half[rows[kind]] for kind in parents[row] if has_own[rows[kind]]), 0)
    return np.hstack(halves) / np.float32(2**0.5)


def write_looks(names: Sequence[str], vectors: Vectors) -> None:
    """`vectors` are an image-text model's, for each name as a shape."""
    looks = _reduce_dimensions(unit(vectors - vectors.mean(axis=0)))
    np.savez_compressed(LOOKS_FILE, names=np.array(names), looks=np.rint(127 * looks).astype(np.int8))


def _reduce_dimensions(vectors: Vectors) -> Vectors:
    gram = vectors @ vectors.T
    strengths, directions = np.linalg.eigh(gram)
    narrow: Vectors = unit(directions[:, -_WIDTH:] * np.sqrt(strengths[-_WIDTH:]))
    narrow[gram.diagonal() == 0] = 0
    return narrow
