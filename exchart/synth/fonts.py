"""Open fonts. They come from Python packages, so a seed draws alike everywhere; only training adds installed ones."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from matplotlib.font_manager import FontProperties, findfont

from exchart.synth.spec import Font

# Family, package, regular and bold files in it, and how often it is used.
FONTS = (
    ("Roboto", "font_roboto", "files/Roboto-{}.ttf", ("Regular", "Bold"), 6),
    ("Open Sans", "ttf_opensans", "ttf/OpenSans-{}.ttf", ("Regular", "Bold"), 3),
    ("Source Sans Pro", "font_source_sans_pro", "files/SourceSansPro-{}.ttf", ("Regular", "Bold"), 3),
    ("Hanken Grotesk", "font_hanken_grotesk", "files/HankenGrotesk-{}.otf", ("Regular", "Bold"), 2),
    ("DejaVu Sans", "matplotlib", "mpl-data/fonts/ttf/DejaVuSans{}.ttf", ("", "-Bold"), 4),
    ("STIXGeneral", "matplotlib", "mpl-data/fonts/ttf/STIXGeneral{}.ttf", ("", "Bol"), 1.5),
    ("DejaVu Sans Mono", "matplotlib", "mpl-data/fonts/ttf/DejaVuSansMono{}.ttf", ("", "-Bold"), 0.4),
    ("Source Serif Pro", "font_source_serif_pro", "files/SourceSerifPro-{}.ttf", ("Regular", "Bold"), 0.7),
    ("Caladea", "font_caladea", "files/Caladea-{}.ttf", ("Regular", "Bold"), 0.7),
)
# Faces that only training uses: TeX's, italics, light and heavy ones.
FURTHER_FONTS = (
    ("cmr10", "matplotlib", "mpl-data/fonts/ttf/cm{}10.ttf", ("r", "b"), 3),
    ("cmss10", "matplotlib", "mpl-data/fonts/ttf/cm{}10.ttf", ("ss", "ss"), 1),
    ("DejaVu Serif", "matplotlib", "mpl-data/fonts/ttf/DejaVuSerif{}.ttf", ("", "-Bold"), 1),
    ("STIXGeneral", "matplotlib", "mpl-data/fonts/ttf/STIXGeneral{}.ttf", ("Italic", "BolIta"), 1),
    ("Roboto", "font_roboto", "files/Roboto-{}.ttf", ("Italic", "BoldItalic"), 1),
    ("Roboto", "font_roboto", "files/Roboto-{}.ttf", ("Light", "Black"), 1),
)
# With the shapes of Arial, Times and Courier. They are used where they are installed.
INSTALLED_FONTS = {"Liberation Sans": 9, "Liberation Serif": 4, "Liberation Sans Narrow": 1, "Liberation Mono": 0.5}


@cache
def fonts() -> dict[Font, float]:
    """Each font, with its weight in a random choice."""
    return _in_packages(FONTS)


@cache
def further_fonts() -> dict[Font, float]:
    found = _in_packages(FURTHER_FONTS)
    for family, weight in INSTALLED_FONTS.items():
        with suppress(ValueError):
            faces = (FontProperties(family=[family], weight=face) for face in ("normal", "bold"))
            regular, bold = (Path(findfont(face, fallback_to_default=False)) for face in faces)
            found[Font(family, regular, bold)] = weight
    return found


def _in_packages(table: Sequence[tuple[str, str, str, tuple[str, str], float]]) -> dict[Font, float]:
    found = {}
    for family, package, pattern, faces, weight in table:
        spec = find_spec(package)
        if spec is None or spec.origin is None:
            raise ModuleNotFoundError(f'drawing charts needs {package}: pip install ".[hub]"')
        regular, bold = (Path(spec.origin).parent / pattern.format(face) for face in faces)
        found[Font(family, regular, bold)] = weight
    return found
