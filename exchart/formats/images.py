"""A picture in any format and mode as upright 8-bit RGB."""

import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count, islice
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from exchart.core.errors import InputError
from exchart.core.record import Pixels
from exchart.formats.chart_sets import PICTURE_KINDS
from exchart.formats.transparency import flatten

ImageInput = str | PathLike[str] | bytes | Image.Image | NDArray[Any]

MAX_PIXELS = 100_000_000
# A larger picture is shrunk by a whole factor as it is loaded, which bounds the memory of every later stage.
WORKING_PIXELS = 12_000_000

# Pillow knows many more, and hands some of them to outside programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "HEIF")
# The further frames of the other formats are pages, previews or a burst of photographs.
_ANIMATED = ("PNG", "GIF", "WEBP", "AVIF")
# In all its frames, each of which must be decoded to reach the last.
MAX_ANIMATION_PIXELS = 2_000_000_000
# The bits of a TIFF's NewSubfileType that make a frame the preview or the mask of a page.
_NO_PAGE = 0b101
# Converting this many pixels at a time spares a second full-size copy.
_STRIP_PIXELS = 2_000_000
_TOO_LARGE = f"the picture has more than {MAX_PIXELS // 10**6} megapixels. Scale it down, or crop it to the chart."

pi_heif.register_heif_opener()


@dataclass(frozen=True)
class Picture:
    pixels: Pixels
    # The width and height of the upright original, and how many of its pixels one of ours spans.
    size: tuple[int, int]
    shrink: int = 1

    def turned(self, degrees: int) -> "Picture":
        """Clockwise, by quarter turns."""
        return Picture(turned(self.pixels, degrees), self.size[::-1] if degrees % 180 else self.size, self.shrink)


