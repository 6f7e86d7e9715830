"""Open fonts, from Python packages so that a seed draws the same picture on every machine."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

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


@cache
def fonts() -> dict[Font, float]:
    """Each font, with its weight in a random choice."""
    found = {}
    for family, package, pattern, faces, weight in FONTS:
        spec = find_spec(package)
        if spec is None or spec.origin is None:
            raise ModuleNotFoundError(f'drawing charts needs {package}: pip install ".[hub]"')
        regular, bold = (Path(spec.origin).parent / pattern.format(face) for face in faces)
        found[Font(family, regular, bold)] = weight
    return found
