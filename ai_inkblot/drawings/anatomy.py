"""What a fitted drawing's parts look like on the card, for questions such as "Are the pointy bits its ears?"."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ai_inkblot import masks
from ai_inkblot.drawings.fitting import Fit
from ai_inkblot.drawings.pen import part_mask, silhouette
from ai_inkblot.language.english.words import base_form, word_set
from ai_inkblot.masks import Mask
from ai_inkblot.vision import outline
from ai_inkblot.vision.places import Box, cell_box, pixels

# The drawn parts that a player's word takes in, beside the one of that very name.
_ALSO_CALLED = {
    "head": "face eye nose mouth snout muzzle beak cheek hair",
    "face": "head eye nose mouth snout muzzle cheek",
    "body": "belly chest back shell torso dress robe coat shirt gown tunic",
    "leg": "foot paw hoof talon boot shoe",
    "foot": "paw hoof talon toe boot shoe flipper",
    "paw": "foot hand",
    "arm": "hand sleeve fist tentacle",
    "hand": "fist glove paw",
    "claw": "talon pincer",
    "pincer": "claw",
    "nose": "snout muzzle nostril",
    "snout": "nose muzzle",
    "mouth": "lip jaw muzzle beak",
    "tooth": "fang",
    "horn": "antler",
    "antenna": "feeler",
    "feeler": "antenna",
    "fin": "flipper",
    "flipper": "fin",
    "hat": "cap helmet crown",
    "stem": "stalk",
    "stalk": "stem",
    "tower": "spire turret",
    "handle": "grip shaft",
}
_BELOW_THE_NECK = word_set("body leg arm foot paw hand tail wing fin flipper tentacle shell dress robe gown boot shoe")
# Where each region lies, as a box within the thing.
_REGIONS: dict[str, list[Box]] = {
    "top": [(0, 0, 1, 0.3)],
    "bottom": [(0, 0.7, 1, 1)],
    "left": [(0, 0, 0.25, 1)],
    "right": [(0.75, 0, 1, 1)],
    "side": [(0, 0, 0.25, 1), (0.75, 0, 1, 1)],
    "middle": [(0.33, 0.3, 0.67, 0.7)],
}
_SIZE = (outline.GRID, outline.GRID)


class Anatomy:
    """Each mask is of the whole card, and holds both things of a pair."""

    def __init__(self, fit: Fit, ink: Mask) -> None:
        self._marks = [
            replace(mark, outlines=tuple(outline.GRID * each for each in mark.outlines)) for mark in fit.all_marks
        ]
        self._ink = ink
        self._whole: Mask = np.asarray(silhouette(self._marks, _SIZE)) > 0
        self._drawn = {mark.part: set(map(base_form, mark.part.split())) for mark in self._marks if mark.part}

    @property
    def is_only_a_head(self) -> bool:
        words = set[str]().union(*self._drawn.values())
        return not words.isdisjoint({"head", "face"}) and words.isdisjoint(_BELOW_THE_NECK)

    def mask(self, part: str) -> Mask:
        """Where the part can be seen. It is empty if the drawing has no such part."""
        wanted = {part, *_ALSO_CALLED.get(part, "").split()}
        seen = np.zeros(_SIZE, bool)
        for name, words in self._drawn.items():
            if words & wanted:
                seen |= np.asarray(part_mask(self._marks, name, _SIZE)) > 0
        return self._core if part == "body" and not seen.any() and not self.is_only_a_head else seen

    def lies_in(self, part: Mask, region: str) -> bool:
        """Whether the part is mostly in that region of the thing, or makes up much of it."""
        rows, columns = np.nonzero(self._whole)
        origin = np.array([columns.min(), rows.min()] * 2)
        size = np.array([np.ptp(columns) + 1, np.ptp(rows) + 1] * 2)
        area = np.zeros(_SIZE, bool)
        for box in _REGIONS[region]:
            left, top, right, bottom = np.rint(origin + size * box).astype(int).tolist()
            area |= outline.box_mask((left, top, right, bottom))
        return self._fills(part, area)

    def lies_in_cell(self, part: Mask, cell: str) -> bool:
        """The same for one ninth of the card, which is what a tap points at."""
        return self._fills(part, outline.box_mask(pixels(cell_box(cell), _SIZE)))

    def _fills(self, part: Mask, area: Mask) -> bool:
        inside = (part & area).sum()
        return bool(inside > 0.3 * min(part.sum(), (self._whole & area).sum()))

    def looks(self, part: Mask, look: str) -> bool:
        """Whether someone who sees only ink could call the part that: pointy, round, long, big, white and so on."""
        share = part.sum() / self._whole.sum()
        match look:
            case "pointy":
                return bool((part & self._tips).sum() > 0.04 * part.sum())
            case "sticking out":
                return bool((part & ~self._core).sum() > 0.3 * part.sum())
            case "long":
                return _slenderness(part) > 7
            case "round":
                return _slenderness(part) < 6.5
            case "big":
                return bool(share > 0.15)
            case "small":
                return bool(share < 0.2)
            case "white":
                return bool((masks.dilated_by_square(part, 3) & self._holes).sum() > 0.15 * self._least(part))
            case "dark":
                return bool((part & self._ink).sum() > 0.5 * part.sum())
        raise ValueError(f"there is no look called {look!r}")

    def _least(self, part: Mask) -> int:
        """The area of the part or of the holes, whichever is less: a small hole may be a big mouth."""
        return max(min(int(part.sum()), int(self._holes.sum())), 20)

    @cached_property
    def _holes(self) -> Mask:
        return masks.filled(self._ink) & ~self._ink

    @cached_property
    def _core(self) -> Mask:
        return _opened(self._whole, 0.55 * masks.depth(self._whole).max())

    @cached_property
    def _tips(self) -> Mask:
        return self._whole & ~_opened(self._whole, max(0.22 * masks.depth(self._whole).max(), 4))


def _opened(mask: Mask, radius: float) -> Mask:
    """What a disc of that radius can reach from inside, and a cell more."""
    reached: Mask = masks.depth(masks.depth(mask) < radius) <= radius + 1
    return reached


def _slenderness(part: Mask) -> float:
    """Of its largest piece. A disc has 3.1, and a bar five times as long as it is wide has 20."""
    piece = outline.largest_piece(masks.filled(part))
    return float(piece.sum() / masks.depth(piece).max() ** 2)
