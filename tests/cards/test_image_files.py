import random
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from ai_inkblot.cards import ImageError, make_blot, read_blot, read_image


def as_alpha(blot, colour):
    image = Image.new("RGBA", blot.size, colour)
    image.putalpha(ImageOps.invert(blot))
    return image


def sideways(blot, path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    blot.rotate(90).save(path, exif=exif)


def keyed_palette(blot, path):
    image = blot.convert("P")
    image.putpalette([level % 255 for level in range(256) for _ in "rgb"])  # The clear entry is black.
    image.save(path, transparency=255)


def deep(scale, dtype):
    return lambda blot, path: Image.fromarray((np.asarray(blot, dtype=float) * scale).astype(dtype)).save(path)


def in_mode(mode, **options):
    return lambda blot, path: blot.convert(mode).save(path, **options)


WAYS = {
    "rgb.png": in_mode("RGB"),
    "opaque.png": in_mode("RGBA"),
    "alpha.png": lambda blot, path: as_alpha(blot, "black").save(path),
    "grey-alpha.png": lambda blot, path: as_alpha(blot, "black").convert("LA").save(path),
    "keyed.png": keyed_palette,
    "keyed.gif": keyed_palette,
    "16-bit.png": deep(257, np.uint16),
    "12-bit.tif": deep(16, np.uint16),
    "float.tif": deep(1 / 255, np.float32),
    "rough.jpg": in_mode("RGB", quality=40, progressive=True),
    "cmyk.jpg": in_mode("CMYK"),
    "cmyk.tif": in_mode("CMYK", compression="tiff_lzw"),
    "broken-exif.jpg": in_mode("RGB", exif=b"Exif\0\0nonsense"),
    "sideways.jpg": sideways,
    "sideways.png": sideways,
    "sideways.tif": sideways,
    "sideways.webp": sideways,
    "plain.bmp": in_mode("RGB"),
    "moving.gif": lambda blot, path: blot.save(path, save_all=True, append_images=[blot.rotate(90)]),
    # pi-heif only decodes, so the same blot is stored as a HEIC file.
    "iphone.heic": lambda _, path: shutil.copy(Path(__file__).with_name("blot.heic"), path),
    "really-a-jpeg.png": in_mode("RGB", format="JPEG"),
}


@pytest.mark.parametrize("name", WAYS)
def test_the_same_blot_saved_any_way_reads_the_same(name, blot, difference, tmp_path):
    WAYS[name](blot, tmp_path / name)
    faithful = read_image(tmp_path / name)
    assert faithful.mode == "RGB"
    assert np.abs(np.asarray(faithful.convert("L"), dtype=float) - np.asarray(blot)).mean() < 3
    assert difference(blot, tmp_path / name) < 3
    assert difference(blot, faithful) < 3
    with Image.open(tmp_path / name) as opened:
        assert difference(blot, opened) < 3


def test_a_white_drawing_on_nothing_stays_visible(blot, difference):
    drawing = as_alpha(blot, "white")
    assert read_image(drawing).getpixel((0, 0)) == (0, 0, 0)
    assert difference(blot, drawing) < 1


@pytest.mark.parametrize("read", [read_image, lambda path: read_blot(path, 64)])
@pytest.mark.parametrize("content", [b"", b"face,category\n", b"%PDF-1.7\n", b"%!PS-Adobe-3.0 EPSF-3.0\n"])
def test_a_file_that_is_no_image_is_named(read, content, tmp_path):
    (tmp_path / "notes.png").write_bytes(content)
    with pytest.raises(ImageError, match=r"notes\.png is not an image"):
        read(tmp_path / "notes.png")


@pytest.mark.parametrize("name", ["rgb.png", "rough.jpg", "plain.bmp", "keyed.gif", "sideways.webp", "iphone.heic"])
def test_a_cut_off_file_is_named(name, blot, tmp_path):
    path = tmp_path / name
    WAYS[name](blot, path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(ImageError, match=f"{name} is cut off"):
        read_blot(path, 64)


@pytest.mark.parametrize("name", ["rgb.png", "sideways.jpg", "keyed.gif", "16-bit.png"])
def test_a_damaged_file_is_read_or_explained(name, blot, tmp_path):
    path, rng = tmp_path / name, random.Random(0)
    WAYS[name](blot.resize((64, 64)), path)
    whole = path.read_bytes()
    for _ in range(25):
        damaged = bytearray(whole)
        damaged[rng.randrange(120)] = rng.randrange(256)
        path.write_bytes(damaged)
        try:
            assert read_blot(path, 32).size == (32, 32)
        except ImageError as error:
            assert name in str(error)


@pytest.mark.parametrize("side", [8_001, 10_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header(side, blot, tmp_path):
    path = tmp_path / "huge.png"
    blot.save(path)
    data = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(ImageError, match=r"huge\.png has more than 64 million pixels"):
        read_blot(path, 64)


def test_a_missing_file_or_a_folder_is_named_without_escape_codes(tmp_path):
    with pytest.raises(ImageError, match=r"no file .*\?\[2Jgone\.png"):
        read_image(tmp_path / "\x1b[2Jgone.png")
    with pytest.raises(ImageError, match="is not a file"):
        read_image(tmp_path)


def tiff(levels, order, photometric):
    """16-bit grey, with no compression."""
    height, width = levels.shape
    tags = {256: width, 257: height, 258: 16, 259: 1, 262: photometric, 273: 122, 277: 1, 278: height}
    entries = [
        struct.pack(f"{order}HHIHH", tag, 3, 1, value, 0) for tag, value in (tags | {279: levels.size * 2}).items()
    ]
    start = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HIH", 42, 8, len(entries))
    return start + b"".join(entries) + bytes(4) + levels.astype(f"{order}u2").tobytes()


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("photometric", [0, 1])
def test_a_deep_tiff_is_dark_ink_on_white_whichever_way_it_counts(order, photometric, tmp_path):
    grey = np.asarray(make_blot(1, 48))
    levels = grey.astype(int) * 257
    (tmp_path / "scan.tiff").write_bytes(tiff(levels if photometric else 65535 - levels, order, photometric))
    assert np.array_equal(np.asarray(read_image(tmp_path / "scan.tiff"))[..., 0], grey)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_pictures_own_colour_space_is_followed(mode, tmp_path):
    # sRGB's profile with red and green changing places: the same numbers, other colours.
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"tmp_").replace(b"gXYZ", b"rXYZ").replace(b"tmp_", b"gXYZ")
    profile = profile.replace("sRGB".encode("utf-16-be"), "Wide".encode("utf-16-be"))
    Image.new("RGB", (8, 8), (204, 51, 0)).convert(mode).save(tmp_path / "wide.png", icc_profile=profile)
    once = read_image(tmp_path / "wide.png")
    assert once.getpixel((0, 0)) == read_image(once).getpixel((0, 0)) == pytest.approx((51, 204, 0), abs=2)


def test_an_endless_strip_is_refused_by_its_header(tmp_path):
    Image.new("L", (3, 200_000)).save(tmp_path / "strip.png")
    with pytest.raises(ImageError, match="pixels long; crop it"):
        read_image(tmp_path / "strip.png")
