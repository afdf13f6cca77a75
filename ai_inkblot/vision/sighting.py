"""A thing seen at a place, and what is true of that picture: by geometry, and by image-text similarity."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ai_inkblot.language import PictureQuestion
from ai_inkblot.vision.clip import Vectors
from ai_inkblot.vision.eye import Eye, Look
from ai_inkblot.vision.places import Box, Place
from ai_inkblot.vision.views import picture_of

_SURE = 0.97
_ENDS: dict[str, Box] = {
    "top": (0, 0, 1, 0.45),
    "bottom": (0, 0.55, 1, 1),
    "left": (0, 0, 0.45, 1),
    "right": (0.55, 0, 1, 1),
    "middle": (0.25, 0.25, 0.75, 0.75),
}
# The Patient turned the card so that the thing is upright, which says where some parts cannot be.
_UPPER_PARTS = {"head", "face", "eye", "ear", "nose", "mouth", "horn", "antenna", "hat", "hair", "beak", "roof"}
_LOWER_PARTS = {"foot", "feet", "leg", "paw", "hoof", "wheel", "root", "tail", "stem", "trunk", "base"}
_SIDE_PARTS = {"wing", "arm", "hand", "claw", "fin", "sleeve", "handle"}
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    ">=": float.__ge__,
    "<=": float.__le__,
    "==": float.__eq__,
    ">": float.__gt__,
    "<": float.__lt__,
}


def geometry_says(place: Place, question: PictureQuestion) -> bool | None:
    """The answer, if the place alone settles it."""
    match question.kind:
        case "whole":
            return place.kind == "whole"
        case "white_space":
            return place.kind == "white"
        case "upside_down":
            return False
        case "region":
            return question.argument in place.regions
        case "count":
            sign = question.argument.rstrip("0123456789.")
            return _COMPARISONS[sign](float(place.count), float(question.argument.removeprefix(sign)))
    return None


@dataclass(frozen=True)
class Sighting:
    eye: Eye
    look: Look
    place: Place
    thing: str

    def chance(self, question: PictureQuestion) -> float:
        """Of a yes."""
        if (settled := geometry_says(self.place, question)) is not None:
            return _SURE if settled else 1 - _SURE
        if question.kind == "part_region":
            part, _, region = question.argument.rpartition(":")
            return 0.75 if region in self._regions_of(part) else 0.25
        if question.kind == "facing":
            return 0.75 if question.argument in self._facing() else 0.25
        return self._chance_it_looks(question.argument)

    @cached_property
    def vector(self) -> Vectors:
        picture = picture_of(self.look.card, self.place, self.eye.clip.image_size)
        known = self.place in self.look.places
        vector: Vectors = (
            self.look.vectors[self.look.places.index(self.place)] if known else self.eye.clip.embed_images([picture])[0]
        )
        return vector

    def _chance_it_looks(self, description: str) -> float:
        """Yes if the description helps here clearly more than it does on blots in general."""
        described, plain = self.eye.describe([f"{description} {self.thing}", self.thing])
        gains = self.eye.typical @ (described - plain)
        surprise = (self.vector @ (described - plain) - gains.mean()) / (gains.std() + 1e-6)
        return float(np.clip(0.5 + 0.2 * (surprise - 0.4), 0.15, 0.85))

    @cached_property
    def _end_vectors(self) -> dict[str, Vectors]:
        left, top, right, bottom = self.place.box
        size, origin = np.array([right - left, bottom - top] * 2), np.array([left, top] * 2)
        kind = "white" if self.place.kind == "white" else "part"
        ends = [Place(kind, tuple(origin + size * end)) for end in _ENDS.values()]  # type: ignore[arg-type]
        pictures = [picture_of(self.look.card, end, self.eye.clip.image_size) for end in ends]
        return dict(zip(_ENDS, self.eye.clip.embed_images(pictures), strict=True))

    @property
    def _is_head_on(self) -> bool:
        """A single thing that lies across an upright fold is its own mirror image."""
        left, right = (self._end_vectors[side] for side in ("left", "right"))
        return self.place.kind != "pair" and "side" not in self.place.regions and float(left @ right) > 0.85

    def _likeliest_end(self, part: str, ends: list[str]) -> str:
        named = self.eye.describe([f"{self.thing} {part}", part]).sum(axis=0)
        return max(ends, key=lambda end: float(self._end_vectors[end] @ named))

    def _regions_of(self, part: str) -> set[str]:
        part = part.removesuffix("s")
        ends = [
            end for end in _ENDS if end != ("bottom" if part in _UPPER_PARTS else "top" if part in _LOWER_PARTS else "")
        ]
        if self._is_head_on:
            if part in _SIDE_PARTS:
                return {"left", "right", "side"}
            ends = (
                ["top"] if part in _UPPER_PARTS else ["bottom"] if part in _LOWER_PARTS else ["top", "middle", "bottom"]
            )
        end = self._likeliest_end(part, ends)
        if end in {"left", "right"} and self.place.kind == "pair":
            return {"middle"} if end == "right" else {"left", "right", "side"}
        return {end, "side"} if end in {"left", "right"} else {end}

    def _facing(self) -> set[str]:
        if self._is_head_on:
            return {"viewer"}
        head = self._likeliest_end("head", ["left", "right"])
        if self.place.kind == "pair":
            return {"each other" if head == "right" else "away", "left", "right"}
        return {head}
