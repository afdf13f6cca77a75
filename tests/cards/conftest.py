import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from ai_inkblot.cards import make_blot, read_blot


@pytest.fixture(scope="session")
def blot():
    """Lopsided, so that a wrong turn or flip shows."""
    image = make_blot(1010, 400, "wash")
    ImageDraw.Draw(image).ellipse((40, 250, 130, 340), fill=40)
    return image


@pytest.fixture(scope="session")
def difference():
    """The mean difference in grey levels between two pictures' readings."""

    def measure(first, second):
        one, other = (np.asarray(read_blot(source, 64), dtype=float) for source in (first, second))
        return np.abs(one - other).mean()

    return measure


@pytest.fixture(scope="session")
def photograph():
    """A pinhole camera over a printed card on a table, in warm uneven light."""

    def take(card, table=(120, 80, 50), grain=14, spin=8, tilt=15, distance=1.6, shift=0.0, shadow=0.0, seed=0):
        width, height = 1000, 750
        rng = np.random.default_rng(seed)
        spin, tilt = np.radians([spin, tilt])
        spun = np.array([[np.cos(spin), -np.sin(spin)], [np.sin(spin), np.cos(spin)]])
        pose = np.column_stack([np.array([[1, 0], [0, np.cos(tilt)], [0, np.sin(tilt)]]) @ spun, [shift, 0, distance]])
        camera = np.array([[780, 0, width / 2], [0, 780, height / 2], [0, 0, 1]])
        centred = np.array([[1, 0, -card.width / 2], [0, 1, -card.height / 2], [0, 0, max(card.size)]])
        back = np.linalg.inv(camera @ pose @ centred)
        outline = Image.new("L", card.size)
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, *card.size), card.width // 20, fill=255)

        def seen(image):
            numbers = (back / back[2, 2]).ravel()[:8].tolist()
            warped = image.transform((width, height), Image.Transform.PERSPECTIVE, numbers, Image.Resampling.BILINEAR)
            return np.asarray(warped, dtype=np.float32)[..., None] / 255

        streaks = Image.fromarray(rng.normal(0, grain, (120, 6)).astype(np.float32)).resize((width, height))
        wood = np.asarray(streaks)[..., None] + table
        cover = seen(outline)
        scene = cover * (0.1 + 0.9 * seen(card)) * (240, 230, 205) + (1 - cover) * wood
        y, x = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
        light = (1 - 0.25 * x - 0.4 * (y - 0.4) ** 2) * (1 - shadow * np.clip((x + y - 1.1) * 9, 0, 1))
        pixels = scene * light[..., None] + rng.normal(0, 4, scene.shape)
        return Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.7))

    return take
