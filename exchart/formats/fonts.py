"""The font that is installed with the package, so that text looks the same on every machine."""

from importlib.util import find_spec
from pathlib import Path


def roboto_file() -> Path:
    """It has Latin, Greek and Cyrillic letters."""
    spec = find_spec("font_roboto")
    assert spec and spec.origin
    return Path(spec.origin).parent / "files" / "Roboto-Regular.ttf"
