"""The training corpus: every usable drawing as a named silhouette."""

import io
import json
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image

from ai_inkblot.files.atomic import replacing
from ai_inkblot.training.figures import drawn_figures
from ai_inkblot.training.meshes import rendered_models
from ai_inkblot.training.names import Naming, name_drawing
from ai_inkblot.training.solids import Mask
from ai_inkblot.training.sources import all_drawings

SIZE = 112
OWN_FAMILY = "drawn"
MESH_FAMILY = "3d"


@dataclass(frozen=True)
class Corpus:
    solid: NDArray[np.uint8]  # The filled outline of each drawing; 255 is ink.
    detailed: NDArray[np.uint8]  # The same with its eyes, holes and gaps.
    namings: list[Naming]
    families: list[str]

    def save(self, path: Path) -> None:
        names = json.dumps([[naming.caption, naming.things] for naming in self.namings])
        with replacing(path) as draft:
            np.savez(draft, solid=self.solid, detailed=self.detailed, names=names, families=self.families)

    @classmethod
    def load(cls, path: Path) -> "Corpus":
        with np.load(path) as saved:
            namings = [Naming(caption, tuple(things)) for caption, things in json.loads(str(saved["names"]))]
            return cls(saved["solid"], saved["detailed"], namings, saved["families"].tolist())


def build_corpus(downloads: Path, concrete_nouns: Container[str]) -> Corpus:
    rows = list(_named_art(downloads, concrete_nouns))
    rows += [(mask, mask, naming, OWN_FAMILY) for naming, mask in drawn_figures(SIZE)]
    for naming, shot in rendered_models(concrete_nouns):
        mask = centred(shot, SIZE)
        rows.append((mask, mask, naming, MESH_FAMILY))
    solid, detailed, namings, families = zip(*rows, strict=True)
    return Corpus(np.stack(solid), np.stack(detailed), list(namings), list(families))


def _named_art(downloads: Path, concrete_nouns: Container[str]) -> Iterator[tuple[Mask, Mask, Naming, str]]:
    seen = set()
    for drawing in all_drawings(downloads):
        name = drawing.name
        if drawing.family == "openclipart":  # Its names end in the artist's, so only the start is used.
            words = name.lower().replace("-", "_").split("_")[:2]
            name = next((word for word in (" ".join(words), *words) if word in concrete_nouns), "")
        naming = name_drawing(name, concrete_nouns, pictorial=drawing.pictorial)
        masks = naming and _silhouettes(drawing.svg)
        if naming and masks:
            likeness = (
                naming.things[0],
                (cv2.resize(masks[0], (10, 10), interpolation=cv2.INTER_AREA) > 127).tobytes(),
            )
            if likeness not in seen:
                seen.add(likeness)
                yield *masks, naming, drawing.family


def _silhouettes(svg: str) -> tuple[Mask, Mask] | None:
    try:
        png = resvg_py.svg_to_bytes(svg_string=svg, width=SIZE + 32, height=SIZE + 32, skip_system_fonts=True, dpi=96)
    except ValueError:
        return None
    grey, alpha = np.moveaxis(np.asarray(Image.open(io.BytesIO(bytes(png))).convert("LA")), 2, 0)
    ink = (alpha > 100).astype(np.uint8)
    if ink.sum() < 100:
        return None
    ink, grey = (np.pad(layer, 8) for layer in (ink, grey))
    coloured = grey[ink > 0].max() > 60
    closed = (
        ink
        if coloured
        else cv2.morphologyEx(ink, cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5)))
    )
    outlines, _ = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    solid = cv2.drawContours(np.zeros_like(ink), outlines, -1, 1, cv2.FILLED)
    if coloured:  # Its holes are real ones, and what stands out from the main colour reads as a white space.
        solid = ink
        contrast = np.abs(grey.astype(int) - np.median(grey[ink > 0])) > 70
        detailed = ink & ~(contrast & (cv2.erode(ink, np.ones((7, 7), np.uint8)) > 0))
    else:
        is_line_art = cv2.distanceTransform(ink, cv2.DIST_L2, 3).max() < 9 and ink.sum() < 0.7 * solid.sum()
        detailed = solid & ~(ink & cv2.erode(solid, np.ones((25, 25), np.uint8))) if is_line_art else ink
    x, y, width, height = cv2.boundingRect(solid)
    return centred(solid[y : y + height, x : x + width] * 255, SIZE), centred(
        detailed[y : y + height, x : x + width] * 255, SIZE
    )


def centred(mask: Mask, size: int, margin: float = 0.02) -> Mask:
    height, width = mask.shape
    scale = size * (1 - 2 * margin) / max(height, width)
    width, height = max(round(width * scale), 1), max(round(height * scale), 1)
    square = np.zeros((size, size), np.uint8)
    top, left = (size - height) // 2, (size - width) // 2
    resampling = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    square[top : top + height, left : left + width] = cv2.resize(mask, (width, height), interpolation=resampling)
    return square
