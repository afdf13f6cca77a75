"""Where and how a drawing lies on a card's ink."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from PIL import Image

from ai_inkblot.drawings.bending import Bend, bend_onto
from ai_inkblot.drawings.library import Drawing
from ai_inkblot.drawings.marks import Mark, Points, mirrored
from ai_inkblot.drawings.pen import silhouette
from ai_inkblot.drawings.shape import Shape, shape_of
from ai_inkblot.masks import Mask
from ai_inkblot.vision import outline
from ai_inkblot.vision.places import Place, ink_at, pixels
from ai_inkblot.vision.views import places_of

FITS = 0.4  # The quality from which a drawing is shown.
_LOPSIDED = 0.15  # The cost of laying a thing seen from the side on ink that is its own mirror image.
_LUCK = 0.12  # With so many parts to try, one will fit by chance, so a part must beat the whole by this much.
_PAGE_PIXELS = 1.5  # To a unit of a drawing's page.
_PAGE_MARGIN = 10 + 10j


@dataclass(frozen=True, eq=False)
class Fit:
    """A drawing, bent on to the ink at a place. Of a pair, it is the left one."""

    drawing: Drawing
    place: Place
    faces_left: bool
    bend: Bend
    target: Shape

    @property
    def quality(self) -> float:
        is_lopsided = self.target.is_mirrored and not _shape_of_drawing(self.drawing, False).is_mirrored
        return self.bend.quality - (_LOPSIDED if is_lopsided else 0)

    @property
    def share_of_card(self) -> float:
        """Of its side."""
        return self.target.side / outline.GRID

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        """In shares of the card."""
        return self.drawing.moved(self._onto_card)

    @cached_property
    def all_marks(self) -> tuple[Mark, ...]:
        """With the other one of a pair."""
        if self.place.kind != "pair":
            return self.marks
        twin = (replace(mark, outlines=tuple(1 - each.conjugate() for each in mark.outlines)) for mark in self.marks)
        return (*self.marks, *twin)

    def _onto_card(self, points: Points) -> Points:
        shape = _shape_of_drawing(self.drawing, self.faces_left)
        own = (_onto_page(points, self.faces_left) - shape.origin) / shape.side
        return (self.bend(own) * self.target.side + self.target.origin) / outline.GRID


class Ink:
    """One card, one way up, ready to have drawings tried on it. The card is greyscale, with white paper."""

    def __init__(self, card: Image.Image, figure: Image.Image | None = None) -> None:
        self.card = card
        self.figure = figure  # A mask of an ink2 blot's main figure, which places in saved games may name.
        self._targets: dict[Place, Shape | None] = {}

    @cached_property
    def places(self) -> list[Place]:
        return [place for place, _ in places_of(self.card)]

    def good_fit(self, drawings: Sequence[Drawing], place: Place | None = None) -> Fit | None:
        """At the place, or else wherever it fits best. None if it would melt, or leave the outline unexplained."""
        best, bar = None, FITS
        for each in self.places if place is None else [place]:
            handicap = _LUCK if place is None and each.kind != "whole" else 0
            if (fit := self.best_fit(drawings, each)) and fit.quality - handicap >= bar:
                best, bar = fit, fit.quality - handicap
        return best

    def best_fit(self, drawings: Sequence[Drawing], place: Place) -> Fit | None:
        """However poor it is. None only if there is no drawing, or no ink at the place."""
        if not drawings or not (target := self._target(place)):
            return None
        fits = []
        for drawing in drawings:
            for faces_left in (False, True) if drawing.view == "side" else (False,):
                bend = bend_onto(_shape_of_drawing(drawing, faces_left), target, is_supple=drawing.is_supple)
                fits.append(Fit(drawing, place, faces_left, bend, target))
        return max(fits, key=lambda fit: fit.quality)

    @cached_property
    def _mask(self) -> Mask:
        return outline.ink_of(self.card)

    def _target(self, place: Place) -> Shape | None:
        if place not in self._targets:
            self._targets[place] = self._cut_out(place)
        return self._targets[place]

    def _cut_out(self, place: Place) -> Shape | None:
        box = pixels(place.box, self._mask.shape)
        if place.kind == "white":
            paper = ~self._mask
            return shape_of(outline.largest_piece(paper & outline.box_mask(box)), paper)
        if place.is_figure and self.figure:
            return shape_of(ink_at(self.card, place, self.figure)[0], self._mask)
        return shape_of(outline.without_specks(self._mask & outline.box_mask(box)), self._mask)


def _onto_page(points: Points, faces_left: bool) -> Points:
    return ((mirrored(points) if faces_left else points) + _PAGE_MARGIN) * _PAGE_PIXELS


def drawing_mask(drawing: Drawing, faces_left: bool = False) -> Mask:
    side = round(120 * _PAGE_PIXELS)
    return np.asarray(silhouette(drawing.moved(lambda points: _onto_page(points, faces_left)), (side, side))) > 0


@lru_cache(maxsize=1024)
def _shape_of_drawing(drawing: Drawing, faces_left: bool) -> Shape:
    shape = shape_of(drawing_mask(drawing, faces_left))
    assert shape is not None, f"the drawing of {drawing.name} is empty"
    return shape
