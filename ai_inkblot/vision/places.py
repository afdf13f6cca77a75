"""A place on a card, and the picture that points it out."""

import re
from dataclasses import dataclass
from typing import Literal, cast

from PIL import Image, ImageChops, ImageFilter, ImageOps

Box = tuple[float, float, float, float]  # Left, top, right and bottom, as shares of the card.
Kind = Literal["whole", "part", "pair", "reflected", "white"]

_NUMBER = r"([01](?:\.\d{1,6})?)"
_CODE = re.compile(rf"(part|pair|reflected|white):{_NUMBER},{_NUMBER},{_NUMBER},{_NUMBER}")
_SEEN = (((110, 10, 25), (190, 30, 45)), ((15, 45, 120), (35, 95, 200)))
_WHITE_SPACE = (255, 196, 60)
_UNSEEN = (190, 190, 190)


@dataclass(frozen=True)
class Place:
    """A pair's box holds the left one of the two; a reflected thing's box holds the thing, not its reflection."""

    kind: Kind = "whole"
    box: Box = (0.0, 0.0, 1.0, 1.0)

    @classmethod
    def parse(cls, code: str | None) -> "Place":
        """The place with that `code`. Any other text means the whole card."""
        if not (match := _CODE.fullmatch(code or "")):
            return cls()
        left, top, right, bottom = (min(float(number), 1.0) for number in match.groups()[1:])
        return cls(cast(Kind, match[1]), (left, top, right, bottom)) if left < right and top < bottom else cls()

    @property
    def code(self) -> str:
        return "whole" if self.kind == "whole" else f"{self.kind}:{','.join(f'{edge:.3f}' for edge in self.box)}"

    @property
    def count(self) -> int:
        return 2 if self.kind == "pair" else 1

    @property
    def boxes(self) -> tuple[Box, ...]:
        left, top, right, bottom = self.box
        return (self.box, (1 - right, top, 1 - left, bottom)) if self.kind == "pair" else (self.box,)

    @property
    def regions(self) -> frozenset[str]:
        """Those of top, bottom, left, right, side and middle that it lies in."""
        left, top, right, bottom = self.box
        across, down = (left + right) / 2, (top + bottom) / 2
        holds = {
            "top": down < 0.42,
            "bottom": down > 0.58,
            "left": self.kind == "pair" or across < 0.42,
            "right": self.kind == "pair" or across > 0.58,
        }
        holds["side"] = holds["left"] or holds["right"]
        return frozenset(region for region, true in holds.items() if true) or frozenset({"middle"})

    @property
    def phrase(self) -> str:
        height = "".join(self.regions & {"top", "bottom"})
        if self.kind == "whole":
            return "the whole blot"
        if self.kind == "pair":
            return "one on each side" + (f" at the {height}" if height else "")
        corner = " ".join(filter(None, [height, "".join(self.regions & {"left", "right"})]))
        where = f"at the {corner}" if corner else "in the middle"
        return {"white": f"the white space {where}", "reflected": "above its own reflection"}.get(self.kind, where)


def pixels(box: Box, size: tuple[int, int]) -> tuple[int, int, int, int]:
    left, top, right, bottom = (round(edge * length) for edge, length in zip(box, size * 2, strict=True))
    return left, top, max(right, left + 1), max(bottom, top + 1)


def highlight(card: Image.Image, place: Place) -> Image.Image:
    """The card with the place in colour and the rest of the ink faded."""
    grey = card.convert("L")
    if place.kind == "white":
        return _highlight_white_space(grey, place)
    marked = ImageOps.colorize(grey, black=_UNSEEN, white="white")
    # Each of a pair has its own colour, or two that touch would look like one.
    for box, (dark, light) in zip(place.boxes, _SEEN, strict=False):
        inside = Image.new("L", grey.size)
        inside.paste(255, pixels(box, grey.size))
        seen = ImageOps.colorize(grey, black=dark, mid=light, white="white", midpoint=90)
        marked.paste(seen, mask=inside.filter(ImageFilter.BoxBlur(grey.width / 200)))
    return marked


def _highlight_white_space(grey: Image.Image, place: Place) -> Image.Image:
    from ai_inkblot.vision.views import white_space_in  # Brings numpy and scipy, which the first card does without.

    box = pixels(place.box, grey.size)
    tint = Image.new("RGB", grey.size, "white")
    tint.paste(_WHITE_SPACE, box, white_space_in(grey.crop(box)))
    return ImageChops.multiply(grey.convert("RGB"), tint)
