"""A thing seen at a place, and what is true of that picture: by geometry, and by image-text similarity."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ai_inkblot.drawings.anatomy import Anatomy
from ai_inkblot.drawings.fitting import Fit
from ai_inkblot.drawings.naming import drawings_of
from ai_inkblot.drawings.pointing import part_of
from ai_inkblot.language import PictureQuestion
from ai_inkblot.language.english.words import plural_of, singulars
from ai_inkblot.vision import outline
from ai_inkblot.vision.embedder import Vectors
from ai_inkblot.vision.evidence import Look
from ai_inkblot.vision.eye import Eye
from ai_inkblot.vision.places import Box, Place, cell_box, covers
from ai_inkblot.vision.views import is_mirrored, picture_of

_SURE = 0.97
_FAIRLY_SURE = 0.85
_NOTICEABLE = 0.7  # Standard deviations.
_POSTURES = ("standing", "sitting", "lying", "kneeling", "walking", "running", "jumping", "flying", "swimming")
_MOODS = ("angry", "happy", "sad", "scared", "surprised", "calm", "sleepy")
_RIVALS = (_POSTURES, _MOODS)
_NEEDED_FOR = {
    **dict.fromkeys((*_MOODS, "smiling", "crying", "laughing", "sleeping", "eating"), "Does it have a face?"),
    **dict.fromkeys(("sitting", "kneeling", "walking", "running", "dancing"), "Does it have legs?"),
    "flying": "Can it fly?",
    "swimming": "Can it swim?",
    "jumping": "Can it jump?",
}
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
        case "covers":  # Roughly. The Patient goes by the ink.
            left, top, right, bottom = cell_box(question.argument)
            return any(box[0] < right and box[2] > left and box[1] < bottom and box[3] > top for box in place.boxes)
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
    is_true_of_thing: Callable[[str], bool]  # Answers a question from facts.

    def chance(self, question: PictureQuestion) -> float:
        """Of a yes."""
        if question.kind == "covers":
            figure = self.look.ink.figure if self.place.is_figure else None
            return _SURE if covers(self.look.card, self.place, figure, question.argument) else 1 - _SURE
        if (settled := geometry_says(self.place, question)) is not None:
            return _SURE if settled else 1 - _SURE
        if question.kind == "part_region":
            part, _, region = question.argument.rpartition(":")
            if (drawn := self._drawn_regions(part)) is not None:
                return _SURE if region in drawn else 1 - _SURE
            return 0.75 if region in self._regions_of(part) else 0.25
        if question.kind == "head_only":
            return 0.3 if self._anatomy is None else _SURE if self._anatomy.is_only_a_head else 1 - _SURE
        if question.kind == "shows":
            return self._chance_of_part(question.argument, "", "")
        if question.kind == "part_is":
            return self._chance_of_part(*question.argument.split(":"))
        if question.kind == "facing":
            return 0.75 if question.argument in self._facing() else 0.25
        return self._chance_it_looks(question.argument)

    @cached_property
    def fit(self) -> Fit | None:
        """The drawing that the reveal will show. It settles where the parts are, and which way the thing faces."""
        return self.look.ink.good_fit(drawings_of(self.thing), self.place)

    @cached_property
    def _anatomy(self) -> Anatomy | None:
        return Anatomy(self.fit, outline.ink_of(self.look.card)) if self.fit else None

    def _chance_of_part(self, name: str, look: str, where: str) -> float:
        """That the ink of that look, in that region or tapped cell, is the part. Either may be blank."""
        regions = set(where.removeprefix("cell ").split())
        if (anatomy := self._anatomy) is None:
            if not self.is_true_of_thing(f"Does it have {plural_of(name)}?"):
                return 1 - _FAIRLY_SURE
            return 0.7 if not regions or regions & self._regions_of(name) else 0.3
        part = anatomy.mask(name)
        if not part.any() or (look and not anatomy.looks(part, look)):
            return 1 - _FAIRLY_SURE if part.any() else 1 - _SURE
        if where.startswith("cell "):
            return _SURE if anatomy.lies_in_cell(part, where.removeprefix("cell ")) else 1 - _SURE
        return _SURE if all(anatomy.lies_in(part, region) for region in regions) else 1 - _SURE

    def _drawn_regions(self, name: str) -> set[str] | None:
        if self.fit is None:
            return None
        names = [name, plural_of(name), *singulars(name), *(("eye", "eyes") if name in ("head", "face") else ())]
        part = next(filter(None, (part_of(self.fit, each) for each in names)), None)
        if part is None:
            return None
        regions = set(part.regions)
        if self.place.kind == "pair" and "left" in regions:
            regions.add("right")
        elif self.place.kind == "pair" and "right" in regions:  # The left one's right is the middle of the card.
            regions = regions - {"right", "side"} | {"middle"}
        return regions

    @cached_property
    def vector(self) -> Vectors:
        picture = picture_of(self.look.card, self.place, self.eye.clip.traits.image_size)
        known = self.place in self.look.places
        vector: Vectors = (
            self.look.vectors[self.look.places.index(self.place)] if known else self.eye.clip.embed_images([picture])[0]
        )
        return vector

    def _could_be(self, description: str) -> bool:
        """Whatever the ink suggests, a teapot is not angry and a dog is not flying."""
        needed = _NEEDED_FOR.get(description.partition(" ")[0])
        return needed is None or self.is_true_of_thing(needed)

    def _chance_it_looks(self, description: str) -> float:
        """Yes if the description helps here clearly more than on blots in general, and more than its rivals do."""
        if not self._could_be(description):
            return 1 - _FAIRLY_SURE
        rivals = next((group for group in _RIVALS if description in group), ())
        options = [description, *(rival for rival in rivals if rival != description and self._could_be(rival))]
        plain, *described = self.eye.describe([self.thing, *(f"{option} {self.thing}" for option in options)])
        changes = (np.stack(described) - plain).T
        usual = self.eye.typical @ changes
        surprises = (self.vector @ changes - usual.mean(axis=0)) / (usual.std(axis=0) + 1e-6)
        # A creature is always in some posture, but need not show any mood.
        bar = max([*surprises[1:], -np.inf if rivals is _POSTURES else _NOTICEABLE])
        return float(np.clip(0.5 + 0.2 * (surprises[0] - bar), 1 - _FAIRLY_SURE, _FAIRLY_SURE))

    @cached_property
    def _end_vectors(self) -> dict[str, Vectors]:
        left, top, right, bottom = self.place.box
        size, origin = np.array([right - left, bottom - top] * 2), np.array([left, top] * 2)
        kind = "white" if self.place.kind == "white" else "part"
        ends = [Place(kind, tuple(origin + size * end)) for end in _ENDS.values()]  # type: ignore[arg-type]
        pictures = [picture_of(self.look.card, end, self.eye.clip.traits.image_size) for end in ends]
        return dict(zip(_ENDS, self.eye.clip.embed_images(pictures), strict=True))

    @property
    def _is_head_on(self) -> bool:
        """A single thing that lies across an upright fold is its own mirror image."""
        return self.place.kind != "pair" and is_mirrored(picture_of(self.look.card, self.place, 96))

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
        if self.fit.drawing.view == "front" if self.fit else self._is_head_on:
            return {"viewer"}
        if self.fit:
            head = "left" if self.fit.faces_left else "right"
        else:
            head = self._likeliest_end("head", ["left", "right"])
        if self.place.kind == "pair":
            return {"each other" if head == "right" else "away", "left", "right"}
        return {head}
