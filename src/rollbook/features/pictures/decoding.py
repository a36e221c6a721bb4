"""Decoding a picture with Pillow, and encoding it anew."""

import warnings
from io import BytesIO
from math import ceil

from PIL import ExifTags, Image, ImageOps

from rollbook.features.pictures import jpeg
from rollbook.features.pictures.limits import (
    LARGEST_KEPT,
    LONGEST_SIDE,
    MOST_PIXELS,
    MOST_PIXELS_IN_ONE_SCAN,
    PICTURE_SIDE,
    PORTRAIT_SIDE,
    damaged,
    too_large,
)

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_QUALITIES = (85, 70, 50, 30, 10)  # tried in turn, until the picture is small enough

Image.MAX_IMAGE_PIXELS = MOST_PIXELS_IN_ONE_SCAN  # checked before any memory is set aside


def shrunk(content: bytes, *, is_portrait: bool) -> bytes:
    """A small, upright JPEG. A portrait is cut square, and an animation keeps its first frame."""
    image = decoded(content, PICTURE_SIDE)
    if is_portrait:
        side = min(PORTRAIT_SIDE, *image.size)
        image = ImageOps.fit(image, (side, side), centering=(0.5, 0.25))  # a face is near the top
    else:
        image.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
    for quality in _QUALITIES:
        file = BytesIO()
        image.save(file, "JPEG", quality=quality, optimize=True)
        if file.tell() <= LARGEST_KEPT:
            return file.getvalue()
    raise too_large()


def decoded(content: bytes, side: int) -> Image.Image:
    """Upright, and on white. A large JPEG is decoded at a smaller scale, down to `side`."""
    most_pixels = MOST_PIXELS
    if content.startswith(jpeg.START) and jpeg.is_one_scan(content):
        most_pixels = MOST_PIXELS_IN_ONE_SCAN
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            image = _flat(content, side, most_pixels)
            ImageOps.exif_transpose(image, in_place=True)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError):
        raise too_large() from None
    except Exception:  # each of Pillow's decoders has its own errors
        raise damaged() from None
    return image


def _flat(content: bytes, side: int, most_pixels: int) -> Image.Image:
    """The pixels and their orientation alone, since Pillow can trip over a camera's other notes."""
    image: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
    longest = max(image.size)
    if longest > LONGEST_SIDE or image.width * image.height > most_pixels:
        raise Image.DecompressionBombError
    scale = side / longest
    image.draft(None, (ceil(image.width * scale), ceil(image.height * scale)))
    image.load()
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if image.mode == "I;16":
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA")
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    if orientation in range(1, 9):
        flat.getexif()[ExifTags.Base.Orientation] = orientation
    return flat
