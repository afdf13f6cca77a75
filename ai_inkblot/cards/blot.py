"""The blot generators. Saved games depend on what each seed looks like, so any change needs a new generator."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from ai_inkblot.cards.blends.inking import press_blend
from ai_inkblot.cards.press import Stain, press
from ai_inkblot.cards.shapes import compose
from ai_inkblot.cards.shapes.medleys import compose_medley
from ai_inkblot.cards.textures import TEXTURES, darkness, texture_of
from ai_inkblot.errors import InkblotError

# Each takes a seed and a size.
GENERATORS: dict[str, Callable[[int, int], Stain]] = {
    "ink1": lambda seed, size: press(compose(seed), seed, size),
    "ink2": lambda seed, size: press(compose_medley(seed).patches, seed, size),
    "ink3": press_blend,
}
USUAL_GENERATOR = "ink1"  # Where a caller names none, so that a seed keeps its picture.
NEWEST_GENERATOR = "ink3"
MAX_SIZE = 4096
_SMALLEST_DRAWN = 192  # Smaller pictures are shrunk from this size, so that thin parts fade rather than break.


def check_size(size: int) -> None:
    if not 1 <= size <= MAX_SIZE:
        raise InkblotError(f"A card cannot be {size} pixels wide; choose a size from 1 to {MAX_SIZE}.")


def make_blot(
    seed: int, size: int = 768, texture: str | None = None, *, generator: str = USUAL_GENERATOR
) -> Image.Image:
    """A square greyscale blot. The seed alone fixes the shape, and picks the texture unless one is named."""
    check_size(size)
    if texture is not None and texture not in TEXTURES:
        raise InkblotError(f"There is no texture called {texture!r}; choose one of {', '.join(TEXTURES)}.")
    if generator not in GENERATORS:
        raise InkblotError(f"There is no generator called {generator!r}; choose one of {', '.join(GENERATORS)}.")
    drawn = max(_SMALLEST_DRAWN, size + size % 2)
    ink = darkness(GENERATORS[generator](seed, drawn), seed, texture or texture_of(seed))
    image = Image.fromarray((255.5 - 255 * ink).astype(np.uint8))
    return image.resize((size, size), Image.Resampling.HAMMING)
