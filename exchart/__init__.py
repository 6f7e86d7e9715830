"""Turn a chart image into its table."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exchart.core.chart import Chart
    from exchart.core.errors import InputError
    from exchart.core.table import Table
    from exchart.models import load_model
    from exchart.pipeline.extract import extract, extract_all
    from exchart.pipeline.frames import to_pandas

__version__ = "0.2.0"
__all__ = ["Chart", "InputError", "Table", "__version__", "extract", "extract_all", "load_model", "to_pandas"]

# Imported on first use, so that `exchart --help` loads no numpy.
_HOMES = {
    "Chart": "core.chart",
    "InputError": "core.errors",
    "Table": "core.table",
    "extract": "pipeline.extract",
    "extract_all": "pipeline.extract",
    "load_model": "models",
    "to_pandas": "pipeline.frames",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'exchart' has no attribute {name!r}")
    return getattr(import_module(f"exchart.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