def turned(pixels: Pixels, degrees: int) -> Pixels:
    """Clockwise, by quarter turns."""
    return np.ascontiguousarray(np.rot90(pixels, -degrees // 90))


def has_picture_ending(path: Path) -> bool:
    return Image.registered_extensions().get(path.suffix.lower()) in _FORMATS


def load_image(image: ImageInput) -> Pixels:
    """The pixels at their full size."""
    return load_picture(image, MAX_PIXELS).pixels


def load_picture(image: ImageInput, working_pixels: int = WORKING_PIXELS, page: int | None = None) -> Picture:
    """A file, bytes, a PIL image, or an array of grey, RGB or RGBA. Errors name no file.

    An animated file gives its last frame, where its marks have come to rest, and a TIFF this page or else its first.
    """
    with _opened(image) as opened:
        ours = not isinstance(image, np.ndarray | Image.Image)
        if ours and opened.format in _ANIMATED:
            _seek_end(opened)
        elif ours and page and opened.format == "TIFF" and not any(islice(_pages(opened), page - 1, page)):
            raise InputError(f"the TIFF has no page {page}.")
        return _picture(opened, working_pixels, ours)


def count_pages(tiff: str | PathLike[str] | bytes, most: int) -> int:
    """Errors name no file."""
    with _opened(tiff) as opened:
        return sum(islice(_pages(opened), most))


def _pages(tiff: Image.Image) -> Iterator[bool]:
    """Seek each page in turn."""
    for frame in count():
        try:
            tiff.seek(frame)
        except EOFError:
            return
        if not tiff.getexif().get(ExifTags.Base.NewSubfileType, 0) & _NO_PAGE:
            yield True


def _seek_end(image: Image.Image) -> None:
    _check_size(*image.size)
    frames = getattr(image, "n_frames", 1)
    if frames * image.width * image.height > MAX_ANIMATION_PIXELS:
        limit = MAX_ANIMATION_PIXELS // 10**6
        raise InputError(f"the animation has more than {limit:,} megapixels in all. Save its last frame alone.")
    image.seek(frames - 1)


@contextmanager
def _opened(image: ImageInput) -> Iterator[Image.Image]:
    """Whatever its decoder raises meanwhile becomes an `InputError`."""
    try:
        with warnings.catch_warnings(), ExitStack() as stack:
            # Pillow warns of damaged metadata, and of sizes that the check here allows.
            warnings.simplefilter("ignore")
            if isinstance(image, np.ndarray | Image.Image):
                yield _from_array(image) if isinstance(image, np.ndarray) else image
            else:
                yield _open(
                    io.BytesIO(image) if isinstance(image, bytes) else stack.enter_context(Path(image).open("rb"))
                )
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error
    except (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, RuntimeError, struct.error) as error:
        cause = getattr(error, "strerror", None) or f"the picture is cut off or damaged ({error})"
        raise InputError(f"{cause}.") from error


def _open(file: BinaryIO) -> Image.Image:
    start = file.read(5)
    if not start:
        raise InputError("the file is empty.")
    if start == b"%PDF-":
        raise InputError("this is a PDF, where a picture is needed.")
    try:
        return Image.open(file, formats=_FORMATS)
    except UnidentifiedImageError as error:
        raise InputError(f"not a {PICTURE_KINDS} picture, or one that is cut off.") from error


def _from_array(array: NDArray[Any]) -> Image.Image:
    if array.ndim not in (2, 3) or (array.ndim == 3 and not 1 <= array.shape[2] <= 4) or array.dtype.kind not in "biuf":
        raise InputError(f"an array of {array.dtype} shaped {array.shape} is no picture. Give height x width x RGB.")
    _check_size(*array.shape[:2])
    pixels = array if array.dtype == np.uint8 else _eight_bit(array, float(np.nan_to_num(array).max()))
    return Image.fromarray(pixels[..., 0] if pixels.shape[2:] == (1,) else pixels)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(_TOO_LARGE)
    if not width * height:
        raise InputError("the picture has no pixels.")


def _eight_bit(levels: NDArray[Any], brightest: float) -> Pixels:
    # Deep pictures do not say what white is: 1, or the top of 8, 12 or 16 bits.
    white = next((top for top in (1, 255, 4095, 65535) if brightest <= top * 1.01), brightest)
    return (np.nan_to_num(levels.astype(np.float32)) * (255 / white)).round().clip(0, 255).astype(np.uint8)


def _picture(image: Image.Image, working_pixels: int, ours: bool = False) -> Picture:
    """`ours` says that the image was opened here, and so may be changed and closed."""
    width, height = image.size
    _check_size(width, height)
    shrink = math.ceil(math.sqrt(width * height / working_pixels))
    drafted = 1
    if ours and image.format == "JPEG" and shrink > 1:
        # JPEG can be decoded at half its size, in a quarter of the memory.
        shrink += shrink % 2
        image.draft(None, (max(width // 2, 1), max(height // 2, 1)))
        drafted = round(width / image.width)
    image.load()
    if drafted == 1:
        width, height = image.size  # loading turns a TIFF upright
    small = _reduced(image, shrink // drafted)
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if orientation in range(2, 9):
        small.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(small, in_place=True)
    if ours:
        image.close()
    pixels = flatten(small) if small.mode == "RGBA" else small
    return Picture(np.array(pixels), (height, width) if orientation in range(5, 9) else (width, height), shrink)


def _reduced(image: Image.Image, shrink: int) -> Image.Image:
    """As RGB, or RGBA where it may be transparent, at 1/shrink of the size."""
    rows = shrink * max(_STRIP_PIXELS // (image.width * shrink), 1)

    def strips() -> Iterator[tuple[int, Image.Image]]:
        for top in range(0, image.height, rows):
            yield top, image.crop((0, top, image.width, min(top + rows, image.height)))

    deep = image.mode == "F" or image.mode.startswith("I")
    brightest = max(float(np.nan_to_num(np.asarray(strip)).max()) for _, strip in strips()) if deep else 255
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (math.ceil(image.width / shrink), math.ceil(image.height / shrink)))
    for top, strip in strips():
        if deep:
            levels = np.asarray(strip)
            strip = Image.fromarray(_eight_bit(levels, brightest))
            if "transparency" in image.info:
                strip.putalpha(Image.fromarray(levels != image.info["transparency"]))
        small.paste(strip.convert(mode).reduce(shrink), (0, top // shrink))
    return small
