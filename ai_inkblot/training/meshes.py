"""Silhouettes of openly licensed 3D models: things with their true proportions, from the sides a camera finds."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Container, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ai_inkblot.errors import InkblotError
from ai_inkblot.training.names import Naming, name_drawing
from ai_inkblot.training.solids import Mask

LIBRARIES = Path("/usr/share/sweethome3d/furniture")
_VIEWS = 10
_SPECKS = 120_000
_CANVAS = 192
# Catalogue names whose last noun is not what the model shows.
_REALLY = {
    "car": r"^car model|chevrolet|ford focus|peugeot|renault|seat leon|sedan|beetle",
    "woman": r"\bfemale",
    "man": r"\bmale",
    "motorcycle": r"yamaha",
    "swing": r"child swing",
}
_SHAPELESS = r"plug|switch|socket|slot|crossing|railing|pane|zone|bank|unit|tool|game|living room|bill|apple i|light$"

Points = NDArray[np.float32]


def rendered_models(concrete_nouns: Container[str]) -> Iterator[tuple[Naming, Mask]]:
    libraries = sorted(LIBRARIES.glob("*.sh3f"))
    if not libraries:
        raise InkblotError(f"The 3D models are not in {LIBRARIES}; install Debian's sweethome3d-furniture.")
    chance = np.random.default_rng(0)
    for path in libraries:
        with zipfile.ZipFile(path) as library:
            for entry in _catalogue(library.read("PluginFurnitureCatalog.properties").decode("latin-1")):
                name = entry["name"].lower()
                name = next((really for really, pattern in _REALLY.items() if re.search(pattern, name)), name)
                naming = None if re.search(_SHAPELESS, name) else name_drawing(name, concrete_nouns, pictorial=True)
                if naming and entry["model"].endswith(".obj"):
                    specks = surface_specks(library.read(entry["model"].lstrip("/")), chance)
                    upright = _as_catalogued(specks, entry)
                    yield from ((naming, photograph(upright, chance)) for _ in range(_VIEWS))


def _catalogue(properties: str) -> list[dict[str, str]]:
    entries: dict[str, dict[str, str]] = defaultdict(dict)
    for key, number, value in re.findall(r"^(\w+)#(\d+)=(.*?)\r?$", properties, re.MULTILINE):
        entries[number][key] = value
    return list(entries.values())


def surface_specks(wavefront: bytes, chance: Generator) -> Points:
    """Points spread over a mesh. Plotting them is far quicker than filling its many thousand triangles."""
    corners = np.loadtxt(io.BytesIO(b"\n".join(re.findall(rb"^v +(.*)", wavefront, re.MULTILINE))), np.float32)[:, :3]
    faces = (line.split() for line in re.findall(rb"^f +(.*)", re.sub(rb"/\S*", b"", wavefront), re.MULTILINE))
    numbers = np.array([(face[0], face[n - 1], face[n]) for face in faces for n in range(2, len(face))], int)
    first, second, third = corners[np.where(numbers > 0, numbers - 1, numbers)].transpose(1, 0, 2)
    areas = np.linalg.norm(np.cross(second - first, third - first), axis=1).astype(float)
    chosen = np.repeat(np.arange(len(areas)), chance.multinomial(_SPECKS, areas / areas.sum()))
    shares = chance.dirichlet([1, 1, 1], _SPECKS).T[..., None]
    return np.asarray(shares[0] * first[chosen] + shares[1] * second[chosen] + shares[2] * third[chosen], np.float32)


def _as_catalogued(specks: Points, entry: dict[str, str]) -> Points:
    """Upright, centred and in its stated proportions, with 1 for its longest side."""
    specks = specks @ np.array(entry.get("modelRotation", "1 0 0 0 1 0 0 0 1").split(), np.float32).reshape(3, 3).T
    low, high = specks.min(axis=0), specks.max(axis=0)
    sides = np.array([entry[side] for side in ("width", "height", "depth")], np.float32)
    return np.asarray((specks - (low + high) / 2) / np.maximum(high - low, 1e-6) * sides / sides.max(), np.float32)


def photograph(specks: Points, chance: Generator) -> Mask:
    """In perspective, as someone would to show what it is: seldom end on, and from above if it lies flat."""
    width, height, depth = specks.max(axis=0) - specks.min(axis=0)
    broadside = 90 * (depth > 1.3 * width)
    lies_flat = height < 0.4 * min(width, depth) or height < 0.15
    yaw = np.radians(broadside + chance.uniform(-60, 60))
    pitch = np.radians(chance.uniform(25, 85) if lies_flat else chance.triangular(-5, 5, 35))
    right = (np.cos(yaw), 0, np.sin(yaw))
    up = (np.sin(yaw) * np.sin(pitch), np.cos(pitch), -np.cos(yaw) * np.sin(pitch))
    across, upward, nearness = np.array([right, up, np.cross(right, up)], np.float32) @ specks.T
    flat = np.stack([across, -upward]) / (np.float32(chance.uniform(1.4, 4)) - nearness)
    flat -= flat.min(axis=1, keepdims=True)
    columns, rows = (flat * ((_CANVAS - 1) / flat.max())).astype(int)
    mask = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    mask[rows, columns] = 255
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)), np.uint8)
