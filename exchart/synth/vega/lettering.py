"""The style's font as Vega's renderer sets it."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import vl_convert
from fontTools.ttLib import TTFont
from PIL import ImageFont

from exchart.synth.spec import Font

# Large enough that hinting does not round the advance widths, which the renderer does not hint.
MEASURING_SIZE = 1000
# The family and the typographic family in a font's table of names.
FAMILY_NAME_IDS = (1, 16)


@cache
def css_family(font: Font) -> str:
    """Give the font to the renderer, and return the name that finds it.

    The renderer prefers the machine's own font of the same name, which may be another version with other widths. So
    it gets a copy under a name that no machine has.
    """
    family = f"ExChart {font.family}"
    folder = Path(_copies().name) / family
    folder.mkdir(exist_ok=True)
    for file in (font.regular, font.bold):
        with TTFont(file, lazy=True) as face:
            for record in face["name"].names:
                if record.nameID in FAMILY_NAME_IDS:
                    record.string = family
            face.save(folder / file.name)
    vl_convert.register_font_directory(str(folder))
    return f"'{family}'"


def text_width(text: str, file: Path, size: float) -> float:
    return max(_face(file).getlength(line) for line in text.split("\n")) * size / MEASURING_SIZE


def can_set(text: str, font: Font) -> bool:
    """A missing glyph would be taken from some other font of this machine, with a width that we do not know."""
    return all(set(text) - {"\n"} <= _characters(file) for file in (font.regular, font.bold))


@cache
def _copies() -> TemporaryDirectory[str]:
    """It lasts as long as the process, as the renderer opens a font again for each picture."""
    return TemporaryDirectory(prefix="exchart-fonts-")


@cache
def _face(file: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, MEASURING_SIZE)


@cache
def _characters(file: Path) -> frozenset[str]:
    with TTFont(file, lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap() or ()))
