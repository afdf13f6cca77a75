"""Opening image files as people really save them."""

import io
import os
import re
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from ai_inkblot.errors import InkblotError

Source = str | os.PathLike[str] | Image.Image

MAX_PIXELS = 64_000_000
MAX_SIDE = 30_000
# Named, so that a file that only claims to be an image never reaches Pillow's EPS reader, which runs Ghostscript.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "AVIF", "JPEG2000", "ICO")
_SUFFIXES = re.compile(r"\.(png|jpe?g|jpe|jfif|gif|bmp|p[bgpn]m|webp|tiff?|avif|jp2|hei[cf]|hif)", re.IGNORECASE)
_BITS, _COMPRESSION, _PHOTOMETRIC, _PLANAR = 258, 259, 262, 284  # TIFF tags.
_WARNINGS = threading.Lock()  # Python keeps one list of warning filters for all threads.


class ImageError(InkblotError):
    """A picture that cannot be read. The message names the file."""


def shown(source: Source) -> str:
    """A name for a message, with nothing in it that a terminal would obey."""
    name = (getattr(source, "filename", "") or "the image") if isinstance(source, Image.Image) else source
    return "".join(letter if letter.isprintable() else "?" for letter in os.fsdecode(name))


def image_files(folder: str | os.PathLike[str]) -> list[Path]:
    """The images directly in a folder, with 2.png before 10.png. Hidden files are left out."""
    try:
        entries = list(Path(folder).expanduser().iterdir())
    except OSError as error:
        raise ImageError(
            f"Cannot open the folder {shown(folder)} ({error.strerror}); name a folder of images."
        ) from error
    files = [path for path in entries if _SUFFIXES.fullmatch(path.suffix) and path.name[0] != "." and path.is_file()]
    if not files:
        raise ImageError(f"There are no images in {shown(folder)}; name a folder that holds PNG, JPEG or HEIC files.")
    return sorted(files, key=lambda path: (re.sub(r"\d+", lambda run: run[0].zfill(20), path.name.casefold()), path))


def read_image(source: Source) -> Image.Image:
    """The picture as a viewer shows it: upright, in RGB, and with a ground under any transparency."""
    image = decoded(source)
    if image.mode == "RGBA":
        image = on_ground(image, "black" if is_light_drawing(image) else "white")
    image = image.convert("RGB")
    image.info.clear()  # Or a second reading would turn it by its EXIF again.
    return image


def decoded(source: Source, enough: int | None = None) -> Image.Image:
    """The upright picture in mode L, RGB or RGBA. A large JPEG may come back smaller, but `enough` pixels wide."""
    with _explained(source):
        if isinstance(source, Image.Image):
            return _plain(source, source)
        path = Path(source).expanduser()
        if path.exists() and not path.is_file():
            raise ImageError(f"{shown(source)} is not a file; name one image file.")
        with path.open("rb") as file:
            with _quietly():
                image = _identified(file)
            return _plain(image, source, enough)


def on_ground(image: Image.Image, colour: str) -> Image.Image:
    ground = Image.new("RGB", image.size, colour)
    ground.paste(image, mask=image)
    return ground


def is_light_drawing(image: Image.Image) -> bool:
    """Whether an RGBA picture would vanish on white: all of it is pale, unlike a cut-out card with ink on it."""
    pixels = np.asarray(image.resize((96, 96), Image.Resampling.NEAREST))
    drawn = pixels[pixels[..., 3] >= 32][:, :3]
    if not 0 < len(drawn) < 96 * 96:
        return False
    return bool(drawn.mean(axis=0).min() > 215 and (drawn < 140).mean() < 0.002)


def _identified(file: io.BufferedReader) -> Image.Image:
    start = file.peek(12)[:12]
    if start[4:8] == b"ftyp" and start[8:11] != b"avi":
        _learn_heic()
        return Image.open(file, formats=_known(("HEIF", "AVIF")))
    try:
        return Image.open(file, formats=("PNG", "JPEG"))  # The usual two, without importing every plugin.
    except UnidentifiedImageError:
        return Image.open(file, formats=_known(_FORMATS))


def _known(formats: tuple[str, ...]) -> list[str]:
    from PIL.TiffImagePlugin import MM, OPEN_INFO

    Image.init()
    OPEN_INFO.setdefault((MM, 0, (1,), 1, (16,), ()), ("I;16B", "I;16B"))  # Pillow lists only its little-endian twin.
    return [name for name in formats if name in Image.OPEN]


