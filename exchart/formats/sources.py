"""The picture that a saved chart refers to: found again after a move, and never taken for another."""

import hashlib
import io
import os
from pathlib import Path, PureWindowsPath

from PIL import Image

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.formats.images import Picture, load_picture
from exchart.formats.pdf import is_pdf

# How many folders above a saved chart may have moved with it.
_FOLDERS_UP = 3


class ChangedPictureError(InputError):
    """The file is there, and is no longer the picture that the marks were placed on."""


def source_picture(source: Source) -> Picture:
    if not source.file:
        raise InputError("the chart names no picture. In Python, give it one with `chart.with_picture(...)`.")
    path = Path(source.file)
    # `Path.is_file` raises on a name that is too long.
    if not (os.path.lexists(path) and path.is_file()):
        raise InputError(f"{path}: the picture is missing.")
    if path.suffix.lower() == ".json":
        raise InputError(f"{path}: the project came without its picture.")
    try:
        if _is_project(path):
            return load_picture(_archived(path, source.sha256))
        if _is_unchanged(path, source):
            return _figure(source) if is_pdf(path) else load_picture(path, page=source.page).turned(source.turn)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    raise ChangedPictureError(f"{path}: the picture has changed since the chart was read from it.")


def as_png(picture: Picture, full_size: bool = False) -> bytes:
    """Upright and opaque, as the reader saw it, which a browser need not make of the file itself."""
    image, content = Image.fromarray(picture.pixels), io.BytesIO()
    if full_size and picture.shrink > 1:
        box = (0, 0, picture.size[0] / picture.shrink, picture.size[1] / picture.shrink)
        image = image.resize(picture.size, Image.Resampling.BILINEAR, box)
    image.save(content, "PNG", compress_level=6 if full_size else 1)
    return content.getvalue()


def relocated(chart: Chart, document: Path) -> Chart:
    """If the picture is not where the chart says, the same picture under the end of that path near the document."""
    source = chart.source
    if not source.sha256 or os.path.lexists(source.file):
        return chart
    # This parses the paths of any system.
    parts = [part for part in PureWindowsPath(source.file).parts[-_FOLDERS_UP - 1 :] if part != os.pardir]
    for up in range(_FOLDERS_UP + 1):
        for start in range(len(parts)):
            path = Path(os.path.normpath(document.parent.joinpath(*[os.pardir] * up, *parts[start:])))
            if os.path.lexists(path) and path.is_file() and (_is_project(path) or _is_unchanged(path, source)):
                return chart.but(source=source.but(file=str(path)))
    return chart


def _is_project(path: Path) -> bool:
    return path.suffix.lower() == ".tar"


def _is_unchanged(path: Path, source: Source) -> bool:
    with path.open("rb") as file:
        return source.sha256 in ("", hashlib.file_digest(file, "sha256").hexdigest())


def _figure(source: Source) -> Picture:
    from exchart.formats.pdf.cutting import figure_pixels

    pixels = figure_pixels(source)
    return Picture(pixels, (pixels.shape[1], pixels.shape[0]))


def _archived(path: Path, sha256: str) -> bytes:
    from exchart.formats.wpd.archive import pictures_in

    if picture := pictures_in(path).get(sha256):
        return picture
    raise InputError("the chart's picture is missing from the project.")
