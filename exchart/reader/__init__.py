"""The built-in reader: it takes a chart from a file's paths, or measures it on its picture with a small network.

The pixel reader takes a while to load, so it is imported when it is first asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exchart.reader.drawn import read_drawn
    from exchart.reader.panels.split import read_figure
    from exchart.reader.read import read_chart

__all__ = ["read_chart", "read_drawn", "read_figure"]
_MODULES = {"read_chart": "read", "read_drawn": "drawn", "read_figure": "panels.split"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