@cache
def _learn_heic() -> None:
    import pi_heif

    pi_heif.register_heif_opener()


@contextmanager
def _quietly() -> Iterator[None]:
    """Pillow warns of odd metadata, which does no harm, and of huge pictures, which are refused here anyway."""
    with _WARNINGS, warnings.catch_warnings(action="ignore"):
        yield


def _too_large(source: Source) -> ImageError:
    return ImageError(f"{shown(source)} has more than {MAX_PIXELS // 10**6} million pixels; save a smaller copy.")


@contextmanager
def _explained(source: Source) -> Iterator[None]:
    """Turn whatever the decoders raise into one sentence."""
    try:
        yield
    except ImageError:
        raise
    except FileNotFoundError as error:
        raise ImageError(f"There is no file {shown(source)}; check the name and the folder.") from error
    except Image.DecompressionBombError as error:
        raise _too_large(source) from error
    except UnidentifiedImageError as error:
        raise ImageError(
            f"{shown(source)} is not an image that can be read, or its start is damaged; save it as PNG or JPEG."
        ) from error
    except Exception as error:  # A damaged file makes decoders raise nearly every kind of error.
        if isinstance(error, OSError) and error.filename:
            raise ImageError(
                f"Cannot open {shown(source)} ({error.strerror}); check its name and permissions."
            ) from error
        raise ImageError(f"{shown(source)} is cut off or damaged; copy or save it again.") from error


def _plain(image: Image.Image, source: Source, enough: int | None = None) -> Image.Image:
    if image.width * image.height > MAX_PIXELS:
        raise _too_large(source)
    if max(image.size) > MAX_SIDE:
        raise ImageError(f"{shown(source)} is over {MAX_SIDE:,} pixels long; crop it, or save a smaller copy.")
    if not image.width * image.height:
        raise ImageError(f"{shown(source)} has no pixels; choose a picture with a blot on it.")
    if enough:
        image.draft(None, (enough, enough))
    tags = getattr(image, "tag_v2", {})
    if tags and _is_garbled_tiff(image, tags):
        raise ImageError(f"{shown(source)} is a kind of TIFF that cannot be read rightly; save it as PNG.")
    is_negative = tags.get(_PHOTOMETRIC) == 0  # Pillow sees to that only up to 8 bits.
    image.load()
    # Broken metadata does not spoil the pixels.
    with _quietly(), suppress(SyntaxError, ValueError, struct.error):
        image = ImageOps.exif_transpose(image)
    if image.mode in ("I", "F") or image.mode.startswith("I;"):
        return ImageOps.invert(_eight_bit(image)) if is_negative else _eight_bit(image)
    profile = image.info.get("icc_profile")
    if image.has_transparency_data and image.mode != "RGBA":
        image = (image.convert("LA") if image.mode == "La" else image).convert("RGBA")
    elif image.mode not in ("L", "RGB", "RGBA", "CMYK"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    if profile and image.mode != "L":
        image = _in_srgb(image, profile)
    return image.convert("RGB") if image.mode == "CMYK" else image


def _is_garbled_tiff(image: Image.Image, tags: Any) -> bool:
    """Pillow opens these two kinds without complaint, and makes noise of them."""
    if tags.get(_COMPRESSION, 1) == 1:
        return tags.get(_PLANAR) == 2 and len(bits := tags.get(_BITS, ())) > 1 and bits[0] > 8
    return tags.prefix == b"MM" and image.mode in ("F", "I")


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow clips deep greys at 255. Scale them instead, by the smallest usual range that holds them."""
    levels = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0)
    top = float(levels.max())
    white = next((limit for limit in (1, 255, 4095, 65535) if top <= limit * 1.02), top)
    grey = Image.fromarray(np.clip(levels * (255 / white) + 0.5, 0, 255).astype(np.uint8))
    if isinstance(clear := image.info.get("transparency"), int):
        grey = grey.convert("RGBA")
        grey.putalpha(Image.fromarray(levels != clear).convert("L"))
    return grey


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """A profile that is damaged, or not of this kind of picture, is ignored, as viewers do."""
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError, OSError):
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if not re.match(r"sRGB(?!.*(?i:linear|g10))", own.profile.profile_description or ""):
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            return ImageCms.profileToProfile(image, own, ImageCms.createProfile("sRGB"), outputMode=mode) or image
    return image
