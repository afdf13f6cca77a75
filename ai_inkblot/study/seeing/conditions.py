"""The ways in which a picture is changed before a model sees it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

from PIL import Image, ImageChops, ImageFilter, ImageOps

from ai_inkblot.cards import turned
from ai_inkblot.errors import InkblotError
from ai_inkblot.study.settings import Settings

MOST_CONDITIONS = 1000
CHANGES = ("rotation", "mirrored", "inverted", "blur")


@dataclass(frozen=True)
class Condition:
    rotation: float = 0  # Degrees counter-clockwise, after any mirroring.
    mirrored: bool = False
    inverted: bool = False
    blur: float = 0  # The Gaussian's standard deviation, as a percentage of the picture's width.

    @property
    def name(self) -> str:
        changes = (
            "mirrored" if self.mirrored else "",
            f"rotated {self.rotation}" if self.rotation else "",
            f"blur {self.blur}" if self.blur else "",
            "inverted" if self.inverted else "",
        )
        return " ".join(filter(None, changes)) or "original"

    def only(self, changes: Collection[str]) -> "Condition":
        return Condition(**{change: getattr(self, change) for change in changes})

    def moved(self, picture: Image.Image) -> Image.Image:
        """Mirrored and rotated. A slanted picture lies on a larger white square, so that no corner is lost."""
        if self.mirrored:
            picture = ImageOps.mirror(picture)
        if self.rotation % 90:
            return picture.rotate(self.rotation, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
        return turned(picture, int(self.rotation) // 90) if self.rotation else picture

    def toned(self, picture: Image.Image, zoom: float = 1) -> Image.Image:
        """Blurred and inverted. In a close-up, the blur is `zoom` times as wide."""
        if self.blur:
            picture = picture.filter(ImageFilter.GaussianBlur(self.blur / 100 * picture.width * zoom))
        return ImageChops.invert(picture) if self.inverted else picture


def condition_named(name: str) -> Condition | None:
    number = r"([0-9]{1,3}(?:\.[0-9]+)?)"
    found = re.fullmatch(rf"original|(mirrored ?)?(?:rotated {number} ?)?(?:blur {number} ?)?(inverted)?", name.lower())
    if not found or not name:
        return None
    return Condition(short(float(found[2] or 0) % 360), bool(found[1]), bool(found[4]), short(float(found[3] or 0)))


def conditions_of(settings: Settings) -> tuple[Condition, ...]:
    """Every combination. The first is the one that the report shows."""
    rotations = dict.fromkeys(short(degrees % 360) for degrees in settings.rotations)
    blurs = dict.fromkeys(map(short, settings.blur))
    sweep = list(product((False, True)[: 1 + settings.invert], blurs, (False, True)[: 1 + settings.mirror], rotations))
    if len(sweep) > MOST_CONDITIONS:
        raise InkblotError(f"That sweep has {len(sweep):,} conditions; keep it to {MOST_CONDITIONS:,}.")
    return tuple(Condition(rotation, mirrored, inverted, blur) for inverted, blur, mirrored, rotation in sweep)


def short(number: float) -> float:
    return int(number) if number == int(number) else round(number, 6)
