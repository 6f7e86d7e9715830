"""The style's font as Vega's renderer sets it."""

from functools import cache
from pathlib import Path

import vl_convert
from fontTools.ttLib import TTFont
from PIL import ImageFont

from exchart.synth.spec import Font

# Large enough that hinting does not round the advance widths, which the renderer does not hint.
MEASURING_SIZE = 1000


def css_family(font: Font) -> str:
    """The name under which the renderer finds the font."""
    _register(font.regular.parent)
    _register(font.bold.parent)
    return f"'{_face(font.regular).getname()[0]}'"


def text_width(text: str, file: Path, size: float) -> float:
    return max(_face(file).getlength(line) for line in text.split("\n")) * size / MEASURING_SIZE


def can_set(text: str, font: Font) -> bool:
    """A missing glyph would be taken from some other font of this machine, with a width that we do not know."""
    return all(set(text) - {"\n"} <= _characters(file) for file in (font.regular, font.bold))


@cache
def _register(folder: Path) -> None:
    vl_convert.register_font_directory(str(folder))


@cache
def _face(file: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, MEASURING_SIZE)


@cache
def _characters(file: Path) -> frozenset[str]:
    with TTFont(file, lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap() or ()))
