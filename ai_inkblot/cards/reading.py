"""From any picture to the square that the model looks at."""

from PIL import Image, ImageChops, ImageOps

from ai_inkblot.cards.files import ImageError, Source, read_image, shown


def read_blot(source: Source, size: int) -> Image.Image:
    """Dark ink on pure white, cropped to the ink and centred in a square."""
    red, green, blue = read_image(source).split()
    grey = ImageOps.autocontrast(ImageChops.darker(ImageChops.darker(red, green), blue))
    box = grey.point(lambda level: 255 * (level < 160)).getbbox()
    if not box:
        raise ImageError(f"{shown(source)} is blank; choose a picture with a blot on it.")
    inner = round(size * 0.92)
    square = Image.new("L", (size, size), 255)
    ink = ImageOps.contain(grey.crop(box), (inner, inner))
    square.paste(ink, ((size - ink.width) // 2, (size - ink.height) // 2))
    return square
